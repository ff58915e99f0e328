"""T29: the terrain that a place gives a battle."""

import re

from rules.campaign.sector import routes
from rules.model.battlefield import Terrain
from rules.model.campaign import Campaign
from rules.model.forces import Fleet
from rules.names import fold

# A place's kind is free text, so it goes by the words in it.
_WORDS = {
    Terrain.WORLD: re.compile(r"world|planet|moon|giant"),
    Terrain.DUST: re.compile(r"dust|cloud|nebula"),
    Terrain.DEBRIS: re.compile(r"debris|asteroid|wreck|graveyard|\bbelts?\b|\brings?\b"),
}


def terrain_at(state: Campaign, fleet: Fleet) -> frozenset[Terrain]:
    """That of the place where it lies, and of any that the place is inside. Deep space has none."""
    if fleet.place is None:
        return frozenset()
    places = [state.places[key] for key in (fleet.place, *routes.enclosures(state, fleet.place))]
    return frozenset(
        terrain
        for terrain, words in _WORDS.items()
        if any(words.search(fold(each.kind)) for each in places)
    )
