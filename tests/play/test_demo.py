import asyncio
from datetime import UTC, datetime
from types import SimpleNamespace
from unittest.mock import AsyncMock

from bot import demo


async def test_the_page_is_redrawn_once_for_a_post_that_came_between_ticks(monkeypatch):
    monkeypatch.setattr(demo, "TICK", 0)
    posts, page = [], AsyncMock()
    env = SimpleNamespace(now=lambda: datetime.now(UTC), advance_time=AsyncMock())
    clock = asyncio.create_task(demo.run_clock(env, SimpleNamespace(history=lambda: posts), page))

    async def ticks_pass():
        for _ in range(5):
            await asyncio.sleep(0)

    await ticks_pass()
    posts.append(SimpleNamespace(id=1, interaction_metadata="an answer to a command"))
    await ticks_pass()
    assert page.refresh.await_count == 0
    posts.append(SimpleNamespace(id=2, interaction_metadata=None))
    await ticks_pass()
    clock.cancel()
    assert page.refresh.await_count == 1
