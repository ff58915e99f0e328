"""A ship as it was read, with the account that lets a person check it."""

from dataclasses import replace

from rules.files.sheets.text.labels import Stat
from rules.model.base import value
from rules.model.sheet import Sheet, ShipClass

# The fields of a `Sheet` that each fact fills.
_FROM_TEMPLATE: dict[Stat, tuple[str, ...]] = {
    Stat.CLASS: ("ship_class",),
    Stat.SPEED: ("speed",),
    Stat.MANEUVERABILITY: ("maneuverability", "maneuverability_bonus"),
    Stat.DETECTION: ("detection", "detection_bonus"),
    Stat.INTEGRITY: ("hull", "max_hull"),
    Stat.ARMOR: ("armor",),
    Stat.SHIELDS: ("shields",),
    Stat.TURRETS: ("turrets",),
    Stat.POPULATION: ("population", "max_population"),
    Stat.MORALE: ("morale", "max_morale"),
    Stat.RATING: ("crew",),
    Stat.WEAPONS: ("weapons",),
}
FIELDS = _FROM_TEMPLATE | {
    Stat.CAPACITY: ("capacity",),
    Stat.COMPONENTS: ("components",),
    Stat.ASTROPATH: ("astropath",),
    Stat.NAVIGATOR: ("navigator",),
}


@value
class Reading:
    """A ship, with the lines of plain text that let a person check it."""

    name: str
    sheet: Sheet
    warp: bool | None  # None if the sheet does not say.
    read: tuple[str, ...]  # Taken as written.
    converted: tuple[str, ...]  # Worked out by rule, with the original.
    assumed: tuple[str, ...]  # Open to another reading.
    questions: tuple[str, ...]  # Taken one way for now, which may well be the wrong one.
    warnings: tuple[str, ...]
    unused: tuple[str, ...]
    unstated: tuple[Stat, ...] = ()
    guessed: tuple[str, ...] = ()  # The stats and weapons that something is assumed of.

    @property
    def has_warp(self) -> bool:
        """For a new ship. One without a drive would keep its whole fleet from jumping."""
        return self.sheet.ship_class is not ShipClass.STATION if self.warp is None else self.warp

    @property
    def remarks(self) -> dict[str, tuple[str, ...]]:
        """All but what was taken as written, for a new ship, the most pressing first."""
        warp = "Has it a warp drive? The sheet does not say, so it gets one. If not, press Correct."
        gaps = ", ".join(
            f"{stat.lower()} {shown(self.sheet, stat)}"
            for stat in _FROM_TEMPLATE
            if stat in self.unstated
        )
        remarks = self.remarks_on_text
        if self.warp is None and self.has_warp:
            remarks["Questions"] += (warp,)
        if gaps:
            remarks["Assumed"] += (f"From the class template: {gaps}.",)
        return remarks

    @property
    def remarks_on_text(self) -> dict[str, tuple[str, ...]]:
        return {
            "Questions": self.questions,
            "Warnings": self.warnings,
            "Converted": self.converted,
            "Assumed": self.assumed,
            "Not used": self.unused,
        }

    def applied_to(self, old: Sheet | None) -> Sheet:
        """The ship's new sheet, with whatever is not stated as it was."""
        if old is None:
            return self.sheet
        kept = ["faults", "spent", *(name for stat in self.unstated for name in FIELDS[stat])]
        return replace(self.sheet, **{name: getattr(old, name) for name in kept})


def shown(sheet: Sheet, stat: Stat) -> str:
    fact, *others = (getattr(sheet, name) for name in FIELDS[stat])
    match stat:
        case Stat.WEAPONS | Stat.COMPONENTS:
            return f"({', '.join(getattr(each, 'name', each) for each in fact) or 'none'})"
        case Stat.CAPACITY:
            return ", ".join(f"{mount} {room}" for mount, room in fact) or "none"
        case Stat.INTEGRITY | Stat.POPULATION | Stat.MORALE:
            return f"{fact}/{others[0]}"
        case Stat.ASTROPATH | Stat.NAVIGATOR:
            return "yes" if fact else "no"
    return str(fact)
