"""What the bot says unasked: reminders, and pings for those whom play waits for."""

from enum import StrEnum

from rules.events.base import Event, HarmSeverity, Rank, Subject, event


class SupplyVerdict(StrEnum):
    WELL = "well"
    SHORT = "short"
    WITHHELD = "withheld"  # Among rivals, each reads only their own report.
    PAUSED = "paused"


_TITLES = {
    SupplyVerdict.WELL: "Weekly supplies: all is well",
    SupplyVerdict.SHORT: "Weekly supplies: running short",
    SupplyVerdict.WITHHELD: "Weekly supplies",
    SupplyVerdict.PAUSED: "Supply reminders are paused",
}


@event("reminder")
class Reminded(Event):
    """Opens the weekly supply reminder."""

    is_logged = False
    rank = Rank.OUTCOME

    verdict: SupplyVerdict

    @property
    def text(self) -> str:
        return _TITLES[self.verdict]


@event("stores short")
class StoresShort(Event):
    is_logged = False

    fleets: tuple[Subject, ...]

    @property
    def text(self) -> str:
        return "Look to your stores"

    @property
    def harms(self) -> dict[Subject, HarmSeverity]:
        return dict.fromkeys(self.fleets, HarmSeverity.THREATENED)
