"""Refits, which take weeks at a spacedock."""

import re
from dataclasses import replace

from rules.campaign.transaction import Transaction
from rules.campaign.visibility import insiders
from rules.errors import Refusal
from rules.events.base import Subject
from rules.events.campaign.changes import Refitted
from rules.model.base import revised
from rules.model.campaign import Campaign
from rules.model.forces import MAX_LINES, Facility, Fleet, Refit, Ship
from rules.model.sheet import MAX_STAT
from rules.names import fold
from rules.wording import listed

WARP_DRIVE = "warp drive"
# Each stat by its name, with the fields that hold it.
_RATINGS = {"battle rating": "battle", "speed rating": "speed"}
_STATS = {stat: (stat,) for stat in ("armor", "shields", "speed", "turrets")} | {
    "hull": ("hull", "max_hull")
}
WORKS = (*(f"{stat} +1" for stat in (*_STATS, *_RATINGS)), WARP_DRIVE)
_BY_AMOUNT = re.compile(r"(.+?) ?([-+] ?\d{1,4})|([-+]\d{1,4}) (.+)")


def _stat_and_amount(work: str) -> tuple[str, int]:
    if not (found := _BY_AMOUNT.fullmatch(fold(work).replace("armour", "armor"))):
        return "", 0
    return found[1] or found[4], int((found[2] or found[3]).replace(" ", ""))


def require_known(work: str) -> None:
    """Work with a signed number must name a stat, or a slip would fit a facility of that name."""
    stat, _ = _stat_and_amount(work)
    if stat and stat not in (*_STATS, *_RATINGS):
        raise Refusal(f"A refit can change {listed([*_STATS, *_RATINGS], 'or')}, but not “{stat}”.")


def refitted(ship: Ship, work: str) -> Ship:
    stat, amount = _stat_and_amount(work)
    if stat in _STATS:
        sheet = ship.sheet_or_template
        new = {key: min(max(getattr(sheet, key) + amount, 0), MAX_STAT) for key in _STATS[stat]}
        return replace(ship, sheet=revised(sheet, **new))
    if key := _RATINGS.get(stat):
        return replace(ship, **{key: min(max(getattr(ship, key) + amount, -1), 1)})
    if fold(work) == WARP_DRIVE:
        return replace(ship, warp=True)
    return replace(ship, facilities=(*ship.facilities, Facility(name=work))[:MAX_LINES])


def can_refit(state: Campaign, fleet: Fleet) -> bool:
    """A neutral's dock will do, unlike for repairs, since the work has been paid for."""
    if fleet.place is None:
        return False
    place = state.places[fleet.place]
    return place.spacedock and not state.hostile(fleet.faction, place.faction)


def begin(tx: Transaction, ship: Ship, refit: Refit) -> None:
    fleet = tx.state.fleet_of(ship.id)
    if fleet is None or not can_refit(tx.state, fleet):
        raise Refusal(f"{ship.name} must be at a spacedock that is not hostile, for its refit.")
    if ship.refit:
        raise Refusal(f"{ship.name} has a refit under way. It takes one at a time.")
    if refitted(ship, refit.work) == ship:
        raise Refusal(f"“{refit.work}” would change nothing on {ship.name}.")
    tx.update(ship, refit=refit)


def work_one_week(tx: Transaction) -> None:
    state = tx.state
    for ship, refit in [(ship, ship.refit) for ship in state.ships.values() if ship.refit]:
        fleet = state.fleet_of(ship.id)
        if fleet is None or fleet.under_way or not can_refit(state, fleet):
            continue
        if refit.weeks > 1:
            tx.update(ship, refit=replace(refit, weeks=refit.weeks - 1))
        else:
            tx.put(replace(refitted(ship, refit.work), refit=None))
            done = Refitted(ship=Subject.ship_in(ship, fleet), work=refit.work)
            tx.tell(insiders(state, fleet.faction), done)
