"""Reading the journal: the log, one action's private report, and the export."""

import asyncio
from collections.abc import AsyncGenerator
from typing import NamedTuple

from rules.campaign.sight import visible_events
from rules.files.campaign import syntax, writing
from rules.model.events import Event
from rules.service.actions.importing import PREVIEW
from rules.service.referee import Referee
from rules.service.reminders import REMINDER
from rules.service.view import View

EXPORTED_LOG_LINES = 5000
_BATCH = 50
_NOT_HISTORY = (REMINDER, PREVIEW, "waiting")


class Logged(NamedTuple):
    version: int
    member: int | None
    events: list[Event]


async def log(
    referee: Referee, view: View, up_to: int | None = None
) -> AsyncGenerator[Logged, None]:
    """What the viewer saw of each action, newest first."""
    up_to = view.state.desk.version if up_to is None else up_to
    while entries := await referee.store.entries(view.campaign, up_to=up_to, limit=_BATCH):
        for entry in entries:
            played = (event for event in entry.events if event.kind not in _NOT_HISTORY)
            if events := visible_events(played, view.viewer):
                yield Logged(entry.version, entry.member, events)
        up_to = entries[-1].version - 1


async def report(referee: Referee, view: View, version: int) -> list[Event]:
    entries = await referee.store.entries(view.campaign, up_to=version, limit=1)
    return [event for entry in entries for event in visible_events(entry.events, view.viewer)]


async def export(referee: Referee, view: View) -> bytes:
    view.require_gm()
    newest_first: list[Event] = []
    async for logged in log(referee, view):
        newest_first += reversed(logged.events)
        if len(newest_first) >= EXPORTED_LOG_LINES:
            break
    lines = newest_first[:EXPORTED_LOG_LINES][::-1]
    return await asyncio.to_thread(lambda: syntax.dump(writing.describe(view.state, lines)))
