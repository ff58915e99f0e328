"""Changing a system while fleets are in it."""

from rules.campaign.characters.whereabouts import remove_with_host
from rules.campaign.sector import routes
from rules.campaign.sector.knowledge import charts_of
from rules.campaign.transaction import Transaction
from rules.errors import Refusal
from rules.model.campaign import MAX_PLACES_IN_SYSTEM, Campaign
from rules.model.forces import Fleet, Wreck
from rules.model.geography import Place, System


def _holders(state: Campaign, system: int) -> list[Fleet | Wreck]:
    everything: list[Fleet | Wreck] = [*state.fleets.values(), *state.wrecks.values()]
    return [each for each in everything if state.places[each.at.place].system == system]


def _name(state: Campaign, holder: Fleet | Wreck) -> str:
    return holder.name if isinstance(holder, Fleet) else state.ships[holder.id].name


def _require_unsought(state: Campaign, places: list[Place]) -> None:
    names = {place.id: place.name for place in places}
    for fleet in state.fleets.values():
        if sought := next((key for key in (fleet.bound_for, *fleet.route) if key in names), None):
            raise Refusal(
                f"{fleet.name} is on its way to {names[sought]}. Halt it first, with /gm course."
            )


def add_place(tx: Transaction, place: Place) -> Place:
    if len(tx.state.places_in(place.system)) >= MAX_PLACES_IN_SYSTEM:
        raise Refusal(f"A system holds at most {MAX_PLACES_IN_SYSTEM} places.")
    return tx.add(place)


def remove_place(tx: Transaction, place: Place) -> None:
    state = tx.state
    for holder in _holders(state, place.system):
        if place.id in (*holder.at[:2], *(holder.course if isinstance(holder, Fleet) else ())):
            raise Refusal(f"{_name(state, holder)} is at or bound for {place.name}. Move it first.")
    _require_unsought(state, [place])
    for inner in [inner for inner in state.places.values() if inner.inside == place.id]:
        tx.update(inner, inside=place.inside)
    system = state.systems[place.system]
    legs = tuple(leg for leg in system.distances if place.id not in leg[:2])
    tx.update(system, distances=legs, hidden_places=system.hidden_places - {place.id})
    _remove(tx, place)
    replan(tx, system.id)


def remove_system(tx: Transaction, system: System) -> None:
    state = tx.state
    if holders := _holders(state, system.id):
        raise Refusal(f"{_name(state, holders[0])} is in {system.name}. Move or remove it first.")
    _require_unsought(state, state.places_in(system.id))
    for other, _ in system.passages:
        set_passage(tx, system, state.systems[other], None)
    for place in state.places_in(system.id):
        _remove(tx, place)
    tx.remove(system)


def _remove(tx: Transaction, place: Place) -> None:
    remove_with_host(tx, (each for each in tx.state.characters.values() if each.place == place.id))
    tx.remove(place)


def enclose(tx: Transaction, place: Place, outer: int | None) -> None:
    if outer is not None and place.id in (outer, *routes.enclosures(tx.state, outer)):
        raise Refusal(f"That would put {place.name} inside itself.")
    tx.update(place, inside=outer)


def set_distance(tx: Transaction, one: Place, other: Place, weeks: int | None) -> None:
    if one.id == other.id:
        raise Refusal("A distance needs two different places.")
    system = tx.state.systems[one.system]
    legs = [leg for leg in system.distances if {*leg[:2]} != {one.id, other.id}]
    if weeks is not None:
        legs.append((one.id, other.id, weeks))
    tx.update(system, distances=tuple(legs))


def set_passage(tx: Transaction, one: System, other: System, weeks: int | None) -> None:
    if one.id == other.id:
        raise Refusal("A passage needs two different systems.")
    for here, there in ((one, other), (other, one)):
        passages = dict(tx.state.systems[here.id].passages) | {there.id: weeks}
        tx.update(here, passages=tuple(sorted(p for p in passages.items() if p[1] is not None)))


def replan(tx: Transaction, system: int) -> None:
    """After distances or enclosures change, keep all that is between places on its leg."""
    state = tx.state
    for holder in _holders(state, system):
        place, toward, covered = at = holder.at
        if toward is not None:
            length = routes.leg_length(state, place, toward) or 0
            if length < 2:
                raise Refusal(
                    f"{_name(state, holder)} is in deep space on that leg. Move it first."
                )
            at = routes.between(state, place, toward, min(covered, length - 1))
            tx.update(holder, at=at)
        if isinstance(holder, Fleet) and holder.course:
            if (route := routes.plan(charts_of(state, holder), at, holder.course[-1])) is None:
                raise Refusal(f"That would leave {holder.name} with no way to finish its course.")
            tx.update(holder, course=route.stops)
