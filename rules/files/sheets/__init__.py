"""Ship sheets: stat blocks as people post them, and Foundry VTT actors.

Either source is first taken down word for word as a `SheetDraft`. One step then decides what the
words mean, and accounts for every decision in the `Reading`.
"""

import re

from rules.files.sheets.deciding.ship import assemble
from rules.files.sheets.reading import Reading
from rules.files.sheets.sources.foundry import draft_actor, is_json
from rules.files.sheets.sources.stat_block import draft_block
from rules.files.sheets.writer import write_ship
from rules.files.text import unfenced

__all__ = ["Reading", "is_sheet", "read_ship", "write_ship"]


def is_sheet(text: str, filename: str) -> bool:
    """Whether a file is more likely a ship than a campaign."""
    if is_json(unfenced(text)):
        return bool(re.search(r'"system"\s*:\s*\{', text))
    return not filename.casefold().endswith((".yaml", ".yml", ".json"))


def read_ship(text: str) -> Reading:
    """Read one ship, or raise a `Refusal` that says why the text is none."""
    text = unfenced(text)
    return assemble(draft_actor(text) if is_json(text) else draft_block(text))
