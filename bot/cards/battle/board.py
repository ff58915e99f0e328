"""The live card of a tactical battle: one a round, edited as the round goes on.

The board and its private panels lead to each other, so all the links between them are made here.
"""

from collections.abc import Sequence
from typing import ClassVar

from bot.cards.battle import story, turn
from bot.cards.battle.bridge import bridge_card
from bot.cards.battle.by_hand import by_hand_card
from bot.cards.battle.fleet import fleet_card, fleet_of
from bot.cards.battle.roster import objective_lines, roster, side_of
from bot.cards.battle.story import Actions, RoundReport
from bot.cards.card import (
    GAP,
    Button,
    Card,
    Emphasis,
    Line,
    Live,
    Menu,
    Option,
    Panel,
    Screen,
    Tone,
    heading,
)
from bot.cards.layout.budget import lines_height, room
from bot.cards.layout.fitting import long_names, with_short_names
from bot.maps.battle import battle_picture
from rules import tactical
from rules.errors import NotAllowed
from rules.events.stories.relevance import Relevance
from rules.model.base import value
from rules.model.battle import BattleState
from rules.model.combatant import Combatant
from rules.model.forces import Station
from rules.service.actions.player.battle_permissions import (
    commands,
    find_combatant,
    is_captain,
    moment_of,
)
from rules.service.actions.player.tactics import TakeSuggestion
from rules.service.reader import Reader
from rules.service.view import View
from rules.tactical.choices.waiting import next_turn_round, undecided
from rules.wording import count

_LEAST_STORY, _MOST_STORY = 3, 7  # Rows.
_FEW_SHIPS = 3


def live_board(battle: int, round_number: int) -> Live:
    return Live(f"battle {battle}", round_number)


def board_card(
    view: View,
    battle: BattleState,
    actions: Actions = (),
    *,
    notices: Sequence[Line] = (),
    footer: str = "",
    follows_summary: bool = False,
) -> Card:
    """`actions` are those of the round so far, which it retells."""
    events = story.still_news(actions, battle.round, follows_summary=follows_summary)
    waiting = tactical.waiting(battle)
    acting = battle.ships[waiting.ship] if waiting else None
    ship = _to_choose_for(view, battle, acting)
    # While a bridge chooses, the title and the map go on showing the last of the fighting.
    fighting = story.last_fighting(actions)
    worst = story.worst_harm(view, [event for event in fighting if event in events])
    news = worst.text if worst else acting and f"{acting.name} to act"
    panel = Panel(f"Round {battle.round}" + (f": {news}" if news else ""), tone=Tone.DANGER)
    card = Card(
        [panel], footer=footer, names=long_names(view), live=live_board(battle.id, battle.round)
    )
    offer = turn.offer(battle, ship) if ship else turn.TurnOffer()
    if ship and (worst or ship is not acting):
        offer.lead = f"{ship.name} to act" if ship is acting else f"Plan ahead for {ship.name}"
    card.controls = [*offer.buttons]
    if ship and not battle.questions:
        card.controls += _to_panels(battle, ship)
    if acting and not ship:
        card.controls += _for_a_rival(view, battle, acting)
    panel.picture = battle_picture(
        battle,
        side=side_of(view, battle),
        events=fighting,
        plans=offer.drawn if ship is acting else (),
    )
    in_full = story.story_lines(view, events, actions, _MOST_STORY)
    grave = (line for line in in_full if line.relevance >= Relevance.IMPORTANT)
    wanted = max(_LEAST_STORY, lines_height(grave))
    for layout in offer.layouts():
        panel.lines = [*notices, *objective_lines(battle), *layout]
        if (rows := room(with_short_names(card))) >= wanted:
            break
    told = in_full if rows >= _MOST_STORY else story.story_lines(view, events, actions, rows)
    panel.lines[:0] = [*told, GAP] if lines_height(told) < rows else told
    card.source = RoundReport(battle=battle.id, first=battle.round, last=battle.round)
    card.details = [heading("The ships"), *roster(battle, ship)]
    return card


def _to_choose_for(view: View, battle: BattleState, acting: Combatant | None) -> Combatant | None:
    """The ship whose turn it is, if it is ours; else our next that wants a plan this round."""
    if acting and view.knows(acting.faction):
        return acting
    if battle.questions or not view.viewer.factions:
        return None
    later = (
        battle.ships[key] for key in battle.order if next_turn_round(battle, key) == battle.round
    )
    ours = (ship for ship in later if view.knows(ship.faction))
    return next((ship for ship in ours if Station.HELM in undecided(battle, ship)), None)


