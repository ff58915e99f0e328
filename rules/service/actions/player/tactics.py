"""Orders in a tactical battle."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar, Self

from rules.campaign.battle import npc_attacks, tactical_battle
from rules.campaign.visibility import Viewer, insiders
from rules.errors import Refusal, Settled
from rules.events.base import Event, Rank
from rules.events.tactical.crew import StationChose
from rules.model.base import recast, value
from rules.model.battle import BattleState
from rules.model.combatant import Combatant, Maneuver, Standing
from rules.model.forces import Station
from rules.names import find
from rules.service.actions.base import Order, Permission, PlayerAction, Request
from rules.service.actions.player.battle_permissions import (
    InBattle,
    Moment,
    OwnStation,
    PlayerOrder,
    authorized,
    awaits_plan_from,
    battle_at,
    commands,
    find_combatant,
    is_captain,
    moment_of,
    own_choices,
    stations_for,
)
from rules.service.confirming import NeedsConfirmation
from rules.service.view import Ref
from rules.tactical import orders
from rules.tactical.choices import attacks, named_orders
from rules.tactical.choices.bridge import suggestions
from rules.tactical.choices.waiting import undecided
from rules.tactical.ship import stats
from rules.tactical.ship.checks import station_of
from rules.wording import some


def _ask_first(request: Request, given: Sequence[PlayerOrder], *, then: Order) -> None:
    """Have the caller confirm orders that give up a ship, or that take other players' turns."""
    ships = [authorized(request, order)[1] for order in given]
    others = [o.name for s in ships for o in s.officers if o.member != request.viewer.member]
    whom = f"{some(others)} will have no say" if others else ""
    match given[0]:
        case orders.Surrender() | orders.AnswerDemand(surrender=True):
            cost = "It becomes the enemy's prize, with all aboard."
            raise NeedsConfirmation(f"Surrender {ships[0].name}?", cost, then=then)
        case orders.SetStanding(standing=standing) if whom and standing is not Standing.MANUAL:
            question = f"Hand {some(ship.name for ship in ships)} to the autopilot?"
            raise NeedsConfirmation(question, f"{whom} until you take it back.", then=then)
        case orders.CloseRange() if whom:
            cost = f"{whom} until someone could shoot."
            raise NeedsConfirmation("Skip ahead?", cost, then=then)


def give(request: Request, *given: PlayerOrder) -> None:
    for order in given:
        battle, ship = authorized(request, order)
        if battle.id not in request.state.battles:  # An earlier one of these orders has ended it.
            break
        request.tx.encounter = battle.id
        if isinstance(order, orders.EndTurn):
            text = f"{ship.name} has no more orders"
            request.tx.note(insiders(request.state, ship.faction), text, rank=Rank.STEP)
        tactical_battle.play(request.tx, battle.id, order)
    request.tx.events[:] = [_credited(each, request.viewer) for each in request.tx.events]
    npc_attacks.launch_all(request.tx)


def _credited(event: Event, presser: Viewer) -> Event:
    """The rules know whose station a choice is for, but not who made it."""
    if isinstance(event, StationChose) and event.officer and event.officer.member != presser.member:
        return replace(event, is_by_another=True)
    return event


def _with_own_station(request: Request, held: InBattle, order: PlayerOrder) -> list[PlayerOrder]:
    """Some orders are also the choice of the station that gives them, which is not asked again."""
    battle, ship = held
    own, open_stations = station_of(ship, request.viewer.member), undecided(battle, ship)
    if own is None or own not in open_stations:
        return [order]
    is_turn = battle.acting == ship.id
    match order:
        case orders.SetPlan() if own is Station.GUNS and Station.HELM in open_stations:
            return [orders.SetTarget(ship=ship.id), order]
        case orders.EndTurn() if is_turn and not stats.must_move(ship):
            return [order, orders.Pass(ship=ship.id, station=own)]
        case orders.GoOn() if is_turn:
            suggested = suggestions(battle, ship, [own])[own]
            return [suggested, order] if len(open_stations) > 1 else [suggested]
    return [order]


@value
class Command(PlayerAction[InBattle]):
    """Any order, for the turn that its button was posted for."""

    is_sure: ClassVar[bool] = False
    moment: Moment
    order: PlayerOrder

    @classmethod
    def of(cls, battle: BattleState, order: PlayerOrder) -> Self:
        return cls(moment=moment_of(battle, order.ship), order=order)

    def needs(self, request: Request) -> Permission[InBattle]:
        battle_at(request.state, self.moment, self.order.ship)
        return OwnStation(self.order.ship, stations_for(self.order))

    def apply(self, request: Request, held: InBattle) -> None:
        if not self.is_sure:
            _ask_first(request, [self.order], then=recast(self, ConfirmedCommand))
        give(request, *_with_own_station(request, held, self.order))


@value
class ConfirmedCommand(Command):
    is_sure: ClassVar[bool] = True


