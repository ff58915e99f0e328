"""Each encounter but a party's first is played in a thread."""

import pytest

from tests.delivery.rivals import RIVALS, deny_the_bot, lasting, written_in
from tests.play.table import labels
from tests.scripted import Loaded
from tests.world import fleet


@pytest.fixture
def rng():
    return Loaded(1)


@pytest.fixture
async def fronts(table):
    """Ada's A has attacked X, and her ally Bram's B faces Y."""
    await table.begin(
        fleet("A"), fleet("B", at="Pale"), fleet("X", "Maw"), fleet("Y", "Maw", "Pale")
    )
    await table.gm.do("gm seat", member=table.bram, fleet="B")
    await table.ada.do("battle", target="X")


def offers_a_fight(channel):
    return [message for message in lasting(channel) if "Fight" in labels(message)]


async def test_the_first_stays_in_the_channel_and_the_second_gets_a_thread(table, fronts):
    assert not table.channel.threads
    await table.bram.do("battle", target="Y")
    [thread] = table.channel.threads
    assert thread.name == "B and Y"
    assert (len(offers_a_fight(table.channel)), len(offers_a_fight(thread))) == (1, 1)
    assert thread.mention in written_in(table.channel)


async def test_a_thread_is_played_in_after_a_restart_and_the_table_hears_the_end(table, fronts):
    await table.bram.do("battle", target="Y")
    [thread] = table.channel.threads
    await table.restart()
    assert "Fight" in (await table.bram.do("status", channel=thread)).labels
    result = await table.bram.press("Fight", channel=thread)
    assert len((await table.state()).standoffs) == 1
    headline = lasting(table.channel)[-1].embeds[0]
    assert (headline.title, thread.mention in headline.description) == (result.title, True)
    assert table.env.bot.get_channel(thread.id) is None  # It is archived.


async def test_undo_neither_orphans_a_thread_nor_makes_a_second(table, fronts):
    await table.bram.do("battle", target="Y")
    [thread] = table.channel.threads
    await table.bram.do("undo", channel=thread)
    assert lasting(thread)[-1].embeds[0].title.startswith("Und")
    await table.bram.do("battle", target="Y")
    assert len(table.channel.threads) == 1
    assert "Fight" in labels(lasting(thread)[-1])


async def test_without_the_permission_they_share_the_channel(table, fronts):
    await deny_the_bot(table, table.channel, create_public_threads=False)
    await table.bram.do("battle", target="Y")
    assert (table.channel.threads, len(offers_a_fight(table.channel))) == ([], 2)


async def test_a_deleted_thread_loses_no_post(table, fronts):
    await table.bram.do("battle", target="Y")
    await table.env.bot.get_channel(table.channel.threads[0].id).delete()
    await table.env.settle()
    await table.bram.do("status")
    before = len(lasting(table.channel))
    await table.bram.press("Fight")
    assert len(lasting(table.channel)) == before + 1


async def test_a_battle_between_rivals_always_gets_one(table):
    await table.begin(fleet("A"), fleet("B", "Kestrel"), factions=RIVALS[:-1])
    await table.gm.do("gm seat", member=table.bram, fleet="B")
    await table.ada.do("battle", target="B")
    [thread] = table.channel.threads
    assert (len(offers_a_fight(thread)), offers_a_fight(table.channel)) == (1, [])


async def test_one_post_opens_only_so_many_threads_and_the_rest_can_be_played(table, monkeypatch):
    monkeypatch.setattr("bot.delivery.threads.MOST_NEW_THREADS", 2)
    places = {"A": "Gate", "B": "Pale", "C": "Gallows"}
    hunters = (fleet(f"X{own}", "Maw", at, stance="attack") for own, at in places.items())
    await table.begin(*(fleet(own, at=at) for own, at in places.items()), *hunters)
    await table.gm.do("gm seat", member=table.bram, fleet="C")
    await table.gm.do("gm advance", weeks=1)
    assert len((await table.state()).standoffs) == 3
    assert [thread.name for thread in table.channel.threads] == ["B and XB"]
    await table.bram.do("status")
    await table.bram.press("Fight")
    assert len((await table.state()).standoffs) == 2
