"""Putting both sides together, in a picture and in words."""

from collections.abc import Collection, Iterator, Sequence
from itertools import chain, zip_longest

from bot.maps.drawing.canvas import Canvas
from bot.maps.names import tagged
from bot.maps.picture import Picture, alt_text
from bot.maps.sides.bands import paint_side
from bot.maps.sides.lineup import Lineup, Status, after, before
from rules.events.base import Event
from rules.events.campaign.battle import QuickBattleDecided
from rules.model.campaign import Campaign
from rules.model.forces import Fleet
from rules.wording import listed

_EAST, _WEST = 90, 270


def standoff_picture(
    state: Campaign, one: Sequence[Fleet], other: Sequence[Fleet], viewer: Collection[int] = ()
) -> Picture:
    """A side with no fleet in the viewer's sight is left out, but one must have some."""
    return _picture([before(state, side, viewer) for side in (one, other) if side])


def result_picture(
    state: Campaign, events: Sequence[Event], viewer: Collection[int] = ()
) -> Picture | None:
    """The last quick battle among the events. `state` only says who is friend and foe."""
    for number, event in reversed(list(enumerate(events))):
        if isinstance(event, QuickBattleDecided) and event.ships:
            aftermath = [later for later in events[number:] if later.week == event.week]
            return _picture(after(state, event, aftermath, viewer))
    return None


def paint_sides(sides: Sequence[Lineup]) -> list[Canvas]:
    headings = zip(sides, (_EAST, _WEST), strict=False)
    return [band for side, degrees in headings for band in paint_side(side, degrees)]


def _picture(lineups: Sequence[Lineup]) -> Picture:
    sides = sorted(lineups, key=lambda side: side.allegiance)
    ships = filter(None, chain.from_iterable(zip_longest(*map(_ships, sides))))
    alt = alt_text(" against ".join(map(_summary, sides)), list(ships))
    return Picture.of(paint_sides, sides, alt=alt)


def _summary(side: Lineup) -> str:
    first, *others = side.fleets
    name = tagged(first) + f" and {len(others):,} more" * bool(others)
    harmed = [f"{number:,} {status.words}" for status, number in side.tally.items() if status.mark]
    return f"{name} ({', '.join(filter(None, [side.verdict.lower(), side.size, *harmed]))})"


def _ships(side: Lineup) -> Iterator[str]:
    for ship in side.ships:
        facts = [
            ship.status.words * (ship.status is not Status.READY),
            ship.ratings,
            f"carrying {listed(map(str, ship.aboard))}" * bool(ship.aboard),
        ]
        whose = f"{tagged(ship.row)} of {side.fleets[0].name}"
        yield f"{whose}: {', '.join(filter(None, facts)) or ship.ship_class}"
