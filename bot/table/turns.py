"""One writer at a time in each channel, so that edits never arrive out of order. Text goes before pictures."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from typing import Any


class Turns:
    def __init__(self) -> None:
        self._lock = asyncio.Lock()
        self._texts = 0
        self._upload: asyncio.Task[None] | None = None

    @asynccontextmanager
    async def for_text(self) -> AsyncIterator[None]:
        self._texts += 1
        try:
            if self._upload:
                self._upload.cancel()
            async with self._lock:
                yield
        finally:
            self._texts -= 1

    async def for_picture(self, upload: Callable[[], Coroutine[Any, Any, None]]) -> bool:
        """Upload in turn. False if text came first, or broke in."""
        async with self._lock:
            if self._texts:
                return False
            task = self._upload = asyncio.create_task(upload())
            try:
                await asyncio.wait([task])
            finally:
                task.cancel()
                self._upload = None
            return not task.cancelled() and task.result() is None
