"""What the store keeps beside a campaign's state."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from rules.events.stored import StoredEvent
from rules.model.base import adapter, value
from rules.model.campaign import Campaign
from rules.store.database.compression import unpacked
from rules.store.upgrades import upgrade_entry
from rules.store.upgrades.stored import Json


@value
class Entry:
    """One action in the journal."""

    version: int
    at: datetime
    member: int | None  # None is the bot itself.
    events: tuple[StoredEvent, ...]
    rolled: bool = False
    undo: int | None = None  # The tops of the two stacks before it.
    redo: int | None = None


class StoredEntry(NamedTuple):
    """An entry as its text, which is quick to fetch and to hand to a worker."""

    text: str
    stored_in: int

    def read(self, is_wanted: Callable[[Json], bool] | None = None) -> Entry:
        """With all of its events, or only some, which is quicker."""
        # A hook in Python lets other threads run during a long entry.
        parsed = json.loads(unpacked(self.text), object_hook=lambda each: each)
        data = upgrade_entry(parsed, self.stored_in)
        data["events"] = list(filter(is_wanted, data["events"]))
        entry: Entry = adapter(Entry).validate_python(data)
        return entry


@value
class Post:
    """A public card that has yet to reach Discord."""

    number: int
    entry: Entry
    channel: int | None = None


@value
class Report:
    """A faction's own card that has yet to reach Discord."""

    faction: int
    entry: Entry


@value
class SavedLink:
    """A channel, thread or message that a campaign uses."""

    channel: int
    message: int | None = None
    detail: str = ""


@value
class Home:
    guild: int
    channel: int
    ended: bool = False
    wake_at: float | None = None


@dataclass(slots=True)
class Saved:
    """A campaign as last committed."""

    id: int
    home: Home
    state: Campaign
    posts: list[Post] = field(default_factory=list)
    size: int = 0  # The bytes of the game's rows.
    is_upgraded: bool = False  # Its rows are in an older format, until the next commit.
    reports: list[Report] = field(default_factory=list)
    links: dict[str, SavedLink] = field(default_factory=dict)
    # The state as each set of factions sees it, kept from the first time that one looks.
    redactions: dict[frozenset[int], Campaign] = field(
        default_factory=dict, init=False, compare=False, repr=False
    )
