"""`/supplies`, and the buttons that answer a shortage."""

from collections.abc import Iterable
from dataclasses import replace

from bot.cards.card import (
    Button,
    Card,
    Emphasis,
    Line,
    Panel,
    Screen,
    Tone,
    heading,
    notice,
    users,
)
from bot.cards.layout.pages import items_of
from rules.campaign.forces.seats import leaders
from rules.campaign.logistics import repairs, supplies
from rules.campaign.logistics.stores import spare_years, supplies_aboard
from rules.campaign.sector import routes
from rules.campaign.sector.knowledge import charts_of
from rules.campaign.travel import flight
from rules.errors import Refusal, is_allowed
from rules.events.base import Event
from rules.events.campaign.upkeep import Starving
from rules.events.stories.relevance import Relevance
from rules.model.base import value
from rules.model.calendar import MONTH
from rules.model.campaign import Campaign
from rules.model.forces import Fleet, Ship, Wreck
from rules.service.actions.player.fleets import Restock
from rules.service.actions.player.travel import Travel
from rules.service.reader import Reader
from rules.service.view import View
from rules.wording import count

_MOST_REMEDIES = 4


@value
class ShowSupplies(Screen):
    fleet: int | None

    async def show(self, view: View, reader: Reader) -> Card:
        return supplies_card(view, None if self.fleet is None else view.fleet(self.fleet))


def supplies_card(view: View, only: Fleet | None = None) -> Card:
    state = view.state
    if only and not view.knows(only.faction):
        raise Refusal(f"You do not know what {only.name} carries.")
    fleets = [only] if only else view.known_player_fleets
    docked = [
        _rebuilding(view, ship, wreck, wreck.faction)
        for ship, wreck in ([] if only else repairs.rebuilding(state))
        if wreck.faction in state.player_factions and view.knows(wreck.faction)
    ]
    if not (fleets or docked):
        advice = "Add one with /gm add fleet" if view.viewer.is_gm else "Ask with /fleet claim"
        return notice("No supplies to show", f"There is no fleet of yours. {advice}.")
    outlooks = supplies.neediest_first(state, fleets)
    items = [item for fleet, outlook in outlooks for item in _fleet_items(state, fleet, outlook)]
    title, tone = _verdict(state, [outlook for _, outlook in outlooks])
    card = Card([Panel(title, tone=tone, items=items + docked)])
    card.controls += remedies(view, [fleet for fleet in fleets if fleet in view.acting_fleets])
    card.source = ShowSupplies(fleet=only.id if only else None)
    card.details = [
        Line("A ship uses a year of stores in 52 weeks, and starves at 0."),
        Line("A week in a friendly port refills stores. /wait lets time pass."),
        Line("/supplies years: 1 moves a year from a hold into stores."),
    ]
    return card


def _verdict(state: Campaign, outlooks: Iterable[supplies.Outlook]) -> tuple[str, Tone]:
    short = {ship: outlook.stores[ship] for outlook in outlooks for ship in outlook.short}
    if starving := [state.ships[ship].name for ship, weeks in short.items() if not weeks]:
        who = f"{starving[0]} is" if len(starving) == 1 else f"{count(len(starving), 'ship')} are"
        return f"Supplies: {who} starving", Tone.DANGER
    return ("Supplies: running short", Tone.WARY) if short else ("Supplies: all is well", Tone.GOOD)


def _fleet_items(state: Campaign, fleet: Fleet, outlook: supplies.Outlook) -> list[list[Line]]:
    ships = supplies.ships_by_need(state, fleet, outlook)
    lines = [Line(supplies.ship_line(state, fleet, ship, outlook)) for ship in ships]
    return items_of([heading(supplies.fleet_line(fleet, outlook)), *(lines or [Line("No ships")])])


def _rebuilding(view: View, ship: Ship, wreck: Wreck, faction: int) -> list[Line]:
    state = view.state
    heirs = users(view, leaders(state, faction))
    return [
        heading(f"{ship.name}: in dock at {state.places[wreck.at.place].name}"),
        Line(str(supplies.repair_status(state, ship, wreck)).capitalize()),
        Line(f"Then a new fleet of {state.factions[faction].name}", users=heirs),
    ]


def starvation_advice(view: View, events: Iterable[Event]) -> Card:
    starved = {event.ship.id for event in events if isinstance(event, Starving)}
    state = view.state
    fleets = [
        fleet
        for fleet in view.acting_fleets
        if any(ship.id in starved for ship in state.active_ships(fleet))
    ]
    advice = (
        f"A starving ship rolls for its fate every {MONTH} weeks, and could soon be wrecked. "
        "Restock, or reach a friendly port."
    )
    lines = [Line(advice, keep=Relevance.IMPORTANT)]
    return Card([Panel("", lines, Tone.WARY)], [*remedies(view, fleets)]) if fleets else Card()


def remedies(view: View, fleets: Iterable[Fleet]) -> list[Button]:
    """For fleets that are running short: food from a hold or another ship, and the way to port."""
    state, buttons = view.state, list[Button]()
    for fleet, outlook in supplies.neediest_first(state, fleets):
        if not outlook.short or state.encounter_of(fleet) or len(buttons) >= _MOST_REMEDIES:
            continue
        ship, *sisters = supplies.ships_by_need(state, fleet, outlook)
        label, restock = f"Restock {ship.name}", Restock(ship=ship.id)
        if any(map(supplies_aboard, state.ships_of(fleet))):
            buttons.append(Button(label, restock, Emphasis.PRIMARY))
        elif not ship.stores and spare_years(giver := max([ship, *sisters], key=spare_years)):
            restock = replace(restock, source=giver.id)
            buttons.append(Button(f"{label} from {giver.name}", restock, Emphasis.PRIMARY))
        buttons += _way_to_port(state, fleet)
    return buttons


def _way_to_port(state: Campaign, fleet: Fleet) -> list[Button]:
    state = charts_of(state, fleet)
    ports = routes.friendly_ports(state, fleet.faction, state.system_of(fleet).id)
    nearest = routes.nearest(state, fleet.at, ports)
    if nearest is None or not is_allowed(flight.require_mobile, state, fleet):
        return []
    port, _ = nearest
    if port.id in (fleet.place, fleet.destination):
        return []
    travel = Travel(destination=port.id, fleet=fleet.id)
    return [Button(f"Send {fleet.name} to {port.name}", travel)]
