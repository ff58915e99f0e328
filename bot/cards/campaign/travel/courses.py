"""A fleet's course, and where it could go next, as a menu that needs no typing."""

from collections.abc import Collection, Iterable

from bot.cards.campaign.forces.aboard import best_aboard
from bot.cards.card import Card, Line, Menu, Option, small, strong
from rules.campaign import odds
from rules.campaign.forces.fleets import has_station
from rules.campaign.logistics import supplies
from rules.campaign.sector import routes
from rules.campaign.sector.knowledge import charts_of
from rules.campaign.travel import voyages
from rules.campaign.travel.voyages import LONGEST_JUMP, Voyage
from rules.events.stories.relevance import Relevance
from rules.model.campaign import Campaign
from rules.model.characters import FleetSkill
from rules.model.forces import Fleet
from rules.model.geography import Place
from rules.service.actions.player.travel import Travel
from rules.service.view import View
from rules.wording import count, percent, some

_MOST_MENUS = 2  # More would crowd the card, and /travel serves any fleet.


def course_lines(state: Campaign, fleet: Fleet) -> list[Line]:
    stops = " → ".join(state.places[stop].name for stop in fleet.route)
    patrol = [Line(f"{fleet.name} patrols {stops}")] if stops else []
    if fleet.warp_weeks:
        arrival = f"reaches {state.system_of(fleet).name} in week {state.week + fleet.warp_weeks}"
        in_warp = strong(f"{fleet.name} is in the warp, and {arrival}")
        return [in_warp, *_after_the_warp(state, fleet), *patrol]
    if not fleet.destination:
        return patrol
    return [*journey_lines(state, fleet, voyages.remaining(state, fleet)), *patrol]


def departure_lines(state: Campaign, fleet: Fleet) -> list[Line]:
    """For a card whose story has just said which fleet is bound where."""
    if fleet.warp_weeks:
        comes_out = Line(f"It comes out in week {state.week + fleet.warp_weeks}")
        return [comes_out, *_after_the_warp(state, fleet)]
    on_the_way = _stops(state, fleet)[:-1]
    route = [Line(f"By way of {' → '.join(on_the_way)}")] if on_the_way else []
    return route + _forecast(state, fleet, voyages.remaining(state, fleet))


def journey_lines(state: Campaign, fleet: Fleet, voyage: Voyage) -> list[Line]:
    route = " → ".join((fleet.name, *_stops(state, fleet)))
    return [strong(route), *_forecast(state, fleet, voyage)]


def _stops(state: Campaign, fleet: Fleet) -> list[str]:
    ahead = dict.fromkeys(filter(None, (*fleet.course, fleet.bound_for)))
    return [state.places[stop].name for stop in ahead]


def _after_the_warp(state: Campaign, fleet: Fleet) -> list[Line]:
    flies_on = fleet.bound_for not in (None, fleet.at.place)
    onward = [Line(f"Then on to {_arrival(state, fleet)}")] if flies_on else []
    return onward + _stores(state, fleet)


def _forecast(state: Campaign, fleet: Fleet, voyage: Voyage) -> list[Line]:
    journey = odds.journey_of(state, fleet, voyage.plasma_weeks)
    lines = []
    if voyage.jumps:
        passages = (
            f"{state.systems[to].name} ({count(weeks, 'week') if weeks else '1d6 weeks'})"
            for to, weeks in voyage.jumps
        )
        lines.append(Line(f"Through the warp to {some(passages, conjunction='then')}"))
    if voyage.plasma_weeks or not voyage.jumps:
        to_go = count(voyage.plasma_weeks, "Plasma Week")
        lines.append(Line(f"{to_go} to go, at {percent(journey.chance)} a week"))
        if navigator := best_aboard(state, [fleet], FleetSkill.NAVIGATE):
            lines.append(Line(f"With {navigator}"))
    weeks = _expected_weeks(state, fleet, voyage)
    likely_by = fleet.warp_weeks + journey.likely_by + round(voyage.warp_weeks(LONGEST_JUMP))
    return [
        *lines,
        Line(f"Expected in {weeks:.1f} weeks (week {state.week + round(weeks)})"),
        small(f"Nine times in ten within {count(likely_by, 'week')}"),
        *_stores(state, fleet),
    ]


