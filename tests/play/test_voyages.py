from tests.play.table import text_of
from tests.world import FACTIONS, fleet


async def test_weeks_flies_at_once_on_one_card(table, rng):
    await table.begin(fleet("A", ships=[{"stores": 1}]))
    rng.then(*[1] * 19, 4)
    flown = await table.ada.do("travel", destination="halc", weeks=20)
    assert len(flown.messages) == 1
    assert f"A flies 20 weeks 🎲 {'1✗ ' * 19}4✓" in flown
    assert "4 Plasma Weeks to go" in flown


async def test_a_departure_names_its_fleet_once_and_has_the_forecast_while_others_fly(table):
    await table.begin(fleet("Scouts"), fleet("Convoy", at="Pale"))
    await table.gm.do("gm course", fleet="Convoy", destination="Shroud")
    leaving = await table.ada.do("travel", destination="Gallows")
    assert [leaving.text.count(name) for name in ("Scouts", "Gallows", "Convoy")] == [1, 1, 0]
    assert "By way of Shroud\n4 Plasma Weeks to go" in leaving


async def test_two_presses_of_one_button_act_once(table, rng):
    await table.begin(fleet("A"))
    card = (await table.ada.do("travel", destination="Halcyon")).last
    copy = (await table.ada.do("status")).last
    rng.then(4)
    await table.ada.press("Fly 1 week", card)
    assert (await table.ada.press("Fly 1 week", copy)).refused("settled")
    assert (await table.state()).week == 1


async def test_a_spent_button_is_taken_off_its_card(table, rng):
    await table.begin(fleet("A"))
    card = (await table.ada.do("travel", destination="Halcyon")).last
    rng.then(4)
    await table.ada.press("Fly 1 week")
    assert next(m for m in table.ada.sees() if m.id == card.id).components == []


async def test_a_course_warns_when_stores_may_not_last(table):
    await table.begin(fleet("A", ships=[{"stores": 1, "out_since": 0}]), week=45)
    assert "Stores may not last: A 1 (7 weeks)" in await table.ada.do("travel", destination="Pale")


async def test_wait_passes_time_until_a_repair_is_done(table):
    await table.begin(fleet("A", ships=[{"condition": "damaged", "repair_weeks": 4}]))
    waited = await table.ada.do("wait", weeks=10)
    assert (waited.title, (await table.state()).week) == ("A 1 is repaired", 4)


async def test_on_the_gm_clock_players_only_set_courses(table):
    await table.begin(fleet("A"), rules={"clock": "gm"})
    assert (await table.ada.do("travel", destination="Halcyon")).labels == []
    assert (await table.ada.do("wait", weeks=1)).refused("only the GM moves time")


async def test_an_interception_is_offered_with_its_odds_and_leads_to_the_usual_choice(table, rng):
    prey = fleet("Barge", "Maw", "Shroud", course={"to": "Gate"}, navigate=-1)
    await table.begin(fleet("A"), prey)
    rng.then(6, 6, 6, 1)
    flown = await table.ada.do("travel", destination="Shroud", weeks=52)
    assert flown.title == "A could intercept Barge: 33.3%"
    assert await table.ada.suggestions("intercept", "target") == ["Barge"]
    rng.then(4, 4)
    caught = await table.ada.press("Intercept Barge")
    assert (caught.title, caught.labels[:3]) == (
        "A intercepts Barge",
        ["Fight", "Fight on the map", "Call off"],
    )
    await table.ada.press("Call off")
    assert (await table.ada.do("intercept", target="Barge")).refused("out of contact")


async def test_the_gm_can_force_contact(table):
    await table.begin(
        fleet("A", course={"to": "Halcyon", "remaining": 2}),
        fleet("Foe", "Maw", "Gallows", stance="attack"),
    )
    forced = await table.gm.do("gm contact", fleet="Foe", other="A")
    assert "Foe attacks A in deep space" in forced.public_text
    assert forced.pinged == [table.ada.id]


