"""Every crew action: listing them, readying one for the ship's turn, and performing it."""

from collections.abc import Collection
from fractions import Fraction
from typing import NamedTuple

from rules.errors import Refusal
from rules.model.combatant import MAX_MESSAGE, Combatant, CrewOrder
from rules.model.forces import Station
from rules.model.rolls import Roll, RollKind
from rules.tactical.context import BattleContext
from rules.tactical.crew import captain, damage_control, engines, medic, psykers, sensors
from rules.tactical.crew.definition import ActionUse, Attempt, CrewAction
from rules.tactical.crew.situation import Situation
from rules.tactical.ship.checks import character_at, is_free, take_action, tell_choice

# Of two actions of equal worth, an officer takes the one that comes first here.
ACTIONS = {
    action.key: action
    for module in (damage_control, engines, medic, captain, sensors, psykers)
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
    free = {each for each in stations if has_station(ship, each) and is_free(ship, each)}
    for action in ACTIONS.values():
        if action.station not in (stations if action.is_free else free) or (
            useful and action.is_free
        ):
            continue
        for use in action.uses(now):
            if use.worth or not useful:
                chance = Fraction(1)
                if action.check:
                    chance = action.check(now.view, ship, action.station, use.subject).chance()
                order = CrewOrder(ship=ship.id, action=action.key, subject=use.subject)
                worth = use.worth * float(chance)
                found.append(CrewOption(order, action, use.label, chance, worth))
    return sorted(found, key=lambda option: -option.worth)


def is_free_action(key: str) -> bool:
    return key in ACTIONS and ACTIONS[key].is_free


def free_orders(now: Situation, stations: Collection[Station]) -> list[CrewOrder]:
    """The free actions that are worth taking."""
    return [
        CrewOrder(ship=now.ship.id, action=action.key, subject=use.subject)
        for action in ACTIONS.values()
        if action.is_free and action.station in stations
        for use in action.uses(now)
        if use.worth
    ]


def _action_aboard(ship: Combatant, order: CrewOrder) -> CrewAction:
    action = ACTIONS.get(order.action)
    if action is None or not has_station(ship, action.station):
        raise Refusal(f"Nobody aboard {ship.name} can do that. Choose another action.")
    return action


def best_use(
    battle: BattleContext, ship: Combatant, order: CrewOrder
) -> tuple[CrewAction, ActionUse]:
    """The use that the order names, or else the best. It is refused if none is possible now."""
    action = _action_aboard(ship, order)
    if len(order.message) > MAX_MESSAGE:
        raise Refusal(f"Keep the message to {MAX_MESSAGE} characters.")
    uses = action.uses(Situation.of(battle.state, ship))
    matching = [use for use in uses if order.subject in (None, use.subject)]
    if not matching:
        raise Refusal(
            f"{action.name} is not possible now. {action.summary} Stations lists what is."
        )
    return action, max(matching, key=lambda use: use.worth)


def perform(battle: BattleContext, ship: Combatant, order: CrewOrder) -> None:
    action, use = best_use(battle, ship, order)
    if not action.is_free:
        take_action(ship, action.station)
    rolls: tuple[Roll, ...] = ()
    degrees = 0
    if action.check:
        check = action.check(battle.state, ship, action.station, use.subject)
        roll, degrees = check.make(battle, ship, RollKind.CREW_ACTION, action.name)
        rolls = (roll,)
    attempt = Attempt(battle, ship, action, use.subject, degrees, order.message, rolls)
    if degrees >= 0:
        action.rule(attempt)
        return
    attempt.tell(f"{ship.name}: {action.name} fails")
    if action.on_failure:
        action.on_failure(attempt)


def ready(battle: BattleContext, ship: Combatant, order: CrewOrder) -> None:
    """Save it for its place in the ship's turn, instead of its station's earlier choice."""
    action = _action_aboard(ship, order)
    if action.station in ship.acted:
        raise Refusal(f"The {action.station} station has acted this round.")
    cancel(ship, action.station)
    ship.queued, ship.passed = (*ship.queued, order), ship.passed - {action.station}
    tell_choice(battle, ship, action.station, f"readies {action.name}")


def cancel(ship: Combatant, station: Station) -> None:
    ship.queued = tuple(order for order, action in queued(ship) if action.station is not station)


def queued(ship: Combatant) -> list[tuple[CrewOrder, CrewAction]]:
    """A file may name an action that does not exist, and that one is left out."""
    return [(order, ACTIONS[order.action]) for order in ship.queued if order.action in ACTIONS]
