"""The GM's panel at work: its pages, its forms, and what it says after a change."""

from dataclasses import dataclass
from math import ceil

from bot.gm.pages import TOOLS, back_button, page_of, panel_message
from bot.gm.tool import SettingsTool, Tool
from bot.jobs.foresight import odds_by_zone
from bot.session.battles import Battles
from bot.session.presenter import unpin
from bot.storage.battles import Saved
from bot.ui.controls import SELECT_OPTIONS, Button, Option, custom_id, select_rows
from bot.ui.forms import Answers, submitted
from bot.ui.message import Message
from bot.ui.options import unit_options
from bot.ui.request import Request
from bot.ui.retry import Forms
from bot.words.events import tell_all
from bot.words.odds import deed_odds
from bot.words.style import DISCORD
from bot.workers import QUICK_WORKER
from engine.errors import RuleError
from engine.events import DeedDone, Event
from engine.fights import mode
from engine.model import Battle
from engine.systems import system_of

_PICKS_A_PAGE = 4 * SELECT_OPTIONS


@dataclass(frozen=True)
class Panel:
    battles: Battles
    forms: Forms

    async def open_panel(self, request: Request, battle_id: int | None = None, page: str = "party") -> None:
        await request.show(panel_message(await self.battles.read(request, battle_id, gm=True), page))

    async def pick_subject(self, request: Request, battle_id: int, key: str, number: int = 0) -> None:
        saved = await self.battles.read(request, battle_id, gm=True)
        tool = _usable(saved, key)
        options = _subjects(tool, saved.battle)
        pages = ceil(len(options) / _PICKS_A_PAGE)
        shown = options[number % pages * _PICKS_A_PAGE :][:_PICKS_A_PAGE]
        more = [Button("More", custom_id("pick", battle_id, key, number + 1))] * (pages > 1)
        rows = select_rows("Choose one", custom_id("picked", battle_id, key), shown)
        await request.show(
            Message(f"{tool.label}: which one?", rows=[*rows, [back_button(saved, page_of(key)), *more]])
        )

    async def open_picked(self, request: Request, battle_id: int, key: str, _select: int, subject: int) -> None:
        await self.open_tool(request, battle_id, key, subject)

    async def open_tool(self, request: Request, battle_id: int, key: str, subject: int = 0, seen: int = 0) -> None:
        """`seen` is the revision that the form was first filled from, when it is opened again to mend a mistake."""
        saved = await self.battles.read_for_form(request, battle_id, gm=True)
        tool = _usable(saved, key, subject)
        if isinstance(tool, SettingsTool):
            form, opened = tool.form(saved.battle, saved.settings), 0
        else:
            form, opened = tool.form(saved.battle, subject), saved.head.opened if tool.this_round_only else 0
        target = custom_id("tooled", battle_id, key, subject, opened, seen or saved.head.revision)
        await self.forms.open(request, form, target)

    async def submit_tool(
        self, request: Request, battle_id: int, key: str, subject: int, opened: int, seen: int = 0
    ) -> None:
        typed, events = submitted(request.interaction), []
        async with self.battles.lock(request, battle_id, gm=True) as locked:
            if opened:
                await locked.require_board(opened)
            before, settings, tool = locked.saved.battle, locked.saved.settings, _usable(locked.saved, key, subject)
            with self.forms.offering_retry(request, custom_id("tool", battle_id, key, subject, seen)):
                if isinstance(tool, SettingsTool):
                    await locked.change_settings(**tool.change(settings, Answers(tool.form(before, settings), typed)))
                    await locked.show()
                else:
                    then = (await self.battles.store.entry(locked.saved, seen)).snapshot.battle if seen else None
                    answers = Answers(tool.form(before, subject), typed, tool.form(then, subject) if then else None)
                    events = await locked.act(tool.change(before, answers, subject))
        await show_change(request, before, locked.saved, events, page_of(key))

    async def undo(self, request: Request, battle_id: int, revision: int, page: str) -> None:
        async with self.battles.lock(request, battle_id, gm=True) as locked:
            last = await self.battles.store.entry(locked.saved, locked.saved.head.effective)
            if revision == locked.saved.head.revision:
                await locked.undo()
                lead = "Taken back:"
            else:
                await locked.show()
                lead = (
                    "The battle has moved on since this panel was drawn, so nothing changed. Undo would now take back:"
                )
        told = tell_all(last.record.events, DISCORD)[:3] or ["the end of the round."]
        await request.show(panel_message(locked.saved, page, [lead, *told]))

    async def switch(self, request: Request, battle_id: int, setting: str, on: int) -> None:
        async with self.battles.lock(request, battle_id, gm=True) as locked:
            if setting == "pin":
                await locked.change_settings(pin=bool(on), pin_failure_told=False)
                if on:
                    locked.saved = await self.battles.presenter.pin(request, locked.saved)
                else:
                    await unpin(request, locked.saved)
                note = "Each new board will be pinned." if on else "Boards are no longer pinned."
            else:
                await locked.change_settings(play_by_post=bool(on))
                note = "Play-by-post is off."
                if on:
                    note = (
                        "Rolls are now posted. I ping assigned players for a new round, and you when all rolls are in."
                    )
        await request.show(panel_message(locked.saved, "table", [note]))


async def show_change(request: Request, before: Battle, saved: Saved, events: list[Event], page: str = "party") -> None:
    """Call after unlocking, as odds may take a moment."""
    notes = tell_all(events, DISCORD)[:6] or ["Saved."]
    for deed in (event for event in events if isinstance(event, DeedDone) and system_of(before).plays_out):
        notes.append(await _odds_after(deed, before, saved.battle))
    await request.show(panel_message(saved, page, notes))


async def _odds_after(deed: DeedDone, before: Battle, after: Battle) -> str:
    zone = before.zones[deed.zone.id]
    if zone.status != "fight":
        return f"📊 There is no fight at {DISCORD.text(zone.name)} now, so there are no odds to change."
    if not (zone.allies and zone.enemies):
        why = "you decide the party's own fight" if before.groups_in(zone) else "only one side is there"
        return f"📊 No odds for {DISCORD.text(zone.name)}: {why}, so the dice have nothing to roll."
    old, new = [(await QUICK_WORKER.run(odds_by_zone, battle, [zone.id]))[zone.id] for battle in (before, after)]
    unrolled = ". That counts only if the party leaves it to the dice." * (mode(after, zone) == "table")
    return f"📊 {deed_odds(zone.name, old, new, DISCORD)}{unrolled}"


def _usable(saved: Saved, key: str, subject: int = 0) -> Tool | SettingsTool:
    tool = TOOLS[key]
    gone = subject and str(subject) not in {option.value for option in _subjects(tool, saved.battle)}
    if gone or not tool.offered(saved.battle):
        raise RuleError(f"The battle has moved on, and “{tool.label}” no longer fits it. Press GM for a fresh panel.")
    return tool


def _subjects(tool: Tool | SettingsTool, battle: Battle) -> list[Option]:
    return tool.subjects(battle) if isinstance(tool, Tool) and tool.subjects else unit_options(battle)
