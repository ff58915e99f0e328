"""A system's map, and the same in words."""

from functools import partial

from bot.cards.card import GAP, Card, Line, Panel, small, strong
from bot.cards.forces import fleet_summary, ship_summary
from bot.maps.system import draw_system
from rules.campaign import routes
from rules.model.campaign import Campaign
from rules.model.geography import Place, Spend, System
from rules.service.view import View
from rules.wording import count, listed


def map_card(view: View, system: System) -> Card:
    state = view.state
    here = {place.id for place in state.places_in(system.id)}
    fleets = [fleet_summary(view, f) for f in state.fleets.values() if f.at.place in here]
    wrecks = [
        Line(f"{ship_summary(state.ships[wreck.id])} {routes.describe(state, wreck.at)}")
        for wreck in state.wrecks.values()
        if wreck.at.place in here
    ]
    lines = chart_lines(state, system)
    for heading, entries in (("Fleets", fleets), ("Wrecks", wrecks)):
        lines += [GAP, strong(heading), *entries] if entries else []
    return Card([Panel(system.name, lines, picture=partial(draw_system, state, system.id))])


def chart_lines(state: Campaign, system: System) -> list[Line]:
    lines = []
    for place in state.places_in(system.id):
        lines.append(Line(f"{place.name}: {', '.join(_facts(state, place))}"))
        # Each distance is given once, under the first of its two places.
        legs = [
            f"{weeks} to {state.places[b].name}"
            for a, b, weeks in system.distances
            if a == place.id
        ]
        landed = [f"{item} of {state.factions[faction].name}" for faction, item in place.ground]
        details = (", ".join(legs), landed and f"On the ground: {listed(landed)}", place.notes)
        lines += [
            small(" ".join(detail.split()))
            for detail in details
            if isinstance(detail, str) and detail
        ]
    lines += [
        small(f"{count(weeks, 'week')} through the warp to {state.systems[to].name}")
        for to, weeks in system.passages
    ]
    return lines or [Line("No places yet. The GM can add them with /gm add place.")]


def _facts(state: Campaign, place: Place) -> list[str]:
    facts = [place.kind]
    facts += [f"inside {state.places[place.inside].name}"] if place.inside else []
    facts += [f"held by {state.factions[place.faction].name}"] if place.faction else []
    flags = {
        "spaceport": place.spaceport,
        "spacedock": place.spacedock,
        "lasers": place.lasers,
        "defences disabled": place.defences_disabled,
    }
    facts += [name for name, holds in flags.items() if holds]
    if place.munitions or place.munitions_per_year:
        spend = place.spend
        order = (
            f"spends {spend.descent} and {spend.landing}" if isinstance(spend, Spend) else "asks"
        )
        facts.append(
            f"munitions {place.munitions:,} (+{place.munitions_per_year:,} a year; {order})"
        )
    return facts
