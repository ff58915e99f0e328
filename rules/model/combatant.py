"""A ship in a tactical battle.

A `Combatant` is mutable, for the speed of simulations. All that it holds is immutable, so a
shallow copy of one is a deep copy.
"""

from dataclasses import dataclass
from enum import IntEnum, StrEnum
from typing import Annotated, Literal, NamedTuple

from pydantic import ConfigDict, Field, with_config

from rules.model.base import Name, value
from rules.model.forces import Condition, Officer, Station
from rules.model.sheet import PartName, Sheet, ShipClass, Stat

MAX_COORDINATE = 1_000_000
MAX_MESSAGE = 300

Coordinate = Annotated[int, Field(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
SideIndex = Literal[0, 1]
WeaponIndex = Annotated[int, Field(ge=0, lt=24)]

_STEPS = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))


class Heading(IntEnum):
    """Eighths of a circle, clockwise. x grows east and y north."""

    N = 0
    NE = 1
    E = 2
    SE = 3
    S = 4
    SW = 5
    W = 6
    NW = 7

    @property
    def step(self) -> tuple[int, int]:
        return _STEPS[self]

    def turned(self, degrees: int) -> "Heading":
        """Negative degrees turn to port."""
        return Heading((self + degrees // 45) % 8)


class Square(NamedTuple):
    x: Coordinate
    y: Coordinate


class Fate(StrEnum):
    FIGHTING = "fighting"
    DISENGAGED = "disengaged"
    SURRENDERED = "surrendered"
    HULKED = "hulked"
    TOMB = "crewless"
    MUTINY = "mutiny"
    DESTROYED = "destroyed"
    REMOVED = "removed"  # By the GM.


class Standing(StrEnum):
    """Standing orders. The autopilot plays all but the last."""

    ATTACK = "attack"
    SCREEN = "screen"
    FLEE = "flee"
    MANUAL = "manual"


class Detail(StrEnum):
    """A part of a sheet that an enemy has to find out."""

    HULL = "hull"  # With speed, maneuverability and the main components.
    ARMOR = "armor"
    WEAPONS = "weapons"
    SHIELDS = "shields"
    SENSORS = "sensors"  # Detection and turrets.
    CREW = "crew"  # Population, morale, grade and every other component.


class Craft(StrEnum):
    FIGHTERS = "fighters"
    BOMBERS = "bombers"
    ASSAULT_BOATS = "assault boats"


class Affects(StrEnum):
    ATTACKS = "attacks"
    WEAPON = "weapon"  # The subject's attack.
    TARGET = "target"  # Attacks on the subject.
    EVASION = "evasion"
    EFFORT = "effort"  # The next attack, repair or firefight.
    DEGREES = "degrees"  # Of the next successful attack or evasion.
    HANDLING = "handling"
    DETECTION = "detection"
    SPEED = "speed"
    SHIELDS = "shields"
    REPELLING = "repelling"
    MELEE = "melee"
    RETREAT = "retreat"
    SIGNALS = "signals"
    RELOADING = "reloading"  # The subject.


@value
class Effect:
    """A passing bonus or penalty. A positive amount helps the ship that has it."""

    affects: Affects
    amount: Annotated[int, Field(ge=-999, le=999)]
    reason: Name
    source: int
    turns: Stat = 0  # Starts of the source's turn until it lapses; 0 lapses as this turn ends.
    subject: int | None = None


@value
class Repair:
    part: PartName
    turns: Stat


@value
class Shot:
    weapon: WeaponIndex
    target: int
    craft: Craft = Craft.BOMBERS  # What a bay launches.


@value
class CrewOrder:
    """A crew action. Given outside the ship's turn, it waits for it."""

    ship: int
    action: Annotated[str, Field(max_length=40)]
    subject: int | None = None  # As in the action's offers; None takes the best of them.
    message: Annotated[str, Field(max_length=MAX_MESSAGE)] = ""


class Vitals(NamedTuple):
    hull: Stat
    population: Stat
    morale: Stat


_NO_VITALS = Vitals(0, 0, 0)


@with_config(ConfigDict(extra="forbid"))
@dataclass(kw_only=True)
class Combatant:
    id: int  # The campaign ship's.
    name: PartName
    side: SideIndex
    fleet: int
    faction: int
    sheet: Sheet
    x: Coordinate = 0
    y: Coordinate = 0
    heading: Heading = Heading.N
    trail: Annotated[tuple[Square, ...], Field(max_length=3)] = ()  # The last move's corners.
    fate: Fate = Fate.FIGHTING
    silent: bool = False  # On silent running, and so unnoticed.
    in_warp: bool = False  # Off the map until its next turn.
    player: bool = False
    warp: bool = False
    boarders: bool = False
    officers: Annotated[tuple[Officer, ...], Field(max_length=40)] = ()
    standing: Standing = Standing.MANUAL
    closing: bool = False  # The autopilot has the helm until someone could shoot.
    initiative: int = 0
    surprised: bool = False
    opening: Vitals = _NO_VITALS
    opening_condition: Condition = Condition.READY

    # What its enemies have found out, and in a viewer's picture what they have not.
    exposed: frozenset[Detail] = frozenset()
    exposed_parts: Annotated[frozenset[PartName], Field(max_length=100)] = frozenset()
    unknown: frozenset[Detail] = frozenset()

    effects: Annotated[tuple[Effect, ...], Field(max_length=500)] = ()
    repairs: Annotated[tuple[Repair, ...], Field(max_length=400)] = ()
    old_fires: Annotated[frozenset[PartName], Field(max_length=100)] = frozenset()
    recent_deaths: Stat = 0  # Since its last turn, like the next.
    recent_dismay: Stat = 0
    used_once: Annotated[frozenset[Name], Field(max_length=40)] = frozenset()
    aim: PartName | None = None  # The component that its criticals go for.
    grappled: int | None = None
    boarding: bool = False  # It began the grapple.
    sabotage: bool = False  # Its boarders go for the hull, not the crew.

    # The turn in hand, or the next.
    moved: bool = False
    shot: bool = False
    acted: frozenset[Station] = frozenset()
    passed: frozenset[Station] = frozenset()
    queued: Annotated[tuple[CrewOrder, ...], Field(max_length=16)] = ()
    assigned: Annotated[tuple[Shot, ...], Field(max_length=24)] = ()

    @property
    def ship_class(self) -> ShipClass:
        return self.sheet.ship_class

    @property
    def square(self) -> Square:
        return Square(self.x, self.y)

    @property
    def fighting(self) -> bool:
        return self.fate is Fate.FIGHTING

    @property
    def present(self) -> bool:
        """It can shoot and be shot at."""
        return self.fate is Fate.FIGHTING and not self.in_warp

    @property
    def on_map(self) -> bool:
        """It takes up a square, if only as a hulk."""
        return not self.in_warp and self.fate not in _GONE


_GONE = (Fate.DISENGAGED, Fate.DESTROYED, Fate.REMOVED)
