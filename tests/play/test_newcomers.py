"""Wherever a new group could be lost, the card has the next step."""

import pytest

from tests.play.forms import submit
from tests.play.table import controls
from tests.world import fleet

SHEET = "{name}\nClass: Cruiser\nSpeed: 6\nArmour: 21\nHull Integrity: 70"


def menus(answer):
    return {
        menu.placeholder: [(option.label, option.description) for option in menu.options]
        for menu in controls(answer.last)
        if hasattr(menu, "options")
    }


async def chart(table):
    await table.gm.do("campaign start", name="New")
    await table.gm.do("gm add system", name="Ember")
    await table.gm.do("gm add place", name="Gate", kind="jumpzone")


async def test_status_leads_through_set_up_to_a_first_course(table):
    gm, ada = table.gm, table.ada
    await chart(table)
    await gm.do("gm add place", name="Hearth", near="Gate", distance=2, spaceport=True)
    assert "waiting for the GM to set the campaign up" in await ada.do("status")
    assert (await gm.do("status")).labels == ["Add the players", "Details"]
    await submit(gm, await gm.press("Add the players"))
    assert (await ada.do("status")).labels == ["Claim Home Fleet", "Details"]
    await ada.press("Claim Home Fleet")
    assert menus(await gm.press("Approve")) == {
        "Set a course for Home Fleet": [("Gate", "About 4 weeks · jumpzone")]
    }
    assert (await table.bram.pick("Gate")).refused("You do not command")
    assert "Fly on" in (await ada.pick("Gate")).labels
    assert not menus(await ada.do("map"))


async def test_a_place_with_no_distance_is_pointed_out(table):
    gm, warning = table.gm, "No distance leads from Gate to Hearth"
    await chart(table)
    assert warning in await gm.do("gm add place", name="Hearth")
    assert warning in await gm.do("map")
    assert warning not in await gm.do("gm add distance", place="Gate", to="Hearth", weeks=2)


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("3 raiders", ["Raider 1", "Raider 2", "Raider 3"]),
        ("Cub, 2x raider\nWolf, destroyer", ["Cub 1", "Cub 2", "Wolf"]),
        ("7 Sorrows, raider", ["7 Sorrows"]),
    ],
)
async def test_the_set_up_form_takes_a_number_of_ships(table, typed, names):
    gm = table.gm
    await chart(table)
    await submit(gm, await gm.press("Add the players"), "Us", "Ours", typed)
    ships = (await table.state()).ships.values()
    assert [(s.name, s.sheet.ship_class) for s in ships] == [(name, "raider") for name in names]


async def test_status_brings_back_waiting_imports_for_the_gm_alone(table):
    gm, ada = table.gm, table.ada
    await table.begin(fleet("A"))
    for name in ("Anvil", "Hammer"):
        await submit(ada, await ada.do("ship import"), SHEET.format(name=name))
    assert "Add ship" not in (await ada.do("status")).labels
    for name in ("Hammer", "Anvil"):
        waiting = await gm.do("status")
        assert f"{name} (cruiser), for A" in waiting
        assert f"{name} joins A" in await gm.press("Add ship", waiting.last)
    assert "An import waits" not in await gm.do("status")


async def test_troops_at_an_enemy_world_are_offered_a_landing(table):
    gm, ada = table.gm, table.ada
    await table.begin(fleet("A"))
    here = (await table.state()).places[(await table.row("A")).place].name
    await gm.do("gm edit place", place=here, faction="Maw")
    assert (await ada.do("status")).labels == ["Details"]
    await gm.do("gm add item", ship="A 1", name="Marines", kind="troops", amount=50)
    await ada.do("status")
    assert "Descend" in (await ada.press(f"Land on {here}")).labels


async def test_a_hungry_fleet_is_offered_the_way_to_port(table):
    await table.begin(fleet("A", ships=[{"stores": 0}]))
    short = await table.ada.do("supplies")
    assert "from a hold" not in short
    [send, _details] = short.labels
    assert "sets course" in await table.ada.press(send)
    assert (await table.ada.do("supplies")).labels == ["Details"]


async def test_rules_with_no_option_shows_them_to_the_gm(table):
    await table.begin(fleet("A"))
    await table.gm.do("gm rules", nudge_hours=12)
    shown = await table.gm.do("gm rules")
    assert "nudge_hours: 12" in shown
    assert not shown.public
    assert (await table.ada.do("gm rules")).refused("Only a GM")


async def test_the_log_names_each_week_once(table):
    await table.begin(fleet("A"))
    assert (await table.ada.do("log")).text.count("Week 0") == 1
