"""Terrain and objectives."""

from rules.events.base import HarmSeverity, Rank, Subject, event
from rules.events.tactical.base import TacticalEvent
from rules.model.battlefield import Goal, Terrain

_EFFECTS = {
    Terrain.WORLD: "A world blocks fire",
    Terrain.DUST: "Dust hides ships beyond 5 VU",
    Terrain.DEBRIS: "Debris gives cover, but takes a Pilot check",
}


@event("terrain")
class TerrainFound(TacticalEvent):
    rank = Rank.NEWS

    kinds: tuple[Terrain, ...]

    @property
    def text(self) -> str:
        return ". ".join(_EFFECTS[kind] for kind in self.kinds)


@event("debris")
class DebrisCrossed(TacticalEvent):
    ship: Subject
    damage: int  # 0 if the pilot passed.

    @property
    def text(self) -> str:
        if self.damage:
            return f"{self.ship} strikes debris for {self.damage}"
        return f"{self.ship} threads the debris"

    @property
    def rank(self) -> Rank:
        return Rank.NEWS if self.damage else Rank.DETAIL

    @property
    def harms(self) -> dict[Subject, HarmSeverity]:
        return {self.ship: HarmSeverity.DAMAGED} if self.damage else {}


@event("objective set")
class ObjectiveSet(TacticalEvent):
    rank = Rank.HEADLINE

    ship: Subject
    goal: Goal
    last_round: int

    @property
    def text(self) -> str:
        if self.goal is Goal.ESCAPE:
            return f"{self.ship} must reach the way out"
        return f"The side of {self.ship} must hold its zone through round {self.last_round}"


@event("objective settled")
class ObjectiveSettled(TacticalEvent):
    ship: Subject
    goal: Goal
    met: bool

    @property
    def text(self) -> str:
        if self.goal is Goal.ESCAPE:
            return f"{self.ship} {'gets away' if self.met else 'will not reach the way out'}"
        return f"The side of {self.ship} has {'held' if self.met else 'lost'} its zone"

    @property
    def rank(self) -> Rank:
        return Rank.OUTCOME if self.met else Rank.HEADLINE
