"""An action as the rows that save it, encoded before the database is touched."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from rules.model.campaign import Campaign
from rules.store import bounds, changes
from rules.store.database.compression import packed
from rules.store.records import Entry, Post, Saved
from rules.store.upgrades import FORMAT


class Commit(NamedTuple):
    """All that an action writes, encoded and checked."""

    journal: list[dict[str, object]]
    rows: list[changes.Encoded]
    size: int


def _encode_entry(entry: Entry) -> str:
    """Event by event, which is twice as quick, and lets other threads run during a long entry."""
    events = (f'{{"type":"{e.tag}",{changes.encode_checked(e)[1:]}' for e in entry.events)
    rest = changes.encode_checked(replace(entry, events=()))
    return rest.replace('"events":[]', f'"events":[{",".join(events)}]')


def _journal_row(entry: Entry, previous: str = "[]", post: Post | None = None) -> dict[str, object]:
    return {
        "version": entry.version,
        "format": FORMAT,
        "entry": packed(_encode_entry(entry)),
        "previous": packed(previous),
        "post": post and post.number,
        "post_channel": post and post.channel,
    }


def encode_start(state: Campaign, post: Post) -> Commit:
    rows = changes.encode_rows(changes.everything(state))
    return Commit([_journal_row(post.entry, post=post)], rows, changes.size(rows))


def encode_commit(
    before: Saved, after: Saved, changed: Sequence[changes.Change], entries: Sequence[Entry]
) -> Commit:
    """The last entry is the action's own. Any others are a log that it imports."""
    rows = changes.encode_rows([*changed, *changes.in_bookkeeping(before.state, after.state)])
    previous = changes.encode_previous(changed)
    growth = changes.size(rows) - changes.size(previous)
    size = before.size + growth
    if before.is_upgraded:
        rows = changes.encode_rows(changes.everything(after.state))
        size = changes.size(rows)
    bounds.require_room(size, growth)
    *imported, entry = entries
    post = next((post for post in after.posts if post.entry is entry), None)
    own = _journal_row(entry, changes.joined(previous), post)
    return Commit([*map(_journal_row, imported), own], rows, size)
