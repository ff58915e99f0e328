"""The GM's hand in a tactical battle."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import islice
from typing import TypeVar

from rules.campaign.battle import npc_attacks, standoff, tactical_battle
from rules.campaign.visibility import watchers
from rules.errors import Refusal
from rules.events.base import Rank
from rules.model.base import value
from rules.model.campaign import Campaign, Encounter
from rules.model.combatant import Heading
from rules.model.encounters import Mode, Standoff
from rules.service.actions.base import Action, Request
from rules.service.actions.gm.editing import report
from rules.service.actions.player.battle_permissions import NO_BATTLE, find_combatant
from rules.service.view import Ref
from rules.tactical import orders
from rules.tactical.ship.stats import is_lurking
from rules.wording import listed

E = TypeVar("E", bound=Encounter)
_MOST_NAMED = 4


def chosen_encounter(
    request: Request, among: Mapping[int, E], fleet: Ref | None, if_none: str
) -> E:
    """The encounter that the named fleet is in, or else the only one."""
    state = request.state
    if not among:
        raise Refusal(if_none)
    if fleet is not None:
        named = request.view.fleet(fleet)
        if (encounter := state.encounter_of(named)) is None or encounter.id not in among:
            raise Refusal(f"{named.name} is in no such battle or landing. See /status.")
        key = encounter.id
    elif len(among) > 1:
        names = (state.fleets_in(each)[0].name for each in islice(among.values(), _MOST_NAMED))
        raise Refusal(f"More than one is open. Name a fleet in it, such as {listed(names, 'or')}.")
    else:
        [key] = among
    request.tx.encounter = key
    return among[key]


def _battle_with(request: Request, fleet: Ref | None) -> int:
    return chosen_encounter(request, request.state.battles, fleet, NO_BATTLE).id


def give_order(request: Request, battle: int, order: orders.GmOrder) -> None:
    tactical_battle.play(request.tx, battle, order)
    npc_attacks.launch_all(request.tx)


def require_room(state: Campaign, battle: Standoff) -> None:
    tactical_battle.require_fit(state, (standoff.fleets_of(state, side) for side in battle.sides))


def put_on_the_map(request: Request, battle: Standoff) -> Standoff:
    """Fix a battle that waits for an answer as a tactical one."""
    require_room(state := request.state, battle)
    if battle.mode is Mode.QUICK:
        report(request, "The battle will be fought on the map", standoff.audience(state, battle))
    return request.tx.update(battle, mode=Mode.TACTICAL, is_fixed=True)


@value
class SetUpBattle(Action):
    """Make the battle that waits for an answer a tactical one, with the GM's opening."""

    distance: int | None = None
    surprised: Ref | None = None
    silent: Ref | None = None
    fleet: Ref | None = None

    def apply(self, request: Request) -> None:
        state, view = request.state, request.view
        advice = "Use this while a battle waits for Fight or Evade. Open one with /battle."
        battle = chosen_encounter(request, state.standoffs, self.fleet, advice)
        battle = put_on_the_map(request, battle)
        battle = replace(battle, distance=self.distance or battle.distance)
        if self.surprised is not None:
            ships = view.fleet(self.surprised).ships
            sides = [at for at, side in enumerate(battle.sides) if not side.ships.isdisjoint(ships)]
            if not sides:
                raise Refusal("That fleet is on neither side.")
            battle = replace(battle, surprised=sides[0])
        if self.silent is not None:
            ship = view.ship(self.silent)
            if not any(ship.id in side.ships for side in battle.sides):
                raise Refusal(f"{ship.name} is on neither side.")
            battle = replace(battle, silent=battle.silent | {ship.id})
        request.tx.put(battle)
        distance = f"{battle.distance} VU" if battle.distance else "a rolled distance"
        report(request, f"The battle will open at {distance}")
        if battle.surprised is not None:
            side = state.factions[battle.sides[battle.surprised].faction]
            report(request, f"{side.name} is surprised")
        if silent := listed(state.ships[ship].name for ship in sorted(battle.silent)):
            report(request, f"On silent running: {silent}")


@value
class PlaceShip(Action):
    ship: Ref
    x: int
    y: int
    heading: Heading

    def apply(self, request: Request) -> None:
        battle, ship = find_combatant(request.view, self.ship)
        move = orders.Reposition(ship=ship.id, x=self.x, y=self.y, heading=self.heading)
        give_order(request, battle.id, move)


@value
class SkipTurn(Action):
    fleet: Ref | None = None

    def apply(self, request: Request) -> None:
        give_order(request, _battle_with(request, self.fleet), orders.Skip())


@value
class RemoveFromBattle(Action):
    ship: Ref

    def apply(self, request: Request) -> None:
        battle, ship = find_combatant(request.view, self.ship)
        give_order(request, battle.id, orders.Remove(ship=ship.id))


@value
class FinishByAutopilot(Action):
    fleet: Ref | None = None

    def apply(self, request: Request) -> None:
        tx, state, key = request.tx, request.state, _battle_with(request, self.fleet)
        onlookers = watchers(state, *state.fleets_in(state.battles[key]))
        tx.note(onlookers, "The GM hands the battle to the autopilot", rank=Rank.NEWS)
        lurking = filter(is_lurking, state.battle(key).ships.values())
        tactical_battle.hand_to_autopilot(tx, key, lurking)
        while key in state.battles:  # A battle's rounds are limited.
            tactical_battle.play_default(tx, key)
        npc_attacks.launch_all(tx)


@value
class EndBattle(Action):
    fleet: Ref | None = None

    def apply(self, request: Request) -> None:
        give_order(request, _battle_with(request, self.fleet), orders.StopBattle())
