"""Courses, jumps and interceptions."""

from rules.campaign.battle import npc_attacks, standoff
from rules.campaign.battle.retreat import require_steady
from rules.campaign.forces.contact import could_intercept
from rules.campaign.forces.fleets import require_free
from rules.campaign.time import clock
from rules.campaign.travel import interception, sightings, voyages, warp
from rules.model.base import value
from rules.model.forces import Fleet
from rules.service.actions.base import Permission, PlayerAction, Request
from rules.service.actions.permissions import PressersFleet, SteeredFleet
from rules.service.actions.player.weeks import is_engaged, require_span
from rules.service.view import Ref


@value
class Travel(PlayerAction[Fleet]):
    destination: Ref
    fleet: Ref | None = None
    weeks: int | None = None

    def needs(self, request: Request) -> Permission[Fleet]:
        return SteeredFleet(self.fleet)

    def apply(self, request: Request, fleet: Fleet) -> None:
        tx, state, view = request.tx, request.state, request.view
        destination = view.destination(self.destination, fleet)
        before = state.copy()
        voyages.set_course(tx, fleet, state.places[destination.id])
        if request.real(fleet).at != fleet.at and not request.real(fleet).warp_weeks:
            sightings.announce_new(tx, before)
            npc_attacks.launch_all(tx)
        is_flying = fleet.id in state.fleets and request.real(fleet).under_way
        may_ask = request.viewer.commands(fleet) and not is_engaged(request)
        if self.weeks is not None and is_flying and may_ask and clock.may_ask(state, view.viewer):
            require_span(self.weeks)
            clock.ask(tx, request.viewer, self.weeks)


@value
class Jump(PlayerAction[Fleet]):
    system: Ref
    fleet: Ref | None = None

    def needs(self, request: Request) -> Permission[Fleet]:
        return SteeredFleet(self.fleet)

    def apply(self, request: Request, fleet: Fleet) -> None:
        seen, system = request.view.state, request.view.system(self.system)
        is_at_zone = fleet.place and seen.places[fleet.place].is_jump_zone
        if is_at_zone or seen.system_of(fleet).id == system.id:
            warp.jump(request.tx, fleet, system)
        else:
            Travel(destination=warp.entrance(seen, system).id).apply(request, fleet)


@value
class Intercept(PlayerAction[Fleet]):
    target: Ref
    fleet: Ref | None = None

    def needs(self, request: Request) -> Permission[Fleet]:
        quarry = request.real(request.view.fleet(self.target))
        return PressersFleet(self.fleet, lambda own: could_intercept(request.state, own, quarry))

    def apply(self, request: Request, hunter: Fleet) -> None:
        tx, state, view = request.tx, request.state, request.view
        quarry = request.real(view.fleet(self.target))
        require_free(state, hunter, quarry)
        is_hostile = state.hostile(hunter.faction, quarry.faction)
        if is_hostile:
            require_steady(state, hunter)
        if interception.attempt(tx, hunter, quarry):
            npc_attacks.launch_all(tx)
            if is_hostile and standoff.may_attack(state, hunter, quarry):
                standoff.challenge(tx, hunter, quarry)
