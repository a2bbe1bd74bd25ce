"""The scenario, the record and the report, as files for the GM."""

import json

from bot.jobs.foresight import forecast_of, outline_ending
from bot.jobs.story import report_text
from bot.jobs.upload import Upload
from bot.session.drafts import own_drafts, scenario_of
from bot.session.locked import check
from bot.storage.battles import Saved
from bot.ui.message import VIOLET, Message, page_message
from bot.ui.request import Request
from bot.ui.routing import route
from bot.words.report import comparison_page
from bot.workers import FORECAST_WORKER, QUICK_WORKER
from engine.result import result


@route("export")
async def export(request: Request, battle_id: int | None, what: str) -> None:
    await request.acknowledge()
    request.bot.pace(request.user_id)
    latest = await request.bot.battles.latest(request.channel_id)
    if what == "scenario" and battle_id is None and not (latest and not latest.battle.ended):
        drafts = [each for each in await own_drafts(request) if each.channel_id == request.channel_id]
        if drafts:
            await request.tell(_scenario(scenario_of(drafts[0]), "Your draft"))
            return
    saved = check(request, latest, battle_id, gm=True)
    if what == "scenario":
        await request.tell(_scenario(await request.bot.battles.scenario(saved), "The battle as it was set up"))
    elif what == "record":
        record = Upload("record.json", json.dumps(result(saved.battle), indent=2, ensure_ascii=False).encode())
        await request.tell(Message("The result so far. It includes your secrets.", uploads=[record]))
    else:
        await request.tell(await _report(request, saved))


def _scenario(text: str, what: str) -> Message:
    advice = f"{what}, secrets included. Give it to `/battle setup file:` to fight it."
    return Message(advice, uploads=[Upload("scenario.yaml", text.encode())])


async def _report(request: Request, saved: Saved) -> Message:
    store, seed = request.bot.battles, saved.settings.outline_seed
    text = await QUICK_WORKER.run(report_text, saved.battle, await store.packed_steps(saved))
    report = [Upload("report.md", text.encode())]
    if (await store.entry(saved, 1)).snapshot.battle.rules == "quick":
        return Message("The report. It holds no secrets, so it is safe to share.", uploads=report)
    scenario = await store.scenario(saved)
    opening = await FORECAST_WORKER.run(forecast_of, scenario, 0, with_party=False)
    outline = None if seed is None else await QUICK_WORKER.run(outline_ending, scenario, seed)
    return page_message(lambda style: comparison_page(saved.battle, opening, outline, style), VIOLET, uploads=report)
