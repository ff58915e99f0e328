import yaml

from tests.encounters import battle_in
from tests.files.samples import sample, sample_text
from tests.play.table import Table
from tests.world import campaign_file, fleet


def game_in(export):
    return {key: part for key, part in yaml.safe_load(export).items() if key != "log"}


async def test_an_empty_campaign_is_filled_at_once_and_that_can_be_undone(table):
    await table.gm.do("campaign start", name="Test")
    empty = game_in(await table.export())
    assert "The Ashen Reach is loaded" in await table.gm.do(
        "gm import", file=sample("campaign.yaml")
    )
    loaded = game_in(await table.export())
    await table.gm.do("gm undo")
    assert game_in(await table.export()) == empty
    await table.gm.do("gm redo")
    assert game_in(await table.export()) == loaded


async def test_a_campaign_in_play_is_replaced_only_after_a_preview(table):
    await table.begin(fleet("Flotilla"))
    shown = await table.gm.do("gm import", file=sample("campaign.yaml"))
    assert "The file has 2 factions, 1 system, 5 places, 2 fleets" in shown
    assert await table.row("Flotilla")
    await table.restart()
    await table.gm.press("Replace")
    assert await table.row("Flotilla") is None
    await table.gm.do("gm undo")
    assert (await table.row("Flotilla")).captains


async def test_a_failed_import_lists_every_problem_and_changes_nothing(table):
    await table.begin(fleet("Flotilla"))
    before = await table.state()
    text = (
        sample_text("campaign.yaml").replace("navigate", "navigat").replace("at: The Sh", "at: Sh")
    )
    answer = await table.gm.do("gm import", file=("c.yaml", text.encode("utf-16")))
    assert answer.refused("The file has 2 problems")
    assert "Did you mean navigate?" in answer
    assert "Did you mean The Shroud?" in answer
    assert await table.state() == before


async def test_an_export_carries_on_in_another_server_with_its_battle_open(table, env, url, rng):
    await table.begin(fleet("Flotilla", ships=2), fleet("Pack", "Maw"))
    await table.gm.do("gm template save", ship="Pack 1")
    await table.ada.do("battle", target="Pack")
    export = await table.export()

    abroad = Table(env, url, rng)
    await abroad.gm.do("campaign start", name="Elsewhere")
    assert "Fight" in (await abroad.gm.do("gm import", file=("campaign.yaml", export))).labels
    assert game_in(await abroad.export()) == game_in(export)
    state = await abroad.state()
    assert [state.members[gm] for gm in state.bookkeeping.gms] == [abroad.gm.id]
    assert "Flotilla confronts Pack" in await abroad.gm.do("log")
    rng.then(*[3] * 20)
    await abroad.gm.press("Fight")
    assert not (await abroad.state()).is_mid_encounter


async def test_a_tactical_battle_goes_on_after_an_import(table, env, url, rng):
    await table.begin(fleet("Flotilla"), fleet("Pack", "Maw"))
    await table.ada.do("battle", target="Pack", mode="tactical")
    rng.then(20, 8, 1)  # The distance, then initiative.
    await table.ada.press("Fight")

    abroad = Table(env, url, rng)
    await abroad.gm.do("campaign start", name="Elsewhere")
    await abroad.gm.do("gm import", file=("campaign.yaml", await table.export()))
    assert battle_in(await abroad.state()) == battle_in(await table.state())
    assert (await abroad.gm.do("helm", distance=8)).public


async def test_play_after_a_preview_brings_a_new_preview(table):
    await table.begin(fleet("Flotilla"))
    await table.gm.do("gm import", file=("c.yaml", await table.export()))
    await table.gm.do("gm advance", weeks=3)
    assert "wipes 3 weeks of play" in await table.gm.press("Replace")
    assert (await table.state()).week == 3
    await table.gm.press("Replace")
    assert (await table.state()).week == 0


async def test_a_file_in_a_code_page_is_asked_about_before_anything_changes(table):
    await table.gm.do("campaign start", name="Test")
    for name, text in (
        ("roster.csv", "Ship,Fleet\nЗвезда,Pack"),
        ("matrix.csv", ",Звезда,B\nЗвезда,0,1\nB,1,0"),
        ("c.yaml", campaign_file(fleet("Звезда"), log=[{"text": "Long ago", "public": True}])),
    ):
        asked = await table.gm.do("gm import", file=(name, text.encode("cp1251")))
        assert "“Çâåçäà”? The file is not UTF-8" in asked
    assert not (await table.state()).fleets
    await table.gm.press("Replace")
    assert "Long ago" in await table.gm.do("log")
    sheet = ("ship.txt", "Name: Звезда\nClass: raider".encode("cp1251"))
    assert "The file is not UTF-8" in await table.gm.do("ship import", file=sheet)


async def test_a_file_given_to_the_wrong_command_names_the_right_one(table):
    await table.begin(fleet("Flotilla"))
    actor = ("actor.json", b'{"name": "Kestrel", "system": {"speed": 9}}')
    for file in (sample("labelled.txt"), actor):
        assert (await table.gm.do("gm import", file=file)).refused("use /ship import")
    for name in ("campaign.yaml", "roster.csv"):
        assert (await table.gm.do("ship import", file=sample(name))).refused("with /gm import")
    misspelt = ("message.txt", sample_text("campaign.yaml").replace("navigate", "navigat").encode())
    assert (await table.gm.do("gm import", file=misspelt)).refused("Did you mean navigate?")
