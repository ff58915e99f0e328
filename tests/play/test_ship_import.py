import json

from rules.files.sheets import write_ship
from rules.model.base import revised
from rules.model.sheet import TEMPLATES, Weapon
from tests.files.samples import sample, sample_text
from tests.play.forms import blanks, submit
from tests.world import FACTIONS, fleet

UNSIGNED = "Name: Kestrel\nClass: Raider\nSpeed: 9\nManoeuvrability: 10\nDetection: 8"


async def paste(person, text, **options):
    return await submit(person, await person.do("ship import", **options), text)


async def test_a_gm_previews_a_file_in_private_and_adds_the_ship(table):
    await table.begin(fleet("Flotilla"))
    shown = await table.gm.do("ship import", file=sample("labelled.txt"))
    assert not shown.public
    assert shown.title == "Add Widow’s Tithe to Flotilla?"
    assert "Morale 97/102" in shown
    assert "Maneuverability 7 · Detection 5" in shown
    assert "port, starboard\nStr 6 · 1d10+2 · Crit 5 · Range 6" in shown
    assert "page 1" not in shown
    details = await table.gm.details()
    assert "Maneuverability 7, from a bonus of +15" in details
    assert "Not used\n• Flagship of House Orlen" in details
    assert await table.row("Widow’s Tithe") is None

    await table.restart()
    assert "Widow’s Tithe joins Flotilla" in await table.gm.press("Add ship")
    ship = await table.row("Widow’s Tithe")
    assert (ship.sheet.armor, ship.sheet.detection, ship.warp, ship.stores) == (20, 5, True, 2)
    await table.gm.do("gm undo")
    assert await table.row("Widow’s Tithe") is None


async def test_a_players_pasted_ship_needs_a_gms_press(table):
    await table.begin(fleet("Flotilla"))
    shown = await paste(table.ada, sample_text("table.txt"))
    assert "Hull integrity 51/63" in shown.public_text
    assert f"<@{table.gm.id}>" in shown.last.content
    assert (await table.ada.press("Add ship")).refused("Only a GM")
    assert (await table.bram.press("Cancel")).refused("someone else's")
    assert (await table.bram.press("Correct")).refused("someone else's")
    await table.gm.press("Add ship")
    assert len((await table.row("Long Division")).sheet.weapons) == 4
    assert "Hull integrity" not in await table.ada.do("log")


async def test_a_question_is_settled_by_correcting_the_preview(table):
    await table.begin(fleet("Flotilla"))
    shown = await paste(table.ada, UNSIGNED)
    assert "Questions\nIs “Manoeuvrability: 10” a difficulty?" in shown
    assert "Speed 9 · Armor ≈14" in shown
    assert "From the class template" in await table.bram.details()
    form = await table.ada.press("Correct")
    [text] = blanks(form)
    again = await submit(table.ada, form, text.replace("difficulty 10", "+10"))
    assert "Maneuverability 8 ·" in again
    assert "a difficulty?" not in again
    assert len((await table.state()).drafts) == 1
    await table.gm.press("Add ship")
    assert (await table.row("Kestrel")).sheet.maneuverability == 8


async def test_the_largest_sheet_is_corrected_in_several_boxes(table):
    await table.begin(fleet("Flotilla"))
    guns = tuple(Weapon(name=f"Gun {n} ".ljust(80, "z"), strength=2) for n in range(24))
    parts = tuple(f"Hold {n} ".ljust(80, "z") for n in range(40))
    sheet = revised(TEMPLATES["cruiser"], weapons=guns, components=parts)
    await table.gm.do("ship import", file=("s.txt", write_ship("Big", sheet, warp=True).encode()))
    form = await table.gm.press("Correct")
    assert [len(text) <= 4000 for text in blanks(form)] == [True, True]
    await submit(table.gm, form)
    await table.gm.press("Add ship")
    assert (await table.row("Big")).sheet == sheet


