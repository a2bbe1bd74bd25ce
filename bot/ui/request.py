"""One interaction, and the ways to answer it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

import aiohttp
import discord

from bot.ui.forms import Form
from bot.ui.message import Message
from engine import limits

DISCORD_FAULTS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
Editor = Callable[..., Awaitable[Any]]


class UnansweredError(Exception):
    """Discord did not take the acknowledgement. It shows the user a failure, so nothing may change."""


@dataclass(frozen=True)
class Posted:
    id: int
    edit: Editor


class Request:
    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        self.interaction = interaction
        self.user_id = interaction.user.id
        self.who = " ".join(interaction.user.display_name.split())[: limits.NAME_LENGTH]
        self.guild_id = interaction.guild_id or 0
        self.channel_id = interaction.channel_id or 0
        self._channel: discord.PartialMessageable = interaction.client.get_partial_messageable(self.channel_id)
        message = interaction.message
        # The public message whose button was pressed, if any.
        self.pressed = message.id if message and not message.flags.ephemeral else None
        self.on_panel = message is not None and message.flags.ephemeral
        self.saved = False  # whether a change is already in the database
        self._thinking = False

    async def acknowledge(self) -> None:
        if not self.interaction.response.is_done():
            self._thinking = self.interaction.message is None
            await self._respond(self.interaction.response.defer(ephemeral=self._thinking, thinking=self._thinking))

    async def open_form(self, form: Form, target: str) -> None:
        await self._respond(self.interaction.response.send_modal(form.modal(target)))

    async def answer_publicly(self, message: Message) -> None:
        await self._respond(self.interaction.response.send_message(**message.to_send()))

    async def _respond(self, response: Awaitable[object]) -> None:
        try:
            await response
        except DISCORD_FAULTS as fault:
            raise UnansweredError from fault

    async def show(self, message: Message) -> None:
        """Answer privately, in place of the private message that was pressed, if any."""
        if self.on_panel and self.interaction.response.is_done():
            await self.interaction.edit_original_response(**message.to_edit())
        else:
            await self.tell(message)

    async def tell(self, message: Message | str) -> None:
        """Answer privately, in a message of its own."""
        message = Message(message) if isinstance(message, str) else message
        if not self.interaction.response.is_done():
            await self._respond(self.interaction.response.send_message(**message.to_send(), ephemeral=True))
        elif self._thinking:
            await self.interaction.edit_original_response(**message.to_edit())
            self._thinking = False
        else:
            await self.interaction.followup.send(**message.to_send(), ephemeral=True)

    async def dismiss(self) -> None:
        """Remove the private message, or the “thinking” notice, when the channel shows all there is to say."""
        await self.acknowledge()
        if self._thinking or self.on_panel:
            await self.interaction.delete_original_response()
            self._thinking = False

    async def post(self, message: Message) -> Posted:
        """Post in the channel; through the interaction where the channel is closed to the bot."""
        allowed = self.interaction.app_permissions
        if allowed.embed_links and (allowed.attach_files or not message.uploads):
            try:
                sent = await self._channel.send(**message.to_send())
                return Posted(sent.id, self.message(sent.id).edit)
            except (discord.HTTPException, discord.RateLimited):
                pass
        if self._thinking:
            # Otherwise the follow-up would fill the private notice, and be private too.
            await self.tell("Posting in the channel.")
        followup = await self.interaction.followup.send(**message.to_send(), wait=True)
        return Posted(followup.id, followup.edit)

    def message(self, message_id: int) -> discord.PartialMessage:
        return self._channel.get_partial_message(message_id)

    def editors(self, message_id: int) -> list[Editor]:
        """The ways to edit a public message, best first. An interaction needs no channel permission."""
        own: list[Editor] = [self.interaction.edit_original_response] if message_id == self.pressed else []
        return [*own, self.message(message_id).edit]
