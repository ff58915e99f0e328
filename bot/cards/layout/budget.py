"""How tall a card is on a phone, and how tall it may be."""

import textwrap
from collections.abc import Iterable
from functools import lru_cache

from bot.cards.card import Card, Line, Panel, Weight

WIDTH = 40
WITH_PICTURE, WITHOUT_PICTURE = 16, 26
# Allowances, in characters, for what each reader's Discord fills in. Two people share a row.
PERSON, MOMENT, CHANNEL = 18, 28, 24


@lru_cache(maxsize=256)  # Fitting a card measures each line several times.
def wrapped(text: str) -> tuple[str, ...]:
    """The rows that it takes on a phone."""
    if len(text) <= WIDTH and "\n" not in text:
        return (text,) if text else ()
    parts = (textwrap.wrap(part, WIDTH, break_on_hyphens=False) for part in text.split("\n"))
    return tuple(row for part in parts for row in part or [""])


def cut(text: str, rows: int) -> str:
    """As much of it as that many rows hold."""
    whole = wrapped(text)
    return text if len(whole) <= rows else f"{' '.join(whole[:rows])}…"


def line_height(line: Line) -> int:
    after = ["x" * PERSON for _ in line.users]
    if line.moment:
        after.append("x" * MOMENT)
    if line.channel:
        after.append("x" * CHANNEL)
    text = ": ".join(filter(None, (f"{line.lead} {line.text}".strip(), ", ".join(after))))
    return len(wrapped(f"↳ {text}" if line.weight is Weight.SMALL else text)) or 1


def lines_height(lines: Iterable[Line]) -> int:
    return sum(map(line_height, lines))


def _panel_height(panel: Panel) -> int:
    return len(wrapped(panel.title)) + lines_height(panel.lines)


def height(card: Card) -> int:
    """Its titles, lines, pings and footer. A list's items take whatever room those leave."""
    return sum(map(_panel_height, card.panels)) + len(wrapped(card.footer))


def budget(card: Card) -> int:
    return WITH_PICTURE if any(panel.picture for panel in card.panels) else WITHOUT_PICTURE


def room(card: Card) -> int:
    """How many more rows it could take. It is negative if the card is too tall."""
    return budget(card) - height(card)
