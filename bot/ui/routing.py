"""From a command, press or form to its handler, with one place that tells a mistake from a fault."""

import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any, TypeVar

import discord

from bot.storage.errors import NewerFormatError, StorageError
from bot.ui.controls import CUSTOM_ID, Row
from bot.ui.message import Message
from bot.ui.request import DISCORD_FAULTS, Request, UnansweredError
from bot.words.style import DISCORD
from engine.errors import RuleError

log = logging.getLogger(__name__)
Handler = TypeVar("Handler", bound=Callable[..., Coroutine[Any, Any, None]])
# Route names and their arguments live on in old messages, so they must keep their meaning.
ROUTES: dict[str, Callable[..., Awaitable[None]]] = {}


class Refusal(RuleError):
    """A refusal that offers buttons."""

    def __init__(self, text: str, rows: list[Row]) -> None:
        super().__init__(text)
        self.rows = rows


def route(name: str) -> Callable[[Handler], Handler]:
    """Register a handler. It gets the `Request`, the id's arguments (numbers as ints), then a select's value."""

    def register(handler: Handler) -> Handler:
        ROUTES[name] = handler
        return handler

    return register


async def dispatch(interaction: discord.Interaction[Any]) -> None:
    data: Any = interaction.data
    match = CUSTOM_ID.fullmatch(data["custom_id"])
    args = [*match["args"].split(":")[1:], *data.get("values", [])] if match else []

    async def handle(request: Request) -> None:
        if not match or match["route"] not in ROUTES:
            raise RuleError("I do not know that button. Use /battle status for a fresh board.")
        await ROUTES[match["route"]](request, *(int(arg) if arg.isdecimal() else arg for arg in args))

    await serve(interaction, handle)


async def serve(interaction: discord.Interaction[Any], handler: Callable[..., Awaitable[None]], *args: object) -> None:
    request = Request(interaction)
    with request.bot.working():
        try:
            await handler(request, *args)
        except UnansweredError as error:
            log.warning("Discord did not take an answer: %s", error.__cause__)
        except Exception as error:
            message = Message(_explain(request, error), rows=error.rows if isinstance(error, Refusal) else ())
            with suppress(UnansweredError, *DISCORD_FAULTS):
                await request.tell(message)


def _explain(request: Request, error: Exception) -> str:
    if isinstance(error, RuleError):
        return DISCORD.text(str(error))
    if isinstance(error, NewerFormatError):
        log.warning("Refused data from a newer release")
        return "This was saved by a newer release of Battletide, so I left it alone. Ask the bot's host to upgrade."
    if isinstance(error, StorageError):
        log.warning("The database refused: %s", error)
        problem = f"The database refused ({DISCORD.text(str(error))})."
        if error.uncertain and not request.saved:
            return f"{problem} I cannot tell whether that was saved. Check with /battle status before you repeat it."
    elif isinstance(error, DISCORD_FAULTS):
        log.warning("Discord refused: %s", error)
        problem = "Discord would not take my message."
    else:
        log.error("Unexpected error in channel %s", request.channel_id, exc_info=error)
        problem = "Something went wrong on my side."
    if request.saved:
        return f"{problem} Your change is saved, so do not repeat it. /battle status shows the board."
    return f"{problem} Nothing has changed. Try again in a moment, and tell the bot's host if it keeps happening."
