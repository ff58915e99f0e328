"""Factions, fleets, ships and wrecks."""

from enum import StrEnum
from typing import Annotated, Any

from pydantic import Field

from rules.model.base import (
    Attack,
    Balance,
    Members,
    Name,
    Notes,
    Prose,
    Rating,
    Skill,
    Week,
    value,
)
from rules.model.geography import Item, Position
from rules.model.secrecy import GMOnly, InPart, Insiders, Public, Searchers
from rules.model.sheet import TEMPLATES, Sheet, ShipClass

MAX_YEARS = 1000
Years = Annotated[int, Field(ge=0, le=MAX_YEARS)]
MAX_LINES = 200
MAX_ROUTE = 25


MAX_COUNTERS = 20
MAX_POSTINGS = 300


class Relation(StrEnum):
    ALLIED = "allied"
    NEUTRAL = "neutral"
    HOSTILE = "hostile"


@value
class Posting:
    """One change to a counter of a ledger."""

    week: Public[Week]
    counter: Public[Name]
    amount: Public[Balance]
    reason: Public[Prose] = ""


Postings = Annotated[tuple[Posting, ...], Field(max_length=MAX_POSTINGS)]  # The latest, in order.


@value
class Faction:
    id: Public[int]
    name: Public[Name]
    player: Public[bool] = False
    allied: InPart[frozenset[int]] = frozenset()
    hostile: InPart[frozenset[int]] = frozenset()
    # Kept apart from seats, so that it outlasts a lost fleet.
    members: Public[Members] = ()
    ledger: Insiders[tuple[tuple[Name, Balance], ...]] = ()
    postings: Insiders[Postings] = ()
    notes: GMOnly[Notes] = ""


class Condition(StrEnum):
    READY = "ready"
    DAMAGED = "damaged"
    CRIPPLED = "crippled"
    SALVAGE = "salvage"
    DESTROYED = "destroyed"

    @property
    def severity(self) -> int:
        return list(Condition).index(self)


WRECKED = (Condition.SALVAGE, Condition.DESTROYED)


class Impairment(StrEnum):
    BATTLE = "battle"
    SPEED = "speed"
    WARP = "warp"


@value
class Facility:
    name: Public[Name]
    arcanum: Public[bool] = False


@value
class Refit:
    """Work on a ship, which goes on while it lies at a spacedock."""

    work: Public[Name]  # Such as "armor +2", or else the name of a facility.
    weeks: Public[Annotated[int, Field(ge=1, le=520)]]


class Station(StrEnum):
    CAPTAIN = "captain"
    HELM = "helm"
    GUNS = "guns"
    ENGINES = "engines"
    SENSORS = "sensors"
    MEDIC = "medic"
    ASTROPATH = "astropath"
    NAVIGATOR = "navigator"

    @property
    def holder(self) -> str:
        """What a character here is called who has no name."""
        return _TITLES.get(self, self.capitalize())


_TITLES = {"helm": "Pilot", "guns": "Gunner", "engines": "Engineer", "sensors": "Sensor officer"}


@value
class OfficerFacts:
    """A battle's working copy of a fit character at a bridge station."""

    station: Public[Station]
    name: Public[Name]
    skill: Public[Skill] = 1
    attack: Public[Attack] = 2


@value
class Officer(OfficerFacts):
    """One who has a player, and so is waited for."""

    member: Public[int]


@value
class ShipFacts:
    """What a ship has in common with its entry in a campaign file."""

    name: Public[Name]
    battle: Public[Rating] = 0  # As built, like speed and warp.
    speed: Public[Rating] = 0
    warp: Public[bool] = False
    station: Public[bool] = False
    boarders: Public[bool] = False
    condition: Public[Condition] = Condition.READY
    impaired: Public[tuple[Impairment, ...]] = ()
    repair_weeks: Searchers[Week] = 0
    refit: Insiders[Refit | None] = None
    stores: Insiders[Years | None] = None  # None is not tracked.
    max_stores: Insiders[Years | None] = None
    out_since: Insiders[Week | None] = None  # The week it was last supplied; None while it is.
    starving_since: Insiders[Week | None] = None
    facilities: Insiders[Annotated[tuple[Facility, ...], Field(max_length=MAX_LINES)]] = ()
    manifest: Searchers[tuple[Item, ...]] = ()
    notes: GMOnly[Notes] = ""


