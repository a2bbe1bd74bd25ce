"""The real process, against a Discord that hangs, limits it, or loses its own answers."""

import sys
from itertools import count

import pytest

from bot.storage.battles import BattleStore
from bot.storage.database import Database
from scripts.loopback.hosting import bot_process, log_of, sqlite_in
from scripts.loopback.messages import board_key, waiting_fights
from scripts.loopback.playing import GM, PLAYER, Channel, button
from tests.bot.hosting.conftest import eventually
from tests.bot.hosting.test_process import assert_comes_to_show

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs signals")


@pytest.mark.parametrize("closed", [False, True], ids=["through the channel", "through the interaction"])
async def test_a_lost_answer_at_any_call_leaves_one_round_ended_and_one_board(mock, tmp_path, closed):
    async with bot_process(mock, tmp_path):
        channel = Channel(mock, 1)
        await channel.start("ambush")
        if closed:
            mock.account.servers[channel.guild].permissions = 0
        for failing in range(1, 5):
            calls, before = count(1), board_key(channel.board)
            mock.conditions.error = lambda calls=calls, failing=failing: "after" if next(calls) == failing else None
            await channel.next_round()
            await eventually(lambda before=before: board_key(channel.board) != before)
            await assert_comes_to_show(channel, sqlite_in(tmp_path), failing + 1)
        assert mock.errors["502 Bad Gateway"] == 4


async def revision(channel, folder):
    database = Database(sqlite_in(folder))
    saved = await BattleStore(database).latest(channel.id)
    await database.close()
    return saved.head.revision


async def test_while_every_edit_hangs_presses_are_saved_and_the_newest_board_follows(mock, tmp_path):
    async with bot_process(mock, tmp_path):
        channel = Channel(mock, 1)
        await channel.start("ambush")
        board = channel.board
        mock.hangs = lambda bucket, method, files: method == "PATCH" and not files
        presses = [(data, PLAYER) for data in waiting_fights(board).values()] + [(button(board, "next"), GM)]
        for saved, (data, user) in enumerate(presses, 2):
            await channel.send_press(data, board, user, "Mira")
            await eventually(lambda: mock.hanging)
            for _ in range(500):
                if await revision(channel, tmp_path) == saved:
                    break
        assert await revision(channel, tmp_path) == len(presses) + 1
        # Nothing is ever released, so only the bot's own time limits can bring the next board.
        await assert_comes_to_show(channel, sqlite_in(tmp_path), len(presses) + 1)


async def test_an_upload_that_hangs_does_not_hold_the_next_round(mock, tmp_path):
    mock.hangs = lambda bucket, method, files: files
    async with bot_process(mock, tmp_path):
        channel = Channel(mock, 1)
        await channel.start("ambush")
        await eventually(lambda: mock.hanging)
        assert not (await channel.next_round()).told
        await assert_comes_to_show(channel, sqlite_in(tmp_path), 2)
        assert "could not be attached" not in log_of(tmp_path), "the round did not wait for the upload's time limit"


@pytest.mark.parametrize("bucket", ["channel POST", "webhook"])
async def test_a_long_rate_limit_on_one_route_sends_the_table_by_the_other(mock, tmp_path, bucket):
    async with bot_process(mock, tmp_path):
        channel = Channel(mock, 1)
        await channel.start("ambush")
        mock.conditions.limits = {bucket: (0, 600)}
        await channel.roll()
        await channel.next_round()
        await assert_comes_to_show(channel, sqlite_in(tmp_path), 3)
        assert mock.conditions.refusals[bucket]
