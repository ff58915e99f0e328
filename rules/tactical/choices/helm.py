"""The moves that a ship could make, and where each would end."""

from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from rules.model.battle import BattleState
from rules.model.combatant import Heading, Square
from rules.tactical.autopilot import pilot, steering
from rules.tactical.choices.plans import moved
from rules.tactical.crew.situation import Situation
from rules.tactical.movement import moves
from rules.tactical.orders import Helm
from rules.tactical.ship import stats
from rules.tactical.weapons import firing

_DEGREES_LISTED = 2


class MoveOption(NamedTuple):
    order: Helm
    trail: tuple[Square, ...]  # It ends on the last.
    heading: Heading
    guns: tuple[str, ...]  # Those that would bear on an enemy.
    chance: Fraction  # Of the whole move. 1 for a basic one.


def move_options(state: BattleState, ship_id: int) -> list[MoveOption]:
    """Best first."""
    now = Situation.of(state, state.ships[ship_id])
    if not stats.must_move(now.ship):
        return []
    found = []
    for _, move, chance in steering.rank(
        now.view, now.ship, pilot.MANEUVERS, _DEGREES_LISTED, now.ship.standing
    ):
        course, after = moves.plot(now.view, now.ship, move), moved(now.view, now.ship, move)
        guns = tuple(
            weapon.name
            for weapon in after.sheet.weapons
            if weapon.kind in firing.GUNS
            and any(firing.bears(now.view, after, weapon, e) for e in now.view.enemies(after))
        )
        found.append(MoveOption(replace(move, ship=ship_id), *course, guns, chance))
    return found
