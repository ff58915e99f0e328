"""Spreadsheets, as CSV or xlsx: a roster of ships, or a system's distances."""

from rules.errors import Refusal
from rules.files.tables.grid import is_table, read_grid
from rules.files.tables.matrix import DistanceMatrix, read_matrix
from rules.files.tables.roster import Roster, read_roster
from rules.files.tables.rows import RosterRow, row_of, rows_of, said
from rules.files.tables.writer import write_roster

__all__ = [
    "DistanceMatrix",
    "Roster",
    "RosterRow",
    "is_table",
    "read_table",
    "row_of",
    "rows_of",
    "said",
    "write_roster",
]


def read_table(data: bytes, filename: str) -> Roster | DistanceMatrix:
    """Read either kind of table, or raise one `Refusal` with a line for each wrong cell."""
    grid = read_grid(data, filename)
    # A place may be called "Station", but no roster repeats its header down its first column.
    table = read_matrix(grid) or read_roster(grid)
    if table is None:
        raise Refusal(
            "That table is neither a roster nor a distance matrix. A roster has a header row "
            "with Ship and at least one more column, such as Fleet or Class. A matrix has the "
            "same places along the top and down the side."
        )
    return table
