"""From format 1 to 2. A step works on plain JSON, since the model goes on changing."""

from rules.store.upgrades.format_2 import characters, encounters, rows
from rules.store.upgrades.format_2.events import upgrade_entry
from rules.store.upgrades.stored import Present, Rows

__all__ = ["upgrade_entry", "upgrade_rows"]


def upgrade_rows(stored: Rows, present: Present) -> None:
    rows.upgrade_rows(stored)
    encounters.upgrade_encounters(stored, present)
    characters.upgrade_characters(stored, present)
