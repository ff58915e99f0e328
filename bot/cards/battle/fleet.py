"""Orders for a whole fleet at once: this round's plans, and standing orders."""

from bot.cards.battle.bridge import STANDING_ORDERS
from bot.cards.card import Button, Card, Emphasis, Line, Menu, Option, Panel
from rules.model.battle import BattleState
from rules.model.combatant import Combatant, Standing
from rules.service.actions.player.battle_permissions import awaits_plan_from, moment_of
from rules.service.actions.player.tactics import FleetCommand
from rules.service.view import View
from rules.tactical import orders
from rules.tactical.choices.waiting import next_turn_round

_PLANS = {
    Standing.ATTACK: "All attack",
    Standing.KEEP_AWAY: "All keep away",
    Standing.BOARD: "All board",
}
_IF_MAULED = {
    Standing.KEEP_AWAY: "keep away",
    Standing.FLEE: "break off",
    Standing.MANUAL: "stop and ask me",
    None: "carry on",
}


def _line(battle: BattleState, ship: Combatant) -> Line:
    if ship.standing is not Standing.MANUAL:
        text = f"standing orders to {ship.standing}"
    elif ship.plan:
        text = f"will {ship.plan}"
    else:
        has_gone = ship.moved or next_turn_round(battle, ship.id) > battle.round
        text = "has moved" if has_gone else "needs a plan"
    fallback = f"; at half hull, {_IF_MAULED[ship.if_mauled]}" if ship.if_mauled else ""
    return Line(text + fallback, lead=ship.name)


def fleet_of(battle: BattleState, named: Combatant) -> list[Combatant]:
    ships = (battle.ships[key] for key in battle.order)
    return [ship for ship in ships if ship.fleet == named.fleet and ship.fighting] or [named]


def fleet_card(
    view: View, battle: BattleState, fleet: list[Combatant], links: list[Button | Menu]
) -> Card:
    flagship = max(fleet, key=lambda ship: (bool(ship.officers), ship.sheet.max_hull))
    hint = Line("Each ship fits its plan to the battle as it stands when its turn comes.")
    panel = Panel("All ships", [hint], items=[[_line(battle, ship)] for ship in fleet])

    def for_all(
        order: orders.SetPlan | orders.SetStanding | orders.IfMauled, *, escorts: bool = False
    ) -> FleetCommand:
        return FleetCommand(moment=moment_of(battle, order.ship), order=order, escorts_only=escorts)

    card = Card([panel])
    if first := next((ship for ship in fleet if awaits_plan_from(view.viewer, battle, ship)), None):
        card.controls += [
            Button(
                label,
                for_all(orders.SetPlan(ship=first.id, plan=plan)),
                Emphasis.PRIMARY if plan is Standing.ATTACK else Emphasis.SECONDARY,
            )
            for plan, label in _PLANS.items()
        ]
    scopes = {"Escorts": True, "All": False} if len(fleet) > 1 else {"All": False}
    standing_orders = [
        Option(
            f"{scope}: {standing}",
            for_all(orders.SetStanding(ship=flagship.id, standing=standing), escorts=escorts),
            f"{meaning}. You keep {flagship.name}" if escorts else meaning,
        )
        for scope, escorts in scopes.items()
        for standing, meaning in STANDING_ORDERS.items()
    ]
    fallbacks = [
        Option(f"At half hull, {label}", for_all(orders.IfMauled(ship=flagship.id, instead=to)))
        for to, label in _IF_MAULED.items()
    ]
    card.controls += [
        *links,
        Menu("Standing orders, for every round", standing_orders),
        Menu("If a ship is mauled before its turn", fallbacks),
    ]
    return card
