"""Players' rolls."""

from dataclasses import dataclass

from bot.session.battles import Battles
from bot.session.locked import LockedBattle
from bot.ui.controls import cut
from bot.ui.forms import choose
from bot.ui.message import Message
from bot.ui.options import zone_options
from bot.ui.request import Request
from bot.words.events import tell_all
from bot.words.style import DISCORD, PLAIN
from bot.words.systems import words_of
from engine.actions import Roll
from engine.errors import RuleError
from engine.events import Event, last_rolls
from engine.fights import waiting_for_dice
from engine.text import listed
from engine.view import players_events


@dataclass(frozen=True)
class Rolling:
    battles: Battles

    async def press_roll(self, request: Request, battle_id: int, opened: int, zone_id: int = 0) -> None:
        """Without a zone, every fight that this person may roll."""
        async with self.battles.lock(request, battle_id) as locked:
            await locked.require_board(opened, rolling=zone_id)
            await _roll(locked, [zone_id] if zone_id else await _theirs(locked), None)

    async def pick_roll(self, request: Request, battle_id: int, opened: int, _select: int, zone_id: int) -> None:
        await self.press_roll(request, battle_id, opened, zone_id)

    async def roll_command(self, request: Request, zone: str | None, dice: str | None) -> None:
        async with self.battles.lock(request) as locked:
            battle = locked.saved.battle
            zone_id = int(choose(zone, zone_options(battle), "zone")) if zone else 0
            await locked.require_board(None, rolling=zone_id)
            zones = [zone_id] if zone_id else await _theirs(locked)
            own = [key for key in zones if locked.saved.settings.assigned.get(key) == request.user_id]
            if len(zones) > 1 and (dice or not words_of(battle).rolls_all_at_once):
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
    await post_by_post(locked, events, last_roll=not waiting_for_dice(locked.saved.battle))
    return events


async def post_by_post(locked: LockedBattle, events: list[Event], *, last_roll: bool = False) -> None:
    table = locked.saved.settings
    if table.play_by_post:
        pings = [table.gm] if last_roll and locked.request.user_id != table.gm else []
        told = cut("\n".join(tell_all(players_events(events), DISCORD)), 1900)
        closing = f"\nAll rolls are in{f', <@{table.gm}>' if pings else ''}." if last_roll else ""
        await locked.request.post(Message(told + closing, pings=pings))
