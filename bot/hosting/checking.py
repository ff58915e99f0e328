"""`jumpzone check`: trying a file with no bot, no token and no database."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from rules.errors import Refusal
from rules.files.campaign import archive, checking
from rules.files.campaign.json_schema import published_schema
from rules.files.sheets import is_sheet, read_ship, write_ship
from rules.files.spreadsheets import Roster, is_spreadsheet, read_spreadsheet
from rules.files.text import check_size
from rules.wording import count

_File = Annotated[
    Path, typer.Argument(help="A campaign, spreadsheet or ship sheet.", exists=True, dir_okay=False)
]


def check(file: _File) -> None:
    """Say what importing a file would read, or list all that is wrong with it."""
    try:
        check_size(file.stat().st_size)
        typer.echo("\n".join(_findings(file.read_bytes(), file.name)))
    except Refusal as refusal:
        typer.echo(str(refusal), err=True)
        raise typer.Exit(1) from None


def schema() -> None:
    """Print the JSON Schema of a campaign file, for editors."""
    typer.echo(published_schema(), nl=False)


def _findings(data: bytes, filename: str) -> Iterator[str]:
    if is_spreadsheet(data, filename):
        table = read_spreadsheet(data, filename)
        if isinstance(table, Roster):
            yield f"A roster of {count(len(table.rows), 'ship')}."
            yield from map(str, table.rows)
            yield from (f"Assumed: {line}" for line in table.assumed)
        else:
            yield f"A matrix of {count(len(table.distances), 'distance')}."
            yield from (f"{one} to {other}: {weeks}" for one, other, weeks in table.distances)
        yield from (f"Not used: {line}" for line in table.unused)
        yield from (f"Questions: {line}" for line in table.questions)
        return
    upload = archive.unpack(data, filename)
    if upload.part > 1:
        lines = count(sum(1 for _ in archive.read_log(upload.log)), "line")
        yield f"Part {upload.part} of an export, with {lines} of its log."
    elif is_sheet(upload.text, upload.filename):
        ship = read_ship(upload.text)
        yield write_ship(ship.name, ship.sheet, warp=ship.warp) + "\n"
        yield from (f"{label}: {line}" for label, lines in ship.remarks.items() for line in lines)
    else:
        checked = checking.check(upload.text, upload.filename, log=upload.log)
        yield f"A campaign with {checking.contents(checked.state)}."
    yield from (f"Questions: {line}" for line in upload.questions)
