"""The open standoffs, landings and battles: one in full, and a way to each of the others."""

from collections.abc import Sequence

from bot.cards.battle import board
from bot.cards.campaign import landings, standoffs
from bot.cards.card import Card, Menu, Option, Screen, Tone, ahead_of_menus, notice
from rules.campaign.battle import standoff
from rules.errors import Settled
from rules.model.base import value
from rules.model.campaign import Campaign, Encounter
from rules.model.encounters import Landing, Standoff
from rules.service.reader import Reader
from rules.service.view import View, shows_its_decision
from rules.wording import listed


def title(state: Campaign, encounter: Encounter) -> str:
    if isinstance(encounter, Landing):
        return f"{state.fleets[encounter.fleet].name} at {state.places[encounter.place].name}"
    return listed(fleet.name for fleet in state.fleets_in(encounter))


def _others_choice(view: View, encounter: Encounter) -> str:
    """Whose and what it is, if a faction's own card would offer only what others can press."""
    state, own = view.state, view.viewer.factions
    if view.viewer.is_gm or not own or not view.has_rivals:
        return ""
    if isinstance(encounter, Landing):
        fleet, place = state.fleets[encounter.fleet], state.places[encounter.place]
        if encounter.stage == "munitions":  # The GM answers for an NPC, wherever the card is.
            is_others = place.faction in state.player_factions - own
            return f"{place.name} to ready its defences" if is_others else ""
        choice = "descend" if encounter.stage == "descend" else "abort or press on"
        return "" if fleet.faction in own else f"{fleet.name} to {choice}"
    if not isinstance(encounter, Standoff):
        return ""
    index = standoff.awaited_side(state, encounter)
    awaited = [] if index is None else standoff.fleets_of(state, encounter.sides[index])
    guests = (fleet for _, fleet in standoff.invited(state, encounter))
    if not awaited or any(fleet.faction in own for fleet in (*awaited, *guests)):
        return ""
    return f"{listed(fleet.name for fleet in awaited)} to fight or evade"


def encounter_card(view: View, encounter: Encounter) -> Card:
    if choice := _others_choice(view, encounter):
        return notice(f"Waiting for {choice}", tone=Tone.QUIET)
    if isinstance(encounter, Standoff):
        return standoffs.standoff_card(view, encounter)
    if isinstance(encounter, Landing):
        return landings.landing_card(view, encounter)
    return board.board_card(view, view.state.battle(encounter.id))


def decisions(view: View, encounters: Sequence[Encounter]) -> Card:
    """Two sets of buttons could not be told apart, so only one is shown: the viewer's, if any."""
    if not (encounters := [each for each in encounters if shows_its_decision(each)]):
        return Card()
    theirs = {wait.encounter for wait in view.waits if view.viewer.member in wait.members}
    first, *others = sorted(encounters, key=lambda each: each.id not in theirs)
    card = encounter_card(view, first)
    if others:
        way_to_others = menu(view, "Other battles and landings", others)
        card.controls = ahead_of_menus(card.controls, way_to_others)
    return card


def menu(view: View, placeholder: str, encounters: Sequence[Encounter]) -> Menu:
    options = [Option(title(view.state, e), ShowEncounter(encounter=e.id)) for e in encounters]
    return Menu(placeholder, options)


@value
class ShowEncounter(Screen):
    encounter: int

    async def show(self, view: View, reader: Reader) -> Card:
        if (encounter := view.state.encounters.get(self.encounter)) is None:
            raise Settled
        return encounter_card(view, encounter)
