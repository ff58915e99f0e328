"""What surrounds every map: the title above, the stars behind and the key below."""

import random
from collections.abc import Iterable, Sequence
from functools import cache

from PIL import Image

from bot.maps.drawing.canvas import Canvas
from bot.maps.drawing.geometry import Box
from bot.maps.drawing.text import Style, Text, fitted
from bot.maps.drawing.theme import GOLD, MARGIN, MUTED, PANEL, WHITE, WIDTH, Color, dim

HEADER = 76
_KEY_ROW = 42
_KEY_PADDING = 8
_SYMBOL = 36
_KEY_GAP = 14
_STARS_PER_SQUARE = 110

KeyEntry = tuple[Image.Image | None, str]


def draw_title(canvas: Canvas, title: str, note: str) -> None:
    canvas.room.take(Box(0, 0, WIDTH, HEADER + 4))
    canvas.fill_box(Box(0, 0, WIDTH, HEADER), PANEL)
    canvas.fill_box(Box(0, HEADER - 2, WIDTH, HEADER), dim(GOLD, 0.62))
    aside = Text(note, Style.NAME, GOLD)
    left = canvas.write(aside, complex(WIDTH - MARGIN - aside.width, 19)).left
    canvas.write(fitted(title, Style.TITLE, WHITE, left - 2 * MARGIN), complex(MARGIN, 12))


def star_field(height: int) -> Canvas:
    canvas = Canvas(height)
    for top in range(0, height, WIDTH):
        for box, color in _stars():
            canvas.fill_box(Box(box.left, box.top + top, box.right, box.bottom + top), color)
    return canvas


@cache
def _stars() -> list[tuple[Box, Color]]:
    rng = random.Random(0)
    stars = []
    for _ in range(_STARS_PER_SQUARE):
        center, size = complex(rng.random(), rng.random()) * WIDTH, rng.choice((1, 2, 2))
        stars.append((Box.at(center, size, size), dim(MUTED, rng.uniform(0.2, 0.65))))
    return stars


def paint_key(entries: Iterable[KeyEntry], background: Color = PANEL) -> Canvas:
    """Symbols with their meanings, flowed into rows."""
    rows = _flow(entries)
    canvas = Canvas(len(rows) * _KEY_ROW + 2 * _KEY_PADDING, background)
    for number, row in enumerate(rows):
        middle = _KEY_PADDING + (number + 0.5) * _KEY_ROW
        for left, symbol, text in row:
            if symbol:
                canvas.paste(symbol, complex(left - _SYMBOL / 2 - 3, middle))
            canvas.write(text, complex(left, middle - text.height / 2))
    return canvas


def _flow(entries: Iterable[KeyEntry]) -> Sequence[list[tuple[int, Image.Image | None, Text]]]:
    """Rows of entries, each with the left edge of its text."""
    rows: list[list[tuple[int, Image.Image | None, Text]]] = []
    left = WIDTH
    for symbol, meaning in entries:
        indent = _SYMBOL if symbol else 0
        text = fitted(meaning, Style.NOTE, MUTED, WIDTH - 2 * MARGIN - indent)
        if left + indent + text.width > WIDTH - MARGIN:
            rows.append([])
            left = MARGIN
        rows[-1].append((left + indent, symbol, text))
        left += indent + text.width + _KEY_GAP
    return rows
