"""T23: torpedoes."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from rules.events.tactical.damage import Blow
from rules.model.battle import BattleState, Token
from rules.model.battlefield import Terrain
from rules.model.combatant import MAX_COORDINATE, Affects, Combatant, Shot, Square
from rules.model.rolls import Modifier
from rules.tactical import terrain
from rules.tactical.context import BattleContext
from rules.tactical.damage.criticals import roll_critical, strike
from rules.tactical.damage.losses import Pool, roll_damage
from rules.tactical.geometry import along, distance
from rules.tactical.ship import effects, stats
from rules.tactical.ship.checks import attack
from rules.tactical.weapons import ordnance

RANGE = 60

SPEED = 10
GUIDANCE = Modifier(4, "torpedoes")
WARHEAD = Pool(2, 10, 14)


def launch(battle: BattleContext, ship: Combatant, shot: Shot) -> None:
    size = stats.strength(ship, ship.sheet.weapons[shot.weapon]) or 1
    effects.grant(ship, Affects.RELOADING, 0, "reloading", turns=2, subject=shot.weapon)
    _fly(battle, ordnance.put_on_map(battle, ship, shot, None, size))


def fly_all(battle: BattleContext, owner: Combatant) -> None:
    for token in list(battle.state.tokens.values()):
        if token.owner == owner.id and token.craft is None:
            _fly(battle, token)


def track(state: BattleState, origin: Square, toward: Square, flown: int) -> Iterator[Square]:
    """The squares of a salvo's next flight."""
    for step in count(1) if origin != toward else ():
        square = along(origin, toward, step)
        reached = distance(state, origin, square)
        if reached > flown + SPEED or max(map(abs, square)) > MAX_COORDINATE:
            return
        if reached > flown:
            yield square


def ship_in_reach(state: BattleState, launcher: int, square: Square) -> Combatant | None:
    near = [
        ship
        for ship in state.ships.values()
        if ship.id != launcher and ship.present and distance(state, square, ship) <= 1
    ]
    return min(near, key=lambda ship: distance(state, square, ship), default=None)


def _fly(battle: BattleContext, token: Token) -> None:
    state = battle.state
    flight = list(track(state, token.origin, token.toward, token.flown))
    for square in flight or [Square(token.x, token.y)]:
        if terrain.is_in(state, Terrain.WORLD, square):
            del state.tokens[token.id]
            battle.note(f"A salvo of {ordnance.describe(token)} strikes the world")
            return
        if target := ship_in_reach(state, token.owner, square):
            _attack(battle, token, target)
            return
    if token.flown + SPEED < RANGE:
        state.tokens[token.id] = replace(token, x=square.x, y=square.y, flown=token.flown + SPEED)
    else:
        del state.tokens[token.id]
        battle.note(f"A salvo of {ordnance.describe(token)} burns out")


def _attack(battle: BattleContext, token: Token, target: Combatant) -> None:
    launcher = battle.state.ships[token.owner]
    battle.begin_attack(launcher)
    battle.reveal(target, "torpedoes home in on it")
    left = ordnance.run_turrets(battle, token, target)
    if not left:
        return
    del battle.state.tokens[token.id]
    result = attack(battle, launcher, "torpedoes", (GUIDANCE, stats.evasion(target)))
    if not result.passed:
        ordnance.tell_missed(battle, token, target, result.roll)
        return
    hits = [
        roll_damage(battle, launcher, target, WARHEAD, 1, target.sheet.armor)
        for _ in range(min(left, 1 + result.degrees))
    ]
    damage = sum(max(0, hit.total) for hit in hits)
    strike(battle, launcher, target, Blow.TORPEDOES, damage, [result.roll, *hits])
    for hit in hits:
        if WARHEAD.sides in hit.dice:
            roll_critical(battle, launcher, target, 6)
