"""The last step for every card, which holds it to its budget whatever the campaign's size.

A card should fit by summing things up. If it is still too tall, long names are shortened, and then
its least relevant lines are left to Details.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import count

from bot.cards.card import (
    GAP,
    Button,
    Card,
    Line,
    Panel,
    Screen,
    Weight,
    ahead_of_menus,
)
from bot.cards.layout.budget import WIDTH, lines_height, room
from bot.cards.layout.length import elided
from bot.cards.layout.pages import Details, Page, paginate
from rules.events.stories.relevance import Relevance
from rules.service.view import View

SHORT_NAME = 26
_NAME_ENDING = 8  # Sister ships often differ only there.
_LONGEST_TITLE = 3 * WIDTH
_LEAST_PAGE = 6  # Rows that a list gets, however much else there is to say.
_WIDEST_PAGE_NUMBER = "page 999 of 999"


def long_names(view: View) -> frozenset[str]:
    state = view.state
    tables = (state.ships, state.fleets, state.places, state.systems, state.factions)
    names = [state.header.name, *(row.name for table in tables for row in table.values())]
    return frozenset(name for name in names if len(name) > SHORT_NAME)


def drawn_from(view: View, card: Card) -> Card:
    """Note on a card what `fitted` needs to know of its campaign."""
    card.names |= long_names(view)
    card.version = view.state.bookkeeping.version
    return card


def fitted(card: Card) -> Card:
    """As it is sent: one page of its list, within its budget, with the buttons to the rest."""
    card = _with_lines(card, _tidied)
    has_list = any(panel.items for panel in card.panels)
    footer = card.footer
    if has_list:
        card = replace(card, footer=_joined(footer, _WIDEST_PAGE_NUMBER))
    spare = _LEAST_PAGE if has_list else 0
    if room(card) < spare:
        card = with_short_names(card)
    is_too_tall = room(card) < spare
    if is_too_tall and card.source:
        card = _abridged(card, spare)
    buttons: list[Button] = []
    if has_list:
        card, buttons = _one_page(card, footer)
    has_working = card.details or card.story or is_too_tall
    if card.source and has_working and not isinstance(card.source, Details):
        buttons.append(
            Button("Details", Details(of=card.source, version=card.version), outlasts_board=True)
        )
    return replace(card, controls=ahead_of_menus(card.controls, *buttons))


def with_short_names(card: Card) -> Card:
    if not (names := sorted((n for n in card.names if len(n) > SHORT_NAME), key=len, reverse=True)):
        return card
    pattern = re.compile("|".join(map(re.escape, names)))

    def short(text: str) -> str:
        return pattern.sub(lambda found: elided(found[0], SHORT_NAME, _NAME_ENDING), text)

    card = _with_lines(
        card, lambda lines: [replace(x, text=short(x.text), lead=short(x.lead)) for x in lines]
    )
    panels = [replace(panel, title=short(panel.title)) for panel in card.panels]
    return replace(card, panels=panels, footer=short(card.footer))


def _with_lines(card: Card, change: Callable[[list[Line]], list[Line]]) -> Card:
    return replace(card, panels=[replace(p, lines=change(p.lines)) for p in card.panels])


def _tidied(lines: Iterable[Line]) -> list[Line]:
    """With no gap at either end, nor two together, nor one that a field makes anyway.

    Many encounters may ask the same of the same people, who need to read it only once.
    """
    kept: list[Line] = []
    pinged: set[Line] = set()
    for line in lines:
        if line.pings:
            if line in pinged:
                continue
            pinged.add(line)
        if line.weight is Weight.HEADING and kept[-1:] == [GAP]:
            kept.pop()
        if line != GAP or (kept and kept[-1] != GAP):
            kept.append(line)
    return kept[:-1] if kept[-1:] == [GAP] else kept


def _abridged(card: Card, spare: int) -> Card:
    """Lines go by relevance, wherever they stand, and the card says that they have."""
    panels = [replace(p, title=elided(p.title, _LONGEST_TITLE, WIDTH)) for p in card.panels]
    card = replace(card, panels=panels)
    lines = [line for panel in panels for line in panel.lines]
    kept = {n for n, line in enumerate(lines) if line.pings}
    left = room(_with_lines(card, lambda each: [line for line in each if line.pings])) - spare
    # Working never stays, since what came and went would seem to belong to the wrong line.
    news = [n for n, x in enumerate(lines) if n not in kept and x.relevance > Relevance.WORKING]
    if is_cut := lines_height(lines[n] for n in news) > left:
        left -= 1
    with_heading = _with_headings(panels)
    for number in sorted(news, key=lambda n: -lines[n].relevance):
        needed = with_heading.get(number, set()) - kept
        if len(needed) <= left and (rows := lines_height(lines[n] for n in needed)) <= left:
            kept, left = kept | needed, left - rows
    numbers = count()
    for panel in panels:
        panel.lines = [line for line in panel.lines if next(numbers) in kept]
    if is_cut and left >= 0:
        last = next((panel for panel in reversed(panels) if panel.lines), panels[0])
        last.lines.append(Line("… and more in Details"))
    return replace(card, panels=[p for p in panels if p.title or p.lines or p.picture or p.items])


def _with_headings(panels: list[Panel]) -> dict[int, set[int]]:
    """For each line but a heading, its number in the card and that of any heading over it."""
    found, numbers = {}, count()
    for panel in panels:
        over: set[int] = set()
        for line, number in zip(panel.lines, numbers, strict=False):
            if line.weight is Weight.HEADING:
                over = {number}
            else:
                found[number] = {number, *over}
    return found


def _one_page(card: Card, footer: str) -> tuple[Card, list[Button]]:
    listing = next(panel for panel in card.panels if panel.items)
    pages = paginate(listing.items, max(room(card), 1))
    number = min(max(card.page, 0), len(pages) - 1)  # The list may have shrunk since.
    shown = replace(listing, lines=_tidied(listing.lines + pages[number]), items=[])
    panels = [shown if panel is listing else panel for panel in card.panels]
    if len(pages) == 1:
        return replace(card, panels=panels, footer=footer), []
    if card.source is None:
        raise ValueError(f'"{listing.title}" has pages, so its card needs a source.')
    footer = _joined(footer, f"page {number + 1} of {len(pages)}")
    return replace(card, panels=panels, footer=footer), _page_buttons(
        card.source, number, len(pages)
    )


def _page_buttons(source: Screen, number: int, pages: int) -> list[Button]:
    turns = {"Previous": number - 1, "Next": number + 1}
    return [
        Button(label, Page(of=source, number=to)) for label, to in turns.items() if 0 <= to < pages
    ]


def _joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))
