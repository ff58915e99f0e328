"""Turning an attached file into text."""

import re
from itertools import islice
from typing import NamedTuple

from bs4.dammit import UnicodeDammit

from rules.errors import Refusal
from rules.wording import listed

MAX_FILE_BYTES = 10_000_000
_OPENING_FENCE = re.compile(r"(\s*)(```+|~~~+)\w*")
_WORD_PAST_ASCII = re.compile(r"\w{0,20}[^\0-\x7f]\w{0,20}")


class Decoded(NamedTuple):
    text: str
    questions: tuple[str, ...] = ()  # To be put to its sender before anything is made of it.


def check_size(size: int, limit: int = MAX_FILE_BYTES) -> None:
    if size > limit:
        raise Refusal(f"That file is over the limit of {limit // 1_000_000} MB.")


def decode(data: bytes, limit: int = MAX_FILE_BYTES) -> Decoded:
    """Nothing tells a few names in one code page from those in another, so a person is asked."""
    check_size(len(data), limit)
    if not data:
        return Decoded("")
    read = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    text = read.unicode_markup
    if text is None or "\0" in text or read.contains_replacement_characters:
        raise Refusal("That file is not text in an encoding that I know. Save it as UTF-8.")
    if str(read.original_encoding).startswith("utf"):
        return Decoded(text)
    words = (f"“{found[0]}”" for found in islice(_WORD_PAST_ASCII.finditer(text), 3))
    question = (
        f"Is this spelt right: {listed(dict.fromkeys(words))}? The file is not UTF-8, so it is "
        "taken for Windows-1252. If that garbles it, save it as UTF-8 and import it again."
    )
    return Decoded(text, (question,))


def unfenced(text: str) -> str:
    """Without the code fence that a chat put around it. Its lines keep their numbers."""
    if fence := _OPENING_FENCE.match(text):
        return fence[1] + text[fence.end() :].rstrip().removesuffix(fence[2])
    return text
