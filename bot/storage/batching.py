"""Requests that arrive while the database is busy go to it together.

A round trip costs more than the rules and the board, and a commit waits for the disk however little it holds.
"""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

from bot.storage.errors import ConflictError

Request = TypeVar("Request")
Result = TypeVar("Result")
_LARGEST = 200


class Batcher(Generic[Request, Result]):
    """`run` answers a list of requests in order, all or none. A lone request waits for nothing."""

    def __init__(self, run: Callable[[list[Request]], Awaitable[list[Result]]]) -> None:
        self._run = run
        self._waiting: list[tuple[Request, asyncio.Future[Result]]] = []
        self._draining: asyncio.Task[None] | None = None

    async def submit(self, request: Request) -> Result:
        answer: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._waiting.append((request, answer))
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        return await answer

    async def _drain(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[:_LARGEST], self._waiting[_LARGEST:]
            await self._settle(batch)

    async def _settle(self, batch: list[tuple[Request, asyncio.Future[Result]]]) -> None:
        try:
            results = await self._run([request for request, _ in batch])
        except Exception as error:
            for request, answer in batch:
                if isinstance(error, ConflictError) and len(batch) > 1:
                    await self._settle([(request, answer)])  # one table's conflict is not another's
                elif not answer.cancelled():
                    answer.set_exception(error)
        else:
            for (_, answer), result in zip(batch, results, strict=True):
                if not answer.cancelled():
                    answer.set_result(result)
