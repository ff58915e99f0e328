"""A descent, from the order to the last troops down."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TypedDict

from rules.campaign import skills
from rules.campaign.battle.casualties import roll_casualties
from rules.campaign.battle.retreat import require_steady
from rules.campaign.forces.contact import in_contact_with, is_flagged, ship_ids
from rules.campaign.forces.fleets import require_free
from rules.campaign.landing import ground
from rules.campaign.landing.defences import defence_fire, is_defended
from rules.campaign.sector.relations import make_hostile
from rules.campaign.transaction import Transaction
from rules.campaign.travel.flight import require_mobile
from rules.campaign.visibility import Audience, ground_watchers, insiders, watchers
from rules.errors import Refusal, is_allowed
from rules.events.base import Rank, Subject
from rules.events.campaign.landing import (
    AssaultShipTested,
    Bombarded,
    Descended,
    DescentCalledOff,
    DescentPlanned,
    Landed,
    LandingAborted,
    LandingLosses,
    LoadLost,
    LoadMoved,
    Repulsed,
    WipedOut,
)
from rules.model.campaign import Campaign
from rules.model.encounters import Landing, Operation
from rules.model.flags import Flag
from rules.model.forces import Fleet, Ship
from rules.model.geography import Place, Spend
from rules.model.rolls import Modifier, Roll, RollKind
from rules.names import fold

ASSAULT_SHIP = fold("Planetary Assault Ship")
# The landing roll's rows. High is bad.
CLEAN, ABORTED, LIGHT_LOSSES, HEAVY_LOSSES, ALL_LOST = 2, 3, 4, 5, 6
LOSS_DICE = {LIGHT_LOSSES: 3, HEAVY_LOSSES: 6}
NO_MUNITIONS = Spend(descent=0, landing=0)


def row_of(total: int) -> int:
    return min(max(total, CLEAN), ALL_LOST)


def is_assault_ship(ship: Ship) -> bool:
    return any(fold(facility.name) == ASSAULT_SHIP for facility in ship.facilities)


def needs_no_roll(state: Campaign, place: Place, fleet: Fleet) -> bool:
    return place.spaceport and state.friendly(fleet.faction, place.faction)


def descending(state: Campaign, fleet: Fleet, orbit: frozenset[int]) -> list[Ship]:
    return [ship for ship in state.active_ships(fleet) if ship.id not in orbit]


def load_of(landing: Landing) -> ground.Load:
    """What goes down or comes up. A ship in orbit keeps what it carries."""
    if landing.operation is Operation.EMBARK:
        return landing.load
    return tuple(entry for entry in landing.load if entry[0] not in landing.orbit)


def escorts(state: Campaign, landing: Landing) -> frozenset[int]:
    """The ships that carry none of a landing's load, and are no assault ship."""
    if landing.operation is not Operation.LAND:
        return frozenset()
    carriers = {ship for ship, _ in landing.load}
    ships = state.active_ships(state.fleets[landing.fleet])
    return frozenset(s.id for s in ships if s.id not in carriers and not is_assault_ship(s))


def has_aborted(state: Campaign, fleet: Fleet) -> bool:
    """This week."""
    return is_flagged(state, Flag.ABORTED, fleet.ships)


def require_possible(
    state: Campaign, fleet: Fleet, operation: Operation, load: ground.Load
) -> None:
    require_free(state, fleet)
    require_mobile(state, fleet)
    require_steady(state, fleet)
    if fleet.place is None:
        raise Refusal(f"{fleet.name} is in deep space. Use /travel to reach a place first.")
    place = state.places[fleet.place]
    if operation is Operation.BOMBARD:
        if place.faction == fleet.faction:
            raise Refusal(f"{place.name} belongs to {fleet.name}'s own faction.")
    elif not load:
        where = f"aboard {fleet.name}" if operation is Operation.LAND else f"on {place.name}"
        raise Refusal(
            f"There are no troops {where}. Name something else as the load. "
            "The GM can add troops with /gm add item."
        )
    elif has_aborted(state, fleet):
        raise Refusal(f"{fleet.name} aborted a landing this week. Let a week pass with /wait.")
    if operation is Operation.LAND:
        ground.require_room(place, fleet.faction, load)
    if operation is Operation.EMBARK and any(
        (other.operation, other.place) == (operation, place.id)
        and state.fleets[other.fleet].faction == fleet.faction
        for other in state.landings.values()
    ):  # Both would load the same troops.
        raise Refusal(f"Another of your fleets is embarking from {place.name}. Settle that first.")


def may_land_troops(state: Campaign, fleet: Fleet) -> bool:
    troops = ground.troops_in(ground.available(state, fleet, Operation.LAND))
    return is_allowed(require_possible, state, fleet, Operation.LAND, troops)


