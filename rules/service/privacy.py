"""Forgetting a person, at their request."""

from rules.campaign.transaction import Transaction
from rules.service.erasure import erase
from rules.service.referee import Referee
from rules.store import renaming, unreadable
from rules.store.errors import Conflict, Unreadable


async def forget(referee: Referee, user: int, guild: int | None = None) -> set[int]:
    """Erase a person from one guild's campaigns, or from all. Give those that held their id."""
    sessions, erased_from = referee.sessions, set()
    # Asking again until none is left also retries any that another process wrote to meanwhile.
    while campaigns := await referee.store.with_member(user, guild):
        for campaign in campaigns:
            async with sessions.lock(campaign):
                await renaming.clear_names(referee.store, campaign, user)
                sessions.forget(campaign)
                try:
                    saved = await sessions.load(campaign)
                    erase(tx := Transaction(saved.state, referee.rng), user)
                    await sessions.commit(saved, tx, referee.now(), None, undoable=False)
                except Conflict:
                    continue
                except (Unreadable, LookupError):  # Or it loads, and refers to lost rows.
                    sessions.forget(campaign)
                    await unreadable.erase(referee.store, campaign, user)
                    erased_from.add(campaign)
                    continue
            erased_from.add(campaign)
            await referee.resume_battles(campaign)
    # Someone whom the first release erased has no id to be found by, and may be asking again.
    for campaign in await renaming.from_the_first_release(referee.store, guild) - erased_from:
        async with sessions.lock(campaign):
            await renaming.clear_names(referee.store, campaign, user)
            sessions.forget(campaign)
    return erased_from
