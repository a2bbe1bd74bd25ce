"""The real process against the loopback mock: python -m benchmarks.hosting [PART ...]"""

import asyncio
import re
import sys
from contextlib import asynccontextmanager, suppress
from itertools import count
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

import psutil
from sqlalchemy import bindparam, insert, select

from benchmarks.fields import TWELVE_ZONES, at_the_limits, even_fights
from bot.examples import example_text
from bot.history import TableSettings
from bot.session.next_entry import first_entry, next_entry, undo_entry
from bot.storage.battles import BattleStore
from bot.storage.database import Database
from bot.storage.schema import entries
from engine.actions import Roll
from engine.dice import RandomDice
from engine.scenario.files import read_scenario
from scripts.loopback.discord_mock import DiscordMock
from scripts.loopback.hosting import GM, Channel, bot_process, sqlite_in

TABLES, PAUSE_SECONDS, LOAD_SECONDS = 200, 5, 60


class Host:
    def __init__(self, mock, database, pid):
        self.mock, self.database, self.process = mock, database, psutil.Process(pid)
        self.numbers = count(1)

    async def table(self, scenario, actions=1):
        """A battle with its board showing. Rolls and undos lengthen its log without changing it."""
        channel, store = Channel(self.mock, next(self.numbers)), BattleStore(self.database)
        table, dice = TableSettings(GM), RandomDice(Random(1))
        first = first_entry(read_scenario(scenario), table, "GM", dice)
        saved = await store.create(channel.guild, channel.id, scenario, table, first)
        while saved.head.revision < actions:
            rolled = next_entry(saved.head, Roll((1,), "Mira"), table, GM, "GM", dice)
            saved = await store.append(await store.append(saved, rolled), undo_entry(rolled, rolled, first, GM, "GM"))
        await channel.command("status")
        return channel

    async def rest(self):
        """Until the maps have stopped coming."""
        before = None
        while before != (before := self.mock.pictures):
            await asyncio.sleep(0.5)

    @asynccontextmanager
    async def peak_memory(self):
        """Megabytes resident: in the bot's own process, and with its workers, counting shared pages once."""
        peak = {"bot": 0, "all": 0}

        def sample():
            with suppress(psutil.NoSuchProcess):
                own = self.process.memory_info().rss
                workers = sum(child.memory_full_info().uss for child in self.process.children(recursive=True))
                peak.update(bot=max(peak["bot"], own / 1e6), all=max(peak["all"], (own + workers) / 1e6))

        async def watch():
            while True:
                await asyncio.to_thread(sample)
                await asyncio.sleep(0.5)

        watching = asyncio.create_task(watch())
        yield peak
        watching.cancel()


def milliseconds(sent):
    return 1000 * (sent.answered - sent.began)


def compared(found, baseline):
    return f"{median(found):.1f} against {median(baseline):.1f}, ratio {median(found) / median(baseline):.2f}"


