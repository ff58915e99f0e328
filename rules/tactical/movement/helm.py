"""T6-T8: making a move."""

from rules.errors import Refusal
from rules.events.base import Subject
from rules.events.tactical.battlefield import DebrisCrossed
from rules.events.tactical.movement import ManeuverTried, ShipMoved, TrackingTried
from rules.model.combatant import Affects, Combatant, Fate, Maneuver
from rules.model.forces import Station
from rules.model.rolls import RollKind
from rules.tactical import terrain
from rules.tactical.context import BattleContext
from rules.tactical.damage.losses import D10, take_damage, take_out_of_action
from rules.tactical.geometry import distance
from rules.tactical.movement import moves
from rules.tactical.orders import Helm
from rules.tactical.ship import effects, stats
from rules.tactical.ship.checks import detection_check, pilot_check, take_action

NEW_HEADING_PENALTY = 4
EVASION = 2
DEBRIS_DAMAGE = D10


def steer(battle: BattleContext, ship: Combatant, move: Helm) -> None:
    envelope = moves.Envelope.of(ship)
    if reason := (
        _why_not_now(ship)
        or moves.why_not_maneuver(battle.state, ship, move.maneuver)
        or moves.why_not_move(envelope, move)
    ):
        raise Refusal(reason)
    tested = move.maneuver is not Maneuver.BASIC
    if tested:
        take_action(ship, Station.HELM)
    degrees = _test(battle, ship, move, envelope) if tested or ship.silent else 0
    if degrees >= 0:
        spoil_aim(ship, move.maneuver)
    _fly(battle, ship, moves.as_flown(envelope, move, degrees) if tested else move)
    if terrain.meets_debris(battle.state, ship.trail):
        _cross_debris(battle, ship)
    if degrees < 0 and ship.silent and _watching_enemies(battle, ship):
        battle.reveal(ship, "its drives flare")
    if move.maneuver is Maneuver.DISENGAGE:
        ship.shot = True
        if degrees >= 0 and ship.fighting and not _is_tracked(battle, ship, degrees):
            take_out_of_action(battle, ship, Fate.DISENGAGED)


def _why_not_now(ship: Combatant) -> str | None:
    if stats.is_station(ship):
        return f"{ship.name} is a station and cannot move. Fire, or end the turn."
    if ship.grappled is not None:
        return f"{ship.name} is locked in a boarding action. Break free first, or end the turn."
    return f"{ship.name} has moved this turn. Fire, or end the turn." if ship.moved else None


def _test(battle: BattleContext, ship: Combatant, move: Helm, envelope: moves.Envelope) -> int:
    maneuver = move.maneuver
    result = moves.helm_check(ship, maneuver).make(
        battle, ship, RollKind.PILOT, f"Pilot, {maneuver}"
    )
    short_by = moves.degrees_needed(envelope, move) - result.degrees if result.passed else 0
    tried = ManeuverTried(
        ship=Subject.of(ship),
        maneuver=maneuver,
        passed=result.passed,
        short_by=max(0, short_by),
        rolls=(result.roll,),
    )
    # The roll shows Maneuverability, which enemies have to scan for.
    battle.tell(tried, private=True)
    return result.degrees


def _fly(battle: BattleContext, ship: Combatant, move: Helm) -> None:
    course = moves.plot(battle.state, ship, move)
    ship.x, ship.y = course.trail[-1]
    ship.trail, ship.heading, ship.moved = course.trail, course.heading, True
    battle.tell(
        ShipMoved(
            ship=Subject.of(ship),
            trail=course.trail,
            heading=course.heading,
            maneuver=move.maneuver,
            evasion=effects.total(ship, Affects.EVASION),
        )
    )


def _cross_debris(battle: BattleContext, ship: Combatant) -> None:
    result = pilot_check(ship).make(battle, ship, RollKind.PILOT, "Pilot, debris")
    rolls, damage = [result.without_difficulty], 0
    if not result.passed:
        rolls.append(battle.roll(ship, RollKind.DAMAGE, DEBRIS_DAMAGE.dice, DEBRIS_DAMAGE.sides))
        damage = max(0, rolls[-1].total)
    battle.tell(DebrisCrossed(ship=Subject.of(ship), damage=damage, rolls=tuple(rolls)))
    take_damage(battle, ship, damage)


def spoil_aim(ship: Combatant, maneuver: Maneuver) -> None:
    """What a successful maneuver does to attacks."""
    if maneuver is Maneuver.NEW_HEADING:
        effects.grant(ship, Affects.ATTACKS, -NEW_HEADING_PENALTY, "new heading")
    elif maneuver is Maneuver.EVADE:
        effects.grant(ship, Affects.EVASION, EVASION, "evading", turns=1)


def _watching_enemies(battle: BattleContext, ship: Combatant) -> list[Combatant]:
    """The enemies that have the ship in sensor range, with no terrain to hide it.

    One on silent running is not among them: if it could notice or track, that would betray it.
    """
    state = battle.state
    near = (e for e in state.enemies(ship) if distance(state, ship, e) <= stats.sensor_reach(e))
    return [enemy for enemy in near if not terrain.obstruction(state, ship, enemy)]


def _is_tracked(battle: BattleContext, ship: Combatant, degrees: int) -> bool:
    for enemy in () if ship.silent else _watching_enemies(battle, ship):
        result = detection_check(enemy).make(battle, enemy, RollKind.DETECTION)
        kept = result.degrees > degrees
        battle.tell(
            TrackingTried(
                ship=Subject.of(ship),
                tracker=Subject.of(enemy),
                passed=kept,
                rolls=(result.without_difficulty,),
            )
        )
        if kept:
            return True
    return False
