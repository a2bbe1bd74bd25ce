"""From a draft to a live battle."""

from dataclasses import dataclass

from bot.history import Start, TableSettings
from bot.session.battles import Battles, require_free_channel
from bot.session.drafts import Drafts, scenario_of
from bot.session.next_entry import packed_first_entry
from bot.session.presenter import never_shown
from bot.session.writer import Change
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

    async def start(
        self, request: Request, draft_id: int | None = None, dice: str = "live", at_round: int | None = None
    ) -> None:
        await request.acknowledge()
        async with self.battles.channel_lock(request.channel_id):
            saved = await self.battles.latest(request)
            if not (saved and isinstance(saved.head.record.action, Start) and never_shown(saved) and not saved.damaged):
                require_free_channel(saved)
                saved = await self._create(request, await self.drafts.find(request, draft_id), dice, at_round)
            request.saved = True
            showing = self.battles.presenter.show(Change(request, None, saved, at_bottom=False))
        await self.battles.presenter.wait(showing)
        if missing := lacking(request.interaction, to_post(request.interaction)):
            await request.show(Message(f"{missing} The battle works without, but I may leave old boards behind."))
        else:
            await request.dismiss()

    async def _create(self, request: Request, found: SavedDraft, dice: str, at_round: int | None) -> Saved:
        text, seed = scenario_of(found), found.draft.outline_seed
        if dice == "outline" and seed is None:
            raise RuleError("This draft has no outline yet. Roll one with /battle prep, or start with live dice.")
        settings = TableSettings(request.user_id, outline_seed=seed, outline_dice=dice == "outline")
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
