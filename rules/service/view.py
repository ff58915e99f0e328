"""A campaign as one viewer knows it. Names are looked up here, so a hidden one is unknown."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from copy import copy
from typing import NamedTuple, TypeVar

from propcache.api import cached_property

from rules.campaign.redaction import redact
from rules.campaign.time import clock, readiness, waiting
from rules.campaign.visibility import THE_TABLE, Viewer, has_rivals, insiders
from rules.errors import NotAllowed, Refusal, Settled
from rules.events.base import Event
from rules.model.campaign import Campaign, Encounter
from rules.model.characters import Character
from rules.model.encounters import Landing, Standoff
from rules.model.forces import Faction, Fleet, Ship, Station
from rules.model.geography import Place, System
from rules.names import Named, find, fold
from rules.store.records import Saved
from rules.wording import listed

# A name as someone typed it, or the id that a button carries.
Ref = str | int
T = TypeVar("T", bound=Named)
_MOST_LISTED = 8


class Destination(NamedTuple):
    name: str
    place: Place


def pick(ref: Ref, things: Mapping[int, T], noun: str) -> T:
    if isinstance(ref, str):
        return find(ref, things.values(), noun)
    if ref not in things:
        raise Settled
    return things[ref]


def shows_its_decision(encounter: Encounter) -> bool:
    """Of an encounter in a view. A battle does not, during the turn of an unnoticed ship."""
    if isinstance(encounter, Standoff | Landing):
        return True
    return encounter.acting is not None or bool(encounter.questions)


def _waits_seen(state: Campaign, seen: Campaign, viewer: Viewer) -> list[waiting.Wait]:
    """Rivals learn whom a decision waits for only if they can see it, or it is their own.

    Of hidden encounters they learn that there is one, and only when it holds time up.
    """
    plain = {key for key, each in seen.encounters.items() if shows_its_decision(each)}
    waits, is_any_hidden = [], False
    for wait in waiting.awaited(state):
        if wait.encounter is None:
            waits.append(wait._replace(members=readiness.roll_call(state, viewer).unready))
        elif wait.encounter in plain:
            waits.append(wait)
        elif viewer.is_gm or viewer.member in wait.members or not has_rivals(state):
            waits.append(wait._replace(what=waiting.UNEXPLAINED.what))
        elif wait.encounter in seen.encounters:
            waits.append(waiting.UNEXPLAINED._replace(encounter=wait.encounter))
        else:
            is_any_hidden = True
    is_time_due = state.bookkeeping.is_week_late or clock.is_asked(state)
    return waits or ([waiting.UNEXPLAINED] if is_any_hidden and is_time_due else [])


class View:
    """It has no attribute that leads to the unredacted campaign, so a card may be given it."""

    def __init__(
        self,
        campaign: int,
        state: Campaign,
        viewer: Viewer,
        redactions: dict[frozenset[int], Campaign] | None = None,
    ) -> None:
        kept = {} if redactions is None else redactions

        def seen() -> Campaign:
            if viewer.is_gm:
                return state
            # Where there is one player faction, the table knows all that it does.
            key = viewer.factions if len(state.player_factions) > 1 else THE_TABLE.factions
            if key not in kept:
                kept[key] = redact(state, Viewer(factions=key))
            return kept[key]

        self.campaign, self.viewer = campaign, viewer
        self._is_mid_encounter = state.is_mid_encounter
        self.elsewhere: frozenset[int] = frozenset()
        # Put off until they are asked for, since most views need only some.
        self._state: Callable[[], Campaign] = seen
        self._table: Callable[[], View] = lambda: View(campaign, state, THE_TABLE, kept)
        self._waits: Callable[[Campaign], list[waiting.Wait]] = lambda seen: _waits_seen(
            state, seen, viewer
        )
        self._roll_call: Callable[[], readiness.RollCall] = lambda: readiness.roll_call(
            state, viewer
        )

    @classmethod
    def of(cls, saved: Saved, viewer: Viewer) -> "View":
        """A saved state never changes, so its views share the work of redacting it."""
        return cls(saved.id, saved.state, viewer, saved.redactions)

    @cached_property
    def state(self) -> Campaign:
        return self._state()

    @cached_property
    def table(self) -> "View":
        return self._table()

    @cached_property
    def waits(self) -> list[waiting.Wait]:
        return self._waits(self.state)

    @property
    def is_clock_stopped(self) -> bool:
        """By a battle or landing, as far as this viewer may know."""
        return any(wait.encounter is not None for wait in self.waits)

    @cached_property
    def roll_call(self) -> readiness.RollCall:
        return self._roll_call()

    @cached_property
    def has_rivals(self) -> bool:
        return has_rivals(self.state)

    @property
    def has_secrets(self) -> bool:
        """Whether this viewer knows more than the table, and so is answered privately."""
        return self.viewer.is_gm or self.has_rivals

    def leaving_out(self, encounters: frozenset[int]) -> "View":
        """The same view, for a channel in which these encounters are not played."""
        view = copy(self)
        view.elsewhere = encounters
        return view

    def concerned(self, events: Iterable[Event]) -> list[Encounter]:
        """The open encounters that these events are part of or, if they name none, all."""
        if not self._is_mid_encounter:
            return []
        named = dict.fromkeys(event.encounter for event in events if event.encounter)
        encounters = {k: e for k, e in self.state.encounters.items() if k not in self.elsewhere}
        return [encounters[key] for key in named or encounters if key in encounters]

    def has_private_choice(self, events: Iterable[Event]) -> bool:
        """Whether these events leave a decision that this viewer may see and the table may not."""
        return any(map(self._is_private, self.concerned(events)))

    def _is_private(self, encounter: Encounter) -> bool:
        if encounter.id not in self.table.state.encounters:
            return True
        if isinstance(encounter, Standoff):
            return False
        if isinstance(encounter, Landing):
            fleet = self.state.fleets.get(encounter.fleet)
        else:
            ship = encounter.questions[0].ship if encounter.questions else encounter.acting
            fleet = self.state.fleet_of(ship or 0)
        return bool(fleet and self.knows(fleet.faction) and not self.table.knows(fleet.faction))

    def knows(self, faction: int | None) -> bool:
        """Whether the picture has this faction's manifests, stores and courses."""
        return self.viewer.is_among(insiders(self.state, faction))

    def fleet(self, ref: Ref) -> Fleet:
        return pick(ref, self.state.fleets, "fleet")

    def ship(self, ref: Ref) -> Ship:
        return pick(ref, self.state.ships, "ship")

    def character(self, ref: Ref) -> Character:
        return pick(ref, self.state.characters, "character")

    def faction(self, ref: Ref) -> Faction:
        return pick(ref, self.state.factions, "faction")

    def system(self, ref: Ref | None) -> System:
        """The one named; else the only one, or the one that the viewer's fleets are in."""
        systems = self.state.systems
        if ref is not None:
            return pick(ref, systems, "system")
        if not systems:
            raise Refusal("There is no system yet. The GM can add one with /gm add system.")
        fleets = self.usual_fleets or [
            f for f in self.state.fleets.values() if not self.state.is_npc(f)
        ]
        return self.state.system_of(fleets[0]) if fleets else next(iter(systems.values()))

    def place(self, ref: Ref, system: int | None = None) -> Place:
        places = self.state.places
        return pick(ref, {k: p for k, p in places.items() if system in (None, p.system)}, "place")

    def place_or_system(self, name: str) -> Place | System:
        """Something to reveal, so one that is not hidden is taken for a slip."""
        return find(name, self.hidden_rows, "hidden place or system")

    @property
    def hidden_rows(self) -> list[Place | System]:
        systems, places = self.state.systems, self.state.places.values()
        hidden = (place for place in places if place.id in systems[place.system].hidden_places)
        return [*(system for system in systems.values() if system.hidden), *hidden]

    @cached_property
    def destinations(self) -> list[Destination]:
        """Every place, with its system's name if it has a namesake, and each system's jump zone."""
        places, systems = self.state.places.values(), self.state.systems
        uses = Counter(fold(place.name) for place in places)
        found = [
            Destination(
                f"{p.name} ({systems[p.system].name})" if uses[fold(p.name)] > 1 else p.name, p
            )
            for p in places
        ]
        zones = {place.system: place for place in reversed(places) if place.is_jump_zone}
        return found + [
            Destination(system.name, zones[key])
            for key, system in systems.items()
            if key in zones and not uses[fold(system.name)]
        ]

    def destination(self, ref: Ref, fleet: Fleet) -> Place:
        """A place in any system. A name that could mean several means the one in the fleet's."""
        if isinstance(ref, int):
            return self.place(ref)
        near = self.state.places_in(self.state.system_of(fleet).id)
        for place in near:
            if fold(place.name) == fold(ref):
                return place
        if all(fold(each.name) != fold(ref) for each in self.destinations):
            with suppress(Refusal):
                return find(ref, near, "place")
        return find(ref, self.destinations, "place").place

    def ships_named(self, names: str) -> list[Ship]:
        """Commas part the names, unless the whole text is one ship's name."""
        is_one = any(fold(ship.name) == fold(names) for ship in self.state.ships.values())
        each = [names] if is_one else [name for name in names.split(",") if name.strip()]
        return list({ship.id: ship for ship in map(self.ship, each or [names])}.values())

    @cached_property
    def usual_fleets(self) -> list[Fleet]:
        """The viewer's own fleets. A GM with none stands in for the players."""
        fleets = self.state.fleets.values()
        own = [fleet for fleet in fleets if self.viewer.member in fleet.captains]
        if not own and self.viewer.is_gm:
            return [fleet for fleet in fleets if not self.state.is_npc(fleet)]
        return own

    @cached_property
    def helmed_fleet(self) -> Fleet | None:
        """The one in which the viewer's character is at a helm."""
        state, member = self.state, self.viewer.member
        for fleet in self.known_player_fleets if member else ():
            posted = (c for ship in state.active_ships(fleet) for c in state.at_their_posts(ship))
            if any(each.member == member and each.station is Station.HELM for each in posted):
                return fleet
        return None

    @cached_property
    def known_player_fleets(self) -> list[Fleet]:
        state = self.state
        return [f for f in state.fleets.values() if not state.is_npc(f) and self.knows(f.faction)]

    @cached_property
    def acting_fleets(self) -> list[Fleet]:
        """Whose orders a card offers: the viewer's own fleets or, for the table, the captains'."""
        party = self.known_player_fleets
        return self.usual_fleets or [fleet for fleet in party if fleet.captains] or party

    def own_fleet(self, ref: Ref | None, prefer: Callable[[Fleet], bool] = lambda _: True) -> Fleet:
        """A fleet that the viewer commands: the one named, or else the obvious one."""
        if ref is not None:
            if isinstance(ref, int) and ref not in self.state.fleets:
                raise Settled("That button is for another captain, or its fleet is gone.")
            return self.commanded(self.fleet(ref))
        fitting = [fleet for fleet in self.usual_fleets if prefer(fleet)] or self.usual_fleets
        match [fleet for fleet in fitting if not self._is_passed_over(fleet)] or fitting:
            case [fleet]:
                return fleet
            case []:
                may_claim = self.known_player_fleets and not self.has_rivals
                whom = "for one with /fleet claim" if may_claim else "the GM for one"
                advice = "Name one." if self.viewer.is_gm else f"Ask {whom}."
                raise NotAllowed(f"You command no fleet. {advice}")
            case fleets:
                names = listed((fleet.name for fleet in fleets[:_MOST_LISTED]), "or")
                raise Refusal(f"Say which fleet, such as {names}.")

    def _is_passed_over(self, fleet: Fleet) -> bool:
        """A captured station or a rebuilt wreck is not what a captain means by "my fleet"."""
        ships = self.state.active_ships(fleet)
        return fleet.reserve or (bool(ships) and all(ship.station for ship in ships))

    def own_ship(self, *, or_the_partys: bool = False) -> Ship:
        """The ship on whose bridge the viewer serves, or else their fleet's first."""
        for ship in self.state.ships.values():
            if (
                not ship.is_wreck
                and self.viewer.member
                and self.viewer.member
                in (each.member for each in self.state.aboard(ship) if each.station)
            ):
                return ship
        party = [fleet for fleet in self.state.fleets.values() if not self.state.is_npc(fleet)]
        is_passenger = or_the_partys and party and not self.usual_fleets
        fleet = party[0] if is_passenger else self.own_fleet(None)
        if not fleet.ships:
            raise Refusal(f"{fleet.name} has no ships.")
        return self.state.ships[fleet.ships[0]]

    def commanded(self, fleet: Fleet) -> Fleet:
        if not self.viewer.commands(fleet):
            raise NotAllowed(f"You do not command {fleet.name}.")
        return fleet

    def fleet_of(self, ship: Ship) -> Fleet:
        if (fleet := self.state.fleet_of(ship.id)) is None:
            raise Refusal(f"{ship.name} is a drifting wreck, in no fleet.")
        return fleet
