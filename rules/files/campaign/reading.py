"""From a file's entries to a campaign's state."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from rules.campaign.forces.manifests import with_items
from rules.campaign.forces.seats import join_faction, seat
from rules.campaign.sector.discovery import reveal_the_obvious
from rules.campaign.sector.editing import enclose, set_passage
from rules.campaign.sector.relations import set_relation
from rules.campaign.tables import read_table
from rules.campaign.transaction import Transaction
from rules.campaign.travel.voyages import require_loop
from rules.errors import Refusal
from rules.events.base import Event
from rules.events.lifecycle import ImportedLine
from rules.files.campaign import schema
from rules.files.campaign.parts import characters, encounters
from rules.files.campaign.parts.changes import ChangeReader
from rules.files.campaign.parts.directory import Directory
from rules.files.campaign.parts.positions import place_anywhere, position, under_way
from rules.files.campaign.problems import FileProblems
from rules.model.base import recast, revised
from rules.model.campaign import TABLES, Campaign, Header
from rules.model.forces import Condition, Faction, Fleet, Relation, Ship, Template, Wreck
from rules.model.geography import Cargo, Item, Place, System
from rules.model.settings import HouseRules
from rules.model.sheet import ShipClass
from rules.names import T, fold


def load(tx: Transaction, file: schema.CampaignFile) -> None:
    """Replace the whole game with the file's, or raise all its problems at once."""
    _Loader(tx, file).load()


def history(state: Campaign, log: Iterable[schema.LogEntry]) -> list[Event]:
    """A file's log, for the campaign that the file was loaded into."""
    factions = {fold(faction.name): faction.id for faction in state.factions.values()}
    return [
        ImportedLine(
            text=line.text,
            kind=line.kind,
            story=line.story,
            week=line.week,
            public=line.public,
            seen_by=frozenset(factions[key] for key in map(fold, line.seen_by) if key in factions),
        )
        for line in log
    ]


