"""Things that people do at a loopback table."""

from benchmarks.loopback.seeding import FLEET


def add_ship(rig, table, name):
    """The GM is answered privately, and the table's card goes through the channel."""
    return rig.discord.slash(table.gm, "gm add ship", fleet=FLEET, name=name)


def set_course(rig, table):
    """The table's card, with a map and buttons, is the answer itself."""
    return rig.discord.slash(table.captain, "travel", destination="Halcyon")


async def posted(rig, table, text):
    """Wait for the public result that says this."""

    def find():
        return next((m for m in rig.channel(table).public if m.number and text in m.text), None)

    await rig.until(find)
    return find()


async def ships(rig, table):
    return [ship.name for ship in (await rig.saved(table)).state.ships.values()]
