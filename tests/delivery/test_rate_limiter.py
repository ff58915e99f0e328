import asyncio
import bisect
from contextlib import suppress
from types import SimpleNamespace

import discord
import pytest

from bot.app import create_bot
from bot.delivery import rate_limiter
from bot.delivery.rate_limiter import RateLimiter
from rules.store.database.shard import Shard


@pytest.fixture
def clock(monkeypatch):
    """The limiter's own, on which sleeping takes no real time."""
    clock = SimpleNamespace(now=1000.0)

    def read():
        return clock.now

    async def sleep(seconds):
        wake_at = clock.now + seconds
        await asyncio.sleep(0)
        clock.now = max(clock.now, wake_at)

    monkeypatch.setattr(rate_limiter, "time", SimpleNamespace(perf_counter=read, monotonic=read))
    monkeypatch.setattr(rate_limiter, "asyncio", SimpleNamespace(sleep=sleep))
    return clock


def most_within(seconds, times):
    return max(bisect.bisect(times, start + seconds) - n for n, start in enumerate(times))


async def test_ten_thousand_posts_take_under_five_minutes_and_keep_to_the_limit(clock):
    limiter, times = RateLimiter(), []
    for _ in range(10_000):
        async with limiter.request(is_play=False):
            times.append(clock.now)
    assert most_within(1, times) < 50
    assert times[-1] - times[0] < 300


async def test_four_shards_together_keep_to_the_tokens_limit(clock):
    times = []
    for _ in range(4):
        clock.now, limiter = 1000.0, RateLimiter(shards=4)
        for _ in range(100):
            async with limiter.request(is_play=True):
                times.append(clock.now)
    assert 40 < most_within(1, sorted(times)) < 50


def test_a_shard_takes_only_its_share(sqlite_url):
    bot = create_bot(sqlite_url, shard=Shard(1, of=4))
    assert bot.dispatcher.outbox_sender.limiter._all._interval == pytest.approx(4 / 42)


async def test_refusals_never_add_up_to_a_ban(clock):
    limiter, times = RateLimiter(), []
    for _ in range(20_000):
        with suppress(discord.Forbidden):
            async with limiter.request(is_play=True):
                times.append(clock.now)
                raise discord.Forbidden(SimpleNamespace(status=403, reason=""), "")
    assert most_within(600, times) < 10_000


@pytest.mark.usefixtures("clock")
async def test_play_goes_ahead_of_a_backlog():
    limiter, sent = RateLimiter(), []

    async def send(name):
        async with limiter.request(is_play=name == "play"):
            sent.append(name)

    await asyncio.gather(*(send("reminder") for _ in range(100)), send("play"))
    assert sent.index("play") <= rate_limiter.REQUEST_BURST + 1
