"""The GM's say in who commands a fleet, and who is GM."""

from rules.campaign.forces import seats
from rules.campaign.visibility import Viewer, everyone, insiders
from rules.errors import NotAllowed, Refusal, Settled
from rules.events.base import Subject
from rules.events.seats import (
    ClaimDeclined,
    FactionLeft,
    GmAppointed,
)
from rules.model.base import value
from rules.service.actions.base import Action, Request
from rules.service.caller import Caller
from rules.service.confirming import NeedsConfirmation
from rules.service.view import Ref

MAX_GMS = 25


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
        seats.appoint(request.tx, fleet, request.tx.enrol(self.user))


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
            seats.relieve(request.tx, fleet, member)
        for faction in factions:
            seats.expel(request.tx, faction, member)
            left = FactionLeft(faction=Subject.of(state.factions[faction]), members=(member,))
            request.tx.tell(insiders(state, faction), left)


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
            seats.appoint(request.tx, fleet, self.member)
        else:
            seats.drop_claim(request.tx, fleet, self.member)
            seats.announce(request.tx, fleet, ClaimDeclined, self.member)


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
