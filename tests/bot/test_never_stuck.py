"""Whatever Discord or the database does, the table can play on."""

import json

import pytest
from simcord.backend.errors import BackendError
from simcord.http import router
from sqlalchemy import select, text, update

from bot.storage.schema import battles, entries
from engine.dice import RememberedDice
from tests.bot.support import labels, text_of

ENDLESS = "{rules: quick, zones: [{name: Gate, allies: A, enemies: B}, {name: Mill, allies: C, enemies: D}]}"


async def test_a_channel_that_fell_behind_catches_up_by_itself_and_skips_no_summary(table):
    await table.start(ENDLESS)
    for path in ("/channels/*", "/webhooks/*"):
        table.env.inject_error("POST", path, status=503, times=None)
    await table.press(table.gm, "Next round")
    table.env.backend.faults.clear()
    await table.env.advance_time(101)
    summary, board = table.public()
    assert (summary.embeds[0].title.startswith("Round 1"), "round 2" in text_of(board)) == (True, True)


async def test_a_message_that_is_refused_is_sent_smaller(table, monkeypatch):
    dispatch = router.dispatch

    def no_embeds(backend, method, path, *args, **options):
        if (options.get("json") or {}).get("embeds"):
            raise BackendError(413, 40005, "Request entity too large")
        return dispatch(backend, method, path, *args, **options)

    await table.start(ENDLESS)
    monkeypatch.setattr(router, "dispatch", no_embeds)
    await table.next_round()
    assert "round 2" in table.shown
    assert "would not take this message in full" in table.public()[0].content
    await table.end()
    await table.slash(table.gm, "battle undo")
    assert "round 2" in table.shown


async def test_the_largest_late_start_sends_nothing_unbounded(table):
    names = (f"{number} ".ljust(60, "戦") for number in range(1000))

    def side():
        return [{"name": next(names), "strength": 10} for _ in range(3)]

    zones = [{"name": next(names), "allies": side(), "enemies": side()} for _ in range(50)]
    scenario = json.dumps({"rules": "strength", "hp_per_point": 100, "zones": zones}, ensure_ascii=False)
    await table.slash(table.gm, "battle setup", file=("large.json", scenario.encode()))
    await table.slash(table.gm, "battle start", round=100)
    assert "round 100" in table.shown
    assert all(each.size < 2**20 for message in table.public() for each in message.attachments)


async def test_a_late_start_is_not_played_in_the_process_that_answers_every_table(table, monkeypatch):
    roll, rounds_rolled_here = RememberedDice.roll, set()

    def noting(dice, kind, subject, round_number):
        rounds_rolled_here.add(round_number)
        return roll(dice, kind, subject, round_number)

    monkeypatch.setattr(RememberedDice, "roll", noting)
    await table.slash(table.gm, "battle setup", file=("battle.yaml", ENDLESS.encode()))
    await table.slash(table.gm, "battle start", round=10)
    await table.press(table.mira, "Roll Gate")
    assert rounds_rolled_here == {10}


async def damage(table, column, *where):
    async with table.bot.database.writing() as connection:
        await connection.execute(update(column.table).where(*where).values({column.name: b"\x02garbled"}))
    await table.restart()


@pytest.mark.storage
@pytest.mark.parametrize("column", ["position", "record"])
async def test_a_damaged_last_row_is_explained_kept_and_gone_back_from(table, column):
    await table.start(ENDLESS)
    await table.press(table.mira, "Roll Gate")
    await table.next_round()
    await damage(table, entries.c[column], entries.c.revision == 3)
    for command in ("status", "next", "setup"):
        refusal = await table.slash(table.gm, f"battle {command}")
        assert "The last good one is revision 2, in round 1" in refusal.text
    players = await table.slash(table.mira, "battle status")
    assert "Only this battle's GM" in (await table.press(table.mira, "Go back to the last good save", players)).text
    await table.press(table.gm, "Go back to the last good save", refusal)
    assert ("round 1" in table.shown, "Mira rolled" in table.shown, len(table.boards())) == (True, True, 1)
    assert "Mira rolled" in (await table.slash(table.tor, "battle log")).text
    await table.slash(table.gm, "battle undo")
    assert "Roll Gate" in labels(table.board)
    async with table.bot.database.reading() as connection:
        assert await connection.scalar(select(entries.c[column]).where(entries.c.revision == 3)) == b"\x02garbled"


async def test_damaged_settings_fall_back_to_whoever_started_the_battle(table):
    await table.start(ENDLESS)
    await table.next_round()
    await damage(table, battles.c.settings)
    refusal = await table.slash(table.gm, "battle status")
    assert "resets co-GMs" in refusal.text
    await table.press(table.gm, "Go back to the last good save", refusal)
    await table.next_round()
    assert ("round 3" in table.shown, "Undone" in text_of(table.public()[0])) == (True, False)


async def test_a_battle_with_no_good_row_can_be_deleted(table):
    await table.start(ENDLESS)
    await damage(table, entries.c.position)
    refusal = await table.slash(table.gm, "battle status")
    await table.press(table.gm, "Delete for good", await table.slash(table.gm, "battle delete"))
    await table.start(ENDLESS)
    assert len(table.boards()) == 1
    assert "none of it can be read" in refusal.text


async def test_with_a_full_disk_status_leaves_one_board(table):
    await table.start(ENDLESS)
    async with table.bot.database.writing() as connection:
        await connection.execute(text("PRAGMA query_only = ON"))
    told = [(await table.slash(table.mira, "battle status")).text for _ in range(3)]
    assert len(table.public()) == 1
    assert told == [""] * 3
