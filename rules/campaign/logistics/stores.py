"""Stores, resupply and starvation."""

from dataclasses import replace

from rules.campaign.battle.fates import roll_fate
from rules.campaign.forces.fleets import subject_of
from rules.campaign.forces.manifests import without
from rules.campaign.transaction import Transaction
from rules.campaign.visibility import insiders
from rules.errors import Refusal
from rules.events.base import Subject
from rules.events.campaign.upkeep import Restocked, Resupplied, Starving, StoresUsed
from rules.model.calendar import MONTH, YEAR
from rules.model.campaign import Campaign
from rules.model.forces import MAX_YEARS, Fleet, Ship
from rules.model.geography import Cargo
from rules.model.rolls import Modifier
from rules.wording import count

FIRST_STARVATION_MODIFIER = 4


def weeks_left(state: Campaign, ship: Ship) -> int | None:
    """How long until its stores reach 0, or None if they are not tracked."""
    if ship.stores is None or ship.is_wreck:
        return None
    used = 0 if ship.out_since is None else (state.week - ship.out_since) % YEAR
    return max(0, ship.stores * YEAR - used)


def in_port(state: Campaign, fleet: Fleet) -> bool:
    if fleet.place is None:
        return False
    place = state.places[fleet.place]
    return place.spaceport and state.friendly(fleet.faction, place.faction)


def use_one_week(tx: Transaction) -> None:
    state = tx.state
    for fleet in list(state.fleets.values()):
        for ship in [ship for key in fleet.ships if (ship := state.ships[key]).stores is not None]:
            if ship.is_wreck:
                continue
            if in_port(state, fleet):
                _refill(tx, ship, fleet)
            else:
                _consume(tx, ship, fleet)


def _refill(tx: Transaction, ship: Ship, fleet: Fleet) -> None:
    full = max(ship.stores or 0, ship.max_stores or 1)
    if (ship.stores, ship.out_since, ship.starving_since) != (full, None, None):
        tx.update(ship, stores=full, out_since=None, starving_since=None)
        resupplied = Resupplied(ship=Subject.ship_in(ship, fleet), years=full)
        tx.tell(insiders(tx.state, fleet.faction), resupplied)


def _consume(tx: Transaction, ship: Ship, fleet: Fleet) -> None:
    # Counting from a fixed week leaves a ship's row unwritten in the weeks when nothing happens.
    week = tx.state.week
    if (since := ship.out_since) is None:
        since = week - 1
        ship = tx.update(ship, out_since=since)
    if ship.stores and (week - since) % YEAR == 0:
        left = ship.stores - 1
        ship = tx.update(ship, stores=left)
        used = StoresUsed(ship=Subject.ship_in(ship, fleet), years_left=left)
        tx.tell(insiders(tx.state, fleet.faction), used)
    if not ship.stores:
        _starve(tx, ship, fleet)


def _starve(tx: Transaction, ship: Ship, fleet: Fleet) -> None:
    week = tx.state.week
    if (since := ship.starving_since) is None:
        since = week
        ship = tx.update(ship, starving_since=since)
    months, weeks = divmod(week - since, MONTH)
    if weeks == 0:
        crew = insiders(tx.state, fleet.faction)
        tx.tell(crew, Starving(ship=Subject.ship_in(ship, fleet)))
        modifier = Modifier(max(0, FIRST_STARVATION_MODIFIER - months), "early in the hunger")
        roll_fate(tx, ship, fleet, crew, modifier)


def spare_years(ship: Ship) -> int:
    """A crewed ship never gives away its last year."""
    return max(0, (ship.stores or 0) - (0 if ship.is_wreck else 1))


def supplies_aboard(ship: Ship) -> int:
    return sum(item.amount for item in ship.manifest if item.kind is Cargo.SUPPLIES)


def restock(tx: Transaction, ship: Ship, source: Ship, years: int, fleet: Fleet) -> None:
    """Move years into a ship's stores: from the source's manifest first, then its own stores."""
    if ship.stores is None or ship.is_wreck:
        raise Refusal(f"{ship.name} keeps no stores. The GM can change that with /gm edit ship.")
    available = supplies_aboard(source) + (spare_years(source) if source.id != ship.id else 0)
    if not 0 < years <= available:
        raise Refusal(f"{source.name} can spare {count(available, 'year')} of supplies.")
    if ship.stores + years > MAX_YEARS:
        raise Refusal(f"A ship holds at most {MAX_YEARS:,} years of stores.")
    owed, manifest = years, source.manifest
    for item in source.manifest:
        if item.kind is Cargo.SUPPLIES:
            taken = min(owed, item.amount)
            manifest = without(manifest, replace(item, amount=taken))
            owed -= taken
    tx.update(source, manifest=manifest, stores=source.stores and source.stores - owed)
    tx.update(ship, stores=ship.stores + years, starving_since=None)
    restocked = Restocked(
        ship=subject_of(tx.state, ship), source=subject_of(tx.state, source), years=years
    )
    tx.tell(insiders(tx.state, fleet.faction), restocked)
