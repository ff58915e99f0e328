"""Gunfire, ordnance, ramming and boarding."""

from typing import NamedTuple

from rules.events.base import HarmSeverity, Rank, Subject, event
from rules.events.tactical.base import TacticalEvent
from rules.model.combatant import Craft, Square
from rules.model.sheet import WeaponKind
from rules.wording import count


class ThreatEvent(TacticalEvent):
    """An attack that does no damage by itself."""

    target: Subject

    @property
    def harms(self) -> dict[Subject, HarmSeverity]:
        return {self.target: HarmSeverity.THREATENED}


class GunResult(NamedTuple):
    weapon: str
    kind: WeaponKind
    hits: int = 0
    shielded: int = 0  # The hits that shields stopped.
    damage: int = 0  # Past armor.


@event("volley")
class VolleyFired(TacticalEvent):
    """The guns that a ship fired at one target. The criticals that they scored follow it."""

    rank = Rank.NEWS

    ship: Subject
    target: Subject
    origin: Square
    at: Square
    guns: tuple[GunResult, ...]  # In the order of the attack rolls.

    @property
    def hits(self) -> int:
        return sum(gun.hits for gun in self.guns)

    @property
    def damage(self) -> int:
        return sum(gun.damage for gun in self.guns)

    @property
    def text(self) -> str:
        if self.damage:
            return f"{self.ship} hits {self.target} for {self.damage}"
        if not self.hits:
            return f"{self.ship} misses {self.target}"
        reached_armor = any(gun.hits > gun.shielded for gun in self.guns)
        defence = "armor holds" if reached_armor else "shields hold"
        return f"{self.ship} hits {self.target}, but its {defence}"

    @property
    def harms(self) -> dict[Subject, HarmSeverity]:
        return {self.target: HarmSeverity.DAMAGED if self.damage else HarmSeverity.THREATENED}


class Flight(NamedTuple):
    """A salvo of torpedoes or a wing of attack craft, as it was at the time."""

    token: int
    craft: Craft | None  # None is torpedoes.
    size: int

    @property
    def name(self) -> str:
        return self.craft or "torpedoes"

    def __str__(self) -> str:
        return f"{self.name} ({self.size})"


@event("ordnance launched")
class OrdnanceLaunched(TacticalEvent):
    ship: Subject
    flight: Flight

    @property
    def text(self) -> str:
        return f"{self.ship} launches {self.flight}"


@event("ordnance intercepted")
class OrdnanceIntercepted(TacticalEvent):
    ship: Subject  # The one whose turrets or fighters fired.
    by_turrets: bool
    flight: Flight
    downed: int
    at: Square

    @property
    def text(self) -> str:
        who = f"The turrets of {self.ship}" if self.by_turrets else f"Fighters from {self.ship}"
        return f"{who} down {self.downed} of the {self.flight}"


@event("ordnance missed")
class OrdnanceMissed(ThreatEvent):
    ship: Subject
    target: Subject
    flight: Flight
    at: Square

    @property
    def text(self) -> str:
        return f"The {self.flight.name} of {self.ship} miss {self.target}"


@event("boats landed")
class BoatsLanded(ThreatEvent):
    ship: Subject
    target: Subject
    squadrons: int

    @property
    def text(self) -> str:
        boats = f"{count(self.squadrons, 'squadron')} of assault boats"
        return f"{self.ship} lands {boats} on {self.target}"


@event("ram or boarding tried")
class RamOrBoardingTried(ThreatEvent):
    ship: Subject
    target: Subject
    boarding: bool
    passed: bool

    @property
    def text(self) -> str:
        verb = "board" if self.boarding else "ram"
        return f"{self.ship} {f'{verb}s' if self.passed else f'fails to {verb}'} {self.target}"

    @property
    def rank(self) -> Rank:
        return Rank.HEADLINE if self.passed else Rank.NEWS


@event("melee fought")
class MeleeFought(TacticalEvent):
    """One round of a boarding action."""

    rank = Rank.NEWS

    ship: Subject  # The boarder.
    target: Subject
    margin: int  # Negative if the defenders won.

    @property
    def text(self) -> str:
        if not self.margin:
            return f"The boarding action between {self.ship} and {self.target} is deadlocked"
        winner, loser = (self.ship, self.target) if self.margin > 0 else (self.target, self.ship)
        return f"{winner} wins the boarding action against {loser} by {abs(self.margin)}"


@event("raid fought")
class RaidFought(TacticalEvent):
    rank = Rank.NEWS

    ship: Subject
    target: Subject
    passed: bool
    damage: int  # To the hull alone.

    @property
    def text(self) -> str:
        outcome = "break through" if self.passed else "are driven off"
        cost = f", for {self.damage} hull" if self.damage else ""
        return f"Raiders from {self.ship} aboard {self.target} {outcome}{cost}"

    @property
    def harms(self) -> dict[Subject, HarmSeverity]:
        return {self.target: HarmSeverity.DAMAGED if self.passed else HarmSeverity.THREATENED}


@event("broke free")
class BrokeFree(TacticalEvent):
    ship: Subject

    @property
    def text(self) -> str:
        return f"{self.ship} breaks free"
