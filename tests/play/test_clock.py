"""The table's clock, with more than one captain."""

import random

import pytest

from tests.play.table import labels, text_of
from tests.world import FACTIONS, fleet

FAIL, PASS = 1, 6
RIVALS = [*FACTIONS, {"name": "Kestrel", "player": True}]
BOUND = {"course": {"to": "Halcyon"}}
NEARLY_AT_SHROUD = {"toward": "Shroud", "covered": 2, "course": {"to": "Shroud"}}


async def begin(table, adas, brams, *others, **fields):
    await table.begin(adas, brams, *others, **fields)
    await table.gm.do("gm seat", member=table.bram, fleet=brams["name"])


async def week(table):
    return (await table.state()).week


def roll_calls(table):
    return [message for message in table.gm.sees() if "Fly on:" in text_of(message)]


class TestWhoIsAsked:
    async def test_weeks_pass_when_all_are_ready_for_the_shortest_span(self, table, rng):
        await begin(table, fleet("A"), fleet("B", **BOUND))
        assert (await table.ada.do("wait", weeks=2)).pinged == [table.bram.id]
        assert await week(table) == 0
        rng.then(FAIL, FAIL)
        await table.bram.press("Fly on")
        assert await week(table) == 2

    async def test_a_captain_who_has_arrived_is_asked(self, table, rng):
        await begin(table, fleet("A", **NEARLY_AT_SHROUD), fleet("B", **BOUND))
        await table.ada.do("status")
        await table.ada.press("Fly on")
        rng.then(PASS, FAIL)
        await table.bram.press("Fly on")
        assert (await table.bram.press("Fly on")).pinged == [table.ada.id]
        assert await week(table) == 1

    async def test_a_friend_who_is_safe_in_port_is_not(self, table, rng):
        await begin(table, fleet("A", at="Halcyon"), fleet("B"))
        rng.then(FAIL)
        await table.bram.do("travel", destination="Shroud", weeks=1)
        assert await week(table) == 1

    async def test_a_friend_in_port_is_asked_when_an_enemy_is_there(self, table):
        await begin(table, fleet("A", at="Halcyon"), fleet("B"), fleet("Foe", "Maw", "Halcyon"))
        assert (await table.bram.do("wait", weeks=1)).pinged == [table.ada.id]

    async def test_a_rival_is_asked_even_in_port(self, table):
        await begin(table, fleet("A", at="Halcyon"), fleet("B", "Kestrel"), factions=RIVALS)
        asked = await table.bram.do("wait", weeks=52)
        assert (asked.pinged, await week(table)) == ([table.ada.id], 0)
        assert "52" not in asked.public_text

    async def test_a_fleet_with_no_captain_is_its_factions_to_answer_for(self, table):
        allies = [*FACTIONS, {"name": "Kin", "player": True, "allied": ["Varro"]}]
        fleets = fleet("A", at="Halcyon"), fleet("B", "Kin"), fleet("Picket", at="Shroud")
        await begin(table, *fleets, factions=allies)
        assert (await table.bram.do("wait", weeks=1)).pinged == [table.ada.id]

    async def test_one_captain_of_several_fleets_never_waits(self, table, rng):
        await table.begin(fleet("A", **NEARLY_AT_SHROUD), fleet("B"), fleet("Spare", at="Pale"))
        await table.gm.do("gm seat", member=table.ada, fleet="B")
        assert (await table.ada.do("status")).labels[:2] == ["Fly on", "Fly 1 week"]
        rng.then(PASS)
        assert not (await table.ada.press("Fly on")).pinged
        await table.ada.do("wait", weeks=2)
        assert await week(table) == 3

    async def test_a_gm_and_a_deadline_can_always_move_time(self, table):
        await begin(table, fleet("A"), fleet("B"), rules={"deadline_hours": 1})
        await table.gm.do("gm advance", weeks=3)
        await table.ada.do("wait", weeks=9)
        await table.bram.press("Hold")
        await table.let_pass(3700)
        assert await week(table) == 4

    async def test_a_gm_who_plays_a_captain_asks_like_one(self, table):
        await table.begin(fleet("A"), fleet("B"))
        await table.gm.do("gm seat", member=table.gm, fleet="B")
        assert (await table.gm.do("wait", weeks=1)).pinged == [table.ada.id]


