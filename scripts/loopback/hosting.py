"""Starting the bot's process."""

import asyncio
import os
import signal
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from scripts.loopback.account import TOKEN
from scripts.loopback.discord_mock import GATEWAY

ROOT = Path(__file__).parent.parent.parent
PATIENCE = 60  # seconds, so that a hang fails instead of waiting for ever


def sqlite_in(folder):
    return f"sqlite:///{folder}/battles.db"


def log_of(folder):
    return Path(folder, "bot.log").read_text("utf-8")


async def _launch(mock, folder, command, settings, **streams):
    """Runs in `folder`, which has no .env of the developer's, and writes bot.log there."""
    environment = {"DISCORD_TOKEN": TOKEN, "DATABASE_URL": sqlite_in(folder), "HEALTH_FILE": "alive"} | settings
    inherited = {key: value for key, value in os.environ.items() if not key.startswith(("SHARD_", "LOG_"))}
    with Path(folder, "bot.log").open("ab") as log:
        return await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "scripts.loopback", str(mock.port), *command),
            cwd=folder,
            env=inherited | environment | {"PYTHONPATH": str(ROOT)},
            **{"stdout": log, "stderr": log} | streams,
        )


async def connected(mock, shard=0):
    await asyncio.wait_for(mock.until(GATEWAY, lambda: shard in mock.shards), PATIENCE)


@asynccontextmanager
async def bot_process(mock, folder, *options, shard=0, wait=True, **settings):
    process = await _launch(mock, folder, ["run", *options], settings)
    try:
        if wait:
            await connected(mock, shard)
        yield process
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()
        await mock.until(GATEWAY, lambda: shard not in mock.shards)


@asynccontextmanager
async def bot_forks(mock, folder):
    """Gives a context in which a new bot process runs, until kill -9 at its end. None spends time on imports."""
    parent = await _launch(mock, folder, ["forks"], {}, stdin=asyncio.subprocess.PIPE, stdout=asyncio.subprocess.PIPE)

    @asynccontextmanager
    async def fork():
        parent.stdin.write(b"start\n")
        try:
            yield
        finally:
            parent.stdin.write(b"kill\n")
            assert int(await parent.stdout.readline()) == -signal.SIGKILL, log_of(folder)
            await mock.until(GATEWAY, lambda: not mock.shards)

    try:
        yield fork
    finally:
        parent.stdin.close()
        await parent.wait()
