"""Plans and moves in words, and seeing where a move ends before it is made."""

from collections import Counter
from collections.abc import Sequence
from typing import ClassVar

from bot.cards.battle.guns import volley_worth
from bot.cards.battle.roster import side_of
from bot.cards.card import (
    MOST_OPTIONS,
    Button,
    Card,
    Emphasis,
    Line,
    Menu,
    Option,
    Panel,
    Screen,
    small,
)
from bot.maps.battle import DrawnPlan, battle_picture
from rules.errors import Settled
from rules.model.base import value
from rules.model.battle import BattleState
from rules.model.combatant import Combatant, Heading, Maneuver, Square, Standing
from rules.model.forces import Station
from rules.service.actions.player.battle_permissions import Moment, moment_of, station_at
from rules.service.actions.player.tactics import Command
from rules.service.reader import Reader
from rules.service.view import View
from rules.tactical import objectives
from rules.tactical.choices import plans
from rules.tactical.choices.helm import MoveOption, move_options
from rules.tactical.choices.plans import PlanOption
from rules.tactical.choices.waiting import can_steer
from rules.tactical.movement import moves
from rules.tactical.orders import Helm, SetPlan
from rules.wording import count, listed, percent

_OF_EACH_MANEUVER = 2
_GUNS_NAMED = 2
_CLEAR_EDGE, _GREAT_EDGE = 2, 5  # On opposed rolls of 2d6.


def _turn(degrees: int) -> str:
    return f"{abs(degrees)}° to {'port' if degrees < 0 else 'starboard'}" if degrees else "no turn"


def describe(move: Helm) -> str:
    path = f"{move.distance} VU, {_turn(move.turn)}"
    if move.maneuver is Maneuver.NEW_HEADING:
        path += f", then {_turn(move.turn if move.last_turn is None else move.last_turn)}"
    elif move.maneuver in (Maneuver.BEARING, Maneuver.BOTH):
        path += f" {move.early} early"
    return path if move.maneuver is Maneuver.BASIC else f"{move.maneuver.capitalize()}: {path}"


def plan_name(battle: BattleState, option: PlanOption) -> str:
    if option.plan is Standing.ATTACK:
        ship = battle.ships[option.move.ship]
        if objectives.is_runner(battle, ship):
            return "Run for it"
        if objectives.destination(battle, ship):
            return "Hold the zone"
        return "Broadside" if option.volley else "Close in"
    if option.plan is Standing.BOARD:
        return "Board" if option.boards else "Close to board"
    return "Keep away" if option.plan is Standing.KEEP_AWAY else "Break off"


def _crew_compared(edge: int) -> str:
    if abs(edge) < _CLEAR_EDGE:
        return "crews even"
    return f"crew {'far ' * (abs(edge) >= _GREAT_EDGE)}{'stronger' if edge > 0 else 'weaker'}"


def plan_line(battle: BattleState, option: PlanOption) -> Line:
    """What the plan is for, and what it risks."""
    if option.boards:
        gain = f"{percent(option.chance)}, {_crew_compared(option.edge)}"
    elif option.plan is Standing.BOARD:
        gain = f"to range {option.gap}"
    elif option.plan is Standing.FLEE:
        gain = "try to leave" if option.move.maneuver is Maneuver.DISENGAGE else "open the range"
    else:
        gain = volley_worth(option.volley, option.dealt)
    risk = f"risk {option.risked:.1f}" if round(option.risked, 1) else "no risk"
    return Line(f"{gain}, {risk}", lead=plan_name(battle, option))


def plan_buttons(
    battle: BattleState, ship: Combatant, options: Sequence[PlanOption], *, is_first: bool
) -> list[Button]:
    """A grappled ship has no move, and chooses only whether to cut loose."""
    labelled = {plan_name(battle, option): option.plan for option in options}
    if ship.grappled is not None and can_steer(ship):
        labelled = {"Break free": Standing.ATTACK, "Fight them off": Standing.BOARD}
        if ship.boarding:
            labelled = {"Press the attack": Standing.BOARD, "Break free": Standing.KEEP_AWAY}
    return [
        Button(
            label,
            Command.of(battle, SetPlan(ship=ship.id, plan=plan)),
            Emphasis.PRIMARY if is_first and not place else Emphasis.SECONDARY,
        )
        for place, (label, plan) in enumerate(labelled.items())
    ]


