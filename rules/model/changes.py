"""The changes that a GM's event or an offer carries, and those two rows.

An event here would be a typed fact, so the code calls the GM's kind an incident. In an incident,
a change with no faction is for the players to whom it happens. In an offer, what one party gains
the other gives.
"""

from typing import Annotated, Literal

from pydantic import Field

from rules.model.base import Balance, Name, Prose, Week, value
from rules.model.forces import Refit, Relation
from rules.model.secrecy import GMOnly, Public
from rules.model.sheet import ShipClass

MAX_CHANGES = 20
ShipCount = Annotated[int, Field(ge=1, le=20)]
Period = Annotated[int, Field(ge=1, le=5200)]
OneIn = Annotated[int, Field(ge=1, le=1000)]
WARP: Literal["warp"] = "warp"


@value
class LedgerChange:
    kind: Literal["ledger"] = "ledger"
    faction: int | None
    name: Name
    amount: Balance


@value
class CargoChange:
    kind: Literal["cargo"] = "cargo"
    faction: int | None
    name: Name
    amount: Balance


@value
class ShipChange:
    kind: Literal["ship"] = "ship"
    faction: int | None
    template: int | ShipClass
    name: Name | None = None
    count: ShipCount = 1


@value
class RelationChange:
    kind: Literal["relation"] = "relation"
    faction: int | None
    other: int
    relation: Relation


@value
class RevealChange:
    kind: Literal["reveal"] = "reveal"
    target: int  # A place or a system.


@value
class RefitChange:
    kind: Literal["refit"] = "refit"
    ship: int
    refit: Refit


@value
class OwnerChange:
    """In an offer, one party's ship goes to the other."""

    kind: Literal["owner"] = "owner"
    faction: int  # Its new owner.
    ship: int


Change = (
    LedgerChange
    | CargoChange
    | ShipChange
    | OwnerChange
    | RelationChange
    | RevealChange
    | RefitChange
)
ChangeList = Annotated[tuple[Change, ...], Field(max_length=MAX_CHANGES)]


@value
class Incident:
    """A GM's event. It waits for a week, for an arrival `at` a place, or for travel `within`."""

    id: int
    text: Prose
    changes: ChangeList = ()
    faction: int | None = None  # The only one to which it can happen.
    week: Week | None = None  # The first in which it can.
    every: Period | None = None
    at: int | None = None
    within: int | Literal["warp"] | None = None  # A system's deep space, or the warp.
    one_in: OneIn = 1
    carrying: Name | None = None  # What the fleet must have aboard.

    @property
    def repeats(self) -> bool:
        return self.every is not None or self.within is not None


@value
class Offer:
    id: Public[int]
    proposer: Public[int]
    recipient: Public[int]
    text: Public[Prose] = ""
    # The changes in words, since they may name a template or a place that a party cannot see.
    terms: Public[tuple[str, ...]] = ()
    needs_contact: Public[bool] = False
    changes: GMOnly[ChangeList] = ()
