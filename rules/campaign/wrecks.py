"""C11: towing salvage, and picking up what drifts."""

from rules.campaign.fleets import enlist, require_free, set_adrift
from rules.campaign.manifests import with_items
from rules.campaign.sight import insiders
from rules.campaign.travel import require_mobile
from rules.campaign.turn import Turn
from rules.errors import Refusal
from rules.model.campaign import Campaign
from rules.model.events import Rank
from rules.model.forces import Condition, Fleet, Ship
from rules.wording import listed


def wrecks_near(state: Campaign, fleet: Fleet) -> list[Ship]:
    here = (wreck for wreck in state.wrecks.values() if wreck.at == fleet.at)
    return [] if fleet.warp_weeks else [state.ships[wreck.id] for wreck in here]


def towable(state: Campaign, fleet: Fleet) -> list[Ship]:
    return [
        s for s in wrecks_near(state, fleet) if s.condition is Condition.SALVAGE and not s.station
    ]


def searchable(state: Campaign, fleet: Fleet) -> list[Ship]:
    return [wreck for wreck in wrecks_near(state, fleet) if wreck.manifest]


def tow(turn: Turn, fleet: Fleet, wreck: Ship) -> None:
    state = turn.state
    require_free(state, fleet)
    require_mobile(state, fleet)
    turn.remove(state.wrecks[wreck.id])
    enlist(turn, wreck, fleet)
    text = f"{fleet.name} takes {wreck.name} in tow, at speed -1"
    turn.tell(insiders(state, fleet.faction), "tow", text, rank=Rank.NEWS)


def cast_off(turn: Turn, fleet: Fleet, wreck: Ship) -> None:
    require_free(turn.state, fleet)
    set_adrift(turn, wreck)
    text = f"{fleet.name} casts off {wreck.name}"
    turn.tell(insiders(turn.state, fleet.faction), "cast off", text, rank=Rank.NEWS)


def pick_up(turn: Turn, fleet: Fleet) -> None:
    state = turn.state
    require_free(state, fleet)
    wrecks, rescuers = searchable(state, fleet), state.active_ships(fleet)
    if not wrecks or not rescuers:
        raise Refusal(f"Nothing drifts where {fleet.name} is.")
    rescuer = rescuers[0]
    for wreck in wrecks:
        rescuer = turn.update(rescuer, manifest=with_items(rescuer.manifest, *wreck.manifest))
        turn.update(wreck, manifest=())
        text = f"{rescuer.name} picks up {listed(map(str, wreck.manifest))} from {wreck.name}"
        turn.tell(insiders(state, fleet.faction), "picked up", text, rank=Rank.NEWS)
