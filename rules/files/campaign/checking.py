"""Trying a file on a copy of a campaign, which finds all that is wrong with it in one go."""

import random
from collections.abc import Sized
from datetime import UTC, datetime, time
from typing import NamedTuple

from rules.campaign.transaction import Transaction
from rules.events.base import Event
from rules.files.campaign import archive, reading, syntax
from rules.files.campaign.comparing import Changes, changes
from rules.files.campaign.problems import FileProblems
from rules.model.campaign import Bookkeeping, Campaign, Header
from rules.model.settings import Reminders, Schedule, Weekday
from rules.wording import count, listed

_EMPTY = Campaign(
    header=Header(name="", reminders=Reminders(schedule=Schedule(days=(*Weekday,), at=time()))),
    bookkeeping=Bookkeeping(played_at=datetime.min.replace(tzinfo=UTC)),
)


class Checked(NamedTuple):
    state: Campaign
    log: list[Event]
    changes: Changes


def check(text: str, filename: str, into: Campaign = _EMPTY, log: bytes = b"") -> Checked:
    """What a campaign would be with the file loaded into it. `log` is that of a zip."""
    file, problems = syntax.parse_leniently(text, filename)
    trial = Transaction(into, random.Random())
    try:
        if file:
            reading.load(trial, file)
    except FileProblems as more:
        problems += more.problems
    if problems or file is None:
        raise FileProblems(problems)
    loaded = trial.finish()
    differences = {} if is_empty(into) else changes(into, loaded, file)
    return Checked(
        loaded, reading.history(loaded, (*file.log, *archive.read_log(log))), differences
    )


def later_log(state: Campaign, log: bytes) -> list[Event]:
    """The lines in a further part of an export."""
    return reading.history(state, archive.read_log(log))


def is_empty(state: Campaign) -> bool:
    return not (state.factions or state.systems or state.templates)


def contents(state: Campaign) -> str:
    tables: dict[str, Sized] = {
        "faction": state.factions,
        "system": state.systems,
        "place": state.places,
        "fleet": state.fleets,
        "ship": state.ships,
    }
    sizes = listed(count(len(table), noun) for noun, table in tables.items())
    return f"{sizes}, at week {state.week}"
