"""Servers that the bot has left, and deleting their data."""

import logging
from collections.abc import Collection

from sqlalchemy import delete, insert, select, union

from bot.storage.database import Database
from bot.storage.schema import battles, departures, drafts, entries

log = logging.getLogger(__name__)
GRACE_SECONDS = 30 * 24 * 60 * 60


class DepartureStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def guilds_with_data(self) -> set[int]:
        async with self._database.reading() as connection:
            return set(await connection.scalars(union(select(battles.c.guild_id), select(drafts.c.guild_id))))

    async def noticed(self) -> dict[int, int]:
        async with self._database.reading() as connection:
            return {row.guild_id: row.noticed for row in await connection.execute(select(departures))}

    async def note(self, guild_id: int, now: int) -> None:
        async with self._database.writing() as connection:
            await connection.execute(delete(departures).where(departures.c.guild_id == guild_id))
            await connection.execute(insert(departures).values(guild_id=guild_id, noticed=now))

    async def forget(self, guild_ids: Collection[int]) -> None:
        async with self._database.writing() as connection:
            await connection.execute(delete(departures).where(departures.c.guild_id.in_(guild_ids)))

    async def purge(self, guild_id: int, now: int) -> None:
        """Delete a server's data, unless some is recent: commands can work in a server that the bot is not in."""
        since = now - GRACE_SECONDS
        played = select(battles.c.id).join(entries).where(battles.c.guild_id == guild_id, entries.c.created > since)
        drafted = select(drafts.c.id).where(drafts.c.guild_id == guild_id, drafts.c.updated > since)
        async with self._database.writing() as connection:
            if await connection.scalar(select(played.exists() | drafted.exists())):
                return
            for table in (battles, drafts, departures):
                await connection.execute(delete(table).where(table.c.guild_id == guild_id))
        log.info("Deleted the data of server %s, which removed the bot", guild_id)
