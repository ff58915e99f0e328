import asyncio
import os
import threading

from bot.messages.rendering import MOST_AT_ONCE, MOST_CAMPAIGNS_FOR_THREADS, RenderPool


async def test_a_slow_picture_costs_only_its_own_campaign(monkeypatch):
    monkeypatch.setattr("bot.messages.rendering.LONGEST_WAIT", 0.01)
    render_pool, finish = RenderPool(), threading.Event()

    def slow():
        finish.wait()
        return b"slow"

    first, *queued = (
        asyncio.create_task(render_pool.render(1, slow)) for _ in range(MOST_AT_ONCE + 1)
    )
    try:
        assert await asyncio.gather(*queued) == [None] * MOST_AT_ONCE
        assert await render_pool.render(2, lambda: b"quick") == b"quick"
    finally:
        finish.set()
    assert await first == b"slow"


async def test_a_loop_that_is_behind_drops_pictures_only_when_campaigns_compete(monkeypatch):
    monkeypatch.setattr("bot.messages.rendering.LONGEST_TURN", -1)
    render_pool, finish = RenderPool(), threading.Event()
    own = (render_pool.render(1, lambda: b"map") for _ in range(3))
    assert await asyncio.gather(*own) == [b"map"] * 3
    other = asyncio.create_task(render_pool.render(2, lambda: finish.wait() and b"other"))
    await asyncio.sleep(0)
    try:
        assert await render_pool.render(1, lambda: b"map") is None
    finally:
        finish.set()
    assert await other == b"other"


async def test_only_a_bot_with_many_campaigns_draws_in_another_process():
    small = RenderPool(lambda: MOST_CAMPAIGNS_FOR_THREADS)
    large = RenderPool(lambda: MOST_CAMPAIGNS_FOR_THREADS + 1)
    assert await small.render(1, os.getpid) == os.getpid()
    assert await large.render(1, os.getpid) not in (None, os.getpid())
