"""The last step for every card, which holds it to its budget whatever the campaign's size.

A card should fit by summing things up. If it is still too tall, long names are shortened, and then
its least important lines are left to Details.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from bot.cards.card import GAP, Button, Card, Line, Menu, Priority, Screen, Weight
from bot.cards.layout.budget import WIDTH, line_height, room
from bot.cards.layout.pages import Details, Page, paginate
from bot.cards.length import elided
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
    return replace(card, controls=_with_buttons(card.controls, buttons))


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
    """With no gap at either end, nor two together, nor one that a field makes anyway."""
    kept: list[Line] = []
    for line in lines:
        if line.weight is Weight.HEADING and kept[-1:] == [GAP]:
            kept.pop()
        if line != GAP or (kept and kept[-1] != GAP):
            kept.append(line)
    return kept[:-1] if kept[-1:] == [GAP] else kept


def _abridged(card: Card, spare: int) -> Card:
    """Lines go by priority, wherever they stand, and the card says that they have."""
    panels = [replace(p, title=elided(p.title, _LONGEST_TITLE, WIDTH)) for p in card.panels]
    card = replace(card, panels=panels)
    left = room(_with_lines(card, lambda lines: [x for x in lines if x.pings])) - spare
    places = [(p, n) for p, panel in enumerate(panels) for n in range(len(panel.lines))]
    lines = {(p, n): panels[p].lines[n] for p, n in places}
    kept = {place for place, line in lines.items() if line.pings}
    headings = [place for place, line in lines.items() if line.weight is Weight.HEADING]
    news = [x for x in lines.values() if not x.pings and x.priority > Priority.WORKING]
    if is_cut := sum(map(line_height, news)) > left:
        left -= 1
    for place in sorted(lines.keys() - kept, key=lambda place: (-lines[place].priority, place)):
        line = lines[place]
        # Working that came and went would seem to belong to the wrong line.
        if line.priority > Priority.WORKING and line.weight is not Weight.HEADING:
            needed = {place, *_heading_over(headings, place)} - kept
            if (rows := sum(line_height(lines[each]) for each in needed)) <= left:
                kept, left = kept | needed, left - rows
    panels = [
        replace(panel, lines=[x for n, x in enumerate(panel.lines) if (p, n) in kept])
        for p, panel in enumerate(panels)
    ]
    if is_cut and left >= 0:
        last = next((panel for panel in reversed(panels) if panel.lines), panels[0])
        last.lines.append(Line("… and more in Details"))
    return replace(card, panels=[p for p in panels if p.title or p.lines or p.picture or p.items])


def _heading_over(headings: list[tuple[int, int]], place: tuple[int, int]) -> list[tuple[int, int]]:
    return [each for each in headings if each[0] == place[0] and each < place][-1:]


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
    return replace(card, panels=panels, footer=footer), _turns(card.source, number, len(pages))


def _turns(source: Screen, number: int, count: int) -> list[Button]:
    turns = {"Previous": number - 1, "Next": number + 1}
    return [
        Button(label, Page(of=source, number=to)) for label, to in turns.items() if 0 <= to < count
    ]


def _joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def _with_buttons(controls: list[Button | Menu], buttons: list[Button]) -> list[Button | Menu]:
    """After the card's own buttons, and ahead of its menus, which take a row each."""
    at = next((n for n, control in enumerate(controls) if isinstance(control, Menu)), len(controls))
    return [*controls[:at], *buttons, *controls[at:]]
