from dataclasses import replace
from datetime import timedelta

import pytest

from rules.errors import Refusal
from rules.service import lifecycle
from rules.service.timed import retention
from rules.store.database.shard import Shard
from rules.store.store import Store
from tests.store.playing import CHANNEL, GM, GUILD, NOW, begin, every_row, referee_of


async def review(store, days, *, member_of=()):
    """As a bot does that starts so many days on. Gives the days until its next deletion."""
    referee = referee_of(store, NOW + timedelta(days=days))
    await retention.reconcile(referee, lambda guild: guild in member_of)
    due = await retention.sweep(referee)
    return due and (due - referee.now().timestamp()) / timedelta(days=1).total_seconds()


async def test_a_guilds_data_goes_thirty_days_after_its_removal_is_noticed(store):
    empty = await every_row(store)
    await begin(referee_of(store))
    assert await review(store, 10) == 30
    assert await review(store, 39) == 1
    assert await store.in_guild(GUILD)
    assert await review(store, 40) is None
    assert await every_row(store) == empty


async def test_coming_back_cancels_it_and_a_second_removal_counts_afresh(store):
    await begin(referee_of(store))
    before = await every_row(store)
    await review(store, 0)
    assert await review(store, 45, member_of=[GUILD]) is None
    assert await every_row(store) == before
    assert await review(store, 50) == 30


async def test_meanwhile_its_campaigns_rest(store):
    campaign = await begin(referee := referee_of(store))
    await retention.reconcile(referee, lambda _: False)
    assert await store.with_timers() == await store.with_posts() == {}
    with pytest.raises(Refusal, match="Invite me again"):
        await referee.outbox(campaign)
    assert await retention.reconcile(referee, lambda _: True) == [campaign]
    assert list(await store.with_timers()) == list(await store.with_posts()) == [campaign]


async def test_an_ended_campaign_is_kept_no_longer_for_it(store):
    await begin(referee := referee_of(store))
    await lifecycle.end(referee, GM)
    running = await begin(referee)
    assert await review(store, 20) == 10
    assert await review(store, 30) == 20
    assert list(await store.in_guild(GUILD)) == [running]


async def test_a_shard_judges_only_its_own_guilds(store, database_url):
    theirs = GUILD + (1 << 22)
    await begin(referee_of(store))
    await begin(referee_of(store), replace(GM, guild=theirs, channel=CHANNEL + 1))
    async with Store(database_url, Shard((GUILD >> 22) % 2, of=2)) as ours:
        await review(ours, 0)
        await review(ours, 30)
    assert [home.guild for home in (await store.with_timers()).values()] == [theirs]
    assert not await store.in_guild(GUILD)
