"""A quick battle, and what follows a battle of either kind."""

from enum import StrEnum
from typing import NamedTuple

from rules.events.base import Event, HarmSeverity, Rank, Subject, Topic, event
from rules.model.base import value
from rules.model.sheet import ShipClass
from rules.wording import count, some


class Margin(StrEnum):
    DRAW = "Draw"
    INCONCLUSIVE = "Inconclusive"
    HARD_FOUGHT = "Hard-fought"
    DECISIVE = "Decisive"
    OVERWHELMING = "Overwhelming"


@value
class FleetBattleEvent(Event):
    topic = Topic.BATTLE


@event("battle tests")
class BattleTestsRolled(FleetBattleEvent):
    fleet: Subject

    @property
    def text(self) -> str:
        return f"{self.fleet} closes for battle"


@event("score")
class ScoreRolled(FleetBattleEvent):
    side: str
    fleets: tuple[Subject, ...]

    @property
    def text(self) -> str:
        return f"The score for {self.side}"


class Participant(NamedTuple):
    ship: Subject
    ship_class: ShipClass


@event("result")
class QuickBattleDecided(FleetBattleEvent):
    margin: Margin
    higher: tuple[Subject, ...]  # Each side's fleets, by score.
    lower: tuple[Subject, ...]
    victor: str | None  # The higher side's name, if the lower has to retreat.
    ships: tuple[Participant, ...] = ()  # Of both sides, since the beaten one leaves sight.

    rank = Rank.OUTCOME

    @property
    def text(self) -> str:
        return f"{self.margin} victory for {self.victor}" if self.victor else str(self.margin)

    @property
    def in_retrospect(self) -> str:
        one, other = (some(map(str, side), 2) for side in (self.higher, self.lower))
        if self.victor:
            return f"{self.text} over {other}"
        return f"{one} and {other} fight to no decision"

    @property
    def harms(self) -> dict[Subject, HarmSeverity]:
        return dict.fromkeys(self.higher + self.lower, HarmSeverity.THREATENED)


@event("losses")
class LossesPicked(FleetBattleEvent):
    """These ships have to roll for their fates."""

    side: str
    ships: tuple[Subject, ...]

    @property
    def text(self) -> str:
        return f"Lost by {self.side}: {count(len(self.ships), 'ship')}"


@event("prize")
class PrizeTaken(FleetBattleEvent):
    captor: Subject
    ship: Subject  # As it was, with the side that lost it.

    rank = Rank.NEWS

    @property
    def text(self) -> str:
        return f"{self.captor} takes {self.ship} as a prize"

    @property
    def harms(self) -> dict[Subject, HarmSeverity]:
        return {self.ship: HarmSeverity.LOST}


@event("held by mutineers")
class HeldByMutineers(FleetBattleEvent):
    ship: Subject

    rank = Rank.NEWS

    @property
    def text(self) -> str:
        return f"Mutineers hold {self.ship} until the GM rules"

    @property
    def in_retrospect(self) -> str:
        return f"Mutineers seize {self.ship}"

    @property
    def harms(self) -> dict[Subject, HarmSeverity]:
        return {self.ship: HarmSeverity.LOST}


@event("retreat")
class Retreated(FleetBattleEvent):
    fleet: Subject

    @property
    def text(self) -> str:
        return f"{self.fleet} retreats"

    @property
    def harms(self) -> dict[Subject, HarmSeverity]:
        return {self.fleet: HarmSeverity.THREATENED}


@event("abandoned")
class TowAbandoned(FleetBattleEvent):
    fleet: Subject
    wreck: Subject

    @property
    def text(self) -> str:
        return f"{self.fleet} abandons {self.wreck}"

    @property
    def harms(self) -> dict[Subject, HarmSeverity]:
        return {self.fleet: HarmSeverity.DAMAGED}
