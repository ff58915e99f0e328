"""A table of rows by id, which also answers look-ups without a scan."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from typing import Any, Self, TypeVar, TypeVarTuple

R = TypeVar("R")
K = TypeVar("K", bound=Hashable)
T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_Index = dict[Any, list[int]]  # Most keys have one row, and a set takes thrice the memory.


class Rows(dict[int, R]):
    """An index is built when it is first used, and then kept true as rows are put and deleted.

    Indexes and results are known by their functions, so pass ones that are defined once.
    """

    __slots__ = ("_derived", "_indexes")
    _indexes: dict[Callable[[R], Iterable[Any]], _Index]
    _derived: dict[Hashable, Any]

    def __init__(self, rows: Mapping[int, R] | Iterable[tuple[int, R]] = (), /) -> None:
        super().__init__(rows)
        self._forget()

    def by(self, keys: Callable[[R], Iterable[K]]) -> Mapping[K, Collection[int]]:
        """The ids of the rows under each key. A row may have any number of keys."""
        if (index := self._indexes.get(keys)) is None:
            index = {}
            for row_id, row in self.items():
                _enter(index, keys(row), row_id)
            self._indexes[keys] = index
        return index

    def find(self, keys: Callable[[R], Iterable[K]], wanted: Iterable[K]) -> list[R]:
        """The rows that have any of the wanted keys, oldest first."""
        if not self:
            return []
        index = self.by(keys)
        return [self[each] for each in sorted({i for key in wanted for i in index.get(key, ())})]

    def derived(self, work_out: Callable[["Rows[R]", *Arguments], T], *args: *Arguments) -> T:
        """A result that depends on this table alone, kept until a row changes."""
        if (key := (work_out, args)) not in self._derived:
            self._derived[key] = work_out(self, *args)
        result: T = self._derived[key]
        return result

    def __setitem__(self, row_id: int, row: R) -> None:
        self._reindex(row_id, self.get(row_id), row)
        super().__setitem__(row_id, row)

    def __delitem__(self, row_id: int) -> None:
        self._reindex(row_id, self[row_id], None)
        super().__delitem__(row_id)

    def _reindex(self, row_id: int, old: R | None, new: R | None) -> None:
        self._derived = {}  # Not cleared, since a copy may share it.
        for keys, index in self._indexes.items():
            for key in () if old is None else {*keys(old)}:
                index[key].remove(row_id)
                if not index[key]:
                    del index[key]
            _enter(index, () if new is None else keys(new), row_id)

    def _forget(self) -> None:
        self._indexes, self._derived = {}, {}

    def copy(self) -> Self:
        twin = type(self)(self)
        twin._derived = self._derived  # noqa: SLF001
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self),)


def _enter(index: _Index, keys: Iterable[Hashable], row_id: int) -> None:
    for key in {*keys}:
        index.setdefault(key, []).append(row_id)


def _forgetting(change: Callable[..., Any]) -> Callable[..., Any]:
    def method(rows: Rows[Any], /, *args: Any) -> Any:
        rows._forget()  # noqa: SLF001
        return change(rows, *args)

    return method


# A dict's other ways to change do not pass through `__setitem__` or `__delitem__`.
for _name in ("__ior__", "clear", "pop", "popitem", "setdefault", "update"):
    setattr(Rows, _name, _forgetting(getattr(dict, _name)))