def may_embark(state: Campaign, fleet: Fleet) -> bool:
    waiting = ground.available(state, fleet, Operation.EMBARK)
    return is_allowed(require_possible, state, fleet, Operation.EMBARK, waiting)


def require_a_party(state: Campaign, landing: Landing) -> None:
    if not descending(state, state.fleets[landing.fleet], landing.orbit):
        raise Refusal("At least one ship must descend.")
    if landing.load and not load_of(landing):
        raise Refusal("That would leave the whole load in orbit. Move it with /fleet cargo first.")


def prepare(
    tx: Transaction,
    fleet: Fleet,
    operation: Operation,
    load: ground.Load,
    orbit: frozenset[int] = frozenset(),
) -> None:
    state = tx.state
    require_possible(state, fleet, operation, load)
    landing = Landing(
        id=tx.new_id(),
        fleet=fleet.id,
        place=fleet.at.place,
        operation=operation,
        load=load,
        orbit=orbit,
    )
    require_a_party(state, landing)
    tx.encounter = tx.add(landing).id
    _tell_plan(tx, landing)


def leave_in_orbit(tx: Transaction, landing: Landing, orbit: frozenset[int]) -> None:
    landing = tx.update(landing, orbit=orbit)
    require_a_party(tx.state, landing)
    _tell_plan(tx, landing)


def _tell_plan(tx: Transaction, landing: Landing) -> None:
    planned = DescentPlanned(**_subjects(tx.state, landing), operation=landing.operation)
    tx.tell(_crew(tx.state, landing), planned)


def call_off(tx: Transaction, landing: Landing) -> None:
    tx.remove(landing)
    tx.tell(_crew(tx.state, landing), DescentCalledOff(**_subjects(tx.state, landing)))


@contextmanager
def giving_way(tx: Transaction, target: Fleet) -> Iterator[None]:
    """Call off the descents that a side has only planned, for an attack on it to be made.

    A refusal, or a fleet missing from the battle, would tell the attacker of the plan. So would
    an answer that is private because the first thing to happen was a secret.
    """
    state = tx.state
    side = {f.id for f in in_contact_with(state, target) if f.faction == target.faction}
    plans = [p for p in state.landings.values() if p.stage == "descend" and p.fleet in side]
    called_off = {plan.id: DescentCalledOff(**_subjects(state, plan)) for plan in plans}
    for plan in plans:
        tx.remove(plan)
    yield
    battle = tx.encounter
    for key, event in called_off.items():
        tx.encounter = key
        tx.tell(insiders(state, target.faction), event)
    tx.encounter = battle


def descend(tx: Transaction, landing: Landing) -> None:
    state = tx.state
    fleet, place = state.fleets[landing.fleet], state.places[landing.place]
    audience = _audience(state, landing)
    tx.tell(
        audience,
        Descended(**_subjects(state, landing), is_attack=bool(ground_watchers(state, landing))),
    )
    if landing.operation is Operation.BOMBARD and place.faction is not None:
        make_hostile(tx, fleet.faction, place.faction, audience)
    if isinstance(place.spend, Spend):
        commit(tx, landing, place.spend)
    elif is_defended(state, place, fleet):
        # Asked even with nothing in stock: skipping the question would tell the attacker so.
        tx.put(replace(landing, stage="munitions"))
    else:
        commit(tx, landing, NO_MUNITIONS)


def commit(tx: Transaction, landing: Landing, spend: Spend) -> None:
    """With the defender's munitions committed, roll everything up to the attacker's choice."""
    state = tx.state
    fleet, place = state.fleets[landing.fleet], state.places[landing.place]
    audience = _audience(state, landing)
    tx.remove(landing)  # The guns may leave no fleet for it to name.
    ships, lost = descending(state, fleet, landing.orbit), set[int]()
    if is_defended(state, place, fleet):
        lost = defence_fire(tx, place, fleet, ships, _expend(tx, place, spend.descent), audience)
    else:
        spend = NO_MUNITIONS
    ships = [ship for ship in ships if ship.id not in lost]
    if landing.operation is Operation.EMBARK:
        load = tuple((ship.id, item) for ship in ships[:1] for _, item in landing.load)
    else:
        load = tuple(entry for entry in load_of(landing) if entry[0] not in lost)
    if landing.operation is Operation.BOMBARD and ships:
        tx.tell(audience, Bombarded(**_subjects(state, landing)))
    elif not load:
        tx.tell(audience, Repulsed(fleet=Subject.of(fleet), place=Subject.of(place)))
        tx.note(audience, "The guns stopped every ship that the descent needed", rank=Rank.NEWS)
    elif needs_no_roll(state, place, fleet):
        _complete(tx, replace(landing, load=load))
    else:
        munitions = _munitions_modifier(tx, landing, ships, _expend(tx, place, spend.landing))
        roll = tx.dice.roll(RollKind.LANDING, 1, 6, [munitions], fleet=fleet.id)
        _resolve(tx, replace(landing, load=load), roll)


