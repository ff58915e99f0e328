"""The terrain and the objective, which lie under everything else."""

import cmath
from collections.abc import Iterator

from bot.maps.battle.viewport import Viewport
from bot.maps.drawing.canvas import Canvas
from bot.maps.drawing.geometry import Point
from bot.maps.drawing.labels import Label
from bot.maps.drawing.text import Style, Text
from bot.maps.drawing.theme import BLUE, GOLD, SAND, VIOLET, WHITE, Color, dim, mix
from rules.model.battle import BattleState
from rules.model.battlefield import Goal, Terrain, Zone

_COLORS = {Terrain.WORLD: BLUE, Terrain.DUST: VIOLET, Terrain.DEBRIS: SAND}
_NAMES = {
    Terrain.WORLD: "World: blocks fire",
    Terrain.DUST: "Dust: hides",
    Terrain.DEBRIS: "Debris: cover",
}
_GOLDEN_ANGLE = 2.4  # Steps of it scatter points evenly over a disc.


def draw_battlefield(canvas: Canvas, view: Viewport, state: BattleState) -> None:
    for terrain, zone in state.terrain:
        color = _COLORS[terrain]
        if terrain is Terrain.WORLD:
            canvas.fill_area(_outline(view, zone), dim(color, 0.53), 1)
            canvas.stroke(_outline(view, zone), color, 3)
        elif terrain is Terrain.DUST:
            for share in (1, 0.85, 0.6):
                canvas.fill_area(_outline(view, zone, share), color, 0.1)
        else:
            canvas.fill_area(_outline(view, zone), color, 0.1)
            _draw_rocks(canvas, view, zone)
    if state.objective:
        outline = _outline(view, state.objective.zone)
        canvas.fill_area(outline, GOLD, 0.06)
        for dash in range(0, len(outline) - 1, 2):
            canvas.stroke(outline[dash : dash + 2], GOLD, 3)


def label_battlefield(canvas: Canvas, view: Viewport, state: BattleState) -> None:
    """Each name once, on or beside a zone that has room for it."""
    written: set[str] = set()
    for name, color, zone in _named(state):
        if name not in written:
            label, middle = Label(Text(name, Style.NOTE, color)), _middle(view, zone)
            step = _reach(view, zone) + 22
            beside = step + label.width / 2
            offsets = (step * 1j, -step * 1j, beside, -beside, 0)
            if box := canvas.room.take_first([label.at(middle + offset) for offset in offsets]):
                label.write(canvas, box)
                written.add(name)


def objective_spots(state: BattleState) -> list[complex]:
    """What must be in view for the objective to be read."""
    if state.objective is None:
        return []
    x, y, radius = state.objective.zone
    return [complex(x, y) + (radius - 2) * way for way in (1, -1, 1j, -1j)]


def describe_battlefield(state: BattleState) -> list[str]:
    return [
        f"{name}, within {zone.radius} of {zone.x}, {zone.y}" for name, _, zone in _named(state)
    ]


def _named(state: BattleState) -> Iterator[tuple[str, Color, Zone]]:
    if objective := state.objective:
        name = f"Way out for {state.ships[objective.ship].tag}"
        if objective.goal is Goal.HOLD:
            name = f"{'AB'[objective.side]} holds to round {objective.last_round}"
        yield name, GOLD, objective.zone
    for terrain, zone in state.terrain:
        yield _NAMES[terrain], mix(_COLORS[terrain], WHITE, 0.3), zone


def _middle(view: Viewport, zone: Zone) -> Point:
    return view.pixel(complex(zone.x, zone.y))


def _reach(view: Viewport, zone: Zone) -> float:
    return (zone.radius + 0.5) * view.scale


def _outline(view: Viewport, zone: Zone, share: float = 1) -> list[Point]:
    middle, reach = _middle(view, zone), share * _reach(view, zone)
    return [middle + cmath.rect(reach, cmath.tau * step / 48) for step in range(49)]


def _draw_rocks(canvas: Canvas, view: Viewport, zone: Zone) -> None:
    rocks, middle = 8 * zone.radius, _middle(view, zone)
    for rock in range(rocks):
        out = 0.92 * _reach(view, zone) * ((rock + 0.5) / rocks) ** 0.5
        at = middle + cmath.rect(out, rock * _GOLDEN_ANGLE)
        size = view.scale * (0.14 + 0.06 * (rock % 3)) + 1
        corners = [at + cmath.rect(size, rock + turn) for turn in (0, 1.1, 2.6, 3.7, 5.2)]
        canvas.fill_area(corners, SAND, 0.45)
