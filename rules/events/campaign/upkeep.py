"""Stores, repairs, crews and salvage."""

from typing import NamedTuple

from rules.events.base import Event, HarmSeverity, Rank, Subject, Topic, event
from rules.model.base import value
from rules.model.geography import Item
from rules.wording import count, listed


@value
class UpkeepEvent(Event):
    topic = Topic.UPKEEP

    ship: Subject


@event("resupplied")
class Resupplied(UpkeepEvent):
    years: int

    @property
    def text(self) -> str:
        return f"{self.ship} is resupplied: {count(self.years, 'year')} of stores"


@event("restocked")
class Restocked(UpkeepEvent):
    source: Subject
    years: int

    rank = Rank.NEWS

    @property
    def text(self) -> str:
        origin = "its hold" if self.source == self.ship else self.source
        return f"{self.ship} takes {count(self.years, 'year')} of stores from {origin}"


@event("stores")
class StoresUsed(UpkeepEvent):
    years_left: int

    rank = Rank.HEADLINE

    @property
    def text(self) -> str:
        if not self.years_left:
            return f"{self.ship} has run out of stores"
        return f"{self.ship} has {count(self.years_left, 'year')} of stores left"

    @property
    def harms(self) -> dict[Subject, HarmSeverity]:
        return {} if self.years_left else {self.ship: HarmSeverity.THREATENED}


@event("starving")
class Starving(UpkeepEvent):
    rank = Rank.HEADLINE

    @property
    def text(self) -> str:
        return f"{self.ship} is starving"

    @property
    def harms(self) -> dict[Subject, HarmSeverity]:
        return {self.ship: HarmSeverity.CRIPPLED}


@event("repaired")
class Repaired(UpkeepEvent):
    rank = Rank.HEADLINE

    @property
    def text(self) -> str:
        return f"{self.ship} is repaired"


class HullAndCrew(NamedTuple):
    hull: int
    population: int
    morale: int

    def __str__(self) -> str:
        return f"hull {self.hull}, population {self.population}, morale {self.morale}"


@value
class VitalsChanged(UpkeepEvent):
    before: HullAndCrew
    after: HullAndCrew


@event("upkeep")
class Mended(VitalsChanged):
    """A week of the crew's own repairs, and of recruiting in port."""

    @property
    def text(self) -> str:
        return f"{self.ship}, after upkeep: {self.after}"


@event("deserters")
class CrewDeserted(VitalsChanged):
    @property
    def text(self) -> str:
        return f"{self.ship}, after deserters: {self.after}"


@event("tow")
class TakenInTow(UpkeepEvent):
    fleet: Subject

    rank = Rank.NEWS

    @property
    def text(self) -> str:
        return f"{self.fleet} takes {self.ship} in tow, at speed -1"

    @property
    def in_retrospect(self) -> str:
        return f"{self.fleet} takes {self.ship} in tow"


@event("cast off")
class TowCastOff(UpkeepEvent):
    fleet: Subject

    rank = Rank.NEWS

    @property
    def text(self) -> str:
        return f"{self.fleet} casts off {self.ship}"


@event("picked up")
class PickedUp(UpkeepEvent):
    wreck: Subject
    items: tuple[Item, ...]

    rank = Rank.NEWS

    @property
    def text(self) -> str:
        return f"{self.ship} picks up {listed(map(str, self.items))} from {self.wreck}"
