"""Drawing pictures off the event loop, and going without when there is no time."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager
from weakref import WeakValueDictionary

log = logging.getLogger(__name__)

MOST_AT_ONCE = 2
# Any longer than the two together, and the answer could miss Discord's three seconds.
LONGEST_WAIT, LONGEST_REST = 0.7, 0.5
# Drawing competes with the event loop for the interpreter. So while pictures queue, each second
# of drawing is followed by this many without.
REST = 3

# Few, since each thread keeps the memory that its largest picture took.
_threads = ThreadPoolExecutor(MOST_AT_ONCE, "drawing")


class RenderSlots:
    """Room for a few pictures at once, which a queue cannot keep busy all the time."""

    def __init__(self, count: int) -> None:
        self._free = asyncio.Semaphore(count)
        self._rested_at = 0.0

    @asynccontextmanager
    async def one(self) -> AsyncIterator[float]:
        """Gives the moment before which drawing must not start."""
        is_queued = self._free.locked()
        async with self._free:
            yield self._rested_at if is_queued else 0.0

    def charge(self, seconds: float) -> None:
        now = time.perf_counter()
        self._rested_at = min(max(self._rested_at, now) + REST * seconds, now + LONGEST_REST)


class RenderPool:
    """A campaign draws one picture at a time, so a huge map holds up nobody else's."""

    def __init__(self) -> None:
        self._shared = RenderSlots(MOST_AT_ONCE)
        self._own: WeakValueDictionary[int, RenderSlots] = WeakValueDictionary()

    async def render(self, campaign: int, draw: Callable[[], bytes]) -> bytes | None:
        """A card says in text all that its picture shows, so it can go out without one."""
        needs = (self._own.setdefault(campaign, RenderSlots(1)), self._shared)
        async with AsyncExitStack() as held:
            try:
                async with asyncio.timeout(LONGEST_WAIT):
                    starts = [await held.enter_async_context(each.one()) for each in needs]
            except TimeoutError:
                return None
            picture, seconds = await asyncio.get_running_loop().run_in_executor(
                _threads, _rest_and_draw, max(starts), draw
            )
            for slots in needs:
                slots.charge(seconds)
            return picture


def _rest_and_draw(start: float, draw: Callable[[], bytes]) -> tuple[bytes | None, float]:
    """The picture, and the processor time that it took."""
    time.sleep(max(0.0, start - time.perf_counter()))
    started = time.thread_time()
    try:
        picture = draw()
    except Exception:
        log.exception("A picture could not be drawn")
        picture = None
    return picture, time.thread_time() - started
