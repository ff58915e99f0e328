from tests.play.table import controls
from tests.world import FACTIONS, fleet

HOLD = [{"name": "Guard", "kind": "troops", "amount": 1000}, {"name": "Tanks", "amount": 40}]
INVADERS = fleet(
    "A",
    at="Gallows",
    ships=[{"manifest": HOLD, "facilities": [{"name": "Planetary Assault Ship"}]}],
)


async def test_the_risk_then_fire_then_the_assault_test_then_pressing_on(table, rng):
    await table.begin(INVADERS)
    risk = await table.ada.do("land")
    assert "1,000 troops" in risk
    assert "A ship or more is hit 55.6%" in risk
    rng.then(1, 2, 4, 4, 2)
    hit = await table.ada.press("Descend")
    assert (hit.title, hit.labels) == (
        "A loses 20% of its force over Gallows",
        ["Abort", "Press on", "Details"],
    )
    assert "Landing, Losses in tenths 🎲 4 2" in hit
    await table.restart()
    assert (await table.bram.press("Press on")).refused("do not command")
    rng.then(1)
    assert "On the ground: Guard (700)" in await table.ada.press("Press on")
    await table.ada.do("map")
    assert "Guard (700) of Varro" in await table.ada.details()


async def test_an_abort_means_a_weeks_wait(table, rng):
    await table.begin(INVADERS, gallows={"defences_disabled": True})
    await table.ada.do("land")
    rng.then(5, 3)
    await table.ada.press("Descend")
    assert "Lost: 300 Guard" in await table.ada.press("Abort")
    assert (await table.ada.do("land")).refused("aborted a landing this week")


async def test_cargo_is_landed_and_picked_up_again(table):
    await table.begin(INVADERS | {"at": "Halcyon"})
    assert await table.ada.suggestions("land", "load") == ["Everything", "Guard", "Tanks"]
    assert "No risk" in await table.ada.do("land", load="tanks", amount=15)
    await table.ada.press("Descend")
    await table.ada.do("land", operation="embark", load="everything")
    assert "Aboard: Tanks (15)" in await table.ada.press("Descend")


async def test_bombarding_after_the_gm_disables_the_defences(table):
    await table.begin(INVADERS)
    await table.gm.do("gm edit defences", place="Gallows", disabled=True)
    await table.ada.do("land", operation="bombard")
    assert "A bombards Gallows" in await table.ada.press("Descend")


async def test_a_defender_who_asks_commits_munitions_in_private(table, rng):
    factions = [FACTIONS[0], {"name": "Maw", "player": True, "hostile": ["Varro"]}]
    await table.begin(
        INVADERS, fleet("Watch", "Maw", "Gallows"), factions=factions, gallows={"spend": "ask"}
    )
    await table.gm.do("gm seat", member=table.bram, fleet="Watch")
    await table.ada.do("land")
    assert (await table.ada.press("Descend")).pinged == [table.bram.id]
    assert (await table.ada.press("Defend")).refused("for the defender")
    asked = await table.bram.press("Defend")
    assert asked.refused("4 points of munitions")
    odds = {option.label: option.description for option in controls(asked.last)[0].options}
    # A die hits on a 5 or a 6, so the lasers and a point miss together 4 times in 9.
    assert odds["1 at the ships, 3 at the landing"] == "Hits a ship 55.6% · they land unhurt 0.0%"
    rng.then(1, 1, 3)
    assert "Landing 🎲 3+3" in (await table.bram.pick("0 at the ships, 3 at")).public_text
    assert (await table.row("Gallows")).munitions == 1


async def test_an_aborted_landing_has_a_button_that_lets_its_week_pass(table, rng):
    await table.begin(INVADERS, gallows={"defences_disabled": True})
    await table.ada.do("land")
    rng.then(3)
    await table.ada.press("Descend")
    assert "Land on Gallows" in (await table.ada.press("Wait 1 week")).labels
    assert (await table.state()).week == 1


async def test_a_character_on_an_enemys_world_is_fetched_by_buttons(table, rng):
    captive = {"name": "Ilsabet", "at": "Gallows", "faction": "Varro"}
    await table.begin(INVADERS, gallows={"defences_disabled": True}, characters=[captive])
    assert "Waiting on Gallows: Ilsabet" in await table.ada.do("status")
    await table.ada.press("Embark from Gallows")
    rng.then(1)
    assert "Aboard: Ilsabet" in await table.ada.press("Descend")


async def test_a_party_that_loses_its_last_fleet_is_sent_to_the_gm(table, rng):
    await table.begin(fleet("A", at="Gallows"), fleet("Pack", "Maw"), gallows={"munitions": 0})
    await table.ada.do("land", operation="bombard")
    rng.then(5, 1)
    lost = await table.ada.press("Descend")
    assert lost.text.count("has lost its last ship") == 1
    assert "Ask the GM for another fleet" in lost
    assert table.gm.id in lost.pinged
    assert "waiting for the GM to give the players a fleet" in await table.ada.do("status")
    assert (await table.ada.do("wait")).refused("Ask the GM for one")


async def test_a_captain_with_a_second_fleet_is_not_sent_to_the_gm(table, rng):
    await table.begin(fleet("A", at="Gallows"), fleet("B"), gallows={"munitions": 0})
    await table.gm.do("gm seat", member=table.ada, fleet="B")
    await table.ada.do("land", fleet="A", operation="bombard")
    rng.then(5, 1)
    lost = await table.ada.press("Descend")
    assert lost.text.count("has lost its last ship") == 1
    assert "Ask the GM" not in lost
    assert "Ask the GM" not in await table.ada.do("log")


async def test_a_party_with_no_fleet_and_no_wreck_still_waits_for_the_gm(table):
    await table.begin(fleet("A"), fleet("Friends", "Guild"))
    await table.gm.do("gm advance", weeks=1)
    await table.gm.do("gm remove fleet", fleet="A")
    assert "waiting for the GM to give the players a fleet" in await table.ada.do("status")
