"""Fleets finding one another."""

from rules.events.base import Event, HarmSeverity, Rank, Subject, Topic, event
from rules.model.base import value
from rules.wording import count, percent


@value
class Sighting(Event):
    """A player has learnt where another fleet is, which undo cannot take back."""

    topic = Topic.TRAVEL
    rank = Rank.HEADLINE


@value
class _OfTwoFleets(Sighting):
    fleet: Subject
    other: Subject

    @property
    def harms(self) -> dict[Subject, HarmSeverity]:
        return {self.fleet: HarmSeverity.MET, self.other: HarmSeverity.MET}


@event("contact")
class FleetsMet(_OfTwoFleets):
    faction: Subject  # The other fleet's, as is the number of ships.
    ships: int
    where: str
    first: str = ""  # The first fleet's faction and size, where that is news to a rival.
    is_friendly: bool = False

    @property
    def text(self) -> str:
        size = count(self.ships, "ship")
        fleet = f"{self.fleet} ({self.first})" if self.first else self.fleet
        return f"{fleet} meets {self.other} ({self.faction}, {size}) {self.where}"

    @property
    def in_retrospect(self) -> str:
        return f"{self.fleet} meets {self.other} {self.where}"


@event("chance")
class InterceptionPossible(_OfTwoFleets):
    is_friendly: bool
    chance: float

    @property
    def text(self) -> str:
        verb = "meet" if self.is_friendly else "intercept"
        return f"{self.fleet} could {verb} {self.other}: {percent(self.chance)}"


@event("chase")
class ChaseRolled(Event):
    topic = Topic.TRAVEL

    fleet: Subject
    closes_in: bool

    @property
    def text(self) -> str:
        return f"{self.fleet} {'closes in' if self.closes_in else 'turns away'}"


@event("interception")
class InterceptionTried(Event):
    topic = Topic.TRAVEL
    rank = Rank.HEADLINE

    hunter: Subject
    quarry: Subject
    is_friendly: bool
    found: bool

    @property
    def text(self) -> str:
        verb = ("meets" if self.is_friendly else "intercepts") if self.found else "misses"
        return f"{self.hunter} {verb} {self.quarry}"

    @property
    def harms(self) -> dict[Subject, HarmSeverity]:
        return {self.quarry: HarmSeverity.MET if self.is_friendly else HarmSeverity.THREATENED}
