"""Adds pictures to messages that are already out, so that no result waits for one."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from cachetools import LRUCache

from bot.jobs.upload import Upload
from bot.table.crowd import Crowd
from bot.table.posting import Posted, Poster
from bot.table.turns import Turns
from bot.ui.faults import DISCORD_FAULTS
from bot.ui.layout import Sendable

log = logging.getLogger(__name__)
_UPLOAD_SECONDS = 30
_BACKLOG = 50  # past this, pictures that are only keepsakes are left out


@dataclass(frozen=True, eq=False)
class Wish:
    posted: Posted
    message: Sendable  # as it stands, without pictures
    draw: Callable[[], Awaitable[list[Upload]]]
    turns: Turns


@dataclass(frozen=True)
class _Attached:
    pictures: Sequence[Upload]  # without their bytes
    digest: int


class Painter:
    """Only a message's latest wish is drawn, so a flurry of rolls costs one picture."""

    def __init__(self, poster: Poster, crowd: Crowd) -> None:
        self._poster, self._crowd = poster, crowd
        self._wishes: dict[int, Wish] = {}
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._attached: LRUCache[int, _Attached] = LRUCache(5000)
        self._easel = asyncio.Semaphore(2)

    @property
    def busy(self) -> bool:
        return len(self._wishes) > _BACKLOG

    def attached_to(self, message_id: int) -> Sequence[Upload]:
        """The pictures that a message is known to have, for an edit that keeps them."""
        return self._attached[message_id].pictures if message_id in self._attached else ()

    def want(self, wish: Wish) -> None:
        self._wishes[wish.posted.id] = wish
        if wish.posted.id not in self._tasks:
            self._tasks[wish.posted.id] = asyncio.create_task(self._serve(wish.posted.id))

    def forget(self, message_id: int) -> None:
        """The message has gone, or has lost its pictures."""
        self._attached.pop(message_id, None)
        self._wishes.pop(message_id, None)
        if task := self._tasks.pop(message_id, None):
            task.cancel()

    async def finish(self, seconds: float) -> None:
        if self._tasks:
            await asyncio.wait(self._tasks.values(), timeout=seconds)
        for message_id in list(self._tasks):
            self.forget(message_id)

    async def _serve(self, message_id: int) -> None:
        done = None
        while self._wishes[message_id] is not done:
            async with self._easel:
                await self._crowd.wait_for_calm()
                wish = self._wishes[message_id]
                pictures = await _drawn(wish)
            while wish is self._wishes[message_id] and wish is not done:
                if not wish.posted.through_interaction and not self._poster.has_room_for_a_picture():
                    await asyncio.sleep(1)
                elif await wish.turns.for_picture(lambda: self._attach(wish, pictures)):  # noqa: B023
                    done = wish
        del self._wishes[message_id], self._tasks[message_id]

    async def _attach(self, wish: Wish, pictures: list[Upload]) -> None:
        message_id, digest = wish.posted.id, hash(tuple(pictures))
        before = self._attached.get(message_id)
        if wish is not self._wishes.get(message_id) or digest == (before.digest if before else hash(())):
            return
        if before:
            self._attached[message_id] = replace(before, digest=0)  # an upload that is cut short may still arrive
        try:
            await self._poster.edit(wish.posted, replace(wish.message, pictures=pictures), seconds=_UPLOAD_SECONDS)
            self._attached[message_id] = _Attached([replace(each, content=b"") for each in pictures], digest)
        except DISCORD_FAULTS as fault:
            log.info("A picture could not be attached: %r", fault)
            # No map is better than an old one.
            if self._attached.pop(message_id, None):
                with suppress(*DISCORD_FAULTS):
                    await self._poster.edit(wish.posted, wish.message)


async def _drawn(wish: Wish) -> list[Upload]:
    try:
        return await wish.draw()
    except Exception as error:
        log.warning("A picture could not be drawn", exc_info=error)
        return []
