"""What is stored comes back whole, and a database that refuses costs nothing."""

import asyncio
import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import func, select, text, update

from bot.client import create_bot
from bot.history import TableSettings
from bot.session.next_entry import first_entry, next_entry, undo_entry
from bot.storage import schema
from bot.storage.backup import back_up
from bot.storage.battles import BattleStore
from bot.storage.codec import FORMAT, standing_events
from bot.storage.database import Database
from bot.storage.errors import NewerFormatError, StorageError
from bot.storage.migrate import is_current, migrate
from engine import RuleError
from engine.actions import End
from engine.dice import RandomDice
from engine.scenario.files import read_scenario
from tests.engine.support import random_action, random_scenario


@pytest.fixture
async def database(database_url):
    opened = Database(database_url)
    await migrate(opened)
    yield opened
    await opened.close()


@pytest.mark.storage
@pytest.mark.parametrize("rules", ["tide", "strength", "quick"])
async def test_a_stored_battle_loads_equal_and_undo_restores_it_exactly(database, rules):
    store, table = BattleStore(database), TableSettings(1)
    for seed in range(1, 16):
        generator = Random(seed)
        dice, scenario = RandomDice(generator), random_scenario(generator, rules)
        saved = await store.create(1, seed, scenario, table, first_entry(read_scenario(scenario), table, "GM", dice))
        standing = [saved.head]
        for _ in range(45):
            head = saved.head
            if len(standing) > 1 and generator.random() < 0.2:
                standing.pop()
                undone, restored = [await store.entry(saved, each) for each in (head.effective, head.parent)]
                entry = undo_entry(head, undone, restored, 1, "GM")
            else:
                try:
                    entry = next_entry(head, random_action(generator, saved.battle), table, 1, "GM", dice)
                except RuleError:
                    continue
                standing.append(entry)
            saved = await store.append(saved, entry)
            loaded = await BattleStore(database).latest(seed)
            assert loaded == saved
            assert loaded.battle == standing[-1].snapshot.battle
            assert loaded.head.snapshot.journal == standing[-1].snapshot.journal
            # Equal dictionaries may differ in order, and the rules go by it.
            assert repr(loaded.battle) == repr(standing[-1].snapshot.battle)
        events = [event for entry in standing for event in entry.record.events]
        assert standing_events(await store.packed_steps(saved)) == events


@pytest.mark.storage
async def test_tables_that_share_a_commit_do_not_share_a_conflict_or_a_cancellation(database):
    store, table, dice = BattleStore(database), TableSettings(1), RandomDice(Random(1))
    scenario = "zones: [{name: Gate, allies: Guards, enemies: Orcs}]"
    first = first_entry(read_scenario(scenario), table, "GM", dice)
    battles = [await store.create(1, channel, scenario, table, first) for channel in range(60)]
    ends = [next_entry(first, End(), table, 1, f"GM {channel}", dice) for channel in range(60)]
    await store.append(battles[7], ends[7])
    outcomes = await asyncio.gather(*map(store.append, battles, ends), return_exceptions=True)
    assert [channel for channel, each in enumerate(outcomes) if isinstance(each, StorageError)] == [7]

    impatient, *reads = [asyncio.create_task(store.latest(channel)) for channel in [0, *range(61)]]
    await asyncio.sleep(0)
    impatient.cancel()
    assert [saved and saved.head for saved in await asyncio.gather(*reads)] == [*ends, None]


@pytest.mark.storage
async def test_the_migrations_make_the_schema(database):
    async with database.reading() as connection:
        differences = await connection.run_sync(
            lambda c: compare_metadata(MigrationContext.configure(c), schema.metadata)
        )
    assert differences == []


async def test_sqlite_commits_are_durable(database):
    async with database.writing() as connection:
        settings = [await connection.scalar(text(f"PRAGMA {name}")) for name in ("journal_mode", "synchronous")]
    assert settings == ["wal", 2]


@pytest.mark.storage
async def test_processes_that_start_together_migrate_once(database_url):
    databases = [Database(database_url.partition("?")[0]) for _ in range(3)]
    async with databases[0].writing():
        pass  # SQLite will not wait its turn to put a new file in WAL mode
    await asyncio.gather(*map(migrate, databases))
    assert [await is_current(each) for each in databases] == [True] * 3
    for each in databases:
        await each.close()


@pytest.mark.storage
async def test_a_database_from_a_newer_release_is_refused_untouched(database, database_url):
    async with database.writing() as connection:
        await connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    await database.close()
    before = database.file and database.file.read_bytes()
    bot = create_bot(database_url)
    with pytest.raises(NewerFormatError, match="newer release"):
        await bot.setup_hook()
    await bot.database.close()
    assert before == (database.file and database.file.read_bytes())
    async with database.reading() as connection:
        assert await connection.scalar(text("SELECT version_num FROM alembic_version")) == "9999"


