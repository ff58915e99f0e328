"""Plans: what a ship means to do with a turn, and what each would deal and risk.

A plan is an intent and not a move, so one that is given early still fits when the turn comes.
"""

from copy import copy
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from rules.model.battle import BattleState
from rules.model.combatant import Combatant, Maneuver, Standing
from rules.tactical import boarding, objectives, surrender
from rules.tactical.autopilot import estimates, pilot, steering
from rules.tactical.geometry import distance
from rules.tactical.movement import helm, moves, ramming
from rules.tactical.orders import Helm
from rules.tactical.redaction import known_to
from rules.tactical.ship import stats
from rules.tactical.ship.thresholds import can_board
from rules.tactical.weapons import firing, targeting

_MOST_PLANS = 3
_DEGREES = 1  # The most that a plan's maneuver may need.
_LEAST_SHOWN = 0.05  # In a figure of one decimal.


class PlanOption(NamedTuple):
    plan: Standing
    move: Helm
    course: moves.Course
    chance: Fraction  # Of the whole move, and of the grapple if it boards.
    volley: list[targeting.ShotPreview]  # From where the whole move ends.
    dealt: float  # With a failed Pilot check counted in, like the next.
    risked: float
    gap: int  # From where the whole move ends, to the nearest enemy.
    boards: Combatant | None = None
    edge: int = 0  # Its boarders' modifiers, less the defenders'.


def out_of_reach(state: BattleState, ship: Combatant, *, after_rounds: int = 0) -> bool:
    """Whether nobody could shoot even after a full move, now or after so many rounds of closing."""
    view = known_to(state, ship)

    def threat(each: Combatant) -> int:
        return stats.speed(each) + firing.gun_reach(each.sheet.weapons)

    def gap(enemy: Combatant) -> int:
        return distance(view, ship, enemy) - after_rounds * (stats.speed(ship) + stats.speed(enemy))

    enemies = view.enemies(ship)
    return bool(enemies) and all(gap(e) > max(threat(ship), threat(e)) for e in enemies)


def suggested_plan(view: BattleState, ship: Combatant) -> Standing:
    if ship.grappled is not None:
        return Standing.BOARD if ship.boarding else Standing.ATTACK
    runs = surrender.is_beaten(view, ship) and not objectives.is_runner(view, ship)
    return Standing.FLEE if runs else Standing.ATTACK


def breaks_free(ship: Combatant, plan: Standing) -> bool:
    """Whether a grappled ship would cut loose. One that began the grapple does so only to run."""
    if ship.boarding:
        return plan in (Standing.KEEP_AWAY, Standing.FLEE)
    return plan is not Standing.BOARD


def moved(view: BattleState, ship: Combatant, move: Helm) -> Combatant:
    """A copy of the ship, as it would be after the whole move."""
    course, after = moves.plot(view, ship, move), copy(ship)
    (after.x, after.y), after.heading, after.moved = course.trail[-1], course.heading, True
    helm.spoil_aim(after, move.maneuver)
    after.shot |= move.maneuver is Maneuver.DISENGAGE
    return after


def after_move(view: BattleState, ship: Combatant) -> Combatant:
    """The ship where it will shoot from: by its plan, or until it has one by the suggested."""
    if not stats.must_move(ship):
        return ship
    return moved(view, ship, option(view, ship, ship.plan or suggested_plan(view, ship)).move)


def ship_to_board(view: BattleState, ship: Combatant) -> Combatant | None:
    """The enemy that it could board from where it is: the one with least hull, if several."""
    near = (e for e in view.enemies(ship) if not boarding.why_not_board(view, ship, e))
    return min(near, key=lambda enemy: enemy.sheet.hull, default=None)


def option(view: BattleState, ship: Combatant, plan: Standing) -> PlanOption:
    """The preview and the turn itself both take their move from here."""
    weighed = _weighed(view, ship, plan)
    if plan is Standing.ATTACK and weighed.dealt and not objectives.destination(view, ship):
        wary = _weighed(view, ship, Standing.KEEP_AWAY)
        # The autopilot may give up damage now for a better shot next turn, but a player could not
        # see why the suggested plan had the worse figures.
        if _outdoes(wary, weighed):
            return wary._replace(plan=plan)
    return weighed


def _outdoes(one: PlanOption, other: PlanOption) -> bool:
    return one.dealt > other.dealt - _LEAST_SHOWN and one.risked < other.risked - _LEAST_SHOWN


def plan_options(state: BattleState, ship_id: int) -> list[PlanOption]:
    """The suggested plan, and then those that gain something that it does not."""
    ship = state.ships[ship_id]
    if not stats.must_move(ship):
        return []
    view = known_to(state, ship)
    first = option(view, ship, suggested_plan(view, ship))
    offered = [first]
    if first.plan is not Standing.ATTACK:
        offered.append(option(view, ship, Standing.ATTACK))
    if _is_boarding_near(view, ship):
        board = option(view, ship, Standing.BOARD)
        if board.boards or board.gap < first.gap:
            offered.append(board)
    wary = option(view, ship, Standing.KEEP_AWAY)
    if all(wary.risked < each.risked - _LEAST_SHOWN for each in offered if not each.boards):
        offered.append(wary)
    elif first.plan is not Standing.FLEE:
        offered.append(option(view, ship, Standing.FLEE))
    distinct: dict[tuple[Helm, bool], PlanOption] = {}
    for each in offered:
        distinct.setdefault((each.move, bool(each.boards)), each)
    if len(distinct) == 1 and first.plan is not Standing.FLEE:
        return [first, option(view, ship, Standing.FLEE)]
    return list(distinct.values())[:_MOST_PLANS]


def _is_boarding_near(view: BattleState, ship: Combatant) -> bool:
    """It could come alongside this turn or the next."""
    free = (enemy for enemy in view.enemies(ship) if enemy.grappled is None)
    reach = 1 + 2 * stats.speed(ship)
    return can_board(ship.sheet) and any(distance(view, ship, enemy) <= reach for enemy in free)


def _weighed(view: BattleState, ship: Combatant, plan: Standing) -> PlanOption:
    is_plain = plan is not Standing.FLEE and out_of_reach(view, ship)
    maneuvers = [] if is_plain else pilot.MANEUVERS
    _, move, chance = steering.rank(view, ship, maneuvers, _DEGREES, plan)[0]
    move = replace(move, ship=ship.id)
    course, after = moves.plot(view, ship, move), moved(view, ship, move)
    volley = _volley(view, after)
    dealt, risked = targeting.total_damage(volley), estimates.risk(view, ship, move)
    if failing := float(1 - chance):
        basic = moves.as_flown(moves.Envelope.of(ship), move, -1)
        risked += failing * (estimates.risk(view, ship, basic) - risked)
        if not after.shot:
            fallback = _volley(view, moved(view, ship, basic))
            dealt += failing * (targeting.total_damage(fallback) - dealt)
    gap = min((distance(view, after, enemy) for enemy in view.enemies(ship)), default=0)
    if plan is Standing.BOARD and (enemy := ship_to_board(view, after)):
        chance *= ramming.contact_check(ship).chance()
        edge = boarding.edge(ship, enemy)
        return PlanOption(plan, move, course, chance, [], 0.0, risked, gap, enemy, edge)
    return PlanOption(plan, move, course, chance, volley, dealt, risked, gap)


def _volley(view: BattleState, after: Combatant) -> list[targeting.ShotPreview]:
    return targeting.best_volley(view, after) if stats.may_shoot(after) else []
