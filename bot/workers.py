"""Worker processes for long work. A busy thread would hold the interpreter lock and slow every other table."""

import asyncio
import multiprocessing
import os
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from typing import ParamSpec, TypeVar

from bot.following import follow_the_parent

P = ParamSpec("P")
T = TypeVar("T")


def spawn_pool(size: int, niceness: int = 0) -> ProcessPoolExecutor:
    return ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), _begin, (niceness,))


def _begin(niceness: int) -> None:
    follow_the_parent()
    if hasattr(os, "nice"):
        os.nice(niceness)


class Worker:
    """One process, started when first needed and replaced if it dies."""

    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._pool: ProcessPoolExecutor | None = None

    async def run(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        try:
            return await self._submit(partial(job, *args, **kwargs))
        except BrokenProcessPool:
            return await self._submit(partial(job, *args, **kwargs))

    async def _submit(self, job: Callable[[], T]) -> T:
        pool = self._pool = self._pool or spawn_pool(1, self._niceness)
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, job)
        except BrokenProcessPool:
            if self._pool is pool:
                self.close()
            raise

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None


# Apart, so that a preview never queues behind a forecast, nor either behind two hundred maps.
QUICK_WORKER = Worker(niceness=5)
FORECAST_WORKER = Worker(niceness=15)
PICTURE_WORKER = Worker(niceness=15)
