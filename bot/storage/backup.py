"""A consistent copy of a SQLite database that may be in use."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.storage.database import parse_url
from bot.storage.errors import StorageError


def back_up(database_url: str, target: Path) -> None:
    url = parse_url(database_url)
    if url.get_backend_name() != "sqlite":
        raise StorageError("this command copies SQLite only; use pg_dump for PostgreSQL")
    source = Path(str(url.database)).resolve()
    if not source.is_file():
        raise StorageError(f"there is none at {source}; check DATABASE_URL")
    if target.exists():
        raise StorageError(f"{target} already exists; choose a new name for the copy")
    # The copy gets its name only once it is whole.
    partial = target.absolute().with_name(target.name + ".partial")
    try:
        partial.unlink(missing_ok=True)
        with closing(sqlite3.connect(source)) as connection:
            connection.execute("VACUUM INTO ?", (str(partial),))
        partial.rename(target)
    except sqlite3.Error as error:
        partial.unlink(missing_ok=True)
        raise StorageError(f"it could not be copied to {target} ({error})") from error
