"""What is written beside a ship: its tag, its troubles, the damage just taken and its hull."""

from bot.maps.battle.scene import DrawnShip
from bot.maps.drawing.canvas import Canvas
from bot.maps.drawing.geometry import Box
from bot.maps.drawing.labels import Label
from bot.maps.drawing.text import Style, Text
from bot.maps.drawing.theme import GOLD, WHITE
from bot.maps.ships.gauge import draw_gauge
from bot.maps.ships.marks import mark_sprite
from rules.model.combatant import Fate


class ShipLabel(Label):
    def __init__(self, ship: DrawnShip, *, small: bool) -> None:
        color = WHITE if ship.acting else ship.shown_as.color
        style, figure = (Style.SMALL_TAG, Style.SMALL_NAME) if small else (Style.TAG, Style.FIGURE)
        super().__init__(Text(ship.tag, style, color))
        self._marks = [mark_sprite(mark, 9 if small else 13) for mark in ship.marks]
        self._damage = Text(f"−{ship.damage}", figure, GOLD) if ship.damage else None
        self._hull = ship.hull if ship.fate is Fate.FIGHTING else None
        self._bar = 0 if self._hull is None else 7 if small else 13
        self.width += sum(mark.width for mark in self._marks)
        if self._damage:
            self.width += self._damage.width + 4
            self.height = self._damage.height
        self.width = max(self.width, 5 * self._bar)
        self.height += self._bar

    def write(self, canvas: Canvas, box: Box) -> None:
        middle = (box.top + box.bottom - self._bar) / 2 * 1j
        left = canvas.write_at(self.lines[0], box.left + 4 + middle, align=0).right
        for mark in self._marks:
            canvas.paste(mark, left + mark.width / 2 + middle)
            left += mark.width
        if self._damage:
            canvas.write_at(self._damage, left + 4 + middle, align=0)
        if self._hull:
            bar = Box(box.left + 4, box.bottom - self._bar, box.right - 4, box.bottom - 2)
            draw_gauge(canvas, bar, self._hull)
