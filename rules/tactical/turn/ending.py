"""T18: the end of a battle, and what it leaves for the campaign."""

from dataclasses import replace
from typing import NamedTuple

from rules.events.base import Subject
from rules.events.tactical.turns import TacticalBattleEnded
from rules.model.battle import BattleState, Ending
from rules.model.battlefield import Goal
from rules.model.combatant import Combatant, Fate
from rules.model.forces import Condition
from rules.model.sheet import Harm, Sheet
from rules.tactical import objectives
from rules.tactical.context import BattleContext
from rules.tactical.turn.replay import record
from rules.tactical.weapons import craft

_WRECKS = {
    Fate.DESTROYED: Condition.DESTROYED,
    Fate.HULKED: Condition.SALVAGE,
    Fate.TOMB: Condition.SALVAGE,
}


class ShipOutcome(NamedTuple):
    ship: int
    side: int
    sheet: Sheet
    fate: Fate
    condition: Condition | None  # Only if it is worse than at the opening.


class Outcome(NamedTuple):
    winner: int | None
    disengaged: frozenset[int]  # The sides that retreat.
    ships: tuple[ShipOutcome, ...]


def hull_condition(sheet: Sheet) -> Condition:
    if not sheet.hull:
        return Condition.CRIPPLED
    return Condition.DAMAGED if 2 * sheet.hull <= sheet.max_hull else Condition.READY


def _of_ship(ship: Combatant) -> ShipOutcome:
    condition = _WRECKS.get(ship.fate) or hull_condition(ship.sheet)
    worse = condition.severity > ship.opening_condition.severity
    lasting = tuple(fault for fault in ship.sheet.faults if fault.harm is not Harm.BURNING)
    sheet = replace(ship.sheet, faults=lasting)
    return ShipOutcome(ship.id, ship.side, sheet, ship.fate, condition if worse else None)


def outcome(state: BattleState) -> Outcome:
    standing, ships = sides_fighting(state), state.ships.values()
    winner = min(standing) if len(standing) == 1 else None
    if state.ending is Ending.OBJECTIVE and (met := state.objective):
        winner = met.side
        leaving = {winner if met.goal is Goal.ESCAPE else 1 - winner}
    elif state.ending is Ending.STALEMATE:
        leaving = standing
    else:
        leaving = {int(s.side) for s in ships if s.fate is Fate.DISENGAGED} - standing
    return Outcome(winner, frozenset(leaving), tuple(map(_of_ship, ships)))


def sides_fighting(state: BattleState) -> set[int]:
    return {ship.side for ship in state.ships.values() if ship.fighting}


def is_over(battle: BattleContext) -> bool:
    if not battle.state.over and len(sides_fighting(battle.state)) < 2:
        end(battle, Ending.DECIDED)
    if not battle.state.over and objectives.has_escaped(battle):
        end(battle, Ending.OBJECTIVE)
    return battle.state.over


def end(battle: BattleContext, ending: Ending) -> None:
    state = battle.state
    record(state, state.round)
    state.ending, state.acting, state.questions = ending, None, ()
    for token in list(state.tokens.values()):
        if token.craft and state.ships[token.owner].fighting:
            craft.dock(state, token)
    state.tokens = {}
    left = Subject.each(ship for ship in state.ships.values() if ship.fighting and not ship.silent)
    battle.tell(TacticalBattleEnded(ending=ending, rounds=state.round, remaining=left))
