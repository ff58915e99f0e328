"""What changed within a row of format 1."""

from typing import Any

from rules.model.first_release import implied_sheet
from rules.store.upgrades.stored import Rows
from rules.zones import time_zones


def upgrade_rows(rows: Rows) -> None:
    if ("desk", 0) in rows:
        rows["bookkeeping", 0] = rows.pop(("desk", 0))
    if header := rows.get(("header", 0)):
        header["rules"]["terrain"] = False
        # It took any name in the host's folder of time zones, and some mean nothing elsewhere.
        for schedule in (header["reminders"]["schedule"], header["rules"]["schedule"]):
            if schedule and schedule["zone"] not in time_zones():
                schedule["zone"] = "UTC"
    for (kind, _), row in rows.items():
        if kind in ("ships", "templates") and row and row["sheet"] is None:
            row["sheet"] = implied_sheet(row["station"])
        _raise_maximums(row)


def _raise_maximums(part: Any) -> None:
    """A file could give a sheet more hull, population or morale than its maximum."""
    if isinstance(part, dict):
        for vital in ("hull", "population", "morale"):
            if (most := f"max_{vital}") in part:
                part[most] = max(part[most], part[vital])
        for inner in part.values():
            _raise_maximums(inner)
