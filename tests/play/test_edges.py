"""Odd orders of commands, GM edits in the middle of a decision, strangers and rivals."""

import pytest

from tests.play.table import text_of
from tests.world import FACTIONS, fleet

HOUR = 3600
RIVALS = [FACTIONS[0], {"name": "Maw", "player": True, "hostile": ["Varro"]}]


class TestAWalkOnOfficer:
    async def test_cannot_take_the_captains_station_unless_given_it(self, table):
        await table.begin(fleet("A"))
        assert (await table.bram.do("ship station", station="captain")).refused("Only a captain")
        given = await table.ada.do("ship station", station="captain", member=table.bram)
        assert "takes the captain station" in given

    async def test_cannot_act_twice_by_changing_posts(self, table, rng):
        await table.begin(fleet("A"), fleet("B", "Maw"))
        await table.bram.do("ship station", station="sensors")
        await table.ada.do("battle", target="B", mode="tactical")
        rng.then(1, 8, 1, 1, 1)
        await table.ada.press("Fight")
        await table.bram.do("crew", action="active augury")
        assert (await table.bram.do("ship station", station="engines")).refused("has acted")

    async def test_from_a_file_is_of_the_ships_faction(self, table):
        officer = {"station": "guns", "member": str(table.bram.id), "name": "Oda"}
        await table.begin(fleet("A", ships=[{"officers": [officer]}]))
        assert (await table.state()).member_of(table.bram.id) in (await table.row("Varro")).members

    async def test_cannot_give_away_a_fleet_that_has_no_captain(self, table):
        await table.begin(fleet("A"), fleet("Spare", ships=2))
        await table.bram.do("ship station", station="guns")
        order = {"ship": "Spare 1", "to": "A"}
        assert (await table.bram.do("fleet transfer", **order)).refused("do not command")
        assert "moves from Spare to A" in await table.ada.do("fleet transfer", **order)

    async def test_cannot_join_a_second_faction_through_an_alliance(self, table):
        factions = [*FACTIONS, {"name": "Kin", "player": True, "allied": ["Varro"]}]
        await table.begin(fleet("A"), fleet("K", "Kin"), factions=factions)
        answer = await table.ada.do("ship station", station="guns", ship="K 1")
        assert answer.refused("another faction")

    async def test_is_not_tied_to_the_wreck_of_their_ship(self, table):
        await table.begin(fleet("A", ships=2))
        await table.bram.do("ship station", station="guns")
        await table.gm.do("gm edit ship", ship="A 1", condition="destroyed")
        assert "guns station on A 2" in await table.bram.do("ship station", station="guns")


class TestABattleThatWaitsForAnAlly:
    @pytest.fixture(autouse=True)
    async def attack_the_guild(self, table):
        factions = [*FACTIONS, {"name": "Cult", "hostile": ["Guild"]}]
        raider = fleet("Raider", "Cult", "Halcyon", stance="attack")
        allies = fleet("A", at="Halcyon"), fleet("G", "Guild", "Halcyon", stance="evade")
        await table.begin(*allies, raider, factions=factions)
        assert (await table.ada.do("wait", weeks=1)).labels == ["Join", "Stay out", "Details"]

    async def test_is_not_stranded_by_the_ally_leaving(self, table, rng):
        rng.then(6)
        await table.ada.do("travel", destination="Pale")
        assert not (await table.state()).is_mid_encounter

    async def test_is_not_stranded_by_the_alliance_ending(self, table):
        answer = await table.gm.do(
            "gm edit relation", faction="Varro", other="Guild", relation="neutral"
        )
        assert answer.refused("waits for an answer")


async def test_a_world_with_no_fleet_in_orbit_still_answers_for_its_munitions(table, rng):
    fleets = fleet("A", at="Gallows"), fleet("Away", "Maw", "Pale")
    await table.begin(*fleets, factions=RIVALS, gallows={"spend": "ask"})
    await table.gm.do("gm seat", member=table.bram, fleet="Away")
    await table.ada.do("land", operation="bombard")
    assert "Gallows" not in (await table.bram.do("status")).text
    assert (await table.ada.press("Descend")).pinged == [table.bram.id]
    await table.bram.press("Defend")
    rng.then(1, 1)
    assert "A bombards Gallows" in await table.bram.pick("1 at the ships")


async def test_a_fleet_handed_to_the_players_gets_stores(table):
    await table.begin(fleet("A"), fleet("B", "Maw"))
    await table.gm.do("gm edit fleet", fleet="B", faction="Varro")
    assert (await table.row("B 1")).stores == 2


async def test_editing_a_sheet_leaves_a_station_a_station(table):
    await table.begin(fleet("A", ships=[{"station": True, "sheet": {"class": "cruiser"}}]))
    await table.gm.do("gm edit sheet", ship="A 1", morale=50)
    assert (await table.row("A 1")).station


async def test_a_new_deadline_counts_from_when_it_is_set(table):
    await table.begin(fleet("A"), fleet("B", "Maw"))
    await table.ada.do("battle", target="B")
    await table.let_pass(30 * HOUR)
    await table.gm.do("gm rules", deadline_hours=24)
    assert await table.let_pass(23 * HOUR) == []
    [default] = await table.let_pass(2 * HOUR)
    assert "The deadline has passed" in text_of(default)


async def test_the_reminder_lists_a_wreck_that_is_being_rebuilt(table):
    hulk = {"name": "Hulk", "at": "Halcyon", "faction": "Varro", "repair_weeks": 30}
    await table.begin(fleet("A"), wrecks=[hulk])
    await table.let_pass(7 * 24 * HOUR + 1)
    assert "Hulk: in dock at Halcyon\nSalvage, repaired in 30 weeks" in await table.ada.details()
