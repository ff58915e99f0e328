"""T5-T7: which moves are legal, how hard each is, and where it ends."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from rules.model.battle import BattleState
from rules.model.combatant import MAX_COORDINATE, Affects, Combatant, Heading, Maneuver, Square
from rules.model.forces import Station
from rules.model.rolls import Modifier
from rules.tactical import terrain
from rules.tactical.geometry import distance, steps
from rules.tactical.orders import Helm
from rules.tactical.ship import effects, stats
from rules.tactical.ship.checks import Check, is_free, pilot_check
from rules.tactical.ship.components import BRIDGE, works
from rules.wording import listed

DISENGAGE_CLEARANCE = 8

_HARDER_BY = {Maneuver.BOTH: 2, Maneuver.NEW_HEADING: 1, Maneuver.EVADE: 1}
_FREE_SPEED = (Maneuver.SPEED, Maneuver.BOTH)
_EARLY_TURN = (Maneuver.BEARING, Maneuver.BOTH)


class Envelope(NamedTuple):
    """The limits of a ship's movement this turn."""

    half: int
    full: int
    turn: int

    @classmethod
    def of(cls, ship: Combatant) -> "Envelope":
        return cls(*stats.basic_distances(ship), stats.turn_limit(ship))

    @property
    def turns(self) -> list[int]:
        return sorted(range(-self.turn, self.turn + 1, 45), key=abs)

    def nearest(self, length: int) -> int:
        return self.half if abs(length - self.half) < abs(length - self.full) else self.full


class Course(NamedTuple):
    trail: tuple[Square, ...]  # The start, any corner, and the end.
    heading: Heading


def basic_ends(ship: Combatant) -> list[Square]:
    """It must fly straight before it turns, so a basic move ends on one of two squares."""
    east, north = ship.heading.step
    return [Square(ship.x + east * n, ship.y + north * n) for n in stats.basic_distances(ship)]


def helm_check(ship: Combatant, maneuver: Maneuver) -> Check:
    extra = [Modifier(-_HARDER_BY.get(maneuver, 0), maneuver.value)]
    if ship.silent:
        extra.append(Modifier(-1, "silent running"))
    if maneuver is Maneuver.DISENGAGE:
        extra += effects.modifiers(ship, Affects.RETREAT)
    return pilot_check(ship, *extra)


def why_not_maneuver(state: BattleState, ship: Combatant, maneuver: Maneuver) -> str | None:
    if maneuver is Maneuver.BASIC:
        return None
    if not works(ship.sheet, BRIDGE):
        return f"The bridge of {ship.name} is out. Make a basic move."
    if not is_free(ship, Station.HELM):
        return f"{ship.name} has no officer left to take the helm this round. Make a basic move."
    if maneuver is Maneuver.DISENGAGE:
        for enemy in state.enemies(ship):
            if distance(state, ship, enemy) <= DISENGAGE_CLEARANCE:
                return f"{enemy.name} is within {DISENGAGE_CLEARANCE} VU. Open the range first."
    return None


def why_not_move(envelope: Envelope, move: Helm) -> str | None:
    if any(turn not in envelope.turns for turn in (move.turn, _last_turn(move))):
        if not envelope.turn:
            return "The thrusters are wrecked. Fly straight until they are repaired."
        return f"Turn in steps of 45 degrees, up to {envelope.turn} either way."
    if move.maneuver in _FREE_SPEED:
        if not 0 <= move.distance <= 2 * envelope.full:
            return f"Move from 0 to {2 * envelope.full} VU."
    elif move.distance not in (envelope.half, envelope.full):
        either = listed(map(str, sorted({envelope.half, envelope.full})), "or")
        return f"Move {either} VU, or adjust speed for another distance."
    if move.maneuver in _EARLY_TURN and not 0 <= move.early <= max(1, move.distance):
        return f"Turn from 0 to {move.distance} squares early."
    return None


