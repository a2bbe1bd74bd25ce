"""From a draft to a live battle."""

from bot.gm.drafts import find_draft, scenario_of
from bot.gm.setup import require_free_channel
from bot.history import Start, Table
from bot.table.entries import first_entry
from bot.table.presenter import never_shown, present
from bot.ui.ask import Ask
from bot.ui.routing import route
from bot.workers import CLERK
from engine.errors import RuleError
from engine.scenario.files import read_scenario


@route("start")
async def start(ask: Ask, draft_id: int | None = None, dice: str = "live", at_round: int | None = None) -> None:
    await ask.acknowledge()
    async with ask.bot.channel_lock(ask.channel_id):
        saved = await ask.bot.battles.latest(ask.channel_id)
        if not (saved and isinstance(saved.head.record.action, Start) and never_shown(saved)):
            require_free_channel(saved)
            found = await find_draft(ask, draft_id)
            text, seed = scenario_of(found), found.draft.outline_seed
            if dice == "outline" and seed is None:
                raise RuleError("This draft has no outline yet. Roll one with /battle prep, or start with live dice.")
            table = Table(ask.user_id, outline_seed=seed, outline_dice=dice == "outline")
            scenario = await CLERK.run(read_scenario, text)
            first = first_entry(scenario, table, ask.who, ask.bot.dice, at_round or found.draft.first_round)
            saved = await ask.bot.battles.create(ask.guild_id, ask.channel_id, text, table, first, found.id)
        ask.saved = True
        await present(ask, saved)
    await ask.dismiss()
