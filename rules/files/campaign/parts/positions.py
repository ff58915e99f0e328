"""Where a file puts a fleet or a wreck, and the course that it gives."""

from rules.campaign.sector import routes
from rules.campaign.sector.knowledge import sector_known_to
from rules.campaign.visibility import Viewer
from rules.errors import Refusal
from rules.files.campaign import schema
from rules.files.campaign.parts.directory import Directory
from rules.model.campaign import Campaign
from rules.model.geography import Position
from rules.names import Named, fold


def position(
    state: Campaign, names: Directory, entry: schema.FleetEntry | schema.WreckEntry
) -> Position:
    place = names.place(entry.at, names.system(entry.system) if entry.system else None)
    if entry.toward is None:
        if entry.covered:
            raise Refusal("covered needs toward, the place at the other end of the leg.")
        return Position(place)
    toward = names.place(entry.toward, state.places[place].system)
    if not entry.covered < (routes.leg_length(state, place, toward) or 0):
        raise Refusal(f"covered must be less than the distance to {entry.toward}.")
    return routes.between(state, place, toward, entry.covered)


def place_anywhere(names: Directory, given: str | schema.PlaceInSystem) -> int:
    if isinstance(given, str):
        return names.place(given, None)
    return names.place(given.place, names.system(given.system))


def place_entry(state: Campaign, key: int) -> str | schema.PlaceInSystem:
    place = state.places[key]
    rows: tuple[Named, ...] = (*state.places.values(), *state.systems.values())
    if sum(fold(each.name) == fold(place.name) for each in rows) == 1:
        return place.name
    return schema.PlaceInSystem(place=place.name, system=state.systems[place.system].name)


def under_way(
    state: Campaign, names: Directory, at: Position, course: schema.CourseEntry, faction: int
) -> tuple[Position, tuple[int, ...]]:
    """Where a fleet that left `at` has got to, and the stops ahead of it."""
    system = state.places[at.place].system
    stops = tuple(names.place(name, system) for name in (*(course.via or ()), course.to))
    if faction in state.player_factions:
        crew = Viewer(factions=frozenset([faction]))
        state = sector_known_to(state, crew, filter(None, (*at[:2], *stops)))
    if course.via is None and (route := routes.plan(state, at, stops[-1])):
        stops = route.stops
    if (length := routes.length_of(state, at, stops)) is None:
        raise Refusal(f"no distance leads to {course.to}.")
    remaining = length if course.remaining is None else course.remaining
    if remaining > length:
        raise Refusal(f"remaining is {remaining}, but {course.to} is only {length} away.")
    flown = length - remaining
    while flown:
        leg = routes.to_next_stop(state, at, stops[0]) or 0
        if flown >= leg:
            at, stops, flown = Position(stops[0]), stops[1:], flown - leg
        else:
            at, flown = routes.one_week_on(state, at, stops[0]), flown - 1
    return at, stops
