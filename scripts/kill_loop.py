"""Kills the real bot with SIGKILL at random moments of play, and checks that nothing shown was lost or done twice."""

import asyncio
import json
import re
from argparse import ArgumentParser
from collections import Counter, defaultdict
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from sqlalchemy import select, text

from bot.storage.battles import BattleStore
from bot.storage.codec import RECORD
from bot.storage.database import Database
from bot.storage.schema import battles, entries
from bot.words.events import tell_all
from bot.words.style import DISCORD
from engine.view import players_events
from scripts.loopback.discord_mock import DiscordMock
from scripts.loopback.hosting import PLAYER, Channel, bot_process, sqlite_in

TABLES = 6
_LONGEST_LOG = 25
_RESULT = re.compile(r"(?:N\d+|The bot) rolled \d\+\d\+\d|N\d+(?= took back)")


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
            self.unfinished = self._next_move(f"N{next(self.names)}")
            await self.unfinished()

    def _next_move(self, name):
        channel, board = self.channel, self.channel.board
        if board is None:
            return self._set_up
        board = dict(board)  # a retry presses the board as it was
        if self.generator.random() < 0.1:
            return lambda: channel.command("status" if name in self.shown else "undo", who=name)
        rolls = channel.offered("roll")
        if rolls and self.generator.random() < 0.7:
            return lambda: channel.press(rolls[0], board, user=PLAYER, who=name)
        # The GM decides the party's fight by hand, so a battle here ends when the GM ends it.
        (button,) = channel.offered("next")
        if int(button.rpartition(":")[2]) > _LONGEST_LOG:
            return lambda: channel.command("end", who=name)
        return lambda: channel.replacing_board(channel.press(button, board, who=name))

    async def _set_up(self):
        await self.channel.command("setup", example="siege")
        await self.channel.command("start")


async def verify(folder, shown, channels):
    """The number of results that were shown, all of which are in the database."""
    database, stored, names = Database(sqlite_in(folder)), defaultdict(set), Counter()
    async with database.reading() as connection:
        assert await connection.scalar(text("PRAGMA integrity_check")) == "ok"
        query = select(battles.c.channel_id, entries.c.user_name, entries.c.record).join_from(battles, entries)
        for channel, name, record in await connection.execute(query):
            told = tell_all(players_events(RECORD.unpack(record).events), DISCORD)
            stored[channel] |= {name, *_RESULT.findall(" ".join(told))}
            names[name] += name != "GM"
    assert not [name for name, times in names.items() if times > 1], "done twice"
    for channel in channels:
        assert not shown[channel.id] - stored[channel.id], "shown, but lost"
        saved = await BattleStore(database).latest(channel.id)
        if channel.board and not saved.battle.ended:
            assert channel.offered("gm") == [f"bt:gm:{saved.id}"]
    await database.close()
    return sum(map(len, shown.values()))


async def kill_loop(folder, kills, seed):
    generator, names, shown = Random(seed), count(), defaultdict(set)
    async with DiscordMock().serving() as mock:
        mock.on_shown = lambda channel, message: shown[channel].update(_RESULT.findall(json.dumps(message)))
        channels = [Channel(mock, number) for number in range(1, TABLES + 1)]
        tables = [Players(channel, generator, names, shown[channel.id]) for channel in channels]
        for kill in range(kills):
            starting = kill % 10 == 0
            async with bot_process(mock, folder, wait=not starting) as process:
                playing = [] if starting else [asyncio.create_task(table.play()) for table in tables]
                if playing:
                    before = sum(map(len, shown.values()))
                    while sum(map(len, shown.values())) == before and not any(task.done() for task in playing):
                        await asyncio.sleep(0.01)
                await asyncio.sleep(generator.uniform(0, 2 if starting else 0.7))
                process.kill()
                for task in playing:
                    assert task.cancel(), task.exception()
            if not starting:
                await verify(folder, shown, [])
        async with bot_process(mock, folder):
            for channel in channels:
                await channel.command("status")
        assert " ERROR " not in Path(folder, "bot.log").read_text("utf-8")
        return await verify(folder, shown, channels)


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    kills, seed = vars(parser.parse_args()).values()
    with TemporaryDirectory() as scratch:
        print(
            f"{kills} kills: all {asyncio.run(kill_loop(scratch, kills, seed)):,} results shown were kept, none twice"
        )
