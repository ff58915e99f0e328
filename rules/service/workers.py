"""Worker processes, for computations that would hold up every other campaign."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from functools import cache
from multiprocessing.context import SpawnContext, SpawnProcess
from types import ModuleType
from typing import TypeVar, TypeVarTuple

from rules.errors import Refusal
from rules.threads import on_the_loop

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_SMALL = 50_000


class Workers:
    """Its processes start when they are first needed."""

    def __init__(self, most: int) -> None:
        self._pool = cache(lambda: ProcessPoolExecutor(most, _Context(), _follow_parent))

    @on_the_loop
    async def run(self, function: Callable[[*Arguments], T], *args: *Arguments) -> T:
        """Call a module-level function in another process. What it raises is raised here.

        It must have no side effects: if a worker dies, the call is made once more in a new one.
        """
        for _ in range(2):
            pool = self._pool()
            try:
                return await asyncio.get_running_loop().run_in_executor(pool, function, *args)
            except BrokenProcessPool:
                if pool is self._pool():  # Another caller may have replaced it already.
                    self._pool.cache_clear()
        raise Refusal("That was too much work to finish, and nothing was changed.")


in_worker = Workers(2).run


@on_the_loop
async def by_size(size: int, function: Callable[[*Arguments], T], *args: *Arguments) -> T:
    """For work on about `size` characters. A little is done in a thread, which starts at once."""
    return await (in_worker if size > _SMALL else asyncio.to_thread)(function, *args)


class _Worker(SpawnProcess):
    def start(self) -> None:
        """Start without the main script, which a worker would otherwise run all over again."""
        main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
        try:
            super().start()
        finally:
            sys.modules["__main__"] = main


class _Context(SpawnContext):
    """Not a fork, which would copy locks that the bot's other threads hold."""

    Process = _Worker


def _follow_parent() -> None:
    """Leave Ctrl+C to the bot, and never outlive it, even if it is killed."""

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    if sys.platform != "win32":
        os.nice(10)  # On a small host, answers come first.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_parent, daemon=True).start()
