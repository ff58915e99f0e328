"""Turning an attached file into text."""

from charset_normalizer import from_bytes

from rules.errors import Refusal

MAX_FILE_BYTES = 5_000_000
# A few names are too little to tell one code page from another, so only the Western one is
# offered. A file in another alphabet's code page is then refused instead of garbled.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def check_size(data: bytes) -> None:
    if len(data) > MAX_FILE_BYTES:
        raise Refusal(f"That file is over the limit of {MAX_FILE_BYTES // 1_000_000} MB.")


def decode(data: bytes) -> str:
    check_size(data)
    match = from_bytes(data, cp_isolation=_ENCODINGS, preemptive_behaviour=False).best()
    if match is None or "\0" in str(match):
        raise Refusal("That file is not text in an encoding that I know. Save it as UTF-8.")
    return str(match)
