"""Ships saved to make others like them."""

from discord import Interaction, app_commands
from discord.app_commands import Range, Transform

from bot.cogs.gm.group import gm, order
from bot.cogs.options import FleetName, NewName, ShipName, Suggest
from rules.service.actions.gm.edits.templates import CloneTemplate, RemoveTemplate, SaveTemplate

TemplateName = Transform[str, Suggest(lambda view, _: view.state.templates.values())]

templates = app_commands.Group(name="template", description="Saved ships", parent=gm)


@templates.command()
async def save(interaction: Interaction, ship: ShipName, name: NewName | None = None) -> None:
    """Save a ship, as new, as a template"""
    await order(interaction, SaveTemplate(ship=ship, name=name))


@templates.command()
async def clone(
    interaction: Interaction,
    template: TemplateName,
    fleet: FleetName,
    name: NewName,
    count: Range[int, 1, 100] = 1,
) -> None:
    """Add ships made from a template

    Args:
        fleet: The one to join
    """
    await order(interaction, CloneTemplate(template=template, fleet=fleet, name=name, number=count))


@templates.command()
async def remove(interaction: Interaction, template: TemplateName) -> None:
    """Remove a template"""
    await order(interaction, RemoveTemplate(template=template))
