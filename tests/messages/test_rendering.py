import asyncio
import threading

from bot.messages.rendering import MOST_AT_ONCE, RenderPool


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
