"""Reading the journal: the log, one action's private report, and the export."""

from collections.abc import AsyncGenerator, Iterator
from dataclasses import replace
from functools import partial

from rules.campaign.visibility import Viewer, visible_events
from rules.events.base import Event
from rules.events.lifecycle import ImportedLine, topic_of
from rules.events.undo import Undone
from rules.files.attachments import Attachment, zipped_if_large
from rules.files.campaign.archive import write_export
from rules.files.chronicle import write_chronicle
from rules.files.spreadsheets import rows_of, write_roster
from rules.model.base import recast
from rules.model.campaign import Campaign
from rules.service.journal import recollection
from rules.service.journal.recollection import Logged, UndoTrail
from rules.service.referee import Referee
from rules.service.view import View
from rules.service.workers import by_size
from rules.store import changes
from rules.store.database.compression import unpacked_size
from rules.store.records import Entry, StoredEntry
from rules.store.upgrades.stored import Json
from rules.threads import computed

_LINE, _SHIP = 100, 1500  # About how many characters each takes in a file.
_BATCH = 50
_MOST_REWOUND = 200


async def log(
    referee: Referee, view: View, up_to: int | None = None
) -> AsyncGenerator[Logged, None]:
    """What the viewer saw of each action, newest first. Others get their turn between batches."""
    up_to = view.state.bookkeeping.version if up_to is None else up_to
    trail = UndoTrail(await _undo_top_at(referee, view, up_to))
    while batch := await referee.store.stored_entries(view.campaign, up_to=up_to, limit=_BATCH):
        for stored in batch:
            entry = await computed(partial(stored.read, partial(_may_concern, view.viewer)))
            stands = trail.stands(entry)
            if events := _seen(entry, view.viewer):
                yield Logged(entry.version, entry.at, entry.member, events, stands)
        up_to = entry.version - 1


def _may_concern(viewer: Viewer, event: Json) -> bool:
    """A year of a crowded campaign is mostly events that no player saw, and slow to read whole."""
    is_undo = event["type"] == Undone.tag  # Even one that was secret says what still stands.
    return is_undo or event["public"] or viewer.is_among(frozenset(event["seen_by"]))


async def _undo_top_at(referee: Referee, view: View, version: int) -> int | None:
    """The newest undoable action as it was after that version, which the next entry records."""
    bookkeeping = (await referee.sessions.peek(view.campaign)).state.bookkeeping
    if version >= bookkeeping.version:
        return bookkeeping.undo
    [following] = await referee.store.entries(view.campaign, up_to=version + 1, limit=1)
    return following.undo


async def recall(referee: Referee, view: View, week: int | None) -> list[Event]:
    """What is worth remembering since that week, or else since the last session. Oldest first."""
    actions, players = log(referee, view), view.state.player_factions
    if week is None:
        recalled = await recollection.since_last_session(actions, players, referee.now())
    else:
        recalled = await recollection.since_week(actions, players, week)
    return [event for action in reversed(recalled) for event in action.events]


async def report(referee: Referee, view: View, version: int) -> list[Event]:
    entries = await referee.store.entries(view.campaign, up_to=version, limit=1)
    return [event for entry in entries for event in visible_events(entry.events, view.viewer)]


async def as_of(referee: Referee, view: View, version: int) -> View | None:
    """The campaign as that action left it, for the same viewer; or None if it is too long ago."""
    saved = await referee.sessions.peek(view.campaign)
    later = range(saved.state.bookkeeping.version, version, -1)
    if len(later) > _MOST_REWOUND:
        return None
    state = saved.state.copy()
    for each in later:
        _, previous = await referee.store.reversal(view.campaign, each)
        await computed(partial(changes.write_back, state, previous))
    state.bookkeeping = replace(state.bookkeeping, version=version)
    return View(view.campaign, state, view.viewer)


async def chronicle(referee: Referee, view: View, filename: str) -> Attachment:
    journal, size = await _whole_journal(referee, view)
    state = view.state
    top = await _undo_top_at(referee, view, state.bookkeeping.version)
    name, players = state.header.name, state.player_factions
    text = await by_size(size, _chronicle, name, players, journal, top, view.viewer)
    return await computed(lambda: zipped_if_large(filename, text))


async def export(referee: Referee, view: View) -> list[Attachment]:
    view.viewer.require_gm()
    journal, size = await _whole_journal(referee, view)
    size += _SHIP * len(view.state.ships)
    return await by_size(size, _export, view.state, journal, view.viewer)


async def _whole_journal(referee: Referee, view: View) -> tuple[list[StoredEntry], int]:
    """With its size. It stays text until it is off the event loop."""
    journal = await referee.store.whole_journal(view.campaign, up_to=view.state.bookkeeping.version)
    return journal, sum(unpacked_size(entry.text) for entry in journal)


def _chronicle(
    name: str, players: frozenset[int], journal: list[StoredEntry], top: int | None, viewer: Viewer
) -> bytes:
    return write_chronicle(name, _all_seen(journal, top, viewer), players)


def _export(state: Campaign, journal: list[StoredEntry], viewer: Viewer) -> list[Attachment]:
    return write_export(state, _all_seen(journal, state.bookkeeping.undo, viewer))


def _all_seen(journal: list[StoredEntry], top: int | None, viewer: Viewer) -> Iterator[Event]:
    """Oldest first. What was undone stays in the log, as a line with no part in the story."""
    trail, entries = UndoTrail(top), (stored.read() for stored in reversed(journal))
    actions = [(_seen(entry, viewer), trail.stands(entry)) for entry in entries]
    for events, stands in reversed(actions):
        for event in events:
            yield event if stands else recast(event, ImportedLine, kind=topic_of(event), story="")


def _seen(entry: Entry, viewer: Viewer) -> list[Event]:
    played = (e for e in entry.events if e.is_logged)
    return visible_events(played, viewer)


async def export_roster(view: View) -> bytes:
    view.viewer.require_gm()
    return await by_size(_LINE * len(view.state.ships), write_roster, rows_of(view.state))
