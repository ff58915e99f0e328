"""Spreadsheets, as CSV or xlsx: a roster of ships, or a system's distances."""

from dataclasses import replace

from rules.errors import Refusal
from rules.files.spreadsheets.grid import Grid, is_spreadsheet, read_grids
from rules.files.spreadsheets.matrix import DistanceMatrix, is_matrix, read_matrix
from rules.files.spreadsheets.roster import Roster, read_roster, roster_columns
from rules.files.spreadsheets.rows import RosterRow, by_roster_name, row_of, rows_of, said
from rules.files.spreadsheets.writer import write_roster

__all__ = [
    "DistanceMatrix",
    "Roster",
    "RosterRow",
    "by_roster_name",
    "is_spreadsheet",
    "read_spreadsheet",
    "row_of",
    "rows_of",
    "said",
    "write_roster",
]

_SURE = 100


def read_spreadsheet(data: bytes, filename: str) -> Roster | DistanceMatrix:
    """Read either kind of table, or raise one `Refusal` with a line for each wrong cell."""
    grids = [grid for grid in read_grids(data, filename) if grid.rows or grid.fault]
    grid = max(grids, key=_likelihood, default=Grid([]))
    others = [f"Sheet “{other.title}”" for other in grids if other is not grid]
    try:
        table = _read(grid)
    except Refusal as refusal:
        if not (others and _likelihood(grid)):
            raise
        raise Refusal(f"In the sheet “{grid.title}”:\n{refusal}") from None
    return replace(table, unused=(*table.unused, *others), questions=grid.questions)


def _likelihood(grid: Grid) -> int:
    """A list of people may have Name and Class too, so it gives way to a table that is sure."""
    columns = roster_columns(grid)
    if is_matrix(grid) or {"ship", "fleet"} & columns:
        return _SURE
    return len(columns)


def _read(grid: Grid) -> Roster | DistanceMatrix:
    if grid.fault:
        raise Refusal(grid.fault)
    # A place may be called "Station", but no roster repeats its header down its first column.
    table = read_matrix(grid) or read_roster(grid)
    if table is None:
        raise Refusal(
            "That table is neither a roster nor a distance matrix. A roster has a header row "
            "with Ship and at least one more column, such as Fleet or Class. A matrix has the "
            "same places along the top and down the side."
        )
    return table
