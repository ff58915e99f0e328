"""Who may give which orders in a tactical battle, and for which turn."""

from dataclasses import dataclass

from rules import tactical
from rules.campaign.visibility import Viewer
from rules.errors import NotAllowed, Refusal, Settled
from rules.model.battle import BattleState
from rules.model.campaign import Campaign
from rules.model.combatant import Combatant, CrewOrder, Standing
from rules.model.forces import Station
from rules.service.actions.base import Permission, Request
from rules.service.view import Ref, View, pick
from rules.tactical import orders
from rules.tactical.choices.waiting import next_turn_round, undecided
from rules.tactical.ship.checks import character_at, station_of
from rules.wording import listed

PlayerOrder = orders.TurnOrder | orders.AnytimeOrder
# A battle, and the round of a ship's turn. A button has one, so that no press takes two turns.
Moment = tuple[int, int]

NO_BATTLE = "No tactical battle is open. Start one with /battle mode: tactical."
_MOST_NAMED = 4


def moment_of(battle: BattleState, ship: int) -> Moment:
    return battle.id, next_turn_round(battle, ship)


def battle_at(state: Campaign, moment: Moment, ship: int) -> BattleState:
    """The battle, if the ship has yet to finish that round's turn."""
    battle = state.battle(moment[0]) if moment[0] in state.battles else None
    if battle is None or ship not in battle.ships or moment_of(battle, ship) != moment:
        raise Settled
    return battle


def stations_for(order: PlayerOrder) -> tuple[Station, ...]:
    """Those that may give it."""
    match order:
        case CrewOrder() | orders.ReadyAction() if order.action in tactical.ACTIONS:
            return (tactical.ACTIONS[order.action].station,)
        case orders.Pass():
            return (order.station,)
        case orders.Helm() | orders.SetPlan():
            return (Station.HELM,)
        case orders.Ram() | orders.Board():
            return Station.HELM, Station.GUNS
        case orders.Fire() | orders.SetTarget() | orders.Assign() | orders.Aim() | orders.Sortie():
            return (Station.GUNS,)
    return (Station.CAPTAIN,)


def commands(state: Campaign, viewer: Viewer, ship: Combatant) -> bool:
    fleet = state.fleet_of(ship.id)
    return viewer.is_gm or bool(fleet and viewer.commands(fleet))


def may_work(state: Campaign, viewer: Viewer, ship: Combatant, station: Station) -> bool:
    """A fleet's captain may work any station, and anyone on the bridge an NPC's."""
    holder = character_at(ship, station)
    crew = [holder] if holder else ship.officers
    return commands(state, viewer, ship) or any(o.member == viewer.member for o in crew)


def is_captain(state: Campaign, viewer: Viewer, ship: Combatant) -> bool:
    """Of the ship or of its fleet. Where neither has one, anyone on the bridge is."""
    fleet, seated = state.fleet_of(ship.id), character_at(ship, Station.CAPTAIN)
    if fleet and fleet.captains and not seated:
        return viewer.commands(fleet)
    return may_work(state, viewer, ship, Station.CAPTAIN)


def require_station(view: View, ship: Combatant, *stations: Station) -> None:
    """Any one of them will do."""
    if not any(may_work(view.state, view.viewer, ship, station) for station in stations):
        holder = character_at(ship, stations[0]) if view.knows(ship.faction) else None
        whose = f"{holder.name} has the {stations[0]} station" if holder else "You have no post"
        advice = "Take one with /ship station."
        if station_of(ship, view.viewer.member):
            advice = "If they are away, the GM can press it. Your own choices are under Stations."
        elif any(station_of(each, view.viewer.member) for each in _allies_of(view, ship)):
            advice = "Its fleet's captain gives its orders. Your own choices are under Stations."
        raise NotAllowed(f"{whose} on {ship.name}. {advice}")


def _allies_of(view: View, ship: Combatant) -> list[Combatant]:
    battle, _ = find_combatant(view, ship.id)
    return battle.allies(ship)


def workable_stations(view: View, ship: Combatant) -> list[Station]:
    """Someone who may work none is refused."""
    require_station(view, ship, *Station)
    return [station for station in Station if may_work(view.state, view.viewer, ship, station)]


