"""Descriptions of the options that many `/gm` commands share. A command's own come first."""

from discord import app_commands

_UNDESCRIBED = "…"  # What discord.py puts in place of a description.
_MEANINGS = {
    "allied_to": "A faction",
    "amount": "How many",
    "arcanum": "Leaves a fragment",
    "at": "A place",
    "battle": "-1, 0 or 1",
    "boarders": "Can board: +1 in battle",
    "class": "Its template",
    "command": "Skill bonus",
    "count": "How many",
    "crew": "Its grade",
    "enabled": "False turns them off",
    "hostile_to": "A faction",
    "impaired": "What damage has taken",
    "lasers": "One defence die",
    "munitions": "Points in stock",
    "navigate": "Skill bonus",
    "notes": "For the GM alone",
    "spacedock": "Repairs friends",
    "spaceport": "Resupplies friends",
    "spend_descent": "Munitions at ships",
    "spend_landing": "Munitions at a landing",
    "stance": "What an NPC does in contact",
    "station": "Cannot move",
    "test": "The skill die",
    "timezone": "Such as Europe/London",
    "troop_morale": "Skill bonus",
    "warp": "Can jump",
}


def describe_options(group: app_commands.Group) -> None:
    for command in group.walk_commands():
        if isinstance(command, app_commands.Command):
            bare = (each for each in command.parameters if each.description == _UNDESCRIBED)
            meanings = {each.name: _MEANINGS.get(each.display_name) for each in bare}
            app_commands.describe(**{name: text for name, text in meanings.items() if text})(
                command
            )
