"""What holds of some ships for a week or two, and finding it by ship."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Any

from rules.model.base import Week, value
from rules.model.secrecy import Public


class Flag(StrEnum):
    MET = "met"  # In contact in deep space.
    CHASED = "chased"
    FOUGHT = "fought"
    EVADED = "evaded"
    RETREATED = "retreated"
    ABORTED = "aborted"


@value
class TimedFlag:
    """Something that holds for a week or two. It names ships, to follow splits and merges."""

    kind: Public[Flag]
    until: Public[Week]
    ships: Public[frozenset[int]]
    others: Public[frozenset[int]] = frozenset()


class FlagIndex:
    """It follows a header's flags as they change. One that is added costs only its own entries."""

    __slots__ = ("_by_ship", "_flags")

    def __init__(self) -> None:
        self._flags: tuple[TimedFlag, ...] = ()
        self._by_ship: dict[int, dict[int, TimedFlag]] = {}  # Then by identity: a flag has no id.

    def naming(self, flags: tuple[TimedFlag, ...], ships: Iterable[int]) -> list[TimedFlag]:
        """In an order that means nothing."""
        if flags is not self._flags:
            self._follow(flags)
        found: dict[int, TimedFlag] = {}
        for ship in ships:
            found.update(self._by_ship.get(ship, ()))
        return [*found.values()]

    def _follow(self, flags: tuple[TimedFlag, ...]) -> None:
        known = len(self._flags) if flags[: len(self._flags)] == self._flags else 0
        by_ship = self._by_ship if known else {}
        for flag in flags[known:]:
            for ship in flag.ships | flag.others:
                by_ship.setdefault(ship, {})[id(flag)] = flag
        self._by_ship, self._flags = by_ship, flags

    def __reduce__(self) -> tuple[Any, ...]:
        return FlagIndex, ()
