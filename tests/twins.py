"""A campaign's twin, which differs only in what one faction may not know.

The differences come from the fields' marks, so a new secret field needs nothing here. Which rows
are out of sight is read from their names, and not from the code under test.
"""

from contextlib import suppress
from dataclasses import MISSING, fields, is_dataclass, replace
from datetime import datetime, timedelta
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

from pydantic import ValidationError

from rules.model.base import adapter
from rules.model.campaign import TABLES
from rules.model.geography import Item
from rules.model.rows import Rows
from rules.model.secrecy import INSIDER, OUTSIDER, SEARCHER, Seen, mark_of

UNSEEN = ("Hidden", "Silent")
KEPT = {
    # What holds a campaign together, and so cannot be made up.
    *("id", "faction", "at", "ships", "captains", "side", "entered", "grappled", "undo", "redo"),
    *("characters", "member", "bound_for", "route"),
    # What could bring a row into sight.
    *("revealed", "silent", "fate", "condition", "warp_weeks"),
    # What the table's clock shows, by naming the captains who have answered it.
    *("ready_weeks", "standing_by", "stood_by", "holding_clock", "held_by"),
    # What an enemy sees some of: whether the GM flies a ship, and that it is evading.
    *("standing", "effects"),
}


def made_up(annotation, old, pick):
    """Another value of this type, which may be out of its bounds. `old` may be None."""
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return made_up(parts[0], old, pick)
    if origin in (Union, UnionType):
        kind = pick.choice([part for part in parts if part is not NoneType])
        return made_up(kind, old if type(old) in (kind, int, str) else None, pick)
    if origin is Literal:
        return pick.choice(parts)
    if origin is frozenset:
        return frozenset({*(old or ()), made_up(parts[0], None, pick)})
    if origin in (dict, Rows):
        row = made_up(parts[-1], None, pick)
        return origin({**(old or {}), row.id: row})
    if origin is tuple and parts[-1] is ...:
        return (*(old or ()), made_up(parts[0], None, pick))
    if origin is tuple:
        return tuple(made_up(part, None, pick) for part in parts)
    return _made_up_of(annotation, old, pick)


def _made_up_of(kind, old, pick):
    if is_dataclass(kind):
        required = [f for f in fields(kind) if f.default is f.default_factory is MISSING]
        return kind(**{f.name: made_up(f.type, None, pick) for f in required})
    if issubclass(kind, tuple):
        return kind(*(made_up(part, None, pick) for part in kind.__annotations__.values()))
    if issubclass(kind, Enum):
        return pick.choice([member for member in kind if member != old])
    return {
        bool: lambda: not old,
        int: lambda: (old or 0) + pick.choice([-1, 1, 2] if old and old > 1 else [1, 2]),
        str: lambda: f"Secret {pick.randrange(1000)}",
        datetime: lambda: (old or datetime.fromisoformat("2027-01-01T00:00Z")) + timedelta(1),
    }[kind]()


def varied(row, clearance, pick):
    """The row with other values in fields that the clearance does not cover, at any depth."""
    if type(row) is tuple:
        return tuple(varied(item, clearance, pick) for item in row)
    if not is_dataclass(row):
        return row
    changes = {}
    for each in (each for each in fields(row) if each.init):  # The rest are caches.
        old, mark = getattr(row, each.name), mark_of(type(row), each.name)
        if mark in clearance or is_dataclass(old):
            changes[each.name] = varied(old, clearance, pick)
        elif mark is not Seen.IN_PART and each.name not in KEPT and pick.random() < 0.7:
            with suppress(ValidationError):
                new = made_up(each.type, old, pick)
                is_table = isinstance(new, Rows)
                changes[each.name] = new if is_table else adapter(each.type).validate_python(new)
    return replace(row, **changes)


