"""How a fleet stands for supplies: what /supplies and the weekly reminder report."""

from collections.abc import Iterable
from math import ceil, inf
from typing import NamedTuple

from rules.campaign import odds
from rules.campaign.logistics.repairs import weekly_progress
from rules.campaign.logistics.stores import supplies_aboard, weeks_left
from rules.campaign.sector import routes
from rules.campaign.sector.knowledge import charts_of
from rules.campaign.travel import voyages
from rules.model.campaign import Campaign
from rules.model.forces import Condition, Fleet, Ship, Wreck
from rules.model.geography import Position
from rules.wording import count

SHORT_WEEKS = 13


class Outlook(NamedTuple):
    stores: dict[int, int]  # Weeks left, by tracked ship.
    port: str  # The nearest friendly port, in words.
    needed: int  # Weeks to finish the course and reach one, nine times in ten.
    enough: int  # The same, with a margin for a fleet that is not bound for port.
    short: frozenset[int]  # The ships whose stores may not last.


def outlook(state: Campaign, fleet: Fleet) -> Outlook:
    state = charts_of(state, fleet)
    stores = {
        ship.id: weeks
        for ship in state.ships_of(fleet)
        if (weeks := weeks_left(state, ship)) is not None
    }
    end = Position(fleet.destination) if fleet.destination else fleet.at
    ports = routes.friendly_ports(state, fleet.faction, state.places[end.place].system)
    voyage, onward = voyages.remaining(state, fleet), routes.nearest(state, end, ports)
    length = voyage.plasma_weeks + (onward[1].length if onward else 0)
    in_warp = fleet.warp_weeks + round(voyage.warp_weeks(voyages.LONGEST_JUMP))
    needed = in_warp + odds.journey_of(state, fleet, length).likely_by
    nearby = routes.friendly_ports(state, fleet.faction, state.system_of(fleet).id)
    match routes.nearest(state, fleet.at, nearby):
        case None:
            port = "no friendly port within reach in this system"
        case place, _ if place.id == fleet.place:
            port = f"in port at {place.name}"
        case place, route:
            port = f"nearest port {place.name}, {count(route.length, 'Plasma Week')} away"
    is_port_bound = any(Position(place.id) == end for place in ports)
    enough = needed if is_port_bound else max(SHORT_WEEKS, needed)
    short = frozenset(ship for ship, weeks in stores.items() if weeks < enough)
    return Outlook(stores, port, needed, enough, short)


def neediest_first(state: Campaign, fleets: Iterable[Fleet]) -> list[tuple[Fleet, Outlook]]:
    """Those that are running short, by how soon, and then the rest in their order."""
    outlooks = [(fleet, outlook(state, fleet)) for fleet in fleets]
    return sorted(outlooks, key=lambda f: min((f[1].stores[s] for s in f[1].short), default=inf))


def ships_by_need(state: Campaign, fleet: Fleet, outlook: Outlook) -> list[Ship]:
    """Those that are running short, then those under repair, and otherwise by their stores."""

    def need(ship: Ship) -> tuple[bool, bool, float]:
        is_fed = ship.id not in outlook.short
        is_well = is_fed and ship.condition is Condition.READY
        return is_fed, is_well, outlook.stores.get(ship.id, inf)

    return sorted(state.ships_of(fleet), key=need)


def repair_status(state: Campaign, ship: Ship, holder: Fleet | Wreck) -> str | None:
    if ship.condition in (Condition.READY, Condition.DESTROYED):
        return None
    progress = weekly_progress(state, ship, holder)
    if not progress:
        work = f"{count(ship.repair_weeks, 'week')} in " if ship.repair_weeks else ""
        return f"{ship.condition}, needs {work}a friendly spacedock"
    if not ship.repair_weeks:
        return f"{ship.condition}, repairs start next week"
    return f"{ship.condition}, repaired in {count(ceil(ship.repair_weeks / progress), 'week')}"


def fleet_line(fleet: Fleet, outlook: Outlook) -> str:
    need = f"; allow {count(outlook.needed, 'week')}" if outlook.short and outlook.needed else ""
    return f"{fleet.name}: {outlook.port}{need}"


def ship_line(state: Campaign, fleet: Fleet, ship: Ship, outlook: Outlook) -> str:
    weeks = outlook.stores.get(ship.id)
    facts = ["stores not tracked" if weeks is None else f"{count(weeks, 'week')} of stores"]
    if ship.id in outlook.short:
        facts.append(f"⚠ {'running short' if weeks else 'starving'}")
    if years := supplies_aboard(ship):
        facts.append(f"{count(years, 'year')} of supplies in the hold")
    facts += filter(None, [repair_status(state, ship, fleet)])
    return f"{ship.name}: {'; '.join(facts)}"
