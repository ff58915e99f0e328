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
from rules.tactical.redaction import known_to


class Deed(NamedTuple):
    name: str
    stations: tuple[Station, ...]  # Any of them may order it.
    key: str = ""  # Of a crew action.


class DeedTarget(NamedTuple):
    name: str
    id: int


_HELM_OR_GUNS = (Station.HELM, Station.GUNS)
RAM, BOARD = Deed("Ram", _HELM_OR_GUNS), Deed("Board", _HELM_OR_GUNS)
SABOTAGE = Deed("Board to sabotage", _HELM_OR_GUNS)
END_TURN, SURRENDER = Deed("End turn", (Station.CAPTAIN,)), Deed("Surrender", (Station.CAPTAIN,))
CEASEFIRE = Deed("Offer a ceasefire", (Station.CAPTAIN,))
_CAPTAINS: dict[Deed, type[EndTurn | Surrender | OfferCeasefire]] = {
    END_TURN: EndTurn,
    SURRENDER: Surrender,
    CEASEFIRE: OfferCeasefire,
}
_CONTACT = (RAM, BOARD, SABOTAGE)
DEEDS = (
    *(Deed(action.name, (action.station,), action.key) for action in ACTIONS.values()),
    *_CONTACT,
    *_CAPTAINS,
)


def subjects(state: BattleState, ship_id: int, deed: Deed) -> list[DeedTarget]:
    """What a deed could be done to: enemies, weapons, components or fires."""
    ship = state.ships[ship_id]
    view = known_to(state, ship)
    if deed in _CONTACT:
        enemies = sorted(view.enemies(ship), key=lambda enemy: distance(view, ship, enemy))
        return [DeedTarget(enemy.name, enemy.id) for enemy in enemies]
    uses = ACTIONS[deed.key].uses(Situation(view, ship)) if deed.key else ()
    return [DeedTarget(use.label, use.subject) for use in uses if use.label]


def order_for(
    state: BattleState, ship: int, deed: Deed, subject: int | None, message: str
) -> CrewOrder | Ram | Board | EndTurn | Surrender | OfferCeasefire:
    if deed.key:
        return CrewOrder(ship=ship, action=deed.key, subject=subject, message=message)
    if deed in _CAPTAINS:
        return _CAPTAINS[deed](ship=ship)
    if not (near := subjects(state, ship, deed)):
        raise Refusal("No enemy is in sight.")
    target = near[0].id if subject is None else subject
    if deed is RAM:
        return Ram(ship=ship, target=target)
    return Board(ship=ship, target=target, sabotage=deed is SABOTAGE)
