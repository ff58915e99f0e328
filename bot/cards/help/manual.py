"""The docs as terms and excerpts, so that `/help` has no text of its own to go out of date."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from bot.cards.card import Line, small
from rules.names import fold

# The wheel has these pages beside `bot`, as the source tree does. See pyproject.toml.
DOCS = Path(__file__).parents[3] / "docs"
PAGES = (
    "players.md",
    "campaign-rules.md",
    "tactical-rules.md",
    "gms.md",
    "wargames.md",
    "pictures.md",
    "ship-sheets.md",
    "commands.md",
)
LONGEST_KEY = 48  # It goes on a button.
_LONGEST_TERM = 24
_TRIMMINGS = re.compile(r"\bT\d+ (and T\d+ )?| \(Ours\)|, -1 to \+1| [\[(].*")


class Excerpt(NamedTuple):
    """A paragraph, an item of a list or a row of a table."""

    page: str
    section: str
    lines: tuple[Line, ...]
    term: str = ""  # What a row is about, if that has a name.

    @property
    def text(self) -> str:
        return " ".join(f"{line.lead} {line.text}" for line in self.lines)


def key(text: str) -> str:
    """The form in which a term is looked up."""
    return " ".join(re.findall(r"\w+", fold(text)))


def title(heading: str) -> str:
    """Without the rule's number, or the mark that says whose rule it is."""
    return _TRIMMINGS.sub("", heading)


@cache
def excerpts() -> list[Excerpt]:
    parser = MarkdownIt().enable("table")
    found: list[Excerpt] = []
    for name in PAGES:
        tree = SyntaxTreeNode(parser.parse((DOCS / name).read_text(encoding="utf-8")))
        page = section = _plain(tree.children[0])
        for node in tree.children[1:]:
            if node.type == "heading":
                section = _plain(node)
            else:
                found += (Excerpt(page, section, *each) for each in _blocks(node))
    return found


@cache
def terms() -> list[str]:
    """Each section's title, and then each thing that a table names."""
    titles = [title(excerpt.section) for excerpt in excerpts()]
    named = [excerpt.term for excerpt in excerpts() if excerpt.term]
    return list({key(term): term for term in reversed(titles + named)}.values())[::-1]


def look_up(wanted: str) -> list[Excerpt]:
    """The section of that name. Or else the rows of that name, and then every mention of it."""
    names = (wanted, f"the {wanted}")
    if section := [each for each in excerpts() if key(title(each.section)) in names]:
        return section
    rows = [each for each in excerpts() if key(each.term) == wanted]
    mentions = [each for each, text in _searchable() if f" {wanted}" in text and each not in rows]
    return rows + sorted(mentions, key=lambda each: wanted not in key(each.section))


@cache
def _searchable() -> list[tuple[Excerpt, str]]:
    return [(each, f" {key(each.section)} {key(each.text)}") for each in excerpts()]


def _blocks(node: SyntaxTreeNode) -> Iterator[tuple[tuple[Line, ...], str]]:
    if node.type == "table":
        head, *rows = ([*map(_plain, row.children)] for row in node.walk() if row.type == "tr")
        yield from (_row(head, row) for row in rows)
    elif node.type in ("bullet_list", "ordered_list"):
        for item in node.children:
            yield (Line(f"{item.info + '.' if item.info else '•'} {_plain(item)}"),), ""
    else:
        yield (Line(_plain(node)),), ""


def _row(head: list[str], row: list[str]) -> tuple[tuple[Line, ...], str]:
    name, *cells = row
    if len(cells) > 1:
        cells = [f"{label}: {cell}" for label, cell in zip(head[1:], cells, strict=True) if cell]
    text, *notes = " · ".join(cells).split("\n")
    term = title(name)
    is_term = len(term) <= _LONGEST_TERM and re.fullmatch(r"[A-Z/][a-z][\w -]*", term)
    return (Line(text, lead=f"{name}:"), *map(small, notes)), term if is_term else ""


def _plain(node: SyntaxTreeNode) -> str:
    breaks = {"softbreak": " ", "html_inline": "\n"}  # The only tag in the docs is <br>.
    leaves = (each for each in node.walk() if not each.children and each.token)
    return "".join(breaks.get(leaf.type, leaf.content) for leaf in leaves).strip()
