"""The scenario, the record and the report, as files for the GM."""

import json

from bot.gm.drafts import own_drafts, scenario_of
from bot.jobs.foresight import forecast_of, outline_ending
from bot.jobs.story import report_text
from bot.jobs.upload import Upload
from bot.storage.battles import Saved
from bot.table.seat import check
from bot.ui.ask import Ask
from bot.ui.message import VIOLET, Message, page_message
from bot.ui.routing import route
from bot.words.report import comparison_page
from bot.workers import CLERK, FORECASTER
from engine.result import result


@route("export")
async def export(ask: Ask, battle_id: int | None, what: str) -> None:
    await ask.acknowledge()
    ask.bot.pace(ask.user_id)
    latest = await ask.bot.battles.latest(ask.channel_id)
    if what == "scenario" and battle_id is None and not (latest and not latest.battle.ended):
        drafts = [each for each in await own_drafts(ask) if each.channel_id == ask.channel_id]
        if drafts:
            await ask.tell(_scenario(scenario_of(drafts[0]), "Your draft"))
            return
    saved = check(ask, latest, battle_id, gm=True)
    if what == "scenario":
        await ask.tell(_scenario(await ask.bot.battles.scenario(saved), "The battle as it was set up"))
    elif what == "record":
        record = Upload("record.json", json.dumps(result(saved.battle), indent=2, ensure_ascii=False).encode())
        await ask.tell(Message("The result so far. It includes your secrets.", uploads=[record]))
    else:
        await ask.tell(await _report(ask, saved))


def _scenario(text: str, what: str) -> Message:
    advice = f"{what}, secrets included. Give it to `/battle setup file:` to fight it."
    return Message(advice, uploads=[Upload("scenario.yaml", text.encode())])


async def _report(ask: Ask, saved: Saved) -> Message:
    store, seed = ask.bot.battles, saved.table.outline_seed
    text = await CLERK.run(report_text, saved.battle, await store.packed_steps(saved))
    report = [Upload("report.md", text.encode())]
    if (await store.entry(saved, 1)).position.battle.rules == "quick":
        return Message("The report. It holds no secrets, so it is safe to share.", uploads=report)
    scenario = await store.scenario(saved)
    opening = await FORECASTER.run(forecast_of, scenario, 0, with_party=False)
    outline = None if seed is None else await CLERK.run(outline_ending, scenario, seed)
    return page_message(lambda style: comparison_page(saved.battle, opening, outline, style), VIOLET, uploads=report)
