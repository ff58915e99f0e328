"""From a CSV or xlsx file to its filled cells, within limits."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import closing
from datetime import date, time, timedelta
from itertools import islice
from pathlib import PurePath
from typing import NamedTuple

from openpyxl import load_workbook
from openpyxl.cell.read_only import ReadOnlyCell

from rules.errors import Refusal
from rules.files.spreadsheets.cells import Cell, Row
from rules.files.text import check_size, decode, unfenced

MAX_ROWS = 5000
MAX_COLUMNS = 100
MAX_SHEETS = 50
MAX_UNPACKED_BYTES = 10_000_000
MAX_TITLE_ROWS = 30  # Filled rows above a header.

_DELIMITERS = ",;\t|"
_EXCEL_ERROR = re.compile(r"#(?:REF!|NAME\?|VALUE!|DIV/0!|NUM!|NULL!|ERROR!|N/A)")
_ZIP = b"PK\x03\x04"
_NOT_READ = (".xls", ".xlsb", ".ods", ".numbers")


class Grid(NamedTuple):
    rows: list[Row]  # Without the empty ones.
    title: str = ""  # Of a workbook's sheet.
    fault: str = ""  # The limit that the rows stop at, which matters only if the sheet is read.
    questions: tuple[str, ...] = ()


class _Uncalculated(str):
    """A formula that was saved without its result."""


def is_spreadsheet(data: bytes, filename: str) -> bool:
    suffix = PurePath(filename).suffix.casefold()
    return suffix in (".csv", ".tsv", ".xlsx", *_NOT_READ) or (
        suffix != ".zip" and data.startswith(_ZIP)
    )


def read_grids(data: bytes, filename: str) -> list[Grid]:
    """A CSV file's one grid, or those of a workbook's visible sheets."""
    check_size(len(data))
    suffix = PurePath(filename).suffix.casefold()
    if suffix in _NOT_READ:
        raise Refusal(f"{suffix} files cannot be read. Save it as xlsx or CSV.")
    if suffix == ".xlsx" or data.startswith(_ZIP):
        return _read_xlsx(data)
    text, questions = decode(data)
    return [_read_csv(unfenced(text))._replace(questions=questions)]


def _read_csv(text: str) -> Grid:
    def records(delimiter: str, *, strict: bool) -> Iterator[list[str]]:
        lines = io.StringIO(text, newline="")
        return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)

    def cells_in_opening_rows(delimiter: str) -> int:
        # csv.Sniffer is thrown by title rows and by a triangle's ragged ones.
        return sum(map(len, islice(records(delimiter, strict=False), 2 * MAX_TITLE_ROWS)))

    try:
        delimiter = max(_DELIMITERS, key=cells_in_opening_rows)
        # Strictness catches an unclosed quote, which would swallow the rows after it.
        text = re.sub(rf'" +(?=[{delimiter}\r\n]|$)', '"', text)
        return _grid(records(delimiter, strict=True))
    except csv.Error as error:
        raise Refusal(f"That CSV file is broken ({error}). Check its quotation marks.") from None


def _read_xlsx(data: bytes) -> list[Grid]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                limit = MAX_UNPACKED_BYTES // 1_000_000
                raise Refusal(f"That workbook is over the limit of {limit} MB when unpacked.")
        with warnings.catch_warnings(action="ignore"):  # About styles and extensions.
            return list(_visible_sheets(data))
    except Refusal:
        raise
    except Exception as error:  # openpyxl lets through whatever a damaged part raises.
        raise Refusal("That is not an xlsx file, or it is damaged or has a password.") from error


def _visible_sheets(data: bytes) -> Iterator[Grid]:
    with (
        closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as results,
        closing(load_workbook(io.BytesIO(data), read_only=True)) as formulas,
    ):
        sheets = [sheet for sheet in results.worksheets if sheet.sheet_state == "visible"]
        if len(sheets) > MAX_SHEETS:
            raise Refusal(f"A workbook can have {MAX_SHEETS} sheets at most.")
        for sheet in sheets:
            views = (sheet, formulas[sheet.title])
            for view in views:
                view.reset_dimensions()  # Some programs state a wrong size.
            pairs = zip(*(view.iter_rows() for view in views), strict=True)
            yield _grid((map(_value, *pair) for pair in pairs), sheet.title)


def _value(result: ReadOnlyCell, formula: ReadOnlyCell) -> object:
    # A formula that gave empty text is marked "str"; one never calculated has no mark.
    if result.value is None and formula.data_type == "f" and result.data_type != "str":
        return _Uncalculated(formula.value)
    return result.value


def _grid(records: Iterable[Iterable[object]], title: str = "") -> Grid:
    rows: list[Row] = []
    for number, record in enumerate(records, start=1):
        if number > MAX_ROWS:
            fault = f"A table can have {MAX_ROWS:,} rows at most, counting empty ones."
            return Grid(rows, title, fault)
        row = {}
        for column, content in enumerate(record, start=1):
            if column > MAX_COLUMNS:
                return Grid(rows, title, f"A table can have {MAX_COLUMNS} columns at most.")
            if content is not None and (text := str(content).strip()):
                row[column] = Cell(number, column, text, _fault(content))
        if row:
            rows.append(row)
    return Grid(rows, title)


def _fault(content: object) -> str:
    if isinstance(content, _Uncalculated):
        return "is a formula with no saved result; open the file in a spreadsheet and save it"
    if isinstance(content, date | time | timedelta):
        return "is a date or a time; format the cell as text and type it again"
    return "is a formula's error" if _EXCEL_ERROR.fullmatch(str(content)) else ""
