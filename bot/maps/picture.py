"""A picture that is ready to be drawn, with the words that stand in for it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

MAX_ALT = 1024  # Discord's limit.


@dataclass(frozen=True, slots=True)
class Picture:
    draw: Callable[[], bytes]  # Makes a PNG, which is slow enough to keep off the event loop.
    alt: str


def alt_text(opening: str, sentences: Sequence[str]) -> str:
    """As many whole sentences as fit and a count of the rest, so put what matters first."""
    text = f"{opening}."
    for told, sentence in enumerate(sentences):
        rest = f" And {len(sentences) - told:,} more."
        is_last = told == len(sentences) - 1
        if len(f"{text} {sentence}.") + (0 if is_last else len(rest)) > MAX_ALT:
            return text + rest
        text += f" {sentence}."
    return text