def awaits_plan_from(viewer: Viewer, battle: BattleState, ship: Combatant) -> bool:
    """Whether a plan for the fleet's round is for this ship. Another player's helm is theirs."""
    pilot = character_at(ship, Station.HELM) or character_at(ship, Station.CAPTAIN)
    is_to_move = not ship.moved and next_turn_round(battle, ship.id) == battle.round
    is_ours = pilot is None or pilot.member == viewer.member
    return ship.standing is Standing.MANUAL and is_to_move and is_ours


def _open_battles(state: Campaign) -> list[BattleState]:
    if not state.battles:
        raise Refusal(NO_BATTLE)
    return [state.battle(key) for key in state.battles]


def find_combatant(
    view: View, ref: Ref | None, within: int | None = None
) -> tuple[BattleState, Combatant]:
    """The ship named, or else the viewer's own, with its battle. `within` is a battle's id."""
    battles = [battle for battle in _open_battles(view.state) if within in (None, battle.id)]
    if not battles:
        raise Settled
    ships = {ship.id: ship for battle in battles for ship in battle.ships.values()}
    ship = _own_combatant(view, battles) if ref is None else pick(ref, ships, "ship in this battle")
    return next(battle for battle in battles if ship.id in battle.ships), ship


def _own_combatant(view: View, battles: list[BattleState]) -> Combatant:
    """The viewer's ship whose turn it is; else their bridge; else their first."""
    ships = [(b, s) for b in battles for s in b.ships.values() if s.fighting]
    ships.sort(key=lambda pair: pair[1].id != pair[0].acting)
    aboard = [(b, s) for b, s in ships if station_of(s, view.viewer.member)]
    led = [(b, s) for b, s in ships if commands(view.state, view.viewer, s)]
    if not (own := [(b, s) for b, s in led if s.id == b.acting] or aboard or led):
        raise NotAllowed("You have no ship in this battle. Join a bridge with /ship station.")
    firsts = {battle.id: ship for battle, ship in reversed(own)}
    if len(firsts) > 1:
        names = listed((firsts[key].name for key in sorted(firsts)[:_MOST_NAMED]), "or")
        raise Refusal(f"You are in more than one battle. Say which ship, such as {names}.")
    return own[0][1]


InBattle = tuple[BattleState, Combatant]


def station_at(view: View, moment: Moment, ship: int, station: Station) -> InBattle:
    """For a screen that is about one station's turn."""
    held = find_combatant(view, ship, battle_at(view.state, moment, ship).id)
    require_station(view, held[1], station)
    return held


@dataclass
class OwnStation(Permission[InBattle]):
    """One of these stations, on a ship in battle. Both are as the caller sees them."""

    ship: Ref | None
    stations: tuple[Station, ...]

    def resolve(self, request: Request) -> InBattle:
        battle, ship = find_combatant(request.view, self.ship)
        require_station(request.view, ship, *self.stations)
        return battle, ship


def _for_the_captain(order: PlayerOrder) -> str | None:
    """What it does, if it decides for everyone aboard."""
    match order:
        case orders.Surrender() | orders.AnswerDemand(surrender=True):
            return "surrender"
        case orders.OfferCeasefire() | orders.AnswerCeasefire():
            return "treat with the enemy for"
        case orders.SetStanding() | orders.IfMauled():
            return "give standing orders to"
        case orders.CloseRange():
            return "skip ahead for"
        case orders.GoOn():
            return "go on without a player of"
    return None


def authorized(request: Request, order: PlayerOrder) -> InBattle:
    view = request.view
    battle, ship = find_combatant(view, order.ship)
    decision = _for_the_captain(order)
    is_aboard = station_of(ship, view.viewer.member) is not None
    if decision and is_aboard and not is_captain(view.state, view.viewer, ship):
        raise NotAllowed(f"Only its captain can {decision} {ship.name}.")
    require_station(view, ship, *stations_for(order))
    return battle, ship


def own_choices(view: View, battle: BattleState, ship: Combatant) -> list[Station]:
    """The stations that the ship's turn needs from this viewer. An empty helm is the captain's."""
    viewer, captain = view.viewer, character_at(ship, Station.CAPTAIN)

    def is_own(station: Station) -> bool:
        if holder := character_at(ship, station):
            return holder.member == viewer.member
        if station is Station.GUNS:
            return may_work(view.state, viewer, ship, station)
        return captain.member == viewer.member if captain else is_captain(view.state, viewer, ship)

    return list(filter(is_own, undecided(battle, ship))) if view.knows(ship.faction) else []