@value
class FleetCommand(PlayerAction[InBattle]):
    """One order for every ship of a fleet, or for all but the one that it names."""

    moment: Moment
    order: orders.SetPlan | orders.SetStanding | orders.IfMauled | orders.CloseRange
    escorts_only: bool = False
    is_sure: bool = False

    def needs(self, request: Request) -> Permission[InBattle]:
        battle_at(request.state, self.moment, self.order.ship)
        return OwnStation(self.order.ship, stations_for(self.order))

    def apply(self, request: Request, held: InBattle) -> None:
        battle, named = held
        state, viewer = request.view.state, request.viewer
        ships = [
            ship
            for ship in battle.ships.values()
            if ship.fleet == named.fleet and ship.fighting and self._suits(battle, ship, viewer)
            if (not self.escorts_only if ship is named else commands(state, viewer, ship))
        ]
        if not ships:
            raise Settled("No ship of yours is left to take that order.")
        # The ship whose turn it is goes last, since play runs on as soon as it has its orders.
        ships.sort(key=lambda ship: ship.id == battle.acting)
        given = [replace(self.order, ship=ship.id) for ship in ships]
        if not self.is_sure:
            _ask_first(request, given, then=replace(self, is_sure=True))
        give(request, *given)

    def _suits(self, battle: BattleState, ship: Combatant, viewer: Viewer) -> bool:
        match self.order:
            case orders.SetPlan():
                return awaits_plan_from(viewer, battle, ship)
            case orders.CloseRange():  # It takes no cripple back into the fight.
                is_fit = ship.id == self.order.ship or ship.sheet.hull > 0
                return is_fit and ship.standing is Standing.MANUAL
        return True


@value
class TakeSuggestion(PlayerAction[InBattle]):
    """The suggested choice for whoever presses it: aboard this ship, or else for their own."""

    moment: Moment
    ship: int

    def needs(self, request: Request) -> Permission[InBattle]:
        view, (key, round_number) = request.view, self.moment
        battle, shown = find_combatant(view, self.ship, key)
        seats = (ship for ship in battle.ships.values() if station_of(ship, view.viewer.member))
        own = next(seats, shown)
        if own is shown or is_captain(view.state, view.viewer, shown):
            battle_at(view.state, self.moment, shown.id)
            if own is shown or own_choices(view, battle, shown):
                return OwnStation(shown.id, tuple(Station))
        comes_earlier = battle.order.index(own.id) < battle.order.index(shown.id)
        battle_at(view.state, (key, round_number + comes_earlier), own.id)
        return OwnStation(own.id, tuple(Station))

    def apply(self, request: Request, held: InBattle) -> None:
        battle, ship = held
        if not (stations := own_choices(request.view, battle, ship)):
            raise Refusal(f"{ship.name} needs no more from you this turn. See Stations to change.")
        give(request, *suggestions(battle, ship, stations).values())


@value
class Volley(PlayerAction[InBattle]):
    """Fire by an assignment from `choices.attacks`."""

    moment: Moment
    ship: int
    assignment: str
    aim: tuple[int, int] | None = None  # As in `orders.Aim`: a target, and its component.

    def needs(self, request: Request) -> Permission[InBattle]:
        battle_at(request.state, self.moment, self.ship)
        return OwnStation(self.ship, (Station.GUNS,))

    def apply(self, request: Request, _: InBattle) -> None:
        ship, battle = self.ship, battle_at(request.state, self.moment, self.ship)
        if not (shots := attacks.shots(battle, ship, self.assignment)):
            raise Settled("No weapon can fire so now. /status shows the board.")
        given: list[PlayerOrder] = []
        if self.aim:
            given.append(orders.Aim(ship=ship, target=self.aim[0], component=self.aim[1]))
        given += (recast(shot, orders.Assign, ship=ship) for shot in shots)
        give(request, *given, orders.Fire(ship=ship))


BoardOrder = Command | FleetCommand | TakeSuggestion | Volley  # What a battle's buttons give.


@value
class Steer(PlayerAction[InBattle]):
    distance: int
    turn: int = 0
    maneuver: Maneuver = Maneuver.BASIC
    early: int = 1
    last_turn: int | None = None
    ship: Ref | None = None

    def needs(self, request: Request) -> Permission[InBattle]:
        return OwnStation(self.ship, (Station.HELM,))

    def apply(self, request: Request, held: InBattle) -> None:
        _, ship = held
        give(request, recast(self, orders.Helm, ship=ship.id))


@value
class Shoot(PlayerAction[InBattle]):
    target: Ref
    weapon: str | None = None
    ship: Ref | None = None

    def needs(self, request: Request) -> Permission[InBattle]:
        return OwnStation(self.ship, (Station.GUNS,))

    def apply(self, request: Request, held: InBattle) -> None:
        battle, ship = held
        weapons = ship.sheet.weapons
        weapon = weapons.index(find(self.weapon, weapons, "weapon")) if self.weapon else None
        _, target = find_combatant(request.view, self.target, battle.id)
        give(request, orders.Fire(ship=ship.id, target=target.id, weapon=weapon))


@value
class Crew(PlayerAction[InBattle]):
    """A crew action by name. Ramming and boarding are asked for the same way."""

    action: str
    subject: str | None = None
    message: str = ""
    ship: Ref | None = None

    def needs(self, request: Request) -> Permission[InBattle]:
        return OwnStation(self.ship, find(self.action, named_orders.ALL, "crew action").stations)

    def apply(self, request: Request, held: InBattle) -> None:
        battle, ship = held
        named = find(self.action, named_orders.ALL, "crew action")
        subjects = named_orders.subjects(battle, ship.id, named)
        if self.subject and not subjects:
            raise Refusal(f"{named.name} has nothing to choose from now.")
        subject = find(self.subject, subjects, "choice for that").id if self.subject else None
        order = named_orders.order_for(battle, ship.id, named, subject, self.message)
        Command.of(battle, order).apply(request, held)


@value
class GiveStanding(PlayerAction[InBattle]):
    standing: Standing
    ship: Ref | None = None
    every_ship: bool = False

    def needs(self, request: Request) -> Permission[InBattle]:
        return OwnStation(self.ship, (Station.CAPTAIN,))

    def apply(self, request: Request, held: InBattle) -> None:
        battle, ship = held
        order = orders.SetStanding(ship=ship.id, standing=self.standing)
        kind = FleetCommand if self.every_ship else Command
        kind(moment=moment_of(battle, ship.id), order=order).apply(request, held)
