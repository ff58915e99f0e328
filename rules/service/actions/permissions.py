"""What a player's action can require its caller to hold. A GM holds everything.

An action only names the thing. Whether it is the caller's is decided here, and where the action
names none, it is the caller's own, so that one button serves whoever presses it.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from rules.campaign.battle import standoff
from rules.campaign.forces.fleets import require_loyal
from rules.campaign.forces.seats import leaders
from rules.campaign.time import waiting
from rules.campaign.time.clock import captained_by
from rules.campaign.visibility import Viewer
from rules.errors import NotAllowed, Refusal, Settled
from rules.model.campaign import Campaign
from rules.model.changes import Offer
from rules.model.drafts import Draft
from rules.model.encounters import Landing, Standoff
from rules.model.forces import Faction, Fleet, Ship
from rules.service.actions.base import Permission, Request
from rules.service.view import Ref, View

A = TypeVar("A")
B = TypeVar("B")


class Nothing(Permission[None]):
    """Anyone in the channel may do it."""

    def resolve(self, request: Request) -> None:
        return


@dataclass
class Both(Permission[tuple[A, B]], Generic[A, B]):
    first: Permission[A]
    second: Permission[B]

    def resolve(self, request: Request) -> tuple[A, B]:
        return self.first.resolve(request), self.second.resolve(request)


@dataclass
class OwnFleet(Permission[Fleet]):
    """A fleet that the caller commands. With none named, `prefer` picks among several."""

    ref: Ref | None
    prefer: Callable[[Fleet], bool] = lambda _: True

    def resolve(self, request: Request) -> Fleet:
        return request.real(request.view.own_fleet(self.ref, self.prefer))


class PressersFleet(OwnFleet):
    """For a button that offers one fleet a chance which any other at that spot has too.

    Another captain's press is for their own fleet there.
    """

    def resolve(self, request: Request) -> Fleet:
        view = request.view
        offered = view.state.fleets.get(self.ref) if isinstance(self.ref, int) else None
        if offered and offered not in view.usual_fleets:
            beside = [f for f in view.usual_fleets if f.at == offered.at and not f.warp_weeks]
            if own := [*filter(self.prefer, beside)] or ([] if view.viewer.is_gm else beside):
                return request.real(own[0])
        return super().resolve(request)


class SteeredFleet(OwnFleet):
    """A fleet that the caller commands, or whose captain lets them set its course from the helm."""

    def resolve(self, request: Request) -> Fleet:
        view = request.view
        fleet = view.helmed_fleet
        if fleet is None or view.viewer.commands(fleet):
            return super().resolve(request)
        if view.usual_fleets if self.ref is None else view.fleet(self.ref).id != fleet.id:
            return super().resolve(request)
        if not fleet.helm_sets_course:
            raise NotAllowed(
                f"You do not command {fleet.name}. Its captain can let the helm set courses with "
                "/character helm."
            )
        return request.real(fleet)


class OwnFleets(Permission[list[Fleet]]):
    """Every fleet of which the caller is a captain, for the clock. Only a GM may have none."""

    def resolve(self, request: Request) -> list[Fleet]:
        own = captained_by(request.state, request.viewer)
        if not (own or request.viewer.is_gm):
            raise NotAllowed(
                "Only a fleet's captain answers the clock. A captain can add you with "
                "/fleet share, or you can ask for a fleet with /fleet claim."
            )
        return own


@dataclass
class OwnOrSpareFleet(Permission[Fleet]):
    """A fleet that a captain may take from: theirs, or one of their faction's with no captain."""

    fleet: Fleet

    def resolve(self, request: Request) -> Fleet:
        view, fleet = request.view, self.fleet
        if not request.viewer.is_gm:
            require_loyal(view.state, fleet)
        is_spare = not fleet.captains and any(f.faction == fleet.faction for f in view.usual_fleets)
        return request.real(fleet if is_spare else view.commanded(fleet))


@dataclass
class FriendlyFleet(Permission[Fleet]):
    """A fleet of the caller's side, which they need not command."""

    ref: Ref | None

    def resolve(self, request: Request) -> Fleet:
        return request.real(friendly_fleet(request.view, self.ref))


def friendly_fleet(view: View, ref: Ref | None) -> Fleet:
    if ref is None:
        ours = view.known_player_fleets
        return ours[0] if len(ours) == 1 and not view.usual_fleets else view.own_fleet(None)
    fleet = view.fleet(ref)
    if not view.knows(fleet.faction):
        raise NotAllowed(f"{fleet.name} is not a fleet of your side.")
    return fleet


