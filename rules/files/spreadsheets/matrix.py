"""A distance matrix, full or one triangle, with places along the top and down the side."""

import re
from itertools import combinations

from rules.errors import Refusal
from rules.files.spreadsheets.cells import Cell, Problems, Row, name, whole_number
from rules.files.spreadsheets.grid import MAX_TITLE_ROWS, Grid
from rules.files.words import is_blank
from rules.model.base import value
from rules.model.campaign import MAX_PLACES_IN_SYSTEM
from rules.names import fold, tidy
from rules.wording import listed

_WEEKS = whole_number(0, 200)
_NO_PLACE = re.compile(r"(?:totals?|sum|average|notes?|remarks?|comments?):?", re.IGNORECASE)


@value
class DistanceMatrix:
    places: tuple[str, ...]
    distances: tuple[tuple[str, str, int], ...]  # Each given pair once, in Plasma Weeks.
    corner: str = ""  # Often the system's name, but as often "From / To".
    unused: tuple[str, ...] = ()
    questions: tuple[str, ...] = ()


def is_matrix(grid: Grid) -> bool:
    return _find_header(grid.rows) is not None


def read_matrix(grid: Grid) -> DistanceMatrix | None:
    """The matrix, or None if no row is repeated down a column."""
    layout = _find_header(grid.rows)
    if layout is None:
        return None
    start, side = layout
    (header, *below), margins = _without_margins(grid.rows[start:], side)
    body = [row for row in below if max(row) > side]
    problems = Problems()
    across = _names([cell for index, cell in header.items() if index > side], problems)
    down = _names([row[side] for row in body if side in row], problems)
    places = _places(across, down, problems)
    by_column = {cell.column: places[fold(place)] for cell, place in across.items()}
    given: dict[frozenset[str], tuple[Cell, int]] = {}
    for row in body:
        cells = [cell for index, cell in row.items() if index > side and not _is_gap(cell)]
        for cell in cells:
            if side not in row or cell.column not in header:
                problems.add(cell, "this needs a place both above it and beside it")
            elif row[side] in down and cell.column in by_column:
                pair = frozenset((places[fold(down[row[side]])], by_column[cell.column]))
                _add_distance(given, pair, cell, problems)
    problems.refuse_if_any()
    if not given:
        raise Refusal("That matrix has places, but no distances between them.")
    pairs = [pair for pair in combinations(places.values(), 2) if frozenset(pair) in given]
    lone = (row[max(row)] for row in below if max(row) <= side)
    remarks = margins + [cell for cell in lone if fold(cell.text) not in places]
    return DistanceMatrix(
        places=tuple(places.values()),
        distances=tuple((*pair, given[frozenset(pair)][1]) for pair in pairs),
        corner=tidy(header[side].text) if side in header else "",
        unused=tuple(f"{cell.address}, “{tidy(cell.text)[:80]}”" for cell in remarks),
    )


def _find_header(rows: list[Row]) -> tuple[int, int] | None:
    """The index of the header row, and the column that has most of its names again."""
    for start, header in enumerate(rows[:MAX_TITLE_ROWS]):
        below = rows[start + 1 : start + 2 * MAX_PLACES_IN_SYSTEM]
        for side in (min(header) - 1, min(header)):
            if side in header and header[side].text.isdigit():
                continue  # A row of distances, whose numbers may well come again down a column.
            across = {fold(cell.text) for index, cell in header.items() if index > side}
            down = {fold(row[side].text) for row in below if side in row}
            shared = {
                text for text in across & down if not (is_blank(text) or _NO_PLACE.fullmatch(text))
            }
            if shared and len(shared) * 2 >= len(across) > 1:
                return start, side
    return None


def _without_margins(rows: list[Row], side: int) -> tuple[list[Row], list[Cell]]:
    """The table less any rows and columns of totals or notes, and the headings of those."""
    edges = [cell for index, cell in rows[0].items() if index > side]
    edges += [row[side] for row in rows[1:] if side in row]
    margins = [cell for cell in edges if _NO_PLACE.fullmatch(cell.text)]
    columns = {cell.column for cell in margins} - {side}
    kept = (
        {index: cell for index, cell in row.items() if index not in columns}
        for row in rows
        if row.get(side) not in margins
    )
    return list(filter(None, kept)), margins


def _names(cells: list[Cell], problems: Problems) -> dict[Cell, str]:
    names: dict[Cell, str] = {}
    seen: set[str] = set()
    for cell in cells:
        place = problems.read(cell, name)
        if place and fold(place) in seen:
            problems.add(cell, f"{place} is listed twice")
        elif place:
            names[cell] = place
            seen.add(fold(place))
    return names


def _places(across: dict[Cell, str], down: dict[Cell, str], problems: Problems) -> dict[str, str]:
    """Each place by its folded name. One that is on one edge only may be a misspelling."""
    top, side = ({fold(place): cell for cell, place in edge.items()} for edge in (across, down))
    only_top = [cell for key, cell in top.items() if key not in side]
    only_side = [cell for key, cell in side.items() if key not in top]
    spare = listed(across[cell] for cell in only_top)
    # A triangle without its diagonal lacks the first place on one edge and the last on the other.
    top_keys, side_keys = list(top), list(side)
    is_staggered = top_keys[1:] == side_keys[:-1] or top_keys[:-1] == side_keys[1:]
    if only_top and not is_staggered:
        for cell in only_side:
            problems.add(cell, f"{down[cell]} is not in the header row, which has {spare}")
    places = {fold(place): place for place in across.values()}
    places |= {fold(down[cell]): down[cell] for cell in only_side}
    if len(places) > MAX_PLACES_IN_SYSTEM:
        raise Refusal(f"A system can have {MAX_PLACES_IN_SYSTEM} places at most.")
    return places


def _is_gap(cell: Cell) -> bool:
    return is_blank(cell.text) or fold(cell.text) in ("x", "\\")


def _add_distance(
    given: dict[frozenset[str], tuple[Cell, int]],
    pair: frozenset[str],
    cell: Cell,
    problems: Problems,
) -> None:
    weeks = problems.read(cell, _WEEKS)
    if weeks is None:
        return
    if len(pair) == 1:
        if weeks:
            problems.add(cell, f"a place is 0 from itself, not {weeks}")
        return
    first, first_weeks = given.setdefault(pair, (cell, weeks))
    if first_weeks != weeks:
        between = " to ".join(sorted(pair))
        problems.add(cell, f"{between} is {weeks} here, but {first_weeks} in {first.address}")
