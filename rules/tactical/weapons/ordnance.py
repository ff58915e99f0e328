"""What torpedoes and attack craft share: their tokens, and the turrets that meet them."""

from dataclasses import replace

from rules.events.base import Subject
from rules.events.tactical.attacks import (
    Flight,
    OrdnanceIntercepted,
    OrdnanceLaunched,
    OrdnanceMissed,
)
from rules.model.battle import Token
from rules.model.combatant import Combatant, Craft, Shot
from rules.model.rolls import Modifier, Roll
from rules.model.secrecy import Detail
from rules.tactical.context import BattleContext
from rules.tactical.geometry import heading_toward
from rules.tactical.ship.checks import attack, crew_attack, one_per_two
from rules.tactical.ship.components import with_spent


def flight(token: Token) -> Flight:
    return Flight(token.id, token.craft, token.count)


def describe(token: Token) -> str:
    return str(flight(token))


def put_on_map(
    battle: BattleContext, ship: Combatant, shot: Shot, craft: Craft | None, count: int
) -> Token:
    state = battle.state
    weapon, target = ship.sheet.weapons[shot.weapon], state.ships[shot.target]
    token = state.tokens[state.next_token] = Token(
        id=state.next_token,
        owner=ship.id,
        side=ship.side,
        weapon=weapon.name,
        craft=craft,
        count=count,
        x=ship.x,
        y=ship.y,
        heading=heading_toward(ship, target),
        origin=ship.square,
        toward=target.square,
    )
    state.next_token += 1
    ship.sheet = with_spent(ship.sheet, weapon.name, count if craft else 1)
    battle.tell(OrdnanceLaunched(ship=Subject.of(ship), flight=flight(token)))
    return token


def shoot_down(battle: BattleContext, token: Token, losses: int) -> int:
    """Take torpedoes or squadrons from a token, and give how many are left."""
    left = max(0, token.count - losses)
    if left:
        battle.state.tokens[token.id] = replace(token, count=left)
    else:
        del battle.state.tokens[token.id]
    return left


def tell_missed(battle: BattleContext, token: Token, target: Combatant, roll: Roll) -> None:
    owner = battle.state.ships[token.owner]
    battle.tell(
        OrdnanceMissed(
            ship=Subject.of(owner),
            target=Subject.of(target),
            flight=flight(token),
            at=target.square,
            rolls=(roll,),
        )
    )


def run_turrets(battle: BattleContext, token: Token, target: Combatant) -> int:
    """The target's turrets fire first. Gives how many of the token get through."""
    if not target.sheet.turrets:
        return token.count
    target.exposed |= {Detail.SENSORS}
    modifiers = (*crew_attack(target), Modifier(target.sheet.turrets, "turrets"))
    result = attack(battle, target, "turrets", modifiers)
    downed = min(token.count, one_per_two(result.degrees)) if result.passed else 0
    battle.tell(
        OrdnanceIntercepted(
            ship=Subject.of(target),
            by_turrets=True,
            flight=flight(token),
            downed=downed,
            at=target.square,
            rolls=(result.roll,),
        )
    )
    return shoot_down(battle, token, downed)
