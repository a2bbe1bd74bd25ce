"""Players' rolls, with the bot's dice or with real ones."""

from dataclasses import dataclass

from discord import ButtonStyle

from bot.session.battles import Battles
from bot.session.locked import LockedBattle
from bot.storage.battles import Saved
from bot.ui.controls import Button, Option, custom_id
from bot.ui.forms import Answers, Choice, Form, Text, choose, submitted
from bot.ui.message import Message
from bot.ui.options import zone_options
from bot.ui.request import Request
from bot.ui.retry import Forms, Refusal
from bot.words.events import tell_all
from bot.words.style import DISCORD, PLAIN
from bot.words.systems import words_of
from engine.actions import Roll
from engine.errors import RuleError
from engine.events import Event, last_rolls
from engine.fights import waiting_for_dice
from engine.text import listed
from engine.view import players_events, players_view

_ALL = Option("0", "All of them, in the board's order")


def fights_open_to(saved: Saved, user_id: int) -> list[int]:
    waiting = [] if saved.battle.over or saved.battle.ended else waiting_for_dice(saved.battle)
    return [zone.id for zone in waiting if saved.settings.lets_roll(user_id, zone.id)]


@dataclass(frozen=True)
class Rolling:
    battles: Battles
    forms: Forms

    async def press_roll(self, request: Request, battle_id: int, opened: int, zone_id: int = 0, sure: int = 0) -> None:
        """Without a zone, every fight that this person may roll."""
        async with self.battles.lock(request, battle_id) as locked:
            await locked.require_board(opened, rolling=zone_id)
            zones = [zone_id] if zone_id else _theirs(locked)
            if not sure:
                _ask_before_rolling_for_others(locked, zones, zone_id)
            await _roll(locked, zones, None)
        await request.dismiss()

    async def pick_roll(self, request: Request, battle_id: int, opened: int, _select: int, zone_id: int) -> None:
        await self.press_roll(request, battle_id, opened, zone_id)

    async def roll_command(self, request: Request, zone: str | None, dice: str | None) -> None:
        async with self.battles.lock(request) as locked:
            zone_id = int(choose(zone, zone_options(locked.saved.battle), "zone")) if zone else 0
            await locked.require_board(None, rolling=zone_id)
            zones = [zone_id] if zone_id else _meant(locked, dice)
            if dice is None:
                _ask_before_rolling_for_others(locked, zones, zones[0] if len(zones) == 1 else 0)
            try:
                events = await _roll(locked, zones, dice)
            except RuleError as error:
                if len(zones) > 1:
                    raise RuleError(f"{error} Or say which fight with the zone option.") from None
                raise
        await request.tell(_told(events))

    async def open_real_dice(self, request: Request, battle_id: int) -> None:
        saved = await self.battles.read_for_form(request, battle_id)
        if not (zones := fights_open_to(saved, request.user_id)):
            raise RuleError("No fight is waiting for your dice. Wait for the next round.")
        # Others may roll while the form is open, so its id keeps what “all of them” stood for.
        target = custom_id("typed_dice", battle_id, saved.head.opened, hash(tuple(zones)) % 10**9)
        await self.forms.open(request, _dice_form(saved, zones), target)

    async def submit_real_dice(self, request: Request, battle_id: int, opened: int, offered: int) -> None:
        async with self.battles.lock(request, battle_id) as locked:
            await locked.require_board(opened, rolling=0)
            with self.forms.offering_retry(request, custom_id("real_dice", battle_id)):
                answers = Answers(
                    _dice_form(locked.saved, list(locked.saved.battle.zones)), submitted(request.interaction)
                )
                zones = [answers.id("zone")] if answers.id("zone") else _theirs(locked)
                if not answers.id("zone") and hash(tuple(zones)) % 10**9 != offered:
                    raise RuleError("The fights to roll have changed meanwhile. Type the dice for those that are left.")
                events = await _roll(locked, zones, answers.text("dice"))
        await request.show(Message(_told(events)))


