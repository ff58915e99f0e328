"""The GM's facilities and manifests."""

from typing import Literal

from rules.campaign.characters import whereabouts
from rules.campaign.forces import cargo
from rules.campaign.forces.fleets import require_free
from rules.campaign.forces.manifests import loaded, part_of, without
from rules.campaign.landing import ground
from rules.campaign.visibility import Audience, insiders
from rules.errors import Refusal
from rules.model.base import checked, revised, value
from rules.model.characters import name_for
from rules.model.encounters import Landing
from rules.model.forces import Facility, Ship
from rules.model.geography import Cargo, Item
from rules.names import find, fold
from rules.service.actions.base import Action, Request, carry_out
from rules.service.actions.gm.editing import (
    edited,
    filled_in,
    insiders_of,
    readers,
    report,
    report_edit,
    require_changes,
)
from rules.service.actions.player.characters import CharacterEdit, EditCharacter, RemoveCharacter
from rules.service.view import Ref


def _loadable_ship(
    request: Request, ref: Ref, part: Literal["facilities", "manifest"]
) -> tuple[Ship, Audience]:
    """A ship whose load the GM may change, and who may be told about this part of it."""
    state, ship = request.state, request.view.ship(ref)
    holder = state.fleet_of(ship.id)
    if holder and isinstance(state.encounter_of(holder), Landing):
        require_free(state, holder)
    return ship, readers(Ship, part, insiders_of(request, ship))


@value
class AddFacility(Action):
    ship: Ref
    facility: Facility

    def apply(self, request: Request) -> None:
        ship, told = _loadable_ship(request, self.ship, "facilities")
        facility = revised(self.facility)
        request.tx.put(revised(ship, facilities=(*ship.facilities, facility)))
        report(request, f"{ship.name} gains {facility.name}", told)


@value
class EditFacility(Action):
    ship: Ref
    facility: str
    name: str | None = None
    arcanum: bool | None = None

    def apply(self, request: Request) -> None:
        require_changes(changes := filled_in(self))
        ship, told = _loadable_ship(request, self.ship, "facilities")
        old, facilities = find(self.facility, ship.facilities, "facility"), list(ship.facilities)
        facilities[facilities.index(old)] = edited(old, self)
        request.tx.update(ship, facilities=tuple(facilities))
        report_edit(request, f"{old.name} aboard {ship.name}", Facility, changes, told)


@value
class RemoveFacility(Action):
    ship: Ref
    facility: str

    def apply(self, request: Request) -> None:
        ship, told = _loadable_ship(request, self.ship, "facilities")
        facilities = list(ship.facilities)
        facilities.remove(old := find(self.facility, facilities, "facility"))
        request.tx.update(ship, facilities=tuple(facilities))
        report(request, f"{ship.name} loses {old.name}", told)


@value
class AddItem(Action):
    ship: Ref
    item: Item

    def apply(self, request: Request) -> None:
        ship, told = _loadable_ship(request, self.ship, "manifest")
        item = revised(self.item)
        cargo.load(request.tx, ship, item)
        report(request, f"{ship.name} takes aboard {item}", told)


@value
class EditItem(Action):
    ship: Ref
    item: str
    name: str | None = None
    amount: int | None = None

    def apply(self, request: Request) -> None:
        require_changes(changes := filled_in(self))
        ship, told = _loadable_ship(request, self.ship, "manifest")
        old = find(self.item, cargo.carried(request.state, ship), "item")
        new = edited(old, self)
        if named := cargo.meant_by(old, request.state.aboard(ship)):
            key, renamed = named[0].id, CharacterEdit(name=name_for(new.name, new.amount))
            edit = EditCharacter(character=key, edit=renamed)
            carry_out(edit if new.amount else RemoveCharacter(character=key), request)
            return
        request.tx.update(ship, manifest=loaded(without(ship.manifest, old), new))
        report_edit(request, f"{old.name} aboard {ship.name}", Item, changes, told)


@value
class RemoveItem(Action):
    ship: Ref
    item: str
    amount: int | None = None

    def apply(self, request: Request) -> None:
        ship, told = _loadable_ship(request, self.ship, "manifest")
        item = part_of(find(self.item, cargo.carried(request.state, ship), "item"), self.amount)
        cargo.unload(request.tx, ship, item)
        report(request, f"{ship.name} loses {item}", told)


@value
class SetGround(Action):
    """How much of something a faction has on a place, as the ground war goes."""

    place: Ref
    faction: Ref
    name: str
    amount: int
    kind: Cargo | None = None

    def apply(self, request: Request) -> None:
        place, faction = request.view.place(self.place), request.view.faction(self.faction)
        if any(landing.place == place.id for landing in request.state.landings.values()):
            raise Refusal("A landing is open, and must be settled first. See /status.")
        items = ground.on_ground(place, faction.id)
        old = [each for each in items if fold(each.name) == fold(self.name)]
        landed = whereabouts.landed(request.state, place, faction.id)
        people = [each for each in landed if fold(each.name) == fold(self.name)]
        kind = self.kind or (old[0].kind if old else Cargo.CHARACTER if people else Cargo.CARGO)
        item = checked(Item, name=self.name, kind=kind, amount=self.amount)
        tx, items = request.tx, without(items, *old)
        is_character = kind is Cargo.CHARACTER
        ground.set_ground(tx, place, faction.id, items if is_character else loaded(items, item))
        if not (is_character and item.amount):
            whereabouts.remove_with_host(tx, people)
        elif not people:
            whereabouts.put_ashore(tx, cargo.from_item(tx, item, faction.id), place, faction.id)
        text = f"{faction.name} has {item.amount:,} of {item.name} on {place.name}"
        report(request, text, insiders(request.state, faction.id))
