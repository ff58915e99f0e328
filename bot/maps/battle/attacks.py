"""What has just happened, read from the events: who attacked whom, and with what result."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from rules.events.base import Event
from rules.events.tactical.attacks import OrdnanceMissed, RaidFought, VolleyFired
from rules.events.tactical.damage import DriveExploded, OutOfAction, ShipStruck
from rules.model.combatant import Fate, Square


class Impact(IntEnum):
    MISSED = 0
    STOPPED = 1  # By shields or armor.
    HIT = 2


class Strike(NamedTuple):
    impact: Impact
    attacker: int | None  # None draws no line: the blow came from ordnance, a ram or a blast.
    target: int


@dataclass(slots=True)
class Attacks:
    strikes: set[Strike] = field(default_factory=set)
    damage: Counter[int] = field(default_factory=Counter)
    destroyed: set[int] = field(default_factory=set)
    blasts: list[tuple[Square, int]] = field(default_factory=list)  # Each with its radius in VU.

    @classmethod
    def of(cls, events: Iterable[Event]) -> "Attacks":
        attacks = cls()
        for event in events:
            attacks._add(event)
        return attacks

    def best_strikes(self) -> Iterator[Strike]:
        """One for each attacker and target, with the hits last so that they lie on top."""
        ordered = sorted(
            self.strikes, key=lambda each: (each.impact, each.target, each.attacker or 0)
        )
        best = {strike[1:]: strike for strike in ordered}
        return (strike for strike in ordered if best[strike[1:]] is strike)

    def _add(self, event: Event) -> None:
        match event:
            case VolleyFired(ship=ship, target=target):
                self._strike(ship.id, target.id, event.damage, landed=event.hits > 0)
            case RaidFought(target=target, passed=True):
                self._strike(None, target.id, event.damage, landed=True)
            case OrdnanceMissed(target=target):
                self._strike(None, target.id, 0, landed=False)
            case ShipStruck(ship=ship):
                self._strike(None, ship.id, event.damage, landed=True)
            case DriveExploded():
                self.blasts.append((event.at, event.radius))
            case OutOfAction(fate=Fate.DESTROYED):
                self.destroyed.add(event.ship.id)

    def _strike(self, attacker: int | None, target: int, damage: int, *, landed: bool) -> None:
        impact = Impact.HIT if damage else Impact.STOPPED if landed else Impact.MISSED
        self.strikes.add(Strike(impact, attacker, target))
        self.damage[target] += damage
