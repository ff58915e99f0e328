"""T24: wings of attack craft."""

from dataclasses import replace

from rules.errors import Refusal
from rules.events.base import Subject
from rules.events.tactical.attacks import BoatsLanded, OrdnanceIntercepted
from rules.events.tactical.damage import Blow
from rules.model.battle import BattleState, Token
from rules.model.combatant import Affects, Combatant, Craft, Shot, Square
from rules.model.rolls import Modifier
from rules.tactical.boarding import raid
from rules.tactical.context import BattleContext
from rules.tactical.damage.criticals import roll_critical, strike
from rules.tactical.damage.losses import Pool, roll_damage
from rules.tactical.geometry import Located, along, distance, heading_toward
from rules.tactical.orders import Sortie
from rules.tactical.ship import effects, stats
from rules.tactical.ship.checks import CheckResult, attack, crew_attack
from rules.tactical.ship.components import ordnance_left, with_spent
from rules.tactical.ship.thresholds import can_board
from rules.tactical.weapons import ordnance

FUEL = 4
SPEEDS = {Craft.FIGHTERS: 10, Craft.BOMBERS: 6, Craft.ASSAULT_BOATS: 10}
BOMB = Pool(1, 10, 4)
_CRITICAL_DEGREES = 4


def launch(battle: BattleContext, ship: Combatant, shot: Shot) -> None:
    bay = ship.sheet.weapons[shot.weapon]
    size = min(stats.strength(ship, bay) or 1, ordnance_left(ship.sheet, bay))
    ordnance.put_on_map(battle, ship, shot, shot.craft, size)


def wings(state: BattleState, ship: Combatant) -> list[Token]:
    return [token for token in state.tokens.values() if token.craft and token.owner == ship.id]


def wings_to_fly(state: BattleState, ship: Combatant) -> list[Token]:
    if not state.tokens or effects.modifiers(ship, Affects.SIGNALS):
        return []
    return [wing for wing in wings(state, ship) if not wing.moved]


def sortie(battle: BattleContext, ship: Combatant, order: Sortie) -> None:
    wing = battle.state.tokens.get(order.wing)
    if wing is None or wing.craft is None or wing not in wings_to_fly(battle.state, ship):
        raise Refusal(f"{ship.name} cannot direct that wing now. A wing flies once a turn.")
    goal = _goal(battle, ship, wing, order)
    wing = _approach(battle, wing, goal, SPEEDS[wing.craft])
    if distance(battle.state, wing, goal) > 1:
        text = f"The {ordnance.describe(wing)} of {ship.name} fly to {wing.x}, {wing.y}"
        battle.note(text, ship)
    elif goal is ship:
        dock(battle.state, wing)
        battle.note(f"The {ordnance.describe(wing)} dock with {ship.name}", ship)
    elif isinstance(goal, Token):
        _intercept(battle, ship, wing, goal)
    else:
        _assault(battle, ship, wing, goal)


def dock(state: BattleState, wing: Token) -> None:
    carrier = state.ships[wing.owner]
    carrier.sheet = with_spent(carrier.sheet, wing.weapon, -wing.count)
    del state.tokens[wing.id]


def burn_fuel(battle: BattleContext, ship: Combatant) -> None:
    """At the end of their carrier's turn. Wings with no carrier to go back to are lost."""
    for wing in wings(battle.state, ship):
        if ship.fighting and wing.flown + 1 < FUEL:
            battle.state.tokens[wing.id] = replace(wing, flown=wing.flown + 1, moved=False)
        else:
            del battle.state.tokens[wing.id]
            battle.note(f"The {ordnance.describe(wing)} of {ship.name} are lost", ship)


def _goal(battle: BattleContext, ship: Combatant, wing: Token, order: Sortie) -> Combatant | Token:
    if order.target is None and order.token is None:
        return ship
    if wing.craft is Craft.FIGHTERS:
        token = None if order.token is None else battle.state.tokens.get(order.token)
        if token is None or token.side == ship.side:
            raise Refusal("Fighters attack only enemy torpedoes and attack craft. Choose some.")
        return token
    if order.target is None:
        raise Refusal(f"Only fighters attack ordnance. Send the {wing.craft} at a ship.")
    if wing.craft is Craft.ASSAULT_BOATS and not can_board(ship.sheet):
        raise Refusal(f"The crew of {ship.name} is too few or too shaken to raid. Dock the boats.")
    return battle.enemy(ship, order.target)


def _approach(battle: BattleContext, wing: Token, goal: Located, speed: int) -> Token:
    state = battle.state
    here = along(wing, goal, 0)
    for step in range(1, speed + 1):
        ahead = along(wing, goal, step)
        if distance(state, here, goal) <= 1 or distance(state, wing, ahead) > speed:
            break
        here = ahead
    heading = heading_toward(wing, goal)
    state.tokens[wing.id] = replace(wing, x=here.x, y=here.y, heading=heading, moved=True)
    return state.tokens[wing.id]


def _attack(
    battle: BattleContext, ship: Combatant, wing: Token, size: int, *extra: Modifier
) -> CheckResult:
    battle.begin_attack(ship)
    modifiers = (*crew_attack(ship), Modifier(size - 1, "extra squadrons"), *extra)
    return attack(battle, ship, f"{wing.craft}", modifiers)


def _intercept(battle: BattleContext, ship: Combatant, wing: Token, token: Token) -> None:
    result = _attack(battle, ship, wing, wing.count)
    downed = max(0, min(1 + result.degrees, 2 * wing.count, token.count))
    battle.tell(
        OrdnanceIntercepted(
            ship=Subject.of(ship),
            by_turrets=False,
            flight=ordnance.flight(token),
            downed=downed,
            at=Square(token.x, token.y),
            rolls=(result.roll,),
        )
    )
    ordnance.shoot_down(battle, token, downed)


def _assault(battle: BattleContext, ship: Combatant, wing: Token, target: Combatant) -> None:
    squadrons = ordnance.run_turrets(battle, wing, target)
    if not squadrons:
        return
    result = _attack(battle, ship, wing, squadrons, stats.evasion(target))
    if not result.passed:
        ordnance.tell_missed(battle, wing, target, result.roll)
    elif wing.craft is Craft.BOMBERS:
        hits = min(1 + result.degrees, 2 + squadrons)
        damage = roll_damage(battle, ship, target, BOMB, hits, target.sheet.armor)
        strike(battle, ship, target, Blow.BOMBERS, damage.total, [result.roll, damage])
        if result.degrees >= _CRITICAL_DEGREES:
            roll_critical(battle, ship, target, 4)
    else:
        landed = min(1 + result.degrees, squadrons)
        battle.tell(
            BoatsLanded(
                ship=Subject.of(ship),
                target=Subject.of(target),
                squadrons=landed,
                rolls=(result.roll,),
            )
        )
        for _ in range(landed):
            raid(battle, ship, target)
