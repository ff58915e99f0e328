"""A whole campaign, and the questions that every rule asks of it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Annotated

from pydantic import Field

from rules.model.base import MAX_ID, Name, Week, recast, value
from rules.model.battle import BattleRow, BattleState, Recording
from rules.model.changes import Incident, Offer
from rules.model.characters import Character
from rules.model.combatant import Combatant, CombatantRow
from rules.model.drafts import Draft, Survey
from rules.model.encounters import Landing, Standoff
from rules.model.flags import FlagIndex, TimedFlag
from rules.model.forces import (
    Faction,
    Fleet,
    Officer,
    OfficerFacts,
    Relation,
    Ship,
    Template,
    Wreck,
)
from rules.model.geography import Place, Position, System
from rules.model.gm_prompts import GmPrompt
from rules.model.rolls import RollOverride
from rules.model.rows import Rows
from rules.model.secrecy import GMOnly, InPart, Public
from rules.model.settings import HouseRules, Reminders, Schedule

# What play can be open on. A fleet is in one at most, and the weeks wait for them all.
Encounter = Standoff | Landing | BattleRow


@value
class Header:
    """The game's state that belongs to no one fleet or place."""

    name: Public[Name]
    reminders: Public[Reminders]
    week: Public[Week] = 0
    rules: Public[HouseRules] = HouseRules()
    marks: InPart[tuple[TimedFlag, ...]] = ()
    tweaks: GMOnly[tuple[RollOverride, ...]] = ()
    survey: GMOnly[Survey | None] = None


@value
class WaitTimer:
    """How long one question has gone unanswered."""

    key: str
    since: datetime
    nudged: bool = False
    members: tuple[int, ...] = ()  # Those it has been waiting for, who need no second ping.


@value
class Bookkeeping:
    """The referee's bookkeeping, which undo never rewinds."""

    played_at: Public[datetime]
    gms: Public[tuple[int, ...]] = ()
    gm_roles: Public[tuple[int, ...]] = ()
    next_id: GMOnly[Annotated[int, Field(le=MAX_ID + 1)]] = 1
    version: Public[int] = 0
    posts: GMOnly[int] = 0
    undo: GMOnly[int | None] = None  # The journal versions at the top of each stack.
    redo: GMOnly[int | None] = None
    reminder_due: Public[datetime | None] = None
    # Each ship's weeks at the last reminder.
    reminded_stores: GMOnly[tuple[tuple[int, int], ...]] = ()
    week_due: Public[datetime | None] = None
    is_week_late: Public[bool] = False  # It is due, and waits for the encounters to end.
    wait_timers: GMOnly[tuple[WaitTimer, ...]] = ()
    ended_at: Public[datetime | None] = None
    log_part_due: GMOnly[int | None] = None  # The next part of an export that is being imported.


