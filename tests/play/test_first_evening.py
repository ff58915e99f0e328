"""What trips up someone who plays for the first time."""

from tests.play.table import controls
from tests.world import DISTANCES, FACTIONS, PLACES, fleet

WARP = [{"warp": True}]
HULK = {"name": "Hulk", "at": "Gate", "condition": "salvage"}
CINDER = {"name": "Cinder", "places": PLACES, "distances": DISTANCES, "passages": [["Lantern", 3]]}
LANTERN = {"name": "Lantern", "places": [{"name": "Far Gate", "kind": "jumpzone"}]}
SECTOR = [CINDER, LANTERN]


def menus(answer):
    return [item.placeholder for item in controls(answer.last) if hasattr(item, "placeholder")]


def picture(answer):
    return answer.last.attachments[0].description


async def test_a_hidden_fleets_move_brings_no_second_copy_of_the_card(table, rng):
    await table.begin(fleet("A", at="Pale"), fleet("B", "Maw"))
    await table.gm.do("gm course", fleet="B", destination="Shroud")
    rng.then(6)
    waited = await table.ada.do("wait", weeks=1)
    assert (len(waited.public), waited.private) == (1, [])
    assert "waits" not in waited


async def test_an_allied_patrols_rounds_are_not_told(table):
    patrol = fleet("Watch", "Guild", ships=WARP, route=["Far Gate", "Gate"])
    await table.begin(fleet("A", at="Pale"), patrol, systems=SECTOR)
    waited = await table.ada.do("wait", weeks=7)
    assert (waited.title, "Watch" in waited) == ("7 weeks pass: it is week 7", False)


async def test_a_press_that_spends_the_course_menu_brings_a_new_one(table):
    await table.begin(fleet("A"), wrecks=[HULK])
    await table.ada.do("status")
    assert menus(await table.ada.press("Tow Hulk")) == ["Set a course for A"]
    assert menus(await table.ada.do("undo")) == ["Set a course for A"]


class TestTwoFleets:
    async def begin(self, table):
        fleets = fleet("A", at="Halcyon"), fleet("B", ships=WARP)
        await table.begin(*fleets, systems=SECTOR)
        await table.gm.do("gm seat", member=table.bram, fleet="B")

    async def test_an_arrival_has_its_own_map_while_another_flies(self, table, rng):
        await self.begin(table)
        await table.ada.do("travel", destination="Gate", weeks=3)
        assert "Lantern" in picture(await table.bram.do("jump", system="Lantern"))
        rng.then(1, 1, 1)
        arrived = await table.bram.press("Fly on")
        assert (arrived.title, "Lantern" in picture(arrived)) == ("B arrives at Far Gate", True)

    async def test_an_arrival_offers_a_course_while_another_flies(self, table):
        await self.begin(table)
        await table.bram.do("jump", system="Lantern")
        assert menus(await table.ada.do("travel", destination="Pale")) == ["Set a course for A"]

    async def test_a_free_captain_has_the_clock_while_another_fights(self, table):
        await table.begin(fleet("A"), fleet("B", at="Pale"), fleet("C", "Maw"))
        await table.gm.do("gm seat", member=table.bram, fleet="B")
        await table.ada.do("battle", target="C")
        idle = await table.bram.do("status")
        assert idle.labels == ["Stand by", "Hold", "Details"]
        assert "Stand by: ready until my fleet has news\nHold: time must wait for me" in idle
        assert menus(idle) == ["Open battles and landings", "Set a course for B"]
        await table.bram.do("travel", destination="Gate")
        status = await table.bram.do("status")
        assert ("B → " in status, status.labels[0]) == (True, "Fly on")


async def test_a_discovered_system_comes_with_its_own_map(table):
    await table.begin(fleet("A"), systems=[CINDER, LANTERN | {"hidden": True}])
    await table.gm.do("story reveal", system="Lantern")
    assert "Far Gate" in table.ada.sees()[-1].attachments[0].description


