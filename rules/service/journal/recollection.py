"""Looking back over play: what still stands after undo, and where the last session began."""

from collections.abc import AsyncGenerator, Collection
from contextlib import aclosing
from datetime import datetime, timedelta
from typing import NamedTuple

from rules.events.base import Event
from rules.events.stories.highlights import is_memorable
from rules.events.undo import Undone
from rules.store.records import Entry

SESSION_BREAK = timedelta(hours=8)
_MOST_RECALLED = 2000  # Memorable events. No card or Details could use more.


class Logged(NamedTuple):
    """What one viewer saw of an action."""

    version: int
    at: datetime
    member: int | None
    events: list[Event]
    stands: bool  # It has not been undone.


class UndoTrail:
    """Tells the actions that stand from those that were undone, given each entry, newest first."""

    def __init__(self, top: int | None) -> None:
        self._standing = self._top_after = top
        self._taken_back: set[int | None] = set()

    def stands(self, entry: Entry) -> bool:
        is_step, self._top_after = entry.version == self._top_after, entry.undo
        if entry.version != self._standing:
            return not is_step
        self._standing = entry.undo
        if entry.version in self._taken_back:
            return False
        self._taken_back |= {e.out_of_turn for e in entry.events if isinstance(e, Undone)}
        return True


async def since_last_session(
    log: AsyncGenerator[Logged, None], players: Collection[int], now: datetime
) -> list[Logged]:
    """Newest first, back to the start of the last finished session in which anything mattered.

    Timers make no session, and neither does a GM's evening of preparation.
    """
    recalled: list[Logged] = []
    later, is_finished, has_mattered = now, False, False
    async with aclosing(memorable(log, players)) as actions:
        async for action in actions:
            if action.member is not None:
                if later - action.at >= SESSION_BREAK:
                    if has_mattered:
                        break
                    is_finished = True
                later = action.at
                has_mattered |= is_finished and bool(action.events)
            recalled.append(action)
    return recalled


async def since_week(
    log: AsyncGenerator[Logged, None], players: Collection[int], week: int
) -> list[Logged]:
    recalled: list[Logged] = []
    async with aclosing(memorable(log, players)) as actions:
        async for action in actions:
            events = [event for event in action.events if event.week >= week]
            recalled.append(action._replace(events=events))
            if len(events) < len(action.events):
                break
    return recalled


async def memorable(
    log: AsyncGenerator[Logged, None], players: Collection[int]
) -> AsyncGenerator[Logged, None]:
    """Each action, with only its events that stand and are worth remembering."""
    room = _MOST_RECALLED
    async with aclosing(log):
        async for action in log:
            events = [e for e in action.events if action.stands and is_memorable(e, players)]
            yield action._replace(events=events)
            if (room := room - len(events)) <= 0:
                return
