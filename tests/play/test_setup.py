import random

import pytest

from tests.play.forms import blanks, submit
from tests.world import fleet


@pytest.fixture
def rng():
    return random.Random(1)


async def test_buttons_lead_from_nothing_to_a_playable_campaign_in_ten_inputs(table):
    gm, ada = table.gm, table.ada
    await gm.do("campaign start", name="New")
    await gm.press("Roll a system")
    await gm.press("Keep")
    await submit(gm, await gm.press("Add the players"))
    ready = await submit(gm, await gm.press("Add an enemy"))
    assert "New is ready to play" in ready.public_text
    assert "Reaver" not in ready.public_text
    await ada.press("Claim Home Fleet")
    await gm.press("Approve")
    assert gm.inputs + ada.inputs <= 10

    state = await table.state()
    home, enemy = state.fleets.values()
    assert state.hostile(home.faction, enemy.faction)
    assert any(p.spaceport and p.faction == home.faction for p in state.places.values())
    assert "Fly on" in (await ada.do("travel", destination=state.places[enemy.place].name)).labels


async def test_the_steps_are_the_gms_and_can_be_picked_up_again(table):
    gm = table.gm
    await gm.do("campaign start", name="New")
    assert (await table.ada.press("Roll a system")).refused("Only a GM")
    assert (await table.ada.press("Next step")).refused("Only a GM")
    await gm.press("Roll a system")
    await gm.press("Keep")
    assert (await gm.press("Next step")).title == "Step 2 of 3: the players"
    wrong = await submit(gm, await gm.press("Add the players"), "Us", "Ours", "Tub, barge")
    assert wrong.refused("“barge” is not a class")
    await submit(gm, await gm.press("Add the players"), "Us", "Ours", "Tub, Freighter\n\nKite")
    classes = [(await table.row(name)).sheet.ship_class for name in ("Tub", "Kite")]
    assert classes == ["transport", "frigate"]
    assert (await submit(gm, await gm.press("Add the players"))).refused("That step is done")


async def test_a_ship_is_saved_as_new_and_cloned(table):
    manifest = [{"name": "Vex", "kind": "character"}, {"name": "Thugs", "kind": "troops"}]
    sheet = {"class": "raider", "hull": 3, "max_hull": 33}
    worn = {"battle": 1, "condition": "crippled", "manifest": manifest, "sheet": sheet}
    await table.begin(fleet("Flotilla"), fleet("Pack", "Maw", "Shroud", ships=[worn]))
    gm = table.gm
    await gm.do("gm template save", ship="Pack 1", name="Jackal")
    assert await gm.suggestions("gm template clone", "template") == ["Jackal"]
    assert await table.ada.suggestions("gm template clone", "template") == []
    order = {"template": "jack", "fleet": "Pack", "name": "Cub", "count": 2}
    assert (await table.ada.do("gm template clone", **order)).refused("Only a GM")
    assert not (await gm.do("gm template clone", **order)).public
    cub = await table.row("Cub 2")
    assert (cub.battle, cub.condition, cub.sheet.hull) == (1, "ready", 33)
    assert [item.name for item in cub.manifest] == ["Thugs"]
    await gm.do("gm template remove", template="Jackal")
    assert (await gm.do("gm template clone", **order)).refused("No template called")


async def test_a_class_brings_its_ratings_and_a_warp_drive_unless_the_gm_says_otherwise(table):
    await table.begin(fleet("A"))
    for name, options, expected in [
        ("Anvil", {"class": "cruiser"}, (1, True)),
        ("Mule", {"class": "transport"}, (-1, True)),
        ("Monitor", {"class": "cruiser", "battle": 0, "warp": False}, (0, False)),
        ("Plain", {}, (0, False)),
    ]:
        await table.gm.do("gm add ship", fleet="A", name=name, **options)
        ship = await table.row(name)
        assert (ship.battle, ship.warp) == expected


async def test_players_hear_of_a_fleet_that_the_gm_puts_beside_them(table):
    await table.begin(fleet("A"), fleet("Pack", "Maw", "Shroud", stance="attack"))
    assert not (await table.gm.do("gm edit fleet", fleet="Pack", at="Pale")).public
    moved = await table.gm.do("gm edit fleet", fleet="Pack", at="Gate")
    assert "A meets Pack" in moved.public_text
    assert moved.pinged == [table.ada.id]
    assert not (await table.state()).is_mid_encounter
    assert "Fight" in (await table.ada.press("Attack Pack")).labels


async def set_up_by_hand(gm, *places):
    await gm.do("campaign start", name="New")
    await gm.do("gm add system", name="Cinder")
    for place in places:
        await gm.do("gm add place", name=place, system="Cinder")


async def test_with_two_places_the_players_start_at_their_port_and_the_enemy_does_not(table):
    gm = table.gm
    await set_up_by_hand(gm, "Jump Zone")
    await gm.do("gm add place", name="Haven", system="Cinder", spaceport=True)
    await submit(gm, await gm.press("Add the players"))
    await submit(gm, await gm.press("Add an enemy"))
    state = await table.state()
    assert [state.places[f.place].name for f in state.fleets.values()] == ["Haven", "Jump Zone"]


async def test_both_sides_can_have_numbered_ships_and_a_class_needs_no_comma(table):
    gm = table.gm
    await set_up_by_hand(gm, "Gate", "Pale")
    await submit(gm, await gm.press("Add the players"), "Us", "Ours", "2 frigates")
    enemy = "3 frigates\nJackal raider\nStar Raider\nOx (transport)"
    await submit(gm, await gm.press("Add an enemy"), "Them", "Theirs", enemy)
    state = await table.state()
    assert [(ship.name, ship.sheet.ship_class) for ship in state.ships.values()] == [
        *[(f"Frigate {number}", "frigate") for number in range(1, 6)],
        *[("Jackal", "raider"), ("Star Raider", "raider"), ("Ox", "transport")],
    ]
    ours, theirs = state.fleets.values()
    assert ours.at != theirs.at


