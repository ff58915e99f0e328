"""The maps of a system and of the sector, with the same in words for Details."""

from collections.abc import Iterator

from bot.cards.campaign.forces.fleets import fleet_summary
from bot.cards.campaign.forces.ships import ship_summary
from bot.cards.campaign.travel.courses import course_menus
from bot.cards.card import Button, Card, Line, Menu, Option, Panel, Screen, section, small
from bot.maps.names import tagged
from bot.maps.sector import sector_picture
from bot.maps.system import system_picture
from rules.campaign.landing.ground import everything_on
from rules.campaign.sector import routes
from rules.campaign.visibility import knowers
from rules.model.base import value
from rules.model.campaign import Campaign
from rules.model.geography import Place, Position, Spend, System
from rules.service.reader import Reader
from rules.service.view import View
from rules.wording import count, listed, some


@value
class ShowMap(Screen):
    system: int

    async def show(self, view: View, reader: Reader) -> Card:
        return map_card(view, view.system(self.system))


@value
class ShowSector(Screen):
    system: int  # The map is drawn around it.

    async def show(self, view: View, reader: Reader) -> Card:
        return sector_card(view, view.system(self.system))


def sector_card(view: View, around: System) -> Card:
    state = view.state
    systems = sorted(state.systems.values(), key=lambda system: system.id != around.id)
    advice = Line("/travel reaches a place in any system.", is_summary=True)
    picture = sector_picture(state, around.id, view.viewer.factions)
    panel = Panel("The sector", [advice], picture=picture)
    card = Card([panel], source=ShowSector(system=around.id))
    options = []
    for system in systems:
        places = count(len(state.places_in(system.id)), "place")
        facts = ", ".join([places, *_secrecy(view, system)])
        card.details.append(Line(f"{tagged(system)}: {facts}"))
        if system.passages:
            card.details.append(small(listed(_passages(state, system))))
        options.append(Option(system.name, ShowMap(system=system.id), facts))
    card.controls.append(Menu("Open a system's map", options))
    return card


def _passages(state: Campaign, system: System) -> list[str]:
    return [f"{count(weeks, 'week')} to {state.systems[to].name}" for to, weeks in system.passages]


def _secrecy(view: View, row: Place | System) -> list[str]:
    """Who has yet to discover it, which is for the GM alone."""
    state = view.state
    around = routes.hidden_around(state, row) if view.viewer.is_gm else []
    unaware = {f for each in around for f in state.player_factions - knowers(state, each)}
    names = (state.factions[key].name for key in sorted(unaware))
    return [f"hidden from {listed(names)}"] if unaware else []


def map_card(view: View, system: System) -> Card:
    state = view.state
    here = {place.id for place in state.places_in(system.id)}
    fleets = [fleet_summary(view, f) for f in state.fleets.values() if f.at.place in here]
    wrecks = [
        Line(f"{ship_summary(state.ships[wreck.id])} {routes.describe(state, wreck.at)}")
        for wreck in state.wrecks.values()
        if wreck.at.place in here
    ]
    card = places_card(state, system, view.viewer.factions)
    if len(state.systems) > 1:
        card.controls.append(Button("Sector", ShowSector(system=system.id)))
    card.source = ShowMap(system=system.id)
    rows: list[Place | System] = [system, *state.places_in(system.id)]
    hidden = {row.name: secrecy for row in rows for secrecy in _secrecy(view, row)}
    if hidden:
        card.panels[0].lines.append(Line(f"Hidden: {some(hidden)}", is_summary=True))
    secrets = [Line(f"{name}: {secrecy}") for name, secrecy in hidden.items()]
    card.details += section("Fleets", fleets) + section("Wrecks", wrecks)
    card.details += section("Hidden", secrets)
    return card.extend(course_menus(view)) if system == view.system(None) else card


def places_card(state: Campaign, system: System, viewer: frozenset[int] = frozenset()) -> Card:
    """The text has only what the picture cannot show."""
    places = state.places_in(system.id)
    lines = [] if places else [Line("No places yet. The GM can add them with /gm add place.")]
    if passages := _passages(state, system):
        lines.append(Line(f"Through the warp: {some(passages, 2)}", is_summary=True))
    if landed := [place.name for place in places if everything_on(state, place)]:
        lines.append(Line(f"Forces on the ground: {some(landed)}", is_summary=True))
    details = []
    for place in places:
        details.append(Line(f"{tagged(place)}: {', '.join(_facts(state, place))}"))
        details += map(small, _details(state, system, place))
    details += [Line(f"Through the warp: {passage}") for passage in passages]
    panel = Panel(system.name, lines + gaps_in(state, system))
    panel.picture = system_picture(state, system.id, viewer)
    return Card([panel], details=details)


def gaps_in(state: Campaign, system: System) -> list[Line]:
    """A warning of places that no fleet could fly to, which is easy to miss while building."""
    places = state.places_in(system.id)
    cut_off = [p.name for p in places[1:] if not routes.plan(state, Position(places[0].id), p.id)]
    if not cut_off:
        return []
    gap = f"⚠ No distance leads from {places[0].name} to {some(cut_off, conjunction='or')}."
    return [Line(f"{gap} The GM gives one with /gm add distance.")]


def _details(state: Campaign, system: System, place: Place) -> Iterator[str]:
    if place.description:
        yield " ".join(place.description.split())
    # Each distance is given once, under the first of its two places.
    legs = [(weeks, to) for start, to, weeks in system.distances if start == place.id]
    if legs:
        yield ", ".join(f"{weeks} to {state.places[to].name}" for weeks, to in legs)
    if ground := everything_on(state, place):
        landed = (f"{item} of {state.factions[faction].name}" for faction, item in ground)
        yield f"On the ground: {listed(landed)}"
    if place.notes:
        yield " ".join(place.notes.split())


def _facts(state: Campaign, place: Place) -> list[str]:
    facts = [place.kind]
    if place.inside:
        facts.append(f"inside {state.places[place.inside].name}")
    if place.faction:
        facts.append(f"held by {state.factions[place.faction].name}")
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
