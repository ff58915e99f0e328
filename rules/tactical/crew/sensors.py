"""T19: the sensors station."""

from rules.model.combatant import Affects, Combatant
from rules.model.forces import Station
from rules.model.secrecy import Detail
from rules.tactical.crew.definition import (
    ActionUse,
    Attempt,
    Timing,
    against,
    crew_action,
    detection,
    on_enemies,
)
from rules.tactical.crew.situation import Situation
from rules.tactical.geometry import distance
from rules.tactical.ship import effects, stats
from rules.tactical.ship.checks import one_per_two
from rules.tactical.weapons.firing import GUNS

_SCANNED_AT = {
    Detail.HULL: 0,
    Detail.WEAPONS: 1,
    Detail.SENSORS: 2,
    Detail.SHIELDS: 2,
    Detail.ARMOR: 3,
    Detail.CREW: 3,
}


def searches(now: Situation) -> list[ActionUse]:
    return [ActionUse(0 if now.view.enemies(now.ship) else 5)]


def search_reach(degrees: int) -> int:
    return stats.SENSOR_RANGE + 5 * degrees


def sweep(attempt: Attempt, reach: int) -> None:
    battle, ship = attempt.battle, attempt.ship
    attempt.tell(f"{ship.name} sweeps {reach} VU")
    for other in battle.state.ships.values():
        is_lurking = other.side != ship.side and other.present and other.silent
        if is_lurking and distance(battle.state, ship, other) <= reach:
            # Being found would tell its crew that someone is out there, so the finder shows too.
            battle.reveal(ship, "it sweeps")
            battle.reveal(other, f"{ship.name} finds it")


@crew_action("Active augury", "Finds silent ships", Station.SENSORS, detection, searches)
def active_augury(attempt: Attempt) -> None:
    """Find silent ships within 20 VU, and 5 more per degree."""
    sweep(attempt, stats.sensor_reach(attempt.ship, search_reach(attempt.degrees)))


def _scans(now: Situation) -> list[ActionUse]:
    near = now.enemies_in_sight(stats.sensor_reach(now.ship))
    return [ActionUse(0.8 * (Detail.WEAPONS in e.unknown), e.id, e.name) for e in near]


@crew_action("Focused augury", "Shows its true numbers", Station.SENSORS, detection, _scans)
def focused_augury(attempt: Attempt) -> None:
    """Scan one enemy within sensor range. More degrees show more of its sheet."""
    found = [detail for detail, needed in _SCANNED_AT.items() if attempt.degrees >= needed]
    attempt.target.exposed |= set(found)
    attempt.tell(f"{attempt.ship.name} scans {attempt.target.name}: {', '.join(found)}")


def _locks(now: Situation) -> list[ActionUse]:
    damage = {each.shot.weapon: each.expected_damage or 0 for each in now.volley}
    weapons = enumerate(now.ship.sheet.weapons if stats.may_shoot(now.ship) else ())
    guns = [(index, weapon) for index, weapon in weapons if weapon.kind in GUNS]
    return [ActionUse(0.3 * damage.get(index, 0), index, gun.name) for index, gun in guns]


@crew_action(
    "Lock on",
    "+1 or more to this gun",
    Station.SENSORS,
    detection,
    _locks,
    timing=Timing.BEFORE_FIRING,
)
def lock_on(attempt: Attempt) -> None:
    """Before the volley, give one weapon +1, and 1 more per 2 degrees."""
    weapon = attempt.ship.sheet.weapons[attempt.subject].name
    attempt.grant(
        Affects.WEAPON, one_per_two(attempt.degrees), f"to {weapon}", subject=attempt.subject
    )


def _jamming_worth(now: Situation, enemy: Combatant) -> float:
    has_craft = any(token.craft and token.owner == enemy.id for token in now.view.tokens.values())
    return 2.0 * has_craft + 0.15 * now.threats[enemy.id]


@crew_action(
    "Jam",
    "It attacks at -2",
    Station.SENSORS,
    against(9),
    on_enemies(stats.SENSOR_RANGE, _jamming_worth),
)
def jam(attempt: Attempt) -> None:
    """Make an enemy within 20 VU attack at -2, and stop it hailing or directing attack craft."""
    effects.grant(attempt.target, Affects.ATTACKS, -2, "jammed", turns=1, source=attempt.ship)
    effects.grant(attempt.target, Affects.SIGNALS, -1, "jammed", turns=1, source=attempt.ship)
    attempt.tell_target(f"{attempt.ship.name} jams {attempt.target.name}")