class TestStandingBy:
    async def test_it_outlasts_a_run_and_ends_when_something_happens(self, table, rng):
        foe = fleet("Foe", "Maw", "Shroud", toward="Gate", covered=1, course={"to": "Gate"})
        await begin(table, fleet("A"), fleet("B", "Kestrel", "Pale"), foe, factions=RIVALS)
        await table.bram.do("wait", weeks=1)
        rng.then(PASS)
        await table.ada.press("Stand by")
        rng.then(PASS)
        await table.bram.do("wait", weeks=9)
        assert await week(table) == 2
        await table.bram.do("wait", weeks=9)
        assert await week(table) == 2

    async def test_it_asks_for_no_time_of_its_own(self, table):
        await begin(table, fleet("A"), fleet("B", "Kestrel", "Pale"), factions=RIVALS)
        await table.ada.do("status")
        await table.ada.press("Stand by")
        await table.bram.press("Stand by")
        assert await week(table) == 0

    async def test_under_way_it_flies_on_past_anothers_arrival(self, table, rng):
        await begin(table, fleet("A", **NEARLY_AT_SHROUD), fleet("B", **BOUND))
        await table.bram.do("status")
        await table.bram.press("Stand by")
        rng.then(PASS, FAIL, FAIL)
        await table.ada.press("Fly on")
        await table.ada.do("wait", weeks=1)
        assert await week(table) == 2


class TestReadinessEnds:
    async def test_with_a_battle(self, table, rng):
        await begin(table, fleet("A"), fleet("B", at="Pale"), fleet("Foe", "Maw", stance="evade"))
        await table.ada.do("wait", weeks=5)
        await table.ada.do("battle", target="Foe")
        rng.then(PASS)
        await table.ada.press("Fight")
        assert (await table.bram.do("wait", weeks=5)).pinged == [table.ada.id]

    async def test_with_a_landing(self, table):
        await begin(table, fleet("A", at="Gallows"), fleet("B"))
        await table.ada.do("wait", weeks=5)
        await table.ada.do("land", operation="bombard")
        await table.ada.press("Call off")
        assert (await table.bram.do("wait", weeks=5)).pinged == [table.ada.id]

    async def test_when_the_gm_moves_the_fleet(self, table):
        await begin(table, fleet("A"), fleet("B"))
        await table.ada.do("wait", weeks=5)
        await table.gm.do("gm edit fleet", fleet="A", at="Shroud")
        assert (await table.bram.do("wait", weeks=5)).pinged == [table.ada.id]

    async def test_not_with_what_an_allied_npc_does_elsewhere(self, table, rng):
        await table.begin(fleet("A", at="Pale"), fleet("Convoy", "Guild", **NEARLY_AT_SHROUD))
        rng.then(PASS)
        await table.ada.do("wait", weeks=4)
        assert await week(table) == 4


class TestCoCaptains:
    @pytest.fixture(autouse=True)
    async def share_a_fleet(self, table):
        self.cy = table.join("cy")
        await begin(table, fleet("A"), fleet("B"))
        await table.gm.do("gm seat", member=self.cy, fleet="A")

    async def test_the_shortest_span_holds(self, table):
        await table.ada.do("wait", weeks=2)
        await self.cy.do("wait", weeks=9)
        await table.bram.do("wait", weeks=9)
        assert await week(table) == 2

    async def test_one_cannot_lift_anothers_hold(self, table):
        await table.bram.do("wait", weeks=1)
        await table.ada.press("Hold")
        await self.cy.do("wait", weeks=1)
        assert await week(table) == 0
        await table.ada.press("Fly 1 week")
        assert await week(table) == 1


async def test_a_saved_span_and_hold_from_the_first_release_still_count(table):
    saved = fleet("A", captains=[table.ada.id], ready_weeks=2)
    await table.begin(saved, fleet("B", at="Halcyon", captains=[table.bram.id], holding_clock=True))
    await table.ada.do("status")
    await table.bram.do("wait", weeks=9)
    assert await week(table) == 2


async def test_one_post_says_who_is_waited_for_and_pings_each_once(table):
    cy, dee = table.join("cy"), table.join("dee")
    await begin(table, *map(fleet, "ABCD"))
    await table.gm.do("gm seat", member=cy, fleet="C")
    await table.gm.do("gm seat", member=dee, fleet="D")
    assert {*(await table.ada.do("wait", weeks=1)).pinged} == {table.bram.id, cy.id, dee.id}
    for answer in await table.bram.press("Stand by"), await cy.press("Hold"):
        assert not answer.public
    [post] = roll_calls(table)
    assert labels(post)[:4] == ["Fly on", "Fly 1 week", "Stand by", "Hold"]
    rows = text_of(post).splitlines()
    assert {"✅ Ready: ada, bram", "⏳ Waiting for: dee", "✋ Holding the clock: cy"} <= {*rows}


