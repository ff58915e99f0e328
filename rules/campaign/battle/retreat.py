"""A beaten side's retreat."""

from collections.abc import Sequence

from rules.campaign.forces.contact import is_flagged, ship_ids
from rules.campaign.forces.fleets import in_mutiny, leave_stations, require_loyal, set_adrift
from rules.campaign.logistics import crews
from rules.campaign.sector import routes
from rules.campaign.sector.knowledge import charts_of
from rules.campaign.transaction import Transaction
from rules.campaign.travel.warp import jump_zones
from rules.campaign.visibility import Audience, insiders
from rules.errors import Refusal
from rules.events.base import Subject
from rules.events.campaign.battle import Retreated, TowAbandoned
from rules.events.campaign.travel import RefugeSought
from rules.model.campaign import Campaign
from rules.model.flags import Flag
from rules.model.forces import Fleet
from rules.model.geography import Place


def is_steady(state: Campaign, fleet: Fleet) -> bool:
    """Whether it may attack, bombard and land."""
    return not (is_flagged(state, Flag.RETREATED, fleet.ships) or in_mutiny(state, fleet))


def require_steady(state: Campaign, fleet: Fleet) -> None:
    require_loyal(state, fleet)
    if not is_steady(state, fleet):
        raise Refusal(
            f"{fleet.name} has retreated. It cannot attack, bombard or land "
            "until the end of the week after that battle."
        )


def _refuge(state: Campaign, fleet: Fleet) -> tuple[Place, routes.Route] | None:
    system = state.system_of(fleet).id
    choices = (
        routes.friendly_ports(state, fleet.faction, system),
        jump_zones(state, system),
        state.places_in(system),
    )
    return next(
        filter(None, (routes.nearest(state, fleet.at, c, at_least=1) for c in choices)), None
    )


def retreat(tx: Transaction, fleets: Sequence[Fleet], audience: Audience) -> None:
    state = tx.state
    for beaten in fleets:
        fleet, _ = leave_stations(tx, beaten)
        if fleet is None:
            continue
        for towed in [ship for ship in state.ships_of(fleet) if ship.is_wreck]:
            set_adrift(tx, towed)
            tx.tell(audience, TowAbandoned(fleet=Subject.of(fleet), wreck=Subject.of(towed)))
        refuge = _refuge(charts_of(state, fleet), fleet)
        # A voyage is given up. A patrol is taken up again from the refuge.
        fleet = tx.update(fleet, course=refuge[1].stops if refuge else (), bound_for=None)
        tx.flag(Flag.RETREATED, ship_ids(fleet), extra_weeks=1)
        tx.tell(audience, Retreated(fleet=Subject.of(fleet)))
        sought = RefugeSought(
            fleet=Subject.of(fleet), refuge=Subject.of(refuge[0]) if refuge else None
        )
        tx.tell(insiders(state, fleet.faction), sought)
        if refuge:
            crews.start_journey(tx, fleet)
