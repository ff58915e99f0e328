"""A ship as a row of a roster."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import fields, replace
from typing import Any, TypeVar

from rules.model.base import recast, value
from rules.model.campaign import Campaign
from rules.model.forces import Condition, Fleet, Ship
from rules.model.sheet import ShipClass
from rules.names import MAX_NAME, fold

T = TypeVar("T", Fleet, Ship)

_WHERE_IT_BELONGS = ("name", "fleet", "faction", "system", "place")


@value
class RosterRow:
    """None is an empty cell, which leaves a ship as it is or gives a new one the default."""

    name: str
    fleet: str | None = None
    faction: str | None = None
    system: str | None = None
    place: str | None = None
    ship_class: ShipClass | None = None
    battle: int | None = None
    speed: int | None = None
    warp: bool | None = None
    station: bool | None = None
    boarders: bool | None = None
    condition: Condition | None = None
    stores: int | None = None
    max_stores: int | None = None
    notes: str | None = None

    @property
    def facts(self) -> dict[str, Any]:
        """What it says of the ship itself."""
        names = (each.name for each in fields(self) if each.name not in _WHERE_IT_BELONGS)
        return {name: fact for name in names if (fact := getattr(self, name)) is not None}

    def without(self, known: "RosterRow") -> "RosterRow":
        """The row with each cell emptied that says what is known already."""
        same = (name for name, fact in self.facts.items() if known.facts.get(name) == fact)
        emptied: dict[str, Any] = dict.fromkeys(same)
        return replace(self, **emptied)

    def __str__(self) -> str:
        home = ", ".join(filter(None, (self.fleet, self.faction, self.system, self.place)))
        title = f"{self.name} ({home})" if home else self.name
        return f"{title}: {said(self.facts)}"


def said(facts: dict[str, Any]) -> str:
    return ", ".join(_said(key, fact) for key, fact in facts.items()) or "no details"


def _said(key: str, fact: Any) -> str:
    label = key.replace("_", " ")
    if isinstance(fact, bool):
        return label if fact else f"no {label}"
    if key in ("battle", "speed"):
        return f"{label} {fact:+}"
    return str(fact) if key in ("ship_class", "condition") else f"{label} {fact}"


def row_of(ship: Ship) -> RosterRow:
    ship_class = ship.sheet.ship_class if ship.sheet else None
    return recast(ship, RosterRow, ship_class=ship_class, notes=ship.notes.strip() or None)


def by_roster_name(things: Iterable[T]) -> dict[str, T]:
    """A roster tells things apart by name alone, so a later namesake has a number after it."""
    things = list(things)
    taken = {fold(thing.name) for thing in things}
    uses: Counter[str] = Counter()
    named = {}
    for thing in things:
        name, key = thing.name, fold(thing.name)
        uses[key] += 1
        if (number := uses[key]) > 1:
            while fold(name) in taken:
                suffix = f" #{number}"
                name, number = thing.name[: MAX_NAME - len(suffix)].strip() + suffix, number + 1
            taken.add(fold(name))
        named[name] = thing
    return named


def rows_of(state: Campaign) -> list[RosterRow]:
    names = {ship.id: name for name, ship in by_roster_name(state.ships.values()).items()}
    return [
        replace(
            row_of(ship),
            name=names[ship.id],
            fleet=fleet_name,
            faction=state.factions[fleet.faction].name,
            system=state.system_of(fleet).name,
            place=state.places[fleet.at.place].name,
        )
        for fleet_name, fleet in by_roster_name(state.fleets.values()).items()
        for ship in state.ships_of(fleet)
    ]
