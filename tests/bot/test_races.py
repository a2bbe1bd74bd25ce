"""Presses that cross, and buttons that outlive their board."""

import asyncio
from random import Random

import pytest

from bot.history import TableSettings
from bot.session.next_entry import first_entry, next_entry
from bot.storage.battles import BattleStore
from bot.storage.database import Database
from bot.storage.errors import ConflictError
from engine.actions import NextRound
from engine.dice import RandomDice
from engine.scenario.files import read_scenario
from tests.bot import support
from tests.bot.support import labels, text_of

pytestmark = pytest.mark.storage
SCENARIO = "zones: [{name: Gate, allies: Guards, enemies: Orcs}, {name: Docks, allies: Marines, enemies: Raiders}]"


@pytest.fixture(autouse=True)
async def _under_way(table):
    table.dice.by_name = {"Gate": (4, 5, 2), "Docks": (3, 3, 3)}
    await table.start(SCENARIO)


def click(table, who, label):
    return support.click(who, table.board, label)


def command(table, who, name, **options):
    return who.slash(table.channel, f"battle {name}", **options)


async def gate_score(table):
    gate = (await table.saved()).battle.zones[1]
    return gate.allied_points, gate.enemy_points


async def test_two_players_on_one_fight_roll_it_once(table):
    told = await table.race(click(table, table.mira, "Roll Gate"), click(table, table.tor, "Roll Gate"))
    assert told[0] == ""
    assert "already rolled this round. Gate: Mira rolled 4+5+2 = 11" in told[1]
    assert (await table.revision(), await gate_score(table)) == (2, (1, 0))


async def test_two_players_on_two_fights_are_both_shown(table):
    assert await table.race(click(table, table.mira, "Roll Gate"), click(table, table.tor, "Roll Docks")) == ["", ""]
    assert "Mira rolled 4+5+2" in table.shown
    assert "Tor rolled 3+3+3" in table.shown


@pytest.mark.parametrize("ways", [("button", "button"), ("button", "command"), ("command", "command")], ids="-".join)
async def test_a_double_next_round_ends_one_round(table, ways):
    gm = table.gm
    told = await table.race(
        *[click(table, gm, "Next round") if w == "button" else command(table, gm, "next") for w in ways]
    )
    assert "nothing changed. Round 2 is open" in told[1]
    assert ((await table.saved()).battle.round, await gate_score(table)) == (2, (1, 0))
    assert [bool(message.components) for message in table.public()] == [False, True]


async def test_a_roll_just_before_next_round_counts(table):
    await table.race(click(table, table.mira, "Roll Gate"), click(table, table.gm, "Next round"))
    assert "Gate: Mira rolled 4+5+2" in text_of(table.public()[0])
    assert await gate_score(table) == (1, 0)


@pytest.mark.parametrize("typed", [False, True])
async def test_a_roll_that_loses_to_next_round_is_told_what_the_bot_rolled(table, typed):
    roll = (
        command(table, table.mira, "roll", zone="Gate", dice="6 6 6")
        if typed
        else click(table, table.mira, "Roll Gate")
    )
    _, told = await table.race(click(table, table.gm, "Next round"), roll)
    assert "The round ended just before your roll. At Gate: The bot rolled 4+5+2 = 11" in told
    assert (await table.revision(), await gate_score(table)) == (2, (1, 0))
    assert "Roll Gate" in labels(table.board)


async def test_a_roll_that_loses_to_the_undo_of_its_round_changes_nothing(table):
    await table.next_round()
    _, told = await table.race(command(table, table.gm, "undo"), click(table, table.mira, "Roll Gate"))
    assert "nothing changed. Round 1 is open" in told
    assert (await table.revision(), await gate_score(table)) == (3, (0, 0))


async def test_an_undo_that_loses_to_a_roll_says_which_action_it_took_back(table):
    await table.press(table.tor, "Roll Docks")
    await table.race(click(table, table.mira, "Roll Gate"), command(table, table.gm, "undo"))
    assert "Gail took back: **Gate**: Mira rolled 4+5+2" in table.public()[-1].content
    assert "Tor rolled" in table.shown
    assert await gate_score(table) == (0, 0)


async def test_two_starts_in_one_channel_make_one_battle(table):
    table.channel = table.guild.create_text_channel("second")
    previews = {who: await table.slash(who, "battle setup", example="ambush") for who in (table.gm, table.mira)}
    told = await table.race(*[who.click(preview.message, label="Start") for who, preview in previews.items()])
    assert "is still being fought here" in told[1]
    assert len(table.public()) == 1
    assert len(await table.bot.drafts.owned_by(table.guild.id, table.mira.id)) == 1


@pytest.mark.parametrize(
    ("since", "told"),
    [
        (["next"], "meant for an earlier board, so nothing changed. Round 2 is open"),
        (["next", "undo"], "meant for an earlier board, so nothing changed. Round 1 is open"),
        (["end"], "meant for an earlier board, so nothing changed. The battle has ended"),
    ],
    ids=["earlier round", "undone round", "ended battle"],
)
@pytest.mark.parametrize("label", ["Roll Gate", "Next round"])
async def test_a_stale_button_changes_nothing_and_brings_the_board_down(table, since, told, label):
    old = table.board
    table.env.inject_error("*", f"/channels/*/messages/{old.id}", times=None)
    for name in since:
        await (table.end() if name == "end" else table.slash(table.gm, f"battle {name}"))
    table.env.backend.faults.clear()
    before, current = await table.revision(), table.public()[-1]
    assert told in (await table.press(table.gm, label, old)).text
    assert await table.revision() == before
    assert table.public()[-1].id > current.id
    assert text_of(table.public()[-1]) == text_of(current)
    assert old.id not in [message.id for message in table.public() if message.components]


async def test_a_button_of_the_last_battle_cannot_touch_the_next(table):
    old, panel = table.board, await table.panel()
    table.env.inject_error("*", f"/channels/*/messages/{old.id}", times=None)
    await table.end()
    await table.start(SCENARIO)
    for reply in (await table.press(table.gm, "Next round", old), await table.press(table.gm, "Deed", panel)):
        assert "belongs to a battle that is over" in reply.text
    assert await table.revision() == 1


async def test_of_two_processes_one_takes_a_revision_and_one_a_channel(table):
    """Below the channel's lock, which only one process can see."""
    other = Database(table.url.partition("?")[0])
    stores, dice, saved = [table.bot.battles, BattleStore(other)], RandomDice(Random(1)), await table.saved()
    entry = next_entry(saved.head, NextRound(), saved.settings, 1, "Gail", dice)
    first = first_entry(read_scenario(SCENARIO), TableSettings(1), "Gail", dice)
    for write in (
        lambda store: store.append(saved, entry),
        lambda store: store.create(1, 2, SCENARIO, TableSettings(1), first),
    ):
        outcomes = await asyncio.gather(*map(write, stores), return_exceptions=True)
        assert sorted(isinstance(outcome, ConflictError) for outcome in outcomes) == [False, True]
    assert [(await store.latest(table.channel.id)).head for store in stores] == [entry, entry]
    await other.close()
