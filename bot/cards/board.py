"""The live card of a tactical battle."""

from functools import partial

from bot.cards import bridge, guns, helm
from bot.cards.card import (
    GAP,
    Button,
    Card,
    Emphasis,
    Line,
    Panel,
    Screen,
    Tone,
    Weight,
    small,
    strong,
)
from bot.maps.battle import Ghost, draw_battle
from bot.maps.battle.scene import home_side, pieces_of
from rules import tactical
from rules.campaign import grid
from rules.model.base import value
from rules.model.combatant import Combatant, Detail, Standing
from rules.model.engagement import Asked, Engagement, Question
from rules.model.forces import Station
from rules.service.actions.tactics import Command, own_combatant
from rules.service.referee import Referee
from rules.service.view import View
from rules.tactical import geometry, orders, ordnance, stats
from rules.tactical.checks import character_at
from rules.tactical.options import Waiting
from rules.wording import count, listed

_BAR = 5


def board_card(view: View, battle: Engagement) -> Card:
    waiting = tactical.waiting(battle)
    acting = battle.ships[waiting.ship] if waiting else None
    is_ours = bool(acting and view.knows(acting.faction))
    title = f"Round {battle.round}" + (f": {acting.name} to act" if acting else "")
    panel = Panel(
        title, _roster(view, battle, acting if is_ours else None), Tone.DANGER, is_live=True
    )
    card, ghost = Card([panel]), None
    if waiting and acting and is_ours:
        ghost = _offer_choices(card, battle, acting, waiting)
    else:
        card.controls.append(Button("Take the turn", OwnBoard(), Emphasis.PRIMARY))
    card.controls.append(Button("Stations", bridge.Bridge()))
    card.controls.sort(key=lambda control: not isinstance(control, Button))
    panel.picture = partial(draw_battle, battle, side=helm.side_of(view, battle), ghost=ghost)
    return card


def last_board(view: View, battle: Engagement) -> Card:
    picture = partial(draw_battle, battle, side=helm.side_of(view, battle))
    lines = _roster(view, battle, None)
    return Card(
        [Panel(f"After {count(battle.round, 'round')}", lines, Tone.QUIET, picture, is_live=True)]
    )


def _offer_choices(
    card: Card, battle: Engagement, ship: Combatant, waiting: Waiting
) -> Ghost | None:
    lines, ghost = card.panels[0].lines, None
    lines.append(GAP)
    if waiting.question:
        _ask(card, battle, waiting.question)
        return None
    if stats.must_move(ship):
        ghost = helm.offer_moves(card, battle, ship)
    else:
        can_attack = guns.offer_attacks(card, battle, ship)
        if can_attack and character_at(ship, Station.GUNS):
            hold = orders.Pass(ship=ship.id, station=Station.GUNS)
            card.controls.append(Button("Hold fire", Command.of(battle, hold)))
        card.controls.append(Button("End turn", Command.of(battle, orders.EndTurn(ship=ship.id))))
    guns.offer_sorties(card, battle, ship)
    if idle := [o for o in ship.officers if o.station in waiting.stations]:
        lines.append(Line(f"Yet to act: {listed(f'{o.name} ({o.station})' for o in idle)}"))
    return ghost


def _ask(card: Card, battle: Engagement, question: Question) -> None:
    ship, asker = battle.ships[question.ship], battle.ships[question.asker]
    cause = "demands the surrender of" if question.kind is Asked.DEMAND else "has overrun"
    card.panels[0].lines.append(strong(f"{asker.name} {cause} {ship.name}"))
    card.controls += [
        Button(
            "Fight on",
            Command.of(battle, orders.Answer(ship=ship.id, surrender=False)),
            Emphasis.PRIMARY,
        ),
        Button(
            "Surrender",
            Command.of(battle, orders.Answer(ship=ship.id, surrender=True)),
            Emphasis.DANGER,
        ),
    ]


def _roster(view: View, battle: Engagement, acting: Combatant | None) -> list[Line]:
    """The ships in turn order, each with all that the map shows of it."""
    pieces = pieces_of(battle, home_side(battle, helm.side_of(view, battle)))
    lines = []
    for ship in (battle.ships[key] for key in battle.order):
        name = f"{pieces[ship.id].tag} {ship.name}"
        if not ship.fighting:
            lines.append(small(f"{name}: {ship.fate}"))
            continue
        where = f"at {ship.x}, {ship.y}, heading {ship.heading.name}"
        if acting and ship.side != acting.side and ship.present:
            arcs = "/".join(arc for arc in geometry.Arc if arc in geometry.arcs(acting, ship))
            where = (
                f"{geometry.distance(battle, acting, ship)} VU {arcs}, heading {ship.heading.name}"
            )
        is_up = ship.id == battle.acting
        lines.append(
            Line(f"{'» ' * is_up}{name}, {where}", Weight.STRONG if is_up else Weight.PLAIN)
        )
        lines.append(small(" · ".join([_vitals(ship), *conditions_of(battle, ship)])))
    for token in battle.tokens.values():
        owner = battle.ships[token.owner].name
        lines.append(small(f"{ordnance.describe(token)} from {owner}, at {token.x}, {token.y}"))
    return lines


def _vitals(ship: Combatant) -> str:
    def bar(label: str, now: int, most: int, detail: Detail) -> str:
        filled = min(_BAR, -(-now * _BAR // max(most, 1)))
        # A full bar of crew or morale needs no number, which keeps the line to a phone's width.
        is_plain = detail is Detail.CREW and now == most
        number = "" if is_plain else f" {'~' * (detail in ship.unknown and now > 0)}{now}"
        return f"{label} {'▮' * filled}{'▯' * (_BAR - filled)}{number}"

    sheet = ship.sheet
    bars = [bar("Hull", sheet.hull, sheet.max_hull, Detail.HULL)]
    if Detail.CREW not in ship.unknown:
        bars.append(bar("Crew", sheet.population, sheet.max_population, Detail.CREW))
        bars.append(bar("Morale", sheet.morale, sheet.max_morale, Detail.CREW))
    return " ".join(bars) + (f" · {ship.ship_class}" if ship.unknown else "")


def conditions_of(battle: Engagement, ship: Combatant) -> list[str]:
    states = {
        "crippled": not ship.sheet.hull,
        "running silent": ship.silent,
        "in the warp": ship.in_warp,
        "locked in a boarding action": ship.grappled is not None,
        f"on autopilot ({ship.standing})": ship.player and ship.standing is not Standing.MANUAL,
    }
    lasting = {effect.reason for effect in ship.effects}
    return [
        *(name for name, holds in states.items() if holds),
        *(f"⚠ {fault}" for fault in ship.sheet.faults),
        *sorted(lasting),
    ]


@value
class OwnBoard(Screen):
    """The board for a side whose choices the table may not see."""

    async def show(self, referee: Referee, view: View) -> Card:
        battle = grid.require_open(view.state)
        own_combatant(view, None)
        return board_card(view, battle)
