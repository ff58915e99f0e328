"""Ids by name. A file names things in full: a prefix there is more likely a slip."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import count

from propcache.api import cached_property

from rules.errors import Refusal
from rules.files.campaign.problems import MOST_SHOWN
from rules.model.campaign import Campaign
from rules.model.forces import Faction, Ship
from rules.model.geography import Place, System
from rules.names import did_you_mean, fold, unaccented

_Index = dict[str, list[Faction | Place | System | Ship]]


def _index(things: Iterable[Faction | Place | System | Ship]) -> _Index:
    index: _Index = defaultdict(list)
    plain: _Index = defaultdict(list)
    for thing in things:
        index[fold(thing.name)].append(thing)
        plain[unaccented(thing.name)].append(thing)
    return {name: alike for name, alike in plain.items() if len(alike) == 1} | index


def faction_name(state: Campaign, faction: int | None) -> str | None:
    return None if faction is None else state.factions[faction].name


class Directory:
    def __init__(self, state: Campaign) -> None:
        self._factions = _index(state.factions.values())
        self._systems = _index(state.systems.values())
        self._places: dict[int | None, _Index] = {None: _index(state.places.values())}
        self._places |= {system: _index(state.places_in(system)) for system in state.systems}
        self._state = state
        self._misses = count()

    def faction(self, name: str) -> int:
        return self._find(name, self._factions, "faction")

    def system(self, name: str) -> int:
        return self._find(name, self._systems, "system")

    @cached_property
    def _ships(self) -> _Index:
        """Put off, since ships are read after this is made."""
        return _index(self._state.ships.values())

    def ship(self, name: str) -> int:
        return self._find(name, self._ships, "ship")

    def place(self, name: str, system: int | None) -> int:
        if system is None and len(self._places[None].get(fold(name), ())) > 1:
            raise Refusal(f"more than one place is called “{name}”. Add a system key.")
        return self._find(name, self._places[system], "place")

    def _find(self, name: str, index: _Index, noun: str) -> int:
        if found := index.get(fold(name)):
            return found[0].id
        # A suggestion is slow, and only the first problems are shown.
        is_shown = next(self._misses) < MOST_SHOWN
        advice = did_you_mean(name, (each[0].name for each in index.values())) if is_shown else ""
        raise Refusal(f"there is no {noun} called “{name}”.{advice}")
