"""Descents, and the answers that they wait for."""

from functools import partial

from rules.campaign.battle import npc_attacks
from rules.campaign.forces.fleets import require_in_fleet
from rules.campaign.forces.manifests import part_of
from rules.campaign.landing import descents, ground
from rules.errors import Refusal
from rules.model.base import checked, value
from rules.model.campaign import Campaign
from rules.model.encounters import Landing, Operation
from rules.model.forces import Fleet
from rules.model.geography import Spend
from rules.names import find, fold
from rules.service.actions.base import Permission, PlayerAction, Request
from rules.service.actions.permissions import OwnDefences, OwnFleet, OwnLanding, PressersFleet
from rules.service.view import Ref

EVERYTHING = "Everything"


@value
class Land(PlayerAction[Fleet]):
    fleet: Ref | None = None
    operation: Operation = Operation.LAND
    load: str | None = None
    amount: int | None = None
    orbit: str | None = None

    def needs(self, request: Request) -> Permission[Fleet]:
        if isinstance(self.fleet, int):
            is_embarking = self.operation is Operation.EMBARK
            may = descents.may_embark if is_embarking else descents.may_land_troops
            return PressersFleet(self.fleet, partial(may, request.state))
        return OwnFleet(self.fleet)

    def apply(self, request: Request, fleet: Fleet) -> None:
        staying = request.view.ships_named(self.orbit) if self.orbit else []
        require_in_fleet(fleet, staying)
        orbit = frozenset(ship.id for ship in staying)
        available = ground.available(request.state, fleet, self.operation)
        # An amount is drawn first from the ships that descend.
        available = tuple(sorted(available, key=lambda entry: entry[0] in orbit))
        load = () if self.operation is Operation.BOMBARD else self._chosen(request.state, available)
        descents.prepare(request.tx, fleet, self.operation, load, orbit)

    def _chosen(self, state: Campaign, available: ground.Load) -> ground.Load:
        is_everything = self.load is not None and fold(self.load) == fold(EVERYTHING)
        if self.load is not None and not is_everything:
            item = find(self.load, ground.summed(available), "item")
            return ground.share_of(available, part_of(item, self.amount))
        if self.amount is not None:
            raise Refusal("An amount needs a load: name the troops or cargo to move.")
        return ground.off_duty(state, available) if is_everything else ground.troops_in(available)


@value
class StayInOrbit(PlayerAction[Landing]):
    """Leave a ship in orbit, or bring it along. With none named, it is every ship not needed."""

    decision: int
    ship: int | None
    stays: bool

    def needs(self, request: Request) -> Permission[Landing]:
        return OwnLanding(self.decision, "descend")

    def apply(self, request: Request, landing: Landing) -> None:
        descents.leave_in_orbit(request.tx, landing, self.orbit_after(request.state, landing))

    def orbit_after(self, state: Campaign, landing: Landing) -> frozenset[int]:
        if self.ship is not None:
            return landing.orbit | {self.ship} if self.stays else landing.orbit - {self.ship}
        return landing.orbit | descents.escorts(state, landing) if self.stays else frozenset()


@value
class Descend(PlayerAction[Landing]):
    decision: int
    goes: bool

    def needs(self, request: Request) -> Permission[Landing]:
        return OwnLanding(self.decision, "descend")

    def apply(self, request: Request, landing: Landing) -> None:
        if self.goes:
            descents.descend(request.tx, landing)
        else:
            descents.call_off(request.tx, landing)
        npc_attacks.launch_all(request.tx)


@value
class CommitMunitions(PlayerAction[Landing]):
    decision: int
    descent: int
    landing: int

    def needs(self, request: Request) -> Permission[Landing]:
        return OwnDefences(self.decision)

    def apply(self, request: Request, landing: Landing) -> None:
        spend = checked(Spend, descent=self.descent, landing=self.landing)
        descents.commit(request.tx, landing, spend)
        npc_attacks.launch_all(request.tx)


@value
class PressOn(PlayerAction[Landing]):
    decision: int
    goes: bool

    def needs(self, request: Request) -> Permission[Landing]:
        return OwnLanding(self.decision, "press on")

    def apply(self, request: Request, landing: Landing) -> None:
        if self.goes:
            descents.press_on(request.tx, landing)
        else:
            descents.abort(request.tx, landing)
        npc_attacks.launch_all(request.tx)
