"""What a message says, before it is fitted to Discord."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum, IntEnum
from typing import ClassVar

from bot.maps.picture import Picture
from rules.events.stories.relevance import Relevance
from rules.model.base import value
from rules.service.actions.base import Order
from rules.service.confirming import DeleteCampaign
from rules.service.reader import Reader
from rules.service.view import View


class Screen(ABC):
    """What a button shows, privately, without changing anything."""

    __slots__ = ()
    turns_page: ClassVar[bool] = False  # It replaces the private message that it is on.

    @abstractmethod
    async def show(self, view: View, reader: Reader) -> "Card | Form": ...


class Submission(ABC):
    """What a filled-in form asks for."""

    __slots__ = ()

    @abstractmethod
    def order(self, answers: Sequence[str]) -> Order: ...


@value
class Cancel:
    """The other answer to an "are you sure"."""


Target = Order | Screen | Submission | Cancel | DeleteCampaign


class Weight(Enum):
    SMALL = "small"
    PLAIN = "plain"
    STRONG = "strong"
    HEADING = "heading"  # It names an embed field, which holds the lines up to the next heading.


_BY_WEIGHT = {Weight.SMALL: Relevance.WORKING, Weight.STRONG: Relevance.IMPORTANT}


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    weight: Weight = Weight.PLAIN
    users: tuple[int, ...] = ()  # Named after the text, as are the moment and the channel.
    moment: datetime | None = None
    channel: int | None = None
    pings: bool = False
    lead: str = ""  # In bold, before the text.
    keep: Relevance | None = None  # Its relevance, if that is not its weight's.
    is_summary: bool = False  # Details has the same in full, and so leaves this out.

    @property
    def relevance(self) -> Relevance:
        if self.keep is not None:
            return self.keep
        return Relevance.WORKING if self == GAP else _BY_WEIGHT.get(self.weight, Relevance.ORDINARY)


def pointer(text: str, channel: int) -> Line:
    return Line(text, channel=channel, keep=Relevance.ESSENTIAL)


def small(text: str) -> Line:
    return Line(text, Weight.SMALL)


def strong(text: str) -> Line:
    return Line(text, Weight.STRONG)


def heading(text: str) -> Line:
    return Line(text, Weight.HEADING)


def section(title: str, lines: Sequence[Line]) -> list[Line]:
    """The lines under a heading, or nothing if there are none."""
    return [heading(title), *lines] if lines else []


GAP = Line("")


class Tone(IntEnum):
    CALM = 0x4F8FD6
    GOOD = 0x45A56A
    WARY = 0xE0A030
    DANGER = 0xD1493F
    QUIET = 0x7A8290


@dataclass(slots=True)
class Panel:
    title: str
    lines: list[Line] = field(default_factory=list)
    tone: Tone = Tone.CALM
    picture: Picture | None = None
    # A list of any length, paged below the lines. A card has one at most.
    items: list[list[Line]] = field(default_factory=list)


class Emphasis(Enum):
    PRIMARY = "primary"
    SECONDARY = "secondary"
    DANGER = "danger"


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    target: Target
    emphasis: Emphasis = Emphasis.SECONDARY
    outlasts_board: bool = False


@dataclass(frozen=True, slots=True)
class Option:
    label: str
    target: Target
    detail: str = ""


@dataclass(frozen=True, slots=True)
class Menu:
    placeholder: str
    options: list[Option]  # Any past MOST_OPTIONS are left off.


MOST_OPTIONS = 25


def ahead_of_menus(controls: list[Button | Menu], *added: Button | Menu) -> list[Button | Menu]:
    """A menu takes a whole row, and what does not fit on a message is left off."""
    at = next((n for n, control in enumerate(controls) if isinstance(control, Menu)), len(controls))
    return [*controls[:at], *added, *controls[at:]]


@dataclass(frozen=True, slots=True)
class Live:
    """Marks a card that takes the place of the last one with this key in its channel.

    A new edition is a new message. The last stays, with only its `outlasts_board` buttons.
    """

    key: str
    edition: int = 0


@dataclass(slots=True)
class Card:
    panels: list[Panel] = field(default_factory=list)
    controls: list[Button | Menu] = field(default_factory=list)
    footer: str = ""
    files: dict[str, bytes] = field(default_factory=dict)
    # Details shows the story in full, then the card's lines, and then the working behind them.
    story: Callable[[], list[Line]] | None = None  # Worded only if someone asks.
    details: list[Line] = field(default_factory=list)
    source: Screen | None = None  # What draws it again, for Details and for its other pages.
    page: int = 0
    version: int | None = None  # The campaign's when it was drawn, to which its Details go back.
    names: frozenset[str] = frozenset()  # What may be shortened to make it fit.
    live: Live | None = None
    epilogue: "Card | None" = None  # What the last edition's message becomes, if this is a new one.

    def extend(self, other: "Card") -> "Card":
        """A panel with no title carries on the one before it."""
        for panel in other.panels:
            if panel.title or not self.panels or self.panels[-1].picture:
                self.panels.append(panel)
            else:
                last = self.panels[-1]
                last.lines += [GAP, *panel.lines]
                last.items += panel.items
                last.picture = panel.picture
        self.controls += other.controls
        self.details += other.details
        self.live, self.epilogue = self.live or other.live, self.epilogue or other.epilogue
        return self


@dataclass(frozen=True, slots=True)
class FormField:
    label: str
    default: str = ""
    hint: str = ""
    is_long: bool = False
    is_required: bool = True


@dataclass(frozen=True, slots=True)
class Form:
    title: str
    fields: list[FormField]
    submission: Submission


def notice(title: str, *lines: str, tone: Tone = Tone.CALM) -> Card:
    return Card([Panel(title, [Line(line) for line in lines], tone)])


def users(view: View, members: tuple[int, ...]) -> tuple[int, ...]:
    """Discord ids for member numbers. Someone who has been erased has none."""
    known = view.state.members
    return tuple(known[member] for member in members if member in known)