def abort(tx: Transaction, landing: Landing, *rolls: Roll) -> None:
    state = tx.state
    tx.flag(Flag.ABORTED, ship_ids(state.fleets[landing.fleet]))
    tx.tell(_audience(state, landing), LandingAborted(**_subjects(state, landing), rolls=rolls))
    _settle(tx, landing, arrives=False)


def press_on(tx: Transaction, landing: Landing) -> None:
    landing = _lose_some(tx, landing, pressing_on=True)
    if landing.percent_lost < 100:
        _complete(tx, landing)
    else:
        _wipe_out(tx, landing, Modifier(0, ""))


class _Subjects(TypedDict):
    fleet: Subject
    place: Subject


def _subjects(state: Campaign, landing: Landing) -> _Subjects:
    """The fields that every event of a landing has."""
    fleet, place = state.fleets[landing.fleet], state.places[landing.place]
    return _Subjects(fleet=Subject.of(fleet), place=Subject.of(place))


def _crew(state: Campaign, landing: Landing) -> Audience:
    return insiders(state, state.fleets[landing.fleet].faction)


def _audience(state: Campaign, landing: Landing) -> Audience:
    return watchers(state, state.fleets[landing.fleet]) | ground_watchers(state, landing)


def _expend(tx: Transaction, place: Place, wanted: int) -> int:
    stock = tx.state.places[place.id].munitions
    if spent := min(stock, wanted):
        tx.update(place, munitions=stock - spent)
    return spent


def _munitions_modifier(
    tx: Transaction, landing: Landing, ships: list[Ship], spent: int
) -> Modifier:
    state = tx.state
    if spent and any(map(is_assault_ship, ships)):
        roll = skills.troop_morale(state, state.fleets[landing.fleet]).roll(tx)
        tested = AssaultShipTested(
            **_subjects(state, landing), halves=bool(roll.passed), rolls=(roll,)
        )
        tx.tell(_audience(state, landing), tested)
        if roll.passed:
            return Modifier(spent // 2, "munitions, halved")
    return Modifier(spent, "munitions")


def _resolve(tx: Transaction, landing: Landing, roll: Roll) -> None:
    row = row_of(roll.total)
    if row == CLEAN:
        _complete(tx, landing, roll)
    elif row == ABORTED:
        abort(tx, landing, roll)
    elif row == ALL_LOST:
        _wipe_out(tx, replace(landing, percent_lost=100), Modifier(-1, "all lost at once"), roll)
    else:
        landing = replace(landing, stage="press on", loss_die=LOSS_DICE[row])
        tx.put(_lose_some(tx, landing, roll))


def _lose_some(
    tx: Transaction, landing: Landing, *earlier: Roll, pressing_on: bool = False
) -> Landing:
    roll = tx.dice.roll(
        RollKind.LOSSES, 1, landing.loss_die, fleet=landing.fleet, label="Losses in tenths"
    )
    percent = min(10 * max(roll.total, 0), 100 - landing.percent_lost)
    losses = LandingLosses(
        **_subjects(tx.state, landing),
        percent=percent,
        pressing_on=pressing_on,
        rolls=(*earlier, roll),
    )
    tx.tell(_audience(tx.state, landing), losses)
    return replace(landing, percent_lost=landing.percent_lost + percent)


def _complete(tx: Transaction, landing: Landing, *rolls: Roll) -> None:
    state = tx.state
    landed = Landed(
        **_subjects(state, landing),
        operation=landing.operation,
        percent_lost=landing.percent_lost,
        rolls=rolls,
    )
    tx.tell(_audience(state, landing), landed)
    _settle(tx, landing, arrives=True)
    owner, faction = state.places[landing.place].faction, landed.fleet.faction or 0
    if landing.operation is Operation.LAND and state.hostile(faction, owner):
        tx.note(_crew(state, landing), "The GM tells what happens on the ground")


def _wipe_out(tx: Transaction, landing: Landing, modifier: Modifier, *rolls: Roll) -> None:
    state = tx.state
    tx.tell(_audience(state, landing), WipedOut(**_subjects(state, landing), rolls=rolls))
    _settle(tx, landing, arrives=False)
    crew = _crew(state, landing)
    characters = [character for _, character in ground.characters_in(state, landing)]
    roll_casualties(tx, characters, ground.summed(landing.load), modifier, crew, landing.fleet)


def _settle(tx: Transaction, landing: Landing, *, arrives: bool) -> None:
    tx.state.landings.pop(landing.id, None)
    crew = _crew(tx.state, landing)
    moved, lost = ground.carry(tx, landing, arrives=arrives)
    subjects = _subjects(tx.state, landing)
    if moved:
        tx.tell(crew, LoadMoved(**subjects, operation=landing.operation, items=moved))
    if lost:
        tx.tell(crew, LoadLost(**subjects, items=lost))
