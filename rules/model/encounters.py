"""Standoffs and landings, while they wait for a decision."""

from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field

from rules.model.base import Amount, value
from rules.model.battlefield import Mission
from rules.model.geography import Item
from rules.model.secrecy import GMOnly, InPart, Insiders, Public


class Choice(StrEnum):
    FIGHT = "fight"
    EVADE = "evade"


class Mode(StrEnum):
    QUICK = "quick"
    TACTICAL = "tactical"


@value
class Side:
    faction: Public[int]
    ships: Public[frozenset[int]]
    # The fleet that attacked or was attacked, whose stance speaks for an NPC side.
    lead: Public[int]
    choice: Public[Choice | None] = None


@value
class Standoff:
    """A battle that waits for Fight or Evade. The attacker is the first side."""

    id: Public[int]
    sides: Public[tuple[Side, Side]]
    mode: Public[Mode] = Mode.QUICK
    is_fixed: Public[bool] = False  # The GM has chosen the mode, so no player can.
    mission: GMOnly[Mission | None] = None
    # The opening of a tactical battle: VU apart, the side that must notice, and silent ships.
    distance: GMOnly[Annotated[int, Field(ge=1, le=100)] | None] = None
    surprised: GMOnly[Annotated[int, Field(ge=0, le=1)] | None] = None
    silent: InPart[frozenset[int]] = frozenset()
    declined: Public[frozenset[int]] = frozenset()  # Player allies who stay out.
    # A pincer's fleets, each with the one it rejoins.
    wings: Public[tuple[tuple[int, int], ...]] = ()

    @property
    def ships(self) -> frozenset[int]:
        return self.sides[0].ships | self.sides[1].ships


class Operation(StrEnum):
    LAND = "land"
    EMBARK = "embark"
    BOMBARD = "bombard"


@value
class Landing:
    """A descent that waits for the attacker, or at `munitions` for the defender."""

    id: Public[int]
    fleet: Public[int]
    place: Public[int]
    operation: Public[Operation]
    # Each item with the ship it leaves or boards.
    load: Insiders[tuple[tuple[int, Item], ...]] = ()
    orbit: Insiders[frozenset[int]] = frozenset()  # Ships that stay out of the guns' reach.
    stage: Public[Literal["descend", "munitions", "press on"]] = "descend"
    loss_die: Public[Amount] = 0
    percent_lost: Public[Amount] = 0
