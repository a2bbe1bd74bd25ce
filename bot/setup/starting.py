"""From a draft to a live battle."""

from dataclasses import dataclass

from bot.history import Start, TableSettings
from bot.session.battles import Battles, require_free_channel
from bot.session.drafts import Drafts, scenario_of
from bot.session.next_entry import first_entry
from bot.session.presenter import never_shown
from bot.ui.request import Request
from bot.workers import QUICK_WORKER
from engine.errors import RuleError
from engine.scenario.files import read_scenario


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
            if not (saved and isinstance(saved.head.record.action, Start) and never_shown(saved)):
                require_free_channel(saved)
                found = await self.drafts.find(request, draft_id)
                text, seed = scenario_of(found), found.draft.outline_seed
                if dice == "outline" and seed is None:
                    raise RuleError(
                        "This draft has no outline yet. Roll one with /battle prep, or start with live dice."
                    )
                settings = TableSettings(request.user_id, outline_seed=seed, outline_dice=dice == "outline")
                scenario = await QUICK_WORKER.run(read_scenario, text)
                first = first_entry(
                    scenario, settings, request.who, self.battles.dice, at_round or found.draft.first_round
                )
                saved = await self.battles.store.create(
                    request.guild_id, request.channel_id, text, settings, first, found.id
                )
            request.saved = True
            await self.battles.presenter.present(request, saved)
        await request.dismiss()
