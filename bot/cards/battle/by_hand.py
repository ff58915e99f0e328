"""Full control of a ship, one press behind the board: any move, and any attack."""

from bot.cards.battle import guns, helm
from bot.cards.card import Button, Card, Line, Menu, Panel
from rules.model.battle import BattleState
from rules.model.combatant import Combatant
from rules.model.forces import Station
from rules.service.actions.player.battle_permissions import workable_stations
from rules.service.view import View
from rules.tactical.ship import stats


def by_hand_card(view: View, battle: BattleState, ship: Combatant, links: list[Button]) -> Card:
    own = workable_stations(view, ship)
    card = Card([Panel(f"{ship.name}, by hand")])
    is_turn = battle.acting == ship.id and not battle.questions
    if not is_turn:
        card.panels[0].lines.append(Line("An exact move or volley must wait for its turn."))
    elif stats.must_move(ship):
        if Station.HELM in own:
            helm.offer_moves(card, battle, ship)
    else:
        guns.offer_attacks(card, battle, ship, own)
    if is_turn and Station.GUNS in own:
        guns.offer_sorties(card, battle, ship)
    if not card.panels[0].lines:
        card.panels[0].lines.append(Line("Your choices are under Stations."))
    card.controls += links
    card.controls.sort(key=lambda control: isinstance(control, Menu))
    return card
