"""A refused form can be opened again with what was typed."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from discord import ButtonStyle

from bot.ui.ask import Ask
from bot.ui.controls import Button
from bot.ui.forms import Form, submitted
from bot.ui.routing import Refusal
from engine.errors import RuleError


@contextmanager
def keeping(ask: Ask, reopen: str) -> Iterator[None]:
    """Around the handling of a form. `reopen` is the id of the button that opens it."""
    data: Any = ask.interaction.data
    key = (ask.user_id, data["custom_id"])
    ask.bot.refused_forms[key] = submitted(ask.interaction)
    try:
        yield
    except RuleError as error:
        raise Refusal(str(error), [[Button("Try again", reopen, ButtonStyle.primary)]]) from None
    finally:
        if ask.saved:
            ask.bot.refused_forms.pop(key, None)


def typed_before(ask: Ask, target: str, form: Form) -> Form:
    return form.refilled(ask.bot.refused_forms.pop((ask.user_id, target), {}))