def _to_panels(battle: BattleState, ship: Combatant) -> list[Button]:
    buttons = []
    if not ship.officers and _is_worth_planning_together(battle, ship):
        buttons.append(Button("All ships", FleetOrders(ship=ship.id)))
    if any(each.officers for each in battle.ships.values() if each.side == ship.side):
        buttons.append(Button("Stations", Bridge(battle=battle.id)))
    return [*buttons, Button("More", ByHand(ship=ship.id))]


def _is_worth_planning_together(battle: BattleState, ship: Combatant) -> bool:
    """At the outset, against a person, or with many ships. Otherwise it waits under More."""
    ships = [each for each in battle.ships.values() if each.fighting]
    own = sum(each.fleet == ship.fleet for each in ships)
    is_duel = any(each.player and each.side != ship.side for each in ships)
    return own > 1 and (battle.round == 1 or is_duel or own > _FEW_SHIPS)


def _for_a_rival(view: View, battle: BattleState, acting: Combatant) -> list[Button]:
    """The table may not see this side's choices, so its players open a board of their own."""
    if view.viewer.factions:
        return [Button("Refresh", OwnBoard(battle=battle.id))]
    own = Button("Take the turn", OwnBoard(battle=battle.id))
    if battle.questions:
        return [own]
    suggestion = TakeSuggestion(moment=moment_of(battle, acting.id), ship=acting.id)
    return [Button("Suggested", suggestion, Emphasis.PRIMARY), own]


def last_board(view: View, battle: BattleState) -> Card:
    picture = battle_picture(battle, side=side_of(view, battle))
    panel = Panel("", tone=Tone.QUIET, picture=picture)
    details = [heading(f"After {count(battle.round, 'round')}"), *roster(battle, None)]
    return Card([panel], details=details)


@value
class OwnBoard(Screen):
    """The board as the viewer knows it, for a side whose choices the table may not see."""

    turns_page: ClassVar[bool] = True
    battle: int | None = None

    async def show(self, view: View, reader: Reader) -> Card:
        if self.battle and self.battle in view.state.battles:
            battle = view.state.battle(self.battle)
        else:
            battle, _ = find_combatant(view, None, self.battle)
        return board_card(view, battle, await reader.battle_actions(battle.id, battle.round))


@value
class Bridge(Screen):
    turns_page: ClassVar[bool] = True
    ship: int | None = None
    battle: int | None = None

    async def show(self, view: View, reader: Reader) -> Card:
        battle, ship = find_combatant(view, self.ship, self.battle)
        card = bridge_card(view, battle, ship, _back(view, battle))
        ships = (each for each in battle.ships.values() if each.fighting and each is not ship)
        if led := [each for each in ships if commands(view.state, view.viewer, each)]:
            card.controls.append(_bridges("Another ship", led))
        return card


@value
class ByHand(Screen):
    turns_page: ClassVar[bool] = True
    ship: int

    async def show(self, view: View, reader: Reader) -> Card:
        battle, ship = find_combatant(view, self.ship)
        links = [Button("Stations", Bridge(ship=ship.id))]
        if is_captain(view.state, view.viewer, ship):
            links.append(Button("All ships", FleetOrders(ship=ship.id)))
        return by_hand_card(view, battle, ship, [*links, *_back(view, battle)])


@value
class FleetOrders(Screen):
    turns_page: ClassVar[bool] = True
    ship: int

    async def show(self, view: View, reader: Reader) -> Card:
        battle, ship = find_combatant(view, self.ship)
        if not is_captain(view.state, view.viewer, ship):
            raise NotAllowed("That is for the fleet's captain. Your choices are under Stations.")
        fleet = fleet_of(battle, ship)
        links: list[Button | Menu] = [*_back(view, battle), _bridges("Plan one ship", fleet)]
        return fleet_card(view, battle, fleet, links)


def _back(view: View, battle: BattleState) -> list[Button]:
    """For anyone without secrets it would only be a copy of the table's board."""
    return [Button("Board view", OwnBoard(battle=battle.id))] if view.has_secrets else []


def _bridges(label: str, ships: list[Combatant]) -> Menu:
    return Menu(label, [Option(ship.name, Bridge(ship=ship.id)) for ship in ships])
