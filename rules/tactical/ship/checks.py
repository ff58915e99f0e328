"""T1 and T4: checks, attacks, and who on the bridge is free to make them."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from rules.errors import Refusal
from rules.events.base import Subject
from rules.events.tactical.crew import StationChose
from rules.model.combatant import Combatant
from rules.model.forces import Officer, OfficerFacts, Station
from rules.model.rolls import Modifier, Roll, RollKind
from rules.model.sheet import Grade
from rules.tactical.context import BattleContext
from rules.tactical.ship import effects, stats
from rules.tactical.ship.thresholds import Task, penalties
from rules.wording import count

ARMOR_CLASS = 12
NPC_ACTIONS = 3
ALL_STATIONS = frozenset(Station)

_CREW_SKILL = {grade: Modifier(grade.skill, f"{grade} crew") for grade in Grade}
_CREW_ATTACK = {grade: Modifier(grade.attack, f"{grade} crew") for grade in Grade}
GUN_CREWS = Modifier(4, "gun crews")


class CheckResult(NamedTuple):
    roll: Roll
    degrees: int  # Negative on a failure.

    @property
    def passed(self) -> bool:
        return self.degrees >= 0

    @property
    def without_difficulty(self) -> Roll:
        """The roll without its difficulty, for an enemy who would have to scan for that."""
        return self.roll.judged(passed=self.passed)


@cache
def _at_least(needed: int) -> Fraction:
    faces = range(1, 7)
    return Fraction(sum(one + other >= needed for one in faces for other in faces), 36)


class Check(NamedTuple):
    difficulty: int
    modifiers: tuple[Modifier, ...]

    def chance(self, degrees: int = 0) -> Fraction:
        """Of passing with at least so many degrees."""
        return _at_least(self.difficulty + degrees - effects.summed(self.modifiers))

    def make(
        self, battle: BattleContext, ship: Combatant, kind: RollKind, label: str = ""
    ) -> CheckResult:
        roll = battle.roll(ship, kind, 2, 6, self.modifiers, label=label)
        return _judged(roll, self.difficulty, roll.total - self.difficulty)


def attack(
    battle: BattleContext, ship: Combatant, what: str, modifiers: Iterable[Modifier]
) -> CheckResult:
    roll = battle.roll(ship, RollKind.ATTACK, 1, 20, modifiers, label=f"Attack, {what}")
    return _judged(roll, ARMOR_CLASS, attack_degrees(roll.total))


def attack_degrees(total: int) -> int:
    return (total - ARMOR_CLASS) // 2


def _judged(roll: Roll, needed: int, degrees: int) -> CheckResult:
    outcome = count(degrees, "degree") if degrees >= 0 else "fail"
    return CheckResult(roll.judged(f"against {needed}, {outcome}", passed=degrees >= 0), degrees)


def one_per_two(degrees: int) -> int:
    """One, and one more for each 2 degrees."""
    return 1 + degrees // 2


def character_at(ship: Combatant, station: Station) -> Officer | None:
    for officer in ship.officers:
        if officer.station is station:
            return officer
    return None


def station_of(ship: Combatant, member: int | None) -> Station | None:
    return next((officer.station for officer in ship.officers if officer.member == member), None)


def tell_choice(battle: BattleContext, ship: Combatant, station: Station, choice: str) -> None:
    chose = StationChose(ship=Subject.of(ship), officer=character_at(ship, station), choice=choice)
    battle.tell(chose, private=True)


def _anyone_at(ship: Combatant, station: Station) -> OfficerFacts | None:
    """A character with a player, or without."""
    for officer in ship.npc_officers:
        if officer.station is station:
            return officer
    return character_at(ship, station)


def skill(ship: Combatant, station: Station) -> Modifier:
    character = _anyone_at(ship, station)
    return Modifier(character.skill, character.name) if character else _CREW_SKILL[ship.sheet.crew]


def crew_attack(ship: Combatant) -> tuple[Modifier, ...]:
    return (_CREW_ATTACK[ship.sheet.crew], *penalties(ship.sheet, Task.ATTACK))


def gunner_attack(ship: Combatant) -> tuple[Modifier, ...]:
    gunner = _anyone_at(ship, Station.GUNS)
    aim = Modifier(gunner.attack, gunner.name) if gunner else _CREW_ATTACK[ship.sheet.crew]
    return (aim, GUN_CREWS, *penalties(ship.sheet, Task.ATTACK))


def pilot_check(ship: Combatant, *extra: Modifier) -> Check:
    modifiers = (skill(ship, Station.HELM), *stats.handling_modifiers(ship), *extra)
    return Check(ship.sheet.maneuverability, modifiers)


def detection_check(ship: Combatant) -> Check:
    modifiers = (skill(ship, Station.SENSORS), *stats.detection_modifiers(ship))
    return Check(ship.sheet.detection, modifiers)


def command_modifiers(ship: Combatant, station: Station = Station.CAPTAIN) -> tuple[Modifier, ...]:
    return (skill(ship, station), *penalties(ship.sheet, Task.COMMAND))


def player_stations(ship: Combatant) -> frozenset[Station]:
    return frozenset(officer.station for officer in ship.officers)


def npc_stations(ship: Combatant) -> frozenset[Station]:
    return ALL_STATIONS - player_stations(ship)


def npc_actions_left(ship: Combatant) -> int:
    return NPC_ACTIONS - len(ship.acted - player_stations(ship))


def is_free(ship: Combatant, station: Station) -> bool:
    return station not in ship.acted and (
        npc_actions_left(ship) > 0 or character_at(ship, station) is not None
    )


def take_action(ship: Combatant, station: Station) -> None:
    if station in ship.acted:
        raise Refusal(f"The {station} station has acted this round. Use another, or end the turn.")
    if not is_free(ship, station):
        raise Refusal(
            f"{NPC_ACTIONS} NPC officers of {ship.name} have acted this round, which is the limit. "
            "Use a station that a player holds, or end the turn."
        )
    ship.acted |= {station}


def why_not_attack(ship: Combatant) -> str | None:
    """What stops a volley, and so a ram or a boarding in its place."""
    if ship.grappled is not None:
        return f"{ship.name} is locked in a boarding action. Break free first, or end the turn."
    if stats.must_move(ship):
        return f"{ship.name} must move before it attacks. Give the helm an order."
    if ship.shot:
        return f"{ship.name} cannot attack again this turn. End the turn."
    if not is_free(ship, Station.GUNS):
        return f"{ship.name} has no officer left to direct an attack this round. End the turn."
    return None
