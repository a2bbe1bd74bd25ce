"""Copying a whole database into an empty one, of either kind. The schema's metadata says what there is to copy."""

from collections.abc import AsyncIterator
from hashlib import sha256
from typing import Any

from sqlalchemy import Connection, Table, func, insert, inspect, literal, select, table, text, tuple_
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.database import Database
from bot.storage.errors import ConflictError, StorageError
from bot.storage.migrate import is_current, migrate
from bot.storage.schema import metadata

_PAGE = 200
_CHANGED = "the copy differs from its source, so none of it was kept; stop the bot, and copy again"
_Rows = list[dict[str, Any]]


async def copy_database(source_url: str, target_url: str) -> dict[str, int]:
    """The rows copied, by table. The source is only read, and the target gets all of it or nothing."""
    source, target = Database(source_url), Database(target_url)
    try:
        await _check(source, target)
        await migrate(target)
        async with source.reading() as reader, target.writing() as writer:
            for each in metadata.sorted_tables:
                async for rows in _pages(reader, each):
                    await writer.execute(insert(each), rows)
                await _carry_last_id(reader, writer, each)
            # The source is read again, so this also notices a bot that wrote to it meanwhile.
            return {each.name: await _verify(reader, writer, each) for each in metadata.sorted_tables}
    except ConflictError:
        raise StorageError(_CHANGED) from None
    finally:
        await source.close()
        await target.close()


async def _check(source: Database, target: Database) -> None:
    if source.file and not source.file.is_file():
        raise StorageError(f"there is none at {source.name}; check DATABASE_URL")
    if not await is_current(source):
        raise StorageError(f"{source.name} is new or from an older release; start and stop the bot on it first")
    if not target.file or target.file.exists():
        try:
            async with target.reading() as connection:
                used = await connection.run_sync(_tables_with_rows)
        except StorageError as error:
            raise StorageError(f"the target, {target.name}, refused ({error})") from error
        if used:
            raise StorageError(f"{target.name} is not empty (see its table {used[0]}); copy into a new database")


def _tables_with_rows(connection: Connection) -> list[str]:
    names = [name for name in inspect(connection).get_table_names() if name != "alembic_version"]
    return [name for name in names if connection.scalar(select(literal(1)).select_from(table(name)).limit(1))]


async def _pages(connection: AsyncConnection, of: Table) -> AsyncIterator[_Rows]:
    key = list(of.primary_key)
    query = first = select(of).order_by(*key).limit(_PAGE)
    while rows := [dict(row) for row in (await connection.execute(query)).mappings()]:
        yield rows
        query = first.where(tuple_(*key) > tuple_(*(literal(rows[-1][each.name], each.type) for each in key)))


async def _verify(reader: AsyncConnection, writer: AsyncConnection, of: Table) -> int:
    found = await _fingerprint(reader, of)
    if found != await _fingerprint(writer, of) or await _last_id(writer, of) < await _last_id(reader, of):
        raise StorageError(_CHANGED)
    return found[0]


async def _fingerprint(connection: AsyncConnection, of: Table) -> tuple[int, int]:
    """The number of rows, and the sum of their hashes: the two kinds of database may sort text differently."""
    count = total = 0
    async for rows in _pages(connection, of):
        count += len(rows)
        total += sum(int.from_bytes(sha256(repr(row).encode()).digest()) for row in rows)
    return count, total


async def _last_id(connection: AsyncConnection, of: Table) -> int:
    """The highest id ever given out. Its row may be gone, while old buttons still carry it."""
    column = of.autoincrement_column
    if column is None:
        return 0
    if connection.dialect.name == "sqlite":
        counter = text("SELECT seq FROM sqlite_sequence WHERE name = :table")
    else:
        counter = text("SELECT pg_sequence_last_value(pg_get_serial_sequence(:table, :column)::regclass)")
    counted = await connection.scalar(counter, {"table": of.name, "column": column.name})
    return max(counted or 0, await connection.scalar(select(func.max(column))) or 0)


async def _carry_last_id(reader: AsyncConnection, writer: AsyncConnection, of: Table) -> None:
    last = max(await _last_id(reader, of), await _last_id(writer, of))
    if not last or of.autoincrement_column is None:
        return
    values = {"table": of.name, "column": of.autoincrement_column.name, "last": last}
    if writer.dialect.name == "sqlite":
        await writer.execute(text("DELETE FROM sqlite_sequence WHERE name = :table"), values)
        await writer.execute(text("INSERT INTO sqlite_sequence VALUES (:table, :last)"), values)
    else:
        await writer.execute(text("SELECT setval(pg_get_serial_sequence(:table, :column), :last)"), values)
