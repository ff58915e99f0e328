"""A roster as an xlsx file that `read_spreadsheet` reads back."""

import io
from collections.abc import Iterable

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from rules.files.spreadsheets.roster import COLUMNS
from rules.files.spreadsheets.rows import RosterRow

_MAX_WIDTH = 40


def write_roster(rows: Iterable[RosterRow]) -> bytes:
    ships = list(rows)
    workbook = Workbook()
    sheet = workbook.worksheets[0]
    sheet.title = "Roster"
    sheet.freeze_panes = "B2"
    for index, column in enumerate(COLUMNS, start=1):
        contents = [column.heading, *(_content(getattr(ship, column.field)) for ship in ships)]
        for number, content in enumerate(contents, start=1):
            cell = sheet.cell(number, index, content)
            if isinstance(content, str):
                # Text that starts with "=" would be a formula, now or when it is next edited.
                cell.data_type = "s"
                cell.number_format = "@"
        heading = sheet.cell(1, index)
        heading.font = Font(bold=True)
        longest = max(len(str(content)) for content in contents)
        sheet.column_dimensions[get_column_letter(index)].width = min(longest + 2, _MAX_WIDTH)
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def _content(fact: str | int | None) -> str | int | None:
    if isinstance(fact, bool):
        return "yes" if fact else "no"
    if isinstance(fact, str):
        return ILLEGAL_CHARACTERS_RE.sub("", str(fact)) or None
    return fact
