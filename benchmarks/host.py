"""The real process and its database, for a benchmark to set tables at."""

import asyncio
from contextlib import asynccontextmanager, suppress
from itertools import count
from random import Random
from tempfile import TemporaryDirectory

import psutil

from bot.history import TableSettings
from bot.session.next_entry import first_entry, next_entry, undo_entry
from bot.storage.battles import BattleStore
from bot.storage.database import Database
from engine.actions import Roll
from engine.dice import RandomDice
from engine.scenario.files import read_scenario
from scripts.loopback.discord_mock import DiscordMock
from scripts.loopback.hosting import bot_process, sqlite_in
from scripts.loopback.playing import GM, Channel


class Host:
    def __init__(self, mock, folder, pid):
        self.mock, self.folder, self.process = mock, folder, psutil.Process(pid)
        self.database = Database(sqlite_in(folder))
        self.numbers = count(1)

    async def table(self, scenario, actions=1, rolled=0):
        """A battle with its board showing. Rolls and undos lengthen its log to `actions` without changing it."""
        channel, store = Channel(self.mock, next(self.numbers)), BattleStore(self.database)
        table, dice = TableSettings(GM), RandomDice(Random(channel.id))
        first = first_entry(read_scenario(scenario), table, "GM", dice)
        saved = await store.create(channel.guild, channel.id, scenario, table, first)
        while saved.head.revision < actions:
            roll = next_entry(saved.head, Roll((1,), "Mira"), table, GM, "GM", dice)
            saved = await store.append(await store.append(saved, roll), undo_entry(roll, roll, first, GM, "GM"))
        for zone in list(saved.battle.zones)[:rolled]:
            saved = await store.append(saved, next_entry(saved.head, Roll((zone,), "Mira"), table, GM, "GM", dice))
        await channel.changing_the_board("status")
        return channel

    async def rest(self, seconds=2):
        """Until the bot has sent nothing for a while, pictures included."""
        before = None
        while before != (before := self.mock.requests.total()):
            await asyncio.sleep(seconds)

    def megabytes(self):
        """Resident in the bot's own process, and with its workers, counting shared pages once."""
        own, workers = self.process.memory_info().rss, 0
        for child in self.process.children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                workers += child.memory_full_info().uss
        return own / 1e6, (own + workers) / 1e6

    def cpu_seconds(self):
        """Of the bot's own process, and of its workers."""
        own, *workers = (sum(each.cpu_times()[:2]) for each in [self.process, *self.process.children(recursive=True)])
        return own, sum(workers)

    @asynccontextmanager
    async def memory(self):
        """Samples of `megabytes`, twice a second."""
        samples = []

        async def watch():
            while True:
                samples.append(await asyncio.to_thread(self.megabytes))
                await asyncio.sleep(0.5)

        watching = asyncio.create_task(watch())
        yield samples
        watching.cancel()


@asynccontextmanager
async def hosted():
    with TemporaryDirectory() as folder:
        async with DiscordMock().serving() as mock, bot_process(mock, folder) as process:
            host = Host(mock, folder, process.pid)
            try:
                yield host
            finally:
                await host.database.close()
