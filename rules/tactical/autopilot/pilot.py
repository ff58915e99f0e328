"""Playing a ship's turn, or the parts of it that are left to NPC officers."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from rules.model.battle import BattleState, Token
from rules.model.combatant import Combatant, Craft, Maneuver, Standing
from rules.model.forces import Station
from rules.tactical import boarding, orders, surrender
from rules.tactical.autopilot import steering
from rules.tactical.context import BattleContext
from rules.tactical.crew import actions
from rules.tactical.crew.definition import Timing
from rules.tactical.crew.situation import Situation
from rules.tactical.geometry import distance
from rules.tactical.movement import ramming
from rules.tactical.redaction import known_to
from rules.tactical.ship import checks, stats
from rules.tactical.ship.checks import ALL_STATIONS, npc_actions_left, npc_stations, player_stations
from rules.tactical.ship.thresholds import can_board
from rules.tactical.turn.execution import execute
from rules.tactical.weapons import craft

MANEUVERS: list[Maneuver] = [maneuver for maneuver in Maneuver if maneuver is not Maneuver.BASIC]
_MANEUVERING_RANGE = 24
_BOARDING_LEAD = 4
_TURNS_TO_GET_HOME = 2


@dataclass
class Officers:
    """The officers at some of a ship's stations, for the turn in hand."""

    battle: BattleContext
    ship: Combatant
    stations: Collection[Station]

    def __post_init__(self) -> None:
        self._round = self.battle.state.round

    @property
    def turn_goes_on(self) -> bool:
        """Whether the turn goes on, with no question to hold it up."""
        state = self.battle.state
        return state.active is self.ship and state.round == self._round and not state.questions

    def situation(self) -> Situation:
        return Situation.of(self.battle.state, self.ship)

    def prepare(self, timing: Timing, now: Situation, reserved: set[Station]) -> None:
        """Of the turn's best actions, take those that are due. `reserved` keep an action each."""
        for option in self._best_actions(now, reserved):
            if self.turn_goes_on and option.action.timing is timing:
                execute(self.battle, option.order)

    def finish_turn(self) -> None:
        """Use the actions and wings that are left, and end the turn."""
        battle, ship = self.battle, self.ship
        ship.shot = True
        while self.turn_goes_on:
            if stats.must_move(ship):  # It has just broken free.
                execute(battle, best_move(known_to(battle.state, ship), ship, plain=True))
            elif free := actions.free_orders(now := self.situation(), self.stations):
                execute(battle, free[0])
            elif best := self._best_actions(now, set()):
                execute(battle, best[0].order)
            elif wings := craft.wings_to_fly(battle.state, ship):
                execute(battle, _best_sortie(battle.state, ship, wings[0]))
            else:
                execute(battle, orders.EndTurn(ship=ship.id))

    def _best_actions(self, now: Situation, reserved: set[Station]) -> list[actions.CrewOption]:
        """Each station's best action, best first, as far as NPC officers' actions go round."""
        npcs = npc_stations(self.ship)
        spare = npc_actions_left(self.ship) - len(reserved & npcs)
        able = [each for each in self.stations if spare > 0 or each not in npcs]
        best: dict[Station, actions.CrewOption] = {}
        for option in actions.options(now, able) if able else ():
            station = option.action.station
            if station not in best and (spare > 0 or station not in npcs):
                best[station] = option
                spare -= station in npcs
        return list(best.values())


def play_turn(battle: BattleContext, ship: Combatant) -> None:
    """Play what is left of the turn. Call again after any question that interrupts it."""
    standing_by = ship.passed & player_stations(ship)
    officers = Officers(battle, ship, ALL_STATIONS - standing_by)
    now = officers.situation()
    if not ship.moved and surrender.surrenders_unasked(now.view, ship):
        execute(battle, orders.Surrender(ship=ship.id))
        return
    if not ship.moved and (now.fleeing or ship.silent or ship.grappled is not None):
        officers.prepare(Timing.BEFORE_MOVING, now, {Station.HELM if now.fleeing else Station.GUNS})
        now = officers.situation()
    if officers.turn_goes_on and stats.must_move(ship):
        execute(battle, best_move(now.view, ship))
    may_attack = Station.GUNS not in ship.passed and not checks.why_not_attack(ship)
    if officers.turn_goes_on and may_attack:
        now = officers.situation()
        attack = _best_attack(now)
        if attack or now.fleeing:
            officers.prepare(Timing.BEFORE_FIRING, now, {Station.GUNS})
        if attack and officers.turn_goes_on:
            execute(battle, attack)
    if officers.turn_goes_on:
        officers.finish_turn()


def best_move(view: BattleState, ship: Combatant, *, plain: bool = False) -> orders.Helm:
    """`plain` keeps to basic moves."""
    standing = surrender.orders_in_force(view, ship)
    near = any(distance(view, ship, e) <= _MANEUVERING_RANGE for e in view.enemies(ship))
    maneuvers = MANEUVERS if not plain and (near or standing is Standing.FLEE) else []
    return replace(steering.rank(view, ship, maneuvers, 0, standing)[0].move, ship=ship.id)


def _best_attack(now: Situation) -> orders.Order | None:
    view, ship = now.view, now.ship
    for enemy in now.enemies_within(1):
        is_keen = boarding.edge(ship, enemy) >= _BOARDING_LEAD or ship.standing is Standing.BOARD
        if is_keen and not boarding.why_not_board(view, ship, enemy):
            return orders.Board(ship=ship.id, target=enemy.id)
        gain = ramming.impact(ship).sides / 2 + 2 * (ship.sheet.armor - enemy.sheet.armor)
        worth = gain * ramming.contact_check(ship).chance()
        if worth > now.firepower and not ramming.why_not_ram(view, ship, enemy):
            return orders.Ram(ship=ship.id, target=enemy.id)
    return orders.Fire(ship=ship.id) if now.volley else None


def _best_sortie(state: BattleState, ship: Combatant, wing: Token) -> orders.Sortie:
    home = orders.Sortie(ship=ship.id, wing=wing.id)
    cannot_raid = wing.craft is Craft.ASSAULT_BOATS and not can_board(ship.sheet)
    if cannot_raid or wing.flown >= craft.FUEL - _TURNS_TO_GET_HOME:
        return home
    if wing.craft is Craft.FIGHTERS:
        hostile = (token for token in state.tokens.values() if token.side != ship.side)
        nearest = min(hostile, key=lambda token: distance(state, wing, token), default=None)
        return replace(home, token=nearest.id) if nearest else home
    enemy = min(state.enemies(ship), key=lambda each: distance(state, wing, each), default=None)
    return replace(home, target=enemy.id) if enemy else home
