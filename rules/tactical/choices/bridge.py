"""What each station could choose for the coming turn, and which choice is suggested."""

from collections.abc import Collection

from rules.model.battle import BattleState
from rules.model.combatant import Combatant
from rules.model.forces import Station
from rules.tactical import orders
from rules.tactical.choices import plans
from rules.tactical.crew import actions
from rules.tactical.crew.definition import Timing
from rules.tactical.crew.situation import Situation
from rules.tactical.redaction import known_to


def station_options(
    state: BattleState, ship: Combatant, stations: Collection[Station], *, useful: bool = True
) -> list[actions.CrewOption]:
    """Best first, each weighed where the ship will be when it is carried out."""
    if not stations:
        return []
    view = known_to(state, ship)
    before = actions.options(Situation(view, ship), stations, useful=useful)
    after = actions.options(Situation(view, plans.after_move(view, ship)), stations, useful=useful)
    found = [option for option in before if option.action.timing is Timing.BEFORE_MOVING]
    found += [option for option in after if option.action.timing is not Timing.BEFORE_MOVING]
    return sorted(found, key=lambda option: -option.worth)


def suggested_actions(
    state: BattleState, ship: Combatant, stations: Collection[Station]
) -> dict[Station, actions.CrewOption]:
    """The helm and the guns have none, since they choose a plan and a target."""
    crew = [station for station in stations if station not in (Station.HELM, Station.GUNS)]
    return {each.action.station: each for each in reversed(station_options(state, ship, crew))}


def suggestions(
    state: BattleState, ship: Combatant, stations: Collection[Station]
) -> dict[Station, orders.StationChoice]:
    choices: dict[Station, orders.StationChoice] = {
        station: orders.Pass(ship=ship.id, station=station) for station in stations
    }
    for station, option in suggested_actions(state, ship, stations).items():
        choices[station] = orders.ReadyAction.of(option.order)
    if Station.HELM in stations:
        plan = plans.suggested_plan(known_to(state, ship), ship)
        choices[Station.HELM] = orders.SetPlan(ship=ship.id, plan=plan)
    if Station.GUNS in stations:
        choices[Station.GUNS] = orders.SetTarget(ship=ship.id)
    return choices
