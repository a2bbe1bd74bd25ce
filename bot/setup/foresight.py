"""The forecast and the outline, of a live battle or of a draft."""

from dataclasses import dataclass, field, replace

from discord import ButtonStyle

from bot.jobs.foresight import forecast_with_chart, outline_pages, outline_text
from bot.jobs.upload import Upload
from bot.session.battles import Battles, require_battle
from bot.session.drafts import Drafts, scenario_of
from bot.session.pace import Pace
from bot.ui.controls import Button, Row, custom_id
from bot.ui.message import VIOLET, Message, page_message
from bot.ui.request import Request
from bot.words.foresight import forecast_page
from bot.workers import FORECAST_WORKER, QUICK_WORKER
from engine.errors import RuleError
from engine.model import Battle
from engine.outline import without_party

_SEEDS = 2**62


@dataclass(frozen=True)
class _Subject:
    kind: str  # "battle" or "draft"
    id: int
    source: Battle | str
    outline_seed: int | None
    outline_dice: bool = False

    def back(self) -> Button:
        return Button("Back", custom_id("gm" if self.kind == "battle" else "draft", self.id), emoji="⬅️")


@dataclass(frozen=True)
class Foresight:
    battles: Battles
    drafts: Drafts
    pace: Pace
    running_forecasts: set[tuple[str, int]] = field(default_factory=set)

    async def _subject(self, request: Request, kind: str | None, key: int | None) -> _Subject:
        """A command means the channel's live battle if there is one, and otherwise the asker's draft."""
        await request.acknowledge()
        self.pace.count(request.user_id)
        latest = await self.battles.latest(request)
        if kind == "battle" or (kind is None and latest and not latest.battle.ended):
            saved = require_battle(request, latest, key, gm=True)
            without_party(saved.battle)  # refuses a quick battle
            if saved.battle.over or saved.battle.ended:
                raise RuleError("No fight is left, so there is nothing to foresee. /battle export makes the report.")
            return _Subject("battle", saved.id, saved.battle, saved.settings.outline_seed, saved.settings.outline_dice)
        found = await self.drafts.find(request, key)
        return _Subject("draft", found.id, scenario_of(found), found.draft.outline_seed)

    async def forecast(
        self, request: Request, kind: str | None = None, key: int | None = None, seed: int | None = None
    ) -> None:
        subject = await self._subject(request, kind, key)
        running = self.running_forecasts
        if (subject.kind, subject.id) in running:
            raise RuleError("A forecast of this battle is already being worked out. Give it a few seconds.")
        running.add((subject.kind, subject.id))
        try:
            # The same battle gets the same answer, so that asking twice does not look like news.
            found, chart = await FORECAST_WORKER.run(forecast_with_chart, subject.source, seed or 0)
        finally:
            running.discard((subject.kind, subject.id))
        await request.show(page_message(lambda style: forecast_page(found, style), VIOLET, [[subject.back()]], [chart]))

    async def outline(
        self, request: Request, kind: str | None = None, key: int | None = None, view: str = "rounds"
    ) -> None:
        """`view` is rounds, grid, download, or again."""
        subject = await self._subject(request, kind, key)
        fresh = view == "again" or subject.outline_seed is None
        seed = self.battles.dice.die(_SEEDS) if fresh else subject.outline_seed or 0
        if view == "download":
            text = await QUICK_WORKER.run(outline_text, subject.source, seed)
            await request.tell(Message("The outline, with every die.", uploads=[Upload("outline.txt", text.encode())]))
            return
        pages = await QUICK_WORKER.run(outline_pages, subject.source, seed, grid=view == "grid")
        if fresh and subject.kind == "battle":
            async with self.battles.lock(request, subject.id, gm=True) as locked:
                await locked.change_settings(outline_seed=seed)
        elif fresh:
            await self.drafts.keep(
                request, replace((await self.drafts.find(request, subject.id)).draft, outline_seed=seed), subject.id
            )
        await request.show(page_message(lambda style: pages[style], VIOLET, _outline_rows(subject, view)))

    async def use_outline_dice(self, request: Request, battle_id: int, on: int) -> None:
        async with self.battles.lock(request, battle_id, gm=True) as locked:
            await locked.change_settings(outline_dice=bool(on))
        await self.outline(request, "battle", battle_id)


def _outline_rows(subject: _Subject, view: str) -> list[Row]:
    def button(label: str, then: str) -> Button:
        return Button(label, custom_id("outline", subject.kind, subject.id, then))

    if subject.kind == "draft":
        use = Button("Start with these dice", custom_id("start", subject.id, "outline"), ButtonStyle.success)
    else:
        label = "Switch to live dice" if subject.outline_dice else "Use these dice from now on"
        use = Button(label, custom_id("outline_dice", subject.id, int(not subject.outline_dice)))
    other = button("Round by round", "rounds") if view == "grid" else button("Zone by round", "grid")
    return [[other, button("Roll again", "again"), button("Download", "download")], [subject.back(), use]]
