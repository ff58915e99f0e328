"""What happens to a character."""

from rules.events.base import Event, Rank, Subject, Topic, event
from rules.model.characters import Fitness


def fitness_in_words(fitness: Fitness, until: int | None) -> str:
    return f"{fitness} until week {until}" if until else fitness


@event("fitness")
class FitnessChanged(Event):
    topic = Topic.CHARACTERS

    character: Subject
    fitness: Fitness
    until: int | None = None

    rank = Rank.NEWS

    @property
    def text(self) -> str:
        again = " again" if self.fitness is Fitness.FIT else ""
        return f"{self.character} is {fitness_in_words(self.fitness, self.until)}{again}"


@event("character edited")
class CharacterEdited(Event):
    """Its words leave the name out, so that erasing a player has one place to look."""

    topic = Topic.CHARACTERS
    character: Subject
    change: str

    rank = Rank.NEWS

    @property
    def text(self) -> str:
        return f"{self.character} {self.change}"
