"""Leading a new GM from an empty campaign to a playable one."""

from collections.abc import Sequence

from bot.cards.campaign.travel.maps import gaps_in
from bot.cards.card import (
    Button,
    Card,
    Emphasis,
    Form,
    FormField,
    Panel,
    Screen,
    Submission,
    notice,
)
from rules.events.base import Event
from rules.events.lifecycle import CampaignStarted
from rules.model.base import value
from rules.service.actions.base import Order
from rules.service.actions.gm.edits.world import RollSystem
from rules.service.actions.gm.setup import AddFirstFleet, Need, next_need
from rules.service.actions.player.captains import ClaimFleet
from rules.service.reader import Reader
from rules.service.view import View

_MOST_FLEETS_OFFERED = 4
_ROLL = Button("Roll a system", RollSystem(), Emphasis.PRIMARY)


def guidance(view: View, events: Sequence[Event]) -> Card:
    """What to do next, after these events, while a campaign is new."""
    if any(isinstance(event, CampaignStarted) for event in events):
        return _welcome_players(view) if view.state.fleets else _welcome_gm()
    if not view.viewer.is_gm or (view.state.week and not next_need(view.state)):
        return Card()
    gaps = [line for system in view.state.systems.values() for line in gaps_in(view.state, system)]
    card = Card([Panel("", gaps)] if gaps else [])
    # A faction with no fleet was made by hand, and its GM has no use for the forms.
    with_fleets = {fleet.faction for fleet in view.state.fleets.values()}
    return card if view.state.factions.keys() - with_fleets else card.extend(_step(view))


def unfinished(view: View) -> Card:
    """For `/status`: the GM's next step, or else the fleets that have no captain yet."""
    if view.viewer.is_gm:
        return Card() if view.state.header.survey else _step(view)
    is_seated = view.usual_fleets or view.state.is_mid_encounter
    return Card(controls=[] if is_seated else [*_claim_buttons(view)])


def _welcome_gm() -> Card:
    card = notice(
        "Getting started",
        "GM: three short steps make this playable. Press Roll a system to begin.",
        "To build your own, use /gm add system. /gm import loads a file or a spreadsheet.",
        "/help has the rest.",
    )
    card.controls += [_ROLL, Button("Next step", NextStep())]
    return card


def _welcome_players(view: View) -> Card:
    card = notice(
        "Getting started",
        "Players: claim a fleet, or join a ship's bridge with /ship station.",
        "Bring your own ship's sheet with /ship import.",
        "Supply reminders come weekly. /help has the rest.",
    )
    card.controls += _claim_buttons(view)
    return card


def _claim_buttons(view: View) -> list[Button]:
    state = view.state
    free = [f for f in state.fleets.values() if not state.is_npc(f) and not f.captains]
    return [
        Button(f"Claim {fleet.name}", ClaimFleet(fleet=fleet.id), Emphasis.PRIMARY)
        for fleet in free[:_MOST_FLEETS_OFFERED]
    ]


def _step(view: View) -> Card:
    match next_need(view.state):
        case Need.SYSTEM:
            title, button = "Step 1 of 3: a system", _ROLL
            by_hand = "/gm add place" if view.state.systems else "/gm add system"
            advice = f"Roll one, load a distance matrix with /gm import, or use {by_hand}."
        case Need.PLAYERS:
            title, advice = "Step 2 of 3: the players", "Name their faction, fleet and ships."
            button = Button("Add the players", AskFleet(for_players=True), Emphasis.PRIMARY)
        case Need.ENEMY:
            title, advice = "Step 3 of 3: an enemy", "It stays hidden until the players meet it."
            button = Button("Add an enemy", AskFleet(for_players=False), Emphasis.PRIMARY)
        case None:
            return Card()
    card = notice(title, advice)
    card.controls.append(button)
    return card


@value
class NextStep(Screen):
    """The way back for a GM who has dismissed a step's private message."""

    async def show(self, view: View, reader: Reader) -> Card:
        view.viewer.require_gm()
        return _step(view) if next_need(view.state) else _welcome_players(view)


@value
class AskFleet(Screen):
    for_players: bool

    async def show(self, view: View, reader: Reader) -> Form:
        view.viewer.require_gm()
        title, faction, fleet, ships = (
            ("The players", "The Dynasty", "Home Fleet", "Fair Venture, light cruiser")
            if self.for_players
            else ("An enemy", "The Reavers", "Reaver Pack", "Jackal, raider\nMagpie, raider")
        )
        fields = [
            FormField("Faction", faction),
            FormField("Fleet", fleet),
            FormField("Ships, one a line: name, class; or 4 raiders", ships, is_long=True),
        ]
        return Form(title, fields, FleetAnswers(for_players=self.for_players))


@value
class FleetAnswers(Submission):
    for_players: bool

    def order(self, answers: Sequence[str]) -> Order:
        faction, fleet, ships = answers
        return AddFirstFleet(
            for_players=self.for_players, faction=faction, fleet=fleet, ships=ships
        )
