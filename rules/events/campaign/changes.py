"""The GM's events, offers between factions, and the changes that both make."""

from dataclasses import field

from rules.events.base import Event, Rank, Subject, Topic, event
from rules.model.base import value
from rules.model.forces import Relation


@event("incident")
class IncidentHappened(Event):
    topic = Topic.STORY
    rank = Rank.OUTCOME

    text: str = field()
    to: tuple[Subject, ...]  # The fleet, or else the factions.


@event("narrative")
class IncidentWentOn(Event):
    """The rest of a text that is too long for a title."""

    topic = Topic.STORY
    rank = Rank.HEADLINE

    text: str = field()


@event("change")
class ChangeMade(Event):
    topic = Topic.TRADE
    rank = Rank.NEWS

    text: str = field()


@value
class OfferEvent(Event):
    topic = Topic.TRADE

    offer: int
    proposer: Subject
    recipient: Subject


@event("offer")
class OfferMade(OfferEvent):
    rank = Rank.HEADLINE

    @property
    def text(self) -> str:
        return f"{self.proposer} makes {self.recipient} an offer"


@event("offer answered")
class OfferAnswered(OfferEvent):
    rank = Rank.OUTCOME

    is_accepted: bool

    @property
    def text(self) -> str:
        verb = "accepts" if self.is_accepted else "refuses"
        return f"{self.recipient} {verb} the offer of {self.proposer}"


@event("offer withdrawn")
class OfferWithdrawn(OfferEvent):
    rank = Rank.NEWS

    @property
    def text(self) -> str:
        return f"The offer of {self.proposer} to {self.recipient} is withdrawn"


@event("relation declared")
class RelationDeclared(Event):
    topic = Topic.TRADE
    rank = Rank.OUTCOME

    faction: Subject
    other: Subject
    relation: Relation

    @property
    def text(self) -> str:
        verb = "declares war on" if self.relation is Relation.HOSTILE else "ends its alliance with"
        return f"{self.faction} {verb} {self.other}"


@event("refitted")
class Refitted(Event):
    topic = Topic.UPKEEP
    rank = Rank.HEADLINE

    ship: Subject
    work: str

    @property
    def text(self) -> str:
        return f"{self.ship} is refitted: {self.work}"
