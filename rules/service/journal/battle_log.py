"""What has happened in a tactical battle, read back from the journal for its board."""

from collections.abc import AsyncIterator

from rules.campaign.visibility import visible_events
from rules.events.base import Event
from rules.events.tactical.turns import BattleJoined, RoundBegan
from rules.service.referee import Referee
from rules.service.view import View
from rules.store.records import Entry

_BATCH = 8
_MOST_ACTIONS = 1000


async def actions_since(
    referee: Referee, view: View, battle: int, round_number: int
) -> list[list[Event]]:
    """What the viewer saw of each action, from the one in which that round began. Oldest first."""
    actions: list[list[Event]] = []
    async for entry in _in_effect(referee, view.campaign):
        events = [each for each in entry.events if each.encounter == battle and each.is_logged]
        if seen := visible_events(events, view.viewer):
            actions.append(seen)
        if any(_begins(event, round_number) for event in events):
            break
    return actions[::-1]


def _begins(event: Event, round_number: int) -> bool:
    is_round = isinstance(event, RoundBegan) and event.round <= round_number
    return is_round or isinstance(event, BattleJoined)


async def _in_effect(referee: Referee, campaign: int) -> AsyncIterator[Entry]:
    """Newest first, following the undo stack past whatever has been taken back."""
    bookkeeping = (await referee.sessions.peek(campaign)).state.bookkeeping
    up_to, top, after = bookkeeping.version, bookkeeping.undo, bookkeeping.undo
    oldest = up_to - _MOST_ACTIONS
    while up_to > oldest and (
        entries := await referee.store.entries(campaign, up_to=up_to, limit=_BATCH)
    ):
        for entry in entries:
            # One that changed nothing, such as a hail, left the stack as it found it.
            if entry.version == top or entry.undo == after == top:
                yield entry
                top = entry.undo
            after = entry.undo
        up_to = entries[-1].version - 1
