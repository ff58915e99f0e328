"""What a battle, a world's defences or hunger does to a ship, and to those aboard."""

from rules.events.base import Event, HarmSeverity, Rank, Subject, Topic, event
from rules.model.base import value
from rules.model.calendar import MONTH, YEAR
from rules.model.characters import Fitness
from rules.model.forces import Condition, Impairment
from rules.model.geography import Item
from rules.wording import count, listed

_FATES = {
    Condition.DESTROYED: ("is destroyed", "are destroyed", HarmSeverity.LOST),
    Condition.SALVAGE: ("is reduced to salvage", "are reduced to salvage", HarmSeverity.LOST),
    Condition.CRIPPLED: ("is crippled", "are crippled", HarmSeverity.CRIPPLED),
    Condition.DAMAGED: ("is damaged", "are damaged", HarmSeverity.DAMAGED),
    Condition.READY: ("has a lucky escape", "have a lucky escape", HarmSeverity.THREATENED),
}
_IMPAIRMENTS = {
    Impairment.WARP: "cannot enter the warp",
    Impairment.BATTLE: "fights at -1",
    Impairment.SPEED: "flies at -1",
}


@value
class LossEvent(Event):
    topic = Topic.LOSSES


@event("fate")
class FateMet(LossEvent):
    ship: Subject
    fate: Condition

    @property
    def text(self) -> str:
        return f"{self.ship} {self.told_of(1)}"

    def told_of(self, ships: int) -> str:
        """The words that follow the names of this many ships."""
        one, many, _ = _FATES[self.fate]
        return one if ships == 1 else many

    @property
    def rank(self) -> Rank:
        return Rank.DETAIL if self.rolls else Rank.NEWS

    @property
    def harms(self) -> dict[Subject, HarmSeverity]:
        return {self.ship: _FATES[self.fate][2]}


@event("fleet lost")
class FleetLost(LossEvent):
    """A players' fleet has no ship left. `members` were its captains."""

    fleet: Subject

    rank = Rank.NEWS

    @property
    def text(self) -> str:
        return f"{self.fleet} has lost its last ship"

    @property
    def harms(self) -> dict[Subject, HarmSeverity]:
        return {self.fleet: HarmSeverity.LOST}


@event("impaired")
class Impaired(LossEvent):
    ship: Subject
    ability: Impairment

    @property
    def text(self) -> str:
        return f"{self.ship} {_IMPAIRMENTS[self.ability]}"


@event("facilities")
class FacilitiesLost(LossEvent):
    ship: Subject
    facilities: tuple[str, ...]
    fragments: int

    @property
    def text(self) -> str:
        left = f", leaving {count(self.fragments, 'fragment')}" if self.fragments else ""
        return f"{self.ship} loses {listed(self.facilities) or 'no facility'}{left}"


@event("repair time")
class RepairEstimated(LossEvent):
    ship: Subject
    condition: Condition
    units: int  # Years for salvage, and otherwise months.

    @property
    def weeks(self) -> int:
        return self.units * (YEAR if self.condition is Condition.SALVAGE else MONTH)

    @property
    def text(self) -> str:
        """In the units that the dice were rolled in. A card gives the weeks."""
        time = count(self.units, "year" if self.condition is Condition.SALVAGE else "month")
        where = "or as many weeks in" if self.condition is Condition.DAMAGED else "in"
        return f"{self.ship} needs {time} of repair, {where} a spacedock"


@event("lost aboard")
class LostAboard(LossEvent):
    ship: Subject
    items: tuple[Item, ...]

    @property
    def text(self) -> str:
        return f"Lost with {self.ship}: {listed(map(str, self.items))}"


@event("casualty")
class CasualtyRolled(LossEvent):
    fleet: Subject
    person: str
    result: str | None  # The row of the GM's table, if there is one.
    character: Subject | None = None  # None is a retinue.
    fitness: Fitness | None = None  # What the row did to them. None leaves it to the GM.
    until: int | None = None

    @property
    def rank(self) -> Rank:
        return Rank.NEWS if self.fitness else Rank.DETAIL

    @property
    def text(self) -> str:
        until = f", until week {self.until}" if self.until else ""
        return f"{self.person}: {self.result or 'the GM will tell their fate'}{until}"

    @property
    def harms(self) -> dict[Subject, HarmSeverity]:
        return {self.fleet: HarmSeverity.DAMAGED}
