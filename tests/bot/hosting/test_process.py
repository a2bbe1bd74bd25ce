"""The real process, against the mock of Discord on loopback."""

import asyncio
import json
import sys

import pytest
from discord import Permissions

from bot.health import is_healthy
from bot.storage.database import Database
from bot.storage.migrate import is_current
from scripts.kill_loop import kill_loop
from scripts.loopback.discord_mock import TOKEN, DiscordMock
from scripts.loopback.hosting import PATIENCE, Channel, bot_process

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs signals")


@pytest.fixture
async def mock():
    async with DiscordMock().serving() as serving:
        yield serving


async def eventually(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.05)


async def test_it_invites_serves_is_healthy_stops_on_sigterm_and_logs_no_token(mock, tmp_path):
    async with bot_process(mock, tmp_path, LOG_LEVEL="debug") as process:
        channel = Channel(mock, 1)
        await channel.start()
        mock.faults = [429, 403]  # discord.py logs these with the address, which holds the interaction's token
        await channel.command("log")
        await eventually(lambda: is_healthy(tmp_path / "alive"))
        process.terminate()
        assert await asyncio.wait_for(process.wait(), PATIENCE) == 0
    log = (tmp_path / "bot.log").read_text("utf-8")
    granted = Permissions(int(log.partition("permissions=")[2].split()[0]))
    assert {name for name, on in granted if on} == {
        "read_messages",
        "send_messages",
        "send_messages_in_threads",
        "embed_links",
        "attach_files",
    }
    assert log.rstrip().endswith("Stopped")
    assert not [word for word in (TOKEN, "interaction-token", "Traceback") if word in log]
    assert not is_healthy(tmp_path / "alive")


async def test_a_refused_token_is_tried_once_and_explained(mock, tmp_path):
    async with bot_process(mock, tmp_path, wait=False, DISCORD_TOKEN="wrong.token") as process:
        assert await asyncio.wait_for(process.wait(), PATIENCE) == 2
    log = (tmp_path / "bot.log").read_text("utf-8")
    assert "Discord refused that token. Open https://discord.com/developers/applications" in log
    assert ("wrong.token" in log, "Traceback" in log, mock.logins) == (False, False, 1)


async def test_a_rate_limit_and_a_server_error_are_waited_out(mock, tmp_path):
    async with bot_process(mock, tmp_path):
        channel = Channel(mock, 1)
        await channel.start()
        mock.faults = [429, 502]
        await channel.roll()
        assert mock.faults == []
        assert json.dumps(channel.board["embeds"]).count("Mira rolled") == 1
        assert len(mock.messages[channel.id]) == 1


@pytest.mark.storage
async def test_two_processes_split_the_shards_and_only_one_migrates_and_syncs(mock, tmp_path, database_url):
    url = database_url.partition("?")[0]
    settings, database = {"DATABASE_URL": url, "SHARD_COUNT": "2"}, Database(url)
    async with bot_process(mock, tmp_path, shard=1, wait=False, SHARD_IDS="1", **settings):
        await eventually(lambda: "Waiting for the process" in (tmp_path / "bot.log").read_text("utf-8"))
        assert not await is_current(database)
        async with bot_process(mock, tmp_path, SHARD_IDS="0", **settings):
            await eventually(lambda: len(mock.shards) == 2)
            channels = [Channel(mock, number) for number in (1, 2)]
            await asyncio.gather(*(channel.start() for channel in channels))
            for channel in channels:
                await channel.next_round()
                assert "round 2" in channel.board["embeds"][0]["title"]
    assert mock.syncs == 1
    await database.close()


async def test_every_result_shown_survives_kill_9(tmp_path):
    assert await kill_loop(tmp_path, kills=4, seed=1) >= 3
