"""Which places belong next to each other."""

import heapq
from collections import defaultdict
from itertools import chain
from typing import NamedTuple

# Up to this many distances are all drawn, however few the places.
_FEW_LINKS = 8
_UNMEASURED = 1_000_000


class Link(NamedTuple):
    start: int
    end: int
    weeks: int | None  # None ties a place to its enclosure when no distance does.


class Geography(NamedTuple):
    """All that a layout depends on, and so the key to its cache."""

    places: tuple[tuple[int, tuple[int, ...]], ...]  # Each with its enclosures, innermost first.
    distances: tuple[tuple[int, int, int], ...]

    @property
    def link_budget(self) -> int:
        """The most lines that can be read."""
        return max(_FEW_LINKS, len(self.places) * 5 // 4)


def spanning_tree(geography: Geography) -> list[Link]:
    """The shortest links that join all that can be joined.

    This is Prim's algorithm, except that it finishes an enclosure before leaving it. Ties go to
    the newest place, which makes chains and not hubs.
    """
    depth = {place: len(outer) for place, outer in geography.places}
    neighbors = _neighbors(geography)
    reached: set[int] = set()
    links = []
    for root in sorted(depth, key=depth.__getitem__):
        frontier = [(0, 0, 0, root, root)]
        while frontier:
            _, weeks, _, start, end = heapq.heappop(frontier)
            if end in reached:
                continue
            reached.add(end)
            if start != end:
                links.append(Link(start, end, None if weeks == _UNMEASURED else weeks))
            for onward, length in neighbors[end].items():
                if onward not in reached:
                    heapq.heappush(frontier, (-depth[onward], length, -len(reached), end, onward))
    return links


def walk(geography: Geography, tree: list[Link]) -> list[int]:
    """The places from one end of the tree to the other, with each side branch as it comes.

    Laid out in this order, the longest chain runs down the page and never has to double back.
    """
    neighbors: dict[int, list[int]] = defaultdict(list)
    for link in tree:
        neighbors[link.start].append(link.end)
        neighbors[link.end].append(link.start)

    def branch(place: int, behind: int | None = None) -> list[int]:
        onward = [branch(other, place) for other in neighbors[place] if other != behind]
        onward.sort(key=len)
        return [place, *chain.from_iterable(onward)]

    order: list[int] = []
    for place, _ in geography.places:
        if place not in order:
            far_end = branch(place)[-1]
            order += branch(branch(far_end)[-1])
    return order


def other_links(geography: Geography, chosen: list[Link]) -> list[Link]:
    """The distances that are not among `chosen`, shortest first."""
    joined = {(link.start, link.end) for link in chosen}
    return [
        Link(start, end, weeks)
        for start, end, weeks in sorted(geography.distances, key=lambda distance: distance[2])
        if (start, end) not in joined and (end, start) not in joined
    ]


def _neighbors(geography: Geography) -> dict[int, dict[int, int]]:
    """The weeks to each place's enclosure, to its contents, and to the others in its enclosure."""
    inside = {place: outer[0] if outer else None for place, outer in geography.places}
    ties = [(place, outer[0], _UNMEASURED) for place, outer in geography.places if outer]
    neighbors: dict[int, dict[int, int]] = defaultdict(dict)
    for start, end, weeks in (*ties, *geography.distances):
        if inside[start] in (end, inside[end]) or inside[end] == start:
            neighbors[start][end] = neighbors[end][start] = weeks
    return neighbors
