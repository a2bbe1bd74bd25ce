"""What the kill loop counts as a move done twice."""

from random import Random

import pytest

from bot.history import TableSettings
from bot.session.next_entry import first_entry, next_entry
from bot.storage.battles import BattleStore
from bot.storage.database import Database
from bot.storage.migrate import migrate
from engine.actions import Advance, End, NextRound
from engine.dice import RandomDice
from engine.scenario.files import read_scenario
from scripts.kill_loop import Witness
from scripts.loopback.hosting import sqlite_in


async def logged_under_one_name(folder, *actions):
    database = Database(sqlite_in(folder))
    await migrate(database)
    store, table, dice = BattleStore(database), TableSettings(1), RandomDice(Random(1))
    scenario = "zones: [{name: Gate, allies: Guards, enemies: Orcs}]"
    saved = await store.create(1, 1, scenario, table, first_entry(read_scenario(scenario), table, "GM", dice))
    for action in actions:
        saved = await store.append(saved, next_entry(saved.head, action, table, 1, "N1", dice))
    return database


async def test_an_end_that_first_closes_its_round_is_one_move(tmp_path):
    database = await logged_under_one_name(tmp_path, NextRound(), End())
    assert await Witness().verify(database) is None


async def test_a_repeated_action_is_caught_and_named(tmp_path):
    database = await logged_under_one_name(tmp_path, NextRound(), NextRound())
    with pytest.raises(AssertionError, match=r"done twice: .*N1.*next_round"):
        await Witness().verify(database)


async def test_no_other_two_actions_pass_as_one_move(tmp_path):
    database = await logged_under_one_name(tmp_path, NextRound(), Advance())
    with pytest.raises(AssertionError, match=r"done twice: .*N1.*next_round.*advance"):
        await Witness().verify(database)
