"""Things that people do at a loopback table."""

from benchmarks.loopback.seeding import FLEET


def add_ship(harness, table, name):
    """The GM is answered privately, and the table's card goes through the channel."""
    return harness.discord.slash(table.gm, "gm add ship", fleet=FLEET, name=name)


def set_course(harness, table):
    """The table's card, with a map and buttons, is the answer itself."""
    return harness.discord.slash(table.captain, "travel", destination="Halcyon")


async def fly_a_week(harness, table, course):
    """Wait for the result by its number, since what it says depends on the dice."""
    await harness.discord.press(table.captain, course, "Fly 1 week")
    await harness.until(lambda: course.number + 1 in harness.channel(table).numbers)


async def posted(harness, table, text):
    """Wait for the public result that says this."""

    def find():
        return next((m for m in harness.channel(table).public if m.number and text in m.text), None)

    await harness.until(find)
    return find()


async def ships(harness, table):
    return [ship.name for ship in (await harness.saved(table)).state.ships.values()]