async def test_an_enemy_is_never_put_on_the_players_and_the_form_remembers(table):
    gm, typed = table.gm, ["Them", "Theirs", "Jackal, raider"]
    await set_up_by_hand(gm, "Gate")
    await submit(gm, await gm.press("Add the players"))
    assert (await submit(gm, await gm.press("Add an enemy"), *typed)).refused("nowhere to hide")
    assert blanks(await gm.press("Add an enemy")) == typed


async def test_seating_someone_on_an_npc_fleet_is_confirmed_first(table):
    await table.begin(fleet("Flotilla"), fleet("Pack", "Maw", "Shroud"))
    asked = await table.gm.do("gm seat", member=table.bram, fleet="Pack")
    assert asked.title == "Make Maw a player faction?"
    assert not (await table.row("Maw")).player
    await table.gm.press("Confirm")
    assert (await table.row("Maw")).player


async def test_a_bad_value_is_explained_in_plain_words(table):
    await table.begin(fleet("Flotilla"))
    answer = await table.gm.do(
        "gm add weapon",
        ship="Flotilla 1",
        name="Gun",
        kind="lance",
        mount="prow",
        strength=1,
        damage="lots",
    )
    assert answer.refused("“lots” should be dice, such as 1d10+2")


async def test_a_week_passed_by_mistake_does_not_end_the_set_up(table):
    await table.gm.do("campaign start", name="Test")
    await table.gm.do("gm advance", weeks=1)
    assert "Roll a system" in (await table.gm.do("status")).labels


async def test_a_place_named_as_a_jump_zone_is_one_unless_its_kind_is_given(table):
    await table.begin(fleet("Flotilla"))
    await table.gm.do("gm add place", name="Far jump point", system="Cinder")
    await table.gm.do("gm add place", name="Jump Zone Inn", system="Cinder", kind="station")
    assert (await table.row("Far jump point")).is_jump_zone
    assert not (await table.row("Jump Zone Inn")).is_jump_zone


async def test_more_ships_of_a_name_are_numbered_on_and_told_in_one_line(table):
    await table.begin(fleet("Flotilla"), fleet("Pack", "Maw", "Pale", ships=2))
    added = await table.gm.do("gm add ship", fleet="Pack", name="Pack", count=12)
    assert added.text.strip() == "12 ships join Pack: Pack 3 to Pack 14"


async def test_an_edit_is_told_in_full_names_whatever_was_typed(table):
    await table.begin(fleet("Flotilla"))
    assert "at Halcyon" in await table.gm.do("gm edit fleet", fleet="flo", at="halc")
    told = await table.gm.do("gm edit place", place="pale", faction="haul", inside="shr")
    assert "inside Shroud, faction Haulers" in told
    assert "stores not tracked" in await table.gm.do("gm edit ship", ship="flo", stores=-1)


async def test_options_that_contradict_each_other_are_refused(table):
    await table.begin(fleet("Flotilla"))
    asked = await table.gm.do("gm edit defences", place="Gallows", ask=True, spend_landing=2)
    assert asked.refused("not both")
    sheet = await table.gm.do("gm edit sheet", ship="Flotilla 1", hull=50, max_hull=40)
    assert sheet.refused("above its max_hull")


async def test_a_gm_who_builds_by_hand_is_not_offered_the_forms_at_every_edit(table):
    await table.gm.do("campaign start", name="Test")
    await table.gm.do("gm add system", name="Cinder")
    assert "Add the players" in (await table.gm.do("gm add place", name="Jump Zone")).labels
    assert not (await table.gm.do("gm add faction", name="Varro", player=True)).labels
    assert "Add the players" in (await table.gm.do("status")).labels


async def test_a_new_relation_is_told_only_to_the_players_whom_it_concerns(table):
    await table.begin(fleet("Flotilla"))
    war = await table.gm.do("gm edit relation", faction="Guild", other="Varro", relation="hostile")
    assert "Guild and Varro are hostile" in war.public_text
    pact = await table.gm.do("gm edit relation", faction="Guild", other="Maw", relation="allied")
    assert not pact.public


async def test_an_undo_of_several_weeks_is_dated_to_where_it_ends(table):
    await table.begin(fleet("Flotilla"))
    for _ in range(3):
        await table.gm.do("gm advance", weeks=1)
    assert "Test · week 0" in (await table.gm.do("gm undo", steps=3)).public_text


async def test_the_forms_rate_each_ship_by_its_class(table):
    await table.gm.do("campaign start", name="Test")
    await table.gm.do("gm add system", name="Cinder")
    await table.gm.do("gm add place", name="Jump Zone")
    form = await table.gm.press("Add the players")
    await submit(table.gm, form, "Varro", "Flotilla", "Anvil, cruiser\nMule, transport")
    assert [(await table.row(name)).battle for name in ("Anvil", "Mule")] == [1, -1]
    assert (await table.gm.do("story ratings")).refused("has the ratings that it suggests")


async def test_a_staged_meeting_is_told_once_and_its_opening_in_full(table):
    await table.begin(fleet("Flotilla"), fleet("Pack", "Maw", "Pale", stance="attack"))
    assert "comes upon" not in await table.gm.do("gm contact", fleet="Pack", other="Flotilla")
    staged = await table.gm.do("gm battle setup", distance=5, surprised="Flotilla")
    assert "The battle will open at 5 VU\nVarro is surprised" in staged
    assert "surprised" not in staged.public_text
