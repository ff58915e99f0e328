"""The system map in words."""

from collections.abc import Collection

from bot.maps.allegiance import allegiance_of
from bot.maps.names import tagged
from bot.maps.picture import alt_text
from rules.campaign.sector.routes import describe, whereabouts
from rules.model.campaign import Campaign
from rules.model.forces import Fleet
from rules.wording import count


def describe_system(state: Campaign, system: int, viewer: Collection[int]) -> str:
    places = {place.id: place for place in state.places_in(system)}
    fleets = sorted(
        (fleet for fleet in state.fleets.values() if fleet.at.place in places),
        key=lambda fleet: allegiance_of(state, fleet.faction, viewer),
    )
    sentences = [_fleet(state, fleet, viewer) for fleet in fleets]
    sentences += [
        f"The wreck of {tagged(state.ships[ship])} {describe(state, wreck.at)}"
        for ship, wreck in state.wrecks.items()
        if wreck.at.place in places
    ]
    sentences += [f"{tagged(place)}: {place.kind}" for place in places.values()]
    sentences += [
        f"{places[one].name} to {places[other].name}: {count(weeks, 'week')}"
        for one, other, weeks in state.systems[system].distances
    ]
    name = tagged(state.systems[system])
    return alt_text(f"Map of {name} in week {state.week:,}", sentences)


def _fleet(state: Campaign, fleet: Fleet, viewer: Collection[int]) -> str:
    standing = allegiance_of(state, fleet.faction, viewer).name.lower()
    ships = count(len(state.active_ships(fleet)), "ship")
    bound = f", bound for {state.places[fleet.destination].name}" if fleet.destination else ""
    return f"{tagged(fleet)} ({standing}), {ships} {whereabouts(state, fleet)}{bound}"
