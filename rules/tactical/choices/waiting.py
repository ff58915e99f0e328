"""Which ship play waits for, and which of its stations."""

from typing import NamedTuple

from rules.model.battle import BattleState, SurrenderDemand
from rules.model.combatant import Combatant, Standing
from rules.model.forces import Station
from rules.tactical.choices.attacks import target_options
from rules.tactical.crew.actions import queued
from rules.tactical.ship import checks, stats
from rules.tactical.ship.checks import character_at, is_free, player_stations
from rules.tactical.weapons import craft


class Waiting(NamedTuple):
    ship: int
    question: SurrenderDemand | None
    stations: tuple[Station, ...]  # The players' stations that have yet to choose.
    needs_captain: bool = False  # An empty helm or gun deck wants orders.

    @property
    def needs_nobody(self) -> bool:
        return not (self.question or self.stations or self.needs_captain)


def waiting(state: BattleState) -> Waiting | None:
    """Hand it a `seen_by` view to show it: it is then None while an unnoticed enemy acts."""
    if state.questions:
        return Waiting(state.questions[0].ship, state.questions[0], ())
    if (ship := state.active) is None:
        return None
    stations = undecided(state, ship)
    held = tuple(station for station in stations if character_at(ship, station))
    return Waiting(ship.id, None, held, needs_captain=held != stations)


def next_turn_round(state: BattleState, ship_id: int) -> int:
    """The round of the turn that an order given now is for."""
    order = state.order
    has_gone = state.acting is not None and order.index(ship_id) < order.index(state.acting)
    return state.round + has_gone


def undecided(state: BattleState, ship: Combatant) -> tuple[Station, ...]:
    """The stations that have yet to choose for the ship's turn, now or to come.

    These are the players' stations, and an empty helm or gun deck that needs orders.
    """
    is_manual = ship.standing is Standing.MANUAL
    if not (is_manual and ship.fighting) or ship.closing or stats.is_lurking(ship):
        return ()
    chosen = ship.acted | ship.passed | {action.station for _, action in queued(ship)}
    stations = set(player_stations(ship) - chosen - {Station.HELM, Station.GUNS})
    may_break_free = ship.grappled is not None and Station.HELM not in chosen and can_steer(ship)
    has_helm_chosen = ship.plan or Station.HELM in ship.passed
    if not has_helm_chosen and (stats.must_move(ship) or may_break_free):
        stations.add(Station.HELM)
    if Station.GUNS not in ship.passed and _guns_need_orders(state, ship):
        stations.add(Station.GUNS)
    return tuple(station for station in Station if station in stations)


def can_steer(ship: Combatant) -> bool:
    return not (ship.moved or stats.is_station(ship)) and is_free(ship, Station.HELM)


def _guns_need_orders(state: BattleState, ship: Combatant) -> bool:
    if stats.must_move(ship):  # Only a gunner chooses before the move.
        return bool(character_at(ship, Station.GUNS) and not ship.gun_orders and not ship.shot)
    if ship.gun_orders:
        is_by_hand = ship.gun_orders.by_hand
    else:
        is_by_hand = bool(character_at(ship, Station.GUNS)) or not ship.plan
    return is_by_hand and (bool(craft.wings_to_fly(state, ship)) or _can_attack(state, ship))


def _can_attack(state: BattleState, ship: Combatant) -> bool:
    if checks.why_not_attack(ship):
        return False
    return any(target.volley or target.contact for target in target_options(state, ship.id))
