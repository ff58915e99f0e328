"""What befalls a ship and its crew. `ship` is always the one that suffers."""

from enum import StrEnum

from rules.events.base import HarmSeverity, Rank, Subject, event
from rules.events.tactical.base import TacticalEvent
from rules.model.combatant import Fate, Square
from rules.model.forces import OfficerFacts
from rules.model.sheet import Harm
from rules.wording import listed


class DamageEvent(TacticalEvent):
    ship: Subject

    @property
    def harms(self) -> dict[Subject, HarmSeverity]:
        return {self.ship: HarmSeverity.DAMAGED}


class Blow(StrEnum):
    TORPEDOES = "torpedoes"
    BOMBERS = "bombers"
    RAM = "the ram"
    COLLISION = "the collision"  # What the ramming ship takes.
    BLAST = "the blast"
    SABOTAGE = "sabotage"


_BLOWS = {
    Blow.TORPEDOES: "{attacker} torpedoes {ship}",
    Blow.BOMBERS: "{attacker} bombs {ship}",
    Blow.RAM: "{attacker} rams {ship}",
    Blow.COLLISION: "The collision hits {ship}",
    Blow.BLAST: "The blast hits {ship}",
    Blow.SABOTAGE: "{attacker} sabotages {ship}",
}


@event("ship struck")
class ShipStruck(TacticalEvent):
    """Damage that is not from gunfire or a raid."""

    rank = Rank.NEWS

    ship: Subject
    attacker: Subject
    blow: Blow
    damage: int
    at: Square

    @property
    def text(self) -> str:
        blow = _BLOWS[self.blow].format(attacker=self.attacker, ship=self.ship)
        return f"{blow} for {self.damage or 'no damage'}"

    @property
    def harms(self) -> dict[Subject, HarmSeverity]:
        return {self.ship: HarmSeverity.DAMAGED if self.damage else HarmSeverity.THREATENED}


@event("critical hit")
class CriticalHit(DamageEvent):
    """What it harms follows it."""

    rank = Rank.NEWS

    ship: Subject
    attacker: Subject
    row: int  # Of T13.
    name: str

    @property
    def text(self) -> str:
        return f"Critical {self.row} on {self.ship}: {self.name}"


@event("components harmed")
class ComponentsHarmed(TacticalEvent):
    ship: Subject
    parts: tuple[str, ...]
    states: tuple[Harm, ...]

    @property
    def text(self) -> str:
        return f"{self.ship}: {listed(self.parts) or 'nothing'} {listed(self.states)}"

    @property
    def harms(self) -> dict[Subject, HarmSeverity]:
        return {self.ship: HarmSeverity.DAMAGED} if self.parts else {}


@event("fire spread")
class FireSpread(DamageEvent):
    ship: Subject
    damaged: str
    burning: str | None  # None if nothing is left to burn.

    @property
    def text(self) -> str:
        onward = f" and moves to the {self.burning}" if self.burning else ""
        return f"{self.ship}: fire damages the {self.damaged}{onward}"


@event("component mended")
class ComponentMended(TacticalEvent):
    ship: Subject
    part: str

    @property
    def text(self) -> str:
        return f"{self.ship} finishes work on its {self.part}"


class Hazard(StrEnum):
    FIRE = "fire"
    DECOMPRESSION = "decompression"
    FOUL_AIR = "foul air"
    BOARDERS = "boarders"
    POWER_FAILURE = "power failure"


@event("crew harmed")
class CrewHarmed(DamageEvent):
    """A loss beyond the population and morale that go with each point of damage."""

    ship: Subject
    hazard: Hazard
    population: int = 0
    morale: int = 0

    @property
    def text(self) -> str:
        losses = ((self.population, "population"), (self.morale, "morale"))
        lost = listed(f"{amount} {what}" for amount, what in losses if amount > 0)
        return f"{self.ship} loses {lost or 'nobody'} to {self.hazard}"


@event("crew halved")
class CrewHalved(DamageEvent):
    """It has no numbers, which would tell an enemy the size of the crew."""

    ship: Subject

    @property
    def text(self) -> str:
        return f"{self.ship} loses half its crew and morale"


@event("shrapnel")
class ShrapnelFlew(DamageEvent):
    """Across the bridge. The campaign then makes a casualty roll for each character there."""

    rank = Rank.NEWS

    ship: Subject
    officers: tuple[OfficerFacts, ...]
    damage: int

    @property
    def text(self) -> str:
        crew = listed(officer.name for officer in self.officers) or "The bridge crew"
        left = "" if self.officers else ", as the GM rules"
        return f"{crew} of {self.ship} must dodge or take {self.damage} damage{left}"


@event("hull gone")
class HullGone(TacticalEvent):
    rank = Rank.HEADLINE

    ship: Subject

    @property
    def text(self) -> str:
        return f"{self.ship} is crippled"

    @property
    def harms(self) -> dict[Subject, HarmSeverity]:
        return {self.ship: HarmSeverity.CRIPPLED}


@event("drive exploded")
class DriveExploded(TacticalEvent):
    rank = Rank.HEADLINE

    ship: Subject
    at: Square
    radius: int
    rift_radius: int | None  # Only a warp drive tears one.

    @property
    def text(self) -> str:
        drive = "plasma" if self.rift_radius is None else "warp"
        return f"The {drive} drive of {self.ship} explodes"


_FATES = {
    Fate.DISENGAGED: "has disengaged",
    Fate.SURRENDERED: "surrenders",
    Fate.HULKED: "is reduced to a drifting hulk",
    Fate.TOMB: "has no crew left alive",
    Fate.MUTINY: "is seized by mutineers, and is out of action until the GM rules",
    Fate.DESTROYED: "is destroyed",
    Fate.REMOVED: "is taken out of the battle by the GM",
}


@event("out of action")
class OutOfAction(TacticalEvent):
    rank = Rank.HEADLINE

    ship: Subject
    fate: Fate
    at: Square

    @property
    def text(self) -> str:
        return f"{self.ship} {_FATES[self.fate]}"

    @property
    def harms(self) -> dict[Subject, HarmSeverity]:
        return (
            {} if self.fate in (Fate.DISENGAGED, Fate.REMOVED) else {self.ship: HarmSeverity.LOST}
        )
