"""Putting a distance matrix into a system, with any places that it lacks."""

import re

from rules.campaign.sector import editing
from rules.files.spreadsheets import DistanceMatrix
from rules.model.campaign import Campaign
from rules.model.geography import Place, System
from rules.names import MAX_NAME, did_you_mean, fold
from rules.service.actions.base import Request
from rules.service.actions.gm.edits.world import AddPlace, AddSystem
from rules.service.actions.gm.steps import called, newest, perform
from rules.service.actions.imports.drafts import Imported
from rules.wording import count

_NOT_A_NAME = re.compile(r"[/\\]|\b(from|to|places?|names?|distances?|weeks)\b", re.IGNORECASE)


def import_distances(
    request: Request, matrix: DistanceMatrix, named: str | None, title: str
) -> Imported:
    tx, state = request.tx, request.state
    corner = "" if _NOT_A_NAME.search(matrix.corner) else matrix.corner[:MAX_NAME]
    name = named or corner or title
    system = called(name, state.systems.values()) or (None if named else _holder(state, matrix))
    where = system.name if system else f"a new system, {name}"
    if system is None:
        perform(request, AddSystem(name=name))
        system = newest(state.systems)
    known = state.places_in(system.id)
    places = {
        each: called(each, known) or _add_place(request, system, each) for each in matrix.places
    }
    legs = {frozenset(leg[:2]): leg for leg in system.distances}
    rows: dict[str, list[str]] = {}
    for one, other, weeks in matrix.distances:
        leg = (places[one].id, places[other].id, weeks)
        old = legs.get(pair := frozenset(leg[:2]), leg)[2]
        legs[pair] = leg
        change = f" (was {old})" if old != weeks else ""
        rows.setdefault(one, []).append(f"{other} {weeks}{change}")
    tx.update(system, distances=tuple(legs.values()))
    editing.replan(tx, system.id)
    unmatched = [place.name for place in known if place not in places.values()]
    sections = {
        "": [] if named else ["For another system, give /gm import its name."],
        "New places": [
            f"{place.name}{', a jump zone' if place.is_jump_zone else ''}."
            + did_you_mean(place.name, unmatched)
            for place in places.values()
            if place not in known
        ],
        "Plasma Weeks": [f"{one} to {', '.join(others)}" for one, others in rows.items()],
    }
    return Imported(f"{count(len(matrix.distances), 'distance')} into {where}", sections)


def _holder(state: Campaign, matrix: DistanceMatrix) -> System | None:
    """The system that has most of the matrix's places already."""
    wanted = set(map(fold, matrix.places))

    def shared(system: System) -> int:
        # Every system has a jump zone, so that says nothing.
        places = (place for place in state.places_in(system.id) if not place.is_jump_zone)
        return sum(fold(place.name) in wanted for place in places)

    best = max(state.systems.values(), key=shared, default=None)
    return best if best and shared(best) else None


def _add_place(request: Request, system: System, name: str) -> Place:
    perform(request, AddPlace(name=name, system=system.id))
    return newest(request.state.places)
