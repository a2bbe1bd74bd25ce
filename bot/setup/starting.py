"""From a draft to a live battle."""

from bot.history import Start, TableSettings
from bot.session.drafts import find_draft, scenario_of
from bot.session.next_entry import first_entry
from bot.session.presenter import never_shown, present
from bot.setup.drafting import require_free_channel
from bot.ui.request import Request
from bot.ui.routing import route
from bot.workers import QUICK_WORKER
from engine.errors import RuleError
from engine.scenario.files import read_scenario


@route("start")
async def start(request: Request, draft_id: int | None = None, dice: str = "live", at_round: int | None = None) -> None:
    await request.acknowledge()
    async with request.bot.channel_lock(request.channel_id):
        saved = await request.bot.battles.latest(request.channel_id)
        if not (saved and isinstance(saved.head.record.action, Start) and never_shown(saved)):
            require_free_channel(saved)
            found = await find_draft(request, draft_id)
            text, seed = scenario_of(found), found.draft.outline_seed
            if dice == "outline" and seed is None:
                raise RuleError("This draft has no outline yet. Roll one with /battle prep, or start with live dice.")
            table = TableSettings(request.user_id, outline_seed=seed, outline_dice=dice == "outline")
            scenario = await QUICK_WORKER.run(read_scenario, text)
            first = first_entry(scenario, table, request.who, request.bot.dice, at_round or found.draft.first_round)
            saved = await request.bot.battles.create(request.guild_id, request.channel_id, text, table, first, found.id)
        request.saved = True
        await present(request, saved)
    await request.dismiss()
