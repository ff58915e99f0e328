"""A bot with many campaigns draws in another process."""

from tests.play.battlefield import LANCER, PREY
from tests.world import fleet


async def test_each_kind_of_picture_is_the_same_from_there(table, monkeypatch):
    await table.begin(fleet("A", ships=[LANCER]), fleet("B", "Maw", ships=[PREY]))

    async def compare(command, **options):
        drawn = []
        for most in (1, 0):
            monkeypatch.setattr("bot.messages.rendering.MOST_CAMPAIGNS_FOR_THREADS", most)
            await table.ada.do(command, **options)
            drawn.append(await table.ada.sees()[-1].attachments[0].read())
        assert drawn[0] == drawn[1]

    await compare("map")
    await compare("map", sector=True)
    await compare("ship show", ship="Lancer")
    await table.ada.do("battle", target="B", mode="tactical")
    await compare("status")
    await table.gm.do("gm battle setup", distance=10)
    table.rng.then(8, 7)
    await table.ada.press("Fight")
    await compare("status")
