"""Towing salvage, and picking up what drifts."""

from rules.campaign.characters import whereabouts
from rules.campaign.characters.fitness import change_hands
from rules.campaign.forces.cargo import carried
from rules.campaign.forces.fleets import enlist, require_free, set_adrift
from rules.campaign.forces.manifests import with_items
from rules.campaign.transaction import Transaction
from rules.campaign.travel.flight import require_mobile
from rules.campaign.visibility import insiders
from rules.errors import Refusal
from rules.events.base import Subject
from rules.events.campaign.upkeep import PickedUp, TakenInTow, TowCastOff
from rules.model.campaign import Campaign
from rules.model.forces import Condition, Fleet, Ship


def wrecks_near(state: Campaign, fleet: Fleet) -> list[Ship]:
    if fleet.warp_weeks:
        return []
    return [state.ships[wreck.id] for wreck in state.wrecks_at(fleet.at)]


def towable(state: Campaign, fleet: Fleet) -> list[Ship]:
    return [
        s for s in wrecks_near(state, fleet) if s.condition is Condition.SALVAGE and not s.station
    ]


def searchable(state: Campaign, fleet: Fleet) -> list[Ship]:
    return [wreck for wreck in wrecks_near(state, fleet) if carried(state, wreck)]


def require_tug(state: Campaign, fleet: Fleet) -> None:
    require_free(state, fleet)
    require_mobile(state, fleet)


def tow(tx: Transaction, fleet: Fleet, wreck: Ship) -> None:
    state = tx.state
    require_tug(state, fleet)
    tx.remove(state.wrecks[wreck.id])
    enlist(tx, wreck, fleet)
    towed = TakenInTow(ship=Subject.ship_in(wreck, fleet), fleet=Subject.of(fleet))
    tx.tell(insiders(state, fleet.faction), towed)


def cast_off(tx: Transaction, fleet: Fleet, wreck: Ship) -> None:
    require_free(tx.state, fleet)
    set_adrift(tx, wreck)
    cast = TowCastOff(ship=Subject.ship_in(wreck, fleet), fleet=Subject.of(fleet))
    tx.tell(insiders(tx.state, fleet.faction), cast)


def pick_up(tx: Transaction, fleet: Fleet) -> None:
    state = tx.state
    require_free(state, fleet)
    wrecks, rescuers = searchable(state, fleet), state.active_ships(fleet)
    if not wrecks or not rescuers:
        raise Refusal(f"Nothing drifts where {fleet.name} is.")
    rescuer = rescuers[0]
    for wreck in wrecks:
        items, survivors = carried(state, wreck), state.aboard(wreck)
        tx.update(rescuer, manifest=with_items(state.ships[rescuer.id].manifest, *wreck.manifest))
        tx.update(wreck, manifest=())
        found = PickedUp(ship=Subject.ship_in(rescuer, fleet), wreck=Subject.of(wreck), items=items)
        tx.tell(insiders(state, fleet.faction), found)
        rescued = [whereabouts.put_aboard(tx, each, rescuer) for each in survivors]
        change_hands(tx, rescued, fleet.faction, by_force=False)
