"""A new group's first evening, with its inputs counted."""

import pytest

from tests.play.forms import submit
from tests.play.table import DAY, fight_to_the_end, text_of
from tests.scripted import Loaded

SHEET = """{name}
Class: Cruiser
Speed: 6   Manoeuvrability: +15   Detection: +20
Armour: 21   Void Shields: 2   Hull Integrity: 70   Turret Rating: 2
Crew: Crack (40)
Sun Lance (Prow): Str 2, Dam 1d10+4, Crit 3, Range 9
Anvil Battery (Dorsal): Str 5, Dam 1d10+4, Crit 4, Range 9
"""
EVEN = (6, 1)


@pytest.fixture
def rng():
    return Loaded(3)


async def build(table):
    gm, ada = table.gm, table.ada
    await gm.do("campaign start", name="First Night")
    await gm.do("gm add system", name="Ember")
    await gm.do("gm add place", name="Gate", kind="jumpzone")
    await gm.do("gm add place", name="Hearth", kind="world", near="Gate", distance=2)
    await submit(
        gm, await gm.press("Add the players"), "House Orlen", "Orlen Fleet", "Tender, transport"
    )
    await gm.do("gm edit place", place="Hearth", faction="House", spaceport=True, spacedock=True)
    raiders = "Jackal, raider\nMagpie, raider\nShrike, raider\nVole, transport"
    await submit(gm, await gm.press("Add an enemy"), "Reavers", "Reaver Pack", raiders)
    await gm.do(
        "gm add place", name="Roost", near="Gate", distance=2, faction="Reavers", lasers=True
    )
    await gm.do("gm edit fleet", fleet="Reaver Pack", at="Roost", stance="hold")
    await gm.do("gm edit fleet", fleet="Orlen Fleet", at="Gate")
    await gm.do("gm course", fleet="Reaver Pack", destination="Gate")
    await gm.do("gm seat", member=ada, fleet="Orlen Fleet")
    for name in ("Anvil", "Hammer"):
        await submit(ada, await ada.do("ship import"), SHEET.format(name=name))
        await gm.press("Add ship")
    await gm.do("gm add item", ship="Anvil", name="Marines", kind="troops", amount=500)


async def test_an_evening_takes_at_most_25_gm_inputs_and_3_presses_a_round(table, rng):
    gm, ada, bram = table.gm, table.ada, table.bram
    await build(table)

    await ada.do("travel", destination="Hearth")
    assert "Undone" in await ada.do("undo")
    rng.then(6, 6)
    await ada.do("travel", destination="Roost", weeks=4)
    rng.then(6, 1)
    await ada.press("Intercept Reaver Pack")
    rng.then(*EVEN, 3, *EVEN, 3, 5, 3, 6, 6)  # One apart: Tender is damaged, Jackal gets away.
    assert (await ada.press("Fight")).title == "Inconclusive"

    await bram.do("ship station", station="guns", ship="Anvil", name="Oda", attack=6)
    await gm.do("battle", target="Reaver Pack", mode="tactical")
    await ada.press("Fight")
    await ada.do("orders", orders="screen", ship="Tender")
    await ada.do("orders", orders="attack", ship="Hammer")
    assert await fight_to_the_end(table, {"Anvil": {"helm": ada, "guns": bram}}) <= 3

    while (await table.row("Orlen Fleet")).under_way:
        await ada.press("Fly on")
    await ada.do("land")
    rng.then(4, 2)
    landed = await ada.press("Descend")
    assert "The lasers of Roost miss" in landed
    assert "On the ground: Marines (500)" in landed

    for _ in range(6):  # Two years of stores, and a stop for each piece of news.
        if (await table.row("Anvil")).stores:
            await ada.do("wait", weeks=52)
    assert (await ada.do("supplies")).title.endswith("starving")
    await gm.do("gm edit fleet", fleet="Orlen Fleet", at="Hearth")
    assert "resupplied" in await ada.do("wait", weeks=1)

    await table.restart()
    [reminder] = await table.let_pass(7 * DAY)
    assert "in port at Hearth" in await ada.details()
    assert "104 weeks of stores" in text_of(reminder)
    assert "Orlen Fleet" in await ada.do("status")
    assert gm.inputs <= 25
