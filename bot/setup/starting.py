"""From a draft to a live battle."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.history import Draft, Start, TableSettings
from bot.session.battles import Battles, require_free_channel
from bot.session.drafts import Drafts, scenario_of, stamp
from bot.session.next_entry import packed_first_entry
from bot.session.presenter import never_shown
from bot.session.writer import Change
from bot.setup.outlines import pressed_seed
from bot.storage.battles import Saved
from bot.storage.drafts import SavedDraft
from bot.ui.message import Message
from bot.ui.permissions import lacking, to_post
from bot.ui.request import Request
from bot.workers import QUICK_WORKER
from engine.errors import RuleError


@dataclass(frozen=True)
class Starting:
    battles: Battles
    drafts: Drafts

    async def start_command(self, request: Request, dice: str, at_round: int | None) -> None:
        await self._start(request, None, lambda draft: _settings(request, draft, dice == "outline"), at_round)

    async def press_start(self, request: Request, draft_id: int, dice: str = "live") -> None:
        def settings(draft: Draft) -> TableSettings:
            if dice == "outline" and (seed := pressed_seed(draft.outline_by_name, None)) is not None:
                draft = replace(
                    draft, outline_seed=seed, outline_seen=draft.outline_seen and seed == draft.outline_seed
                )
            return _settings(request, draft, dice == "outline")

        await self._start(request, draft_id, settings)

    async def press_start_outline(self, request: Request, draft_id: int, seed: int, seen: str) -> None:
        """`seen` is the stamp of the scenario whose outline was shown with these dice."""

        def settings(draft: Draft) -> TableSettings:
            shown = replace(draft, outline_seed=seed, outline_seen=seen == stamp(draft.scenario or ""))
            return _settings(request, shown, outline_dice=True)

        await self._start(request, draft_id, settings)

    async def _start(
        self,
        request: Request,
        draft_id: int | None,
        settings: Callable[[Draft], TableSettings],
        at_round: int | None = None,
    ) -> None:
        await request.acknowledge()
        async with self.battles.channel_lock(request.channel_id):
            saved = await self.battles.latest(request)
            if not (saved and isinstance(saved.head.record.action, Start) and never_shown(saved) and not saved.damaged):
                require_free_channel(saved)
                async with self.drafts.lock(request):
                    found = await self.drafts.find(request, draft_id)
                    saved = await self._create(request, found, settings(found.draft), at_round)
            request.saved = True
            showing = self.battles.presenter.show(Change(request, None, saved, at_bottom=False))
        await self.battles.presenter.wait(showing)
        if missing := lacking(request.interaction, to_post(request.interaction)):
            await request.show(Message(f"{missing} The battle works without, but I may leave old boards behind."))
        else:
            await request.dismiss()

    async def _create(
        self, request: Request, found: SavedDraft, settings: TableSettings, at_round: int | None
    ) -> Saved:
        text = scenario_of(found)
        first, record = await QUICK_WORKER.run(
            packed_first_entry,
            text,
            settings,
            request.who,
            self.battles.dice.die(2**62),
            at_round or found.draft.first_round,
        )
        store = self.battles.store
        return await store.create(request.guild_id, request.channel_id, text, settings, first, found.id, record)


def _settings(request: Request, draft: Draft, outline_dice: bool) -> TableSettings:
    if outline_dice and draft.outline_seed is None:
        raise RuleError("This draft has no outline yet. Roll one with /battle prep, or start with live dice.")
    return TableSettings(
        request.user_id,
        outline_seed=draft.outline_seed,
        outline_dice=outline_dice,
        outline_by_name=draft.outline_by_name,
        outline_seen_at=0 if draft.outline_seen else None,
    )
