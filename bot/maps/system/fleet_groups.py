"""The fleets and wrecks in a system, grouped as the map shows them."""

from collections.abc import Collection
from dataclasses import dataclass, field

from bot.maps.allegiance import Allegiance, allegiance_of
from bot.maps.names import drawn_name
from rules.model.campaign import Campaign
from rules.model.geography import Position


@dataclass(slots=True)
class FleetGroup:
    """All of one allegiance at one position, which share a marker."""

    allegiance: Allegiance
    at: Position
    warp_weeks: int
    ships: int = 0
    names: list[str] = field(default_factory=list)
    courses: list[tuple[int, ...]] = field(default_factory=list)

    @property
    def title(self) -> str:
        first, *others = self.names
        return first + f" +{len(others):,}" * bool(others)


def groups_in(state: Campaign, system: int, viewer: Collection[int]) -> list[FleetGroup]:
    """The system's traffic, with what matters most to the viewer first."""
    groups: dict[tuple[Allegiance, Position, int], FleetGroup] = {}
    standing = {faction: allegiance_of(state, faction, viewer) for faction in state.factions}

    def group(allegiance: Allegiance, at: Position, warp_weeks: int = 0) -> FleetGroup:
        return groups.setdefault(
            (allegiance, at, warp_weeks), FleetGroup(allegiance, at, warp_weeks)
        )

    def is_here(at: Position) -> bool:
        return state.places[at.place].system == system

    fleets = [fleet for fleet in state.fleets.values() if is_here(fleet.at)]
    for fleet in sorted(fleets, key=lambda fleet: fleet.id):
        joined = group(standing[fleet.faction], fleet.at, fleet.warp_weeks)
        joined.names.append(drawn_name(fleet))
        joined.ships += len(state.active_ships(fleet))
        if fleet.course and not fleet.warp_weeks:
            joined.courses.append(fleet.course)
    for ship, wreck in sorted(state.wrecks.items()):
        if is_here(wreck.at):
            joined = group(Allegiance.WRECK, wreck.at)
            joined.names.append(drawn_name(state.ships[ship]))
            joined.ships += 1
    return sorted(groups.values(), key=lambda each: each.allegiance)
