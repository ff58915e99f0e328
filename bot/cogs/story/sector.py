"""What the players have yet to find, and the fleets that move by themselves."""

from discord import Interaction
from discord.app_commands import Range

from bot.cogs.gm.group import order
from bot.cogs.options import (
    AnyDestination,
    FactionName,
    FleetName,
    HiddenPlace,
    HiddenSystem,
    PlaceName,
    SystemName,
)
from bot.cogs.story.group import story
from rules.model.geography import MAX_DESCRIPTION
from rules.service.actions.gm.edits import sector


@story.command()
async def hide(
    interaction: Interaction, place: PlaceName | None = None, system: SystemName | None = None
) -> None:
    """Keep a place or a system from the players until it is revealed

    Args:
        place: Hidden with all that is inside it
        system: A whole system, or the one that the place is in
    """
    await order(interaction, sector.HidePlace(place=place, system=system))


@story.command()
async def reveal(
    interaction: Interaction,
    place: HiddenPlace | None = None,
    system: HiddenSystem | None = None,
    faction: FactionName | None = None,
) -> None:
    """Let players discover a hidden place or system

    Args:
        place: A hidden place
        system: A hidden system, or the one that the place is in
        faction: Who finds it; all the players unless you say
    """
    await order(interaction, sector.RevealPlace(place=place, system=system, faction=faction))


@story.command()
async def describe(
    interaction: Interaction, place: PlaceName, text: Range[str, 1, MAX_DESCRIPTION]
) -> None:
    """Write what players read of a place, on arrival and on the map

    Args:
        place: Any place
        text: A sentence or two, or none to clear it
    """
    await order(interaction, sector.Describe(place=place, text=text))


@story.command()
async def patrol(
    interaction: Interaction,
    fleet: FleetName,
    first: AnyDestination,
    second: AnyDestination,
    third: AnyDestination | None = None,
    fourth: AnyDestination | None = None,
    fifth: AnyDestination | None = None,
    sixth: AnyDestination | None = None,
) -> None:
    """Send a fleet round a loop of places, until /gm course ends it

    Args:
        fleet: The one to send
        first: A place in any system
        second: The next stop
        third: A further stop
        fourth: A further stop
        fifth: A further stop
        sixth: The last stop; a campaign file takes more
    """
    stops = tuple(filter(None, (first, second, third, fourth, fifth, sixth)))
    await order(interaction, sector.Patrol(fleet=fleet, stops=stops))
