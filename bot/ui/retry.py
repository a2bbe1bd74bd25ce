"""A refused form can be opened again with what was typed."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from discord import ButtonStyle

from bot.ui.controls import Button
from bot.ui.forms import Form, submitted
from bot.ui.request import Request
from bot.ui.routing import Refusal
from engine.errors import RuleError


@contextmanager
def keeping(request: Request, reopen: str) -> Iterator[None]:
    """Around the handling of a form. `reopen` is the id of the button that opens it."""
    data: Any = request.interaction.data
    key = (request.user_id, data["custom_id"])
    request.bot.refused_forms[key] = submitted(request.interaction)
    try:
        yield
    except RuleError as error:
        raise Refusal(str(error), [[Button("Try again", reopen, ButtonStyle.primary)]]) from None
    finally:
        if request.saved:
            request.bot.refused_forms.pop(key, None)


def typed_before(request: Request, target: str, form: Form) -> Form:
    return form.refilled(request.bot.refused_forms.pop((request.user_id, target), {}))
