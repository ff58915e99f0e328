"""Factions, systems, places and distances."""

from discord import Interaction
from discord.app_commands import Transform

from bot.cogs.bounds import within
from bot.cogs.gm.group import add, edit, gm, order, remove
from bot.cogs.options import (
    FactionName,
    NewName,
    PlaceKind,
    PlaceName,
    RelationChoice,
    Stock,
    SystemName,
)
from rules.model.base import Distance, Passage
from rules.model.geography import Spend
from rules.service.actions.gm.edits import world

PlasmaWeeks = Transform[int, within(Distance)]


@add.command(name="faction")
async def add_faction(
    interaction: Interaction,
    name: NewName,
    player: bool = False,
    hostile_to: FactionName | None = None,
    allied_to: FactionName | None = None,
) -> None:
    """Add a faction"""
    action = world.AddFaction(name=name, player=player, hostile_to=hostile_to, allied_to=allied_to)
    await order(interaction, action)


@edit.command(name="faction")
async def edit_faction(
    interaction: Interaction,
    faction: FactionName,
    name: NewName | None = None,
    player: bool | None = None,
    notes: str | None = None,
) -> None:
    """Change a faction

    Args:
        faction: Any faction
        name: A new name
    """
    await order(
        interaction, world.EditFaction(faction=faction, name=name, player=player, notes=notes)
    )


@remove.command(name="faction")
async def remove_faction(interaction: Interaction, faction: FactionName) -> None:
    """Remove a faction that has no fleets

    Args:
        faction: Any faction
    """
    await order(interaction, world.RemoveFaction(faction=faction))


@edit.command()
async def relation(
    interaction: Interaction, faction: FactionName, other: FactionName, relation: RelationChoice
) -> None:
    """Make two factions allied, neutral or hostile

    Args:
        faction: One side
        other: The other side
        relation: Goes both ways
    """
    await order(interaction, world.SetRelation(faction=faction, other=other, relation=relation))


@gm.command()
async def survey(interaction: Interaction, name: NewName | None = None) -> None:
    """Roll a random system, to keep or reroll"""
    await order(interaction, world.RollSystem(name=name))


@add.command(name="system")
async def add_system(interaction: Interaction, name: NewName) -> None:
    """Add an empty system"""
    await order(interaction, world.AddSystem(name=name))


@edit.command(name="system")
async def edit_system(interaction: Interaction, system: SystemName, name: NewName) -> None:
    """Rename a system

    Args:
        name: A new name
    """
    await order(interaction, world.EditSystem(system=system, name=name))


@remove.command(name="system")
async def remove_system(interaction: Interaction, system: SystemName) -> None:
    """Remove a system and its places"""
    await order(interaction, world.RemoveSystem(system=system))


@add.command(name="place")
async def add_place(
    interaction: Interaction,
    name: NewName,
    kind: PlaceKind | None = None,
    near: PlaceName | None = None,
    distance: PlasmaWeeks | None = None,
    system: SystemName | None = None,
    inside: PlaceName | None = None,
    faction: FactionName | None = None,
    spaceport: bool | None = None,
    spacedock: bool | None = None,
    lasers: bool | None = None,
    munitions: Stock | None = None,
) -> None:
    """Add a place

    Args:
        kind: Such as world or belt
        near: A place to measure from
        distance: Plasma Weeks from there
        system: The one it is in
        inside: The place around it
    """
    change = world.PlaceEdit(
        kind=kind,
        inside=inside,
        faction=faction,
        spaceport=spaceport,
        spacedock=spacedock,
        lasers=lasers,
        munitions=munitions,
    )
    await order(
        interaction,
        world.AddPlace(name=name, system=system, edit=change, near=near, distance=distance),
    )


@edit.command(name="place")
async def edit_place(
    interaction: Interaction,
    place: PlaceName,
    name: NewName | None = None,
    kind: PlaceKind | None = None,
    inside: PlaceName | None = None,
    faction: FactionName | None = None,
    spaceport: bool | None = None,
    spacedock: bool | None = None,
    notes: str | None = None,
) -> None:
    """Change a place

    Args:
        name: A new name
        inside: A place, or none
        faction: A faction, or none
    """
    change = world.PlaceEdit(
        name=name,
        kind=kind,
        inside=inside,
        faction=faction,
        spaceport=spaceport,
        spacedock=spacedock,
        notes=notes,
    )
    await order(interaction, world.EditPlace(place=place, edit=change))


@edit.command(name="defences")
async def edit_defences(
    interaction: Interaction,
    place: PlaceName,
    disabled: bool | None = None,
    lasers: bool | None = None,
    munitions: Stock | None = None,
    per_year: Stock | None = None,
    spend_descent: Transform[int, within(Spend, "descent")] | None = None,
    spend_landing: Stock | None = None,
    ask: bool | None = None,
) -> None:
    """Change or disable a place's defences

    Args:
        per_year: Munitions made
        ask: Ask the defender each time
    """
    change = world.PlaceEdit(
        defences_disabled=disabled,
        lasers=lasers,
        munitions=munitions,
        munitions_per_year=per_year,
        spend_descent=spend_descent,
        spend_landing=spend_landing,
        ask=ask,
    )
    await order(interaction, world.EditPlace(place=place, edit=change))


@remove.command(name="place")
async def remove_place(interaction: Interaction, place: PlaceName) -> None:
    """Remove a place"""
    await order(interaction, world.RemovePlace(place=place))


@add.command(name="distance")
async def add_distance(
    interaction: Interaction, place: PlaceName, to: PlaceName, weeks: PlasmaWeeks
) -> None:
    """Give or change a distance, in Plasma Weeks

    Args:
        place: One end
        weeks: 0 is adjacent
    """
    await order(interaction, world.SetDistance(place=place, to=to, weeks=weeks))


@remove.command(name="distance")
async def remove_distance(interaction: Interaction, place: PlaceName, to: PlaceName) -> None:
    """Remove a given distance

    Args:
        place: One end
    """
    await order(interaction, world.SetDistance(place=place, to=to, weeks=None))


@edit.command(name="passage")
async def edit_passage(
    interaction: Interaction,
    system: SystemName,
    to: SystemName,
    weeks: Transform[int, within(Passage)] | None = None,
) -> None:
    """Set the weeks through the warp; 1d6 if left out

    Args:
        system: One end
        weeks: Either way
    """
    await order(interaction, world.SetPassage(system=system, to=to, weeks=weeks))
