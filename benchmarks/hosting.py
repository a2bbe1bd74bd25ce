"""The real process against a mock with no delays or limits: python -m benchmarks.hosting [PART ...]"""

import asyncio
import re
import sys
from itertools import count
from random import Random
from statistics import median
from time import perf_counter

from sqlalchemy import bindparam, insert, select

from benchmarks.fields import TWELVE_ZONES, at_the_limits, even_fights
from benchmarks.host import hosted
from bot.session.next_entry import next_entry
from bot.storage.battles import BattleStore
from bot.storage.schema import entries
from engine.actions import Roll
from engine.dice import RandomDice
from scripts.loopback.messages import text_of
from scripts.loopback.playing import GM

TABLES = 200


def milliseconds(sent):
    return 1000 * (sent.answered - sent.began)


def compared(found, baseline):
    return f"{median(found):.1f} against {median(baseline):.1f}, ratio {median(found) / median(baseline):.2f}"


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


async def _against_the_bare_loop(host, roll_all):
    spare, *channels = [await host.table(even_fights(5)) for _ in range(TABLES + 1)]
    rates, bare = [], []
    for _ in range(2):  # no fight can be decided in fewer rounds
        await host.rest()
        bare.append(await bare_loop(host.database, spare.id, 3))
        began = perf_counter()
        await asyncio.gather(*map(roll_all, channels))
        rates.append(5 * TABLES / (perf_counter() - began))
        await asyncio.gather(*(channel.next_round() for channel in channels))
    return compared(rates, bare)


async def saturation(host):
    async def roll_all(channel):
        for _ in range(5):
            await channel.roll()

    print(f"Rolls a second, from the press to the board: {await _against_the_bare_loop(host, roll_all)}")


async def storage(host):
    store, dice = BattleStore(host.database), RandomDice(Random(1))

    async def roll_all(channel):
        for zone in range(1, 6):
            saved = await store.latest(channel.id)
            await store.append(saved, next_entry(saved.head, Roll((zone,), "Mira"), saved.settings, GM, "Mira", dice))

    print(f"Rolls a second, loaded, ruled and committed: {await _against_the_bare_loop(host, roll_all)}")


async def unhurried_roll(channel):
    sent = await channel.roll()
    await channel.changing_the_board("undo")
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
        async with host.memory() as memory:
            sent = await channel.command("forecast")
        sample = re.search(r"[\d,]+ battles?.*?points|$", text_of(sent.told[-1]))[0]
        peak = max(total for _, total in memory)
        print(f"Largest {rules} forecast: {milliseconds(sent) / 1000:.1f} s, {sample}; {peak:.0f} MB in all")


async def run(part):
    async with hosted() as host:
        await part(host)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (saturation, storage, scaling, beside_a_forecast, largest_forecast)}
    for name in sys.argv[1:] or parts:
        asyncio.run(run(parts[name]))
