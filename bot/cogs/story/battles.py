"""What kind of battle is fought, and who fights it."""

from typing import Literal

from discord import Interaction
from discord.app_commands import Transform

from bot.cogs.bounds import within
from bot.cogs.gm.group import order
from bot.cogs.options import FleetName, ShipName
from bot.cogs.story.group import story
from rules.model.battlefield import Goal, Rounds
from rules.model.encounters import Mode
from rules.service.actions.gm import battle_rules
from rules.service.actions.gm.battles import FinishByAutopilot


@story.command()
async def mode(
    interaction: Interaction,
    mode: Literal["quick", "tactical", "either"],
    fleet: FleetName | None = None,
) -> None:
    """Fix whether battles are quick or on the map

    Args:
        mode: Either leaves it to the players
        fleet: Only for the battle that this fleet waits in
    """
    fixed = None if mode == "either" else Mode(mode)
    await order(interaction, battle_rules.SetBattleMode(mode=fixed, fleet=fleet))


@story.command()
async def terrain(interaction: Interaction, enabled: bool) -> None:
    """Give battles on the map the dust, debris or world of their place

    Args:
        enabled: False keeps the map empty
    """
    await order(interaction, battle_rules.SetTerrain(enabled=enabled))


@story.command()
async def objective(
    interaction: Interaction,
    goal: Literal["escape", "hold", "none"],
    ship: ShipName,
    rounds: Transform[int, within(Rounds)] = 4,
) -> None:
    """Give one side of a battle something to win it by

    Args:
        goal: Get the ship away, or hold the zone around it
        ship: A ship in the battle, or waiting for it
        rounds: Of full speed to the way out, or to hold for; 4 unless you say
    """
    wanted = None if goal == "none" else Goal(goal)
    await order(interaction, battle_rules.ChooseObjective(goal=wanted, ship=ship, rounds=rounds))


@story.command()
async def ratings(interaction: Interaction, fleet: FleetName | None = None) -> None:
    """Suggest quick-battle ratings from ships' sheets

    Args:
        fleet: Only this fleet's ships
    """
    await order(interaction, battle_rules.SuggestRatings(fleet=fleet))


@story.command()
async def autopilot(interaction: Interaction, fleet: FleetName | None = None) -> None:
    """Have the autopilot fight the rest of a battle, for every side

    Args:
        fleet: A fleet in it, if more than one is open
    """
    await order(interaction, FinishByAutopilot(fleet=fleet))
