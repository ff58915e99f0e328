"""A campaign's history as Markdown, for a group's wiki."""

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import groupby
from math import ceil

from rules.events.base import Event
from rules.events.stories.highlights import Highlight, highlights, paragraph
from rules.model.calendar import YEAR

# Marks that act anywhere, links that need no marks, and marks that act at the start of a line.
_ACTIVE = re.compile(r"[\\`*_~\[\]<>&|#${}@]|:(?=//)|(?<=www)\.|^[-+=]", re.IGNORECASE)
_NUMBERED = re.compile(r"^(\d+)([.)])")


def write_chronicle(name: str, events: Iterable[Event], players: Collection[int]) -> bytes:
    """The events come oldest first, as the reader may see them."""
    blocks = [f"# {_escape(name)}"]
    for year, of_year in groupby(highlights(events, players), _year):
        blocks += [f"## Year {year}", *_paragraphs(of_year)]
    if len(blocks) == 1:
        blocks.append("The story has yet to begin.")
    return ("\n\n".join(blocks) + "\n").encode("utf-8", "replace")


def _year(told: Highlight) -> int:
    return max(1, ceil(told.week / YEAR))


def _paragraphs(told: Iterable[Highlight]) -> Iterator[str]:
    for week, of_week in groupby(told, lambda each: each.week):
        opening = f"**Week {week}.** "
        for _, scene in groupby(of_week, lambda each: each.scene):
            yield opening + _escape(paragraph(scene))
            opening = ""


def _escape(text: str) -> str:
    return _NUMBERED.sub(r"\1\\\2", _ACTIVE.sub(r"\\\g<0>", " ".join(text.split())))
