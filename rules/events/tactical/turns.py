"""A battle's opening, its rounds and its end."""

from rules.events.base import HarmSeverity, Rank, Subject, event
from rules.events.tactical.base import TacticalEvent
from rules.model.battle import Asked, Ending
from rules.model.forces import Officer
from rules.wording import count, listed


@event("battle joined")
class BattleJoined(TacticalEvent):
    rank = Rank.HEADLINE

    distance: int

    @property
    def text(self) -> str:
        return f"Battle is joined at {self.distance} void units (VU)"


@event("ship deployed")
class ShipDeployed(TacticalEvent):
    ship: Subject

    @property
    def text(self) -> str:
        return f"{self.ship} enters the battle"


@event("round")
class RoundBegan(TacticalEvent):
    """Any round but the first."""

    round: int

    @property
    def text(self) -> str:
        return f"Round {self.round}"


@event("turn lost")
class TurnLost(TacticalEvent):
    ship: Subject
    surprised: bool  # Otherwise it has no hull and next to no crew.

    @property
    def text(self) -> str:
        return f"{self.ship} is {'surprised' if self.surprised else 'stricken'} and loses its turn"


@event("surrender demanded")
class SurrenderDemanded(TacticalEvent):
    rank = Rank.HEADLINE

    ship: Subject
    asker: Subject
    how: Asked

    @property
    def text(self) -> str:
        return f"{self.asker} calls on {self.ship} to surrender"

    @property
    def harms(self) -> dict[Subject, HarmSeverity]:
        return {self.ship: HarmSeverity.THREATENED}


@event("surrender refused")
class SurrenderRefused(TacticalEvent):
    rank = Rank.NEWS

    ship: Subject

    @property
    def text(self) -> str:
        return f"{self.ship} fights on"


@event("ceasefire offered")
class CeasefireOffered(TacticalEvent):
    rank = Rank.HEADLINE

    ship: Subject
    asked: Subject

    @property
    def text(self) -> str:
        return f"{self.ship} offers {self.asked} a ceasefire"


@event("ceasefire answered")
class CeasefireAnswered(TacticalEvent):
    rank = Rank.HEADLINE

    ship: Subject
    accepted: bool

    @property
    def text(self) -> str:
        return f"{self.ship} {'accepts' if self.accepted else 'refuses'} the ceasefire"


@event("battle over")
class TacticalBattleEnded(TacticalEvent):
    rank = Rank.OUTCOME

    ending: Ending
    rounds: int
    remaining: tuple[Subject, ...]  # Those still fighting, but for any that were never noticed.
    victor: str = ""  # What the campaign calls their side.
    loser: str = ""  # And the other.

    @property
    def text(self) -> str:
        if self.ending is Ending.CALLED:
            return "The GM ends the battle"
        if self.ending is Ending.STALEMATE:
            return "The battle ends in a draw, and both sides disengage"
        if self.ending is Ending.CEASEFIRE:
            return "The battle ends in a ceasefire"
        if self.ending is Ending.OBJECTIVE:
            return "The battle is over, with its objective met"
        if not self.victor:
            return "The battle is over"
        return f"{self.victor} wins in {count(self.rounds, 'round')}"

    @property
    def in_retrospect(self) -> str:
        if self.ending is Ending.DECIDED and self.victor and self.loser:
            return f"{self.victor} beats {self.loser} in {count(self.rounds, 'round')}"
        return self.text


@event("bridge waits")
class BridgeWaits(TacticalEvent):
    """The turn was ended while these players had yet to act."""

    rank = Rank.STEP

    ship: Subject
    officers: tuple[Officer, ...]

    @property
    def text(self) -> str:
        names = listed(officer.name for officer in self.officers)
        return f"{self.ship} waits for {names}"


@event("went on without")
class WentOnWithout(TacticalEvent):
    """The captain would wait no longer, so these players took their suggested choices."""

    ship: Subject
    officers: tuple[Officer, ...]

    @property
    def text(self) -> str:
        return f"{self.ship} goes on without {listed(officer.name for officer in self.officers)}"
