"""Pinning the board, without leaving Discord's notice of it in the channel every round."""

from contextlib import suppress

import discord

from bot.table.posting import in_time
from bot.ui.faults import DISCORD_FAULTS
from bot.ui.request import Request


async def pin(request: Request, message_id: int) -> bool:
    board = request.channel.get_partial_message(message_id)
    try:
        await in_time(board.pin())
    except DISCORD_FAULTS:
        return False
    with suppress(*DISCORD_FAULTS):
        await in_time(_remove_notice(request, board))
    return True


async def _remove_notice(request: Request, board: discord.PartialMessage) -> None:
    async for message in request.channel.history(limit=10):
        if message.type is discord.MessageType.pins_add and message.author == request.interaction.client.user:
            await message.delete()
        if message.id <= board.id:
            return


async def unpin(request: Request, message_id: int) -> None:
    with suppress(*DISCORD_FAULTS):
        await in_time(request.channel.get_partial_message(message_id).unpin())