async def test_a_jump_crosses_to_another_system(table, rng):
    await table.begin(fleet("A", ships=[{"warp": True}]))
    rng.then(4)
    assert "comes out in week 4" in await table.ada.do("jump", system="lantern")
    assert (await table.ada.press("Fly on")).title == "A arrives at Far Gate"
    assert (await table.ada.do("map")).title == "Lantern"


async def test_salvage_is_searched_towed_to_a_dock_and_rebuilt(table, rng):
    hulk = {"name": "Hulk", "at": "Pale", "manifest": [{"name": "Pilot", "kind": "character"}]}
    await table.begin(fleet("A", at="Halcyon"), wrecks=[hulk])
    await table.ada.do("travel", destination="Pale")
    assert "picks up Pilot" in await table.ada.press("Pick up")
    assert (await table.ada.do("fleet rescue")).refused("Nothing drifts")
    await table.ada.do("fleet tow", wreck="hulk")
    await table.ada.do("travel", destination="Halcyon")
    rng.then(1)
    assert (await table.ada.do("wait", weeks=52)).title == "Hulk is repaired"


async def test_a_random_system_is_previewed_rerolled_and_kept(table, rng):
    await table.gm.do("campaign start", name="New")
    rng.then(3, 1)
    first = await table.gm.do("gm survey", name="Ember")
    assert (first.public, first.last.attachments[0].filename[-4:]) == ([], ".png")
    rng.then(6, 3, 1, 6)
    await table.gm.press("Reroll")
    assert (await table.state()).systems == {}
    await table.gm.press("Keep")
    kinds = sorted(place.kind for place in (await table.state()).places.values())
    assert (kinds, bool(await table.row("Ember"))) == (
        ["dust cloud", "jumpzone", "moon", "world"],
        True,
    )


class TestOdds:
    async def test_a_journey_and_a_what_if(self, table):
        await table.begin(fleet("A"), rules={"test": "d100"})
        assert "at 50.0% a week\nExpected in 10.0 weeks" in await table.ada.do(
            "odds", destination="Halcyon"
        )
        assert "at 80.0% a week" in await table.ada.do("odds", destination="Halcyon", skill=3)

    async def test_a_battle_with_more_ships(self, table):
        await table.begin(fleet("A", ships=2), fleet("B", "Maw", ships=4))
        await table.ada.do("odds", target="B")
        assert "Overwhelming 32.3%" in await table.ada.details()
        await table.ada.do("odds", target="B", ships=2)
        assert (await table.ada.details()).count("Overwhelming 13.7%") == 2

    async def test_a_landing_says_what_it_assumed_and_keeps_munitions_secret(self, table):
        await table.begin(fleet("A"), gallows={"munitions": 77})
        odds = await table.ada.do("odds", landing="Gallows")
        assert "If Gallows spends no munitions\nA ship or more is hit 33.3%" in odds
        assert "💥 A 1 is wrecked 16.7%" in odds
        assert "77" not in odds.text + await table.ada.details()
        assert "all lost 50.0%" in await table.ada.do("odds", landing="Gallows", munitions=2)


async def test_rivals_travel_in_private_and_read_their_own_reports(table, rng):
    factions = [*FACTIONS, {"name": "Rival", "player": True}]
    await table.begin(fleet("Alpha"), fleet("Rho", "Rival", "Pale"), factions=factions)
    await table.gm.do("gm seat", member=table.bram, fleet="Rho")
    assert (await table.bram.do("travel", destination="Gate")).public == []
    await table.ada.do("wait", weeks=1)
    rng.then(6)
    await table.bram.press("Fly 1 week")
    assert "Rho flies 1 week 🎲 6✓" in await table.bram.press("My report")
    await table.ada.press("My report")
    assert not any("Rho" in text_of(m) for m in table.ada.sees())
