"""From `/battle setup` to a draft and its private preview."""

from dataclasses import dataclass, replace

import discord
from discord import ButtonStyle

from bot.examples import example_text
from bot.history import Draft
from bot.jobs import drafting
from bot.jobs.upload import Upload
from bot.session.battles import Battles, in_time_for_a_form, require_free_channel
from bot.session.drafts import Drafts
from bot.session.pace import Pace
from bot.storage.drafts import SavedDraft
from bot.ui.controls import Button, Option, Row, Select, custom_id, length
from bot.ui.forms import LONGEST_TEXT, Answers, Choice, Form, Text, submitted
from bot.ui.message import VIOLET, Message, page_message
from bot.ui.options import PACE_OPTIONS, USUAL_PACE
from bot.ui.request import Request
from bot.ui.retry import Forms
from bot.words.odds import preview_page
from bot.words.style import DISCORD
from bot.words.systems import WORDS
from bot.workers import QUICK_WORKER
from engine import limits
from engine.errors import RuleError
from engine.scenario.files import check_size
from engine.scenario.form import FormText
from engine.systems import system_of
from engine.text import within

MOST_DRAFTS = 20


@dataclass(frozen=True)
class Drafting:
    battles: Battles
    drafts: Drafts
    forms: Forms
    pace: Pace

    async def _drafts_for_setup(self, request: Request) -> list[SavedDraft]:
        require_free_channel(await self.battles.latest(request))
        return await self.drafts.owned(request)

    async def setup(self, request: Request, file: discord.Attachment | None, example: str | None) -> None:
        if file and example:
            raise RuleError("Give a file or an example, not both.")
        if file or example:
            await request.acknowledge()
            self.pace.count(request.user_id)
            _require_room(await self._drafts_for_setup(request))
            if file:
                check_size(file.size)
            content = await file.read() if file else example_text(example or "")
            await _show_preview(
                request, await self.drafts.keep(request, await QUICK_WORKER.run(drafting.from_file, content))
            )
        elif drafts := await in_time_for_a_form(self._drafts_for_setup(request)):
            await request.tell(_offer_to_resume(drafts))
        else:
            await self._open_form(request, 0, Draft(""))

    async def _open_form(self, request: Request, draft_id: int, draft: Draft) -> None:
        text = None if draft.form else draft.typed_yaml or draft.scenario
        target = custom_id("typed_yaml" if text else "typed_lines", draft_id)
        if text is None:
            form = _lines_form(draft.form or FormText("", hp_per_point=USUAL_PACE))
        elif length(text) <= LONGEST_TEXT:
            form = Form("Edit the scenario", [Text("yaml", "Scenario, in YAML", text, long=True)])
        else:
            advice = "This scenario is too long for a form. Edit the file, and give it to /battle setup again."
            await request.tell(Message(advice, uploads=[Upload("scenario.yaml", text.encode())]))
            return
        await self.forms.open(request, form, target)

    async def edit_draft(self, request: Request, draft_id: int) -> None:
        if draft_id:
            await self._open_form(
                request, draft_id, (await in_time_for_a_form(self.drafts.find(request, draft_id))).draft
            )
        else:
            _require_room(await in_time_for_a_form(self.drafts.owned(request)))
            await self._open_form(request, 0, Draft(""))

    async def submit_lines(self, request: Request, draft_id: int) -> None:
        typed = submitted(request.interaction)
        answers = Answers(_lines_form(FormText("")), typed)
        rules = next(iter(answers.picks("rules")), FormText.rules)
        # Blank lines stay, so that a mistake's line number is the one that the GM sees.
        zones, links = (str(typed.get(key, "")) for key in ("zones", "links"))
        form = FormText(zones, answers.text("name"), rules, links, answers.maybe_id("pace") or 10)
        await self._submit(request, draft_id, Draft(form.name or "The battle", form))

    async def submit_yaml(self, request: Request, draft_id: int) -> None:
        await self._submit(
            request, draft_id, Draft("The battle", typed_yaml=str(submitted(request.interaction)["yaml"]))
        )

    async def _submit(self, request: Request, draft_id: int, draft: Draft) -> None:
        with self.forms.offering_retry(request, custom_id("edit_draft", draft_id)):
            await request.acknowledge()
            self.pace.count(request.user_id)
            for old in await self.drafts.owned(request):
                if old.id == draft_id:
                    name = draft.name if draft.form else old.draft.name
                    draft = replace(
                        draft, name=name, outline_seed=old.draft.outline_seed, first_round=old.draft.first_round
                    )
            saved = await self.drafts.keep(request, await QUICK_WORKER.run(drafting.understood, draft), draft_id)
        await _show_preview(request, saved)

    async def resume(self, request: Request, draft_id: int) -> None:
        await request.acknowledge()
        self.pace.count(request.user_id)
        await _show_preview(
            request, await self.drafts.keep(request, (await self.drafts.find(request, draft_id)).draft, draft_id)
        )

    async def cancel(self, request: Request, draft_id: int) -> None:
        await request.acknowledge()
        draft = (await self.drafts.find(request, draft_id)).draft
        await self.drafts.store.discard(draft_id)
        # Cancel sits beside Edit, so a slip of the thumb must not lose the GM's work.
        text = draft.scenario or draft.typed_yaml or (draft.form.zones if draft.form else "")
        copy = Upload("scenario.yaml" if draft.scenario else "draft.txt", text.encode())
        await request.show(Message("The draft is gone. Here is a copy, in case you want it again.", uploads=[copy]))

    async def ask_first_round(self, request: Request, draft_id: int) -> None:
        await request.open_form(_ROUND_FORM, custom_id("typed_round", draft_id))

    async def submit_first_round(self, request: Request, draft_id: int) -> None:
        await request.acknowledge()
        number = within(
            Answers(_ROUND_FORM, submitted(request.interaction)).whole("round"), 1, limits.ROUND, "The round"
        )
        draft = replace((await self.drafts.find(request, draft_id)).draft, first_round=number)
        await _show_preview(request, await self.drafts.keep(request, draft, draft_id))


