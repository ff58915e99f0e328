"""The shape of a campaign file. It ties things together by name, where state uses ids."""

import re
from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import (
    BeforeValidator,
    ConfigDict,
    Field,
    NonNegativeInt,
    PlainSerializer,
    WithJsonSchema,
    with_config,
)

from rules.events.base import Topic
from rules.files.sheets.d100 import difficulty_of
from rules.model.base import (
    MAX_ID,
    MAX_MEMBERS,
    Attack,
    Balance,
    Distance,
    Name,
    Notes,
    Passage,
    Prose,
    Skill,
    Week,
    adapter,
    value,
)
from rules.model.battle import MAX_FRAMES, MAX_SHIPS_A_SIDE, BattleRow, Frame
from rules.model.campaign import MAX_PLACES_IN_SYSTEM
from rules.model.changes import OneIn, Period, ShipCount
from rules.model.characters import CharacterFacts
from rules.model.combatant import CombatantRow
from rules.model.encounters import Landing, Standoff
from rules.model.flags import TimedFlag
from rules.model.forces import (
    MAX_COUNTERS,
    MAX_ROUTE,
    FleetFacts,
    Postings,
    Refit,
    Relation,
    ShipFacts,
    Station,
)
from rules.model.geography import Item, PlaceFacts
from rules.model.gm_prompts import GmPrompt
from rules.model.rolls import RollOverride
from rules.model.settings import HouseRules, Reminders
from rules.model.sheet import TEMPLATES, Sheet, ShipClass

FORMAT = 2
MAX_LOG_LINES = 1_000_000

# Only an export has these. Its open decisions and weekly marks refer to things by them.
Id = Annotated[int, Field(ge=1, le=MAX_ID)] | None
# Text, because editors and JavaScript round numbers of this size.
UserId = Annotated[
    int,
    Field(ge=1, lt=2**63),
    PlainSerializer(str),
    WithJsonSchema({"type": ["string", "integer"]}),
]
Stops = Annotated[tuple[Name, ...], Field(max_length=MAX_PLACES_IN_SYSTEM)]
Amounts = Annotated[dict[Name, Balance], Field(max_length=MAX_COUNTERS)]
Users = Annotated[tuple[UserId, ...], Field(max_length=MAX_MEMBERS)]


def _from_template(given: Any) -> Any:
    """The class fills in what a sheet leaves out, and each maximum defaults to its value."""
    if not isinstance(given, dict):
        return given
    named = str(given.get("class", ShipClass.FRIGATE))
    template = TEMPLATES[ShipClass(named) if named in set(ShipClass) else ShipClass.FRIGATE]
    sheet = adapter(Sheet).dump_python(template, by_alias=True)
    for stat in ("hull", "population", "morale"):
        for key, partner in ((stat, f"max_{stat}"), (f"max_{stat}", stat)):
            sheet[key] = given.get(partner, sheet[key])
    return sheet | given | _converted_bonuses(given)


def _converted_bonuses(sheet: dict[str, Any]) -> dict[str, int]:
    """T28: a value with a sign is a bonus from the d100 game."""
    converted: dict[str, int] = {}
    for stat in ("maneuverability", "detection"):
        if re.fullmatch(r"[-+]\d{1,3}", text := str(sheet.get(stat))):
            converted |= {stat: difficulty_of(int(text)), f"{stat}_bonus": int(text)}
    return converted


SheetEntry = Annotated[Sheet, BeforeValidator(_from_template)]


@with_config(ConfigDict(extra="forbid"))
@dataclass(kw_only=True)
class BattleEntry(BattleRow):
    ships: Annotated[dict[int, CombatantRow], Field(max_length=2 * MAX_SHIPS_A_SIDE)]
    frames: Annotated[tuple[Frame, ...], Field(max_length=MAX_FRAMES)] = ()


@value
class FactionEntry:
    name: Name
    id: Id = None
    player: bool = False
    allied: tuple[Name, ...] = ()
    hostile: tuple[Name, ...] = ()
    members: Users = ()
    ledger: Amounts = field(default_factory=dict)
    postings: Postings = ()
    notes: Notes = ""


@value
class GroundEntry(Item):
    faction: Name


@value
class PlaceEntry(PlaceFacts):
    id: Id = None
    inside: Name | None = None
    faction: Name | None = None
    ground: tuple[GroundEntry, ...] = ()
    hidden: bool = False
    known_to: tuple[Name, ...] = ()  # The factions that have discovered it.


@value
class SystemEntry:
    name: Name
    id: Id = None
    places: Annotated[tuple[PlaceEntry, ...], Field(max_length=MAX_PLACES_IN_SYSTEM)] = ()
    distances: tuple[tuple[Name, Name, Distance], ...] = ()
    passages: tuple[tuple[Name, Passage], ...] = ()
    hidden: bool = False
    known_to: tuple[Name, ...] = ()


