"""Players' rallies."""

from dataclasses import dataclass, replace

from bot.players.rolling import post_by_post
from bot.session.battles import Battles
from bot.session.locked import LockedBattle
from bot.storage.battles import Saved
from bot.ui.controls import Option, custom_id
from bot.ui.forms import Answers, Choice, Form, Text, choose, submitted
from bot.ui.message import Message
from bot.ui.options import unit_options
from bot.ui.request import Request
from bot.ui.retry import Forms
from bot.words.events import tell_all
from bot.words.style import DISCORD
from engine import limits
from engine.actions import Rally
from engine.errors import RuleError
from engine.model import Battle
from engine.systems import system_of
from engine.text import within
from engine.view import players_events, players_view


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


@dataclass(frozen=True)
class Rallying:
    battles: Battles
    forms: Forms

    async def press_rally(self, request: Request, battle_id: int, opened: int) -> None:
        saved = await self.battles.read_for_form(request, battle_id)
        if opened != saved.head.opened:
            async with self.battles.lock(request, battle_id) as locked:
                await locked.require_board(opened)
        target = custom_id("rallied", battle_id, opened)
        await self.forms.open(request, _rally_form(saved, request.user_id), target)

    async def submit_rally(self, request: Request, battle_id: int, opened: int) -> None:
        async with self.battles.lock(request, battle_id) as locked:
            await locked.require_board(opened)
            with self.forms.offering_retry(request, custom_id("rally", battle_id, opened)):
                answers = Answers(_rally_form(locked.saved, request.user_id), submitted(request.interaction))
                numbers = (answers.number(key) for key in ("charisma", "background", "total"))
                told = await _rally(locked, answers.id("unit"), *numbers)
        await request.show(Message(told))

    async def rally_command(
        self, request: Request, unit: str, charisma: int | None, background: int | None, total: int | None
    ) -> None:
        async with self.battles.lock(request) as locked:
            await locked.require_board(None)
            unit_id = int(choose(unit, rally_options(locked.saved.battle), "allied unit"))
            told = await _rally(locked, unit_id, charisma, background, total)
        await request.tell(told)


async def _rally(
    locked: LockedBattle, unit_id: int, charisma: int | None, background: int | None, total: int | None
) -> str:
    request, table = locked.request, locked.saved.settings
    known = table.rally_bonuses.get(request.user_id)
    if system_of(locked.saved.battle).allows(Rally) and (known, charisma, background, total) == (
        None,
        None,
        None,
        None,
    ):
        raise RuleError("Give your Charisma bonus (0 if you have none), or the total that you rolled.")
    if (charisma, background) != (None, None):
        first, second = (
            old if new is None else within(new, -limits.RALLY_BONUS, limits.RALLY_BONUS, "A bonus")
            for old, new in zip(known or (0, 0), (charisma, background), strict=True)
        )
        known = (first, second)
        table = replace(table, rally_bonuses=table.rally_bonuses | {request.user_id: known})
    events = await locked.act(Rally(unit_id, request.who, sum(known or ()), total), table)
    await post_by_post(locked, events)
    return "\n".join(tell_all(players_events(events), DISCORD))
