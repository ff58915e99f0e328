"""A player asks for a fleet, shares it or gives it up."""

from rules.campaign.forces import seats
from rules.campaign.visibility import everyone
from rules.errors import Refusal
from rules.events.base import Aside
from rules.events.seats import (
    FleetClaimed,
)
from rules.model.base import value
from rules.model.forces import Fleet
from rules.service.actions.base import Permission, PlayerAction, Request
from rules.service.actions.permissions import Nothing, OwnFleet
from rules.service.view import Ref


@value
class ClaimFleet(PlayerAction[None]):
    fleet: Ref

    def needs(self, request: Request) -> Permission[None]:
        return Nothing()  # It only asks, and a GM answers.

    def apply(self, request: Request, _: None) -> None:
        if request.view.has_rivals and not (request.viewer.factions or request.view.state.fleets):
            raise Refusal("The fleets here are rivals' secrets. Ask the GM to use /gm seat.")
        fleet, member = request.real(request.view.fleet(self.fleet)), request.member
        if request.state.is_npc(fleet):
            raise Refusal(f"{fleet.name} is an NPC fleet. Only /gm seat can hand it to a player.")
        if member in fleet.captains + fleet.claimants:
            raise Refusal(f"You have {fleet.name}, or have asked for it, already.")
        request.tx.update(fleet, claimants=(*fleet.claimants, member))
        seats.announce(request.tx, fleet, FleetClaimed, member)
        gms = request.state.bookkeeping.gms
        request.tx.tell(everyone(request.state), Aside(text="For the GM", members=gms, pings=True))


@value
class Share(PlayerAction[Fleet]):
    user: int
    fleet: Ref | None = None

    def needs(self, request: Request) -> Permission[Fleet]:
        return OwnFleet(self.fleet)

    def apply(self, request: Request, fleet: Fleet) -> None:
        member = request.tx.enrol(self.user)
        seats.require_no_other_side(request.state, request.viewer, fleet.faction, member)
        seats.appoint(request.tx, fleet, member)


@value
class StepDown(PlayerAction[Fleet]):
    fleet: Ref | None = None

    def needs(self, request: Request) -> Permission[Fleet]:
        return OwnFleet(self.fleet)

    def apply(self, request: Request, fleet: Fleet) -> None:
        if request.member not in fleet.captains:
            raise Refusal(f"You are not a captain of {fleet.name}.")
        seats.relieve(request.tx, fleet, request.member)