def _require_room(drafts: list[SavedDraft]) -> None:
    if len(drafts) >= MOST_DRAFTS:
        raise RuleError(
            f"You have {MOST_DRAFTS} drafts, the most that I keep. Resume one with /battle setup and cancel it."
        )


def _offer_to_resume(drafts: list[SavedDraft]) -> Message:
    latest = drafts[0]
    resume = Button(f"Resume {latest.draft.name}", custom_id("draft", latest.id), ButtonStyle.primary)
    rows: list[Row] = [[resume, Button("New battle", custom_id("edit_draft", 0))]]
    if older := [Option(str(each.id), each.draft.name) for each in drafts[1:MOST_DRAFTS]]:
        rows.append([Select("Resume an older draft…", custom_id("draft"), older)])
    return Message("You have a battle that was never started. A new one will not replace it.", rows=rows)


def _lines_form(typed: FormText) -> Form:
    rules = [Option(name, name.capitalize(), words.blurb) for name, words in WORDS.items()]
    zones = "Gate: Town guard vs Orcs -1\nMarket: party vs Warlord\nKeep: Duke's guard"
    zones_hint = "Zone: allies vs enemies. Tide: end with +1 if allies are better. Strength: Legion 10 vs Archers 7"
    links_hint = "One chain a line. Left empty, the zones form a line."
    return Form(
        "Set up a battle",
        [
            Text("name", "Name", typed.name, example="Siege of Harrowmere", required=False),
            Choice("rules", "Rules", rules, [typed.rules], required=False),
            Text("zones", "Zones, one a line", typed.zones, zones_hint, zones, long=True),
            Text("links", "Links", typed.links, links_hint, "Gate - Market - Keep", required=False, long=True),
            Choice("pace", "Pace, for the strength rules", PACE_OPTIONS, [str(typed.hp_per_point)], required=False),
        ],
    )


async def _show_preview(request: Request, saved: SavedDraft) -> None:
    draft = saved.draft
    edit = Button("Edit", custom_id("edit_draft", saved.id))
    cancel = Button("Cancel", custom_id("cancel_draft", saved.id), ButtonStyle.danger)
    if draft.scenario is None:
        mistake = f"{DISCORD.text(draft.mistake or '')}\nI kept what you typed: press **Edit**."
        await request.show(Message(mistake, rows=[[replace(edit, style=ButtonStyle.primary), cancel]]))
        return
    battle, odds = await QUICK_WORKER.run(drafting.preview, draft.scenario)
    label = "Start" if draft.first_round == 1 else f"Start at round {draft.first_round}"
    starts = [Button(label, custom_id("start", saved.id, "live"), ButtonStyle.success)]
    extras = [Button("Start later in the fight…", custom_id("first_round", saved.id))]
    if system_of(battle).plays_out:
        if draft.outline_seed is not None:
            starts.append(
                Button(f"{label} with the outline's dice", custom_id("start", saved.id, "outline"), ButtonStyle.success)
            )
        extras[:0] = [
            Button("Forecast", custom_id("forecast", "draft", saved.id), emoji="🔮"),
            Button("Outline", custom_id("outline", "draft", saved.id, "rounds"), emoji="📜"),
            *[Button("Match-up help", custom_id("matchup"))] * system_of(battle).has_matchups,
        ]
    rows = [[*starts, edit, cancel], extras]
    await request.show(page_message(lambda style: preview_page(battle, odds, list(draft.notes), style), VIOLET, rows))


_ROUND_FORM = Form(
    "Start later in the fight", [Text("round", "Start at round", hint="The bot rolls the rounds before it")]
)
