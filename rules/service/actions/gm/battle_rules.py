"""What kind of battle is fought: quick or on the map, with what terrain, and to what end."""

from dataclasses import replace

from rules.campaign.battle import standoff
from rules.campaign.battle.ratings import Ratings, suggested_ratings
from rules.campaign.visibility import everyone
from rules.errors import Refusal
from rules.model.base import checked, value
from rules.model.battlefield import Goal, Mission
from rules.model.encounters import Mode, Standoff
from rules.model.forces import Ship
from rules.model.sheet import ShipClass
from rules.service.actions.base import Action, Request
from rules.service.actions.gm.battles import (
    chosen_encounter,
    give_order,
    put_on_the_map,
    require_room,
)
from rules.service.actions.gm.editing import insiders_of, report
from rules.service.actions.gm.refereeing import SetRules
from rules.service.confirming import NeedsConfirmation
from rules.service.view import Ref
from rules.tactical import orders
from rules.wording import count

_HOW = {Mode.QUICK: "quick", Mode.TACTICAL: "fought on the map", None: "as the players choose"}
_MOST_LISTED = 12


@value
class SetBattleMode(Action):
    """For the battle that a fleet waits in, or with no fleet for the campaign."""

    mode: Mode | None  # None leaves it to the players.
    fleet: Ref | None = None

    def apply(self, request: Request) -> None:
        state, tx = request.state, request.tx
        if self.fleet is None:
            tx.update_header(rules=replace(state.rules, battle_mode=self.mode))
            for battle in list(state.standoffs.values()):
                tx.put(standoff.under_house_rule(state, battle))
            report(request, f"Battles are {_HOW[self.mode]}", everyone(state))
            return
        advice = "No battle waits for Fight or Evade. Leave out the fleet to set the campaign's."
        battle = chosen_encounter(request, state.standoffs, self.fleet, advice)
        if self.mode is Mode.TACTICAL:
            require_room(state, battle)
        battle = tx.update(battle, mode=self.mode or Mode.QUICK, is_fixed=self.mode is not None)
        report(request, f"This battle is {_HOW[self.mode]}", standoff.audience(state, battle))


@value
class SetTerrain(Action):
    enabled: bool

    def apply(self, request: Request) -> None:
        request.tx.update_header(rules=replace(request.state.rules, terrain=self.enabled))
        what = "the terrain of their place" if self.enabled else "no terrain"
        report(request, f"New battles on the map have {what}", everyone(request.state))


@value
class PoolSalvos(Action):
    def apply(self, request: Request) -> None:
        SetRules(pooled_salvos=True).apply(request)


@value
class ChooseObjective(Action):
    goal: Goal | None  # None calls it off.
    ship: Ref
    rounds: int = 4

    def apply(self, request: Request) -> None:
        state, ship = request.state, request.view.ship(self.ship)
        mission = None
        if self.goal:
            mission = checked(Mission, goal=self.goal, ship=ship.id, rounds=self.rounds)
        fleet = state.fleet_of(ship.id)
        battle = fleet and state.encounter_of(fleet)
        if battle and battle.id in state.battles:
            give_order(request, battle.id, orders.SetObjective(mission=mission))
        elif isinstance(battle, Standoff) and not ship.is_wreck:
            is_station = ship.sheet_or_template.ship_class is ShipClass.STATION
            if self.goal is Goal.ESCAPE and is_station:
                raise Refusal(
                    f"{ship.name} is a station and cannot get away. Have it hold instead."
                )
            self._prepare(request, battle, mission)
        else:
            raise Refusal(f"{ship.name} is in no battle, nor in one that waits for Fight or Evade.")

    def _prepare(self, request: Request, battle: Standoff, mission: Mission | None) -> None:
        request.tx.encounter = battle.id
        battle = request.tx.update(battle, mission=mission)
        if mission is None:
            report(request, "The battle will have no objective")
            return
        put_on_the_map(request, battle)
        name = request.state.ships[mission.ship].name
        report(request, f"{name} will have to {mission.goal}, in {count(mission.rounds, 'round')}")


def _rerating(ship: Ship, new: Ratings) -> str:
    pairs = (("battle", ship.battle, new.battle), ("speed", ship.speed, new.speed))
    changes = (f"{name} {old:+} → {now:+}" for name, old, now in pairs if old != now)
    return f"{ship.name}: {', '.join(changes)}"


@value
class SuggestRatings(Action):
    """Give a fleet's ships, or every ship, the quick-battle ratings that their sheets suggest."""

    fleet: Ref | None = None
    sure: bool = False

    def apply(self, request: Request) -> None:
        state = request.state
        fleet = None if self.fleet is None else request.view.fleet(self.fleet)
        ships = state.active_ships(*([fleet] if fleet else state.fleets.values()))
        rated = ((ship, suggested_ratings(ship.sheet)) for ship in ships if ship.sheet)
        changes = [(ship, new) for ship, new in rated if new != (ship.battle, ship.speed)]
        if not changes:
            raise Refusal("Every ship with a sheet has the ratings that it suggests.")
        if not self.sure:
            lines = [_rerating(ship, new) for ship, new in changes[:_MOST_LISTED]]
            if more := len(changes) - len(lines):
                lines.append(f"And {more} more. Name a fleet to see its own.")
            then = SuggestRatings(fleet=fleet.id if fleet else None, sure=True)
            raise NeedsConfirmation("Rate these ships by their sheets?", *lines, then=then)
        for ship, new in changes:
            request.tx.update(ship, battle=new.battle, speed=new.speed)
            news = f"{ship.name} is rated battle {new.battle:+}, speed {new.speed:+}"
            report(request, news, insiders_of(request, ship))
