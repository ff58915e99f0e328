"""The ships' names and hulls under the map: a column for each side."""

from collections.abc import Collection, Sequence

from bot.maps.allegiance import Allegiance
from bot.maps.battle.scene import DrawnShip
from bot.maps.drawing.canvas import Canvas
from bot.maps.drawing.geometry import Box
from bot.maps.drawing.text import Style, Text, fitted
from bot.maps.drawing.theme import MARGIN, MUTED, PANEL, WHITE, WIDTH
from bot.maps.ships.gauge import draw_gauge
from bot.maps.ships.marks import MARK_RADIUS, mark_sprite
from rules.model.combatant import Fate

_SIDES = Allegiance.PLAYER, Allegiance.HOSTILE
_COLUMN = (WIDTH - 4 * MARGIN) // 2
_PADDING = 10
_MOST_ROWS = 6
_ROWS_OF_MANY = 4
_ROW = 60
_BAR = 12


def paint_roster(ships: Collection[DrawnShip]) -> Canvas:
    columns = [[ship for ship in ships if ship.allegiance is side] for side in _SIDES]
    rows = max(len(column) if len(column) <= _MOST_ROWS else _ROWS_OF_MANY for column in columns)
    canvas = Canvas(rows * _ROW + _PADDING, PANEL)
    for number, column in enumerate(columns):
        left = MARGIN + number * (_COLUMN + 2 * MARGIN)
        boxes = [
            Box(left, top, left + _COLUMN, top + _ROW) for top in range(_PADDING, rows * _ROW, _ROW)
        ]
        if len(column) > rows:
            _draw_tally(canvas, column, boxes.pop())
            column.sort(key=_urgency)
        for ship, box in zip(column, boxes, strict=False):
            _draw_row(canvas, ship, box)
    return canvas


def _urgency(ship: DrawnShip) -> tuple[bool, int, bool, int]:
    return not ship.acting, -ship.damage, not ship.on_map, -len(ship.marks)


def _draw_tally(canvas: Canvas, column: Sequence[DrawnShip], box: Box) -> None:
    fighting = sum(ship.fate is Fate.FIGHTING for ship in column)
    words = f"{fighting} of {len(column)} still fighting"
    canvas.write(fitted(words, Style.NOTE, MUTED, box.width), box.corner + 6j)


def _draw_row(canvas: Canvas, ship: DrawnShip, box: Box) -> None:
    middle, right = (box.top + Style.TAG.line_height / 2) * 1j, box.right
    if absence := ship.absence:
        right = canvas.write_at(Text(absence, Style.NOTE, MUTED), right + middle, align=1).left
    elif ship.hull:
        figure = Text(ship.hull.figure, Style.TAG, WHITE)
        right = canvas.write_at(figure, right + middle, align=1).left
        top = box.top + figure.height + 2
        draw_gauge(canvas, box._replace(top=top, bottom=top + _BAR), ship.hull)
        for mark in ship.marks[:2]:
            right -= 2 * MARK_RADIUS + 4
            canvas.paste(mark_sprite(mark), right + MARK_RADIUS + middle)
    color = WHITE if ship.acting else ship.shown_as.color
    canvas.write(fitted(ship.title, Style.TAG, color, right - box.left - 6), box.corner)
