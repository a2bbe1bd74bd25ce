"""Adds pictures to boards that are already out, so that no result waits for one."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from bot.jobs.painting import paint
from bot.jobs.upload import Upload
from bot.ui.message import files_of
from bot.ui.request import DISCORD_FAULTS, Posted
from bot.workers import PICTURE_WORKER
from engine.view import View

log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class _Wish:
    message: Posted
    view: View | None  # None once the message is no longer a board
    uploads: Sequence[Upload]  # its other files, which an edit would otherwise drop


class Painter:
    """Only a message's latest wish is drawn, so a flurry of rolls costs one picture."""

    def __init__(self) -> None:
        self._wishes: dict[int, _Wish] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._turn = asyncio.Semaphore(2)

    def want(self, message: Posted, view: View, uploads: Sequence[Upload]) -> None:
        busy = message.id in self._wishes
        self._wishes[message.id] = _Wish(message, view, uploads)
        if not busy:
            task = asyncio.create_task(self._serve(message.id))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    def retire(self, message_id: int, uploads: Sequence[Upload] = ()) -> None:
        if wish := self._wishes.get(message_id):
            self._wishes[message_id] = _Wish(wish.message, None, uploads)

    async def finish(self, seconds: float) -> None:
        if self._tasks:
            _, late = await asyncio.wait(self._tasks, timeout=seconds)
            for task in late:
                task.cancel()

    async def _serve(self, message_id: int) -> None:
        done = None
        try:
            while self._wishes[message_id] is not done:
                async with self._turn:
                    wish = self._wishes[message_id]
                    pictures = await self._draw(wish.view) if wish.view else []
                # An upload that was under way as the board retired has to be taken off again.
                if self._wishes[message_id].view or (done and wish is self._wishes[message_id]):
                    await self._attach(wish, pictures)
                    done = wish
                elif not done:
                    return
        finally:
            del self._wishes[message_id]

    async def _draw(self, view: View) -> list[Upload]:
        try:
            return await PICTURE_WORKER.run(paint, view)
        except Exception as error:
            log.warning("The map could not be drawn", exc_info=error)
            return []

    async def _attach(self, wish: _Wish, pictures: list[Upload]) -> None:
        try:
            await wish.message.edit(attachments=files_of([*pictures, *wish.uploads]))
        except DISCORD_FAULTS as fault:
            log.info("The map could not be attached: %s", fault)
            # No map is better than an old one.
            with suppress(*DISCORD_FAULTS):
                await wish.message.edit(attachments=files_of(wish.uploads))
