"""Descriptions of the options that many `/gm` commands share. A command's own come first."""

from discord import app_commands

_UNDESCRIBED = "…"  # What discord.py puts in place of a description.
_MEANINGS = {
    "allied_to": "A faction",
    "amount": "How many",
    "arcanum": "Leaves a fragment",
    "at": "A place",
    "battle": "Its rating in quick battles: -1, 0 or 1",
    "boarders": "Can board: +1 in battle",
    "class": "Its template",
    "command": "Skill bonus",
    "count": "How many; they are numbered",
    "crew": "Its grade",
    "crit": "Degrees needed for a critical hit",
    "destination": "A place in any system",
    "disabled": "Silenced, as by a strike team",
    "enabled": "False turns them off",
    "faction": "Its owner",
    "fleet": "Any fleet",
    "hostile_to": "A faction",
    "impaired": "What damage has taken",
    "kind": "Its type",
    "lasers": "One defence die",
    "member": "The player",
    "modifier": "Added to the roll",
    "munitions": "Points in stock",
    "name": "What to call it",
    "navigate": "Skill bonus",
    "notes": "For the GM alone",
    "place": "Any place",
    "player": "Players run it",
    "pooled_salvos": "Armor counts once against all of a volley's batteries",
    "range": "In VU",
    "reason": "Shown beside the roll",
    "repair_weeks": "Weeks of work left",
    "ship": "Any ship",
    "spacedock": "Repairs friends",
    "spaceport": "Resupplies friends",
    "speed": "Rating: -1, 0 or 1",
    "spend_descent": "Munitions at ships",
    "spend_landing": "Munitions at a landing",
    "stance": "What an NPC does in contact",
    "station": "Cannot move",
    "steps": "How many actions; 1 unless you say",
    "stores": "Years; -1 is not tracked",
    "strength": "The most hits that it can score, or its tubes or squadrons",
    "system": "Any system",
    "template": "A saved ship",
    "test": "The skill die",
    "time": "Such as 19:30",
    "timezone": "Such as London, EST or UTC+2",
    "to": "The other end",
    "troop_morale": "Skill bonus",
    "true_distance": "Measure ranges in a straight line, not in squares",
    "warp": "Can jump",
    "weekday": "Such as Friday",
}


def describe_options(group: app_commands.Group) -> None:
    for command in group.walk_commands():
        if isinstance(command, app_commands.Command):
            # All at once, since the library blanks any option that is left out.
            meanings = {option.name: _meaning(option) for option in command.parameters}
            app_commands.describe(**meanings)(command)


def _meaning(option: app_commands.Parameter) -> str:
    if option.description != _UNDESCRIBED:
        return option.description
    return _MEANINGS.get(option.display_name, _UNDESCRIBED)