@dataclass
class FriendlyShip(Permission[tuple[Ship, Fleet]]):
    """A players' ship of the caller's side, with its fleet."""

    ref: Ref | None

    def resolve(self, request: Request) -> tuple[Ship, Fleet]:
        view, state = request.view, request.state
        ship = view.own_ship(or_the_partys=True) if self.ref is None else view.ship(self.ref)
        fleet = request.real(view.fleet_of(ship))
        if state.is_npc(fleet) or not view.knows(fleet.faction):
            raise NotAllowed(f"{ship.name} is not a ship of your side.")
        return state.ships[ship.id], fleet


@dataclass
class OwnDraft(Permission[Draft]):
    key: int

    def resolve(self, request: Request) -> Draft:
        return own_draft(request.state, request.viewer, self.key)


def own_draft(state: Campaign, viewer: Viewer, key: int) -> Draft:
    if (draft := state.drafts.get(key)) is None:
        raise Settled("That preview is settled, or a newer one has taken its place.")
    if not viewer.is_gm and draft.member != viewer.member:
        raise NotAllowed("That import is someone else's.")
    return draft


@dataclass
class OwnSide(Permission[tuple[Standoff, int]]):
    """A side of a standoff on which the caller commands a fleet, with the standoff."""

    decision: int
    side: int | None

    def resolve(self, request: Request) -> tuple[Standoff, int]:
        state, battle = request.state, _open(request, request.state.standoffs, self.decision)
        awaited = standoff.awaited_side(state, battle)
        sides = sorted((0, 1), key=lambda side: side != awaited)
        for side in sides if self.side is None else [self.side]:
            if any(map(request.viewer.commands, standoff.fleets_of(state, battle.sides[side]))):
                return battle, side
        raise NotAllowed("That is for the captains of that side, or a GM, to answer.")


@dataclass
class InvitedFaction(Permission[tuple[Standoff, int]]):
    """A faction whose fleet the caller commands, and which a standoff has asked to join."""

    decision: int
    faction: int | None

    def resolve(self, request: Request) -> tuple[Standoff, int]:
        battle = _open(request, request.state.standoffs, self.decision)
        invited = standoff.invited(request.state, battle)
        if not (guests := [f for _, f in invited if self.faction in (None, f.faction)]):
            raise Settled
        if own := next(filter(request.viewer.commands, guests), None):
            return battle, own.faction
        raise NotAllowed("That is for the captains of that faction, or a GM, to answer.")


@dataclass
class OwnLanding(Permission[Landing]):
    """A landing by a fleet that the caller commands, while it is at this stage."""

    decision: int
    stage: Literal["descend", "press on"]

    def resolve(self, request: Request) -> Landing:
        descent = _open(request, request.state.landings, self.decision)
        if descent.stage != self.stage:
            raise Settled
        request.view.own_fleet(descent.fleet)
        return descent


@dataclass
class OwnDefences(Permission[Landing]):
    """A landing that waits for the caller's munitions."""

    decision: int

    def resolve(self, request: Request) -> Landing:
        descent = _open(request, request.state.landings, self.decision)
        if descent.stage != "munitions":
            raise Settled
        require_defender(request.view, descent)
        return descent


def require_defender(view: View, descent: Landing) -> None:
    if not (view.viewer.is_gm or view.viewer.member in waiting.defenders(view.state, descent)):
        raise NotAllowed("That is for the defender, or a GM, to answer.")


def _open(request: Request, encounters: Mapping[int, A], decision: int) -> A:
    """The encounter that a button is for, which the action's events then belong to."""
    if decision not in encounters:
        raise Settled
    request.tx.encounter = decision
    return encounters[decision]


@dataclass
class OwnFaction(Permission[Faction]):
    """A faction that the caller speaks for."""

    ref: Ref | None

    def resolve(self, request: Request) -> Faction:
        state, viewer = request.state, request.viewer
        if self.ref is not None:
            return _spoken_for(request, request.view.faction(self.ref).id)
        if viewer.is_gm:
            raise Refusal("Say which faction it is from, with from.")
        own = [key for key in viewer.factions if viewer.member in leaders(state, key)]
        if not own:
            raise NotAllowed("Only a captain speaks for a faction. Use /fleet claim.")
        if len(own) > 1:
            raise Refusal("Say which of your factions it is from, with from.")
        return state.factions[own[0]]


def _spoken_for(request: Request, key: int) -> Faction:
    faction, viewer = request.state.factions[key], request.viewer
    if not (viewer.is_gm or viewer.member in leaders(request.state, key)):
        who = f"the captains of {faction.name}, or a GM" if faction.player else "a GM"
        raise NotAllowed(f"That is for {who}.")
    return faction


@dataclass
class OwnOffer(Permission[Offer]):
    """An open offer, if the caller speaks for this party to it."""

    key: int
    party: Literal["proposer", "recipient"]

    def resolve(self, request: Request) -> Offer:
        if self.key not in request.view.state.offers:
            raise Settled("That offer is settled. /offer lists the open ones.")
        offer = request.state.offers[self.key]
        _spoken_for(request, getattr(offer, self.party))
        return offer
