"""What to call people who are not being pinged.

Within an embed, a client that has not yet seen someone shows their mention as a bare number. So
names are noted as they pass in interactions. They are never saved.
"""

import discord
from cachetools import LRUCache

MOST_REMEMBERED = 20_000

_names: LRUCache[int, str] = LRUCache(MOST_REMEMBERED)


def note_those_in(interaction: discord.Interaction) -> None:
    """Its sender, and anyone who is named in its options."""
    for each in (interaction.user, *(option for _, option in interaction.namespace)):
        if isinstance(each, discord.User | discord.Member):
            _names[each.id] = each.global_name or each.name


def name_of(user: int) -> str | None:
    return _names.get(user)
