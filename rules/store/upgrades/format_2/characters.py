"""Format 1 kept a character as a line of a manifest or of a place's ground, or as an officer.

Undo's rows come without the next free id, so these characters take ids below zero, which nothing
else has.
"""

from collections.abc import Iterator
from itertools import count

from rules.model.characters import name_for
from rules.names import fold
from rules.store.upgrades.stored import Json, Present, Rows


def upgrade_characters(rows: Rows, present: Present) -> None:
    """A ship or place that is put back brings its own characters, in place of those there now."""
    made: list[tuple[Json, Json | None]] = []  # Each with the ship that they are aboard.
    owners, replaced = _owners({**present, **rows}), set[int]()
    for (kind, key), row in rows.items():
        if kind == "ships" and not (row and "characters" in row):
            replaced.update(present.get((kind, key), {}).get("characters", ()))
            made += [(each, row) for each in _aboard(row, owners.get(key))] if row else []
        elif kind == "places" and row:
            made += [(each, None) for each in _landed(row)]
        elif kind == "landings" and row:
            _rename_load(row)
    for (kind, key), row in present.items():
        if kind == "characters" and ("places", row["place"]) in rows:
            replaced.add(key)
    rows |= {("characters", key): None for key in replaced}
    lowest = min([0, *(key for kind, key in present if kind == "characters")])
    for key, (character, ship) in zip(count(lowest - len(made)), made, strict=False):
        rows["characters", key] = character | {"id": key}
        if ship:
            ship["characters"].append(key)


def _owners(rows: Rows) -> dict[int, int | None]:
    owners: dict[int, int | None] = {}
    for (kind, key), row in rows.items():
        if row and kind in ("fleets", "wrecks"):
            owners |= dict.fromkeys(row.get("ships", [key]), row["faction"])
    return owners


def _is_character(item: Json) -> bool:
    return bool(item["kind"] == "character")


def _name(item: Json) -> str:
    return name_for(item["name"], item["amount"])


def _aboard(ship: Json, faction: int | None) -> list[Json]:
    """An officer and a line of the same name are one person."""
    lines = filter(_is_character, ship["manifest"])
    people: list[Json] = [{"name": _name(line), "faction": faction} for line in lines]
    unposted = {fold(person["name"]): person for person in people}
    for officer in ship.pop("officers"):
        if person := unposted.pop(fold(officer["name"]), None):
            person |= officer
        else:
            people.append(officer | {"faction": faction})
    ship["manifest"] = [item for item in ship["manifest"] if not _is_character(item)]
    ship["characters"] = []
    return people


def _landed(place: Json) -> Iterator[Json]:
    ground = place["ground"]
    place["ground"] = [entry for entry in ground if not _is_character(entry[1])]
    for faction, item in ground:
        if _is_character(item):
            yield {"name": _name(item), "faction": faction, "place": place["id"], "host": faction}


def _rename_load(landing: Json) -> None:
    for _, item in landing["load"]:
        if _is_character(item):
            item |= {"name": _name(item), "amount": 1}
