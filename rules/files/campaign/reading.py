"""From a file's entries to a campaign's state."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from rules.campaign import routes
from rules.campaign.factions import Relation, set_relation
from rules.campaign.geography import enclose, set_passage
from rules.campaign.manifests import with_items
from rules.campaign.seats import seat
from rules.campaign.turn import Turn
from rules.errors import Refusal
from rules.files.campaign import schema
from rules.files.campaign.problems import FileProblems
from rules.model.base import recast
from rules.model.campaign import TABLES, Header
from rules.model.combatant import Fate
from rules.model.engagement import Engagement
from rules.model.events import Event
from rules.model.forces import Condition, Faction, Fleet, Officer, Ship, Wreck
from rules.model.geography import Item, Place, Position, System
from rules.model.play import Standoff
from rules.model.sheet import ShipClass
from rules.names import T, did_you_mean, fold

HISTORY = "history"


def load(turn: Turn, file: schema.CampaignFile) -> None:
    """Replace the whole game with the file's, or raise all its problems at once."""
    _Loader(turn, file).load()


def history(turn: Turn, file: schema.CampaignFile) -> list[Event]:
    """The file's log, for a campaign that the file was just loaded into."""
    factions = {fold(faction.name): faction.id for faction in turn.state.factions.values()}
    return [
        Event(
            kind=HISTORY,
            text=line.text,
            week=line.week,
            public=line.public,
            seen_by=frozenset(factions[key] for key in map(fold, line.seen_by) if key in factions),
        )
        for line in file.log
    ]


def _named(name: str, things: Iterable[T], noun: str) -> T:
    """A file names things in full: a prefix there is more likely a slip than a shortcut."""
    things = list(things)
    match [thing for thing in things if fold(thing.name) == fold(name)]:
        case [thing]:
            return thing
        case []:
            hint = did_you_mean(name, (thing.name for thing in things))
            raise Refusal(f"there is no {noun} called “{name}”.{hint}")
    raise Refusal(f"more than one {noun} is called “{name}”. For a place, add a system key.")


