"""A refused form can be opened again with what was typed."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from cachetools import TTLCache
from discord import ButtonStyle

from bot.ui.controls import Button, Row
from bot.ui.forms import Form, Typed, submitted
from bot.ui.request import Request
from engine.errors import RuleError


class Refusal(RuleError):
    """A refusal that offers buttons."""

    def __init__(self, text: str, rows: list[Row]) -> None:
        super().__init__(text)
        self.rows = rows


class Forms:
    """Opens forms, and remembers for a while the answers to those that were refused."""

    def __init__(self) -> None:
        self._refused: TTLCache[tuple[int, str], Typed] = TTLCache(500, ttl=15 * 60)

    async def open(self, request: Request, form: Form, target: str) -> None:
        await request.open_form(form.refilled(self._refused.pop((request.user_id, target), {})), target)

    @contextmanager
    def offering_retry(self, request: Request, reopen: str) -> Iterator[None]:
        """Around the handling of a form. `reopen` is the id of the button that opens it."""
        data: Any = request.interaction.data
        key = (request.user_id, data["custom_id"])
        self._refused[key] = submitted(request.interaction)
        try:
            yield
        except RuleError as error:
            raise Refusal(str(error), [[Button("Try again", reopen, ButtonStyle.primary)]]) from None
        finally:
            if request.saved:
                self._refused.pop(key, None)
