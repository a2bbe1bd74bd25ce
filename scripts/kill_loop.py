"""Kills the real bot with SIGKILL at random moments of play, and checks that nothing shown was lost or done twice."""

import asyncio
import re
from argparse import ArgumentParser
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from itertools import count
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter

from sqlalchemy import select, text

from bot.storage.battles import BattleStore
from bot.storage.codec import RECORD, SNAPSHOT
from bot.storage.database import Database
from bot.storage.schema import battles, entries
from scripts.loopback.discord_mock import DiscordMock
from scripts.loopback.hosting import bot_forks, connected, log_of, sqlite_in
from scripts.loopback.messages import board_key, controls, text_of, waiting_fights
from scripts.loopback.playing import Channel, state_shown, state_stored

TABLES = 6
_LONGEST_LOG = 60
_KILLS_A_DATABASE = 50
_NAME = re.compile(r"\bN\d+\b")


class Players:
    """One table. Each move is made under a new name, which its retry keeps, so the log shows any repeat."""

    def __init__(self, channel, generator, names, shown):
        self.channel, self.generator, self.names, self.shown = channel, generator, names, shown
        self.unfinished = None

    async def play(self):
        if self.unfinished:
            await self.unfinished()
        await self.channel.command("status")
        while True:
            with suppress(TimeoutError):  # there may be a moment between one board and the next
                await self.channel.until(lambda: self.channel.board, 0.05)
            self.unfinished = self._next_move(f"N{next(self.names)}")
            await self.unfinished()

    def _next_move(self, name):
        channel, board = self.channel, self.channel.board  # a retry presses the board as it was
        if board is None:
            return self._set_up
        if self.generator.random() < 0.1:
            return lambda: channel.command("status" if name in self.shown else "undo", name)
        if waiting_fights(board) and self.generator.random() < 0.7:
            return lambda: channel.roll(board, name)
        # The GM decides the party's fight by hand, so a battle here ends when the GM ends it.
        if board_key(board)[1] > _LONGEST_LOG or not controls(board, "next"):
            return lambda: channel.command("end", name)
        return lambda: channel.next_round(board, name)

    async def _set_up(self):
        await self.channel.command("setup", example="siege")
        await self.channel.command("start")


def _done_twice(moves):
    """The kinds of action under each name that has more entries than one move makes."""
    several = {
        name: [RECORD.unpack(record).action.kind for record in records]
        for name, records in moves.items()
        if name != "GM" and len(records) > 1
    }
    # Ending a battle may close its deciding round first.
    return {name: kinds for name, kinds in several.items() if kinds != ["next_round", "end"]}


class Witness:
    """Each channel's results: the state of every board that it showed, and every name in a message."""

    def __init__(self):
        self.shown = defaultdict(set)
        self._states = {}  # by stored position, which is slow to unpack

    def see(self, channel, message, picture):
        self.shown[channel].update(
            _NAME.findall(text_of(message)), [state_shown(message)] if board_key(message) else []
        )

    def count(self):
        return sum(map(len, self.shown.values()))

    async def verify(self, database):
        stored, moves = defaultdict(set), defaultdict(list)
        log = select(battles.c.channel_id, entries).join_from(battles, entries).order_by(entries.c.revision)
        async with database.reading() as connection:
            assert await connection.scalar(text("PRAGMA integrity_check")) == "ok"
            for row in await connection.execute(log):
                key = (row.battle_id, row.opened, row.position)
                if key not in self._states:
                    self._states[key] = state_stored(row.battle_id, row.opened, SNAPSHOT.unpack(row.position).battle)
                stored[row.channel_id] |= {row.user_name, self._states[key]}
                moves[row.user_name].append(row.record)
        # Closed, so that the next bot has to recover the file for itself.
        await database.close()
        assert not (twice := _done_twice(moves)), f"done twice: {twice}"
        for channel, shown in self.shown.items():
            assert shown <= stored[channel], f"shown, but lost: {shown - stored[channel]}"


async def _play_a_moment(tables, witness, seconds):
    playing, before = [asyncio.create_task(table.play()) for table in tables], witness.count()
    while witness.count() == before and not any(task.done() for task in playing):
        await asyncio.sleep(0.01)
    await asyncio.sleep(seconds)
    for task in playing:
        if not task.cancel():
            task.result()


async def _status_is_right(channel, store):
    await channel.command("status")
    if saved := await store.latest(channel.id):
        right = state_stored(saved.id, saved.head.opened, saved.battle)
        await channel.until(lambda: not right or state_shown(channel.board) == right)


async def kill_loop(folder, kills, seed):
    """The number of results that were shown, all of which are in the database."""
    generator, names, witness = Random(seed), count(), Witness()
    database = Database(f"{sqlite_in('file:' + str(folder))}?mode=ro&uri=true")
    async with DiscordMock().serving() as mock, bot_forks(mock, folder) as bot:
        mock.channels.on_shown = witness.see
        channels = [Channel(mock, number) for number in range(1, TABLES + 1)]
        tables = [Players(channel, generator, names, witness.shown[channel.id]) for channel in channels]
        for kill in range(kills):
            starting = kill % 10 == 0
            async with bot():
                if starting:
                    await asyncio.sleep(generator.uniform(0, 0.15))
                else:
                    await connected(mock)
                    await _play_a_moment(tables, witness, generator.uniform(0, 0.6))
            if not starting:
                await witness.verify(database)
        async with bot():
            await connected(mock)
            for channel in channels:
                await _status_is_right(channel, BattleStore(database))
        await witness.verify(database)
    assert " ERROR " not in log_of(folder), log_of(folder)
    return witness.count()


def _on_a_new_database(kills, seed):
    with TemporaryDirectory() as folder:
        return asyncio.run(kill_loop(folder, kills, seed))


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--jobs", type=int, default=1, help="bots at once, each with its own database")
    parser.add_argument("--seed", type=int, default=1)
    args, began = parser.parse_args(), perf_counter()
    runs = max(min(args.jobs, args.kills), args.kills // _KILLS_A_DATABASE)
    shares = [len(range(run, args.kills, runs)) for run in range(runs)]
    with ProcessPoolExecutor(args.jobs) as pool:
        results = sum(pool.map(_on_a_new_database, shares, count(args.seed)))
    print(
        f"{args.kills:,} kills in {perf_counter() - began:.0f} s: all {results:,} results shown were kept, none twice"
    )
