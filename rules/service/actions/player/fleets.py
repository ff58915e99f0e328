"""A captain's own forces: splitting, merging, and moving things between ships."""

from rules.campaign.forces import cargo, fleets
from rules.campaign.forces.contact import are_together
from rules.campaign.forces.manifests import part_of
from rules.campaign.logistics import stores, wrecks
from rules.campaign.visibility import insiders
from rules.errors import Refusal
from rules.events.base import Event, Subject
from rules.events.regrouping import FleetsMerged, FleetSplit, ItemMoved, ShipTransferred
from rules.model.base import revised, value
from rules.model.encounters import Standoff
from rules.model.forces import Fleet, Ship
from rules.names import find, require_unused
from rules.service.actions.base import Permission, PlayerAction, Request
from rules.service.actions.permissions import Both, OwnFleet, OwnOrSpareFleet, PressersFleet
from rules.service.view import Ref, pick


def _tell(request: Request, fleet: Fleet, event: Event) -> None:
    request.tx.tell(insiders(request.state, fleet.faction), event)


def _require_handover(request: Request, giver: Fleet, taker: Fleet) -> None:
    is_friend = request.state.friendly(giver.faction, taker.faction)
    if not (is_friend and request.view.knows(taker.faction)):
        raise Refusal(f"{taker.name} is not on your side. The GM can arrange such a gift.")
    fleets.require_together(request.state, giver, taker)
    fleets.require_free(request.state, giver, taker)


@value
class Split(PlayerAction[Fleet]):
    ships: str
    name: str | None = None
    fleet: Ref | None = None

    def needs(self, request: Request) -> Permission[Fleet]:
        first = request.view.ships_named(self.ships)[0]
        return OwnFleet(self.fleet or request.view.fleet_of(first).id)

    def apply(self, request: Request, fleet: Fleet) -> None:
        state, view = request.state, request.view
        ships = view.ships_named(self.ships)
        fleets.require_in_fleet(fleet, ships)
        # Until a battle is joined, a side may form a pincer.
        if not isinstance(state.encounter_of(fleet), Standoff):
            fleets.require_free(state, fleet)
        going = sum(not ship.is_wreck for ship in ships)
        if not 0 < going < len(state.active_ships(fleet)):
            raise Refusal("Both fleets need at least one ship that is not a wreck.")
        name = revised(fleet, name=self.name or ships[0].name).name
        require_unused(name, view.state.fleets.values(), "fleet")
        wing = fleets.split(request.tx, fleet, ships, name)
        _tell(request, fleet, FleetSplit(fleet=Subject.of(fleet), wing=Subject.of(wing)))


@value
class Merge(PlayerAction[tuple[Fleet, Fleet]]):
    other: Ref
    fleet: Ref | None = None

    def needs(self, request: Request) -> Permission[tuple[Fleet, Fleet]]:
        other = request.view.fleet(self.other)
        beside = OwnFleet(
            self.fleet, lambda own: own.id != other.id and are_together(request.state, own, other)
        )
        return Both(OwnOrSpareFleet(other), beside)

    def apply(self, request: Request, held: tuple[Fleet, Fleet]) -> None:
        other, fleet = held
        if fleet.id == other.id or fleet.faction != other.faction:
            raise Refusal("Merging takes two fleets of one faction, in one place.")
        _require_handover(request, other, fleet)
        fleets.merge(request.tx, fleet, other)
        _tell(request, fleet, FleetsMerged(fleet=Subject.of(fleet), absorbed=Subject.of(other)))


@value
class Transfer(PlayerAction[Fleet]):
    ship: Ref
    to: Ref

    def needs(self, request: Request) -> Permission[Fleet]:
        return OwnOrSpareFleet(request.view.fleet_of(request.view.ship(self.ship)))

    def apply(self, request: Request, giver: Fleet) -> None:
        view = request.view
        ship, taker = view.ship(self.ship), view.fleet(self.to)
        if giver.id == taker.id:
            raise Refusal(f"{ship.name} is in {taker.name} already.")
        _require_handover(request, giver, taker)
        if ship.is_wreck and not request.state.active_ships(taker):
            raise Refusal(f"{taker.name} has no ship to tow {ship.name}.")
        fleets.detach(request.tx, ship)
        fleets.enlist(request.tx, ship, taker)
        moved = ShipTransferred(
            ship=Subject.ship_in(ship, taker), giver=Subject.of(giver), taker=Subject.of(taker)
        )
        _tell(request, taker, moved)


