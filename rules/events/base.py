"""What every event has. All text is plain: whoever shows it escapes it."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import field, fields, replace
from enum import IntEnum, StrEnum
from functools import cache
from typing import ClassVar, NamedTuple, Protocol, TypeVar, dataclass_transform

from rules.model.base import value
from rules.model.forces import Fleet
from rules.model.rolls import Roll


class Rank(IntEnum):
    """How big a piece of news an event is, whoever reads it."""

    STEP = -1  # On the way to something else, so a title only if nothing else happened.
    DETAIL = 0
    NEWS = 1
    HEADLINE = 2
    OUTCOME = 3


class HarmSeverity(IntEnum):
    """How bad an event is for a ship or fleet that it is about."""

    NONE = 0
    MET = 1
    THREATENED = 2  # Attacked, fired on, or low on stores.
    DAMAGED = 3
    CRIPPLED = 4  # Or starving.
    LOST = 5


class Topic(StrEnum):
    """What a log can be narrowed to."""

    TRAVEL = "travel"
    BATTLE = "battle"
    LANDING = "landing"
    LOSSES = "losses"
    UPKEEP = "upkeep"
    TRADE = "trade"
    CHARACTERS = "characters"
    STORY = "story"
    OTHER = "other"


class _Row(Protocol):
    @property
    def id(self) -> int: ...

    @property
    def name(self) -> str: ...


class Subject(NamedTuple):
    """A ship, fleet, place or faction as it was at the time, since its row may change or go."""

    id: int
    name: str
    faction: int | None = None
    fleet: int | None = None  # The one that a ship is in, or a fleet's own id.

    @classmethod
    def of(cls, row: _Row, faction: int | None = None, fleet: int | None = None) -> "Subject":
        """A ship's row does not say whose it is, so give those, or use `ship_in`."""
        fleet = row.id if isinstance(row, Fleet) else getattr(row, "fleet", fleet)
        return cls(row.id, row.name, getattr(row, "faction", faction), fleet)

    @classmethod
    def ship_in(cls, ship: _Row, fleet: Fleet) -> "Subject":
        return cls(ship.id, ship.name, fleet.faction, fleet.id)

    @classmethod
    def each(cls, rows: Iterable[_Row]) -> tuple["Subject", ...]:
        return tuple(map(cls.of, rows))

    def __str__(self) -> str:
        return self.name


@value
class Event:
    tag: ClassVar[str]  # What it is stored under, which never changes.
    topic: ClassVar[Topic] = Topic.OTHER
    is_logged: ClassVar[bool] = True

    rolls: tuple[Roll, ...] = ()
    members: tuple[int, ...] = ()  # People to name after the text.
    pings: bool = False
    # These four are set as it is told.
    seen_by: frozenset[int] = frozenset()  # Factions. The GM sees everything.
    public: bool = False  # Every player faction saw it, so the table may.
    week: int = 0
    encounter: int | None = None  # The standoff, landing or battle that it is part of.

    @property
    def text(self) -> str:
        """One sentence, with no full stop."""
        raise NotImplementedError

    @property
    def in_retrospect(self) -> str:
        """For a recap or a chronicle, where it has no card around it and nothing is pending."""
        return self.text

    @property
    def rank(self) -> Rank:
        return Rank.DETAIL

    @property
    def harms(self) -> dict[Subject, HarmSeverity]:
        """The ships and fleets that it is bad for, and how bad."""
        return {}

    @property
    def subjects(self) -> tuple[Subject, ...]:
        """All that it is about: each field that holds a `Subject`, or a tuple of them."""
        kind: type = type(self)
        found: list[Subject] = []
        for name in _own_fields(kind):
            if isinstance(held := getattr(self, name), Subject):
                found.append(held)
            elif type(held) is tuple:
                found += [item for item in held if isinstance(item, Subject)]
        return tuple(found)

    def severity_for(self, factions: Collection[int]) -> HarmSeverity:
        felt = (harm for subject, harm in self.harms.items() if subject.faction in factions)
        return max(felt, default=HarmSeverity.NONE)

    def masked(self) -> "Event":
        """The event as a player sees it."""
        rolls = tuple(roll.masked() for roll in self.rolls)
        return self if rolls == self.rolls else replace(self, rolls=rolls)

    def __str__(self) -> str:
        working = "; ".join(map(str, self.rolls))
        return f"{self.text} ({working})" if working else self.text


@cache
def _own_fields(kind: type) -> list[str]:
    common = {each.name for each in fields(Event)}
    return [each.name for each in fields(kind) if each.name not in common]


E = TypeVar("E", bound=Event)

EVENT_TYPES: dict[str, type[Event]] = {}


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(field,))
def event(tag: str) -> Callable[[type[E]], type[E]]:
    """Make a subclass of `Event` a value that can be stored, under this tag."""

    def define(cls: type[E]) -> type[E]:
        if tag in EVENT_TYPES:
            raise TypeError(f"two events have the tag {tag}")
        EVENT_TYPES[tag] = made = value(cls)
        made.tag = tag
        return made

    return define


@event("note")
class Note(Event):
    """A minor remark, on which no rule, card or summary depends."""

    text: str = field()
    rank: Rank = Rank.DETAIL


@event("aside")
class Aside(Event):
    """A remark that is for its card alone, such as a line of a reminder or a preview."""

    is_logged = False

    text: str = field()
    rank: Rank = Rank.DETAIL
