"""What a ship can do now: its sheet, less its damage (T6, T13-T15)."""

from rules.model.combatant import Affects, Combatant
from rules.model.rolls import Modifier
from rules.model.sheet import Harm, ShipClass, Weapon
from rules.tactical.ship import effects
from rules.tactical.ship.components import (
    ENGINES,
    PLASMA_DRIVE,
    SENSOR_ARRAYS,
    SENSORS,
    THRUSTERS,
    VOID_SHIELDS,
    has,
    works,
)
from rules.tactical.ship.thresholds import SKELETON_CREW, Task, penalties

SENSOR_RANGE = 20

_NIMBLE = (ShipClass.TRANSPORT, ShipClass.RAIDER, ShipClass.FRIGATE, ShipClass.LIGHT_CRUISER)


def halved(number: int) -> int:
    return (number + 1) // 2


def is_station(ship: Combatant) -> bool:
    return ship.sheet.ship_class is ShipClass.STATION


def is_crippled(ship: Combatant) -> bool:
    return ship.sheet.hull == 0 or ship.sheet.population <= SKELETON_CREW


def is_lurking(ship: Combatant) -> bool:
    """An unnoticed NPC. Play never waits for one, since the players would see that it does."""
    return ship.silent and not ship.player


def is_blind(ship: Combatant) -> bool:
    return not (works(ship.sheet, SENSORS) and works(ship.sheet, SENSOR_ARRAYS))


def speed(ship: Combatant) -> int:
    if is_station(ship):
        return 0
    if has(ship.sheet, ENGINES, Harm.WRECKED) or not works(ship.sheet, PLASMA_DRIVE):
        return 1
    left = ship.sheet.speed
    for _ in range(has(ship.sheet, ENGINES, Harm.CRIPPLED) + is_crippled(ship) + ship.silent):
        left = halved(left)
    return max(1, left)


def basic_distances(ship: Combatant) -> tuple[int, int]:
    """Half and full speed."""
    full = speed(ship)
    return halved(full), full + effects.total(ship, Affects.SPEED)


def turn_limit(ship: Combatant) -> int:
    if is_station(ship) or has(ship.sheet, THRUSTERS, Harm.WRECKED):
        return 0
    return 90 if ship.sheet.ship_class in _NIMBLE else 45


def shields(ship: Combatant) -> int:
    return ship.sheet.shields if works(ship.sheet, VOID_SHIELDS) else 0


def armor(ship: Combatant) -> int:
    """Against gunfire."""
    return ship.sheet.armor + effects.total(ship, Affects.ARMOR)


def strength(ship: Combatant, weapon: Weapon) -> int | None:
    return halved(weapon.strength) if weapon.strength and is_crippled(ship) else weapon.strength


def sensor_reach(ship: Combatant, ordinarily: int = SENSOR_RANGE) -> int:
    if is_blind(ship):
        return min(ordinarily, max((weapon.range for weapon in ship.sheet.weapons), default=0))
    return ordinarily


def handling_modifiers(ship: Combatant) -> list[Modifier]:
    """Changes to Maneuverability, as modifiers to the roll against it."""
    found = [*penalties(ship.sheet, Task.HANDLING), *effects.modifiers(ship, Affects.HANDLING)]
    if has(ship.sheet, THRUSTERS, Harm.DAMAGED):
        found.append(Modifier(-2, "thrusters damaged"))
    if is_crippled(ship):
        found.append(Modifier(-1, "crippled"))
    return found


def detection_modifiers(ship: Combatant) -> list[Modifier]:
    """Changes to Detection, as modifiers to the roll against it."""
    found = [*penalties(ship.sheet, Task.DETECTION), *effects.modifiers(ship, Affects.DETECTION)]
    if is_crippled(ship):
        found.append(Modifier(-1, "crippled"))
    return found


def must_move(ship: Combatant) -> bool:
    return not (ship.moved or is_station(ship) or ship.grappled is not None)


def may_shoot(ship: Combatant) -> bool:
    """Now, or once it has moved."""
    return not ship.shot and ship.grappled is None


def evasion(target: Combatant) -> Modifier:
    return Modifier(-effects.total(target, Affects.EVASION), "target evading")
