"""Who commands a fleet, holds a station or is GM. Each event names its person in `members`."""

from rules.events.base import Event, Rank, Subject, event
from rules.model.base import value
from rules.model.forces import Officer


@value
class Seating(Event):
    """A player takes, asks for or gives up a place in a faction."""

    rank = Rank.NEWS


@event("captain seated")
class CaptainSeated(Seating):
    fleet: Subject

    @property
    def text(self) -> str:
        return f"{self.fleet} has a new captain"


@event("captain welcomed")
class CaptainWelcomed(Seating):
    """In the common channel, where the fleet is a secret."""

    is_logged = False

    @property
    def text(self) -> str:
        return "Welcome, captain. /status shows your fleet"


@event("captain stepped down")
class CaptainSteppedDown(Seating):
    fleet: Subject

    @property
    def text(self) -> str:
        return f"A captain of {self.fleet} steps down"


@event("fleet claimed")
class FleetClaimed(Seating):
    fleet: Subject

    @property
    def text(self) -> str:
        return f"A player asks to command {self.fleet}"


@event("claim declined")
class ClaimDeclined(Seating):
    fleet: Subject

    @property
    def text(self) -> str:
        return f"The claim to {self.fleet} is declined"


@event("faction left")
class FactionLeft(Seating):
    faction: Subject

    @property
    def text(self) -> str:
        return f"A player leaves {self.faction}"


@event("station taken")
class StationTaken(Seating):
    ship: Subject
    officer: Officer

    @property
    def text(self) -> str:
        return f"{self.officer.name} takes the {self.officer.station} station on {self.ship}"

    def __str__(self) -> str:
        return f"{self.text} (skill {self.officer.skill:+}, attack {self.officer.attack:+})"


@event("station left")
class StationLeft(Seating):
    ship: Subject
    officer: Officer

    @property
    def text(self) -> str:
        return f"{self.officer.name} leaves the {self.officer.station} station on {self.ship}"


@event("appointment")
class GmAppointed(Event):
    """A GM is added or removed. With no member, it is a role."""

    is_removed: bool
    rank = Rank.NEWS

    @property
    def text(self) -> str:
        who = "A GM" if self.members else "A GM role"
        return f"{who} is {'removed' if self.is_removed else 'added'}"
