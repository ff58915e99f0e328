"""Putting a roster into a campaign: new ships are added, and known ones are brought up to date."""

from collections import defaultdict

from rules.campaign.sector import routes
from rules.errors import Refusal
from rules.files.campaign.parts.directory import Directory
from rules.files.campaign.problems import FileProblems
from rules.files.spreadsheets import Roster, RosterRow, by_roster_name, row_of, said
from rules.model.forces import Condition, Faction, Fleet, Ship
from rules.names import did_you_mean, fold
from rules.service.actions.base import Request
from rules.service.actions.gm.edits.forces import AddFleet, AddShip, EditShip, ShipEdit
from rules.service.actions.gm.edits.world import AddFaction, AddPlace, AddSystem
from rules.service.actions.gm.steps import called, newest, perform
from rules.service.actions.imports.drafts import Imported
from rules.wording import count, listed, some

MOST_NEW_SHIPS = 500
_FIRST_SYSTEM, _FIRST_PLACE = "Uncharted", "Jump Zone"


def import_roster(request: Request, roster: Roster, title: str) -> Imported:
    """`title` names the fleet of any new ships that the roster puts in none."""
    return _RosterImport(request, roster, title).run()


class _RosterImport:
    def __init__(self, request: Request, roster: Roster, title: str) -> None:
        self.request, self.state, self.title = request, request.state, title
        self.rows = roster.rows
        self.ships = {fold(n): s for n, s in by_roster_name(self.state.ships.values()).items()}
        self.fleets = {fold(n): f for n, f in by_roster_name(self.state.fleets.values()).items()}
        self.holders = {s: fleet for fleet in self.state.fleets.values() for s in fleet.ships}
        # A new fleet that says no more is taken to belong with those that are known.
        names = dict.fromkeys(fold(row.fleet) for row in self.rows if row.fleet)
        self.known_fleets = [self.fleets[name] for name in names if name in self.fleets]
        self.notes = defaultdict[str, list[str]](list, Assumed=list(roster.assumed))
        self.unchanged: list[str] = []

    def run(self) -> Imported:
        if sum(fold(row.name) not in self.ships for row in self.rows) > MOST_NEW_SHIPS:
            raise Refusal(f"A roster can add {MOST_NEW_SHIPS} ships at most. Split it up.")
        problems = []
        # Wrecks leave their fleets, so they come last, lest a fleet be gone before it is filled.
        wrecked = (Condition.SALVAGE, Condition.DESTROYED)
        for row in sorted(self.rows, key=lambda row: row.condition in wrecked):
            try:
                self._take(row)
            except Refusal as problem:
                problems.append(f"{row.name}: {problem}")
        if problems:
            raise FileProblems(problems)
        sizes = {kind: len(self.notes[f"{kind} ships"]) for kind in ("New", "Changed")}
        if not any(sizes.values()):
            reason = "That roster changes nothing: each of its ships is here already, as it says."
            raise Refusal("\n".join([reason, *self.notes["Assumed"]]))
        summary = listed(count(n, f"{kind.lower()} ship") for kind, n in sizes.items() if n)
        order = ("New fleets", "New ships", "Changed ships", "Assumed")
        sections = {heading: self.notes[heading] for heading in order}
        sections["Unchanged"] = [some(self.unchanged)] if self.unchanged else []
        return Imported(summary, sections)

    def _take(self, row: RosterRow) -> None:
        if ship := self.ships.get(fold(row.name)):
            holder = self.holders.get(ship.id)
            if row.fleet and not (holder and self._is_called(holder, row.fleet)):
                raise Refusal(
                    f"a ship of that name is {f'in {holder.name}' if holder else 'adrift'}. "
                    "Rename one, or move it with /gm edit ship."
                )
            if holder:
                self._note_differences(row, holder)
            news = row.without(row_of(ship))
            if news.facts:
                self._revise(ship, news)
                self.notes["Changed ships"].append(f"{ship.name}: {said(news.facts)}")
            else:
                self.unchanged.append(ship.name)
            return
        fleet = self.fleets.get(fold(row.fleet or self.title)) or self._new_fleet(row)
        self._note_differences(row, fleet)
        perform(self.request, AddShip(fleet=fleet.id, name=row.name))
        if row.facts:
            self._revise(newest(self.state.ships), row)
        self.notes["New ships"].append(f"{row.name} ({fleet.name}): {said(row.facts)}")

    def _is_called(self, fleet: Fleet, name: str) -> bool:
        return fold(fleet.name) == fold(name) or self.fleets.get(fold(name)) == fleet

    def _revise(self, ship: Ship, row: RosterRow) -> None:
        perform(self.request, EditShip(ship=ship.id, edit=ShipEdit(**row.facts)))

    def _note_differences(self, row: RosterRow, fleet: Fleet) -> None:
        state = self.state
        faction, place = state.factions[fleet.faction].name, state.places[fleet.at.place].name
        if (fold(row.faction or faction), fold(row.place or place)) != (fold(faction), fold(place)):
            whereabouts = routes.whereabouts(state, fleet)
            self._assume(
                f"{fleet.name} stays with {faction}, {whereabouts}. /gm edit fleet changes that."
            )

    def _assume(self, note: str) -> None:
        if note not in self.notes["Assumed"]:
            self.notes["Assumed"].append(note)

    def _new_fleet(self, row: RosterRow) -> Fleet:
        state, name = self.state, row.fleet or self.title
        place, faction = self._place(row), self._faction(row, name)
        advice = did_you_mean(
            name, (fleet.name for fleet in self.request.view.state.fleets.values())
        )
        perform(self.request, AddFleet(faction=faction.id, at=place, name=name))
        fleet = self.fleets[fold(name)] = newest(state.fleets)
        line = f"{name}, of {faction.name}, at {state.places[place].name}.{advice}"
        self.notes["New fleets"].append(line)
        if not (row.faction and row.place):
            self._assume("Add Faction and Place columns to say whose a new fleet is, and where.")
        return fleet

    def _faction(self, row: RosterRow, fleet: str) -> Faction:
        factions = self.state.factions
        if not row.faction and len({each.faction for each in self.known_fleets}) == 1:
            return factions[self.known_fleets[0].faction]
        name = row.faction or fleet
        if known := called(name, factions.values()):
            return known
        advice = did_you_mean(name, (faction.name for faction in factions.values()))
        perform(self.request, AddFaction(name=name))
        self._assume(f"{name} is a new NPC faction.{advice}")
        return newest(factions)

    def _place(self, row: RosterRow) -> int:
        state = self.state
        if not (state.places or row.place or row.system):
            if not state.systems:
                perform(self.request, AddSystem(name=_FIRST_SYSTEM))
            system = newest(state.systems)
            perform(self.request, AddPlace(name=_FIRST_PLACE, system=system.id))
            self._assume(f"With no place yet, {system.name} gets a jump zone.")
        names = Directory(state)
        within = names.system(row.system) if row.system else None
        if row.place:
            return names.place(row.place, within)
        if self.known_fleets and within is None:
            return self.known_fleets[0].at.place
        places = [place for place in state.places.values() if within in (None, place.system)]
        if not places:
            raise Refusal(f"{row.system} has no place for its fleet to be at.")
        return min(places, key=lambda place: not place.is_jump_zone).id
