"""What to call people who are not being pinged.

Within an embed, a client that has not yet seen someone shows their mention as a bare number. So
names are noted as they pass in interactions. They are never saved.
"""

from collections import OrderedDict

import discord

MOST_REMEMBERED = 20_000

_names: OrderedDict[int, str] = OrderedDict()


def note(interaction: discord.Interaction) -> None:
    options = (option for _, option in interaction.namespace)
    for user in (interaction.user, *options):
        if isinstance(user, discord.User | discord.Member):
            _names[user.id] = user.global_name or user.name
            _names.move_to_end(user.id)
    while len(_names) > MOST_REMEMBERED:
        _names.popitem(last=False)


def name_of(user: int) -> str | None:
    return _names.get(user)