def _dice_form(saved: Saved, zones: list[int]) -> Form:
    battle, words = players_view(saved.battle).battle, words_of(saved.battle)
    fights = zone_options(battle, lambda zone: zone.id in zones)
    everything = [Option(_ALL.value, _ALL.label, ", ".join(option.label for option in fights))] * (
        len(battle.zones) > 1
    )
    own = [option.value for option in fights if int(option.value) in saved.settings.assigned][:1]
    hint = words.dice_hint + ". For several fights, put ; between them." * (len(zones) > 1)
    options = fights + everything * (len(zones) > 1)
    return Form(
        "Roll real dice",
        [Choice("zone", "Fight", options, own, noun="fight"), Text("dice", "Your dice", "", hint, words.dice_example)],
    )


def _told(events: list[Event]) -> str:
    return "\n".join(tell_all(players_events(events), DISCORD))


def _theirs(locked: LockedBattle) -> list[int]:
    battle = locked.saved.battle
    if battle.ended:
        raise RuleError("This battle has ended, so there is nothing to roll. For ordinary dice, use /roll.")
    if zones := fights_open_to(locked.saved, locked.request.user_id):
        return zones
    locked.show()  # a fault may have kept this person's own roll off the board
    assigned = waiting_for_dice(battle) and not battle.over
    why = "The fights still to roll are assigned to others" if assigned else "No fight is waiting for dice"
    raise RuleError(f"{why}. Wait for the next round.")


def _meant(locked: LockedBattle, dice: str | None) -> list[int]:
    """The fights that a command with no zone stands for."""
    saved, request, zones = locked.saved, locked.request, _theirs(locked)
    own = [key for key in zones if saved.settings.assigned.get(key) == request.user_id]
    rolled = [roll for roll in last_rolls(saved.head.snapshot.journal).values() if roll.roller.name == request.who]
    if dice and rolled:
        # Whoever saw no answer types it again, and that must not land on the next fight.
        locked.show()
        raise RuleError(
            f"Your dice for {rolled[-1].zone.name} are already in. For another fight, say which with the zone option."
        )
    if len(zones) > 1 and not own and not dice and not words_of(saved.battle).rolls_all_at_once:
        names = listed([saved.battle.zones[key].name for key in zones[:8]])
        raise RuleError(f"Several fights are waiting, such as {names}. Say which with the zone option.")
    return own or zones


def _ask_before_rolling_for_others(locked: LockedBattle, zones: list[int], zone_id: int) -> None:
    saved, user_id = locked.saved, locked.request.user_id
    settings = saved.settings
    others = [key for key in fights_open_to(saved, user_id) if settings.assigned.get(key, user_id) != user_id]
    if settings.play_by_post and (theirs := [key for key in zones if key in others]):
        player = settings.names.get(settings.assigned[theirs[0]], "a player")
        again = Button("Roll for them", custom_id("roll", saved.id, saved.head.opened, zone_id, 1), ButtonStyle.primary)
        question = f"You gave {saved.battle.zones[theirs[0]].name} to {player}. Roll for them?"
        raise Refusal(question, [[again, Button("Wait", custom_id("dismiss"))]])


async def _roll(locked: LockedBattle, zones: list[int], typed: str | None) -> list[Event]:
    request, settings, battle = locked.request, locked.saved.settings, locked.saved.battle
    rolled = last_rolls(locked.saved.head.snapshot.journal)
    for key in zones:
        if key in rolled:
            # The board may have missed that roll, if the bot was stopped at the wrong moment.
            locked.show()
            told = " ".join(tell_all(players_events([rolled[key]]), PLAIN)[:4])
            raise RuleError(
                f"That fight is already rolled this round. {told}. "
                "Wait for the next round, or ask the GM to correct the dice."
            )
        if key in battle.zones and not settings.lets_roll(request.user_id, key):
            raise RuleError(f"The GM has given {battle.zones[key].name} to another player. Roll another fight.")
    revealing = settings.outline_dice and typed is None
    return await locked.act(Roll(tuple(zones), None if revealing else request.who, typed))
