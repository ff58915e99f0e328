"""From a challenge to the first shot, or to an escape."""

from rules.events.base import Event, HarmSeverity, Rank, Subject, Topic, event
from rules.events.stories.sentence import few
from rules.model.base import value
from rules.wording import listed, percent


@value
class StandoffEvent(Event):
    topic = Topic.BATTLE
    rank = Rank.NEWS


@event("challenge")
class Challenged(StandoffEvent):
    attacker: Subject
    target: Subject
    where: str
    is_committed: bool  # The attacker has chosen to fight already.

    rank = Rank.HEADLINE

    @property
    def text(self) -> str:
        verb = "attacks" if self.is_committed else "confronts"
        return f"{self.attacker} {verb} {self.target} {self.where}"

    @property
    def harms(self) -> dict[Subject, HarmSeverity]:
        return {self.target: HarmSeverity.THREATENED}


@event("ambush")
class Ambushed(StandoffEvent):
    """A challenge, to those who have not noticed the attacker."""

    target: Subject
    where: str

    rank = Rank.HEADLINE

    @property
    def text(self) -> str:
        return f"Unseen ships close on {self.target} {self.where}"

    @property
    def harms(self) -> dict[Subject, HarmSeverity]:
        return {self.target: HarmSeverity.THREATENED}


@event("answer")
class SideAnswered(StandoffEvent):
    side: str
    fleets: tuple[Subject, ...]
    fights: bool

    @property
    def text(self) -> str:
        return f"{self.side} {'will fight' if self.fights else 'tries to evade'}"


@event("ally answer")
class AllyAnswered(StandoffEvent):
    faction: Subject
    joins: Subject | None  # The faction that leads the side.

    @property
    def text(self) -> str:
        return f"{self.faction} joins {self.joins}" if self.joins else f"{self.faction} stays out"


@event("battle called off")
class BattleCalledOff(StandoffEvent):
    fleets: tuple[Subject, ...]  # But for those on silent running.

    @property
    def text(self) -> str:
        whose = f"{'between' if len(self.fleets) > 1 else 'with'} {few(self.fleets)} "
        return f"The battle {whose if self.fleets else ''}is called off"


@event("pincer")
class PincerFormed(StandoffEvent):
    fleet: Subject
    ways: int
    victory: float

    rank = Rank.HEADLINE

    @property
    def text(self) -> str:
        return f"{self.fleet} splits {self.ways} ways: {percent(self.victory)} to win"


@event("hostile")
class TurnedHostile(StandoffEvent):
    one: Subject
    other: Subject

    rank = Rank.DETAIL

    @property
    def text(self) -> str:
        return f"{self.one} and {self.other} are now hostile"


@event("caught")
class EvasionFailed(StandoffEvent):
    fleets: tuple[Subject, ...]

    rank = Rank.DETAIL

    @property
    def text(self) -> str:
        return f"{listed(map(str, self.fleets))} cannot get away"

    @property
    def harms(self) -> dict[Subject, HarmSeverity]:
        return dict.fromkeys(self.fleets, HarmSeverity.THREATENED)


@event("evaded")
class Evaded(Event):
    topic = Topic.BATTLE

    fleets: tuple[Subject, ...]
    leaves_stations: bool  # They stay to fight.

    @property
    def text(self) -> str:
        return (
            f"{listed(map(str, self.fleets))} {'slips' if len(self.fleets) == 1 else 'slip'} away"
        )

    @property
    def rank(self) -> Rank:
        return Rank.NEWS if self.leaves_stations else Rank.OUTCOME