@pytest.mark.storage
async def test_a_battle_saved_by_a_newer_release_is_left_alone(table):
    await table.start()
    async with table.bot.database.writing() as connection:
        await connection.execute(update(schema.entries).values(position=bytes([FORMAT + 1])))
    await table.restart()
    assert "saved by a newer release" in (await table.press(table.gm, "Next round")).text
    async with table.bot.database.reading() as connection:
        assert await connection.scalar(select(func.count()).select_from(schema.entries)) == 1


async def refused_then_taken(table, cause, mend):
    shown, revision = table.shown, await table.revision()
    for who, label in [(table.mira, "Roll Docks"), (table.gm, "Next round")]:
        reply = await table.press(who, label)
        assert cause in reply.text
        assert "Nothing has changed" in reply.text
    assert (table.shown, await table.revision()) == (shown, revision)
    await mend()
    await table.press(table.mira, "Roll Docks")
    assert "Mira rolled" in table.shown
    assert await table.revision() == revision + 1


async def on_the_writer(table, statement):
    async with table.bot.database.writing() as connection:
        await connection.execute(text(statement))


async def test_a_locked_database(table):
    await table.start()
    with closing(sqlite3.connect(table.bot.database.file, check_same_thread=False)) as other:
        other.execute("BEGIN IMMEDIATE")
        await refused_then_taken(table, "database is locked", lambda: asyncio.to_thread(other.rollback))


async def test_a_read_only_database(table):
    await table.start()
    # File modes do not bind root, so SQLite's own switch gives the same error.
    await on_the_writer(table, "PRAGMA query_only = ON")
    await refused_then_taken(table, "readonly database", lambda: on_the_writer(table, "PRAGMA query_only = OFF"))


async def test_a_full_database(table):
    await table.start()
    await on_the_writer(table, "CREATE TABLE filler (bulk)")
    await on_the_writer(
        table, "CREATE TRIGGER fill AFTER INSERT ON entries BEGIN INSERT INTO filler VALUES (zeroblob(9000)); END"
    )
    await on_the_writer(table, "PRAGMA max_page_count = 1")  # no more pages than it has now
    await refused_then_taken(table, "disk is full", lambda: on_the_writer(table, "PRAGMA max_page_count = 100000"))


@pytest.mark.storage
async def test_dropped_connections_are_made_again(table):
    await table.start()
    if table.bot.database.file:
        await table.bot.database.close()
    else:
        other = Database(table.url)
        async with other.reading() as connection:
            ours = "datname = current_database() AND pid <> pg_backend_pid()"
            await connection.execute(text(f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE {ours}"))
        await other.close()
    await table.press(table.mira, "Roll Docks")
    assert "Mira rolled" in table.shown


async def test_a_board_that_went_out_but_was_never_noted_still_works(table):
    await table.start()
    await on_the_writer(table, "CREATE TRIGGER fail BEFORE UPDATE ON battles BEGIN SELECT abs(-1 << 63); END")
    table.env.inject_error("*", f"/channels/*/messages/{table.board.id}", status=403, times=None)
    await table.slash(table.gm, "battle next")
    table.env.backend.faults.clear()
    await on_the_writer(table, "DROP TRIGGER fail")
    await table.restart()
    await table.press(table.mira, "Roll Docks")
    assert "round 2" in table.shown
    assert "Mira rolled" in table.shown
    assert len(table.public()) == 2


async def test_a_backup_of_a_live_database_is_restored(table, tmp_path):
    await table.start()
    await table.press(table.mira, "Roll Docks")
    kept, file, copy = await table.saved(), table.bot.database.file, tmp_path / "copy.db"
    with closing(sqlite3.connect(file)) as writer:
        writer.execute("DELETE FROM entries")  # under way, and never committed
        back_up(table.url, copy)
    await table.next_round()

    await table.bot.database.close()
    for lost in tmp_path.glob("battles.db*"):
        lost.unlink()
    shutil.copy(copy, file)
    await table.restart()
    assert await table.saved() == kept
    assert "Round 1 is open" in (await table.press(table.mira, "Roll North Gate")).text
    assert "Mira rolled" in table.shown
    await table.next_round()
    assert "round 2" in table.shown


async def test_a_backup_overwrites_nothing(database, database_url):
    with pytest.raises(StorageError, match="already exists"):
        back_up(database_url, database.file)
