"""Ship sheets: stat blocks as people post them, and Foundry VTT actors.

Either source is first taken down word for word as a `SheetDraft`. One step then decides what the
words mean, and accounts for every decision in the `Reading`.
"""

import re
from dataclasses import replace

from rules.errors import Refusal
from rules.files.sheets.deciding.ship import assemble
from rules.files.sheets.reading import Reading
from rules.files.sheets.sources.foundry import draft_actor, is_json
from rules.files.sheets.sources.stat_block import draft_block
from rules.files.sheets.writer import write_ship
from rules.files.text import decode, unfenced

__all__ = ["Reading", "is_sheet", "read_ship", "read_ship_file", "write_ship"]

_CAMPAIGN_KEY = re.compile(r'^[ "-]{0,20}(factions|fleets|places|ships)"?:', re.MULTILINE)


def is_sheet(text: str, filename: str) -> bool:
    """Whether a file is more likely a ship than a campaign."""
    if is_json(unfenced(text)):
        return bool(re.search(r'"system"\s*:\s*\{', text))
    return not (filename.casefold().endswith((".yaml", ".yml", ".json")) or _is_campaign(text))


def _is_campaign(text: str) -> bool:
    return len(set(_CAMPAIGN_KEY.findall(text))) > 1


def read_ship(text: str) -> Reading:
    """Read one ship, or raise a `Refusal` that says why the text is none."""
    text = unfenced(text)
    if _is_campaign(text):
        raise Refusal("That is a whole campaign. The GM can load it with /gm import.")
    return assemble(draft_actor(text) if is_json(text) else draft_block(text))


def read_ship_file(data: bytes) -> Reading:
    text, questions = decode(data)
    reading = read_ship(text)
    return replace(reading, questions=questions + reading.questions)