def _drawn_at(label: str, trail: Sequence[Square], heading: Heading) -> DrawnPlan:
    return DrawnPlan(label, *trail[-1], heading, via=tuple(trail[1:-1]))


def drawn(battle: BattleState, option: PlanOption) -> DrawnPlan:
    targets = [option.boards.id] if option.boards else [each.shot.target for each in option.volley]
    plan = _drawn_at(plan_name(battle, option), *option.course)
    return plan._replace(targets=tuple(dict.fromkeys(targets)))


def _prospects(option: MoveOption) -> str:
    guns = (
        listed(option.guns) if len(option.guns) <= _GUNS_NAMED else count(len(option.guns), "gun")
    )
    chance = f"Whole move {percent(option.chance)} · " if option.chance < 1 else ""
    return f"{chance}{guns or 'No gun'} would bear"


def _varied(ranked: list[MoveOption]) -> list[MoveOption]:
    """A menu's worth, in order: every basic move, the best of each maneuver, and the next best."""
    seen = Counter[Maneuver]()
    first: list[MoveOption] = []
    rest: list[MoveOption] = []
    for option in ranked:
        seen[maneuver := option.order.maneuver] += 1
        is_first = maneuver is Maneuver.BASIC or seen[maneuver] <= _OF_EACH_MANEUVER
        (first if is_first else rest).append(option)
    return sorted([*first, *rest][:MOST_OPTIONS], key=ranked.index)


def offer_moves(card: Card, battle: BattleState, ship: Combatant) -> None:
    for plan in plans.plan_options(battle, ship.id):
        chance = f", {percent(plan.chance)}" if plan.chance < 1 and not plan.boards else ""
        edge = f", then fights at {plan.edge:+}" if plan.boards else ""
        card.panels[0].lines += [
            plan_line(battle, plan),
            small(describe(plan.move) + chance + edge),
        ]
    card.panels[0].lines.append(Line("Or choose any move, and see where it ends first."))
    card.controls.append(_move_menu(move_options(battle, ship.id), moment_of(battle, ship.id)))


def _move_menu(ranked: list[MoveOption], moment: Moment) -> Menu:
    options = [
        Option(describe(move.order), MovePreview(move=move.order, moment=moment), _prospects(move))
        for move in _varied(ranked)
    ]
    return Menu("Choose a move", options)


@value
class MovePreview(Screen):
    turns_page: ClassVar[bool] = True
    moment: Moment
    move: Helm

    async def show(self, view: View, reader: Reader) -> Card:
        battle, ship = station_at(view, self.moment, self.move.ship, Station.HELM)
        legal = move_options(battle, ship.id) if battle.acting == ship.id else []
        if (option := next((each for each in legal if each.order == self.move), None)) is None:
            raise Settled
        x, y = option.trail[-1]
        lines = [
            Line(f"{ship.name} ends at {x}, {y}, heading {option.heading.name}"),
            Line(_prospects(option)),
        ]
        if degrees := moves.degrees_needed(moves.Envelope.of(ship), option.order):
            short = "A pass with fewer ends short of this square."
            lines.append(Line(f"The Pilot check needs {count(degrees, 'degree')}. {short}"))
        if option.order.maneuver is not Maneuver.BASIC:
            lines.append(Line("If it fails, the ship makes the nearest basic move."))
        drawn_move = _drawn_at("This move", option.trail, option.heading)
        picture = battle_picture(battle, side=side_of(view, battle), plans=[drawn_move])
        panel = Panel(describe(option.order), lines, picture=picture)
        make = Button("Make this move", Command.of(battle, self.move), Emphasis.PRIMARY)
        return Card([panel], [make, _move_menu(legal, self.moment)])
