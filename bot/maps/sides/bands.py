"""One side as a band of the picture. The fewer its ships, the larger each is drawn."""

import math
from collections.abc import Sequence

from bot.maps.allegiance import Allegiance, badge
from bot.maps.drawing.canvas import Canvas
from bot.maps.drawing.frame import KeyEntry, paint_key, star_field
from bot.maps.drawing.geometry import Box, Point
from bot.maps.drawing.text import Style, Text, fitted, legible
from bot.maps.drawing.theme import GOLD, MARGIN, MUTED, PANEL, SPACE, WHITE, WIDTH
from bot.maps.names import drawn_name
from bot.maps.ships.marks import Mark, mark_sprite
from bot.maps.ships.silhouettes import ship_sprite
from bot.maps.sides.lineup import Lineup, LineupShip, Status
from rules.model.geography import Cargo

_HEADING = 68
_PADDING = 14
_LINE = 37
_MOST_PORTRAITS = 3
_PORTRAIT_RADIUS, _PORTRAIT_HEIGHT = 76, 142
_MOST_LISTED, _LISTED_OF_MANY = 8, 4
_LISTED_RADIUS, _LISTED_WIDTH = 40, 132
_FEW_UNNAMED = 30
_MOST_UNNAMED = 120
_WRECKED = Status.DESTROYED, Status.SALVAGE


def paint_side(side: Lineup, degrees: int) -> list[Canvas]:
    """Its ships point along `degrees`."""
    ships = side.ships
    if len(ships) <= _MOST_PORTRAITS:
        return [_heading(side), _portraits(side, degrees)]
    if len(ships) <= _MOST_LISTED:
        return [_heading(side), _listed(side, ships, degrees)]
    named, others = ships[:_LISTED_OF_MANY], ships[_LISTED_OF_MANY:]
    bands = [_heading(side), _listed(side, named, degrees), _unnamed(side, others, degrees)]
    if side.tally.keys() == {Status.READY}:
        return bands
    tally: list[KeyEntry] = [
        (status.mark and mark_sprite(status.mark), f"{number:,} {status.words}")
        for status, number in side.tally.items()
    ]
    return [*bands, paint_key(tally, background=SPACE)]


def _heading(side: Lineup) -> Canvas:
    canvas, middle = Canvas(_HEADING, PANEL), (_HEADING - 4) / 2 * 1j
    canvas.fill_box(Box(0, _HEADING - 4, WIDTH, _HEADING), side.allegiance.color)
    canvas.paste(badge(side.allegiance, 16), MARGIN + 14 + middle)
    note = Text(side.verdict or side.size, Style.NAME, GOLD)
    right = canvas.write_at(note, WIDTH - MARGIN + middle, align=1).left
    left = MARGIN + 44
    title = fitted(side.title, Style.TITLE, WHITE, right - left - MARGIN)
    canvas.write_at(title, left + middle, align=0)
    return canvas


def _portraits(side: Lineup, degrees: int) -> Canvas:
    width = WIDTH // max(len(side.ships), 1)
    captions = [_caption(ship, width - 16) for ship in side.ships]
    top = _PADDING + _PORTRAIT_HEIGHT
    canvas = star_field(top + _LINE * max(map(len, captions), default=0) + _PADDING)
    for column, (ship, caption) in enumerate(zip(side.ships, captions, strict=True)):
        middle = (column + 0.5) * width
        center = complex(middle, _PADDING + _PORTRAIT_HEIGHT / 2)
        _draw_ship(canvas, side, ship, center, _PORTRAIT_RADIUS, degrees)
        for row, line in enumerate(caption):
            canvas.write_at(line, complex(middle, top + (row + 0.45) * _LINE))
    return canvas


def _listed(side: Lineup, ships: Sequence[LineupShip], degrees: int) -> Canvas:
    width = WIDTH // 2
    captions = [_caption(ship, width - _LISTED_WIDTH - 8) for ship in ships]
    pairs = [captions[first : first + 2] for first in range(0, len(captions), 2)]
    heights = [_LINE * max(2, *map(len, pair)) + _PADDING for pair in pairs]
    canvas = star_field(sum(heights) + _PADDING)
    for number, (ship, caption) in enumerate(zip(ships, captions, strict=True)):
        row, column = divmod(number, 2)
        middle = complex(column * width, _PADDING / 2 + sum(heights[:row]) + heights[row] / 2)
        _draw_ship(canvas, side, ship, middle + _LISTED_WIDTH / 2, _LISTED_RADIUS, degrees)
        for place, line in enumerate(caption):
            below = (place - (len(caption) - 1) / 2) * _LINE
            canvas.write_at(line, middle + complex(_LISTED_WIDTH, below), align=0)
    return canvas


def _unnamed(side: Lineup, ships: Sequence[LineupShip], degrees: int) -> Canvas:
    shown = ships[:_MOST_UNNAMED]
    across, radius, height = (10, 24, 48) if len(shown) <= _FEW_UNNAMED else (16, 16, 33)
    canvas = Canvas(math.ceil(len(shown) / across) * height + _PADDING)
    step = (WIDTH - MARGIN) / across
    for number, ship in enumerate(shown):
        row, column = divmod(number, across)
        center = complex(MARGIN / 2 + (column + 0.5) * step, (row + 0.5) * height)
        _draw_ship(canvas, side, ship, center, radius, degrees)
    return canvas


def _draw_ship(
    canvas: Canvas, side: Lineup, ship: LineupShip, center: Point, radius: int, degrees: int
) -> None:
    status = ship.status
    shown_as = Allegiance.WRECK if status in _WRECKED else side.allegiance
    is_adrift = status in (Status.CRIPPLED, Status.CAPTURED, Status.DESTROYED)
    canvas.paste(ship_sprite(ship.ship_class, shown_as, radius, degrees, is_adrift), center)
    size = max(11, radius * 3 // 10)
    if status is Status.DESTROYED:
        canvas.paste(mark_sprite(Mark.BLAST, max(size, radius * 2 // 3)), center)
    elif status.mark:
        canvas.paste(mark_sprite(status.mark, size), center + radius * (0.4 - 0.4j))
    if ship.aboard:
        canvas.paste(mark_sprite(Mark.PEOPLE, size), center + radius * (-0.05 - 0.55j))


def _caption(ship: LineupShip, width: int) -> list[Text]:
    status = ship.status
    lines = [fitted(drawn_name(ship.row), Style.TAG, WHITE, width)]
    if status is not Status.READY:
        style = Style.NOTE if status is Status.UNHARMED else Style.TAG
        lines.append(fitted(status.words, style, status.color, width))
    if ship.ratings:
        lines.append(fitted(ship.ratings, Style.NOTE, MUTED, width))
    if people := [item for item in ship.aboard if item.is_person]:
        first, others = legible(people[0].name, people[0].kind), len(people) - 1
        lines.append(fitted(first + f" & {others} more" * bool(others), Style.NOTE, GOLD, width))
    if troops := sum(item.amount for item in ship.aboard if item.kind is Cargo.TROOPS):
        lines.append(fitted(f"{troops:,} troops", Style.NOTE, GOLD, width))
    return lines
