"""Planetary defences."""

from collections.abc import Sequence

from rules.campaign.battle.fates import roll_fate
from rules.campaign.transaction import Transaction
from rules.campaign.visibility import Audience
from rules.events.base import Subject
from rules.events.campaign.landing import Defence, DefencesFired
from rules.model.base import MAX_AMOUNT
from rules.model.calendar import YEAR
from rules.model.campaign import Campaign
from rules.model.forces import Fleet, Ship
from rules.model.geography import Place
from rules.model.rolls import RollKind

ONE_SHIP, D3_SHIPS = 5, 6


def is_defended(state: Campaign, place: Place, fleet: Fleet) -> bool:
    return state.hostile(fleet.faction, place.faction) and not place.defences_disabled


def is_armed(place: Place) -> bool:
    has_guns = place.lasers or place.munitions or place.munitions_per_year
    return bool(has_guns) and not place.defences_disabled


def defence_fire(
    tx: Transaction,
    place: Place,
    fleet: Fleet,
    ships: Sequence[Ship],
    munitions: int,
    audience: Audience,
) -> set[int]:
    """Fire on the ships that descend, and give those that are lost."""
    hits = 0
    weapons: list[Defence] = ["lasers"] if place.lasers else []
    weapons += ["munitions"] * munitions
    for weapon in weapons:
        rolls = [shot := tx.dice.roll(RollKind.DEFENCE_FIRE, 1, 6, fleet=fleet.id)]
        struck = int(shot.total == ONE_SHIP)
        if shot.total >= D3_SHIPS:
            rolls.append(losses := tx.dice.roll(RollKind.LOSSES, 1, 3, fleet=fleet.id))
            struck = max(0, losses.total)
        fired = DefencesFired(
            fleet=Subject.of(fleet),
            place=Subject.of(place),
            weapon=weapon,
            hits=struck,
            rolls=tuple(rolls),
        )
        tx.tell(audience, fired)
        hits += struck
    lost = tx.dice.sample(ships, hits)
    for ship in lost:
        roll_fate(tx, ship, fleet, audience)
    return {ship.id for ship in lost}


def make_munitions(tx: Transaction) -> None:
    """A year's output comes evenly through the year."""
    week = tx.state.week
    for place in [place for place in tx.state.places.values() if place.munitions_per_year]:
        rate = place.munitions_per_year
        if made := week * rate // YEAR - (week - 1) * rate // YEAR:
            tx.update(place, munitions=min(MAX_AMOUNT, place.munitions + made))
