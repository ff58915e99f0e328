"""T19: the medic, apart from damage control."""

from dataclasses import replace

from rules.model.combatant import Affects
from rules.model.forces import Station
from rules.tactical.crew.definition import ActionUse, Attempt, Timing, against, crew_action
from rules.tactical.crew.situation import Situation
from rules.tactical.ship import effects, stats

_STIMULANT_MORALE = 1


@crew_action(
    "Shelter the crew",
    "Halves crew lost to hits",
    Station.MEDIC,
    against(7),
    lambda now: [ActionUse(0.08 * now.danger)],
)
def shelter_the_crew(attempt: Attempt) -> None:
    """Halve the population and morale that hull damage costs, until the next turn."""
    effects.grant(attempt.ship, Affects.SHELTER, 1, "sheltered", turns=1)
    attempt.tell(f"{attempt.ship.name} shelters its crew")


def _doses(now: Situation) -> list[ActionUse]:
    is_safe = now.ship.sheet.morale > _STIMULANT_MORALE  # Never a mutiny.
    return [ActionUse(0.1 * now.firepower)] if is_safe and stats.may_shoot(now.ship) else []


@crew_action(
    "Stimulants",
    "+1 to attacks, -1 morale",
    Station.MEDIC,
    against(7),
    _doses,
    timing=Timing.BEFORE_FIRING,
)
def stimulants(attempt: Attempt) -> None:
    """Before the volley, add 1 to this turn's attacks, for 1 morale."""
    attempt.grant(Affects.ATTACKS, 1, "to attacks")
    sheet = attempt.ship.sheet
    attempt.ship.sheet = replace(sheet, morale=sheet.morale - _STIMULANT_MORALE)
