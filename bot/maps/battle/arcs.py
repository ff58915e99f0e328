"""Where the acting ship's guns reach."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.maps.battle.scene import degrees
from bot.maps.battle.viewport import Viewport
from bot.maps.drawing.canvas import Canvas
from bot.maps.drawing.geometry import Point, arc
from bot.maps.drawing.labels import Label
from bot.maps.drawing.text import Style, Text
from bot.maps.drawing.theme import WIDTH, Color, dim
from rules.model.combatant import Combatant, Heading
from rules.tactical.geometry import Arc, mount_arcs
from rules.tactical.ship.components import works
from rules.tactical.ship.stats import halved
from rules.tactical.weapons.firing import GUNS, reach

_OPACITY = 0.04  # Of each band. They lie on top of each other, so the nearest is the brightest.


class Coverage(NamedTuple):
    """The range bands, in VU, of the longest working gun that fires into a quarter."""

    turn: int  # Degrees from the prow to the middle of the quarter.
    short: int
    normal: int
    long: int


def coverage(ship: Combatant) -> Iterator[Coverage]:
    guns = [gun for gun in ship.sheet.weapons if gun.kind in GUNS and works(ship.sheet, gun.name)]
    for number, quarter in enumerate(Arc):
        bearing = [gun for gun in guns if quarter in mount_arcs(gun.mount, ship.ship_class)]
        if best := max(bearing, key=lambda gun: gun.range, default=None):
            yield Coverage(90 * number, halved(best.range), best.range, reach(best))


class FieldOfFire(NamedTuple):
    at: complex
    heading: Heading
    quarters: tuple[Coverage, ...]
    true_distance: bool
    color: Color

    def draw(self, canvas: Canvas, view: Viewport) -> None:
        center = view.pixel(self.at)
        for quarter in self.quarters:
            short, normal, long = (self._edge(view, quarter, band) for band in quarter[1:])
            for edge in long, normal, short:
                canvas.fill_area([center, *edge], self.color, _OPACITY)
            canvas.stroke([center, *long, center], dim(self.color, 0.25), 2)
            canvas.stroke(normal, dim(self.color, 0.37), 2)

    def draw_ranges(self, canvas: Canvas, view: Viewport) -> None:
        """Write each different range once, on the edge that it belongs to."""
        written = set()
        for quarter in self.quarters:
            for band in quarter.normal, quarter.long:
                if band not in written:
                    label = Label(Text(f"{band} VU", Style.NOTE, dim(self.color, 0.8)))
                    edge = self._edge(view, quarter, band)
                    middle = edge[len(edge) // 2]
                    spots = middle, (middle + edge[0]) / 2, (middle + edge[-1]) / 2
                    if box := canvas.room.take_first(map(label.at, spots)):
                        label.draw(canvas, box)
                        written.add(band)

    def _edge(self, view: Viewport, quarter: Coverage, band: int) -> list[Point]:
        """The far side of the last squares in range: straight, unless distances are true."""
        center, facing = view.pixel(self.at), self.heading.turned(quarter.turn)
        radius = min((band + 0.5) * view.scale, 2 * WIDTH)  # Any farther is as far out of sight.
        if self.true_distance:
            return arc(center, radius, degrees(facing) - 45, degrees(facing) + 45)
        steps = (facing.turned(turn).step for turn in (-45, 0, 45))
        return [center + complex(east, -north) * radius for east, north in steps]