@value
class OfficerEntry:
    station: Station
    member: UserId
    name: Name
    skill: Skill = 1
    attack: Attack = 2


@value
class TemplateEntry(ShipFacts):
    id: Id = None
    station: bool | None = None  # type: ignore[assignment]  # None goes by the sheet's class.
    sheet: SheetEntry | None = None


@value
class ShipEntry(TemplateEntry):
    officers: tuple[OfficerEntry, ...] = ()


@value
class WreckEntry(ShipEntry):
    faction: Name | None = None
    at: Name
    system: Name | None = None  # Needed only where two systems have a place of that name.
    toward: Name | None = None  # With `covered`, a point in deep space.
    covered: Week = 0


@value
class CourseEntry:
    to: Name
    remaining: Week | None = None  # Plasma Weeks, all the way to `to`.
    via: Stops | None = None  # Worked out if left out.


@value
class PlaceInSystem:
    """For a place whose name alone would not say which."""

    place: Name
    system: Name


@value
class FleetEntry(FleetFacts):
    id: Id = None
    faction: Name
    at: Name
    system: Name | None = None
    toward: Name | None = None
    covered: Week = 0
    course: CourseEntry | None = None
    bound_for: Name | PlaceInSystem | None = None
    route: Annotated[tuple[Name | PlaceInSystem, ...], Field(max_length=MAX_ROUTE)] = ()
    captains: Users = ()
    claimants: Users = ()
    held_by: Users = ()
    ships: tuple[ShipEntry, ...] = ()


@value
class NewShipEntry:
    template: Name  # Or a class.
    faction: Name = "players"
    name: Name | None = None
    count: ShipCount = 1


@value
class RefitEntry(Refit):
    ship: Name


@value
class HandoverEntry:
    ship: Name
    to: Name


@value
class ChangeEntries:
    ledger: dict[Name, Amounts] | None = None  # By faction, as is cargo.
    cargo: dict[Name, Amounts] | None = None
    ships: tuple[NewShipEntry, ...] | None = None
    relations: tuple[tuple[Name, Name, Relation], ...] | None = None
    reveal: tuple[Name | PlaceInSystem, ...] | None = None
    refits: tuple[RefitEntry, ...] | None = None


@value
class IncidentEntry(ChangeEntries):
    text: Prose
    id: Id = None
    week: Week | None = None
    every: Period | None = None
    at: Name | PlaceInSystem | None = None
    within: Annotated[Name | None, Field(alias="in")] = None
    one_in: OneIn = 1
    carrying: Name | None = None
    faction: Name | None = None


@value
class OfferEntry(ChangeEntries):
    proposer: Annotated[Name, Field(alias="from")]
    recipient: Annotated[Name, Field(alias="to")]
    handovers: tuple[HandoverEntry, ...] | None = None
    text: Prose = ""
    id: Id = None


@value
class CharacterEntry(CharacterFacts):
    id: Annotated[int, Field(ge=-MAX_ID, le=MAX_ID)] | None = None
    aboard: Name | None = None  # A ship's name or, where two share it, # and its id.
    at: Name | None = None
    system: Name | None = None
    faction: Name | None = None  # That of their ship, if left out.
    host: Name | None = None  # The faction that they are with at a place, if not their own.
    member: UserId | None = None


@value
class LogEntry:
    week: NonNegativeInt = 0  # The first release could log weeks past the last.
    text: str
    public: bool = False
    seen_by: tuple[Name, ...] = ()
    kind: Topic | None = None
    story: str | None = None  # As a chronicle tells it, if that differs. Empty leaves it out.


@value
class CampaignFile:
    format: Annotated[int, Field(ge=1, le=FORMAT)] = FORMAT
    name: Name | None = None
    week: Week = 0
    rules: HouseRules | None = None
    reminders: Reminders | None = None
    factions: tuple[FactionEntry, ...] = ()
    systems: tuple[SystemEntry, ...] = ()
    fleets: tuple[FleetEntry, ...] = ()
    wrecks: tuple[WreckEntry, ...] = ()
    characters: tuple[CharacterEntry, ...] = ()
    templates: tuple[TemplateEntry, ...] = ()
    events: tuple[IncidentEntry, ...] = ()
    offers: tuple[OfferEntry, ...] = ()
    marks: tuple[TimedFlag, ...] = ()
    tweaks: Annotated[tuple[RollOverride, ...], Field(max_length=1000)] = ()
    standoffs: tuple[Standoff, ...] = ()
    landings: tuple[Landing, ...] = ()
    engagements: tuple[BattleEntry, ...] = ()
    gm_prompts: tuple[GmPrompt, ...] = ()
    log: Annotated[tuple[LogEntry, ...], Field(max_length=MAX_LOG_LINES)] = ()
