"""`/character`, and characters at the table."""

import pytest
import yaml

from rules.campaign.time.waiting import awaited
from rules.tactical.ship.checks import gunner_attack
from tests.play.battlefield import LANCER, combatant, open_battle
from tests.play.table import text_of
from tests.scripted import Loaded
from tests.store.test_privacy import every_row
from tests.world import FACTIONS, fleet

ODA = {"name": "Oda", "aboard": "A 1", "navigate": 2}


@pytest.fixture
def rng():
    return Loaded(1)


async def aboard(table, ship):
    return [each.name for each in (await table.state()).aboard(await table.row(ship))]


async def test_a_player_makes_changes_and_removes_their_character(table):
    await table.begin(fleet("A"))
    await table.bram.do("character add", name="Oda", navigate=2, station="helm", skill=3)
    assert "Navigate +2 (Oda)" in await table.ada.do("fleet show")
    await table.bram.do("character edit", character="Oda", name="Odette", clear="navigate")
    listing = await table.ada.do("character show")
    assert ("Odette" in listing, "helm" in listing, "Navigate" in listing) == (True, True, False)
    assert (await table.ada.do("character remove", character="Odette")).refused("not your")
    assert (await table.bram.do("character edit", character="Odette", state="dead")).refused("GM")
    await table.bram.do("character remove", character="Odette")
    assert await aboard(table, "A 1") == []
    await table.bram.do("undo")
    assert await aboard(table, "A 1") == ["Odette"]


async def test_between_rivals_only_the_gm_gives_fleet_skills_and_nobody_sees_the_others(table):
    factions = [*FACTIONS, {"name": "Kestrel", "player": True}]
    await table.begin(fleet("A"), fleet("K", "Kestrel"), factions=factions, characters=[ODA])
    await table.gm.do("gm seat", member=table.bram, fleet="K")
    assert (await table.bram.do("character add", name="Vex", command=9)).refused("only the GM")
    await table.gm.do("character add", name="Vex", ship="K 1", command=2, member=table.bram)
    assert await table.bram.suggestions("character show", "character") == ["Vex"]
    assert (await table.bram.do("character show", character="Oda")).refused("No character")
    assert all("Vex" not in text_of(message) for message in table.ada.sees())


async def test_the_cards_name_whose_skill_the_fleet_uses(table):
    lady = {"name": "Lady Varro", "aboard": "A 1", "command": 3}
    await table.begin(fleet("A"), fleet("M", "Maw"), characters=[ODA, lady])
    course = await table.ada.do("travel", destination="Halcyon")
    assert ("83.3%" in course, "Oda" in course) == (True, True)
    assert "Lady Varro (Command +3)" in await table.ada.do("battle", target="M")


async def test_a_captain_lets_the_helm_set_courses(table):
    await table.begin(fleet("A"))
    await table.bram.do("ship station", station="helm", name="Oda")
    assert (await table.bram.do("travel", destination="Halcyon")).refused("/character helm")
    assert (await table.bram.do("character helm", allowed=True, fleet="A")).refused("command")
    await table.ada.do("character helm", allowed=True)
    await table.bram.do("travel", destination="Halcyon", weeks=3)
    assert ((await table.row("A")).under_way, (await table.state()).week) == (True, 0)
    await table.gm.do("character edit", character="Oda", weeks=2)
    assert (await table.bram.do("travel", destination="Shroud")).refused("command")


async def test_a_character_moves_between_ships_lands_and_embarks(table):
    await table.begin(fleet("A", at="Halcyon", ships=2))
    await table.gm.do("gm add item", ship="A 1", name="Oda", kind="character")
    await table.bram.do("ship station", station="helm", name="oda")
    await table.ada.do("fleet cargo", ship="A 1", item="Oda", to="A 2")
    assert (await aboard(table, "A 1"), await aboard(table, "A 2")) == ([], ["Oda"])
    await table.ada.do("land", load="Oda")
    await table.ada.press("Descend")
    assert "On Halcyon" in await table.bram.do("character show")
    assert (await table.bram.do("ship station", station="guns", name="Oda")).refused("not with A")
    await table.ada.do("land", operation="embark", load="Everything")
    await table.ada.press("Descend")
    assert (await aboard(table, "A 1"), (await table.row("Oda")).station) == (["Oda"], "helm")
    await table.gm.do("gm remove item", ship="A 1", item="Oda")
    assert await table.row("Oda") is None


async def test_a_battle_does_not_wait_for_a_character_who_is_struck_down(table):
    await open_battle(table)
    await table.bram.do("ship station", station="sensors", name="Oda", ship="Lancer")
    bram = (await table.state()).member_of(table.bram.id)
    await table.ada.press("Suggested")
    assert awaited(await table.state())[0].members == (bram,)
    await table.gm.do("character edit", character="Oda", state="dead")
    assert (await combatant(table, "Lancer")).officers == ()
    state = await table.state()
    assert [battle.round for battle in state.battles.values()] == [2]
    assert bram not in awaited(state)[0].members
    await table.bram.do("ship station", station="sensors", ship="Lancer")
    assert [o.name for o in (await combatant(table, "Lancer")).officers] == ["Sensor officer"]


async def test_a_character_with_no_player_lends_a_station_their_skill_and_is_not_waited_for(table):
    await open_battle(table)
    await table.gm.do("character add", name="Oda", ship=LANCER["name"], station="guns", attack=9)
    await table.ada.do("status")
    state = await table.state()
    assert awaited(state)[0].members == (state.member_of(table.ada.id),)
    assert gunner_attack(await combatant(table, "Lancer"))[0][:2] == (9, "Oda")


async def test_erasing_a_player_takes_their_characters_name_from_everything(table):
    await table.begin(fleet("A", at="Halcyon", ships=2), fleet("M", "Maw", "Halcyon"))
    await table.bram.do("character add", name="Zebulon", navigate=2)
    await table.bram.do("undo")
    await table.gm.do("gm redo")
    await table.ada.do("fleet cargo", ship="A 1", item="Zebulon", to="A 2")
    await table.gm.do("gm undo")
    await table.gm.do("gm edit item", ship="A 1", item="Zebulon", name="Zebedee")
    for roll, result in (("Battle score", None), ("Fate", 1), ("Fate", 1)):
        tweak = {"result": result} if result else {"modifier": -50}
        await table.gm.do("gm roll", roll=roll, fleet="A", **tweak)
    await table.gm.do("gm roll", roll="Losses", fleet="A", modifier=9)
    await table.ada.do("battle", target="M")
    await table.ada.press("Fight")
    assert [prompt.name for prompt in (await table.state()).gm_prompts.values()] == ["Zebedee"]
    await table.gm.do("character edit", character="Zebedee", weeks=2)
    await table.bram.do("campaign forget-me", sure=True)
    assert "Zeb" not in str(await every_row(table.env.bot.store))
    [kept] = yaml.safe_load(await table.export())["characters"]
    assert (kept["name"], kept.get("member"), kept["navigate"]) == ("Crew member", None, 2)
