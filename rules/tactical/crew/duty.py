"""Listing, queueing and performing crew actions."""

from collections.abc import Collection
from fractions import Fraction
from typing import NamedTuple

from rules.errors import Refusal
from rules.events.base import Rank
from rules.model.combatant import MAX_MESSAGE, Combatant, CrewOrder
from rules.model.forces import Station
from rules.model.rolls import Roll, RollKind
from rules.tactical.context import BattleContext
from rules.tactical.crew import captain, engines, medic, psykers, sensors
from rules.tactical.crew.action import Attempt, CrewAction, Prospect, Situation
from rules.tactical.redaction import known_to
from rules.tactical.ship.checks import character_at, is_free, take_action, who_at

# Of two actions of equal worth, an officer takes the one that comes first here.
ACTIONS = {
    action.key: action
    for module in (engines, medic, captain, sensors, psykers)
    for action in vars(module).values()
    if isinstance(action, CrewAction)
}


class CrewOption(NamedTuple):
    order: CrewOrder
    action: CrewAction
    label: str  # Its subject, if it has one.
    chance: Fraction
    worth: float  # With the chance counted in.


def has_station(ship: Combatant, station: Station) -> bool:
    aboard = {Station.ASTROPATH: ship.sheet.astropath, Station.NAVIGATOR: ship.sheet.navigator}
    return aboard.get(station, True) or character_at(ship, station) is not None


def options(
    now: Situation, stations: Collection[Station], *, useful: bool = True
) -> list[CrewOption]:
    """What the stations can do, best first. A free action is never a station's useful choice."""
    ship, found = now.ship, []
    free = {
        station for station in stations if has_station(ship, station) and is_free(ship, station)
    }
    for action in ACTIONS.values():
        is_open = (
            not useful and action.station in stations if action.is_free else action.station in free
        )
        for offer in action.offers(now) if is_open else ():
            if offer.worth or not useful:
                chance = Fraction(1)
                if action.check:
                    chance = action.check(now.view, ship, action.station, offer.subject).chance()
                order = CrewOrder(ship=ship.id, action=action.key, subject=offer.subject)
                found.append(
                    CrewOption(order, action, offer.label, chance, offer.worth * float(chance))
                )
    return sorted(found, key=lambda option: -option.worth)


def is_free_action(key: str) -> bool:
    return key in ACTIONS and ACTIONS[key].is_free


def free_orders(now: Situation, stations: Collection[Station]) -> list[CrewOrder]:
    """The free actions that are worth taking."""
    return [
        CrewOrder(ship=now.ship.id, action=action.key, subject=offer.subject)
        for action in ACTIONS.values()
        if action.is_free and action.station in stations
        for offer in action.offers(now)
        if offer.worth
    ]


def _action_aboard(ship: Combatant, order: CrewOrder) -> CrewAction:
    action = ACTIONS.get(order.action)
    if action is None or not has_station(ship, action.station):
        raise Refusal(f"Nobody aboard {ship.name} can do that. Choose another action.")
    return action


def _checked(
    battle: BattleContext, ship: Combatant, order: CrewOrder
) -> tuple[CrewAction, Prospect]:
    action = _action_aboard(ship, order)
    if len(order.message) > MAX_MESSAGE:
        raise Refusal(f"Keep the message to {MAX_MESSAGE} characters.")
    offers = action.offers(Situation(known_to(battle.state, ship), ship))
    matching = [offer for offer in offers if order.subject in (None, offer.subject)]
    if not matching:
        raise Refusal(
            f"{action.name} is not possible now. {action.summary} Stations lists what is."
        )
    return action, max(matching, key=lambda offer: offer.worth)


def perform(battle: BattleContext, ship: Combatant, order: CrewOrder) -> None:
    action, offer = _checked(battle, ship, order)
    if not action.is_free:
        take_action(ship, action.station)
    rolls: tuple[Roll, ...] = ()
    degrees = 0
    if action.check:
        check = action.check(battle.state, ship, action.station, offer.subject)
        roll, degrees = check.make(battle, ship, RollKind.CREW_ACTION, action.name)
        rolls = (roll,)
    attempt = Attempt(battle, ship, action, offer.subject, degrees, order.message, rolls)
    if degrees >= 0:
        action.rule(attempt)
        return
    attempt.tell(f"{ship.name}: {action.name} fails")
    if action.on_failure:
        action.on_failure(attempt)


def queue(battle: BattleContext, ship: Combatant, order: CrewOrder) -> None:
    """Keep an action that is possible from where the ship is now."""
    _checked(battle, ship, order)
    keep(battle, ship, order)


def keep(battle: BattleContext, ship: Combatant, order: CrewOrder) -> None:
    """Save it for its place in the ship's turn, instead of its station's earlier choice."""
    action = _action_aboard(ship, order)
    if action.station in ship.acted:
        raise Refusal(f"The {action.station} station has acted this round.")
    cancel(ship, action.station)
    ship.queued, ship.passed = (*ship.queued, order), ship.passed - {action.station}
    text = f"{who_at(ship, action.station)} readies {action.name}"
    battle.note(text, ship, rank=Rank.STEP, private=True)


def cancel(ship: Combatant, station: Station) -> None:
    ship.queued = tuple(order for order, action in queued(ship) if action.station is not station)


def queued(ship: Combatant) -> list[tuple[CrewOrder, CrewAction]]:
    """A file may name an action that does not exist, and that one is left out."""
    return [(order, ACTIONS[order.action]) for order in ship.queued if order.action in ACTIONS]
