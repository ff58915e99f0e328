"""Bringing stored JSON to this release's format as it is read, a step for each format."""

from rules.store.errors import Unreadable
from rules.store.upgrades import format_2
from rules.store.upgrades.stored import Json, Present, Rows

__all__ = ["FORMAT", "Present", "Rows", "upgrade_entry", "upgrade_rows"]

_STEPS = (format_2,)
FORMAT = 1 + len(_STEPS)


def upgrade_rows(rows: Rows, stored_in: int, present: Present) -> Rows:
    for step in _STEPS[_known(stored_in) - 1 :]:
        step.upgrade_rows(rows, present)
    return rows


def upgrade_entry(entry: Json, stored_in: int) -> Json:
    for step in _STEPS[_known(stored_in) - 1 :]:
        step.upgrade_entry(entry)
    return entry


def _known(stored_in: int) -> int:
    if stored_in > FORMAT:
        raise Unreadable("A newer Jumpzone saved this campaign. Ask the host to upgrade this one.")
    return stored_in
