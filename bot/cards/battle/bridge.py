"""A player's private panel: what their station can choose for the ship's turn, with the chances."""

from collections.abc import Sequence

from bot.cards.battle import guns, helm
from bot.cards.card import Button, Card, Emphasis, Line, Menu, Option, Panel
from rules.model.battle import BattleState
from rules.model.combatant import Combatant, Standing
from rules.model.forces import Station
from rules.service.actions.player.battle_permissions import is_captain, workable_stations
from rules.service.actions.player.tactics import Command
from rules.service.view import View
from rules.tactical import orders
from rules.tactical.choices import plans
from rules.tactical.choices.bridge import station_options
from rules.tactical.crew.actions import CrewOption, queued
from rules.tactical.ship.checks import character_at, station_of
from rules.tactical.turn import ceasefire
from rules.wording import percent

_MOST_BUTTONS = 3
STANDING_ORDERS = {
    Standing.ATTACK: "Close and fight",
    Standing.SCREEN: "Stay by the other ships, and fight",
    Standing.KEEP_AWAY: "Fight from where it is safest",
    Standing.BOARD: "Come alongside and board",
    Standing.FLEE: "Open the range and disengage",
    Standing.MANUAL: "Take back the helm",
}


def option_name(option: CrewOption, *, is_brief: bool = False) -> str:
    name = option.action.name
    return f"{name}: {option.label}" if option.label and not is_brief else name


def bridge_card(view: View, battle: BattleState, ship: Combatant, back: list[Button]) -> Card:
    state, viewer = view.state, view.viewer
    own = station_of(ship, viewer.member)
    options = station_options(battle, ship, workable_stations(view, ship), useful=False)
    card = Card([Panel(f"{ship.name}: {own or 'bridge'}")])
    if own is Station.GUNS:
        guns.offer_targets(card, battle, ship)
    elif own not in (None, Station.HELM) and own not in ship.acted:
        _offer_actions(card, battle, [o for o in options if o.action.station is own])
    is_captains = is_captain(state, viewer, ship)
    if own is Station.HELM or (is_captains and not character_at(ship, Station.HELM)):
        _offer_plans(card, battle, ship)
    if own and own not in ship.passed | ship.acted:
        stand_by = Command.of(battle, orders.Pass(ship=ship.id, station=own))
        card.controls.append(Button("Hold fire" if own is Station.GUNS else "Stand by", stand_by))
    card.controls += back
    card.panels[0].lines += _chosen(battle, ship, own)
    if options:
        options.sort(key=lambda option: option.action.station is not own)
        card.controls.append(Menu("Any action", [_option(battle, each) for each in options]))
    if is_captains:
        card.controls.append(_command_menu(battle, ship))
    return card


def _ready(battle: BattleState, option: CrewOption) -> Command:
    return Command.of(battle, orders.ReadyAction.of(option.order))


def _option(battle: BattleState, option: CrewOption) -> Option:
    detail = f"{percent(option.chance)} · {option.action.summary}"
    return Option(option_name(option), _ready(battle, option), detail)


def _offer_actions(card: Card, battle: BattleState, options: Sequence[CrewOption]) -> None:
    """The best use of each action, so that the buttons are a choice and not one action thrice."""
    best: dict[str, CrewOption] = {}
    for option in options:
        if option.worth:
            best.setdefault(option.action.key, option)
    if not best:
        card.panels[0].lines.append(Line("Nothing that your station does would help now."))
    for place, option in enumerate(list(best.values())[:_MOST_BUTTONS]):
        name, prospect = option_name(option), f"{option.action.effect} · {percent(option.chance)}"
        card.panels[0].lines += [Line("", lead=name), Line(prospect)]
        emphasis = Emphasis.SECONDARY if place else Emphasis.PRIMARY
        card.controls.append(Button(name, _ready(battle, option), emphasis))


def _offer_plans(card: Card, battle: BattleState, ship: Combatant) -> None:
    if ship.standing is Standing.MANUAL:
        options = plans.plan_options(battle, ship.id)
        card.panels[0].lines += (helm.plan_line(battle, each) for each in options)
        card.controls += helm.plan_buttons(battle, ship, options, is_first=not card.controls)


def _chosen(battle: BattleState, ship: Combatant, own: Station | None) -> list[Line]:
    lines = [Line(f"The plan is to {ship.plan}.")] if ship.plan else []
    if ship.standing is not Standing.MANUAL:
        lines.append(Line(f"On autopilot, with orders to {ship.standing}"))
    if ready := [action.name for _, action in queued(ship)]:
        lines.append(Line(f"Ready: {', '.join(ready)}"))
    if own is Station.HELM and ship.moved:
        lines.append(Line("The ship has moved this turn."))
    elif own in ship.acted:
        lines.append(Line("Your station has acted this turn."))
    elif battle.acting != ship.id:
        lines.append(Line("What you choose is kept for this ship's turn."))
    if own is None:
        lines.append(Line("NPC officers work the empty stations, three a round."))
    return lines


def _command_menu(battle: BattleState, ship: Combatant) -> Menu:
    options = [
        Option(
            f"Orders: {standing}",
            Command.of(battle, orders.SetStanding(ship=ship.id, standing=standing)),
            meaning,
        )
        for standing, meaning in STANDING_ORDERS.items()
        if standing is not ship.standing
    ]
    give_up = Option(
        "Surrender the ship",
        Command.of(battle, orders.Surrender(ship=ship.id)),
        "It becomes a prize",
    )
    if not ceasefire.why_not_offer(battle, ship):
        offer = Command.of(battle, orders.OfferCeasefire(ship=ship.id))
        options.append(Option("Offer a ceasefire", offer, "Free. If they accept, the battle ends"))
    return Menu("Autopilot or surrender", [*options, give_up])
