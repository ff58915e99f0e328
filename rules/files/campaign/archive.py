"""An export as files that Discord takes: YAML or, when that is large, zips with the log apart.

YAML takes far more time and memory to read than JSON, and only the log grows without end. A log
that is too long for one zip goes on in further parts, oldest first.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from math import ceil
from typing import NamedTuple

from pydantic import ValidationError

from rules.errors import Refusal
from rules.events.base import Event
from rules.files import text
from rules.files.attachments import LARGEST_UNZIPPED, Attachment, unzipped, zipped
from rules.files.campaign import syntax, writing
from rules.files.campaign.schema import MAX_LOG_LINES, LogEntry
from rules.model.base import adapter
from rules.model.campaign import Campaign

GAME, LOG, PART = "campaign.yaml", "log.jsonl", "part.txt"
MAX_UNPACKED = {GAME: 40_000_000, LOG: 200_000_000, PART: 1_000_000}
_LONG_LOG = 10_000  # Lines.


class Unpacked(NamedTuple):
    text: str  # Only the first part has any.
    filename: str
    log: bytes = b""
    part: int = 1
    parts: int = 1
    questions: tuple[str, ...] = ()


def name_of(part: int) -> str:
    return "campaign.zip" if part == 1 else f"campaign-{part}.zip"


def write_export(state: Campaign, log: Iterable[Event]) -> list[Attachment]:
    file = writing.describe(state, log)
    if len(file.log) <= _LONG_LOG and len(plain := syntax.dump(file)) <= LARGEST_UNZIPPED:
        return [Attachment(GAME, plain)]
    game = syntax.dump(replace(file, log=()))
    lines = [adapter(LogEntry).dump_json(line, exclude_none=True) + b"\n" for line in file.log]
    size = MAX_LOG_LINES
    while True:
        logs = [b"".join(lines[at : at + size]) for at in range(0, len(lines), size)] or [b""]
        files = [_part(number, len(logs), game, each) for number, each in enumerate(logs, 1)]
        fit_discord = all(len(each.data) <= text.MAX_FILE_BYTES for each in files)
        if size <= 1 or (fit_discord and max(map(len, logs)) <= MAX_UNPACKED[LOG]):
            return files
        size = ceil(min(size, len(lines)) / 2) or 1


def _part(number: int, parts: int, game: bytes, log: bytes) -> Attachment:
    members = {GAME: game, LOG: log} if number == 1 else {LOG: log}
    if parts > 1:
        members[PART] = f"{number} of {parts}".encode()
    return zipped(name_of(number), members)


def unpack(data: bytes, filename: str) -> Unpacked:
    if not filename.casefold().endswith(".zip"):
        decoded = text.decode(data)
        return Unpacked(decoded.text, filename, questions=decoded.questions)
    members = unzipped(data, MAX_UNPACKED)
    numbered = re.match(rb"([1-9]\d{0,3}) of ([1-9]\d{0,3})", members.get(PART, b""))
    part, parts = map(int, numbered.groups()) if numbered else (1, 1)
    if part == 1 and GAME not in members:
        raise Refusal(f"That zip file has no {GAME}, as one from /gm export would.")
    game = text.decode(members.get(GAME, b""), MAX_UNPACKED[GAME])
    if game.questions:
        raise Refusal(f"The {GAME} in that zip file is no longer UTF-8. Save it as UTF-8.")
    return Unpacked(game.text, GAME, members.get(LOG, b""), part, parts)


def read_log(data: bytes) -> Iterator[LogEntry]:
    if data.count(b"\n") > MAX_LOG_LINES:
        raise Refusal(f"{LOG} can have {MAX_LOG_LINES:,} lines at most.")
    for number, line in enumerate(data.removeprefix(b"\xef\xbb\xbf").splitlines(), 1):
        try:
            if line.strip():
                yield adapter(LogEntry).validate_json(line)
        except ValidationError:
            raise Refusal(f"Line {number:,} of {LOG} is not as an export writes it.") from None
