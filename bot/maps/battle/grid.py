"""All that moves on the grid: ships, ordnance, shots and plans, and their labels."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from bot.maps.battle.attacks import Attacks, Impact, Strike
from bot.maps.battle.scene import DrawnOrdnance, DrawnPlan, DrawnShip, degrees, position
from bot.maps.battle.ship_label import ShipLabel
from bot.maps.battle.spacing import moved_apart
from bot.maps.battle.viewport import Viewport, draw_grid
from bot.maps.drawing.canvas import Canvas
from bot.maps.drawing.frame import star_field
from bot.maps.drawing.geometry import Box, Point, arc, unit
from bot.maps.drawing.labels import Label
from bot.maps.drawing.text import Style, Text, fitted, legible
from bot.maps.drawing.theme import BLUE, GREEN, ORANGE, SPACE, VIOLET, WHITE, Color, dim, mix
from bot.maps.ships.marks import Mark, mark_sprite
from bot.maps.ships.silhouettes import (
    ORDNANCE_RADIUS,
    ordnance_sprite,
    planned_sprite,
    reticle_sprite,
    ship_sprite,
)
from rules.model.combatant import Fate

CROWD = 16  # More ships than this get small labels, and their misses are left out.
_RADII = ((2, 56), (4, 48), (8, 40), (CROWD, 30), (32, 22))  # Each for up to so many ships.
_LEAST_RADIUS = 18
_LEADERS = (22, 44, 72, 104)
_NEAR = 300  # No label reaches a ship this far from its own.
_MOST_COUNTED = 16
_TURN_STEP = 15  # Degrees. A replay's ships turn smoothly enough, with few sprites.
_PLAN_COLORS = WHITE, GREEN, VIOLET
_PLAN_LABEL_WIDTH = 260


class PlanLabel(Label):
    """Dark on light, like the button that it stands for."""

    def __init__(self, words: str, color: Color) -> None:
        super().__init__(fitted(legible(words, "Plan"), Style.TAG, SPACE, _PLAN_LABEL_WIDTH))
        self.color = color
        self.width += 12

    def draw(self, canvas: Canvas, box: Box) -> None:
        canvas.fill_rounded(box, self.color)
        self.write(canvas, box)


class GridDrawing:
    """Starts as an empty grid. Whatever lies under the ships is drawn on it before them."""

    def __init__(self, view: Viewport, ships: int) -> None:
        self.view = view
        self.canvas = star_field(view.height)
        self._ships = ships
        self._radius = next((radius for most, radius in _RADII if ships <= most), _LEAST_RADIUS)
        self._centers: dict[int, Point] = {}
        draw_grid(self.canvas, view)

    def draw_forces(
        self,
        on_map: Iterable[DrawnShip],
        ordnance: Sequence[DrawnOrdnance],
        attacks: Attacks | None = None,
        plans: Sequence[DrawnPlan] = (),
    ) -> None:
        ships = {each.id: each for each in sorted(on_map, key=lambda ship: ship.acting)}
        acting = next((ship for ship in ships.values() if ship.acting), None)
        offers = list(zip(plans, _PLAN_COLORS, strict=False)) if acting else []
        ends, spots = self._find_spots(ships, ordnance, [plan for plan, _ in offers])
        attacks = attacks or Attacks()
        strikes = [each for each in attacks.best_strikes() if self._is_shown(each)]

        for square, radius in attacks.blasts:
            self._draw_blast(position(square), radius)
        for ship in ships.values():
            self._draw_trail(ship)
        if acting:
            for (plan, color), end in reversed(list(zip(offers, ends, strict=True))):
                self._draw_plan(acting, plan, end, color)
        struck = [self._draw_shot(strike, ships) for strike in strikes]
        self._draw_ordnance(ordnance, spots)
        for ship in ships.values():
            self._draw_ship(ship)
        for strike, spot in zip(strikes, struck, strict=True):
            if strike.impact is Impact.HIT:
                self.canvas.paste(mark_sprite(Mark.BLAST, self._radius * 2 // 5), spot)

        self._draw_ship_labels(ships.values())
        for (plan, color), end in zip(offers, ends, strict=True):
            self._draw_plan_label(plan, end, color)
        self._draw_counts(ordnance, spots)

    @property
    def _plan_radius(self) -> int:
        return self._radius * 3 // 4

    def _find_spots(
        self,
        ships: dict[int, DrawnShip],
        ordnance: Sequence[DrawnOrdnance],
        plans: Sequence[DrawnPlan],
    ) -> tuple[list[Point], list[Point]]:
        """Settle where the ships are drawn, and give the spots of the plans and the ordnance."""
        things = [
            *((ship.at, self._radius) for ship in ships.values()),
            *((position(plan), self._plan_radius) for plan in plans),
            *((token.at, ORDNANCE_RADIUS) for token in ordnance),
        ]
        discs = [(self.view.pixel(at), radius * 0.95) for at, radius in things]
        spots = moved_apart(discs, self.view.box)
        self._centers = dict(zip(ships, spots, strict=False))
        others = spots[len(ships) :]
        return others[: len(plans)], others[len(plans) :]

    def _draw_blast(self, at: complex, radius: int) -> None:
        edge = arc(self.view.pixel(at), min((radius + 0.5) * self.view.scale, self.view.height * 2))
        self.canvas.fill_area(edge, ORANGE, 0.12)
        self.canvas.stroke(edge, dim(ORANGE, 0.7), 3)

    def _draw_trail(self, ship: DrawnShip) -> None:
        """Broad and faint, so as not to look like a shot."""
        corners = [*map(self.view.pixel, ship.trail), self._centers[ship.id]]
        for start, end in pairwise(corners):
            self.canvas.stroke([start, end], dim(ship.shown_as.color, 0.16), self._radius / 4)

    def _draw_plan(self, ship: DrawnShip, plan: DrawnPlan, end: Point, color: Color) -> None:
        corners = [self.view.pixel(position(square)) for square in plan.via]
        path = [self._centers[ship.id], *corners, end]
        self.canvas.dashes(path, color, 5, period=22)
        self.canvas.room.avoid(path)
        sprite = planned_sprite(ship.ship_class, self._plan_radius, degrees(plan.heading), color)
        self.canvas.paste(sprite, end)
        self.canvas.room.take(Box.around([end], self._plan_radius))
        reach = self._radius + 2 + 7 * _PLAN_COLORS.index(color)
        for target in self._centers.keys() & plan.targets:
            self.canvas.paste(reticle_sprite(reach, color), self._centers[target])

    def _draw_plan_label(self, plan: DrawnPlan, end: Point, color: Color) -> None:
        label, symbol = PlanLabel(plan.label, color), Box.around([end], self._plan_radius)
        if not label.attach(self.canvas, symbol, _LEADERS):
            label.attach_anywhere(self.canvas, symbol)

    def _draw_ordnance(self, ordnance: Sequence[DrawnOrdnance], spots: Sequence[Point]) -> None:
        for token, spot in zip(ordnance, spots, strict=True):
            sprite = ordnance_sprite(token.craft, token.allegiance, round(token.degrees))
            self.canvas.paste(sprite, spot)
            self.canvas.room.take(Box.around([spot], ORDNANCE_RADIUS))

    def _is_shown(self, strike: Strike) -> bool:
        matters = strike.impact is Impact.HIT or self._ships <= CROWD
        return matters and strike.target in self._centers

    def _draw_shot(self, strike: Strike, ships: dict[int, DrawnShip]) -> Point:
        """Join the ships as they now lie, so it is plain who fired. Gives the point of impact."""
        target, radius = self._centers[strike.target], self._radius
        if strike.attacker is None or strike.attacker not in ships:
            return target + radius * (0.2 + 0.2j)
        way = unit(target - self._centers[strike.attacker])
        aside = way * 1j * radius  # Each keeps to its right, so that a reply has its own line.
        start = self._centers[strike.attacker] + way * radius * 0.6 + aside * 0.25
        color, width = ships[strike.attacker].allegiance.color, radius / 7
        if strike.impact is Impact.MISSED:
            end = target + (way * radius + aside) * 0.95
            self.canvas.dashes([start, end], dim(color, 0.7), width / 2, period=13)
            self.canvas.arrowhead(end, end - start, dim(color, 0.7), 11)
        elif strike.impact is Impact.STOPPED:
            end = target - way * radius * 0.88 + aside * 0.25
            self.canvas.stroke([start, end], dim(color, 0.8), width * 0.6)
            shield = [target - way * 1j * point for point in arc(0, radius * 0.9, -50, 35)]
            self.canvas.stroke(shield, mix(BLUE, WHITE, 0.6), width)
        else:
            end = target - way * radius * 0.35 + aside * 0.2
            self.canvas.stroke([start, end], color, width * 1.3)
            self.canvas.stroke([start, end], mix(color, WHITE, 0.6), width / 2)
        self.canvas.room.avoid([start, end])
        return end

    def _draw_ship(self, ship: DrawnShip) -> None:
        center, radius = self._centers[ship.id], self._radius
        turn = round(ship.degrees / _TURN_STEP) * _TURN_STEP % 360
        if ship.acting:
            self.canvas.stroke(arc(center, radius * 1.1), WHITE, 3)
        sprite = ship_sprite(ship.ship_class, ship.shown_as, radius, turn, faint=ship.silent)
        self.canvas.paste(sprite, center)
        if ship.fate is Fate.DESTROYED:
            self.canvas.paste(mark_sprite(Mark.BLAST, radius), center)
        self.canvas.room.take(Box.around([center], radius - 4))

    def _draw_ship_labels(self, ships: Iterable[DrawnShip]) -> None:
        """The most hemmed in go first, while there is still a way out for their leader lines."""

        def crowding(ship: DrawnShip) -> tuple[bool, int]:
            center, reach = self._centers[ship.id], 3 * self._radius
            return ship.acting, sum(abs(each - center) < reach for each in self._centers.values())

        for ship in sorted(ships, key=crowding, reverse=True):
            self._draw_ship_label(ship)

    def _draw_ship_label(self, ship: DrawnShip) -> None:
        center = self._centers[ship.id]
        near = [each for each in self._centers.values() if 0 < abs(each - center) < _NEAR]

        def is_plainly_its_own(box: Box) -> bool:
            """Unless a leader line will say so, it must be the nearest ship."""
            gap = box.gap(center)
            return gap > self._radius + 8 or all(box.gap(other) > gap for other in near)

        symbol = Box.around([center], self._radius - 4)
        for small in (True,) if self._ships > CROWD and not ship.acting else (False, True):
            label = ShipLabel(ship, small=small)
            if label.attach(self.canvas, symbol, _LEADERS, is_plainly_its_own):
                return
        if self._ships <= CROWD:
            label.attach_anywhere(self.canvas, symbol)

    def _draw_counts(self, ordnance: Sequence[DrawnOrdnance], spots: Sequence[Point]) -> None:
        style = Style.SMALL_NOTE if self._ships > CROWD else Style.NOTE
        for token, spot in zip(ordnance[:_MOST_COUNTED], spots, strict=False):
            if token.strength:
                label = Label(Text(f"×{token.strength}", style, token.allegiance.color))
                label.attach(self.canvas, Box.around([spot], ORDNANCE_RADIUS))
