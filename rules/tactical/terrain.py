"""T29: where terrain lies, and what it does to a line of fire or a move."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from rules.model.battle import BattleState
from rules.model.battlefield import Patch, Terrain, Zone
from rules.model.combatant import Square
from rules.model.rolls import Modifier
from rules.tactical.geometry import Located, crosses, distance, holds

DUST_SIGHT = 5
COVER = Modifier(-2, "cover")

# Each patch: VU east of the line between the sides, eighths of the way along it, and its radius.
_LAYOUTS = {
    Terrain.WORLD: ((-5, 4, 3),),
    Terrain.DUST: ((6, 4, 5), (-11, 6, 3)),
    Terrain.DEBRIS: ((5, 3, 3), (-4, 5, 2), (-12, 3, 2)),
}


def lay_out(state: BattleState, kinds: Collection[Terrain], apart: int) -> tuple[Patch, ...]:
    """For two sides that have just deployed. No ship starts in terrain, and no patches overlap."""
    patches: list[Patch] = []
    flip = 1 if state.id % 2 else -1

    def is_clear(zone: Zone) -> bool:
        return not any(holds(zone, ship) for ship in state.ships.values()) and not any(
            holds(zone._replace(radius=zone.radius + other.radius), other) for _, other in patches
        )

    for kind in (each for each in Terrain if each in kinds):
        for east, eighths, radius in _LAYOUTS[kind]:
            zone = Zone(flip * east, apart * eighths // 8, radius)
            while not is_clear(zone):
                zone = zone._replace(x=zone.x + (1 if zone.x > 0 else -1))
            patches.append(Patch(kind, zone))
    return tuple(patches)


def zones(state: BattleState, kind: Terrain) -> Iterator[Zone]:
    return (zone for terrain, zone in state.terrain if terrain is kind)


def is_in(state: BattleState, kind: Terrain, where: Located) -> bool:
    return any(holds(zone, where) for zone in zones(state, kind))


def obstruction(state: BattleState, one: Located, other: Located) -> Terrain | None:
    """What keeps two ships from seeing and shooting each other, if anything does."""
    for kind, zone in state.terrain:
        if kind is Terrain.DEBRIS or not crosses(zone, one, other):
            continue
        if kind is Terrain.WORLD or distance(state, one, other) > DUST_SIGHT:
            return kind
    return None


def cover(state: BattleState, target: Located) -> list[Modifier]:
    return [COVER] if state.terrain and is_in(state, Terrain.DEBRIS, target) else []


def meets_debris(state: BattleState, trail: Sequence[Square]) -> bool:
    """Whether a move ends in debris or runs through it. Leaving it is safe."""
    return any(
        holds(zone, trail[-1]) if holds(zone, trail[0]) else crosses(zone, start, end)
        for zone in zones(state, Terrain.DEBRIS)
        for start, end in pairwise(trail)
    )


def solid_squares(state: BattleState) -> set[tuple[int, int]]:
    """Those of worlds, on which no move can end."""
    return {square for zone in zones(state, Terrain.WORLD) for square in _squares(zone)}


@lru_cache(maxsize=256)
def _squares(zone: Zone) -> list[Square]:
    span = range(-zone.radius, zone.radius + 1)
    around = (Square(zone.x + east, zone.y + north) for east in span for north in span)
    return [square for square in around if holds(zone, square)]
