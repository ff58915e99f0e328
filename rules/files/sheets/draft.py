"""What a sheet says, word for word, and the account of what is made of it."""

import re
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from rules.files.sheets.text.labels import Part, Stat
from rules.files.sheets.text.markup import plain

Section = Enum("Section", ["OTHER", "WEAPONS", "COMPONENTS", "ESSENTIAL", "SUPPLEMENTAL"])


class StatClaim(NamedTuple):
    """A label and what follows it."""

    stat: Stat
    text: str
    source: str
    is_guess: bool = False  # That this is the stat meant.

    @classmethod
    def of(cls, stat: Stat, text: str) -> "StatClaim":
        return cls(stat, text, f"{stat}: {text}")

    @property
    def label(self) -> str:
        return self.source.removesuffix(self.text).strip()

    @property
    def quoted(self) -> str:
        return f"“{plain(self.source)}”"


class WeaponDraft(NamedTuple):
    parts: dict[Part, str]
    mount_heading: str = ""
    among_components: bool = False


@dataclass
class SheetDraft:
    title: str = ""  # The opening line, if it has no label.
    claims: list[StatClaim] = field(default_factory=list)
    weapons: list[WeaponDraft] = field(default_factory=list)
    components: list[tuple[Section, str]] = field(default_factory=list)
    empty: set[Section] = field(default_factory=set)  # As in "Weapons: none".
    loose: list[str] = field(default_factory=list)  # Whole lines that gave nothing.
    # These become the headings of the `Reading`.
    read: list[str] = field(default_factory=list)
    converted: list[str] = field(default_factory=list)
    assumed: list[str] = field(default_factory=list)
    questions: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)
    guessed: list[str] = field(default_factory=list)

    def about(self, stat: Stat) -> list[StatClaim]:
        return [claim for claim in self.claims if claim.stat is stat]

    def leave(self, *texts: str) -> None:
        """List as not used. Whatever takes only part of a text must hand the rest to this."""
        words = (plain(text.strip(" ,;:|/.").removeprefix("- ")) for text in texts)
        self.unused += [text for text in words if re.search(r"[^\W_]", text)]
