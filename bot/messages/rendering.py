"""Drawing pictures off the event loop, and going without when there is no time."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack
from weakref import WeakValueDictionary

from rules.service.workers import Workers

log = logging.getLogger(__name__)

MOST_AT_ONCE = 2
LONGEST_WAIT = 0.7  # Any longer, and the answer could miss Discord's three seconds.
LONGEST_TURN = 0.04  # Of the event loop. Past this, it cannot keep up with its inputs.
MOST_CAMPAIGNS_FOR_THREADS = 100

# Few, since each thread keeps the memory that its largest picture took.
_threads = ThreadPoolExecutor(MOST_AT_ONCE, "drawing")
# A thread takes the interpreter from the loop. A process does not, but costs a small host memory.
_process = Workers(1)


class RenderPool:
    """A campaign draws one picture at a time, so a huge map holds up nobody else's."""

    def __init__(self, count_campaigns: Callable[[], int] = lambda: 1) -> None:
        self._count_campaigns = count_campaigns
        self._slots = asyncio.Semaphore(MOST_AT_ONCE)
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def render(self, campaign: int, draw: Callable[[], bytes]) -> bytes | None:
        """A card says in text all that its picture shows, so it can go out without one."""
        try:
            async with AsyncExitStack() as held:
                async with asyncio.timeout(LONGEST_WAIT):
                    await held.enter_async_context(self._turns.setdefault(campaign, asyncio.Lock()))
                    await held.enter_async_context(self._slots)
                return await self._draw(draw)
        except TimeoutError:
            return None
        except Exception:
            log.exception("A picture could not be drawn")
            return None

    async def _draw(self, draw: Callable[[], bytes]) -> bytes | None:
        if len(self._turns) > 1 and await _is_behind():
            return None
        if self._count_campaigns() > MOST_CAMPAIGNS_FOR_THREADS:
            return await _process.run(draw)
        return await asyncio.get_running_loop().run_in_executor(_threads, draw)


async def _is_behind() -> bool:
    started = time.perf_counter()
    await asyncio.sleep(0)
    return time.perf_counter() - started > LONGEST_TURN
