"""T20: ramming."""

from rules.errors import Refusal
from rules.events.base import Subject
from rules.events.tactical.attacks import RamOrBoardingTried
from rules.events.tactical.damage import Blow
from rules.model.battle import BattleState
from rules.model.combatant import Combatant
from rules.model.forces import Station
from rules.model.rolls import Modifier, Roll, RollKind
from rules.model.secrecy import Detail
from rules.model.sheet import ShipClass
from rules.tactical.context import BattleContext
from rules.tactical.damage.criticals import strike
from rules.tactical.damage.losses import D5, D10, Pool
from rules.tactical.geometry import Arc, arcs, distance
from rules.tactical.ship import checks, stats
from rules.tactical.ship.checks import Check, pilot_check, take_action

_IMPACTS = {
    ShipClass.TRANSPORT: D5,
    ShipClass.RAIDER: D5,
    ShipClass.FRIGATE: D10,
    ShipClass.LIGHT_CRUISER: Pool(2, 5),
}


def impact(ship: Combatant) -> Pool:
    return _IMPACTS.get(ship.sheet.ship_class, Pool(2, 10))


def contact_check(ship: Combatant) -> Check:
    """To ram, to grapple, or to break free."""
    return pilot_check(ship, Modifier(-2, "close quarters"))


def why_not_close_with(state: BattleState, ship: Combatant, target: Combatant) -> str | None:
    if stats.is_station(ship):
        return f"{ship.name} is a station and cannot close with a ship. Fire instead."
    if distance(state, ship, target) > 1:
        return f"{target.name} is not adjacent. End a move next to it first."
    return checks.why_not_attack(ship)


def why_not_ram(state: BattleState, ship: Combatant, target: Combatant) -> str | None:
    if reason := why_not_close_with(state, ship, target):
        return reason
    if Arc.FORE not in arcs(ship, target):
        return f"{target.name} is not in the fore arc. End a move facing it to ram."
    return None


def close_with(
    battle: BattleContext, ship: Combatant, target: Combatant, *, boarding: bool
) -> bool:
    """Spend the ship's shooting on an attempt to make contact."""
    take_action(ship, Station.GUNS)
    ship.shot = True
    battle.begin_attack(ship)
    label = "Pilot, board" if boarding else "Pilot, ram"
    result = contact_check(ship).make(battle, ship, RollKind.PILOT, label)
    battle.tell(
        RamOrBoardingTried(
            ship=Subject.of(ship),
            target=Subject.of(target),
            boarding=boarding,
            passed=result.passed,
            rolls=(result.without_difficulty,),
        )
    )
    return result.passed


def ram(battle: BattleContext, ship: Combatant, target: Combatant) -> None:
    if reason := why_not_ram(battle.state, ship, target):
        raise Refusal(reason)
    if close_with(battle, ship, target, boarding=False):
        dealt = _collide(battle, ship, target, impact(ship))
        taken = _collide(battle, target, ship, D5)
        strike(battle, ship, target, Blow.RAM, dealt.total, [dealt])
        strike(battle, target, ship, Blow.COLLISION, taken.total, [taken])


def _collide(battle: BattleContext, ship: Combatant, into: Combatant, dice: Pool) -> Roll:
    ship.exposed |= {Detail.ARMOR}
    modifiers = (
        Modifier(ship.sheet.armor, f"armor of {ship.name}"),
        Modifier(-into.sheet.armor, f"armor of {into.name}"),
    )
    return battle.roll(ship, RollKind.DAMAGE, dice.dice, dice.sides, modifiers)
