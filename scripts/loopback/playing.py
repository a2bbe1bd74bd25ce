"""Playing at one table, by what its channel shows and never by its wording."""

import asyncio
from time import perf_counter

from engine.fights import waiting_for_dice
from scripts.loopback.hosting import PATIENCE
from scripts.loopback.messages import board_key, controls, waiting_fights

GM, PLAYER = 10, 11
_COMMAND, _PRESS = 2, 3


def state_shown(board):
    return board and (*board_key(board), frozenset(waiting_fights(board)))


def state_stored(battle_id, opened, battle):
    """What `state_shown` should give for this battle."""
    waiting = () if battle.over else waiting_for_dice(battle)
    return None if battle.ended else (battle_id, opened, frozenset(zone.id for zone in waiting))


def button(message, *routes):
    """The data of a press on the first such button."""
    return {"custom_id": controls(message, *routes)[0]["custom_id"], "component_type": 2}


class Channel:
    def __init__(self, mock, number):
        self.mock, self.id, self.guild = mock, number, number << 22
        self.messages = mock.channels.public[number]

    @property
    def board(self):
        return next(filter(board_key, reversed(self.messages.values())), None)

    def shows(self, saved):
        """Whether the channel has this battle's board and no other."""
        right = state_stored(saved.id, saved.head.opened, saved.battle)
        return [state_shown(each) for each in self.messages.values() if board_key(each)] == ([right] if right else [])

    async def until(self, condition, seconds=PATIENCE):
        async with asyncio.timeout(seconds):
            await self.mock.until(self.id, condition)

    async def send_command(self, name, who="GM", **options):
        typed = [{"name": key, "type": 3, "value": value} for key, value in options.items()]
        data = {"id": "2", "name": "battle", "type": 1, "options": [{"name": name, "type": 1, "options": typed}]}
        return await self.mock.interact(self.guild, self.id, GM, who, _COMMAND, data)

    async def send_press(self, data, message, user, who):
        return await self.mock.interact(self.guild, self.id, user, who, _PRESS, data, message)

    async def _answer(self, sent, condition):
        await self.until(lambda: sent.acknowledged and condition())
        sent.answered = perf_counter()
        return sent

    async def command(self, name, who="GM", **options):
        """Until the bot responds, which may be before the channel shows the result."""
        sent = await self.send_command(name, who, **options)
        return await self._answer(sent, lambda: sent.responded)

    async def changing_the_board(self, name):
        before = state_shown(self.board)
        sent = await self.command(name)
        return await self._answer(sent, lambda: state_shown(self.board) not in (None, before))

    async def roll(self, board=None, who="Mira"):
        """The board's first waiting fight, until it shows as rolled or the bot says why not."""
        board = board or self.board
        zone, data = next(iter(waiting_fights(board).items()))
        sent = await self.send_press(data, board, PLAYER, who)
        return await self._answer(sent, lambda: sent.told or self.is_past(board_key(board), zone))

    async def next_round(self, board=None, who="GM"):
        board = board or self.board
        sent = await self.send_press(button(board, "next"), board, GM, who)
        return await self._answer(sent, lambda: sent.told or self.is_past(board_key(board)))

    def is_past(self, key, zone=None):
        """Whether a later board is up, or this one has that fight rolled."""
        board = self.board
        return board is not None and (board_key(board) != key or (zone and zone not in waiting_fights(board)))

    async def start(self, example="siege"):
        setup = await self.command("setup", example=example)
        await self.until(lambda: setup.told and controls(setup.told[-1], "start"))
        await self.send_press(button(setup.told[-1], "start"), setup.told[-1], GM, "GM")
        await self.until(lambda: self.board)