@value
class MoveItem(PlayerAction[Fleet]):
    source: Ref
    item: str
    to: Ref
    amount: int | None = None

    def needs(self, request: Request) -> Permission[Fleet]:
        return OwnOrSpareFleet(request.view.fleet_of(request.view.ship(self.source)))

    def apply(self, request: Request, fleet: Fleet) -> None:
        tx, view = request.tx, request.view
        source, taker = view.ship(self.source), view.ship(self.to)
        _require_handover(request, fleet, receiver := view.fleet_of(taker))
        if source.id == taker.id:
            raise Refusal("Name two different ships.")
        item = part_of(find(self.item, cargo.carried(tx.state, source), "item"), self.amount)
        cargo.move(tx, item, source, taker)
        moved = ItemMoved(
            item=item, giver=Subject.ship_in(source, fleet), taker=Subject.ship_in(taker, receiver)
        )
        _tell(request, fleet, moved)


@value
class Restock(PlayerAction[Fleet]):
    fleet: Ref | None = None
    ship: Ref | None = None
    years: int = 1
    source: Ref | None = None

    def needs(self, request: Request) -> Permission[Fleet]:
        view = request.view
        giver = self._taker(request) if self.source is None else view.ship(self.source)
        return OwnOrSpareFleet(view.fleet_of(giver))

    def apply(self, request: Request, giver: Fleet) -> None:
        state, view = request.state, request.view
        ship = self._taker(request)
        fleet = view.fleet_of(ship)
        source = (
            self._supplier(request, ship, giver) if self.source is None else view.ship(self.source)
        )
        _require_handover(request, giver, fleet)
        stores.restock(request.tx, state.ships[ship.id], state.ships[source.id], self.years, fleet)

    def _taker(self, request: Request) -> Ship:
        """The ship named, or else the one that will run out first."""
        if self.ship is not None:
            return request.view.ship(self.ship)
        ships = request.state.active_ships(request.view.own_fleet(self.fleet))
        if not (tracked := [ship for ship in ships if ship.stores is not None]):
            raise Refusal("None of your ships keeps stores.")
        return min(tracked, key=lambda ship: stores.weeks_left(request.state, ship) or 0)

    def _supplier(self, request: Request, ship: Ship, fleet: Fleet) -> Ship:
        ships = [ship, *request.state.ships_of(fleet)]
        if source := next((s for s in ships if stores.supplies_aboard(s) >= self.years), None):
            return source
        raise Refusal(
            f"No ship of {fleet.name} carries that much in supplies. "
            "To draw on another ship's stores, name it as the source."
        )


@value
class Tow(PlayerAction[Fleet]):
    """Take a wreck in tow, or cast off one that is."""

    wreck: Ref
    fleet: Ref | None = None

    def needs(self, request: Request) -> Permission[Fleet]:
        view, named = request.view, request.view.ship(self.wreck)
        return PressersFleet(
            self.fleet,
            lambda own: named.id in own.ships or named in wrecks.wrecks_near(view.state, own),
        )

    def apply(self, request: Request, fleet: Fleet) -> None:
        state, named = request.state, request.view.ship(self.wreck)
        if named.is_wreck and named.id in fleet.ships and isinstance(self.wreck, str):
            wrecks.cast_off(request.tx, fleet, named)
            return
        near = {wreck.id: wreck for wreck in wrecks.towable(state, fleet)}
        if isinstance(self.wreck, str) and named.id not in near:
            raise Refusal(
                f"{named.name} is not salvage that {fleet.name} can tow from where it is."
            )
        wrecks.tow(request.tx, fleet, pick(named.id, near, "wreck"))


@value
class PickUp(PlayerAction[Fleet]):
    fleet: Ref | None = None

    def needs(self, request: Request) -> Permission[Fleet]:
        return PressersFleet(self.fleet, lambda own: bool(wrecks.searchable(request.state, own)))

    def apply(self, request: Request, fleet: Fleet) -> None:
        wrecks.pick_up(request.tx, fleet)
