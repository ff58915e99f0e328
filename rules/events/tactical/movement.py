"""Ships that move, slip out of sight and come back into it."""

from rules.events.base import Rank, Subject, event
from rules.events.tactical.base import TacticalEvent
from rules.model.combatant import Heading, Maneuver, Square


@event("pilot")
class ManeuverTried(TacticalEvent):
    rank = Rank.STEP

    ship: Subject
    maneuver: Maneuver
    passed: bool
    short_by: int = 0  # The degrees that a pass lacked for the whole move.

    @property
    def text(self) -> str:
        if self.short_by:
            return f"{self.ship} makes its Pilot check, but not by enough for the whole move"
        return f"{self.ship} {'makes' if self.passed else 'fails'} its Pilot check"


@event("move")
class ShipMoved(TacticalEvent):
    ship: Subject
    trail: tuple[Square, ...]  # The start, any corner, and the end.
    heading: Heading
    maneuver: Maneuver  # As flown: a failed one is a basic move.
    evasion: int = 0  # What it takes off attacks on the ship.

    @property
    def text(self) -> str:
        how = "" if self.maneuver is Maneuver.BASIC else f" ({self.maneuver})"
        if self.evasion:
            how = f", evading at -{self.evasion}"
        x, y = self.trail[-1]
        return f"{self.ship} moves to {x}, {y}, heading {self.heading.name}{how}"


@event("tracking tried")
class TrackingTried(TacticalEvent):
    """An enemy's attempt to follow a ship that would disengage."""

    ship: Subject
    tracker: Subject
    passed: bool

    @property
    def text(self) -> str:
        if self.passed:
            return f"{self.tracker} keeps track of {self.ship}, which cannot disengage"
        return f"{self.tracker} loses track of {self.ship}"

    @property
    def rank(self) -> Rank:
        return Rank.NEWS if self.passed else Rank.DETAIL


@event("ship vanished")
class ShipVanished(TacticalEvent):
    ship: Subject
    at: Square
    into_warp: bool  # Otherwise it runs silent.

    @property
    def text(self) -> str:
        how = "drops into the warp" if self.into_warp else "fades from the sensors"
        return f"{self.ship} {how}"


@event("ship returned")
class ShipReturned(TacticalEvent):
    ship: Subject
    at: Square

    @property
    def text(self) -> str:
        return f"{self.ship} returns from the warp"


@event("ship detected")
class ShipDetected(TacticalEvent):
    rank = Rank.HEADLINE

    ship: Subject
    at: Square
    how: str  # For the reader, such as "it attacks".

    @property
    def text(self) -> str:
        return f"{self.ship} is detected: {self.how}"
