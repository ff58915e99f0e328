"""A roster: a header row, then a ship a row."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from rules.errors import Refusal
from rules.files.spreadsheets.cells import Cell, Problems, Row, name, whole_number
from rules.files.spreadsheets.grid import MAX_TITLE_ROWS, Grid
from rules.files.spreadsheets.rows import RosterRow
from rules.files.words import class_in, is_blank, yes_or_no
from rules.model.base import value
from rules.model.forces import Condition
from rules.model.sheet import ShipClass
from rules.names import fold, tidy
from rules.wording import listed

_MAX_NOTES = 2000


@value
class Roster:
    rows: tuple[RosterRow, ...]
    assumed: tuple[str, ...] = ()
    unused: tuple[str, ...] = ()
    questions: tuple[str, ...] = ()


def _flag(text: str) -> bool:
    flag = yes_or_no(text)
    if flag is None:
        raise ValueError("is neither yes nor no")
    return flag


def _class(text: str) -> ShipClass:
    if ship_class := class_in(tidy(text)):
        return ship_class
    raise ValueError(f"is not a class: use {listed(ShipClass, 'or')}")


def _condition(text: str) -> Condition:
    if fold(text) not in list(Condition):
        raise ValueError(f"is not a condition: use {listed(Condition, 'or')}")
    return Condition(fold(text))


def _notes(text: str) -> str:
    if len(text) > _MAX_NOTES:
        raise ValueError(f"is longer than {_MAX_NOTES:,} characters")
    return text.replace("\r\n", "\n")


class Column(NamedTuple):
    field: str
    heading: str
    synonyms: str  # A pattern, for a heading reduced to its letters.
    read: Callable[[str], object]


_RATING, _YEARS = whole_number(-1, 1), whole_number(0, 1000)
COLUMNS = (
    Column("name", "Ship", "(ship|vessel|voidship)s?(name)?|name", name),
    Column("fleet", "Fleet", "(fleet|squadron|flotilla|taskforce|group)(name)?", name),
    Column("faction", "Faction", "faction|owner|side|allegiance", name),
    Column("system", "System", "(star)?system", name),
    Column("place", "Place", "place|location|at|position", name),
    Column("ship_class", "Class", "(ship|hull)?(class|type)", _class),
    Column("battle", "Battle", "(battle|combat)(rating|mod|modifier)?", _RATING),
    Column("speed", "Speed", "(speed|spd)(rating|mod|modifier)?", _RATING),
    Column("warp", "Warp", "warp(drive|engine|capable)?", _flag),
    Column("station", "Station", "(is)?station", _flag),
    Column("boarders", "Boarders", "boarders|boarding", _flag),
    Column("condition", "Condition", "condition|status|state", _condition),
    Column("stores", "Stores", "(yearsof)?(stores|supplies)(years)?", _YEARS),
    Column("max_stores", "Max stores", "max(imum)?(stores|supplies)|storesmax", _YEARS),
    Column("notes", "Notes", "notes?|comments?|remarks?", _notes),
)
_OF_THE_FLEET = ("faction", "system", "place")


def read_roster(grid: Grid) -> Roster | None:
    """The roster, or None if no row is a roster's header."""
    if not (table := _from_header(grid)):
        return None
    header, *body = table
    problems = Problems()
    columns = _columns(header, problems)
    ships: list[tuple[RosterRow, dict[str, Cell]]] = []
    unused = _unused_columns(header, body, columns)
    for row in body:
        cells = {column.field: row[index] for index, column in columns.items() if index in row}
        if not cells or _repeats(row, header):
            continue
        if cells.keys() == {"notes"} or (_is_footer(row) and not _names_a_ship(row, cells)):
            unused.append(f"Row {_first(row).row}, “{tidy(_first(row).text)}”")
        elif ship := _ship(row, columns, problems):
            ships.append((ship, cells))
    _check_distinct(ships, problems)
    rows = _with_fleet_facts(ships, problems)
    problems.refuse_if_any()
    if not rows:
        raise Refusal(f"There are no ships under the header in row {_first(header).row}.")
    assumed = [
        f"{cells['ship_class'].address}: “{tidy(cells['ship_class'].text)}” is a {ship.ship_class}."
        for ship, cells in ships
        if ship.ship_class and ship.ship_class not in fold(cells["ship_class"].text)
    ]
    return Roster(rows=rows, assumed=tuple(assumed), unused=tuple(unused))


