"""C10: a beaten side's retreat."""

from collections.abc import Sequence

from rules.campaign import crews, routes
from rules.campaign.contact import is_marked, ship_ids
from rules.campaign.fleets import in_mutiny, leave_stations, require_loyal, set_adrift
from rules.campaign.sight import Audience, insiders
from rules.campaign.turn import Turn
from rules.campaign.warp import jump_zones
from rules.errors import Refusal
from rules.model.campaign import Campaign
from rules.model.forces import Fleet
from rules.model.geography import Place
from rules.model.play import Marked


def is_steady(state: Campaign, fleet: Fleet) -> bool:
    """Whether it may attack, bombard and land."""
    return not (is_marked(state, Marked.RETREATED, fleet.ships) or in_mutiny(state, fleet))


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


def retreat(turn: Turn, fleets: Sequence[Fleet], audience: Audience) -> None:
    state = turn.state
    for beaten in fleets:
        fleet, _ = leave_stations(turn, beaten)
        if fleet is None:
            continue
        for towed in [ship for ship in state.ships_of(fleet) if ship.is_wreck]:
            set_adrift(turn, towed)
            turn.tell(audience, "abandoned", f"{fleet.name} abandons {towed.name}")
        refuge = _refuge(state, fleet)
        fleet = turn.update(fleet, course=refuge[1].stops if refuge else ())
        turn.mark(Marked.RETREATED, ship_ids(fleet), extra_weeks=1)
        turn.tell(audience, "retreat", f"{fleet.name} retreats")
        text = f"makes for {refuge[0].name}" if refuge else "has nowhere to run, and lies low"
        turn.tell(insiders(state, fleet.faction), "course", f"{fleet.name} {text}")
        if refuge:
            crews.start_journey(turn, fleet)
