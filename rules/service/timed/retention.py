"""A guild that removes the bot: its campaigns rest for 30 days, and are then deleted."""

from collections.abc import Callable
from datetime import timedelta

from rules.service.referee import Referee
from rules.store import removals
from rules.store.records import Home

KEPT_AFTER_REMOVAL = timedelta(days=30)


async def reconcile(referee: Referee, is_member: Callable[[int], bool]) -> list[int]:
    """Note which guilds have gone, and give the campaigns of those that have come back."""
    store = referee.store
    noticed = await removals.noticed(store)
    gone = {guild for guild in await removals.guilds_with_campaigns(store) if not is_member(guild)}
    back = noticed.keys() - gone
    await removals.record(store, gone - noticed.keys(), referee.now().timestamp())
    await removals.clear(store, back)
    referee.sessions.resting = frozenset(gone)
    return [campaign for guild in back for campaign in await store.in_guild(guild)]


async def sweep(referee: Referee) -> float | None:
    """Delete what is due, and give the Unix time of the next deletion."""
    store, sessions, now = referee.store, referee.sessions, referee.now().timestamp()
    deadlines: list[float] = []
    for guild, noticed_at in (await removals.noticed(store)).items():
        ahead = []
        for campaign, home in (await store.in_guild(guild)).items():
            if (deadline := _deadline(home, noticed_at)) > now:
                ahead.append(deadline)
                continue
            async with sessions.lock(campaign):
                await sessions.delete(campaign, guild)
        if not ahead:
            await removals.clear(store, [guild])
        deadlines += ahead
    return min(deadlines, default=None)


def _deadline(home: Home, noticed_at: float) -> float:
    """An ended campaign keeps the earlier deadline that its resting timer would have kept."""
    deadline = noticed_at + KEPT_AFTER_REMOVAL.total_seconds()
    return min(deadline, home.wake_at) if home.ended and home.wake_at else deadline
