"""A descent on a world, from the order to the last troops down."""

from typing import Literal

from rules.events.base import Event, HarmSeverity, Rank, Subject, Topic, event
from rules.model.base import value
from rules.model.encounters import Operation
from rules.model.geography import Item
from rules.wording import count, listed, some

_AIMS = {
    Operation.LAND: "land on",
    Operation.EMBARK: "embark from",
    Operation.BOMBARD: "bombard",
}

Defence = Literal["lasers", "munitions"]


def hits_in_words(hits: int) -> str:
    return f"score {count(hits, 'hit')}" if hits else "miss"


@value
class LandingEvent(Event):
    topic = Topic.LANDING

    fleet: Subject
    place: Subject


@event("descent planned")
class DescentPlanned(LandingEvent):
    operation: Operation

    rank = Rank.HEADLINE

    @property
    def text(self) -> str:
        return f"{self.fleet} prepares to {_AIMS[self.operation]} {self.place}"


@event("descent called off")
class DescentCalledOff(LandingEvent):
    rank = Rank.NEWS

    @property
    def text(self) -> str:
        return f"The descent on {self.place} is called off"


@event("descent")
class Descended(LandingEvent):
    is_attack: bool = False

    rank = Rank.NEWS

    @property
    def text(self) -> str:
        return f"{self.fleet} descends on {self.place}"

    @property
    def harms(self) -> dict[Subject, HarmSeverity]:
        return {self.place: HarmSeverity.THREATENED} if self.is_attack else {}


@event("defence fire")
class DefencesFired(LandingEvent):
    weapon: Defence
    hits: int

    @property
    def text(self) -> str:
        return f"The {self.weapon} of {self.place} {hits_in_words(self.hits)}"

    @property
    def harms(self) -> dict[Subject, HarmSeverity]:
        return {self.fleet: HarmSeverity.THREATENED}


@event("assault ship")
class AssaultShipTested(LandingEvent):
    halves: bool

    @property
    def text(self) -> str:
        return f"The assault ship {'halves' if self.halves else 'fails to blunt'} the munitions"


@event("bombarded")
class Bombarded(LandingEvent):
    rank = Rank.OUTCOME

    @property
    def text(self) -> str:
        return f"{self.fleet} bombards {self.place}. The GM tells what it does"

    @property
    def in_retrospect(self) -> str:
        return f"{self.fleet} bombards {self.place}"

    @property
    def harms(self) -> dict[Subject, HarmSeverity]:
        return {self.place: HarmSeverity.DAMAGED}


@event("repulsed")
class Repulsed(LandingEvent):
    rank = Rank.OUTCOME

    @property
    def text(self) -> str:
        return f"{self.place} repulses {self.fleet}"

    @property
    def harms(self) -> dict[Subject, HarmSeverity]:
        return {self.fleet: HarmSeverity.THREATENED}


@event("aborted")
class LandingAborted(LandingEvent):
    rank = Rank.OUTCOME

    @property
    def text(self) -> str:
        return f"{self.in_retrospect} for this week"

    @property
    def in_retrospect(self) -> str:
        return f"{self.fleet} aborts a landing on {self.place}"


@event("landing losses")
class LandingLosses(LandingEvent):
    percent: int
    pressing_on: bool

    rank = Rank.HEADLINE

    @property
    def text(self) -> str:
        if self.pressing_on:
            return f"{self.fleet} loses {self.percent}% more pressing on"
        return f"{self.fleet} loses {self.percent}% of its force over {self.place}"

    @property
    def harms(self) -> dict[Subject, HarmSeverity]:
        return {self.fleet: HarmSeverity.DAMAGED} if self.percent else {}


@event("landed")
class Landed(LandingEvent):
    operation: Operation
    percent_lost: int

    rank = Rank.OUTCOME

    @property
    def text(self) -> str:
        verb = "lands on" if self.operation is Operation.LAND else "embarks from"
        # Never "without loss": the defences may have taken whole ships on the way down.
        cost = f" with {self.percent_lost}% lost" if self.percent_lost else ""
        return f"{self.fleet} {verb} {self.place}{cost}"


@event("wiped out")
class WipedOut(LandingEvent):
    rank = Rank.OUTCOME

    @property
    def text(self) -> str:
        return f"{self.fleet} loses its whole force over {self.place}"

    @property
    def harms(self) -> dict[Subject, HarmSeverity]:
        return {self.fleet: HarmSeverity.LOST}


@event("load moved")
class LoadMoved(LandingEvent):
    operation: Operation
    items: tuple[Item, ...]

    @property
    def text(self) -> str:
        whither = "On the ground" if self.operation is Operation.LAND else "Aboard"
        return f"{whither}: {listed(map(str, self.items))}"

    @property
    def in_retrospect(self) -> str:
        verb = "sets down" if self.operation is Operation.LAND else "takes aboard"
        return f"{self.fleet} {verb} {some(map(str, self.items))}"


@event("load lost")
class LoadLost(LandingEvent):
    items: tuple[Item, ...]

    @property
    def text(self) -> str:
        return "Lost: " + listed(f"{item.amount:,} {item.name}" for item in self.items)
