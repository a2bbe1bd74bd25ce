"""The bot, and what its handlers share."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from math import ceil
from random import SystemRandom
from typing import Any
from weakref import WeakValueDictionary

import discord
from cachetools import TTLCache
from discord.app_commands import AppCommandError, Cooldown
from discord.ext import commands

from bot.cogs.battle import BattleCog
from bot.cogs.dice import DiceCog
from bot.cogs.housekeeping import HousekeepingCog
from bot.storage.battles import BattleStore
from bot.storage.database import Database
from bot.storage.departures import DepartureStore
from bot.storage.drafts import DraftStore
from bot.storage.migrate import migrate, wait_for_migration
from bot.table.painter import Painter
from bot.ui.controls import Control
from bot.ui.forms import Typed
from bot.ui.request import Request
from bot.ui.routing import dispatch, serve
from engine.dice import RandomDice
from engine.errors import RuleError

EXPENSIVE_A_MINUTE = 60
_CLOSING_SECONDS = 5


class Battletide(commands.AutoShardedBot):
    def __init__(self, database_url: str, shard_count: int, shard_ids: Sequence[int] | None) -> None:
        self.database = Database(database_url)
        shards: dict[str, Any] = {"shard_count": shard_count, "shard_ids": shard_ids and list(shard_ids)}
        super().__init__(
            commands.when_mentioned,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            help_command=None,
            max_messages=None,
            # A longer wait for the channel would hold its lock; the interaction's own route is used instead.
            max_ratelimit_timeout=30,
            **shards,
        )
        self.battles = BattleStore(self.database)
        self.drafts = DraftStore(self.database)
        self.dice = RandomDice(SystemRandom())
        self.painter = Painter()
        self.refused_forms: TTLCache[tuple[int, str], Typed] = TTLCache(500, ttl=15 * 60)
        self.running_forecasts: set[tuple[str, int]] = set()
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._paces: TTLCache[int, Cooldown] = TTLCache(10_000, ttl=60)
        self._at_work: set[asyncio.Task[Any]] = set()

    async def setup_hook(self) -> None:
        leads = self.shard_ids is None or 0 in self.shard_ids
        await (migrate if leads else wait_for_migration)(self.database)
        self.add_dynamic_items(Control)
        self.tree.error(_command_failed)
        for cog in (BattleCog(), DiceCog(), HousekeepingCog(self, DepartureStore(self.database))):
            await self.add_cog(cog)
        if leads:
            await self.tree.sync()

    async def route(self, interaction: discord.Interaction[Any]) -> None:
        await dispatch(interaction)

    async def on_interaction(self, interaction: discord.Interaction[Any]) -> None:
        if interaction.type is discord.InteractionType.modal_submit:
            await dispatch(interaction)

    def channel_lock(self, channel_id: int) -> asyncio.Lock:
        """A lock lasts only while someone holds or awaits it."""
        return self._locks.setdefault(channel_id, asyncio.Lock())

    def pace(self, user_id: int) -> None:
        """Count one expensive request, and refuse it if there have been far too many."""
        if wait := self._paces.setdefault(user_id, Cooldown(EXPENSIVE_A_MINUTE, 60)).update_rate_limit():
            raise RuleError(f"That is over {EXPENSIVE_A_MINUTE} heavy requests in a minute. Wait {ceil(wait)} s.")

    @contextmanager
    def working(self) -> Iterator[None]:
        """Marks an interaction that closing should wait for."""
        tasks = {task for task in [asyncio.current_task()] if task}
        self._at_work |= tasks
        try:
            yield
        finally:
            self._at_work -= tasks

    async def close(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(_CLOSING_SECONDS):
                while self._at_work:
                    await asyncio.wait(self._at_work)
        await self.painter.finish(1)
        await super().close()
        await self.database.close()


async def _command_failed(interaction: discord.Interaction[Any], error: AppCommandError) -> None:
    """Handlers catch their own errors, so this is a command that Discord and the bot disagree about."""

    async def explain(request: Request) -> None:
        raise RuleError("I could not read that command. Reload Discord to get the current ones, and try again.")

    await serve(interaction, explain)


def create_bot(database_url: str, *, shard_count: int = 1, shard_ids: Sequence[int] | None = None) -> Battletide:
    """The bot, ready for a simulator or for `start()`."""
    return Battletide(database_url, shard_count, shard_ids)
