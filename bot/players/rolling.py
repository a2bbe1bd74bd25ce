"""Players' rolls and rallies."""

from dataclasses import replace

from bot.session.locked import LockedBattle, glance, take_seat
from bot.storage.battles import Saved
from bot.ui.controls import Option, custom_id, cut
from bot.ui.forms import Answers, Choice, Form, Text, choose, submitted
from bot.ui.message import Message
from bot.ui.options import unit_options, zone_options
from bot.ui.request import Request
from bot.ui.retry import keeping, typed_before
from bot.ui.routing import route
from bot.words.events import tell_all
from bot.words.style import DISCORD, PLAIN
from engine import limits
from engine.actions import Rally, Roll
from engine.errors import RuleError
from engine.events import Event, last_rolls
from engine.fights import waiting_for_dice
from engine.model import Battle
from engine.text import listed, within
from engine.view import players_events, players_view


@route("roll")
async def press_roll(request: Request, battle_id: int, opened: int, zone_id: int = 0) -> None:
    """Without a zone, every fight that this person may roll."""
    async with take_seat(request, battle_id) as locked:
        await locked.require_board(opened, rolling=zone_id)
        await _roll(locked, [zone_id] if zone_id else await _theirs(locked), None)


@route("roll_pick")
async def pick_roll(request: Request, battle_id: int, opened: int, _select: int, zone_id: int) -> None:
    await press_roll(request, battle_id, opened, zone_id)


async def roll_command(request: Request, zone: str | None, dice: str | None) -> None:
    async with take_seat(request) as locked:
        battle = locked.saved.battle
        zone_id = int(choose(zone, zone_options(battle), "zone")) if zone else 0
        await locked.require_board(None, rolling=zone_id)
        zones = [zone_id] if zone_id else await _theirs(locked)
        own = [key for key in zones if locked.saved.settings.assigned.get(key) == request.user_id]
        if len(zones) > 1 and (dice or battle.rules != "quick"):
            if len(own) != 1:
                names = listed([battle.zones[key].name for key in zones[:8]])
                raise RuleError(f"Several fights are waiting, such as {names}. Say which with the zone option.")
            zones = own
        events = await _roll(locked, zones, dice)
    await request.tell("\n".join(tell_all(players_events(events), DISCORD)))


async def _theirs(locked: LockedBattle) -> list[int]:
    if locked.saved.battle.ended:
        raise RuleError("This battle has ended, so there is nothing to roll. For ordinary dice, use /roll.")
    waiting = [zone.id for zone in waiting_for_dice(locked.saved.battle)]
    if zones := [key for key in waiting if locked.saved.settings.lets_roll(locked.request.user_id, key)]:
        return zones
    await locked.show()  # a fault may have kept this person's own roll off the board
    why = "The fights still to roll are assigned to others" if waiting else "No fight is waiting for dice"
    raise RuleError(f"{why}. Wait for the next round.")


async def _roll(locked: LockedBattle, zones: list[int], typed: str | None) -> list[Event]:
    request, table, battle = locked.request, locked.saved.settings, locked.saved.battle
    rolled = last_rolls(locked.saved.head.snapshot.journal)
    for key in zones:
        if key in rolled:
            # The board may have missed that roll, if the bot was stopped at the wrong moment.
            await locked.show()
            told = " ".join(tell_all(players_events([rolled[key]]), PLAIN)[:4])
            raise RuleError(
                f"That fight is already rolled this round. {told}. "
                "Wait for the next round, or ask the GM to correct the dice."
            )
        if key in battle.zones and not table.lets_roll(request.user_id, key):
            raise RuleError(f"The GM has given {battle.zones[key].name} to another player. Roll another fight.")
    revealing = table.outline_dice and typed is None
    events = await locked.act(Roll(tuple(zones), None if revealing else request.who, typed))
    await _post_by_post(locked, events, last_roll=not waiting_for_dice(locked.saved.battle))
    return events


async def _post_by_post(locked: LockedBattle, events: list[Event], *, last_roll: bool = False) -> None:
    table = locked.saved.settings
    if table.play_by_post:
        pings = [table.gm] if last_roll and locked.request.user_id != table.gm else []
        told = cut("\n".join(tell_all(players_events(events), DISCORD)), 1900)
        closing = f"\nAll rolls are in{f', <@{table.gm}>' if pings else ''}." if last_roll else ""
        await locked.request.post(Message(told + closing, pings=pings))


def rally_options(battle: Battle) -> list[Option]:
    public = players_view(battle).battle
    return unit_options(public, lambda unit: unit.side == "allies" and unit.on_the_field)


def _rally_form(saved: Saved, user_id: int) -> Form:
    if not (units := rally_options(saved.battle)):
        raise RuleError("No allied unit is standing on the field. Wait for one to arrive.")
    charisma, background = map(str, saved.settings.rally_bonuses.get(user_id, ("", "")))
    return Form(
        f"Rally a unit: d20 against {saved.battle.rally_dc}",
        [
            Choice("unit", "Unit", units, noun="allied unit"),
            Text("charisma", "Your Charisma bonus", charisma, "Remembered for this battle", "+3", required=False),
            Text("background", "Your background bonus", background, "Leadership, if any", "+2", required=False),
            Text("total", "Your total", hint="Only if you rolled a real d20: include your bonuses", required=False),
        ],
    )


@route("rally")
async def press_rally(request: Request, battle_id: int, opened: int) -> None:
    saved = await glance(request, battle_id)
    if opened != saved.head.opened:
        async with take_seat(request, battle_id) as locked:
            await locked.require_board(opened)
    target = custom_id("rallied", battle_id, opened)
    await request.open_form(typed_before(request, target, _rally_form(saved, request.user_id)), target)


@route("rallied")
async def submit_rally(request: Request, battle_id: int, opened: int) -> None:
    async with take_seat(request, battle_id) as locked:
        await locked.require_board(opened)
        with keeping(request, custom_id("rally", battle_id, opened)):
            answers = Answers(_rally_form(locked.saved, request.user_id), submitted(request.interaction))
            numbers = (answers.number(key) for key in ("charisma", "background", "total"))
            told = await _rally(locked, answers.id("unit"), *numbers)
    await request.show(Message(told))


async def rally_command(
    request: Request, unit: str, charisma: int | None, background: int | None, total: int | None
) -> None:
    async with take_seat(request) as locked:
        await locked.require_board(None)
        unit_id = int(choose(unit, rally_options(locked.saved.battle), "allied unit"))
        told = await _rally(locked, unit_id, charisma, background, total)
    await request.tell(told)


async def _rally(
    locked: LockedBattle, unit_id: int, charisma: int | None, background: int | None, total: int | None
) -> str:
    request, table = locked.request, locked.saved.settings
    known = table.rally_bonuses.get(request.user_id)
    if locked.saved.battle.rules == "strength" and (known, charisma, background, total) == (None, None, None, None):
        raise RuleError("Give your Charisma bonus (0 if you have none), or the total that you rolled.")
    if (charisma, background) != (None, None):
        first, second = (
            old if new is None else within(new, -limits.RALLY_BONUS, limits.RALLY_BONUS, "A bonus")
            for old, new in zip(known or (0, 0), (charisma, background), strict=True)
        )
        known = (first, second)
        table = replace(table, rally_bonuses=table.rally_bonuses | {request.user_id: known})
    events = await locked.act(Rally(unit_id, request.who, sum(known or ()), total), table)
    await _post_by_post(locked, events)
    return "\n".join(tell_all(players_events(events), DISCORD))