def _last_turn(move: Helm) -> int:
    if move.maneuver is not Maneuver.NEW_HEADING:
        return 0
    return move.turn if move.last_turn is None else move.last_turn


def degrees_needed(envelope: Envelope, move: Helm) -> int:
    early = move.early if move.maneuver in _EARLY_TURN else 0
    return max(1, early, abs(move.distance - envelope.nearest(move.distance))) - 1


def as_flown(envelope: Envelope, move: Helm, degrees: int) -> Helm:
    """As much of the move as the degrees allow. A failure is the nearest basic move."""
    basic = envelope.nearest(move.distance)
    if degrees < 0:
        turn = max(-envelope.turn, min(envelope.turn, move.turn + _last_turn(move)))
        return Helm(ship=move.ship, distance=basic, turn=turn)
    leeway = 1 + degrees
    length = max(basic - leeway, min(basic + leeway, move.distance))
    return replace(move, distance=length, early=min(move.early, leeway))


def every_move(envelope: Envelope, maneuver: Maneuver, degrees: int) -> Iterator[Helm]:
    """Each distinct use of a maneuver that needs at most so many degrees, for ship 0."""
    basics = sorted({envelope.half, envelope.full}, reverse=True)
    lengths = basics
    if maneuver in _FREE_SPEED:
        near = {basic + change for basic in basics for change in range(-degrees - 1, degrees + 2)}
        lengths = sorted(n for n in near if 0 <= n <= 2 * envelope.full and n not in basics)
    turns_midway = maneuver in (*_EARLY_TURN, Maneuver.NEW_HEADING)
    for length, turn in product(lengths, envelope.turns[turns_midway:]):
        move = Helm(ship=0, distance=length, turn=turn, maneuver=maneuver)
        if maneuver in _EARLY_TURN:
            yield from (replace(move, early=n) for n in range(1, min(length, degrees + 1) + 1))
        elif maneuver is Maneuver.NEW_HEADING:
            yield from (replace(move, last_turn=last) for last in envelope.turns)
        else:
            yield move


def path(move: Helm, heading: Heading, true_distance: bool) -> tuple[list[Square], int, Heading]:
    """The squares crossed from (0, 0), the place of the corner among them, and the last heading."""
    after_turn = 0
    if move.maneuver in _EARLY_TURN:
        after_turn = min(move.early, move.distance)
    elif move.maneuver is Maneuver.NEW_HEADING:
        after_turn = move.distance // 2
    turned = heading.turned(move.turn)
    corner = steps(heading, move.distance - after_turn, true_distance)
    squares = [Square(0, 0)]
    for leg in [heading] * corner + [turned] * steps(turned, after_turn, true_distance):
        squares.append(Square(squares[-1].x + leg.step[0], squares[-1].y + leg.step[1]))
    return squares, corner, turned.turned(_last_turn(move))


def obstacles(state: BattleState, ship: Combatant) -> set[tuple[int, int]]:
    """An unnoticed enemy is no obstacle, or stopping short of it would give it away.

    A ship in the warp keeps its square, since it comes back to it.
    """
    return terrain.solid_squares(state) | {
        (other.x, other.y)
        for other in state.ships.values()
        if (other.on_map or other.in_warp)
        and other.id != ship.id
        and (other.side == ship.side or not other.silent)
    }


def plot(
    state: BattleState, ship: Combatant, move: Helm, taken: set[tuple[int, int]] | None = None
) -> Course:
    """`taken` saves finding the obstacles again for each of many moves."""
    offsets, corner, heading = path(move, ship.heading, state.true_distance)
    squares = [Square(ship.x + x, ship.y + y) for x, y in offsets]
    taken = obstacles(state, ship) if taken is None else taken
    while len(squares) > 1 and (
        squares[-1] in taken or max(map(abs, squares[-1])) > MAX_COORDINATE
    ):
        squares.pop()
    corners = sorted({0, min(corner, len(squares) - 1), len(squares) - 1})
    return Course(tuple(squares[index] for index in corners), heading)
