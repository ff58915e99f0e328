"""Whether splitting a fleet would win more often, and doing it."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from rules.campaign import odds
from rules.campaign.battle import standoff
from rules.campaign.forces.fleets import has_station, split, suffixed
from rules.campaign.transaction import Transaction
from rules.errors import Refusal
from rules.events.base import Subject
from rules.events.campaign.standoff import PincerFormed
from rules.model.campaign import Campaign
from rules.model.encounters import Standoff
from rules.model.forces import Fleet, Ship

# Enough for a real pincer, and few enough to read on a card.
MOST_WINGS = 5


class Pincer(NamedTuple):
    fleet: Fleet
    wings: tuple[Ship, ...]  # Each becomes a fleet of its own.
    victory: Fraction
    gain: Fraction


def best_pincer(state: Campaign, side: Sequence[Fleet], enemy: Sequence[Fleet]) -> Pincer | None:
    """The best split of the side's leading fleet, helpful or not; None if it cannot split.

    A wing's tests gain from speed alone, so the fastest ships are the ones to send.
    """
    fleet = side[0]
    movers = [ship for ship in state.active_ships(fleet) if not ship.station]
    movers.sort(key=lambda ship: -ship.speed_now)
    spare = len(movers) if has_station(state, fleet) else len(movers) - 1
    theirs = odds.force_of(state, enemy)
    united = odds.battle(odds.force_of(state, side), theirs).victory(0)
    choices = []
    for number in range(1, min(spare, MOST_WINGS) + 1):
        wings = movers[:number]
        gone = {ship.id for ship in wings}
        parts = [replace(fleet, ships=tuple(ship for ship in fleet.ships if ship not in gone))]
        parts += [replace(fleet, ships=(ship.id,)) for ship in wings]
        victory = odds.battle(odds.force_of(state, [*parts, *side[1:]]), theirs).victory(0)
        choices.append(Pincer(fleet, tuple(wings), victory, victory - united))
    return max(choices, key=lambda pincer: pincer.victory, default=None)


def has_split(state: Campaign, battle: Standoff, index: int) -> bool:
    own = {fleet.id for fleet in standoff.fleets_of(state, battle.sides[index])}
    return any(wing in own for wing, _ in battle.wings)


def advice(state: Campaign, battle: Standoff, index: int) -> Pincer | None:
    own, enemy = standoff.own_and_enemy(state, battle, index)
    return None if has_split(state, battle, index) else best_pincer(state, own, enemy)


def form(tx: Transaction, battle: Standoff, index: int) -> None:
    pincer = advice(tx.state, battle, index)
    if pincer is None or pincer.gain <= 0:
        raise Refusal("No split would help now. Press Fight or Evade.")
    fleet = pincer.fleet
    wings = [
        (split(tx, fleet, [ship], suffixed(fleet.name, f"wing {number}")).id, fleet.id)
        for number, ship in enumerate(pincer.wings, 1)
    ]
    tx.update(battle, wings=(*battle.wings, *wings))
    formed = PincerFormed(
        fleet=Subject.of(fleet), ways=len(wings) + 1, victory=float(pincer.victory)
    )
    tx.tell(standoff.audience(tx.state, battle), formed)
