"""Playing a ship's turn, or the parts of it that are left to NPC officers."""

from collections.abc import Collection
from dataclasses import replace

from rules.model.combatant import Combatant, Craft, Standing
from rules.model.engagement import Engagement, Token
from rules.model.forces import Station
from rules.tactical import boarding, craft, gunnery, orders, ramming, stats
from rules.tactical.autopilot import steering
from rules.tactical.battle import Battle
from rules.tactical.checks import character_at, is_free, npc_actions_left
from rules.tactical.crew import duty
from rules.tactical.crew.action import Situation
from rules.tactical.execution import execute
from rules.tactical.geometry import distance
from rules.tactical.knowledge import known_to
from rules.tactical.orders import Maneuver

MANEUVERS: list[Maneuver] = [maneuver for maneuver in Maneuver if maneuver is not Maneuver.BASIC]
_MANEUVERING_RANGE = 24
_BROKEN_MORALE = 40
_BOARDING_LEAD = 4


def is_beaten(view: Engagement, ship: Combatant) -> bool:
    return not ship.sheet.hull and any(enemy.sheet.hull for enemy in view.enemies(ship))


def would_surrender(state: Engagement, ship: Combatant) -> bool:
    """Giving up a player's ship is left to the player."""
    shaken = ship.sheet.morale <= _BROKEN_MORALE
    return not ship.player and shaken and is_beaten(known_to(state, ship), ship)


def _still_acting(battle: Battle, ship: Combatant, round_number: int) -> bool:
    state = battle.state
    return state.acting == ship.id and state.round == round_number and not state.questions


def _situation(battle: Battle, ship: Combatant) -> Situation:
    return Situation(known_to(battle.state, ship), ship)


def work_stations(
    battle: Battle, ship: Combatant, stations: Collection[Station], reserve: int
) -> None:
    """Take the best crew actions, keeping `reserve` NPC actions back."""
    round_number = battle.state.round
    while _still_acting(battle, ship, round_number):
        spare = npc_actions_left(ship) > reserve
        able = [station for station in stations if spare or character_at(ship, station)]
        found = duty.options(_situation(battle, ship), able) if able else []
        if not found:
            return
        execute(battle, found[0].order)


def empty_stations(ship: Combatant) -> list[Station]:
    return [station for station in Station if not character_at(ship, station)]


def best_move(view: Engagement, ship: Combatant, *, plain: bool = False) -> orders.Helm:
    standing = Standing.FLEE if is_beaten(view, ship) else ship.standing
    near = any(distance(view, ship, e) <= _MANEUVERING_RANGE for e in view.enemies(ship))
    maneuvers = MANEUVERS if not plain and (near or standing is Standing.FLEE) else []
    return replace(steering.rank(view, ship, maneuvers, 0, standing)[0].move, ship=ship.id)


def _best_attack(now: Situation) -> orders.Order | None:
    view, ship = now.view, now.ship
    if gunnery.why_not_attack(ship):
        return None
    for enemy in now.enemies_within(1):
        ours = sum(m.amount for m in boarding.melee_modifiers(ship, enemy, defending=False))
        theirs = sum(m.amount for m in boarding.melee_modifiers(enemy, ship, defending=True))
        if ours - theirs >= _BOARDING_LEAD and not boarding.why_not_board(view, ship, enemy):
            return orders.Board(ship=ship.id, target=enemy.id)
        gain = ramming.impact(ship).sides / 2 + 2 * (ship.sheet.armor - enemy.sheet.armor)
        worth = gain * ramming.contact_check(ship).chance()
        if worth > now.firepower and not ramming.why_not_ram(view, ship, enemy):
            return orders.Ram(ship=ship.id, target=enemy.id)
    return orders.Fire(ship=ship.id) if now.volley else None


def _best_sortie(state: Engagement, ship: Combatant, wing: Token) -> orders.Sortie:
    home = orders.Sortie(ship=ship.id, wing=wing.id)
    if wing.flown >= craft.FUEL - 2:
        return home
    if wing.craft is Craft.FIGHTERS:
        hostile = (token for token in state.tokens.values() if token.side != ship.side)
        prey = min(hostile, key=lambda token: distance(state, wing, token), default=None)
        return replace(home, token=prey.id) if prey else home
    enemy = min(state.enemies(ship), key=lambda each: distance(state, wing, each), default=None)
    return replace(home, target=enemy.id) if enemy else home


def wrap_up(battle: Battle, ship: Combatant, stations: Collection[Station]) -> None:
    """Use the actions and wings that are left, and end the turn, unless a question stops play."""
    round_number = battle.state.round
    ship.shot = True
    work_stations(battle, ship, stations, reserve=0)
    while _still_acting(battle, ship, round_number):
        wings = craft.wings_to_fly(battle.state, ship)
        if stats.must_move(ship):  # It has just broken free.
            execute(battle, best_move(known_to(battle.state, ship), ship, plain=True))
        elif wings:
            execute(battle, _best_sortie(battle.state, ship, wings[0]))
        else:
            execute(battle, orders.EndTurn(ship=ship.id))


def play_turn(battle: Battle, ship: Combatant) -> None:
    """Play what is left of the turn. Call again after any question that interrupts it."""
    round_number = battle.state.round
    stations = set(Station) - ship.passed
    if ship.standing is Standing.FLEE or ship.grappled is not None or ship.silent:
        work_stations(battle, ship, stations, reserve=2 * (ship.grappled is None))
    if _still_acting(battle, ship, round_number) and stats.must_move(ship):
        execute(battle, best_move(known_to(battle.state, ship), ship))
    if _still_acting(battle, ship, round_number) and (
        attack := _best_attack(_situation(battle, ship))
    ):
        work_stations(battle, ship, stations, reserve=int(not character_at(ship, Station.GUNS)))
        if _still_acting(battle, ship, round_number) and is_free(ship, Station.GUNS):
            attack = _best_attack(_situation(battle, ship))
            if attack:
                execute(battle, attack)
    if _still_acting(battle, ship, round_number):
        wrap_up(battle, ship, stations)
