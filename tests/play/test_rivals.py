"""What rivals learn of one another, and what they can do without one another's leave."""

import random

import pytest

from tests.delivery.rivals import give_home, now, pings_of, three_rivals, written_in
from tests.play.table import DAY, text_of
from tests.world import fleet

GUARDS = [{"manifest": [{"name": "Guard", "kind": "troops", "amount": 10}]}]


@pytest.fixture
def rng():
    return random.Random(1)


class TestASilentAttack:
    @pytest.fixture(autouse=True)
    async def planned(self, table):
        await three_rivals(table, ships=GUARDS)
        await table.ada.do("land")
        self.seen = len(table.ada.sees())
        self.asked = await table.bram.do("battle", target="A", silent=True)

    async def test_holds_nobody_and_tells_nobody_until_it_is_made(self, table):
        assert (self.asked.public, self.asked.labels) == ([], ["Fight", "Cancel"])
        assert len(table.ada.sees()) == self.seen
        assert "bram" not in await table.ada.do("status")
        await table.ada.press("Call off")
        assert "sets course" in await table.ada.do("travel", destination="Shroud")

    async def test_ends_a_planned_landing_only_with_the_news_of_it(self, table):
        assert (await table.state()).landings
        await table.bram.press("Fight")
        news = "\n".join(map(text_of, table.ada.sees()[self.seen :]))
        assert "Unseen ships close on A" in news
        assert "called off" in news
        assert "B " not in news


async def test_a_rival_who_stood_by_is_asked_again_in_private(table):
    await three_rivals(table, fleet("Hauler", "Haulers", "Shroud"))
    home = await give_home(table, "Osprey", table.cleo)
    await table.gm.do("gm rules", nudge_hours=1)
    await table.cleo.do("status")
    await table.cleo.press("Stand by")
    await table.gm.do("gm contact", fleet="Hauler", other="C")
    start, before = now(table), written_in(table.channel)
    await table.ada.do("wait", weeks=1)
    answered = await table.bram.do("wait", weeks=1)
    assert "Ready: bram" in answered
    await table.let_pass(DAY)
    assert (await table.state()).week == 0
    assert {ping.channel.id for ping in pings_of(table, table.cleo, start)} == {home.id}
    seen = written_in(table.channel) + answered.text + (await table.ada.do("status")).text
    assert "cleo" not in seen.removeprefix(before)
    assert "cleo" in await table.gm.do("status")

    await table.cleo.do("wait", weeks=1)
    assert table.cleo.id in (await table.ada.do("wait", weeks=1)).pinged
