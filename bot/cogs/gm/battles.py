"""Tactical battles."""

from typing import Literal

from discord import Interaction, app_commands
from discord.app_commands import Transform

from bot.cogs.bounds import within
from bot.cogs.gm.group import gm, order
from bot.cogs.options import (
    CombatantName,
    FleetName,
    ShipName,
)
from rules.model import combatant
from rules.model.combatant import Heading
from rules.model.encounters import Standoff
from rules.service.actions.gm import battles

battle = app_commands.Group(name="battle", description="Run a tactical battle", parent=gm)

Coordinate = Transform[int, within(combatant.Coordinate)]


@battle.command()
async def setup(
    interaction: Interaction,
    distance: Transform[int, within(Standoff, "distance")] | None = None,
    surprised: FleetName | None = None,
    silent: ShipName | None = None,
    fleet: FleetName | None = None,
) -> None:
    """Before Fight or Evade: put the battle on the map

    Args:
        distance: VU between the sides
        surprised: A fleet whose side must roll to notice
        silent: A ship that starts on silent running
        fleet: A fleet in it, if more than one is open
    """
    await order(
        interaction,
        battles.SetUpBattle(distance=distance, surprised=surprised, silent=silent, fleet=fleet),
    )


@gm.command()
async def place(
    interaction: Interaction,
    ship: CombatantName,
    x: Coordinate,
    y: Coordinate,
    heading: Literal["N", "NE", "E", "SE", "S", "SW", "W", "NW"],
) -> None:
    """Put a ship on a square of the battle map

    Args:
        ship: One in battle
        x: East
        y: North
        heading: Where it faces
    """
    await order(interaction, battles.PlaceShip(ship=ship, x=x, y=y, heading=Heading[heading]))


@battle.command()
async def skip(interaction: Interaction, fleet: FleetName | None = None) -> None:
    """End the turn in hand

    Args:
        fleet: A fleet in it, if more than one is open
    """
    await order(interaction, battles.SkipTurn(fleet=fleet))


@battle.command(name="remove")
async def withdraw(interaction: Interaction, ship: CombatantName) -> None:
    """Take a ship out of the battle, but not the campaign

    Args:
        ship: One in battle
    """
    await order(interaction, battles.RemoveFromBattle(ship=ship))


@battle.command()
async def end(interaction: Interaction, fleet: FleetName | None = None) -> None:
    """End the battle as it stands

    Args:
        fleet: A fleet in it, if more than one is open
    """
    await order(interaction, battles.EndBattle(fleet=fleet))
