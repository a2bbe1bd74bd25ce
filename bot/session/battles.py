"""Reaching a channel's battle: acknowledge, lock the channel if it will change, load, and check who asks."""

import asyncio
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from typing import TypeVar
from weakref import WeakValueDictionary

from bot.session.locked import LockedBattle
from bot.session.presenter import Presenter
from bot.storage.battles import BattleStore, Saved
from bot.storage.errors import StorageError
from bot.ui.request import Request
from engine.dice import RandomDice
from engine.errors import RuleError

T = TypeVar("T")
_READ_BEFORE_FORM_SECONDS = 2


async def in_time_for_a_form(reading: Awaitable[T]) -> T:
    """A form must be the first response, so the read that fills it cannot wait for long."""
    try:
        return await asyncio.wait_for(reading, _READ_BEFORE_FORM_SECONDS)
    except TimeoutError:
        raise StorageError("it is too busy") from None


def require_battle(request: Request, saved: Saved | None, battle_id: int | None = None, *, gm: bool = False) -> Saved:
    """`battle_id` is the battle that a button belongs to; a command means the channel's latest."""
    if battle_id is not None and (saved is None or saved.id != battle_id):
        way_on = "/battle status shows this channel's latest." if saved else "Start another with /battle setup."
        raise RuleError(f"That belongs to a battle that is over, so nothing changed. {way_on}")
    if saved is None:
        raise RuleError("There is no battle in this channel. Start one with /battle setup.")
    if gm and not saved.settings.run_by(request.user_id):
        raise RuleError(
            "Only this battle's GM can do that. Ask them to, or to make you a co-GM. "
            "If they are gone, someone with Manage Server can use /battle takeover."
        )
    return saved


def require_free_channel(saved: Saved | None) -> None:
    if saved and not saved.battle.ended:
        raise RuleError(
            f"{saved.battle.name} is still being fought here. /battle status shows it, and its GM can end it with "
            "/battle end. For a second battle, use another channel or a thread."
        )


class Battles:
    def __init__(self, store: BattleStore, presenter: Presenter, dice: RandomDice) -> None:
        self.store, self.presenter, self.dice = store, presenter, dice
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def channel_lock(self, channel_id: int) -> asyncio.Lock:
        """A lock lasts only while someone holds or awaits it."""
        return self._locks.setdefault(channel_id, asyncio.Lock())

    async def latest(self, request: Request) -> Saved | None:
        return await self.store.latest(request.channel_id)

    async def read(self, request: Request, battle_id: int | None = None, *, gm: bool = False) -> Saved:
        """The battle, for an answer that changes nothing."""
        await request.acknowledge()
        return require_battle(request, await self.latest(request), battle_id, gm=gm)

    async def read_for_form(self, request: Request, battle_id: int | None = None, *, gm: bool = False) -> Saved:
        """The battle, without acknowledging."""
        return require_battle(request, await in_time_for_a_form(self.latest(request)), battle_id, gm=gm)

    @asynccontextmanager
    async def lock(
        self, request: Request, battle_id: int | None = None, *, gm: bool = False
    ) -> AsyncIterator[LockedBattle]:
        await request.acknowledge()
        async with self.channel_lock(request.channel_id):
            saved = require_battle(request, await self.latest(request), battle_id, gm=gm)
            yield LockedBattle(request, saved, self.store, self.presenter, self.dice)
