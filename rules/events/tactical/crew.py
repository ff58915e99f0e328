"""One type serves every crew action, so that a new action needs no event of its own."""

from rules.events.base import Event, Rank, Subject, event
from rules.events.tactical.base import TacticalEvent
from rules.model.forces import Officer, Station


@event("crew action")
class CrewActionTaken(TacticalEvent):
    ship: Subject
    station: Station
    action: str  # Its key.
    passed: bool
    report: str  # What came of it, in the words of the action's rule.
    target: Subject | None = None  # An enemy that it was done to in plain sight.

    @property
    def text(self) -> str:
        return self.report

    @property
    def rank(self) -> Rank:
        return Rank.NEWS if self.target else Rank.DETAIL


@event("station chose")
class StationChose(Event):
    """A choice that is saved for the ship's turn. Nothing has happened in the battle yet."""

    rank = Rank.STEP

    ship: Subject
    officer: Officer | None  # Apart from the words, so that erasure can find the name.
    choice: str
    is_by_another: bool = False  # The fleet's captain, or a GM, chose in the officer's place.

    @property
    def text(self) -> str:
        if self.officer and self.is_by_another:
            return f"In place of {self.officer.name}, {self.ship} {self.choice}"
        return f"{(self.officer or self.ship).name} {self.choice}"