class _Loader:
    def __init__(self, tx: Transaction, file: schema.CampaignFile) -> None:
        self.tx, self.state, self.file = tx, tx.state, file
        self.problems: list[str] = []

    def load(self) -> None:
        file = self.file
        self._clear()
        factions = [self._faction(entry) for entry in file.factions]
        systems = [self._system(entry) for entry in file.systems]
        self._require_distinct("factions", factions)
        self._require_distinct("systems", systems)
        self.names = Directory(self.state)
        for faction, entry in zip(factions, file.factions, strict=True):
            self._relations(faction, entry)
        for system, given in zip(systems, file.systems, strict=True):
            self._geography(system, given)
        for fleet in file.fleets:
            with self._at(f"fleets > {fleet.name}"):
                self._fleet(fleet)
        for wreck in file.wrecks:
            with self._at(f"wrecks > {wreck.name}"):
                self._wreck(wreck)
        self._characters()
        self._templates()
        self.state.gm_prompts |= {p.id: replace(p, captains=()) for p in file.gm_prompts}
        self._incidents_and_offers()
        if not self.problems:
            self.problems += encounters.reopen(self.tx, file)
        if self.problems:
            raise FileProblems(self.problems)
        reveal_the_obvious(self.tx, quietly=True)
        self.state.sort()

    @contextmanager
    def _at(self, where: str) -> Iterator[None]:
        try:
            yield
        except Refusal as problem:
            self.problems.append(f"{where}: {problem}")

    def _clear(self) -> None:
        file, old = self.file, self.state.header
        for table in TABLES.values():
            getattr(self.state, table).clear()
        self.state.header = Header(
            name=file.name or old.name,
            reminders=file.reminders or old.reminders,
            week=file.week,
            rules=self._rules() or old.rules,
            marks=file.marks,
        )
        self.tx.dice.tweaks = file.tweaks
        given = Counter(_ids_in(file))
        self.problems += [
            f"id {key} is used twice: delete one" for key, n in given.items() if n > 1
        ]
        self.tx.update_bookkeeping(
            next_id=max(self.state.bookkeeping.next_id, max(given, default=0) + 1)
        )

    def _rules(self) -> HouseRules | None:
        if (rules := self.file.rules) is None:
            return None
        # An export's table was read when it was set, and stays as it is if it cannot be now.
        is_export = any(faction.id for faction in self.file.factions)
        with suppress(Refusal) if is_export else self._at("rules > casualty_table"):
            return revised(rules, casualty_table=read_table(rules.casualty_table))
        return rules

    def _id(self, given: int | None) -> int:
        return given or self.tx.new_id()

    def _require_distinct(self, where: str, things: Iterable[T]) -> None:
        seen: set[str] = set()
        for thing in things:
            if fold(thing.name) in seen:
                self.problems.append(f"{where}: two are called “{thing.name}”.")
            seen.add(fold(thing.name))

    def _members(self, users: Iterable[int]) -> tuple[int, ...]:
        return tuple(dict.fromkeys(map(self.tx.enrol, users)))

    def _faction(self, entry: schema.FactionEntry) -> Faction:
        none = frozenset[int]()
        members = self._members(entry.members)
        given = {"members": members, "ledger": tuple(entry.ledger.items())}
        return self.tx.add(
            recast(entry, Faction, id=self._id(entry.id), allied=none, hostile=none, **given)
        )

    def _relations(self, faction: Faction, entry: schema.FactionEntry) -> None:
        for relation, names in ((Relation.ALLIED, entry.allied), (Relation.HOSTILE, entry.hostile)):
            for name in names:
                with self._at(f"factions > {entry.name} > {relation}"):
                    other, now = self.names.faction(name), self.state.factions[faction.id]
                    if other in (now.hostile if relation is Relation.ALLIED else now.allied):
                        raise Refusal(f"“{name}” is given as both allied and hostile.")
                    set_relation(self.tx, faction.id, other, relation)

    def _system(self, entry: schema.SystemEntry) -> System:
        system = self.tx.add(System(id=self._id(entry.id), name=entry.name, hidden=entry.hidden))
        hidden = set()
        for place in entry.places:
            bare = {"inside": None, "faction": None, "ground": (), "known_to": frozenset[int]()}
            row = self.tx.add(recast(place, Place, id=self._id(place.id), system=system.id, **bare))
            hidden |= {row.id} if place.hidden else set()
        self._require_distinct(f"systems > {entry.name} > places", entry.places)
        return self.tx.update(system, hidden_places=frozenset(hidden))

    def _discoverers(
        self, row: Place | System, entry: schema.PlaceEntry | schema.SystemEntry, where: str
    ) -> None:
        if entry.known_to:
            with self._at(f"{where} > known_to"):
                self.tx.update(row, known_to=frozenset(map(self.names.faction, entry.known_to)))

    def _geography(self, system: System, entry: schema.SystemEntry) -> None:
        where = f"systems > {entry.name}"
        self._discoverers(system, entry, where)
        for place, given in zip(self.state.places_in(system.id), entry.places, strict=False):
            self._discoverers(place, given, f"{where} > {place.name}")
            with self._at(f"{where} > {place.name} > inside"):
                if given.inside:
                    enclose(self.tx, place, self.names.place(given.inside, system.id))
            with self._at(f"{where} > {place.name} > faction"):
                ground = [(self.names.faction(g.faction), recast(g, Item)) for g in given.ground]
                owner = self.names.faction(given.faction) if given.faction else None
                for faction, item in ground:
                    characters.listed_in(self.tx, [item], faction, place.id)
                goods = tuple(each for each in ground if each[1].kind is not Cargo.CHARACTER)
                self.tx.update(place, faction=owner, ground=goods)
        legs: dict[frozenset[int], tuple[int, int, int]] = {}
        for one, other, weeks in entry.distances:
            with self._at(f"{where} > distances > {one}, {other}"):
                leg = (self.names.place(one, system.id), self.names.place(other, system.id), weeks)
                if leg[0] == leg[1]:
                    raise Refusal("a distance needs two different places.")
                if legs.setdefault(frozenset(leg[:2]), leg)[2] != weeks:
                    raise Refusal("this pair is given two different distances.")
        self.tx.update(system, distances=tuple(legs.values()))
        for name, weeks in entry.passages:
            with self._at(f"{where} > passages"):
                far = self.state.systems[self.names.system(name)]
                if dict(far.passages).get(system.id, weeks) != weeks:
                    raise Refusal(f"the passage to {name} is given two different lengths.")
                set_passage(self.tx, system, far, weeks)

    def _characters(self) -> None:
        loader = characters.CharacterLoader(self.tx, self.names)
        # Those of a ship that could not be read would only repeat its problem.
        for entry in () if self.problems else self.file.characters:
            with self._at(f"characters > {entry.name}"):
                loader.add(entry, self._id(entry.id))

    def _templates(self) -> None:
        self._require_distinct("templates", self.file.templates)
        for entry in self.file.templates:
            with self._at(f"templates > {entry.name}"):
                self.tx.add(recast(entry, Template, id=self._id(entry.id), **_settled(entry)))

    def _incidents_and_offers(self) -> None:
        reader = ChangeReader(self.state, self.names)
        for number, event in enumerate(self.file.events, 1):
            with self._at(f"events > entry {number}"):
                self.tx.add(reader.incident(event, self._id(event.id)))
        for number, offer in enumerate(self.file.offers, 1):
            with self._at(f"offers > entry {number}"):
                self.tx.add(reader.offer(offer, self._id(offer.id)))

    def _ship(self, entry: schema.ShipEntry, faction: int | None) -> Ship:
        if max(entry.out_since or 0, entry.starving_since or 0) > self.file.week:
            raise Refusal(f"{entry.name} has an out_since or starving_since after this week.")
        stations = [officer.station for officer in entry.officers]
        if len(set(stations)) < len(stations):
            raise Refusal(f"{entry.name} has two officers at one station.")
        key, aboard = self._id(entry.id), characters.of_ship(self.tx, entry, faction)
        return self.tx.add(recast(entry, Ship, id=key, characters=aboard, **_settled(entry)))

    def _fleet(self, entry: schema.FleetEntry) -> None:
        where, found = f"fleets > {entry.name}", len(self.problems)
        faction = 0
        with self._at(f"{where} > faction"):
            faction = self.names.faction(entry.faction)
        with self._at(f"{where} > {'at or course' if entry.course else 'at'}"):
            at, stops = position(self.state, self.names, entry), tuple[int, ...]()
            if entry.course:
                at, stops = under_way(self.state, self.names, at, entry.course, faction)
            if entry.warp_weeks and (stops or at.in_deep_space):
                raise Refusal("a fleet in the warp has no course, and is at the place it jumps to.")
        with self._at(f"{where} > bound_for"):
            bound_for = place_anywhere(self.names, entry.bound_for) if entry.bound_for else None
        with self._at(f"{where} > route"):
            route = tuple(place_anywhere(self.names, stop) for stop in entry.route)
        if len(self.problems) > found:
            return
        self._require_own_side(entry, faction)
        ships = [self._ship(ship, faction) for ship in entry.ships]
        if any(ship.condition is Condition.DESTROYED for ship in ships):
            raise Refusal("a destroyed ship belongs under wrecks.")
        if ships and all(ship.is_wreck for ship in ships):
            raise Refusal("salvage with no ship to tow it belongs under wrecks.")
        fleet = recast(
            entry,
            Fleet,
            id=self._id(entry.id),
            faction=faction,
            at=at,
            course=stops,
            bound_for=bound_for,
            route=route,
            ships=tuple(ship.id for ship in ships),
            captains=(),
            claimants=self._members(entry.claimants),
            held_by=self._members(entry.held_by),
        )
        self.tx.add(fleet)
        if route and entry.id is None:  # In an export, a patrol may have lost its drives since.
            with self._at(f"{where} > route"):
                require_loop(self.state, fleet, [self.state.places[stop] for stop in route])
        for captain in self._members(entry.captains):
            seat(self.tx, fleet, captain)
        for officer in (officer for ship in entry.ships for officer in ship.officers):
            join_faction(self.tx, fleet.faction, self.tx.enrol(officer.member))

    def _require_own_side(self, entry: schema.FleetEntry, faction: int) -> None:
        """A fleet that is given a new faction must not take its players into it."""
        aboard = {*entry.captains, *(each.member for ship in entry.ships for each in ship.officers)}
        name = self.state.factions[faction].name
        own = {user for each in self.file.factions if each.name == name for user in each.members}
        for other in self.file.factions:
            if (aboard - own).intersection(other.members):
                raise Refusal(
                    f"one of its captains or officers plays for {other.name}, and would learn "
                    f"the secrets of {name}. Take them off the fleet, or add them to its members."
                )

    def _wreck(self, entry: schema.WreckEntry) -> None:
        faction = self.names.faction(entry.faction) if entry.faction else None
        at = position(self.state, self.names, entry)
        if entry.condition is Condition.READY:
            entry = replace(entry, condition=Condition.SALVAGE)
        if not (ship := self._ship(entry, faction)).is_wreck:
            raise Refusal("a wreck's condition is salvage or destroyed.")
        if ship.sheet and not entry.id:  # An export's is kept as it was saved.
            self.tx.update(ship, sheet=replace(ship.sheet, population=0, morale=0))
        self.tx.add(Wreck(id=ship.id, faction=faction, at=at))


def _ids_in(file: schema.CampaignFile) -> list[int]:
    entries: list[Any] = [
        *file.factions,
        *file.systems,
        *(place for system in file.systems for place in system.places),
        *file.fleets,
        *(ship for fleet in file.fleets for ship in fleet.ships),
        *file.wrecks,
        *file.characters,
        *file.templates,
        *file.events,
        *file.offers,
        *file.standoffs,
        *file.landings,
        *file.engagements,
        *file.gm_prompts,
    ]
    return [entry.id for entry in entries if entry.id]


def _settled(entry: schema.TemplateEntry) -> dict[str, Any]:
    """A ship's fields whose defaults depend on its others."""
    sheet = entry.sheet
    is_station_class = bool(sheet and sheet.ship_class is ShipClass.STATION)
    return {
        "station": is_station_class if entry.station is None else entry.station,
        "max_stores": entry.stores if entry.max_stores is None else entry.max_stores,
        "manifest": with_items(i for i in entry.manifest if i.kind is not Cargo.CHARACTER),
    }
