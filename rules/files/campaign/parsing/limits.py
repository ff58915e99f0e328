"""Refusing a file that is too large, before its tree is built, which is the slow part."""

from collections import Counter
from collections.abc import Iterable, Iterator

import yaml

from rules.errors import Refusal
from rules.model.campaign import LIMITS
from rules.model.changes import Incident, Offer
from rules.model.characters import Character
from rules.model.forces import Faction, Fleet, Ship, Template
from rules.model.geography import Place, System

MAX_DEPTH = 20
MAX_VALUES = 2_000_000  # With every alias written out.
TOO_DEEP = f"The file is nested more than {MAX_DEPTH} levels deep."
TOO_MANY = f"The file holds more than {MAX_VALUES:,} values, counting its aliases."

# Each limited list, by the keys that lead to it.
_LISTS: dict[tuple[str, ...], tuple[type, str]] = {
    ("factions",): (Faction, "factions"),
    ("systems",): (System, "systems"),
    ("systems", "places"): (Place, "places"),
    ("fleets",): (Fleet, "fleets"),
    ("fleets", "ships"): (Ship, "ships"),
    ("wrecks",): (Ship, "ships"),
    ("characters",): (Character, "characters"),
    ("templates",): (Template, "templates"),
    ("events",): (Incident, "events"),
    ("offers",): (Offer, "offers"),
}


class Tally:
    """Counts a file's ships, fleets and the like, and refuses one more than a campaign holds."""

    def __init__(self) -> None:
        self._counts: Counter[type] = Counter()

    def add(self, keys: Iterable[str], entries: int = 1) -> None:
        if (limited := _LISTS.get(tuple(key.casefold() for key in keys))) is None:
            return
        kind, noun = limited
        self._counts[kind] += entries
        if self._counts[kind] > LIMITS[kind]:
            raise Refusal(
                f"The file has too many {noun}. A campaign holds at most {LIMITS[kind]:,}."
            )


def check_json(tree: object) -> None:
    """Its objects are tuples of pairs."""
    tally = Tally()
    for key, entries in _lists_in(tree):
        tally.add([key], len(entries))
        for entry in entries:
            for inner_key, inner in _lists_in(entry):
                tally.add([key, inner_key], len(inner))


def _lists_in(part: object) -> list[tuple[str, list[object]]]:
    pairs = part if isinstance(part, tuple) else ()
    return [(key, each) for key, each in pairs if isinstance(each, list)]


def check_yaml(events: Iterable[yaml.Event]) -> None:
    """Count as the text streams by, since composing a deep file would overflow the C stack."""
    values = 0
    opened: list[tuple[str | None, int]] = []  # Each anchor, and the values up to it.
    anchored: dict[str | None, int] = {}
    for event in _tallied(events):
        if isinstance(event, yaml.AliasEvent):
            if any(anchor == event.anchor for anchor, _ in opened):
                raise Refusal(f"The alias *{event.anchor} is inside what it stands for.")
            values += anchored.get(event.anchor, 1)
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = opened.pop()
            anchored[anchor] = values - before + 1
        else:
            values += 1
            if isinstance(event, yaml.CollectionStartEvent):
                opened.append((event.anchor, values))
        if len(opened) > MAX_DEPTH:
            raise Refusal(TOO_DEEP)
        if values > MAX_VALUES:
            raise Refusal(TOO_MANY)


def _tallied(events: Iterable[yaml.Event]) -> Iterator[yaml.Event]:
    """What lies inside an alias costs nothing to compose, so `Outline` counts that later."""
    tally, scalar, depth = Tally(), "", 0
    keys: list[str] = []  # Of the open lists. Each is the scalar that came just before its list.
    for event in events:
        if isinstance(event, yaml.MappingStartEvent | yaml.AliasEvent) and depth == len(keys):
            tally.add(keys)
        if isinstance(event, yaml.ScalarEvent):
            scalar = event.value
        elif isinstance(event, yaml.SequenceStartEvent):
            keys.append(scalar)
        elif isinstance(event, yaml.SequenceEndEvent):
            keys.pop()
        elif isinstance(event, yaml.MappingStartEvent):
            depth += 1
        elif isinstance(event, yaml.MappingEndEvent):
            depth -= 1
        yield event