@dataclass(slots=True, kw_only=True)
class Campaign:
    """Only a `Transaction` writes to one, and only to its own copy."""

    header: Public[Header]
    bookkeeping: Public[Bookkeeping]
    factions: InPart[Rows[Faction]] = field(default_factory=Rows)
    systems: InPart[Rows[System]] = field(default_factory=Rows)
    places: InPart[Rows[Place]] = field(default_factory=Rows)
    fleets: InPart[Rows[Fleet]] = field(default_factory=Rows)
    ships: InPart[Rows[Ship]] = field(default_factory=Rows)
    wrecks: InPart[Rows[Wreck]] = field(default_factory=Rows)
    characters: InPart[Rows[Character]] = field(default_factory=Rows)
    standoffs: InPart[Rows[Standoff]] = field(default_factory=Rows)
    landings: InPart[Rows[Landing]] = field(default_factory=Rows)
    battles: InPart[Rows[BattleRow]] = field(default_factory=Rows)
    combatants: InPart[Rows[CombatantRow]] = field(default_factory=Rows)
    recordings: InPart[Rows[Recording]] = field(default_factory=Rows)
    past_battles: InPart[Rows[BattleState]] = field(default_factory=Rows)  # The latest few.
    templates: GMOnly[Rows[Template]] = field(default_factory=Rows)
    incidents: GMOnly[Rows[Incident]] = field(default_factory=Rows)
    offers: InPart[Rows[Offer]] = field(default_factory=Rows)
    gm_prompts: GMOnly[Rows[GmPrompt]] = field(default_factory=Rows)
    drafts: GMOnly[Rows[Draft]] = field(default_factory=Rows)
    members: Public[dict[int, int]] = field(default_factory=dict)  # Member number to Discord id.
    _flag_index: GMOnly[FlagIndex] = field(
        default_factory=FlagIndex, init=False, repr=False, compare=False
    )

    def copy(self) -> "Campaign":
        tables = {name: getattr(self, name).copy() for name in TABLES.values()}
        return replace(self, members=self.members.copy(), **tables)

    def sort(self) -> None:
        """Put rows in the order they were made, so that play goes the same after a restart."""
        for name in TABLES.values():
            setattr(self, name, Rows(sorted(getattr(self, name).items())))

    @property
    def week(self) -> int:
        return self.header.week

    @property
    def rules(self) -> HouseRules:
        return self.header.rules

    @property
    def week_schedule(self) -> Schedule:
        """When the scheduled clock moves. Until the GM says, it is at reminder time."""
        return self.rules.schedule or self.header.reminders.schedule

    @property
    def encounters(self) -> dict[int, Encounter]:
        """Every open standoff, landing and battle, oldest first."""
        found: dict[int, Encounter] = {**self.standoffs, **self.landings, **self.battles}
        return dict(sorted(found.items()))

    @property
    def is_mid_encounter(self) -> bool:
        """Whether any encounter is open, which stops the clock."""
        return bool(self.standoffs or self.landings or self.battles)

    def ships_in(self, encounter: Encounter) -> frozenset[int]:
        if isinstance(encounter, Landing):
            return frozenset(self.fleets[encounter.fleet].ships)
        return encounter.ships if isinstance(encounter, Standoff) else frozenset(encounter.order)

    def fleets_in(self, encounter: Encounter) -> list[Fleet]:
        return self.fleets_with(self.ships_in(encounter))

    def encounter_of(self, fleet: Fleet) -> Encounter | None:
        if not self.is_mid_encounter:
            return None
        found: list[Encounter] = [
            *self.standoffs.find(_ships, fleet.ships),
            *self.battles.find(_combatants, fleet.ships),
            *self.landings.find(_fleet, [fleet.id]),
        ]
        return found[0] if found else None

    def battle(self, key: int) -> BattleState:
        """A fresh working copy of an open battle."""
        row, rules = self.battles[key], self.rules
        fleets = {ship: fleet for fleet in self.fleets_in(row) for ship in fleet.ships}
        ships = sorted(row.order, key=lambda ship: self.combatants[ship].entered)
        return recast(
            row,
            BattleState,
            ships={ship: self._combatant(ship, fleets[ship]) for ship in ships},
            tokens=row.tokens.copy(),
            frames=self.recordings[key].frames,
            pooled_salvos=rules.pooled_salvos,
            true_distance=rules.true_distance,
        )

    def _combatant(self, key: int, fleet: Fleet) -> Combatant:
        ship = self.ships[key]
        officers, npc_officers = self.bridge(ship)
        return Combatant(
            **vars(self.combatants[key]),
            name=ship.name,
            sheet=ship.sheet_or_template,
            officers=officers,
            npc_officers=npc_officers,
            warp=ship.warp,
            boarders=ship.boarders,
            fleet=fleet.id,
            faction=fleet.faction,
            player=not self.is_npc(fleet),
        )

    def aboard(self, *ships: Ship) -> list[Character]:
        """The living characters on these ships."""
        everyone = (self.characters[key] for ship in ships for key in ship.characters)
        return [character for character in everyone if character.is_alive]

    def at_their_posts(self, ship: Ship) -> list[Character]:
        return [each for each in self.aboard(ship) if each.station and each.is_fit]

    def bridge(self, ship: Ship) -> tuple[tuple[Officer, ...], tuple[OfficerFacts, ...]]:
        """Those at their posts as a battle takes them: the players', and then the others."""
        if not ship.characters:
            return (), ()
        posted, crew = self.at_their_posts(ship), ship.sheet_or_template.crew
        return (
            tuple(recast(c, Officer, **c.bonuses(crew)) for c in posted if c.member),
            tuple(recast(c, OfficerFacts, **c.bonuses(crew)) for c in posted if not c.member),
        )

    def battle_of(self, ship: int) -> BattleState | None:
        """A fresh working copy of the open battle that a ship is in."""
        return next((self.battle(k) for k, row in self.battles.items() if ship in row.order), None)

    def put_battle(self, battle: BattleState) -> None:
        """Write a working copy back, each fact to its own row."""
        self.battles[battle.id] = recast(battle, BattleRow)
        recording = self.recordings.get(battle.id, Recording(id=battle.id))
        self.recordings[battle.id] = replace(recording, frames=battle.frames)
        for entered, (key, ship) in enumerate(battle.ships.items()):
            self.combatants[key] = recast(ship, CombatantRow, entered=entered)
            if ship.sheet is not self.ships[key].sheet:
                self.ships[key] = replace(self.ships[key], sheet=ship.sheet)

    @property
    def player_factions(self) -> frozenset[int]:
        return self.factions.derived(_players)

    def member_of(self, user_id: int) -> int | None:
        return next((member for member, user in self.members.items() if user == user_id), None)

    def is_npc(self, fleet: Fleet) -> bool:
        return not self.factions[fleet.faction].player

    def friendly(self, faction: int, other: int | None) -> bool:
        return other == faction or other in self.factions[faction].allied

    def hostile(self, faction: int, other: int | None) -> bool:
        return other in self.factions[faction].hostile

    def relation(self, faction: int, other: int) -> Relation:
        if self.hostile(faction, other):
            return Relation.HOSTILE
        return Relation.ALLIED if self.friendly(faction, other) else Relation.NEUTRAL

    def ships_of(self, *fleets: Fleet) -> list[Ship]:
        return [self.ships[ship] for fleet in fleets for ship in fleet.ships]

    def active_ships(self, *fleets: Fleet) -> list[Ship]:
        """The ships that are not wrecks under tow."""
        return [ship for ship in self.ships_of(*fleets) if not ship.is_wreck]

    def fleet_of(self, ship: int) -> Fleet | None:
        return next(iter(self.fleets_with([ship])), None)

    def fleets_with(self, ships: Iterable[int]) -> list[Fleet]:
        return self.fleets.find(_ships, ships)

    def fleets_of(self, faction: int) -> list[Fleet]:
        return self.fleets.find(_faction, [faction])

    def fleets_at(self, *positions: Position) -> list[Fleet]:
        """With those in the warp that will come out there."""
        return self.fleets.find(_position, positions)

    def wrecks_at(self, position: Position) -> list[Wreck]:
        return self.wrecks.find(_position, [position])

    def flags_on(self, ships: Iterable[int]) -> list[TimedFlag]:
        """Those that name any of these ships, on either side."""
        flags = self.header.marks
        return self._flag_index.naming(flags, ships) if flags else []

    @property
    def has_hidden(self) -> bool:
        """Whether any place or system is hidden."""
        return any(system.hidden or system.hidden_places for system in self.systems.values())

    def places_in(self, system: int) -> list[Place]:
        return [*self.places.derived(_places_in, system)]

    def system_of(self, fleet: Fleet) -> System:
        return self.systems[self.places[fleet.at.place].system]