async def test_jump_flies_to_the_jump_zone_first_and_is_dated_by_its_start(table, rng):
    await table.begin(fleet("A", at="Shroud", ships=WARP), systems=SECTOR)
    assert (await table.ada.do("jump", system="Lantern")).title == "A sets course for Far Gate"
    rng.then(6, 6, 6)
    for _ in range(3):
        at_the_zone = await table.ada.press("Fly 1 week")
    assert "Plasma Week" not in at_the_zone
    await table.ada.press("Fly on")
    recap = await table.ada.do("recap")
    assert "Week 3\n• A enters the warp, bound for Lantern.\nWeek 6\n• A arrives" in recap


async def test_a_chance_to_intercept_is_said_once(table, rng):
    await table.begin(fleet("A"), fleet("B", "Maw", "Shroud", stance="evade"))
    await table.gm.do("gm course", fleet="B", destination="Gate")
    rng.then(6, 6, 6, 1)
    sighted = await table.ada.do("travel", destination="Shroud", weeks=2)
    assert (sighted.text.count("could intercept"), "Intercept B" in sighted.labels) == (1, True)


async def test_an_allys_odds_are_those_if_it_joins(table):
    factions = [*FACTIONS, {"name": "Cult", "hostile": ["Guild"]}]
    guild, cult = fleet("G", "Guild", stance="evade"), fleet("R", "Cult", stance="attack")
    await table.begin(fleet("A"), guild, cult, factions=factions)
    assert "Varro may join G. If it does:\n**You win" in await table.ada.do("wait", weeks=1)


async def test_wait_alone_is_one_week(table):
    await table.begin(fleet("A"))
    assert (await table.ada.do("wait")).title == "1 week passes: it is week 1"


async def test_the_log_can_be_narrowed_to_characters(table):
    await table.begin(fleet("A"))
    await table.ada.do("character add", name="Oda")
    assert "Oda" in await table.ada.do("log", kind="characters")


async def test_a_recap_keeps_each_attack_in_its_week(table, rng):
    await table.begin(fleet("A"), fleet("B", "Maw", stance="attack"))
    for _ in range(2):
        await table.ada.do("wait", weeks=1)
        rng.then(6)
        await table.ada.press("Evade")
    assert (await table.ada.do("recap")).text.count("B attacks A") == 2


async def test_an_escape_does_not_say_who_would_have_fought(table, rng):
    await table.begin(fleet("A"), fleet("B", "Maw", stance="evade"))
    await table.ada.do("battle", target="B")
    rng.then(6)
    escaped = await table.ada.press("Fight")
    assert (escaped.title, "will fight" in escaped) == ("B slips away", False)


async def test_a_bridge_post_brings_no_menu_and_the_clock_says_whose_it_is(table):
    await table.begin(fleet("A"))
    assert menus(await table.bram.do("ship station", station="helm")) == []
    await table.ada.do("travel", destination="Halcyon")
    assert (await table.bram.press("Fly on")).refused("Only a fleet's captain")


async def test_every_word_of_a_long_search_counts(table):
    await table.begin(fleet("A"))
    for number in range(30):
        await table.gm.do("story narrate", text=f"The lamplighters celebrate feast {number}")
    await table.gm.do("story narrate", text="The lamplighters celebrate a wedding")
    found = await table.ada.do("log", search="the lamplighters celebrate feast")
    assert ("feast 29" in found, "wedding" in found) == (True, False)
    await table.ada.press("Older")
    assert table.ada.sees()[-1].embeds[0].title == "The log: “lamplighters celebrate”"


async def test_help_knows_the_words_that_a_newcomer_tries(table):
    assert "/offer" in await table.ada.do("help", topic="buy supplies")
    assert "Several players can run one ship" in await table.ada.do("help", topic="bridge")


async def test_a_homecoming_is_titled_by_the_arrival_and_not_by_the_friend_in_port(table):
    await table.begin(fleet("A", at="Pale"), fleet("G", "Guild", "Halcyon"))
    home = await table.ada.do("travel", destination="Halcyon")
    assert (home.title, "A meets G" in home) == ("A arrives at Halcyon", True)


async def test_ones_own_people_adrift_are_a_warning(table):
    await table.begin(fleet("A", ships=2), characters=[{"name": "Oda", "aboard": "A 1"}])
    await table.gm.do("gm edit ship", ship="A 1", condition="salvage")
    assert "⚠ Adrift: Oda" in await table.ada.do("status")
