"""What /crew can order by name: each crew action, and ramming, boarding and the captain's calls."""

from typing import NamedTuple

from rules.errors import Refusal
from rules.model.battle import BattleState
from rules.model.combatant import CrewOrder
from rules.model.forces import Station
from rules.tactical.crew.actions import ACTIONS
from rules.tactical.crew.situation import Situation
from rules.tactical.geometry import distance
from rules.tactical.orders import Board, EndTurn, OfferCeasefire, Ram, Surrender


class NamedOrder(NamedTuple):
    name: str
    stations: tuple[Station, ...]  # Any of them may order it.
    key: str = ""  # Of a crew action.


class NamedTarget(NamedTuple):
    name: str
    id: int


_HELM_OR_GUNS = (Station.HELM, Station.GUNS)
RAM, BOARD = NamedOrder("Ram", _HELM_OR_GUNS), NamedOrder("Board", _HELM_OR_GUNS)
SABOTAGE = NamedOrder("Board to sabotage", _HELM_OR_GUNS)
END_TURN = NamedOrder("End turn", (Station.CAPTAIN,))
SURRENDER = NamedOrder("Surrender", (Station.CAPTAIN,))
CEASEFIRE = NamedOrder("Offer a ceasefire", (Station.CAPTAIN,))
_CAPTAINS: dict[NamedOrder, type[EndTurn | Surrender | OfferCeasefire]] = {
    END_TURN: EndTurn,
    SURRENDER: Surrender,
    CEASEFIRE: OfferCeasefire,
}
_CONTACT = (RAM, BOARD, SABOTAGE)
ALL = (
    *(NamedOrder(action.name, (action.station,), action.key) for action in ACTIONS.values()),
    *_CONTACT,
    *_CAPTAINS,
)


def subjects(state: BattleState, ship_id: int, named: NamedOrder) -> list[NamedTarget]:
    """What it could be done to: enemies, weapons, components or fires."""
    ship = state.ships[ship_id]
    now = Situation.of(state, ship)
    if named in _CONTACT:
        enemies = sorted(now.view.enemies(ship), key=lambda enemy: distance(state, ship, enemy))
        return [NamedTarget(enemy.name, enemy.id) for enemy in enemies]
    uses = ACTIONS[named.key].uses(now) if named.key else ()
    return [NamedTarget(use.label, use.subject) for use in uses if use.label]


def order_for(
    state: BattleState, ship: int, named: NamedOrder, subject: int | None, message: str
) -> CrewOrder | Ram | Board | EndTurn | Surrender | OfferCeasefire:
    if named.key:
        return CrewOrder(ship=ship, action=named.key, subject=subject, message=message)
    if named in _CAPTAINS:
        return _CAPTAINS[named](ship=ship)
    if not (near := subjects(state, ship, named)):
        raise Refusal("No enemy is in sight.")
    target = near[0].id if subject is None else subject
    if named is RAM:
        return Ram(ship=ship, target=target)
    return Board(ship=ship, target=target, sabotage=named is SABOTAGE)
