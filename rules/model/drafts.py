"""What has been rolled or uploaded, and waits to be kept."""

from enum import StrEnum

from rules.model.base import value
from rules.model.geography import Place, System


@value
class Survey:
    """A random system that waits for the GM to keep or reroll it."""

    system: System
    places: tuple[Place, ...]
    named: bool = False  # The GM chose the name, so a reroll keeps it.


class Upload(StrEnum):
    CAMPAIGN = "campaign"
    ROSTER = "roster"
    DISTANCES = "distances"
    SHIP = "ship"


@value
class Draft:
    """An upload that waits for a press on its preview."""

    id: int
    member: int
    kind: Upload = Upload.CAMPAIGN
    text: str  # A campaign file as it came; anything else as it was read, in JSON.
    filename: str = ""
    target: int | None = None  # The fleet or system that it is for.