async def test_a_rivals_sheet_is_shown_only_to_its_side_and_the_gm(table):
    factions = [*FACTIONS, {"name": "Orlen", "player": True}]
    await table.begin(fleet("Flotilla"), fleet("Rivals", "Orlen", "Pale"), factions=factions)
    await table.gm.do("gm seat", member=table.bram, fleet="Rivals")
    shown = await table.ada.do("ship import", file=sample("bullets.txt"))
    assert "Quiet Sum" in shown
    assert "Quiet Sum" not in shown.public_text
    assert "Quiet Sum" not in await table.bram.press("My report")
    assert "Armor 21" in await table.gm.press("My report")
    assert "Quiet Sum" not in (await table.gm.press("Add ship")).public_text
    assert await table.row("Quiet Sum")


async def test_a_foundry_actor_gives_a_known_ship_its_sheet(table):
    await table.begin(fleet("Flotilla", ships=[{"name": "Kestrel", "warp": True, "battle": 1}]))
    actor = {"name": "Kestrel", "system": {"hullClass": "Raider", "speed": 9, "detection": 10}}
    shown = await table.gm.do("ship import", file=("actor.json", json.dumps(actor).encode()))
    assert shown.title == "Give Kestrel this sheet in place of its own?"
    await table.gm.press("Add ship")
    ship = await table.row("Kestrel")
    assert (ship.sheet.speed, ship.sheet.detection, ship.warp, ship.battle) == (9, 8, True, 1)


async def test_what_cannot_be_imported_is_refused(table):
    await table.begin(fleet("Flotilla"), fleet("Pack", "Maw", "Shroud"), fleet("Hulks", "Haulers"))
    assert (await paste(table.ada, "Dear all, no game on Friday.")).refused("not look like a ship")
    assert (await table.ada.do("ship import", fleet="Pack")).refused("No fleet called")
    assert (await table.ada.do("ship import", fleet="Hulks")).refused("not a fleet of your side")
    picture = ("ship.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    assert (await table.ada.do("ship import", file=picture)).refused("not text")
    await paste(table.ada, UNSIGNED)
    assert "Nothing was imported" in await table.ada.press("Cancel")
    assert not (await table.state()).drafts


async def test_a_sheet_that_is_silent_about_warp_asks_and_grounds_nobody(table):
    await table.begin(fleet("Flotilla"))
    assert "Has it a warp drive?" in await paste(table.gm, "Name: Kestrel\nClass: raider")
    await table.gm.press("Add ship")
    assert (await table.row("Kestrel")).warp
    assert "warp drive?" not in await paste(table.gm, "Name: Tug\nClass: raider\nWarp engine: none")
    await table.gm.press("Add ship")
    assert not (await table.row("Tug")).warp


async def test_importing_again_keeps_what_is_not_stated(table):
    await table.begin(fleet("Flotilla"))
    await paste(table.gm, f"{sample_text('labelled.txt')}\nAstropath: yes\nNavigator: Ada")
    await table.gm.press("Add ship")
    before = (await table.row("Widow’s Tithe")).sheet
    assert (before.astropath, before.navigator) == (True, True)

    shown = await paste(table.gm, "Name: Widow’s Tithe\nClass: light cruiser\nArmour: 22")
    assert "Armor 20 → 22" in shown
    assert "astropath, navigator, warp drive" in shown
    assert "template" not in shown
    await submit(table.gm, await table.gm.press("Correct"))
    await table.gm.press("Add ship")
    ship = await table.row("Widow’s Tithe")
    assert (ship.sheet, ship.warp) == (revised(before, armor=22), True)


async def test_weapons_that_differ_only_in_their_mount_share_a_line(table):
    await table.begin(fleet("Flotilla"))
    guns = [("Port guns", 4), ("Port guns", 4), ("Starboard guns", 4), ("Dorsal guns", 2)]
    lines = [f"{name}: Str {strength}, Dam 1d10+2, Crit 5, Range 6" for name, strength in guns]
    shown = await paste(table.gm, "\n".join(["Name: Kestrel", "Class: cruiser", "Weapons", *lines]))
    figures = "1d10+2 · Crit 5 · Range 6"
    weapons = shown.text.partition("Weapons\n")[2].partition("\nUnder Details")[0]
    assert weapons.splitlines() == [
        "Guns: 2 port, starboard",
        f"Str 4 · {figures}",
        "Guns: dorsal",
        f"Str 2 · {figures}",
    ]
