"""Databases as hosts provide them."""

import asyncio
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from sqlalchemy import event, text

from bot.history import TableSettings
from bot.session.next_entry import first_entry, next_entry
from bot.storage.battles import BattleStore, Shown
from bot.storage.database import Database
from bot.storage.errors import StorageError
from bot.storage.migrate import is_current, migrate
from engine.actions import NextRound
from engine.dice import RandomDice
from engine.scenario.files import read_scenario
from tests.bot.conftest import POSTGRES

needs_postgres = pytest.mark.skipif(not POSTGRES, reason="set TEST_POSTGRES_URL")


async def ask(url, query):
    database = Database(url)
    try:
        async with database.reading() as connection:
            return await connection.scalar(text(query))
    finally:
        await database.close()


@needs_postgres
@pytest.mark.parametrize(
    ("options", "setting", "value"),
    [
        ("sslmode=prefer&channel_binding=require", "", ""),
        ("connect_timeout=10", "", ""),
        ("connect_timeout=0&ssl=disable&target_session_attrs=read-write", "", ""),
        ("keepalives=1&keepalives_idle=30&gssencmode=disable&sslsni=1", "", ""),
        ("pgbouncer=true&connection_limit=1&pool_timeout=20&supa=base-pooler.x", "", ""),
        (f"sslmode=disable&sslrootcert={__file__}", "", ""),
        ("application_name=my%20bot", "application_name", "my bot"),
        ("options=-c%20statement_timeout%3D5000", "statement_timeout", "5s"),
        ("schema=public", "search_path", "public"),
    ],
)
async def test_postgresql_urls_as_providers_hand_them_out(options, setting, value):
    assert await ask(f"{POSTGRES}?{options}", f"SHOW {setting}" if setting else "SELECT ''") == value


@needs_postgres
@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("connect_timeout=soon", "connect_timeout"),
        ("sslmode=sometimes", "sslmode"),
        ("sslmode=verify-full&sslrootcert=absent.pem", "sslrootcert.*absent.pem"),
        (f"sslmode=verify-ca&sslrootcert={__file__}", "certificate"),
        ("colour=red", "colour"),
    ],
)
async def test_a_url_that_cannot_work_names_the_cause(options, cause):
    with pytest.raises(StorageError, match=cause):
        await ask(f"{POSTGRES}?{options}", "SELECT 1")


@needs_postgres
@pytest.mark.parametrize(
    "options", ["sslmode=require&channel_binding=require", "ssl=true", "sslrootcert=system", "gssencmode=require"]
)
async def test_a_demand_for_encryption_is_kept(options):
    if await ask(POSTGRES, "SHOW ssl") == "on":
        pytest.skip("needs a server without TLS")
    with pytest.raises(StorageError, match="rejected SSL"):
        await ask(f"{POSTGRES}?{options}", "SELECT 1")


def test_a_protection_that_the_driver_lacks_is_owned_up_to():
    url = "postgresql://me@127.0.0.1/b?channel_binding=require"
    assert "cannot honour channel_binding=require" in Database(url).caveats[0]
    assert Database(f"{url}&sslmode=verify-full&sslrootcert=system").caveats == []


def test_a_password_among_the_options_is_not_in_the_name_that_is_logged():
    assert "hush" not in str(Database("postgresql://me:hush@127.0.0.1/b?password=hush&sslpassword=hush").url)


async def test_a_first_start_waits_for_another_that_is_making_the_file(tmp_path):
    database = Database(f"sqlite:///{tmp_path}/new.db")
    with closing(sqlite3.connect(database.file)) as other:
        other.execute("BEGIN IMMEDIATE")
        starting = asyncio.create_task(migrate(database))
        await asyncio.wait([starting], timeout=0.5)
        other.rollback()
    await starting
    assert await is_current(database)
    await database.close()


def test_an_old_sqlite_is_refused_by_name(monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(StorageError, match=r"SQLite 3\.35 or newer"):
        Database("sqlite:///battles.db")


def test_the_manual_states_the_oldest_sqlite():
    assert "SQLite must be 3.35 or newer" in (Path(__file__).parents[3] / "docs/hosting.md").read_text("utf-8")


@pytest.mark.storage
async def test_concurrent_writes_of_every_kind_share_one_commit(database_url):
    database = Database(database_url)
    await migrate(database)
    store, table, dice, commits = BattleStore(database), TableSettings(1), RandomDice(Random(1)), []
    scenario = "zones: [{name: Gate, allies: Guards, enemies: Orcs}]"
    first = first_entry(read_scenario(scenario), table, "GM", dice)
    battles = [await store.create(1, channel, scenario, table, first) for channel in range(30)]
    async with database.writing() as connection:
        event.listen(connection.sync_engine, "commit", commits.append)
    commits.clear()
    written = await asyncio.gather(
        *(store.append(each, next_entry(first, NextRound(), table, 1, "GM", dice)) for each in battles[:10]),
        *(store.save_settings(each, TableSettings(each.id)) for each in battles[10:20]),
        *(store.set_shown(each, Shown(each.id, 1, 2, 1), {}) for each in battles[20:]),
    )
    assert len(commits) == 1
    written[20:] = [replace(each, channel=Shown(each.id, 1, 2, 1)) for each in battles[20:]]
    assert [await BattleStore(database).latest(channel) for channel in range(30)] == written
    await database.close()
