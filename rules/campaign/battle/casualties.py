"""Casualty rolls. The recovery table is the GM's, if they supply one.

A row applies by itself only where it is plain: it opens with Dead, Captured or Wounded, and sets
no condition. Any other row is for the GM to read.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rules.campaign.characters import whereabouts
from rules.campaign.characters.fitness import USUAL_WOUND, set_fitness_quietly
from rules.campaign.tables import row_for
from rules.campaign.transaction import Transaction
from rules.campaign.visibility import Audience
from rules.events.base import Subject
from rules.events.campaign.fates import CasualtyRolled
from rules.model.calendar import MONTH, YEAR
from rules.model.characters import Character, Fitness
from rules.model.geography import Cargo, Item
from rules.model.rolls import Modifier, Roll, RollKind
from rules.names import fold

_CLAUSE_ENDS = r"(?: ?(?:$|[.,;:!(])| -)"
_OPENINGS = {
    Fitness.DEAD: re.compile(
        rf"(?:dead|death|dies|killed|slain)(?: outright| instantly| in action)?{_CLAUSE_ENDS}"
    ),
    Fitness.CAPTURED: re.compile(rf"(?:captured|taken prisoner)(?: by |{_CLAUSE_ENDS})"),
    Fitness.WOUNDED: re.compile(r"(?!mortally|fatally|nearly)(?:\w+ly )?(?:wounded|injured)\b"),
}
_CONDITION = re.compile(r"\b(?:if|unless|or|save|but|until)\b|\?")
_SPAN = re.compile(r"\b(?:(\d?)d([1-9]\d?)|(\d{1,3})|an?|one) (week|month|year)s?\b")
_WEEKS = {"week": 1, "month": MONTH, "year": YEAR}


class _Applied(NamedTuple):
    fitness: Fitness | None = None
    until: int | None = None
    rolls: tuple[Roll, ...] = ()


def fitness_in(row: str) -> Fitness | None:
    if _CONDITION.search(text := fold(row)):
        return None
    return next((fitness for fitness, opening in _OPENINGS.items() if opening.match(text)), None)


def roll_casualties(
    tx: Transaction,
    characters: Iterable[Character],
    items: Iterable[Item],
    modifier: Modifier,
    audience: Audience,
    fleet: int,
) -> None:
    """A roll for each character, and for each retinue among the items."""
    table = tx.state.rules.casualty_table
    whose = Subject.of(tx.state.fleets[fleet])
    people: list[Character | Item] = [*characters, *(i for i in items if i.kind is Cargo.RETINUE)]
    for person in people:
        roll = tx.dice.roll(RollKind.CASUALTY, 1, 6, [modifier], fleet=fleet)
        row = row_for(roll.total, table) if table else None
        character = person if isinstance(person, Character) else None
        effect = _apply(tx, character, row, fleet) if character and row else _Applied()
        rolled = CasualtyRolled(
            fleet=whose,
            person=person.name,
            result=row,
            character=Subject.of(character) if character else None,
            fitness=effect.fitness,
            until=effect.until,
            rolls=(roll, *effect.rolls),
        )
        tx.tell(audience, rolled)


def _apply(tx: Transaction, character: Character, row: str, fleet: int) -> _Applied:
    """A second wound never shortens the first, and a wounded prisoner is still a prisoner."""
    match fitness := fitness_in(row):
        case Fitness.DEAD:
            set_fitness_quietly(tx, character, fitness)
        case Fitness.CAPTURED:
            set_fitness_quietly(tx, whereabouts.take_away(tx, character), fitness)
        case Fitness.WOUNDED if character.state is not Fitness.CAPTURED:
            weeks, rolls = _weeks_in(tx, row, fleet)
            weeks = max(weeks, (character.until or 0) - tx.state.week)
            return _Applied(
                fitness, set_fitness_quietly(tx, character, fitness, weeks).until, rolls
            )
        case _:
            return _Applied()
    return _Applied(fitness)


def _weeks_in(tx: Transaction, row: str, fleet: int) -> tuple[int, tuple[Roll, ...]]:
    if not (span := _SPAN.search(fold(row))):
        return USUAL_WOUND, ()
    dice, sides, number, unit = span.groups()
    if not sides:
        return max(1, int(number or 1)) * _WEEKS[unit], ()
    roll = tx.dice.roll(
        RollKind.RECOVERY, int(dice or 1), int(sides), fleet=fleet, label=f"Recovery in {unit}s"
    )
    return max(1, roll.total) * _WEEKS[unit], (roll,)
