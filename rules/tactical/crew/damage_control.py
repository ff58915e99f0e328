"""T14 and T19: mending components, fighting fires, and winning back lost crew and morale."""

from rules.events.base import Subject
from rules.events.tactical.damage import ComponentsHarmed, Hazard
from rules.model.battle import BattleState
from rules.model.combatant import Affects, Combatant, Repair
from rules.model.forces import Station
from rules.model.rolls import Modifier, RollKind
from rules.model.sheet import Harm
from rules.tactical.crew.definition import ActionUse, Attempt, against, command, crew_action
from rules.tactical.crew.situation import Situation
from rules.tactical.damage import losses
from rules.tactical.ship import effects
from rules.tactical.ship.checks import Check, command_modifiers, skill
from rules.tactical.ship.components import (
    FITTINGS,
    SENSOR_ARRAYS,
    burning,
    components,
    mendable,
    works,
)
from rules.tactical.ship.thresholds import Task, penalties
from rules.wording import count

_STEADY_MORALE = 70


def _parts(ship: Combatant) -> list[str]:
    """What the subject of a repair or a firefight counts through."""
    return [*FITTINGS, *components(ship)]


def _labour(ship: Combatant) -> tuple[Modifier, ...]:
    return (*penalties(ship.sheet, Task.LABOUR), *effects.modifiers(ship, Affects.EFFORT))


def _spend_effort(attempt: Attempt) -> None:
    effects.use_up(attempt.ship, Affects.EFFORT)


def _fires(now: Situation) -> list[ActionUse]:
    alight = burning(now.ship.sheet)
    listed = enumerate(_parts(now.ship) if alight else ())
    return [ActionUse(14, index, part) for index, part in listed if part in alight]


def _repairs(now: Situation) -> list[ActionUse]:
    sheet = now.ship.sheet
    ailing = set(mendable(sheet)) - {repair.part for repair in now.ship.repairs}
    return [
        ActionUse(14 if part in FITTINGS or not works(sheet, part) else 0.2, index, part)
        for index, part in enumerate(_parts(now.ship) if ailing else ())
        if part in ailing
    ]


def _repair_check(_view: BattleState, ship: Combatant, station: Station, subject: int) -> Check:
    outside = Modifier(-2 * (_parts(ship)[subject] == SENSOR_ARRAYS), "working in the void")
    return Check(9, (skill(ship, station), outside, *_labour(ship)))


@crew_action(
    "Emergency repairs",
    "Mends it in 1 to 5 turns",
    Station.ENGINES,
    _repair_check,
    _repairs,
    _spend_effort,
)
def emergency_repairs(attempt: Attempt) -> None:
    """Mend one faulty component, short of a destroyed one, in 1d5 turns less degrees."""
    _spend_effort(attempt)
    ship, part = attempt.ship, _parts(attempt.ship)[attempt.subject]
    haste = Modifier(-attempt.degrees, "degrees")
    roll = attempt.battle.roll(ship, RollKind.TURNS_TO_REPAIR, 1, 5, (haste,))
    turns = max(1, roll.total)
    ship.repairs += (Repair(part=part, turns=turns),)
    attempt.tell(f"{ship.name} will mend its {part} in {count(turns, 'turn')}", roll)


def _vents(now: Situation) -> list[ActionUse]:
    """Worth its sure cost to save a weapon, if the crew can bear it."""
    sheet = now.ship.sheet
    dear = {w.name for w in sheet.weapons if works(sheet, w.name) and sheet.morale > _STEADY_MORALE}
    return [fire._replace(worth=7.0 * (fire.label in dear)) for fire in _fires(now)]


@crew_action("Vent", "Ends the fire, costs crew", Station.ENGINES, None, _vents)
def vent(attempt: Attempt) -> None:
    """Open a burning component to the void, for 1d5 population and 2d10 morale."""
    battle, ship, part = attempt.battle, attempt.ship, _parts(attempt.ship)[attempt.subject]
    losses.extinguish(ship, part)
    losses.add_fault(ship, part, Harm.DEPRESSURIZED)
    attempt.tell(f"{ship.name} vents its {part}")
    battle.tell(
        ComponentsHarmed(ship=Subject.of(ship), parts=(part,), states=(Harm.DEPRESSURIZED,))
    )
    losses.harm_crew(battle, ship, Hazard.DECOMPRESSION, losses.D5, losses.Pool(2, 10))


def _fire_check(_view: BattleState, ship: Combatant, station: Station, _subject: int) -> Check:
    return Check(9, (*command_modifiers(ship, station), *_labour(ship)))


@crew_action("Firefighting", "Puts out the fire", Station.MEDIC, _fire_check, _fires, _spend_effort)
def firefighting(attempt: Attempt) -> None:
    """Put out one fire."""
    _spend_effort(attempt)
    part = _parts(attempt.ship)[attempt.subject]
    losses.extinguish(attempt.ship, part)
    attempt.tell(f"{attempt.ship.name} puts out the fire in its {part}")


def _recoveries(lost: int) -> list[ActionUse]:
    return [ActionUse(0.4 * min(lost, 4))] if lost else []


@crew_action(
    "Triage",
    "Saves some of the fallen",
    Station.MEDIC,
    against(9),
    lambda now: _recoveries(now.ship.recent_deaths),
)
def triage(attempt: Attempt) -> None:
    """Save 1, plus degrees, of the population lost since the last turn."""
    saved = min(attempt.ship.recent_deaths, 1 + attempt.degrees)
    losses.regain(attempt.ship, population=saved)
    attempt.tell(f"{attempt.ship.name} regains {saved} population")


@crew_action(
    "Hold fast",
    "Wins back lost morale",
    Station.CAPTAIN,
    command(8),
    lambda now: _recoveries(now.ship.recent_dismay),
)
def hold_fast(attempt: Attempt) -> None:
    """Restore 1, plus degrees, of the morale lost since the last turn."""
    saved = min(attempt.ship.recent_dismay, 1 + attempt.degrees)
    losses.regain(attempt.ship, morale=saved)
    attempt.tell(f"{attempt.ship.name} regains {saved} morale")