def _expected_weeks(state: Campaign, fleet: Fleet, voyage: Voyage) -> float:
    flight = odds.journey_of(state, fleet, voyage.plasma_weeks).expected
    return fleet.warp_weeks + voyage.warp_weeks((1 + LONGEST_JUMP) / 2) + float(flight)


def _arrival(state: Campaign, fleet: Fleet) -> str:
    week = state.week + round(_expected_weeks(state, fleet, voyages.remaining(state, fleet)))
    return f"{state.places[fleet.destination or fleet.at.place].name}, about week {week}"


def course_in_brief(state: Campaign, fleet: Fleet) -> Line:
    if fleet.destination:
        text = f"→ {_arrival(state, fleet)}"
    elif fleet.warp_weeks:
        text = f"→ {state.system_of(fleet).name}, in week {state.week + fleet.warp_weeks}"
    else:
        text = "is on patrol"
    return Line(text, lead=fleet.name, is_summary=True)


def _stores(state: Campaign, fleet: Fleet) -> list[Line]:
    outlook = supplies.outlook(state, fleet)
    if outlook.short or not outlook.stores:
        return stores_warning(state, [fleet])
    return [small(f"Stores last: at least {count(min(outlook.stores.values()), 'week')}")]


def stores_warning(state: Campaign, fleets: Iterable[Fleet]) -> list[Line]:
    outlooks = [supplies.outlook(state, fleet) for fleet in fleets]
    short = sorted((each.stores[ship], ship) for each in outlooks for ship in each.short)
    names = [f"{state.ships[ship].name} ({count(weeks, 'week')})" for weeks, ship in short]
    text = f"⚠ Stores may not last: {some(names, 2)}"
    return [Line(text, keep=Relevance.ESSENTIAL)] if short else []


def course_menus(view: View, only: Collection[int] | None = None) -> Card:
    """A menu for each idle fleet of the viewer's, or on the table's card, of the party's."""
    state = view.state
    idle = [
        fleet
        for fleet in view.acting_fleets
        if (only is None or fleet.id in only)
        and (fleet.captains or view.viewer.is_gm)
        and not fleet.under_way
        and state.active_ships(fleet)
        and not has_station(state, fleet)
        and not state.encounter_of(fleet)
    ]
    if len(idle) > _MOST_MENUS:
        idle = [fleet for fleet in idle if not fleet.reserve]
    if len(idle) > _MOST_MENUS:
        return Card()
    menus = (Menu(f"Set a course for {f.name}", _destinations(state, f)) for f in idle)
    return Card(controls=[menu for menu in menus if menu.options])


def _destinations(state: Campaign, fleet: Fleet) -> list[Option]:
    state = charts_of(state, fleet)
    reachable = [
        (place, route.length)
        for place in state.places_in(state.system_of(fleet).id)
        if place.id != fleet.place and (route := routes.plan(state, fleet.at, place.id))
    ]
    return [
        Option(
            place.name,
            Travel(destination=place.id, fleet=fleet.id),
            _prospect(state, fleet, place, length),
        )
        for place, length in sorted(reachable, key=lambda found: found[1])
    ]


def _prospect(state: Campaign, fleet: Fleet, place: Place, length: int) -> str:
    weeks = round(odds.journey_of(state, fleet, length).expected)
    facts = [f"About {count(weeks, 'week')}" if length else "No time at all", place.kind]
    if place in routes.friendly_ports(state, fleet.faction, place.system):
        facts.append("friendly port")
    elif place.faction:
        facts.append(f"held by {state.factions[place.faction].name}")
    return " · ".join(filter(None, (*facts, place.description)))
