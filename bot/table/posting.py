"""Posting, editing and removing a channel's messages, each within a time limit and by whichever way is open.

There are two ways. The channel's own routes need permissions, and share the bot's global rate limit. An interaction's
need neither, but last 15 minutes and cannot tell a repeated post from a new one.
"""

import asyncio
import logging
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from hashlib import blake2b
from typing import Protocol, TypeVar

import discord
from discord.app_commands import Cooldown

from bot.ui.faults import DISCORD_FAULTS, UNKNOWN_MESSAGE, may_have_arrived, refused_for_its_content
from bot.ui.layout import Layout, Sendable
from bot.ui.message import Message
from bot.ui.request import Request

log = logging.getLogger(__name__)
T = TypeVar("T")
CALL_SECONDS = 6.0
_CALLS_A_SECOND = 40  # Discord's global limit is 50
_KEPT_FOR_TEXT = 20


class Editor(Protocol):
    async def __call__(self, message: Sendable, *, keep_files: bool) -> None: ...


@dataclass(frozen=True)
class Posted:
    """A public message, and the interaction's way to edit it, if there is one."""

    id: int
    request: Request
    through_interaction: Editor | None = None

    @property
    def in_channel(self) -> discord.PartialMessage:
        return self.request.channel.get_partial_message(self.id)


def public_message(request: Request, message_id: int) -> Posted:
    return Posted(message_id, request, request.edit_pressed if message_id == request.pressed else None)


async def _edit_follow_up(sent: discord.WebhookMessage, message: Sendable, *, keep_files: bool) -> None:
    await sent.edit(**message.to_edit(keep_files=keep_files))


async def in_time(call: Awaitable[T], seconds: float | None = None) -> T:
    async with asyncio.timeout(seconds or CALL_SECONDS):
        return await call


class Poster:
    def __init__(self) -> None:
        self._allowance = Cooldown(_CALLS_A_SECOND, 1)

    def has_room_for_a_picture(self) -> bool:
        return self._allowance.get_tokens() > _KEPT_FOR_TEXT

    async def post(self, request: Request, message: Sendable, identity: object) -> Posted:
        """For some minutes, posts in a channel with the same `identity` make one message."""
        nonce = blake2b(f"{request.channel_id}:{identity}".encode(), digest_size=12).hexdigest()
        try:
            return await self._post(request, message, nonce)
        except DISCORD_FAULTS as fault:
            if refused_for_its_content(fault) and (smaller := message.smaller()):
                log.info("Discord refused a message, so a smaller one follows: %s", fault)
                return await self.post(request, smaller, identity)
            raise

    async def _post(self, request: Request, message: Sendable, nonce: str) -> Posted:
        allowed = request.interaction.app_permissions
        permitted = allowed.embed_links and (
            allowed.attach_files or not (isinstance(message, Message) and message.uploads)
        )
        busy = permitted and self._allowance.update_rate_limit() and not request.interaction.is_expired()
        if permitted and not busy:
            for second_try in (False, True):
                try:
                    sent = await in_time(request.channel.send(**message.to_send(), nonce=nonce))
                    return public_message(request, sent.id)
                except DISCORD_FAULTS as fault:
                    # If the first try may have arrived, only the nonce can keep another from doubling it.
                    if second_try or refused_for_its_content(fault):
                        raise
                    if not may_have_arrived(fault):
                        break
        return await self._follow_up(request, message)

    async def _follow_up(self, request: Request, message: Sendable) -> Posted:
        # discord.py repeats a follow-up that gets a 5xx. A board goes out as an edit, so a double has no buttons.
        first = Message("Laying out the board…") if isinstance(message, Layout) else message
        sent = await in_time(request.follow_up_publicly(first))
        posted = Posted(sent.id, request, partial(_edit_follow_up, sent))
        if first is not message:
            await self.edit(posted, message)
        return posted

    async def edit(
        self, posted: Posted, message: Sendable, *, keep_files: bool = False, seconds: float | None = None
    ) -> None:
        if posted.through_interaction:
            try:
                await in_time(posted.through_interaction(message, keep_files=keep_files), seconds)
                return
            except DISCORD_FAULTS as fault:
                log.info("Message %s could not be edited through its interaction: %r", posted.id, fault)
        self._allowance.update_rate_limit()
        await in_time(posted.in_channel.edit(**message.to_edit(keep_files=keep_files)), seconds)

    async def remove(self, request: Request, message_id: int) -> None:
        """Remove a board that has been replaced. If it stays, its buttons still lead to the current one."""
        posted = public_message(request, message_id)
        own = [request.interaction.delete_original_response] * bool(posted.through_interaction)
        for delete in [*own, posted.in_channel.delete]:
            try:
                await in_time(delete())
                return
            except DISCORD_FAULTS as fault:
                if isinstance(fault, discord.HTTPException) and fault.code == UNKNOWN_MESSAGE:
                    return
                log.info("Message %s could not be removed: %r", message_id, fault)
        with suppress(*DISCORD_FAULTS):
            await self.edit(posted, Layout("This board is out of date.", (), (), 0))
