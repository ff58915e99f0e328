"""Fleets, ships, and what they carry."""

from discord import Interaction, app_commands
from discord.app_commands import Range, Transform

from bot.cogs.bounds import within
from bot.cogs.gm.group import add, edit, gm, order, remove
from bot.cogs.options import (
    CargoChoice,
    ClassChoice,
    ConditionChoice,
    FacilityName,
    FactionName,
    FleetName,
    GradeChoice,
    ItemName,
    NewName,
    OneOf,
    PlaceName,
    Quantity,
    Rating,
    ShipName,
    Skill,
    StanceChoice,
    Stock,
)
from rules.model.forces import Facility, Impairment, Stance, Years
from rules.model.geography import Item
from rules.service.actions.gm.edits import cargo, forces

Stores = Transform[int, within(Years, least=-1)]
ImpairmentChoice = Transform[Impairment, OneOf(Impairment)]


@add.command(name="fleet")
async def add_fleet(
    interaction: Interaction,
    name: NewName,
    faction: FactionName,
    at: PlaceName,
    stance: StanceChoice | None = None,
    navigate: Skill | None = None,
    command: Skill | None = None,
) -> None:
    """Add an empty fleet"""
    action = forces.AddFleet(
        name=name,
        faction=faction,
        at=at,
        stance=stance or Stance.HOLD,
        navigate=navigate or 0,
        command=command or 0,
    )
    await order(interaction, action)


@edit.command(name="fleet")
async def edit_fleet(
    interaction: Interaction,
    fleet: FleetName,
    name: NewName | None = None,
    faction: FactionName | None = None,
    at: PlaceName | None = None,
    stance: StanceChoice | None = None,
    navigate: Skill | None = None,
    command: Skill | None = None,
    troop_morale: Skill | None = None,
    notes: str | None = None,
) -> None:
    """Change or move a fleet

    Args:
        name: A new name
    """
    action = forces.EditFleet(
        fleet=fleet,
        name=name,
        faction=faction,
        at=at,
        stance=stance,
        navigate=navigate,
        command=command,
        troop_morale=troop_morale,
        notes=notes,
    )
    await order(interaction, action)


@remove.command(name="fleet")
async def remove_fleet(interaction: Interaction, fleet: FleetName) -> None:
    """Remove a fleet and its ships"""
    await order(interaction, forces.RemoveFleet(fleet=fleet))


@gm.command()
async def reveal(interaction: Interaction, fleet: FleetName) -> None:
    """Show a fleet to the players wherever it goes"""
    await order(interaction, forces.RevealFleet(fleet=fleet, revealed=True))


@gm.command()
async def hide(interaction: Interaction, fleet: FleetName) -> None:
    """Stop revealing a fleet"""
    await order(interaction, forces.RevealFleet(fleet=fleet, revealed=False))


@add.command(name="ship")
@app_commands.rename(ship_class="class")
async def add_ship(
    interaction: Interaction,
    fleet: FleetName,
    name: NewName,
    ship_class: ClassChoice | None = None,
    count: Range[int, 1, 100] = 1,
    crew: GradeChoice | None = None,
    battle: Rating | None = None,
    speed: Rating | None = None,
    warp: bool | None = None,
    boarders: bool | None = None,
    stores: Stores | None = None,
) -> None:
    """Add ships to a fleet, in a tactical battle too

    Args:
        fleet: The one to join
    """
    change = forces.ShipEdit(
        ship_class=ship_class,
        crew=crew,
        battle=battle,
        speed=speed,
        warp=warp,
        boarders=boarders,
        stores=stores,
    )
    await order(interaction, forces.AddShip(fleet=fleet, name=name, edit=change, number=count))


@edit.command(name="ship")
async def edit_ship(
    interaction: Interaction,
    ship: ShipName,
    name: NewName | None = None,
    fleet: FleetName | None = None,
    battle: Rating | None = None,
    speed: Rating | None = None,
    warp: bool | None = None,
    boarders: bool | None = None,
    station: bool | None = None,
    stores: Stores | None = None,
    condition: ConditionChoice | None = None,
    impaired: ImpairmentChoice | None = None,
    repair_weeks: Range[int, 0, 1000] | None = None,
    notes: str | None = None,
) -> None:
    """Change or move a ship

    Args:
        name: A new name
        fleet: Move it there
        condition: Its state now
    """
    change = forces.ShipEdit(
        name=name,
        battle=battle,
        speed=speed,
        warp=warp,
        boarders=boarders,
        station=station,
        stores=stores,
        condition=condition,
        impaired=impaired,
        repair_weeks=repair_weeks,
        notes=notes,
    )
    await order(interaction, forces.EditShip(ship=ship, edit=change, fleet=fleet))


@remove.command(name="ship")
async def remove_ship(interaction: Interaction, ship: ShipName) -> None:
    """Remove a ship or wreck"""
    await order(interaction, forces.RemoveShip(ship=ship))


@add.command(name="facility")
async def add_facility(
    interaction: Interaction, ship: ShipName, name: NewName, arcanum: bool = False
) -> None:
    """Add a facility, such as Planetary Assault Ship"""
    await order(
        interaction, cargo.AddFacility(ship=ship, facility=Facility(name=name, arcanum=arcanum))
    )


@edit.command(name="facility")
async def edit_facility(
    interaction: Interaction,
    ship: ShipName,
    facility: FacilityName,
    name: NewName | None = None,
    arcanum: bool | None = None,
) -> None:
    """Change a facility

    Args:
        facility: One it has
        name: A new name
    """
    action = cargo.EditFacility(ship=ship, facility=facility, name=name, arcanum=arcanum)
    await order(interaction, action)


@remove.command(name="facility")
async def remove_facility(interaction: Interaction, ship: ShipName, facility: FacilityName) -> None:
    """Remove a facility

    Args:
        facility: One it has
    """
    await order(interaction, cargo.RemoveFacility(ship=ship, facility=facility))


@add.command(name="item")
async def add_item(
    interaction: Interaction, ship: ShipName, name: NewName, kind: CargoChoice, amount: Quantity = 1
) -> None:
    """Add to a manifest. Supplies are in years"""
    await order(
        interaction, cargo.AddItem(ship=ship, item=Item(name=name, kind=kind, amount=amount))
    )


@edit.command(name="item")
async def edit_item(
    interaction: Interaction,
    ship: ShipName,
    item: ItemName,
    name: NewName | None = None,
    amount: Quantity | None = None,
) -> None:
    """Change a line of a manifest

    Args:
        item: One it holds
        name: A new name
    """
    await order(interaction, cargo.EditItem(ship=ship, item=item, name=name, amount=amount))


@remove.command(name="item")
async def remove_item(
    interaction: Interaction, ship: ShipName, item: ItemName, amount: Quantity | None = None
) -> None:
    """Take from a manifest

    Args:
        item: One it holds
    """
    await order(interaction, cargo.RemoveItem(ship=ship, item=item, amount=amount))


@edit.command(name="ground")
async def edit_ground(
    interaction: Interaction,
    place: PlaceName,
    faction: FactionName,
    name: NewName,
    amount: Stock,
    kind: CargoChoice | None = None,
) -> None:
    """Set how much of something is on a place

    Args:
        faction: Whose it is
        name: Of the forces or cargo
    """
    action = cargo.SetGround(place=place, faction=faction, name=name, amount=amount, kind=kind)
    await order(interaction, action)
