"""What the GM decides has come of a bombardment, a ground war or a mutiny."""

from rules.events.base import Event, HarmSeverity, Rank, Subject, Topic, event
from rules.model.geography import Item
from rules.wording import listed


@event("place taken")
class PlaceTaken(Event):
    topic = Topic.LANDING
    rank = Rank.OUTCOME

    place: Subject  # As it was, with the faction that lost it.
    taker: Subject | None
    loser: Subject | None

    @property
    def text(self) -> str:
        if self.taker is None:
            return f"{self.loser} loses {self.place}"
        return f"{self.taker} takes {self.place}" + (f" from {self.loser}" if self.loser else "")

    @property
    def harms(self) -> dict[Subject, HarmSeverity]:
        return {self.place: HarmSeverity.LOST}


@event("forces lost")
class ForcesLost(Event):
    topic = Topic.LOSSES
    rank = Rank.NEWS

    holder: Subject  # The place or ship, as the losers'.
    faction: Subject
    items: tuple[Item, ...]

    @property
    def text(self) -> str:
        lost = listed(f"{item.amount:,} {item.name}" for item in self.items)
        return f"{self.faction} loses {lost} on {self.holder}"

    @property
    def harms(self) -> dict[Subject, HarmSeverity]:
        return {self.holder: HarmSeverity.DAMAGED}


@event("defences set")
class DefencesChanged(Event):
    topic = Topic.LANDING
    rank = Rank.HEADLINE

    place: Subject
    are_disabled: bool

    @property
    def text(self) -> str:
        return f"The defences of {self.place} are {'silenced' if self.are_disabled else 'restored'}"


@event("mutiny ended")
class MutinyEnded(Event):
    topic = Topic.LOSSES
    rank = Rank.OUTCOME

    ship: Subject  # As it was.
    joins: Subject | None  # A faction other than its own.

    @property
    def text(self) -> str:
        if self.joins:
            return f"{self.ship} goes over to {self.joins}"
        return f"Order is restored aboard {self.ship}"

    @property
    def harms(self) -> dict[Subject, HarmSeverity]:
        return {self.ship: HarmSeverity.LOST} if self.joins else {}