def _ships(row: Fleet | Standoff) -> Iterable[int]:
    return row.ships


def _combatants(battle: BattleRow) -> Iterable[int]:
    return battle.order


def _fleet(landing: Landing) -> tuple[int]:
    return (landing.fleet,)


def _faction(fleet: Fleet) -> tuple[int]:
    return (fleet.faction,)


def _position(row: Fleet | Wreck) -> tuple[Position]:
    return (row.at,)


def _players(factions: Rows[Faction]) -> frozenset[int]:
    return frozenset(faction.id for faction in factions.values() if faction.player)


def _places_in(places: Rows[Place], system: int) -> list[Place]:
    return [place for place in places.values() if place.system == system]


Row = (
    Faction
    | System
    | Place
    | Fleet
    | Ship
    | Wreck
    | Template
    | Incident
    | Offer
    | Character
    | GmPrompt
    | Draft
    | Encounter
    | Recording
)

# What a campaign has one of, and the attribute that holds it.
SINGLES: dict[type, str] = {Header: "header", Bookkeeping: "bookkeeping"}

# Each kind of row, and the attribute of `Campaign` that holds it by id.
TABLES: dict[type, str] = {
    Faction: "factions",
    System: "systems",
    Place: "places",
    Fleet: "fleets",
    Ship: "ships",
    Wreck: "wrecks",
    Character: "characters",
    Standoff: "standoffs",
    Landing: "landings",
    BattleRow: "battles",
    CombatantRow: "combatants",
    Recording: "recordings",
    BattleState: "past_battles",
    Template: "templates",
    Incident: "incidents",
    Offer: "offers",
    GmPrompt: "gm_prompts",
    Draft: "drafts",
}

# Far above real use; they bound the work of one action.
LIMITS: dict[type, int] = {
    Faction: 100,
    System: 100,
    Place: 2000,
    Fleet: 1000,
    Ship: 3000,
    Character: 10_000,
    Template: 200,
    Incident: 500,
    Offer: 1000,
}
MAX_PLACES_IN_SYSTEM = 60
