"""The scenario, the record and the report, as files for the GM."""

import json
from dataclasses import dataclass

from bot.jobs.foresight import forecast_of, outline_ending
from bot.jobs.story import report_text
from bot.jobs.upload import Upload
from bot.session.battles import Battles, require_battle
from bot.session.drafts import Drafts, scenario_of
from bot.session.pace import Pace
from bot.storage.battles import Saved
from bot.ui.message import VIOLET, Message, page_message
from bot.ui.request import Request
from bot.words.report import comparison_page
from bot.workers import FORECAST_WORKER, QUICK_WORKER
from engine.result import result
from engine.systems import system_of


@dataclass(frozen=True)
class Exports:
    battles: Battles
    drafts: Drafts
    pace: Pace

    async def export(self, request: Request, battle_id: int | None, what: str) -> None:
        await request.acknowledge()
        self.pace.count(request.user_id)
        latest = await self.battles.latest(request)
        if what == "scenario" and battle_id is None and not (latest and not latest.battle.ended):
            drafts = [each for each in await self.drafts.owned(request) if each.channel_id == request.channel_id]
            if drafts:
                await request.tell(_scenario(scenario_of(drafts[0]), "Your draft"))
                return
        saved = require_battle(request, latest, battle_id, gm=True)
        if what == "scenario":
            await request.tell(_scenario(await self.battles.store.scenario(saved), "The battle as it was set up"))
        elif what == "record":
            record = Upload("record.json", json.dumps(result(saved.battle), indent=2, ensure_ascii=False).encode())
            await request.tell(Message("The result so far. It includes your secrets.", uploads=[record]))
        else:
            await request.tell(await self._report(request, saved))

    async def _report(self, request: Request, saved: Saved) -> Message:
        store, seed = self.battles.store, saved.settings.outline_seed
        text = await QUICK_WORKER.run(report_text, saved.battle, await store.packed_steps(saved))
        report = [Upload("report.md", text.encode())]
        if not system_of((await store.entry(saved, 1)).snapshot.battle).plays_out:
            return Message("The report. It holds no secrets, so it is safe to share.", uploads=report)
        scenario = await store.scenario(saved)
        opening = await FORECAST_WORKER.run(forecast_of, scenario, 0, with_party=False)
        outline = None if seed is None else await QUICK_WORKER.run(outline_ending, scenario, seed)
        return page_message(
            lambda style: comparison_page(saved.battle, opening, outline, style), VIOLET, uploads=report
        )


def _scenario(text: str, what: str) -> Message:
    advice = f"{what}, secrets included. Give it to `/battle setup file:` to fight it."
    return Message(advice, uploads=[Upload("scenario.yaml", text.encode())])