class TestManyFronts:
    async def test_npcs_strike_on_every_front(self, table):
        foes = (fleet(f"Foe {at}", "Maw", at, stance="attack") for at in ("Gate", "Pale"))
        await begin(table, fleet("A"), fleet("B", at="Pale"), *foes)
        await table.gm.do("gm advance", weeks=1)
        assert len((await table.state()).standoffs) == 2

    async def test_others_give_orders_and_the_week_turns_once_it_is_settled(self, table, rng):
        npcs = fleet("Foe", "Maw", "Pale"), fleet("Convoy", "Haulers", "Pale")
        await begin(table, fleet("A"), fleet("B"), *npcs)
        await table.gm.do("battle", fleet="Foe", target="Convoy")
        await table.ada.do("travel", destination="Shroud", weeks=1)
        await table.bram.do("wait", weeks=3)
        assert await week(table) == 0
        rng.then(FAIL)
        await table.gm.do("gm settle")
        await table.let_pass(1)
        assert await week(table) == 1

    async def test_a_captain_in_a_battle_cannot_answer_the_clock(self, table):
        await begin(table, fleet("A"), fleet("B", at="Pale"), fleet("Foe", "Maw"))
        await table.ada.do("battle", target="Foe")
        await table.bram.do("travel", destination="Gate")
        assert "Fly on" in (await table.bram.do("status")).labels
        assert (await table.ada.press("Stand by")).refused("settled first")

    async def test_a_scheduled_week_that_had_to_wait_follows_once(self, table):
        await table.begin(fleet("A"), fleet("Foe", "Maw"))
        await table.gm.do("gm schedule", days="daily", time="12")
        await table.ada.do("battle", target="Foe")
        [notice] = await table.let_pass(3 * 24 * 3600)
        assert [user.id for user in notice.mentions] == [table.ada.id]
        await table.restart()
        await table.ada.press("Call off")
        await table.let_pass(60)
        assert await week(table) == 1

    async def test_a_standoff_blocks_only_the_relations_of_those_on_the_spot(self, table):
        await table.begin(fleet("A"), fleet("Foe", "Maw"), fleet("Convoy", "Haulers", "Pale"))
        await table.ada.do("battle", target="Foe")
        edit = {"faction": "Varro", "relation": "allied"}
        assert "are allied" in await table.gm.do("gm edit relation", other="Haulers", **edit)
        assert (await table.gm.do("gm edit relation", other="Maw", **edit)).refused("waits")

    async def test_an_attack_calls_off_a_rivals_secret_landing_and_does_not_reveal_it(self, table):
        fleets = fleet("A", at="Gallows"), fleet("B", "Kestrel", "Gallows")
        await begin(table, *fleets, factions=RIVALS)
        unplanned = await table.ada.do("battle", target="B")
        await table.ada.do("undo")
        await table.bram.do("land", operation="bombard")
        planned = await table.ada.do("battle", target="B")
        assert (planned.title, planned.labels) == (unplanned.title, unplanned.labels)
        assert len(planned.private) == len(unplanned.private)
        assert not (await table.state()).landings

    @pytest.mark.parametrize("rng", [random.Random(1)])
    async def test_the_gm_hands_the_rest_of_one_battle_to_the_autopilot(self, table, rng):
        foes = fleet("Foe", "Maw"), fleet("Lurker", "Maw", "Pale")
        await begin(table, fleet("A"), fleet("B", at="Pale"), *foes)
        for captain, target in ((table.ada, "Foe"), (table.bram, "Lurker")):
            await captain.do("battle", target=target, mode="tactical")
            await captain.press("Fight")
        _, brams = (await table.state()).battles.values()
        await table.gm.do("story autopilot", fleet="A")
        state = await table.state()
        assert ([*state.battles.values()], len(state.past_battles)) == ([brams], 1)


async def test_an_allys_patrol_passes_without_stopping_the_clock(table, rng):
    await table.begin(fleet("A", at="Shroud"), fleet("Watch", "Guild", "Gallows"))
    await table.gm.do("story patrol", fleet="Watch", first="Shroud", second="Gallows")
    rng.then(*[6] * 4)
    assert not (await table.ada.do("wait", weeks=4)).pinged
    assert await week(table) == 4