def roster_columns(grid: Grid) -> set[str]:
    """The fields that a filled roster has, with "ship" if its header says what the names are of."""
    table = _from_header(grid)
    headings = [cell.text for cell in table[0].values()] if len(table) > 1 else []
    fields = {column.field: text for text in headings if (column := _column(text))}
    return {*fields, "ship"} if fold(fields.get("name", "name")) != "name" else {*fields}


def _from_header(grid: Grid) -> list[Row]:
    starts = (i for i, row in enumerate(grid.rows[:MAX_TITLE_ROWS]) if _is_header(row))
    return grid.rows[next(starts, len(grid.rows)) :]


def _first(row: Row) -> Cell:
    return row[min(row)]


def _column(heading: str) -> Column | None:
    letters = re.sub(r"\([^()]*\)|[\W_]", "", fold(heading[:100]))
    return next((column for column in COLUMNS if re.fullmatch(column.synonyms, letters)), None)


def _is_header(row: Row) -> bool:
    fields = {column.field for cell in row.values() if (column := _column(cell.text))}
    return "name" in fields and len(fields) > 1


def _repeats(row: Row, header: Row) -> bool:
    return all(
        index in row and fold(row[index].text) == fold(c.text) for index, c in header.items()
    )


def _is_footer(row: Row) -> bool:
    return bool(re.fullmatch(r"(grand |sub)?totals?:?|sum:?|#\s.*", _first(row).text, re.I))


def _names_a_ship(row: Row, cells: dict[str, Cell]) -> bool:
    """A ship may be called Total, but a footer has no fleet or class beside it."""
    beside = (cells.get(field) for field in ("fleet", "ship_class"))
    return any(cell and cell is not _first(row) and not cell.text.isdigit() for cell in beside)


def _columns(header: Row, problems: Problems) -> dict[int, Column]:
    columns: dict[int, Column] = {}
    for index, cell in header.items():
        if (column := _column(cell.text)) in columns.values():
            problems.add(cell, f"“{tidy(cell.text)}” repeats an earlier column; remove one")
        elif column:
            columns[index] = column
    return columns


def _unused_columns(header: Row, body: list[Row], columns: dict[int, Column]) -> list[str]:
    top_cells = {index: cell for row in reversed([header, *body]) for index, cell in row.items()}
    return [
        f"The column of {cell.address}, “{tidy(cell.text)[:80]}”"
        for index, cell in sorted(top_cells.items())
        if index not in columns
    ]


def _ship(row: Row, columns: dict[int, Column], problems: Problems) -> RosterRow | None:
    facts: dict[str, Any] = {}
    for index, column in columns.items():
        cell = row.get(index)
        if cell is None and column.field == "name":
            problems.add(Cell(_first(row).row, index, ""), "the ship has no name")
        elif cell and (column.field in ("name", "notes") or not is_blank(cell.text)):
            facts[column.field] = problems.read(cell, column.read)
    facts = {field: fact for field, fact in facts.items() if fact is not None}
    return RosterRow(**facts) if "name" in facts else None


def _check_distinct(ships: list[tuple[RosterRow, dict[str, Cell]]], problems: Problems) -> None:
    first: dict[str, Cell] = {}
    for ship, cells in ships:
        if (earlier := first.setdefault(fold(ship.name), cells["name"])) is not cells["name"]:
            problems.add(cells["name"], f"{ship.name} is in {earlier.address} too; rename one")


def _with_fleet_facts(
    ships: list[tuple[RosterRow, dict[str, Cell]]], problems: Problems
) -> tuple[RosterRow, ...]:
    """A fleet has one spelling, faction and place, which any of its rows may give."""
    fleets: dict[str, dict[str, Any]] = {}
    for ship, cells in ships:
        if ship.fleet is None:
            continue
        facts = fleets.setdefault(fold(ship.fleet), {"fleet": ship.fleet})
        for field in _OF_THE_FLEET:
            given = getattr(ship, field)
            if given and fold(facts.setdefault(field, given)) != fold(given):
                cause = f"an earlier row gives {ship.fleet} the {field} {facts[field]}"
                problems.add(cells[field], cause)
    return tuple(replace(ship, **fleets.get(fold(ship.fleet or ""), {})) for ship, _ in ships)
