"""Deletes a server's data 30 days after the bot is removed from it. An outage is never taken for a removal."""

import logging
import time
from contextlib import suppress

import discord
from discord.ext import commands, tasks

from bot.storage.departures import GRACE_SECONDS, DepartureStore
from bot.storage.errors import StorageError
from bot.ui.faults import DISCORD_FAULTS

log = logging.getLogger(__name__)
_UNKNOWN_GUILD, _MISSING_ACCESS = 10004, 50001


class HousekeepingCog(commands.Cog):
    def __init__(self, bot: commands.AutoShardedBot, departures: DepartureStore) -> None:
        self._bot, self._departures = bot, departures

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self._sweeps.is_running():
            self._sweeps.start()

    async def cog_unload(self) -> None:
        self._sweeps.cancel()

    # If either write fails, the next sweep puts it right.
    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        with suppress(StorageError):
            await self._departures.note(guild.id, int(time.time()))

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        with suppress(StorageError):
            await self._departures.forget([guild.id])

    @tasks.loop(hours=6)
    async def _sweeps(self) -> None:
        try:
            await self.sweep(int(time.time()))
        except StorageError as error:
            log.warning("Housekeeping must wait, as the database refused: %s", error)

    async def sweep(self, now: int) -> None:
        bot, noticed = self._bot, await self._departures.noticed()
        # A server in an outage is still listed, as unavailable.
        if back := [key for key in noticed if bot.get_guild(key)]:
            await self._departures.forget(back)
        for key in await self._departures.guilds_with_data() | noticed.keys():
            ours = bot.shard_ids is None or (key >> 22) % (bot.shard_count or 1) in bot.shard_ids
            if not ours or bot.get_guild(key):
                continue
            if key not in noticed:
                await self._departures.note(key, now)
            elif now - noticed[key] >= GRACE_SECONDS and await self._confirmed_gone(key):
                await self._departures.purge(key, now)

    async def _confirmed_gone(self, guild_id: int) -> bool:
        try:
            await self._bot.fetch_guild(guild_id, with_counts=False)
        except DISCORD_FAULTS as fault:
            return isinstance(fault, discord.HTTPException) and fault.code in (_UNKNOWN_GUILD, _MISSING_ACCESS)
        return False
