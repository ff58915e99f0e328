"""Undo, when more than one thing is going on."""

import pytest

from tests.world import fleet


@pytest.fixture(autouse=True)
async def two_fronts(table):
    foes = fleet("Foe", "Maw"), fleet("Lurker", "Maw", "Shroud")
    await table.begin(fleet("A"), fleet("B", at="Shroud"), *foes)
    await table.gm.do("gm seat", member=table.bram, fleet="B")


async def courses(table):
    return [bool((await table.row(name)).course) for name in "AB"]


async def test_a_player_takes_back_slips_from_under_anothers_actions(table):
    await table.ada.do("travel", destination="Halcyon")
    await table.ada.do("battle", target="Foe")
    await table.bram.do("travel", destination="Gate")
    await table.ada.do("undo")
    assert ((await table.state()).standoffs, await courses(table)) == ({}, [True, True])
    await table.ada.do("undo")
    assert await courses(table) == [False, True]
    assert (await table.ada.do("undo")).refused("not yours")
    await table.bram.do("undo")
    assert await courses(table) == [False, False]


async def test_not_once_another_has_acted_on_that_fleet(table):
    await table.ada.do("travel", destination="Halcyon")
    await table.gm.do("battle", fleet="Foe", target="A")
    assert (await table.ada.do("undo")).refused("moved on")


async def test_not_once_a_week_has_passed(table, rng):
    await table.ada.do("travel", destination="Halcyon")
    rng.then(1)
    await table.gm.do("gm advance", weeks=1)
    assert (await table.ada.do("undo")).refused("not yours")


async def test_a_gm_is_told_of_another_front_and_asked(table):
    await table.ada.do("battle", target="Foe")
    await table.bram.do("battle", target="Lurker")
    asked = await table.gm.do("gm undo")
    assert (asked.public, asked.labels) == ([], ["Confirm", "Cancel"])
    assert "Lurker" in asked
    assert len((await table.state()).standoffs) == 2
    await table.gm.press("Confirm")
    assert len((await table.state()).standoffs) == 1
    await table.gm.do("gm undo")
    assert not (await table.state()).standoffs


async def test_several_steps_are_counted_in_the_title_and_listed_under_it(table):
    await table.ada.do("travel", destination="Halcyon")
    await table.ada.do("travel", destination="Shroud")
    undone = await table.gm.do("gm undo", steps=2)
    assert undone.title == "2 actions are undone"
    assert "• A sets course for Shroud\n• A sets course for Halcyon" in undone


async def test_a_confirm_takes_back_nothing_that_was_not_listed(table):
    await table.ada.do("travel", destination="Halcyon")
    await table.bram.do("travel", destination="Gate")
    await table.gm.do("gm undo", steps=2)
    await table.ada.do("battle", target="Foe")
    assert "Confirm" in (await table.gm.press("Confirm")).labels
    assert await courses(table) == [True, True]


async def test_a_gm_is_asked_when_undo_would_pass_over_their_newest_action(table):
    await table.ada.do("travel", destination="Halcyon")
    await table.gm.do("campaign gm", member=table.bram)
    asked = await table.gm.do("gm undo")
    assert "A GM is added" in asked
    assert "A sets course for Halcyon" in asked
    assert await courses(table) == [True, False]


async def test_not_a_meeting_with_a_fleet_that_was_already_in_sight(table):
    await table.gm.do("gm edit fleet", fleet="A", at="Halcyon")
    await table.gm.do("gm edit fleet", fleet="Foe", at="Pale")
    await table.gm.do("gm reveal", fleet="Foe")
    await table.ada.do("travel", destination="Pale")
    assert (await table.ada.do("undo")).refused("revealed something")


async def test_a_gm_is_not_asked_about_two_players_of_one_fleet(table):
    await table.gm.do("gm seat", member=table.bram, fleet="A")
    await table.ada.do("travel", destination="Halcyon")
    await table.bram.do("travel", fleet="A", destination="Shroud")
    assert (await table.gm.do("gm undo", steps=2)).title == "2 actions are undone"