async def load(host):
    channels = [await host.table(example_text("siege")) for _ in range(TABLES)]
    # So that the memory is that of a bot whose every worker has had work.
    for command in ("forecast", "prep"):
        await channels[0].command(command)
    await host.rest()
    began, generator, done = perf_counter(), Random(1), []

    async def play(channel, offset):
        for turn in range(LOAD_SECONDS // PAUSE_SECONDS):
            await asyncio.sleep(began + offset + turn * PAUSE_SECONDS - perf_counter())
            done.append(await (channel.roll() if channel.offered("roll") else channel.next_round()))

    maps = host.mock.pictures
    async with host.peak_memory() as peak:
        await asyncio.gather(*(play(channel, generator.uniform(0, PAUSE_SECONDS)) for channel in channels))
    waits = [1000 * (sent.acknowledged - sent.began) for sent in done]
    print(
        f"{TABLES} tables, {len(done):,} presses: acknowledged in median {median(waits):.1f} ms, "
        f"99% {quantiles(waits, n=100)[-1]:.1f} ms, worst {max(waits):.0f} ms; "
        f"99% shown in {quantiles(map(milliseconds, done), n=100)[-1]:.0f} ms; {host.mock.pictures - maps:,} maps; "
        f"{peak['bot']:.0f} MB, {peak['all']:.0f} MB with workers"
    )


async def bare_loop(database, battle_id, seconds):
    """Transactions a second that read a battle's last entry and append a copy, with no rules and no Discord."""
    last = select(entries).where(entries.c.battle_id == bindparam("id")).order_by(entries.c.revision.desc()).limit(1)
    append, began = insert(entries), perf_counter()
    for done in count(1):
        async with database.writing() as connection:
            row = (await connection.execute(last, {"id": battle_id})).one()
            await connection.execute(append, row._asdict() | {"revision": row.revision + 1})
        if perf_counter() - began > seconds:
            return done / (perf_counter() - began)


async def saturation(host):
    spare, *channels = [await host.table(even_fights(5)) for _ in range(TABLES + 1)]
    rates, bare = [], []

    async def roll_all(channel):
        for _ in range(5):
            await channel.roll()

    for _ in range(2):  # no fight can be decided in fewer rounds
        await host.rest()
        bare.append(await bare_loop(host.database, spare.id, 3))
        began = perf_counter()
        await asyncio.gather(*map(roll_all, channels))
        rates.append(5 * TABLES / (perf_counter() - began))
        await asyncio.gather(*(channel.next_round() for channel in channels))
    print(f"Rolls a second at saturation: {compared(rates, bare)}")


async def unhurried_roll(channel):
    sent = await channel.roll()
    await channel.command("undo")
    await asyncio.sleep(0.2)  # for the map
    return milliseconds(sent)


async def scaling(host):
    shapes = {"20 actions": (5, 20), "2,000 actions": (5, 2000), "50 zones": (50, 20)}
    tables = {name: [await host.table(even_fights(z), n) for _ in range(8)] for name, (z, n) in shapes.items()}
    await host.rest()
    taken = {name: [] for name in shapes}
    for turn in range(24):
        for name, channels in tables.items():
            taken[name].append(await unhurried_roll(channels[turn % 8]))
    for name in ("2,000 actions", "50 zones"):
        print(f"Milliseconds a roll, with {name}: {compared(taken[name], taken['20 actions'])}")


async def beside_a_forecast(host):
    busy, other = await host.table(TWELVE_ZONES.read_text("utf-8")), await host.table(even_fights(5))
    await host.rest()
    usual, during = [await unhurried_roll(other) for _ in range(30)], []
    while len(during) < 30:
        forecast = asyncio.create_task(busy.command("forecast"))
        await asyncio.sleep(0.1)
        while not forecast.done():
            during.append(await unhurried_roll(other))
    print(f"Milliseconds a roll, beside a forecast: {compared(during, usual)}")


async def largest_forecast(host):
    for rules in ("tide", "strength"):
        channel = await host.table(at_the_limits(rules))
        await channel.command("prep")
        await host.rest()
        async with host.peak_memory() as peak:
            sent = await channel.command("forecast")
        sample = re.search(r"[\d,]+ battles?.*?points", sent.told[0]["embeds"][0]["footer"]["text"])[0]
        print(f"Largest {rules} forecast: {milliseconds(sent) / 1000:.1f} s, {sample}; {peak['all']:.0f} MB in all")


async def run(part):
    with TemporaryDirectory() as folder:
        async with DiscordMock().serving() as mock, bot_process(mock, folder) as process:
            database = Database(sqlite_in(folder))
            await part(Host(mock, database, process.pid))
            await database.close()


if __name__ == "__main__":
    parts = {part.__name__: part for part in (load, saturation, scaling, beside_a_forecast, largest_forecast)}
    for name in sys.argv[1:] or parts:
        asyncio.run(run(parts[name]))
