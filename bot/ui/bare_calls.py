"""The two calls that every press makes, sent as JSON through discord.py's own transport.

Its public methods for them build a message out of each reply, which nothing here reads. The transport is not
documented, so this is the only module that knows of it.
"""

from typing import Any

import discord
from discord.http import Route
from discord.webhook.async_ import async_context

from bot.ui.controls import Json

_DEFERRED_UPDATE = {"type": discord.InteractionResponseType.deferred_message_update.value}


async def defer_update(interaction: discord.Interaction[Any]) -> None:
    """Acknowledge a press, or the form that it opened. `interaction.response` does not learn of it."""
    await _call(
        interaction, "POST", "/interactions/{webhook_id}/{webhook_token}/callback", interaction.id, _DEFERRED_UPDATE
    )


async def edit_original(interaction: discord.Interaction[Any], edit: Json) -> None:
    path = "/webhooks/{webhook_id}/{webhook_token}/messages/@original"
    await _call(interaction, "PATCH", path, interaction.application_id, edit)


async def _call(interaction: discord.Interaction[Any], method: str, path: str, owner: int, payload: Json) -> None:
    route, http = Route(method, path, webhook_id=owner, webhook_token=interaction.token), interaction.client.http
    await async_context.get().request(
        route, interaction._session, payload=payload, proxy=http.proxy, proxy_auth=http.proxy_auth
    )
