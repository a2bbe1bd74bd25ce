"""Starting the bot's process, and playing at one of its tables."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from scripts.loopback.discord_mock import TOKEN

ROOT = Path(__file__).parent.parent.parent
GM, PLAYER = 10, 11
PATIENCE = 60  # seconds, so that a hang fails instead of waiting for ever


@asynccontextmanager
async def bot_process(mock, folder, *, shard=0, wait=True, **settings):
    """Runs in `folder`, which has no .env of the developer's, and writes bot.log there."""
    environment = {"DISCORD_TOKEN": TOKEN, "DATABASE_URL": sqlite_in(folder), "HEALTH_FILE": "alive"} | settings
    inherited = {key: value for key, value in os.environ.items() if not key.startswith(("SHARD_", "LOG_"))}
    with Path(folder, "bot.log").open("ab") as log:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "scripts.loopback", str(mock.port)),
            cwd=folder,
            env=inherited | environment | {"PYTHONPATH": str(ROOT)},
            stdout=log,
            stderr=log,
        )
    try:
        if wait:
            await asyncio.wait_for(mock.until(0, lambda: shard in mock.shards), PATIENCE)
        yield process
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()
        await mock.until(0, lambda: shard not in mock.shards)


def sqlite_in(folder):
    return f"sqlite:///{folder}/battles.db"


def buttons(message):
    return [each for row in message["components"] for each in row["components"] if not each.get("disabled")]


class Channel:
    def __init__(self, mock, number):
        self.mock, self.id, self.guild = mock, number, number << 22

    @property
    def board(self):
        return next((each for each in reversed(self.mock.messages[self.id].values()) if each["components"]), None)

    def offered(self, route, message=None):
        ids = [each["custom_id"] for each in buttons(message or self.board)]
        return [each for each in ids if each.startswith(f"bt:{route}:")]

    async def command(self, name, *, user=GM, who="GM", **options):
        typed = [{"name": key, "type": 3, "value": value} for key, value in options.items()]
        data = {"id": "2", "name": "battle", "type": 1, "options": [{"name": name, "type": 1, "options": typed}]}
        return await self._answer(self.mock.interact(self.guild, self.id, user, who, 2, data))

    async def press(self, custom_id, message=None, *, user=GM, who="GM"):
        data = {"custom_id": custom_id, "component_type": 2}
        return await self._answer(self.mock.interact(self.guild, self.id, user, who, 3, data, message or self.board))

    async def roll(self):
        """The board's first waiting fight, from its button or its select."""
        control = buttons(self.board)[0]
        data = {"custom_id": control["custom_id"], "component_type": control["type"]}
        data |= {"values": [control["options"][0]["value"]]} if "options" in control else {}
        return await self._answer(self.mock.interact(self.guild, self.id, PLAYER, "Mira", 3, data, self.board))

    async def next_round(self):
        return await self.replacing_board(self.press(self.offered("next")[0]))

    async def _answer(self, sending):
        sent = await sending
        async with asyncio.timeout(PATIENCE):
            await sent.done.wait()
        return sent

    async def replacing_board(self, pressing):
        """Wait for a press, and then for the message that follows the present board."""
        last = max(map(int, self.mock.messages[self.id]), default=0)
        sent = await pressing
        async with asyncio.timeout(PATIENCE):
            await self.mock.until(self.id, lambda: max(map(int, self.mock.messages[self.id]), default=0) > last)
        return sent

    async def start(self, example="siege"):
        preview = (await self.command("setup", example=example)).told[0]
        await self.press(self.offered("start", preview)[0], preview)