def twin_of(state, faction, pick):
    twin = varied(state.copy(), OUTSIDER, pick)
    for table in TABLES.values():
        rows = getattr(twin, table)
        if mark_of(type(state), table) is Seen.IN_PART:
            for key, row in rows.items():
                rows[key] = varied(row, _clearance(state, table, row, faction), pick)
    for fleet in list(twin.fleets.values()):
        if fleet.course != (course := state.fleets[fleet.id].course):
            is_idle = course and not fleet.at.in_deep_space and pick.random() < 0.5
            twin.fleets[fleet.id] = replace(
                fleet, course=() if is_idle else _course(twin, fleet, pick)
            )
        if fleet.name.startswith("Hidden") and pick.random() < 0.5:
            del twin.fleets[fleet.id]
            twin.ships = {key: s for key, s in twin.ships.items() if key not in fleet.ships}
    for ship in state.ships.values():
        if ship.name.startswith("Silent") and pick.random() < 0.5:
            _leave_out(twin, ship.id)
    for place in twin.places.values():
        others = [key for key in twin.factions if key != faction]
        landed = (pick.choice(others), made_up(Item, None, pick))
        twin.places[place.id] = replace(place, ground=(*place.ground, landed))
    _send_afar(twin, faction, pick)
    _redraw_the_hidden(twin, pick)
    return twin


def _around(place):
    return {place.system, place.inside}


def _send_afar(state, faction, pick):
    places = [key for key, place in state.places.items() if not place.name.startswith(UNSEEN)]
    for fleet in [fleet for fleet in state.fleets.values() if fleet.faction != faction]:
        end, *stops = pick.sample(places, 3)
        state.fleets[fleet.id] = replace(fleet, bound_for=end, route=tuple(stops))


def _redraw_the_hidden(state, pick):
    """Each unseen place and system is renamed and put at other distances or, if empty, is gone."""
    occupied = {key for fleet in state.fleets.values() for key in fleet.places_ahead}
    occupied |= {around for key in occupied for around in _around(state.places[key])}
    unseen = {
        key
        for table in (state.places, state.systems)
        for key, row in table.items()
        if row.name.startswith(UNSEEN)
    }
    gone = {key for key in sorted(unseen - occupied) if pick.random() < 0.5}
    gone |= {k for k, place in state.places.items() if gone & _around(place)}

    def redrawn(links):
        kept = (link for link in links if gone.isdisjoint(link[:-1]))
        return tuple(
            link if unseen.isdisjoint(link[:-1]) else (*link[:-1], pick.randint(2, 4))
            for link in kept
        )

    for key, system in state.systems.items():
        state.systems[key] = replace(
            system,
            distances=redrawn(system.distances),
            passages=redrawn(system.passages),
            hidden_places=system.hidden_places - gone,
        )
    for table in state.places, state.systems:
        for key in sorted(unseen.union(gone).intersection(table)):
            table[key] = replace(table[key], name=made_up(str, None, pick))
            if key in gone:
                del table[key]


def _course(state, fleet, pick):
    """Any course will not do: it must be one that the fleet could fly."""
    lanes = state.system_of(fleet).distances
    ends = [b if a == fleet.at.place else a for a, b, _ in lanes if fleet.at.place in (a, b)]
    ends = [fleet.at.place, fleet.at.toward] if fleet.at.in_deep_space else ends
    return (pick.choice(ends),)


def _leave_out(state, ship):
    fleet = state.fleet_of(ship)
    state.fleets[fleet.id] = replace(fleet, ships=tuple(s for s in fleet.ships if s != ship))
    del state.ships[ship]
    state.combatants.pop(ship, None)
    for key, battle in state.battles.items():
        state.battles[key] = replace(battle, order=tuple(s for s in battle.order if s != ship))
    for key, standoff in state.standoffs.items():
        sides = tuple(replace(side, ships=side.ships - {ship}) for side in standoff.sides)
        state.standoffs[key] = replace(standoff, sides=sides, silent=standoff.silent - {ship})


def _clearance(state, table, row, faction):
    if table in ("ships", "combatants"):
        return _ship_clearance(state, row.id, faction)
    if table == "characters":
        ship = next((s for s in state.ships.values() if row.id in s.characters), None)
        is_own = faction in (row.faction, row.host)
        return (
            INSIDER if is_own else _ship_clearance(state, ship.id, faction) if ship else frozenset()
        )
    if table == "fleets" and row.name.startswith(UNSEEN):
        return frozenset()
    owner = state.fleets[row.fleet] if table == "landings" else row
    is_own = row.id == faction if table == "factions" else getattr(owner, "faction", 0) == faction
    return INSIDER if is_own else OUTSIDER


def _ship_clearance(state, key, faction):
    if state.ships[key].name.startswith(UNSEEN):
        return frozenset()
    if (state.fleet_of(key) or state.wrecks[key]).faction == faction:
        return INSIDER
    if key in state.combatants:
        return OUTSIDER | state.combatants[key].exposed
    return SEARCHER if key in state.wrecks else OUTSIDER
