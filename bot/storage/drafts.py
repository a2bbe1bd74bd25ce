"""Drafts. Each belongs to one person in one server."""

import time
from dataclasses import dataclass

from sqlalchemy import delete, insert, select, update

from bot.history import Draft
from bot.storage.codec import DRAFT
from bot.storage.database import Database
from bot.storage.schema import drafts


@dataclass(frozen=True)
class SavedDraft:
    id: int
    channel_id: int
    draft: Draft
    updated: int  # Unix time


class DraftStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def owned_by(self, guild_id: int, user_id: int) -> list[SavedDraft]:
        """The one last worked on comes first."""
        query = select(drafts).where(drafts.c.guild_id == guild_id, drafts.c.user_id == user_id)
        async with self._database.reading() as connection:
            rows = await connection.execute(query.order_by(drafts.c.updated.desc(), drafts.c.id.desc()))
        return [SavedDraft(row.id, row.channel_id, DRAFT.unpack(row.draft), row.updated) for row in rows]

    async def save(self, guild_id: int, channel_id: int, user_id: int, draft: Draft, draft_id: int = 0) -> SavedDraft:
        """Rewrite a draft, or add one if it is new or has gone."""
        now = int(time.time())
        values = {"channel_id": channel_id, "updated": now, "draft": DRAFT.pack(draft)}
        rewrite = update(drafts).where(drafts.c.id == draft_id, drafts.c.user_id == user_id).values(values)
        async with self._database.writing() as connection:
            if not (await connection.execute(rewrite)).rowcount:
                add = insert(drafts).values(guild_id=guild_id, user_id=user_id, **values)
                draft_id = (await connection.execute(add.returning(drafts.c.id))).scalar_one()
        return SavedDraft(draft_id, channel_id, draft, now)

    async def discard(self, draft_id: int) -> None:
        async with self._database.writing() as connection:
            await connection.execute(delete(drafts).where(drafts.c.id == draft_id))
