"""`/gm`. Discord shows it to everyone, so the service checks who is asking.

Discord allows 8,000 characters for the whole of it, which is why its descriptions are terse.
Importing each module adds its commands to the group.
"""

from bot.cogs.gm import battles, files, forces, refereeing, sheets, templates, world
from bot.cogs.gm.descriptions import describe_options
from bot.cogs.gm.group import gm

__all__ = ["battles", "files", "forces", "gm", "refereeing", "sheets", "templates", "world"]

describe_options(gm)
