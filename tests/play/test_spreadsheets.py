from dataclasses import replace
from io import BytesIO

from openpyxl import load_workbook

from rules.campaign.sector.routes import leg_length
from rules.files.spreadsheets import rows_of, write_roster
from tests.files.samples import sample
from tests.world import fleet


def csv(*lines, name="table.csv"):
    return name, "\n".join(lines).encode()


async def weeks(table, system, one, other):
    ends = [(await table.row(name)).id for name in (one, other)]
    return leg_length(await table.state(), *ends)


async def test_a_roster_adds_new_ships_and_updates_known_ones(table):
    await table.gm.do("campaign start", name="Test")
    await table.gm.do("gm import", file=sample("campaign.yaml"))
    shown = await table.gm.do("gm import", file=sample("roster.csv"))
    assert not shown.public
    assert "Mère Misère (Carrion Pack): frigate, battle +1, speed +0, warp, stores 2" in shown
    assert "Gutter Saint: warp, stores 1" in shown
    assert "Haulers, of Red Maw, at The Shroud" in shown
    assert shown.title == "Import 2 new ships and 1 changed ship?"
    assert "The roster in roster.csv" in await table.gm.do("status")
    assert await table.row("Old Tom") is None

    await table.restart()
    assert not (await table.gm.press("Add ships")).public
    tom = await table.row("Old Tom")
    assert (tom.battle, tom.speed, tom.warp, tom.stores) == (-1, -1, False, None)
    assert len((await table.row("Carrion Pack")).ships) == 3
    await table.gm.do("gm undo")
    assert await table.row("Haulers") is None


async def test_a_roster_can_be_a_campaigns_first_file(table):
    await table.gm.do("campaign start", name="Test")
    shown = await table.gm.do("gm import", file=sample("roster.csv"))
    assert "Carrion Pack is a new NPC faction" in shown
    assert "Add the players" in (await table.gm.press("Add ships")).labels
    assert len((await table.state()).ships) == 3


async def test_a_roster_that_does_not_fit_lists_every_problem_and_changes_nothing(table):
    await table.begin(fleet("Flotilla"))
    before = await table.state()
    file = csv("Ship,Fleet,Place", "Fine,New,Pale", "Lost,Other,Halcyan", "Flotilla 1,New,")
    answer = await table.gm.do("gm import", file=file)
    assert answer.refused("Lost: there is no place called “Halcyan”. Did you mean Halcyon?")
    assert "Flotilla 1: a ship of that name is in Flotilla" in answer
    assert await table.state() == before
    assert (await table.ada.do("gm import", file=file)).refused("Only a GM")


async def test_the_exported_roster_keeps_text_as_text_and_can_be_edited(table):
    ships = [
        {"name": "=1+1", "stores": 1, "max_stores": 3, "sheet": {"class": "raider", "hull": 9}}
    ]
    await table.begin(fleet("Flotilla", ships=ships), fleet("Pack", "Maw", "Shroud"))
    assert (await table.ada.do("gm export", roster=True)).refused("Only a GM")
    [file] = (await table.gm.do("gm export", roster=True)).last.attachments
    book = load_workbook(BytesIO(await file.read()))
    assert (book.active["A2"].value, book.active["A2"].data_type) == ("=1+1", "s")

    book.active["G2"] = 1
    book.save(edited := BytesIO())
    shown = await table.gm.do("gm import", file=(file.filename, edited.getvalue()))
    assert "=1+1: battle +1\n" in shown
    await table.gm.press("Add ships")
    ship = await table.row("=1+1")
    assert (ship.battle, ship.sheet.hull, ship.stores, ship.max_stores) == (1, 9, 1, 3)


async def test_a_matrix_makes_a_new_system(table):
    await table.gm.do("campaign start", name="Test")
    file = csv("From/To;Jump Zone;Ash;Brine", "Jump Zone;0;4;6", "Ash;;0;3", name="Far_Reach.csv")
    assert "a new system, Far Reach" in await table.gm.do("gm import", file=file)
    await table.gm.press("Add distances")
    assert await weeks(table, "Far Reach", "Brine", "Ash") == 3
    assert (await table.row("Jump Zone")).is_jump_zone


async def test_a_matrix_finds_the_system_that_has_its_places(table):
    await table.begin(fleet("Flotilla"))
    file = csv(",gate,Halcyon,Shrowd", "gate,0,7,2", "Halcyon,7,0,1", "Shrowd,2,1,0")
    shown = await table.gm.do("gm import", file=file)
    assert shown.title == "Import 3 distances into Cinder?"
    assert "Halcyon 7 (was 5)" in shown
    assert "Shrowd. Did you mean Shroud?" in shown
    await table.gm.press("Cancel")
    assert await weeks(table, "Cinder", "Gate", "Halcyon") == 5

    assert "into Lantern" in await table.gm.do("gm import", file=file, system="lantern")
    await table.gm.do("gm import", file=file)
    await table.gm.press("Add distances")
    assert await weeks(table, "Cinder", "Gate", "Halcyon") == 7


async def test_an_exported_roster_imports_with_namesakes(table):
    await table.begin(
        fleet("Flotilla"),
        fleet("Pack", "Maw", "Shroud", ships=[{"name": "Fang"}]),
        fleet("Pack", "Haulers", "Gate", ships=[{"name": "Fang"}]),
    )
    rows = rows_of(await table.state())
    assert [(row.name, row.fleet) for row in rows[-2:]] == [
        ("Fang", "Pack"),
        ("Fang #2", "Pack #2"),
    ]
    rows[-1] = replace(rows[-1], battle=1)
    shown = await table.gm.do("gm import", file=("roster.xlsx", write_roster(rows)))
    assert "New" not in shown
    await table.gm.press("Add ships")
    ships = (await table.state()).ships.values()
    assert [ship.battle for ship in ships if ship.name == "Fang"] == [0, 1]


async def test_a_roster_that_changes_nothing_asks_for_no_press(table):
    await table.begin(fleet("Flotilla"))
    answer = await table.gm.do("gm import", file=csv("Ship,Fleet", "Flotilla 1,Flotilla"))
    assert answer.refused("changes nothing")
    assert not answer.labels
