"""T4 and T18: whose turn it is, and what happens as a turn or a round begins and ends."""

from dataclasses import replace

from rules.events.base import Subject
from rules.events.tactical.damage import ComponentMended
from rules.events.tactical.movement import ShipReturned
from rules.events.tactical.turns import RoundBegan, TurnLost
from rules.model.battle import MAX_ROUNDS, Ending
from rules.model.combatant import Combatant, Fate
from rules.tactical import boarding, objectives
from rules.tactical.context import BattleContext
from rules.tactical.damage import losses
from rules.tactical.geometry import distance
from rules.tactical.ship import effects, stats
from rules.tactical.ship.components import burning, mended
from rules.tactical.ship.thresholds import SKELETON_CREW
from rules.tactical.turn.ending import end, is_over
from rules.tactical.turn.replay import record
from rules.tactical.weapons import craft, torpedoes

CONTACT_RANGE = 100
_QUIET_ROUNDS = 10


def after_order(battle: BattleContext) -> None:
    """End the battle if it is decided, or a turn whose ship has gone."""
    if not is_over(battle) and (ship := battle.state.active) and not ship.present:
        next_turn(battle)


def next_turn(battle: BattleContext) -> None:
    """End the turn in hand, if there is one, and go on to a ship that can act."""
    state = battle.state
    while True:
        place = 0
        if ship := state.active:
            _finish(battle, ship)
            place = state.order.index(ship.id) + 1
        if place == len(state.order) and not is_over(battle):
            _end_round(battle)
        if is_over(battle):
            return
        state.acting = state.order[place % len(state.order)]
        if _begin(battle, state.ships[state.acting]) and not is_over(battle):
            return


def _begin(battle: BattleContext, ship: Combatant) -> bool:
    effects.lapse_at_start_of_turn(battle.state, ship)
    if ship.in_warp:
        ship.in_warp = False
        battle.tell(ShipReturned(ship=Subject.of(ship), at=ship.square))
    ship.old_fires = frozenset(burning(ship.sheet))
    torpedoes.fly_all(battle, ship)
    if not ship.fighting:
        return False
    stricken = not ship.sheet.hull and ship.sheet.population <= SKELETON_CREW
    if ship.surprised or (stricken and battle.state.round % 2 == 0):
        battle.tell(TurnLost(ship=Subject.of(ship), surprised=ship.surprised))
        return False
    return ship.present


def _finish(battle: BattleContext, ship: Combatant) -> None:
    ship.recent_deaths = ship.recent_dismay = 0
    if ship.fighting:
        ship.repairs = tuple(replace(job, turns=max(0, job.turns - 1)) for job in ship.repairs)
        for part in (job.part for job in ship.repairs if not job.turns):
            ship.sheet = mended(ship.sheet, part)
            battle.tell(ComponentMended(ship=Subject.of(ship), part=part), private=True)
        ship.repairs = tuple(job for job in ship.repairs if job.turns)
        losses.suffer_end_of_turn(battle, ship)
    craft.burn_fuel(battle, ship)
    effects.lapse_at_end_of_turn(ship)
    ship.moved = ship.shot = ship.surprised = False
    ship.acted = ship.passed = frozenset()
    ship.assigned, ship.queued, ship.plan, ship.gun_orders = (), (), None, None


def _end_round(battle: BattleContext) -> None:
    state = battle.state
    boarding.fight_melees(battle)
    if is_over(battle):
        return
    if objectives.has_held(battle):
        end(battle, Ending.OBJECTIVE)
        return
    fighting = [ship for ship in state.ships.values() if ship.fighting]
    ranges = [min(distance(state, s, e) for e in fighting if e.side != s.side) for s in fighting]
    closest = min(ranges)
    if closest > CONTACT_RANGE:
        end(battle, Ending.STALEMATE)
        return
    for ship, apart in zip(fighting, ranges, strict=True):
        if apart > CONTACT_RANGE and not stats.is_station(ship):
            losses.take_out_of_action(battle, ship, Fate.DISENGAGED)
    if state.objective or state.closest is None or closest < state.closest:
        state.closest, state.quiet_rounds = closest, 0
    else:
        state.quiet_rounds += 1
    if state.quiet_rounds >= _QUIET_ROUNDS or state.round >= MAX_ROUNDS:
        end(battle, Ending.STALEMATE)
    else:
        record(state, state.round)
        state.round += 1
        battle.tell(RoundBegan(round=state.round))