@value
class Ship(ShipFacts):
    id: Public[int]
    sheet: Public[Sheet | None] = None
    characters: Searchers[tuple[int, ...]] = ()

    @property
    def is_wreck(self) -> bool:
        return self.condition in WRECKED

    @property
    def sheet_or_template(self) -> Sheet:
        return self.sheet or TEMPLATES[ShipClass.STATION if self.station else ShipClass.FRIGATE]

    @property
    def in_mutiny(self) -> bool:
        return self.sheet is not None and not self.sheet.morale and not self.is_wreck

    def has_lost(self, ability: Impairment) -> bool:
        return ability in self.impaired or self.condition is Condition.CRIPPLED or self.is_wreck

    @property
    def battle_now(self) -> int:
        return -1 if self.has_lost(Impairment.BATTLE) else self.battle

    @property
    def speed_now(self) -> int:
        return -1 if self.has_lost(Impairment.SPEED) else self.speed

    @property
    def warp_now(self) -> bool:
        return self.warp and not self.has_lost(Impairment.WARP)


@value
class Template(ShipFacts):
    """A ship that the GM has saved, to make others like it."""

    id: GMOnly[int]
    sheet: GMOnly[Sheet | None] = None


class Stance(StrEnum):
    HOLD = "hold"
    ATTACK = "attack"
    EVADE = "evade"


@value
class FleetFacts:
    """What a fleet has in common with its entry in a campaign file."""

    name: Public[Name]
    navigate: Public[Skill] = 0
    command: Public[Skill] = 0
    troop_morale: Public[Skill] = 0
    stance: Insiders[Stance] = Stance.HOLD
    revealed: Public[bool] = False
    reserve: Public[bool] = False  # A command that names no fleet means its captain's other one.
    helm_sets_course: Insiders[bool] = False  # Its captain lets a player at a helm do so.
    # The span its captain has asked for.
    ready_weeks: Insiders[Annotated[int, Field(ge=0, le=52)]] = 0
    standing_by: Insiders[bool] = False  # Ready for any span, until something happens to it.
    stood_by: Insiders[bool] = False  # Since the last run began; or secret news has woken it.
    holding_clock: Public[bool] = False
    warp_weeks: Public[Week] = 0  # Left of a passage to the jump zone that the fleet is `at`.
    delay_days: Insiders[Week] = 0  # T16: lost to short crews, and not yet paid for with a week.
    # How many stops of its route it has made on this lap.
    route_passed: Insiders[Annotated[int, Field(ge=0, lt=MAX_ROUTE)]] = 0
    notes: GMOnly[Notes] = ""


@value
class Fleet(FleetFacts):
    id: Public[int]
    faction: Public[int]
    at: Public[Position]
    course: Insiders[tuple[int, ...]] = ()  # The stops ahead, the destination last.
    bound_for: Insiders[int | None] = None  # The end of a voyage that takes a jump.
    # A patrol's loop.
    route: Insiders[Annotated[tuple[int, ...], Field(max_length=MAX_ROUTE)]] = ()
    ships: Public[tuple[int, ...]] = ()  # A wreck among them is under tow.
    captains: Public[Members] = ()
    claimants: Insiders[Members] = ()
    held_by: Public[Members] = ()  # The captains who are holding the clock.

    @property
    def under_way(self) -> bool:
        return bool(self.course or self.warp_weeks or self.bound_for or self.route)

    @property
    def is_ready(self) -> bool:
        """Whether its captain has agreed to time passing."""
        return bool(self.ready_weeks or self.standing_by)

    @property
    def destination(self) -> int | None:
        return self.bound_for or (self.course[-1] if self.course else None)

    @property
    def places_ahead(self) -> tuple[int, ...]:
        """Every place that it is at, between or making for."""
        return tuple(filter(None, (*self.at[:2], *self.course, self.bound_for, *self.route)))

    @property
    def place(self) -> int | None:
        """Where it lies, unless that is deep space or the warp."""
        return None if self.warp_weeks or self.at.toward is not None else self.at.place


# The fields of a fleet that has been told to go nowhere.
HALTED: dict[str, Any] = {"course": (), "bound_for": None, "route": (), "route_passed": 0}


@value
class Wreck:
    """Where a ship that is in no fleet drifts."""

    id: Public[int]  # The ship's.
    faction: Public[int | None]
    at: Public[Position]
