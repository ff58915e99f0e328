"""A tactical battle at the table, and its board."""

from tests.encounters import latest_battle
from tests.play.table import labels
from tests.world import FACTIONS, fleet

LANCER = {"name": "Lancer", "sheet": {"class": "light cruiser"}}
PREY = {"name": "Prey", "sheet": {"class": "transport", "armor": 13}}


async def open_battle(table, own=(LANCER,), enemy=(PREY,), distance=10, **setup):
    """The players act first, from 0, 0 facing north."""
    await table.begin(fleet("A", ships=list(own)), fleet("B", "Maw", ships=list(enemy)))
    await table.ada.do("battle", target="B", mode="tactical")
    await table.gm.do("gm battle setup", distance=distance, **setup)
    table.rng.then(*range(8, 8 - len(own) - len(enemy), -1))
    return await table.ada.press("Fight")


async def combatant(table, name):
    return next(s for s in latest_battle(await table.state()).ships.values() if s.name == name)


async def open_duel(table, own, rival, *initiative, distance=14, **setup):
    """Ada's ships against Bram's."""
    factions = [*FACTIONS, {"name": "Rival", "player": True, "hostile": ["Varro"]}]
    await table.begin(fleet("A", ships=own), fleet("R", "Rival", ships=rival), factions=factions)
    await table.gm.do("gm seat", member=table.bram, fleet="R")
    await table.ada.do("battle", target="R", mode="tactical")
    await table.gm.do("gm battle setup", distance=distance, **setup)
    await table.ada.press("Fight")
    table.rng.then(*initiative)
    await table.bram.press("Fight")


def boards(person, channel=None):
    """The public messages that can be played from."""
    public = (each for each in person.sees(channel) if not each.flags.ephemeral)
    return [each for each in public if {"More", "Take the turn", "Fight on"} & set(labels(each))]


def board(person, channel=None):
    [only] = boards(person, channel)
    return only


def title(message):
    return message.embeds[0].title


def summary(person):
    """The message above the board, once a round has ended."""
    return [each for each in person.sees() if not each.flags.ephemeral][-2]
