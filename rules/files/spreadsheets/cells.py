"""A cell with its address, what it can hold, and a list of the wrong ones."""

import re
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from openpyxl.utils import get_column_letter

from rules.errors import Refusal
from rules.names import MAX_NAME, tidy

T = TypeVar("T")

MAX_SHOWN_PROBLEMS = 100
_NUMBER = re.compile(
    r"(?P<plain>[-+]? ?\d{1,9}(?:[.,]\d{1,15})?(?:[eE][-+]?\d\d?)?)|\((?P<owed>\d{1,9})\)"
)
_MAYBE_THOUSANDS = re.compile(r"[1-9][.,]000$")  # One, or a thousand, depending on the country.


class Cell(NamedTuple):
    row: int  # Both count from 1.
    column: int
    text: str
    fault: str = ""  # Why the text is not what was meant, whatever it says.

    @property
    def address(self) -> str:
        return f"{get_column_letter(self.column)}{self.row}"


Row = dict[int, Cell]  # The filled cells, by column.


class Problems:
    """Gathers what is wrong, so that a person can mend it all in one go."""

    def __init__(self) -> None:
        self._found: list[tuple[Cell, str]] = []

    def add(self, cell: Cell, cause: str) -> None:
        self._found.append((cell, cause))

    def read(self, cell: Cell, reader: Callable[[str], T]) -> T | None:
        """The cell's value, or None if its reader raises a ValueError, which gives the cause."""
        try:
            if cell.fault:
                raise ValueError(cell.fault)
            return reader(cell.text)
        except ValueError as error:
            self.add(cell, f"“{tidy(cell.text)[:MAX_NAME]}” {error}")
            return None

    def refuse_if_any(self) -> None:
        lines = [f"{cell.address}: {cause}." for cell, cause in sorted(self._found)]
        if len(lines) > MAX_SHOWN_PROBLEMS:
            lines[MAX_SHOWN_PROBLEMS:] = [f"And {len(lines) - MAX_SHOWN_PROBLEMS:,} more."]
        if lines:
            raise Refusal("\n".join(lines))


def name(text: str) -> str:
    tidied = tidy(text)
    if not 0 < len(tidied) <= MAX_NAME:
        raise ValueError(f"is not a name of 1 to {MAX_NAME} characters")
    return tidied


def whole_number(low: int, high: int) -> Callable[[str], int]:
    """A reader of the forms that spreadsheets write: `+1`, `'+1`, `1.00`, `(1)`, `1.0E+01`."""

    def read(text: str) -> int:
        match = _NUMBER.fullmatch(re.sub("[−–]", "-", text).lstrip("'="))
        if match and not _MAYBE_THOUSANDS.search(text):
            digits = match["plain"] or f"-{match['owed']}"
            number = float(digits.replace(",", ".").replace(" ", ""))
            if number.is_integer() and low <= number <= high:
                return int(number)
        raise ValueError(f"is not a whole number from {low} to {high:,}")

    return read
