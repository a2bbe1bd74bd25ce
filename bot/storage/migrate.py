"""Bringing a database up to this release's format."""

import asyncio
import logging
import time

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from bot.storage.database import Database
from bot.storage.errors import NewerFormatError, StorageError

log = logging.getLogger(__name__)
_MIGRATION_LOCK = 0xBA771E
_PATIENCE_SECONDS = 60


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", "migrations:.")
    return config


async def is_current(database: Database) -> bool:
    """Only reads, so a database from a newer release is refused untouched."""
    async with database.reading() as connection:
        found = await connection.run_sync(lambda sync: MigrationContext.configure(sync).get_current_revision())
    scripts = ScriptDirectory.from_config(_config())
    if found is not None and found not in {script.revision for script in scripts.walk_revisions()}:
        raise NewerFormatError
    return found == scripts.get_current_head()


async def migrate(database: Database) -> None:
    if database.file:
        try:
            database.file.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise StorageError(f"its folder cannot be made ({error.strerror})") from error
    give_up = time.monotonic() + _PATIENCE_SECONDS
    while True:
        try:
            if not await is_current(database):
                async with database.writing() as connection:
                    await connection.run_sync(_upgrade)
            return
        except StorageError as error:
            # SQLite does not wait its turn to put a new file in WAL mode.
            if "database is locked" not in str(error) or time.monotonic() > give_up:
                raise
        await asyncio.sleep(0.1)


async def try_a_write(database: Database) -> None:
    """Changes nothing, but has to reach the disk, so it fails wherever a battle could not be saved."""
    rewrite = "PRAGMA user_version = 0" if database.file else "UPDATE alembic_version SET version_num = version_num"
    async with database.writing() as connection:
        await connection.exec_driver_sql("SELECT 1 FROM battles LIMIT 1")
        await connection.exec_driver_sql(rewrite)


async def wait_for_migration(database: Database) -> None:
    while not await is_current(database):
        log.info("Waiting for the process that holds shard 0 to migrate the database")
        await asyncio.sleep(1)


def _upgrade(connection: Connection) -> None:
    # All or nothing, and one process at a time. Python's sqlite3 would otherwise commit each CREATE alone.
    sqlite = connection.dialect.name == "sqlite"
    connection.exec_driver_sql("BEGIN IMMEDIATE" if sqlite else f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
    config = _config()
    config.attributes["connection"] = connection
    command.upgrade(config, "head")
