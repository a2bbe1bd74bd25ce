"""Moving between SQLite and PostgreSQL."""

import asyncio
import shutil
import sqlite3
from contextlib import asynccontextmanager, closing

import pytest
from sqlalchemy import delete, func, insert, select, text

from bot.cli import main
from bot.history import Draft
from bot.storage import copying
from bot.storage.copying import copy_database
from bot.storage.database import Database
from bot.storage.drafts import DraftStore
from bot.storage.errors import StorageError
from bot.storage.migrate import migrate
from bot.storage.schema import battles, departures, drafts, metadata
from scripts.make_fixture import FIXTURES

pytestmark = pytest.mark.storage


@asynccontextmanager
async def opened(url):
    database = Database(url)
    yield database
    await database.close()


async def execute(url, statement):
    async with opened(url) as database, database.writing() as connection:
        result = await connection.execute(statement)
        return result.all() if result.returns_rows else None


async def contents(url):
    return {each.name: await execute(url, select(each).order_by(*each.primary_key)) for each in metadata.sorted_tables}


@pytest.fixture
async def source(tmp_path, monkeypatch):
    """The released fixture, whose newest battle and all of whose drafts have been deleted."""
    monkeypatch.setattr(copying, "_PAGE", 7)
    url = f"sqlite:///{shutil.copy(FIXTURES / 'format-1.sqlite', tmp_path / 'source.db')}"
    async with opened(url) as database:
        await migrate(database)
    await execute(url, insert(departures).values([{"guild_id": 2**62 + n, "noticed": 1} for n in range(9)]))
    await execute(url, delete(battles).where(battles.c.id == select(func.max(battles.c.id)).scalar_subquery()))
    await execute(url, insert(drafts).values(id=900, guild_id=1, channel_id=1, user_id=1, updated=1, draft=b""))
    await execute(url, delete(drafts))
    return url


async def test_a_copy_there_and_back_is_equal_and_reuses_no_id(source, database_url, tmp_path):
    back, before = f"sqlite:///{tmp_path}/new/back.db", await contents(source)
    assert await copy_database(source, database_url) == {name: len(rows) for name, rows in before.items()}
    await copy_database(database_url, back)
    assert len(before["entries"]) > 20
    ((last_battle,),) = await execute(source, text("SELECT seq FROM sqlite_sequence WHERE name = 'battles'"))
    another = {key: value for key, value in before["battles"][0]._asdict().items() if key != "id"} | {"channel_id": 0}
    for url in (database_url, back):
        assert await contents(url) == before
        assert await execute(url, insert(battles).values(another).returning(battles.c.id)) == [(last_battle + 1,)]
        async with opened(url) as database:
            assert (await DraftStore(database).save(1, 1, 1, Draft("New"))).id == 901


async def test_a_target_that_holds_anything_is_refused_untouched(source, database_url):
    await execute(database_url, text("CREATE TABLE guests AS SELECT 1 AS id"))
    for target in (database_url, source):
        with pytest.raises(StorageError, match="is not empty"):
            await copy_database(source, target)
    with pytest.raises(StorageError, match="battles"):
        await execute(database_url, select(battles))


async def test_a_source_that_changes_meanwhile_leaves_the_target_empty(source, database_url, tmp_path, monkeypatch):
    verify = copying._verify

    def after_a_change(*arguments):
        with closing(sqlite3.connect(tmp_path / "source.db")) as bot, bot:
            bot.execute("UPDATE entries SET user_name = 'Late' WHERE revision = 2")
        return verify(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(copying, "_verify", after_a_change)
        with pytest.raises(StorageError, match="differs from its source"):
            await copy_database(source, database_url)
    assert not any((await contents(database_url)).values())
    await copy_database(source, database_url)
    assert await contents(database_url) == await contents(source)


async def test_the_command_needs_a_source_and_a_stopped_bot(source, database_url, tmp_path, monkeypatch, capsys):
    async def copy(url):
        monkeypatch.setenv("DATABASE_URL", url)
        return await asyncio.to_thread(main, ["copy", database_url]), "".join(capsys.readouterr())

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HEALTH_FILE", "alive")
    assert "there is none at absent.db" in (await copy("sqlite:///absent.db"))[1]
    (tmp_path / "alive").touch()
    assert "Stop it first" in (await copy(source))[1]
    (tmp_path / "alive").unlink()
    code, printed = await copy(source)
    assert (code, "departures 9" in printed) == (0, True)
