"""Drawing pictures off the event loop, and going without when there is no time."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack
from weakref import WeakValueDictionary

log = logging.getLogger(__name__)

MOST_AT_ONCE = 2
LONGEST_WAIT = 0.7  # Any longer, and the answer could miss Discord's three seconds.
LONGEST_TURN = 0.01  # Of the event loop. Past this, inputs are queueing for it.

# Few, since each thread keeps the memory that its largest picture took.
_threads = ThreadPoolExecutor(MOST_AT_ONCE, "drawing")


class RenderPool:
    """A campaign draws one picture at a time, so a huge map holds up nobody else's."""

    def __init__(self) -> None:
        self._slots = asyncio.Semaphore(MOST_AT_ONCE)
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def render(self, campaign: int, draw: Callable[[], bytes]) -> bytes | None:
        """A card says in text all that its picture shows, so it can go out without one."""
        try:
            async with AsyncExitStack() as held:
                async with asyncio.timeout(LONGEST_WAIT):
                    await held.enter_async_context(self._turns.setdefault(campaign, asyncio.Lock()))
                    await held.enter_async_context(self._slots)
                # Drawing takes the interpreter from the loop, which other campaigns may need.
                if len(self._turns) > 1 and await _is_behind():
                    return None
                return await asyncio.get_running_loop().run_in_executor(_threads, draw)
        except TimeoutError:
            return None
        except Exception:
            log.exception("A picture could not be drawn")
            return None


async def _is_behind() -> bool:
    started = time.perf_counter()
    await asyncio.sleep(0)
    return time.perf_counter() - started > LONGEST_TURN
