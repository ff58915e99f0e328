"""What the store keeps beside a campaign's state."""

from dataclasses import dataclass, field
from datetime import datetime

from rules.model.base import value
from rules.model.campaign import Campaign
from rules.model.events import Event

# Raise this when old rows' JSON no longer fits the model. Undo stops at an older format.
JOURNAL_FORMAT = 1


@value
class Entry:
    """One action in the journal."""

    version: int
    at: datetime
    member: int | None  # None is the bot itself.
    events: tuple[Event, ...]
    rolled: bool = False
    undo: int | None = None  # The tops of the two stacks before it.
    redo: int | None = None


@value
class Post:
    """A public card that has yet to reach Discord."""

    number: int
    entry: Entry
    channel: int | None = None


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
