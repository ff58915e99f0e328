"""Making, answering and withdrawing offers."""

from collections.abc import Iterator
from dataclasses import replace

from rules.campaign.changes import offers, parsing
from rules.campaign.logistics import refits
from rules.errors import NotAllowed, Refusal
from rules.model.base import checked, value
from rules.model.changes import (
    CargoChange,
    Change,
    LedgerChange,
    Offer,
    OwnerChange,
    RefitChange,
    RelationChange,
    RevealChange,
)
from rules.model.forces import Faction, Refit, Relation
from rules.service.actions.base import PlayerAction, Request
from rules.service.actions.permissions import OwnFaction, OwnOffer
from rules.service.view import Ref, View

USUAL_REFIT = 4  # Weeks.


def _require_command(request: Request, offer: Offer, party: int) -> None:
    """Any captain speaks for the faction, but none can give away a ship of another's."""
    for change in offer.changes:
        if isinstance(change, OwnerChange) and change.faction != party:
            fleet = request.state.fleet_of(change.ship)
            if fleet and fleet.captains and not request.viewer.commands(fleet):
                ship = request.state.ships[change.ship]
                raise NotAllowed(f"Only the captain of its fleet can part with {ship.name}.")


@value
class MakeOffer(PlayerAction[Faction]):
    to: Ref
    faction: Ref | None = None
    give: str | None = None
    get: str | None = None
    relation: Relation | None = None
    reveal: str | None = None
    refit: Ref | None = None
    work: str | None = None
    weeks: int | None = None
    note: str | None = None

    def needs(self, request: Request) -> OwnFaction:
        return OwnFaction(self.faction)

    def apply(self, request: Request, own: Faction, /) -> None:
        other = request.view.faction(self.to)
        offer = checked(
            Offer,
            id=request.tx.new_id(),
            proposer=own.id,
            recipient=other.id,
            text=self.note or "",
            changes=(*self._changes(request.view, own, other),),
        )
        if self.relation and offers.needs_no_consent(request.state, offer):
            offers.declare(request.tx, offer, self.relation)
        else:
            _require_command(request, offer, own.id)
            offers.propose(request.tx, offer)

    def _changes(self, view: View, own: Faction, other: Faction) -> Iterator[Change]:
        for change in parsing.traded(view.state, self.give, own, other):
            # A file gives an offer's counters and cargo for one of its factions.
            if isinstance(change, LedgerChange | CargoChange):
                yield replace(change, faction=own.id, amount=-change.amount)
            else:
                yield change
        yield from parsing.traded(view.state, self.get, other, own)
        if self.refit and self.work:
            refits.require_known(self.work)
            refit = checked(Refit, work=self.work, weeks=self.weeks or USUAL_REFIT)
            ship = view.ship(self.refit)
            if view.fleet_of(ship).faction not in (own.id, other.id):
                raise Refusal(f"{ship.name} belongs to neither faction.")
            yield RefitChange(ship=ship.id, refit=refit)
        elif self.refit or self.work or self.weeks:
            raise Refusal("Give refit and work together, as in refit: Small Mercy work: armor +1.")
        if self.reveal:
            yield RevealChange(target=view.place_or_system(self.reveal).id)
        if self.relation:
            yield RelationChange(faction=own.id, other=other.id, relation=self.relation)


@value
class AnswerOffer(PlayerAction[Offer]):
    offer: int
    accepts: bool

    def needs(self, request: Request) -> OwnOffer:
        return OwnOffer(self.offer, "recipient")

    def apply(self, request: Request, offer: Offer, /) -> None:
        if self.accepts:
            _require_command(request, offer, offer.recipient)
        offers.answer(request.tx, offer, accepts=self.accepts)


@value
class WithdrawOffer(PlayerAction[Offer]):
    offer: int

    def needs(self, request: Request) -> OwnOffer:
        return OwnOffer(self.offer, "proposer")

    def apply(self, request: Request, offer: Offer, /) -> None:
        offers.withdraw(request.tx, offer)
