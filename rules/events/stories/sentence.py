"""One line of a short story, which may tell many events at once."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from rules.events.base import Event, HarmSeverity, Rank
from rules.model.rolls import Roll
from rules.wording import some

MOST_NAMED = 3
MOST_DICE = 20


class Sentence(NamedTuple):
    text: str  # It may become a title, so it has neither emoji nor dice.
    events: Sequence[Event]
    dice: str = ""
    mark: str = ""  # An emoji that opens its line.

    @property
    def rank(self) -> Rank:
        return max(event.rank for event in self.events)

    @property
    def severity(self) -> HarmSeverity:
        """The worst that it tells of, whoever suffers."""
        return max((h for e in self.events for h in e.harms.values()), default=HarmSeverity.NONE)

    def severity_for(self, factions: Collection[int]) -> HarmSeverity:
        felt = (event.severity_for(factions) for event in self.events if event.harms)
        return max(felt, default=HarmSeverity.NONE)

    def __str__(self) -> str:
        return " ".join(filter(None, (self.mark, self.text, self.dice and f"🎲 {self.dice}")))


def few(things: Iterable[object]) -> str:
    """Each of them once or, of many, the first two and how many more."""
    return some(dict.fromkeys(map(str, things)), MOST_NAMED - 1)


def faces(rolls: Sequence[Roll]) -> str:
    """What each die showed, and whether it passed. Too many to read are counted, or left out."""
    if len(rolls) > MOST_DICE:
        tests = [roll.passed for roll in rolls if roll.passed is not None]
        return f"{sum(tests)} of {len(tests)} passed" if tests else ""
    return " ".join(map(_face, rolls))


def _face(roll: Roll) -> str:
    shown = str(roll.natural) if roll.dice else "?"
    if roll.passed is not None:
        return shown + ("✓" if roll.passed else "✗")
    return f"{shown}{roll.bonus:+}" if roll.bonus else shown


def rolls_of(events: Iterable[Event]) -> list[Roll]:
    return [roll for event in events for roll in event.rolls]
