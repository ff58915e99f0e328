"""Details, and the pages of a list. Both draw their card again, so they outlive a restart."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import ClassVar

from pydantic import InstanceOf

from bot.cards.card import GAP, Card, Line, Panel, Screen, Tone, Weight, heading
from bot.cards.layout.budget import line_height, lines_height, wrapped
from rules.errors import Settled
from rules.model.base import value
from rules.service.reader import Reader
from rules.service.view import View


async def _drawn(screen: Screen, view: View, reader: Reader) -> Card:
    if not isinstance(card := await screen.show(view, reader), Card):
        raise Settled
    return card


class StaticScreen(Screen):
    """It is the same for everyone, and can be read where there is no campaign."""

    __slots__ = ()

    @abstractmethod
    def card(self) -> Card: ...

    async def show(self, view: View, reader: Reader) -> Card:
        return self.card()


@value
class Page(Screen):
    turns_page: ClassVar[bool] = True

    of: InstanceOf[Screen]
    number: int  # From 0.

    async def show(self, view: View, reader: Reader) -> Card:
        return replace(await _drawn(self.of, view, reader), source=self.of, page=self.number)

    def static_card(self) -> Card | None:
        return (
            replace(self.of.card(), page=self.number) if isinstance(self.of, StaticScreen) else None
        )


@value
class Details(Screen):
    """A card with nothing left out, drawn from the campaign as it was when the card was."""

    of: InstanceOf[Screen]
    version: int | None

    async def show(self, view: View, reader: Reader) -> Card:
        then = view if self.version is None else await reader.as_of(self.version)
        card = await _drawn(self.of, then or view, reader)
        lines = card.story() if card.story else []
        if then:  # A story is in the journal for good, but odds would be today's, not the card's.
            lines += _besides_story(card)
        if not lines:
            raise Settled("That card is too old for its Details. Ask for a new one.")
        items = items_of(replace(line, pings=False) for line in lines)
        title = next((panel.title for panel in card.panels if panel.title), "")
        panel = Panel(f"Details: {title}" if title else "Details", tone=Tone.QUIET, items=items)
        return Card([panel], source=self, names=card.names)


def _besides_story(card: Card) -> list[Line]:
    """A line that only sums up its working gives way to that working."""
    lines: list[Line] = []
    for number, panel in enumerate(card.panels):
        if said := [line for line in panel.lines if not line.is_summary]:
            lines += [heading(panel.title), *said] if number and panel.title else said
    return lines + card.details


def items_of(lines: Iterable[Line]) -> list[list[Line]]:
    """Working stays with the line above it, and a heading with the line below."""
    items: list[list[Line]] = []
    for line in lines:
        if items and (line.weight is Weight.SMALL or items[-1][-1].weight is Weight.HEADING):
            items[-1].append(line)
        else:
            items.append([line])
    return items


def paginate(items: Iterable[Sequence[Line]], room: int) -> list[list[Line]]:
    """Pages of at most `room` rows. An item is split only if no page could hold it."""
    pages: list[list[Line]] = [[]]
    left = room
    for item in items:
        is_whole = lines_height(item) <= room
        parts = [item] if is_whole else [[part] for line in item for part in _split(line, room)]
        for part in parts:
            if (needed := lines_height(part)) > left and pages[-1]:
                pages.append([])
                left = room
            if pages[-1] or list(part) != [GAP]:
                pages[-1] += part
                left -= needed
    return [page for page in pages if page] or [[]]


def _split(line: Line, room: int) -> Iterator[Line]:
    if line_height(line) <= room:
        yield line
        return
    rows, step = wrapped(f"{line.lead} {line.text}".strip()), max(1, room // 2)
    for start in range(0, len(rows), step):
        yield Line(" ".join(rows[start : start + step]), line.weight)
    for start in range(0, len(line.users), step):
        yield Line("", users=line.users[start : start + step])
