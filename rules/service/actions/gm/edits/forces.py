"""The GM's fleets and ships."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count, islice

from rules.campaign.battle import tactical_battle
from rules.campaign.characters import whereabouts
from rules.campaign.forces import fleets, seats
from rules.campaign.forces.templates import of_class
from rules.campaign.sector import routes
from rules.campaign.travel import sightings
from rules.campaign.visibility import insiders, watchers
from rules.errors import Refusal
from rules.model.base import value
from rules.model.battle import BattleRow
from rules.model.forces import Condition, Fleet, Impairment, Ship, Stance
from rules.model.geography import Position
from rules.model.sheet import TEMPLATES, Grade, ShipClass
from rules.names import fold
from rules.service.actions.base import Action, Request
from rules.service.actions.gm.editing import (
    edited,
    filled_in,
    insiders_of,
    put_named,
    report,
    report_edit,
    require_changes,
)
from rules.service.actions.gm.edits.sheets import replace_sheet
from rules.service.view import Ref
from rules.tactical.damage import upkeep


@value
class AddFleet(Action):
    name: str
    faction: Ref
    at: Ref
    stance: Stance = Stance.HOLD
    navigate: int = 0
    command: int = 0

    def apply(self, request: Request) -> None:
        faction, place = request.view.faction(self.faction), request.view.place(self.at)
        fleet = Fleet(
            id=request.tx.new_id(),
            name=self.name,
            faction=faction.id,
            at=Position(place.id),
            stance=self.stance,
            navigate=self.navigate,
            command=self.command,
        )
        fleet = put_named(request, fleet, request.state.fleets.values())
        report(request, f"{fleet.name} is added at {place.name}. Give it ships with /gm add ship")


@value
class EditFleet(Action):
    fleet: Ref
    name: str | None = None
    faction: Ref | None = None
    at: Ref | None = None
    stance: Stance | None = None
    navigate: int | None = None
    command: int | None = None
    troop_morale: int | None = None
    notes: str | None = None

    def apply(self, request: Request) -> None:
        require_changes(changes := filled_in(self))
        tx, state, view = request.tx, request.state, request.view
        old = view.fleet(self.fleet)
        fleet = edited(old, self, faction=old.faction, at=old.at)
        if self.at is not None:
            fleets.require_free(state, old)
            place = view.place(self.at)
            fleet = replace(fleet, at=Position(place.id), course=(), bound_for=None, warp_weeks=0)
            changes["at"] = place.name
        if self.faction is not None:
            fleets.require_free(state, old)
            faction = view.faction(self.faction)
            fleet, changes["faction"] = replace(fleet, faction=faction.id), faction.name
        put_named(request, fleet, state.fleets.values() if self.name else ())
        if fleet.faction != old.faction:
            seats.vacate(tx, fleet)
            for ship in state.ships_of(fleet):
                fleets.commission(tx, ship, fleet.faction)
        report_edit(request, old.name, Fleet, changes, insiders(state, fleet.faction))
        if fleet.at != old.at:
            sightings.announce_new(tx, tx.before)


@value
class RemoveFleet(Action):
    fleet: Ref

    def apply(self, request: Request) -> None:
        tx, state = request.tx, request.state
        fleet = request.view.fleet(self.fleet)
        fleets.require_free(state, fleet)
        report(request, f"The GM removes {fleet.name}", watchers(state, fleet))
        for ship in state.ships_of(fleet):
            whereabouts.remove_ship(tx, ship)
        fleets.disband(tx, fleet)


@value
class ShipEdit:
    name: str | None = None
    ship_class: ShipClass | None = None
    crew: Grade | None = None
    battle: int | None = None
    speed: int | None = None
    warp: bool | None = None
    boarders: bool | None = None
    station: bool | None = None
    stores: int | None = None  # Below zero, they are no longer tracked.
    max_stores: int | None = None
    condition: Condition | None = None
    impaired: Impairment | None = None
    repair_weeks: int | None = None
    notes: str | None = None

    @property
    def stops_tracking_stores(self) -> bool:
        return self.stores is not None and self.stores < 0

    def applied_to(self, ship: Ship) -> Ship:
        # What an option brings with it comes first, so that another option can overrule it.
        if self.ship_class:
            is_station = self.ship_class is ShipClass.STATION
            ship = replace(ship, sheet=TEMPLATES[self.ship_class], station=is_station)
        if self.crew:
            ship = replace(ship, sheet=replace(ship.sheet_or_template, crew=self.crew))
        if self.condition:
            ship = _in_condition(ship, self.condition)
        if self.stops_tracking_stores:
            ship = replace(ship, stores=None, max_stores=None)
        elif self.stores is not None:
            most = max(self.stores, ship.max_stores or 0)
            ship = replace(ship, stores=self.stores, max_stores=most, starving_since=None)
        impaired = (self.impaired,) if self.impaired else ship.impaired
        return edited(ship, self, stores=ship.stores, impaired=impaired)


def _in_condition(ship: Ship, condition: Condition) -> Ship:
    is_mended = condition is Condition.READY
    if ship.sheet and ship.is_wreck:  # If it stays a wreck, the cap takes this away again.
        ship = replace(ship, sheet=upkeep.recrewed(ship.sheet))
    if condition is not ship.condition:
        impaired = () if is_mended else ship.impaired
        ship = replace(ship, condition=condition, impaired=impaired, repair_weeks=0)
    if sheet := ship.sheet:
        sheet = upkeep.restored(sheet) if is_mended else upkeep.capped(sheet, condition)
    return replace(ship, sheet=sheet)


def free_names(stem: str, number: int, taken: Iterable[str]) -> list[str]:
    """So many of “Jackal 1”, “Jackal 2” and so on, passing over those that are taken."""
    used = set(map(fold, taken))
    numbered = (fleets.suffixed(stem, str(each)) for each in count(1))
    return list(islice((name for name in numbered if fold(name) not in used), number))


@value
class AddShip(Action):
    fleet: Ref
    name: str
    edit: ShipEdit = ShipEdit()
    like: Ship | None = None  # What it is a copy of, before the edit.
    number: int = 1

    def apply(self, request: Request) -> None:
        tx, state = request.tx, request.state
        fleet = request.view.fleet(self.fleet)
        battle = state.encounter_of(fleet)
        if not isinstance(battle, BattleRow):
            fleets.require_free(state, fleet)
        kind = self.edit.ship_class
        blank = self.like or (of_class(kind) if kind else Ship(id=0, name=""))
        model = self.edit.applied_to(replace(blank, name=self.name))
        names, news = [model.name], f"{model.name} joins {fleet.name}"
        if self.number > 1:
            names = free_names(model.name, self.number, (s.name for s in state.ships.values()))
            news = f"{self.number} ships join {fleet.name}: {names[0]} to {names[-1]}"
        report(request, news, insiders(state, fleet.faction))
        for name in names:
            ship = put_named(
                request, replace(model, id=tx.new_id(), name=name), state.ships.values()
            )
            fleets.enlist(tx, ship, fleet)
            if self.edit.stops_tracking_stores:
                tx.update(ship, stores=None, max_stores=None)
            if battle:
                tactical_battle.reinforce(tx, battle.id, ship, fleet)


@value
class EditShip(Action):
    ship: Ref
    edit: ShipEdit = ShipEdit()
    fleet: Ref | None = None

    def apply(self, request: Request) -> None:
        require_changes(changes := filled_in(self.edit), self.fleet)
        state, old = request.state, request.view.ship(self.ship)
        is_fighting = old.id in state.combatants
        if is_fighting and changes.keys() & {"condition", "station"}:
            raise Refusal(f"{old.name} is in the tactical battle. Use /gm edit sheet.")
        holder = state.fleet_of(old.id)
        target = holder if self.fleet is None else request.view.fleet(self.fleet)
        wanted = self.edit.applied_to(old)
        # In a battle, a new sheet is an order, which is given last.
        ship = replace(wanted, sheet=old.sheet, station=old.station) if is_fighting else wanted
        put_named(request, ship, state.ships.values() if self.edit.name else ())
        is_destroyed = ship.condition is Condition.DESTROYED
        if target != holder or ship.is_wreck != old.is_wreck or is_destroyed:
            self._move(request, ship, holder, target)
        if self.edit.stops_tracking_stores:
            changes["stores"] = "not tracked"
        report_edit(request, old.name, Ship, changes, told := insiders_of(request, ship))
        if self.fleet is not None and target:
            report(request, f"The GM puts {ship.name} in {target.name}", told)
        if wanted.sheet and wanted.sheet != ship.sheet:
            replace_sheet(request, ship, wanted.sheet, station=wanted.station)

    def _move(
        self, request: Request, ship: Ship, holder: Fleet | None, target: Fleet | None
    ) -> None:
        tx, state = request.tx, request.state
        fleets.require_free(state, *filter(None, (holder, target)))
        if target is None and not ship.is_wreck:
            raise Refusal(f"{ship.name} is adrift. To revive it, name a fleet for it as well.")
        if target and target != holder:
            if wreck := state.wrecks.get(ship.id):
                tx.remove(wreck)
            fleets.detach(tx, ship)
            fleets.enlist(tx, ship, target)
        if ship.is_wreck:
            fleets.set_adrift(tx, ship)


@value
class RemoveShip(Action):
    ship: Ref

    def apply(self, request: Request) -> None:
        tx, state = request.tx, request.state
        ship = request.view.ship(self.ship)
        holder = fleets.holder_of(state, ship)
        report(request, f"The GM removes {ship.name}", insiders_of(request, ship))
        if isinstance(holder, Fleet):
            fleets.require_free(state, holder)
            # A fleet that the GM empties stays, with its captains, to be filled again.
            if holder.ships == (ship.id,):
                tx.update(holder, ships=())
            fleets.detach(tx, ship)
        else:
            tx.remove(holder)
        whereabouts.remove_ship(tx, ship)


@value
class RevealFleet(Action):
    fleet: Ref
    revealed: bool

    def apply(self, request: Request) -> None:
        state = request.state
        fleet = request.tx.update(request.view.fleet(self.fleet), revealed=self.revealed)
        seen_by = watchers(state, fleet)
        if self.revealed and fleet.warp_weeks:
            report(request, f"{fleet.name} will be sighted when it leaves the warp")
        elif self.revealed:
            report(request, f"{fleet.name} is sighted {routes.whereabouts(state, fleet)}", seen_by)
        else:
            news = "stays in sight, as a player's, an ally or a contact" if seen_by else "is hidden"
            report(request, f"{fleet.name} {news}")
