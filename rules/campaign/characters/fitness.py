"""Wounds, capture and death."""

from collections.abc import Iterable

from rules.campaign.characters.whereabouts import concerned
from rules.campaign.transaction import Transaction
from rules.events.base import Subject
from rules.events.campaign.characters import FitnessChanged
from rules.model.characters import Character, Fitness

USUAL_WOUND = 4  # Weeks, where nobody has said how many.


def set_fitness_quietly(
    tx: Transaction, character: Character, fitness: Fitness, weeks: int | None = None
) -> Character:
    until = tx.state.week + (weeks or USUAL_WOUND) if fitness is Fitness.WOUNDED else None
    return tx.update(character, state=fitness, until=until)


def set_fitness(
    tx: Transaction, character: Character, fitness: Fitness, weeks: int | None = None
) -> None:
    character = set_fitness_quietly(tx, character, fitness, weeks)
    changed = FitnessChanged(
        character=Subject.of(character), fitness=fitness, until=character.until
    )
    tx.tell(concerned(tx.state, character), changed)


def change_hands(
    tx: Transaction, characters: Iterable[Character], taker: int, *, by_force: bool
) -> None:
    """A faction that comes by some characters frees its friends, and holds its enemies."""
    state = tx.state
    for character in characters:
        if state.friendly(taker, character.faction):
            if character.state is Fitness.CAPTURED:
                set_fitness(tx, character, Fitness.FIT)
        elif character.state is not Fitness.CAPTURED and (
            by_force or state.hostile(taker, character.faction)
        ):
            set_fitness(tx, character, Fitness.CAPTURED)


def heal_one_week(tx: Transaction) -> None:
    week = tx.state.week
    for character in [c for c in tx.state.characters.values() if c.until and c.until <= week]:
        set_fitness(tx, character, Fitness.FIT)