class _Loader:
    def __init__(self, turn: Turn, file: schema.CampaignFile) -> None:
        self.turn, self.state, self.file = turn, turn.state, file
        self.problems: list[str] = []

    def load(self) -> None:
        file = self.file
        self._clear()
        factions = [self._faction(entry) for entry in file.factions]
        systems = [self._system(entry) for entry in file.systems]
        self._require_distinct("factions", factions)
        self._require_distinct("systems", systems)
        for faction, entry in zip(factions, file.factions, strict=True):
            self._relations(faction, entry)
        for system, chart in zip(systems, file.systems, strict=True):
            self._chart(system, chart)
        for fleet in file.fleets:
            with self._at(f"fleets > {fleet.name}"):
                self._fleet(fleet)
        for wreck in file.wrecks:
            with self._at(f"wrecks > {wreck.name}"):
                self._wreck(wreck)
        if not self.problems:
            self._check_decisions()
        if self.problems:
            raise FileProblems(self.problems)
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
            rules=file.rules,
            marks=file.marks,
            standoff=file.engagement if isinstance(file.engagement, Standoff) else None,
            landing=file.landing,
        )
        self.state.engagement = None
        self.turn.dice.tweaks = file.tweaks
        kinds = (file.factions, file.systems, file.fleets, file.wrecks)
        ids = [entry.id for entries in kinds for entry in entries]
        ids += [place.id for system in file.systems for place in system.places]
        ids += [ship.id for fleet in file.fleets for ship in fleet.ships]
        ids += [decision.id for decision in (file.engagement, file.landing) if decision]
        given = Counter(filter(None, ids))
        self.problems += [
            f"id {key} is used twice: delete one" for key, n in given.items() if n > 1
        ]
        self.turn.note(next_id=max(self.state.desk.next_id, max(given, default=0) + 1))

    def _id(self, given: int | None) -> int:
        return given or self.turn.new_id()

    def _require_distinct(self, where: str, things: Iterable[T]) -> None:
        uses = Counter(fold(thing.name) for thing in things)
        self.problems += [f"{where}: two are called “{name}”" for name, n in uses.items() if n > 1]

    def _faction_id(self, name: str) -> int:
        return _named(name, self.state.factions.values(), "faction").id

    def _place_id(self, name: str, system: int) -> int:
        return _named(name, self.state.places_in(system), "place").id

    def _members(self, users: Iterable[int]) -> tuple[int, ...]:
        return tuple(dict.fromkeys(map(self.turn.enrol, users)))

    def _faction(self, entry: schema.FactionEntry) -> Faction:
        none = frozenset[int]()
        members = self._members(entry.members)
        return self.turn.add(
            recast(
                entry, Faction, id=self._id(entry.id), allied=none, hostile=none, members=members
            )
        )

    def _relations(self, faction: Faction, entry: schema.FactionEntry) -> None:
        for relation, names in ((Relation.ALLIED, entry.allied), (Relation.HOSTILE, entry.hostile)):
            for name in names:
                with self._at(f"factions > {entry.name} > {relation}"):
                    other, now = self._faction_id(name), self.state.factions[faction.id]
                    if other in (now.hostile if relation is Relation.ALLIED else now.allied):
                        raise Refusal(f"“{name}” is given as both allied and hostile.")
                    set_relation(self.turn, faction.id, other, relation)

    def _system(self, entry: schema.SystemEntry) -> System:
        system = self.turn.add(System(id=self._id(entry.id), name=entry.name))
        for place in entry.places:
            bare = {"inside": None, "faction": None, "ground": ()}
            self.turn.add(recast(place, Place, id=self._id(place.id), system=system.id, **bare))
        self._require_distinct(f"systems > {entry.name} > places", entry.places)
        return system

    def _chart(self, system: System, entry: schema.SystemEntry) -> None:
        where = f"systems > {entry.name}"
        for place, given in zip(self.state.places_in(system.id), entry.places, strict=False):
            with self._at(f"{where} > {place.name} > inside"):
                if given.inside:
                    enclose(self.turn, place, self._place_id(given.inside, system.id))
            with self._at(f"{where} > {place.name} > faction"):
                ground = [(self._faction_id(g.faction), recast(g, Item)) for g in given.ground]
                owner = self._faction_id(given.faction) if given.faction else None
                self.turn.update(place, faction=owner, ground=tuple(ground))
        legs: dict[frozenset[int], tuple[int, int, int]] = {}
        for one, other, weeks in entry.distances:
            with self._at(f"{where} > distances > {one}, {other}"):
                leg = (self._place_id(one, system.id), self._place_id(other, system.id), weeks)
                if leg[0] == leg[1]:
                    raise Refusal("a distance needs two different places.")
                if legs.setdefault(frozenset(leg[:2]), leg)[2] != weeks:
                    raise Refusal("this pair is given two different distances.")
        self.turn.update(system, distances=tuple(legs.values()))
        for name, weeks in entry.passages:
            with self._at(f"{where} > passages"):
                set_passage(
                    self.turn, system, _named(name, self.state.systems.values(), "system"), weeks
                )

    def _position(self, entry: schema.FleetEntry | schema.WreckEntry) -> Position:
        state = self.state
        system = _named(entry.system, state.systems.values(), "system") if entry.system else None
        place = _named(
            entry.at, state.places_in(system.id) if system else state.places.values(), "place"
        )
        if entry.toward is None:
            return Position(place.id)
        toward = self._place_id(entry.toward, place.system)
        if not entry.covered < (routes.leg_length(state, place.id, toward) or 0):
            raise Refusal(f"covered must be less than the distance to {entry.toward}.")
        return routes.between(state, place.id, toward, entry.covered)

    def _course(self, at: Position, course: schema.CourseEntry) -> tuple[Position, tuple[int, ...]]:
        state, system = self.state, self.state.places[at.place].system
        stops = tuple(self._place_id(name, system) for name in (*(course.via or ()), course.to))
        if course.via is None and (route := routes.plan(state, at, stops[-1])):
            stops = route.stops
        if (length := routes.length_of(state, at, stops)) is None:
            raise Refusal(f"no distance leads to {course.to}.")
        remaining = length if course.remaining is None else course.remaining
        if remaining > length:
            raise Refusal(f"remaining is {remaining}, but {course.to} is only {length} away.")
        for _ in range(length - remaining):
            while routes.to_next_stop(state, at, stops[0]) == 0:
                at, stops = Position(stops[0]), stops[1:]
            at = routes.one_week_on(state, at, stops[0])
            stops = stops[1:] if at == Position(stops[0]) else stops
        return at, stops

    def _ship(self, entry: schema.ShipEntry) -> Ship:
        officers = tuple(
            recast(o, Officer, member=self.turn.enrol(o.member)) for o in entry.officers
        )
        if max(entry.out_since or 0, entry.starving_since or 0) > self.file.week:
            raise Refusal(f"{entry.name} has an out_since or starving_since after this week.")
        return self.turn.add(
            recast(
                entry,
                Ship,
                id=self._id(entry.id),
                station=entry.station
                or bool(entry.sheet and entry.sheet.ship_class is ShipClass.STATION),
                max_stores=entry.stores if entry.max_stores is None else entry.max_stores,
                manifest=with_items(entry.manifest),
                officers=officers,
            )
        )

    def _fleet(self, entry: schema.FleetEntry) -> None:
        where, found = f"fleets > {entry.name}", len(self.problems)
        with self._at(f"{where} > faction"):
            faction = self._faction_id(entry.faction)
        with self._at(f"{where} > {'at or course' if entry.course else 'at'}"):
            at = self._position(entry)
            at, stops = self._course(at, entry.course) if entry.course else (at, ())
        if len(self.problems) > found:
            return
        ships = [self._ship(ship) for ship in entry.ships]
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
            ships=tuple(ship.id for ship in ships),
            captains=(),
            claimants=self._members(entry.claimants),
        )
        self.turn.add(fleet)
        for captain in self._members(entry.captains):
            seat(self.turn, fleet, captain)

    def _wreck(self, entry: schema.WreckEntry) -> None:
        faction = self._faction_id(entry.faction) if entry.faction else None
        at = self._position(entry)
        if entry.condition is Condition.READY:
            entry = replace(entry, condition=Condition.SALVAGE)
        if not (ship := self._ship(entry)).is_wreck:
            raise Refusal("a wreck's condition is salvage or destroyed.")
        self.turn.add(Wreck(id=ship.id, faction=faction, at=at))

    def _check_decisions(self) -> None:
        state, advice = self.state, "names things that are not in the file. Delete it to go on."
        if isinstance(grid := self.file.engagement, Engagement):
            state.engagement = grid = grid.copy()
            for ship in grid.ships.values():
                if ship.id in state.ships and ship.faction in state.factions:
                    ship.officers = state.ships[ship.id].officers  # Member numbers differ here.
                if ship.fate is not Fate.REMOVED and not (
                    ship.faction in state.factions and state.fleet_of(ship.id)
                ):
                    self.problems.append(f"engagement: {advice}")
        if battle := state.header.standoff:
            for side in battle.sides:
                afloat = {s for fleet in state.fleets_with(side.ships) for s in fleet.ships}
                if side.faction not in state.factions or not side.ships or side.ships != afloat:
                    self.problems.append(f"engagement: {advice}")
        if descent := self.file.landing:
            fleet = state.fleets.get(descent.fleet)
            carriers = {ship for ship, _ in descent.load}
            if descent.place not in state.places or not fleet or not carriers <= set(fleet.ships):
                self.problems.append(f"landing: {advice}")
