"""A captain's answers to the clock."""

from rules.campaign.forces.fleets import require_free
from rules.campaign.landing.descents import has_aborted
from rules.campaign.time import clock
from rules.campaign.time.readiness import LONGEST_RUN, fleets_of
from rules.campaign.visibility import has_rivals, insiders
from rules.errors import NotAllowed, Refusal, Settled
from rules.model.base import value
from rules.model.forces import HALTED, Fleet
from rules.service.actions.base import Permission, PlayerAction, Request
from rules.service.actions.permissions import OwnFleet, OwnFleets
from rules.service.confirming import NeedsConfirmation
from rules.service.view import Ref


def require_span(weeks: int) -> None:
    if not 1 <= weeks <= LONGEST_RUN:
        raise Refusal(f"A run is 1 to {LONGEST_RUN} weeks.")


def is_engaged(request: Request) -> bool:
    """Whether the caller knows their fleet to be in an encounter. For a GM with none, any is."""
    if not request.state.is_mid_encounter:
        return False
    seen = request.view.state
    own = clock.captained_by(seen, request.viewer)
    return any(map(seen.encounter_of, own)) if own else seen.is_mid_encounter


def _require_unengaged(request: Request) -> None:
    if is_engaged(request):
        raise Refusal("An open battle or landing must be settled first. See /status.")


@value
class Fly(PlayerAction[list[Fleet]]):
    """`week` is when the button was offered, so that a second press finds it spent."""

    week: int
    weeks: int

    def needs(self, request: Request) -> Permission[list[Fleet]]:
        return OwnFleets()

    def apply(self, request: Request, _: list[Fleet]) -> None:
        state, viewer = request.state, request.viewer
        if self.week != state.week:
            raise Settled
        own = fleets_of(state, viewer.member)
        is_going = any(f.under_way or f.holding_clock or has_aborted(state, f) for f in own)
        if not (viewer.is_gm or is_going or clock.is_asked(state)):
            raise NotAllowed("No fleet of yours is under way. Use /travel, or /wait.")
        _require_unengaged(request)
        clock.ask(request.tx, viewer, self.weeks)


@value
class StandBy(PlayerAction[list[Fleet]]):
    week: int

    def needs(self, request: Request) -> Permission[list[Fleet]]:
        return OwnFleets()

    def apply(self, request: Request, _: list[Fleet]) -> None:
        if self.week != request.state.week:
            raise Settled
        _require_unengaged(request)
        clock.stand_by(request.tx, request.viewer)


@value
class Hold(PlayerAction[list[Fleet]]):
    week: int

    def needs(self, request: Request) -> Permission[list[Fleet]]:
        return OwnFleets()

    def apply(self, request: Request, _: list[Fleet]) -> None:
        if self.week != request.state.week:
            raise Settled
        clock.hold(request.tx, request.viewer)


@value
class WaitWeeks(PlayerAction[Fleet]):
    weeks: int
    fleet: Ref | None = None

    def needs(self, request: Request) -> Permission[Fleet]:
        idle = [fleet for fleet in request.view.usual_fleets if not fleet.destination]
        return OwnFleet(idle[0].id if idle and self.fleet is None else self.fleet)

    def apply(self, request: Request, fleet: Fleet) -> None:
        require_span(self.weeks)
        _require_unengaged(request)
        # In the warp there is nothing to do but wait, so that ends no voyage.
        halts = fleet.under_way and not fleet.warp_weeks
        if halts and not clock.may_ask(request.state, request.viewer):
            question = f"Drop the course of {fleet.name}, and wait where it is?"
            raise NeedsConfirmation(
                question, clock.how_time_moves(request.state), then=Halt(fleet=fleet.id)
            )
        if halts:
            request.tx.update(fleet, **HALTED)
        # Among rivals, a note that is not public also keeps the command and its span private.
        if halts or has_rivals(request.state):
            text = f"{fleet.name} {'drops its course and waits' if halts else 'waits'}"
            request.tx.note(insiders(request.state, fleet.faction), text)
        clock.ask(request.tx, request.viewer, self.weeks)


@value
class Halt(PlayerAction[Fleet]):
    """What `/wait` can do where the captains do not move time."""

    fleet: int

    def needs(self, request: Request) -> Permission[Fleet]:
        return OwnFleet(self.fleet)

    def apply(self, request: Request, fleet: Fleet) -> None:
        if fleet.warp_weeks or not fleet.under_way:
            raise Settled
        require_free(request.state, fleet)
        request.tx.update(fleet, **HALTED)
        text = f"{fleet.name} drops its course and waits"
        request.tx.note(insiders(request.state, fleet.faction), text)
