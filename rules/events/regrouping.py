"""Ships that change fleets, and cargo that changes ships."""

from rules.events.base import Event, Rank, Subject, event
from rules.model.base import value
from rules.model.geography import Item


@value
class Regrouping(Event):
    rank = Rank.NEWS


@event("split")
class FleetSplit(Regrouping):
    fleet: Subject
    wing: Subject

    @property
    def text(self) -> str:
        return f"{self.wing} splits from {self.fleet}"


@event("merged")
class FleetsMerged(Regrouping):
    fleet: Subject
    absorbed: Subject

    @property
    def text(self) -> str:
        return f"{self.absorbed} joins {self.fleet}"


@event("transfer")
class ShipTransferred(Regrouping):
    ship: Subject
    giver: Subject
    taker: Subject

    @property
    def text(self) -> str:
        return f"{self.ship} moves from {self.giver} to {self.taker}"


@event("item moved")
class ItemMoved(Regrouping):
    item: Item
    giver: Subject
    taker: Subject

    @property
    def text(self) -> str:
        return f"{self.item} moves from {self.giver} to {self.taker}"
