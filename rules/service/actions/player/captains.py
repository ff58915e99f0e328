"""Who commands a fleet, and who is GM."""

from rules.campaign.forces import seats
from rules.campaign.visibility import Viewer, everyone, insiders
from rules.errors import NotAllowed, Refusal, Settled
from rules.events.base import Aside, Subject
from rules.events.seats import (
    CaptainSeated,
    CaptainSteppedDown,
    ClaimDeclined,
    FactionLeft,
    FleetClaimed,
    GmAppointed,
)
from rules.model.base import value
from rules.model.forces import Fleet
from rules.service.actions.base import Action, Permission, PlayerAction, Request
from rules.service.actions.permissions import Nothing, OwnFleet
from rules.service.caller import Caller
from rules.service.confirming import NeedsConfirmation
from rules.service.view import Ref

MAX_GMS = 25


def _tell(
    request: Request,
    fleet: Fleet,
    kind: type[CaptainSeated | CaptainSteppedDown | FleetClaimed | ClaimDeclined],
    member: int,
) -> None:
    crew = insiders(request.state, fleet.faction)
    request.tx.tell(crew, kind(fleet=Subject.of(fleet), members=(member,)))


def _seat(request: Request, fleet: Fleet, member: int) -> None:
    if member in fleet.captains:
        raise Refusal(f"They command {fleet.name} already.")
    seats.seat(request.tx, fleet, member)
    _tell(request, fleet, CaptainSeated, member)


def _unseat(request: Request, fleet: Fleet, member: int) -> None:
    seats.unseat(request.tx, fleet, member)
    _tell(request, fleet, CaptainSteppedDown, member)


@value
class Seat(Action):
    user: int
    fleet: Ref
    is_confirmed: bool = False

    def apply(self, request: Request) -> None:
        state, fleet = request.state, request.view.fleet(self.fleet)
        if state.is_npc(fleet) and state.player_factions and not self.is_confirmed:
            faction = state.factions[fleet.faction].name
            raise NeedsConfirmation(
                f"Make {faction} a player faction?",
                f"{fleet.name} is an NPC fleet. Its captain will see all that {faction} has, "
                "and none of its fleets will fly or fight by itself any more.",
                "Unless it is allied to the other players, they become rivals, with secrets.",
                then=Seat(user=self.user, fleet=fleet.id, is_confirmed=True),
            )
        _seat(request, fleet, request.tx.enrol(self.user))


@value
class Unseat(Action):
    user: int
    fleet: Ref | None = None

    def apply(self, request: Request) -> None:
        state, member = request.state, request.state.member_of(self.user)
        named = [request.view.fleet(self.fleet)] if self.fleet else list(state.fleets.values())
        held = [fleet for fleet in named if member in fleet.captains]
        factions = [] if self.fleet else sorted(seats.factions_of(state, member))
        if member is None or not (held or factions):
            raise Refusal("They hold no such seat.")
        for fleet in held:
            _unseat(request, fleet, member)
        for faction in factions:
            seats.expel(request.tx, faction, member)
            left = FactionLeft(faction=Subject.of(state.factions[faction]), members=(member,))
            request.tx.tell(insiders(state, faction), left)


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
        _tell(request, fleet, FleetClaimed, member)
        gms = request.state.bookkeeping.gms
        request.tx.tell(everyone(request.state), Aside(text="For the GM", members=gms, pings=True))


@value
class AnswerClaim(Action):
    fleet: int
    member: int
    granted: bool

    def apply(self, request: Request) -> None:
        fleet = request.view.fleet(self.fleet)
        if self.member not in fleet.claimants:
            raise Settled
        if self.granted:
            _seat(request, fleet, self.member)
        else:
            seats.drop_claim(request.tx, fleet, self.member)
            _tell(request, fleet, ClaimDeclined, self.member)


@value
class Share(PlayerAction[Fleet]):
    user: int
    fleet: Ref | None = None

    def needs(self, request: Request) -> Permission[Fleet]:
        return OwnFleet(self.fleet)

    def apply(self, request: Request, fleet: Fleet) -> None:
        member = request.tx.enrol(self.user)
        seats.require_no_other_side(request.state, request.viewer, fleet.faction, member)
        _seat(request, fleet, member)


@value
class StepDown(PlayerAction[Fleet]):
    fleet: Ref | None = None

    def needs(self, request: Request) -> Permission[Fleet]:
        return OwnFleet(self.fleet)

    def apply(self, request: Request, fleet: Fleet) -> None:
        if request.member not in fleet.captains:
            raise Refusal(f"You are not a captain of {fleet.name}.")
        _unseat(request, fleet, request.member)


@value
class AppointGm(Action):
    user: int | None = None
    role: int | None = None
    remove: bool = False

    def authorize(self, caller: Caller, viewer: Viewer) -> None:
        if not (viewer.is_gm or caller.manages_server):
            raise NotAllowed("Only a GM, or someone with Manage Server, can do that.")

    def apply(self, request: Request) -> None:
        tx, bookkeeping = request.tx, request.state.bookkeeping
        if self.role == request.caller.guild:
            raise Refusal("That role is everyone, and would show all the GM's secrets.")
        member = None if self.user is None else tx.enrol(self.user)
        gms = self._changed(bookkeeping.gms, member)
        roles = self._changed(bookkeeping.gm_roles, self.role)
        if (gms, roles) == (bookkeeping.gms, bookkeeping.gm_roles):
            raise Refusal("That changes nothing. Name a member or a role to add or remove.")
        if not 0 < len(gms) + len(roles) <= MAX_GMS:
            raise Refusal(f"A campaign needs 1 to {MAX_GMS} GMs or GM roles.")
        tx.update_bookkeeping(gms=gms, gm_roles=roles)
        named = () if member is None else (member,)
        tx.tell(everyone(request.state), GmAppointed(is_removed=self.remove, members=named))

    def _changed(self, old: tuple[int, ...], one: int | None) -> tuple[int, ...]:
        if self.remove:
            return tuple(each for each in old if each != one)
        return old if one is None or one in old else (*old, one)
