"""Typing a draft, taking it up again, and cancelling it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

from bot.history import Draft
from bot.jobs.drafting import UNNAMED, as_form, from_form, from_yaml
from bot.jobs.exporting import draft_files
from bot.session.battles import in_time_for_a_form
from bot.session.drafts import Drafts, require_room
from bot.session.pace import Pace
from bot.setup import forms
from bot.setup.previews import Previews, show_preview
from bot.ui.controls import custom_id
from bot.ui.forms import Answers, Form, Text, submitted
from bot.ui.message import Message
from bot.ui.request import Request
from bot.ui.retry import Forms
from bot.workers import QUICK_WORKER
from engine import limits
from engine.scenario.files import looks_like_yaml
from engine.text import within

T = TypeVar("T")
_ROUND_FORM = Form(
    "Start later in the fight", [Text("round", "Start at round", hint="The bot rolls the rounds before it")]
)
_LONGEST_YAML = 30_000  # any longer, and its lines cannot fit a form


@dataclass(frozen=True)
class Drafting:
    drafts: Drafts
    previews: Previews
    forms: Forms
    pace: Pace

    async def edit_draft(self, request: Request, draft_id: int) -> None:
        if not draft_id:
            require_room(await in_time_for_a_form(self.drafts.owned(request)))
            await self.forms.open(request, forms.blank_form(), custom_id("typed_lines", 0))
            return
        draft = (await in_time_for_a_form(self.drafts.find(request, draft_id))).draft
        typed = draft.form
        usable = typed and forms.fits_a_form(typed.zones) and not looks_like_yaml(typed.zones)
        if draft.scenario and not usable and len(draft.scenario) <= _LONGEST_YAML:
            self.pace.count(request.user_id)
            typed = await forms.before_a_form(as_form, draft.scenario)
        if typed and forms.fits_a_form(typed.zones):
            form = forms.lines_form(typed, forms.mending_hint(draft))
            await self.forms.open(request, form, custom_id("typed_lines", draft_id))
        elif draft.typed_yaml:
            await self.forms.open(request, forms.yaml_form(draft.typed_yaml), custom_id("typed_yaml", draft_id))
        else:
            await request.acknowledge()
            advice = "This battle is too long for a form. Edit one of these files, and give it to /battle setup again."
            await request.tell(Message(advice, uploads=await QUICK_WORKER.run(draft_files, draft)))

    async def submit_lines(self, request: Request, draft_id: int) -> None:
        await self._submit(request, draft_id, from_form, forms.typed_lines(submitted(request.interaction)))

    async def submit_yaml(self, request: Request, draft_id: int) -> None:
        await self._submit(request, draft_id, from_yaml, str(submitted(request.interaction)["yaml"]))

    async def _submit(self, request: Request, draft_id: int, read: Callable[[Draft, T], Draft], typed: T) -> None:
        """If the draft has gone while its form was open, what was typed becomes a new one."""
        with self.forms.offering_retry(request, custom_id("edit_draft", draft_id)):
            await request.acknowledge()
            self.pace.count(request.user_id)
            async with self.drafts.lock(request):
                owned = await self.drafts.owned(request)
                old = next((each.draft for each in owned if each.id == draft_id), Draft(UNNAMED))
                saved = await self.previews.keep(request, await QUICK_WORKER.run(read, old, typed), draft_id)
        await show_preview(request, saved)

    async def resume(self, request: Request, draft_id: int) -> None:
        await request.acknowledge()
        self.pace.count(request.user_id)
        async with self.drafts.lock(request):
            saved = await self.previews.keep(request, (await self.drafts.find(request, draft_id)).draft, draft_id)
        await show_preview(request, saved)

    async def cancel(self, request: Request, draft_id: int) -> None:
        await request.acknowledge()
        self.pace.count(request.user_id)
        async with self.drafts.lock(request):
            copies = await QUICK_WORKER.run(draft_files, (await self.drafts.find(request, draft_id)).draft)
            # Cancel sits beside Edit, so a slip of the thumb must not lose the GM's work: the copy goes out first.
            advice = "The draft is gone. To have it back, give a copy to `/battle setup file:`."
            await request.show(Message(advice, uploads=copies))
            await self.drafts.store.discard(draft_id)

    async def ask_first_round(self, request: Request, draft_id: int) -> None:
        await self.forms.open(request, _ROUND_FORM, custom_id("typed_round", draft_id))

    async def submit_first_round(self, request: Request, draft_id: int) -> None:
        await request.acknowledge()
        with self.forms.offering_retry(request, custom_id("first_round", draft_id)):
            self.pace.count(request.user_id)
            typed = Answers(_ROUND_FORM, submitted(request.interaction)).whole("round")
            number = within(typed, 1, limits.ROUND, "The round")
        async with self.drafts.lock(request):
            draft = replace((await self.drafts.find(request, draft_id)).draft, first_round=number)
            saved = await self.previews.keep(request, draft, draft_id)
        await show_preview(request, saved)
