"""What rivals learn of one another, and what they can do without one another's leave."""

import random
import re

import pytest

from rules.campaign.redaction import redact
from rules.service.caller import Caller
from tests.delivery.rivals import (
    RIVALS,
    give_home,
    lasting,
    now,
    pings_of,
    three_rivals,
    written_in,
)
from tests.play.table import DAY, labels, text_of
from tests.world import fleet

GUARDS = [{"manifest": [{"name": "Guard", "kind": "troops", "amount": 10}]}]


@pytest.fixture
def rng():
    return random.Random(1)


class TestASilentAttack:
    @pytest.fixture(autouse=True)
    async def planned(self, table):
        await three_rivals(table, ships=GUARDS)
        await table.ada.do("land")
        self.seen = len(table.ada.sees())
        self.asked = await table.bram.do("battle", target="A", silent=True)

    async def test_holds_nobody_and_tells_nobody_until_it_is_made(self, table):
        assert (self.asked.public, self.asked.labels) == ([], ["Fight", "Cancel"])
        assert len(table.ada.sees()) == self.seen
        assert "bram" not in await table.ada.do("status")
        await table.ada.press("Call off")
        assert "sets course" in await table.ada.do("travel", destination="Shroud")

    async def test_ends_a_planned_landing_only_with_the_news_of_it(self, table):
        assert (await table.state()).landings
        await table.bram.press("Fight")
        news = "\n".join(map(text_of, table.ada.sees()[self.seen :]))
        assert "Unseen ships close on A" in news
        assert "called off" in news
        assert "B " not in news


async def test_a_rival_who_stood_by_is_asked_again_in_private(table):
    await three_rivals(table, fleet("Hauler", "Haulers", "Shroud"))
    home = await give_home(table, "Osprey", table.cleo)
    await table.gm.do("gm rules", nudge_hours=1)
    await table.cleo.do("status")
    await table.cleo.press("Stand by")
    assert written_in(home).count("A captain is ready") == 1
    assert "Ready: cleo" in written_in(home)
    await table.gm.do("gm contact", fleet="Hauler", other="C")
    start, before = now(table), written_in(table.channel)
    await table.ada.do("wait", weeks=1)
    answered = await table.bram.do("wait", weeks=1)
    assert "Ready: bram" in answered
    await table.let_pass(DAY)
    assert (await table.state()).week == 0
    assert {ping.channel.id for ping in pings_of(table, table.cleo, start)} == {home.id}
    seen = written_in(table.channel) + answered.text + (await table.ada.do("status")).text
    assert "cleo" not in seen.removeprefix(before)
    assert "cleo" in await table.gm.do("status")

    await table.cleo.do("wait", weeks=1)
    assert table.cleo.id in (await table.ada.do("wait", weeks=1)).pinged


async def test_the_owner_of_a_world_is_pinged_and_told_who_comes_down_on_it(table):
    await three_rivals(table, ships=GUARDS)
    home = await give_home(table, "Kestrel", table.bram)
    await table.gm.do("gm edit place", place="Gate", faction="Kestrel")
    await table.ada.do("land")
    await table.gm.do("gm roll", roll="Landing", result=4)
    start = now(table)
    await table.ada.press("Descend")
    [ping] = pings_of(table, table.bram, start)
    assert ping.channel.id == home.id
    assert re.fullmatch(r"A loses \d0% of its force over Gate", ping.embeds[0].title)


async def test_an_alliance_is_left_without_the_allys_leave(table):
    await three_rivals(table)
    await table.ada.do("offer", to="Osprey", relation="allied")
    await table.cleo.press("Accept")
    assert "A 1" in await table.cleo.suggestions("ship show", "ship")
    start = now(table)
    left = await table.ada.do("offer", to="Osprey", relation="neutral", note="It is over")
    assert left.title == "Varro ends its alliance with Osprey"
    assert "It is over" in text_of(*pings_of(table, table.cleo, start))
    assert "A 1" not in await table.cleo.suggestions("ship show", "ship")
    declared = await table.ada.do("offer", to="Osprey", relation="hostile")
    assert declared.title == "Varro declares war on Osprey"
    assert "makes Osprey an offer" in await table.ada.do("offer", to="Osprey", relation="neutral")


async def test_a_newcomer_among_rivals_is_told_how_to_get_a_fleet(table):
    await three_rivals(table)
    assert (await table.join("dov").do("fleet claim", fleet="C")).refused("/gm seat")


async def test_a_meeting_that_all_see_reaches_the_home_and_describes_both_fleets(table):
    await table.begin(
        fleet("A", at="Shroud", ships=2),
        fleet("B", "Kestrel", toward="Shroud", covered=2, course={"to": "Shroud"}),
        factions=RIVALS[:-1],
    )
    home = await give_home(table, "Varro", table.ada)
    await table.gm.do("gm roll", roll="Navigate", result=6)
    await table.gm.do("gm advance", weeks=1)
    assert "A (Varro, 2 ships) meets B (Kestrel, 1 ship) at Shroud" in written_in(home)
    assert "Attack B" in labels(table.ada.sees(home)[-1])


async def test_a_course_can_be_set_and_dropped_on_a_scheduled_clock(table):
    await table.begin(fleet("A"), rules={"clock": "scheduled"})
    assert "sets course" in await table.ada.do("travel", destination="Halcyon", weeks=2)
    await table.ada.do("wait", weeks=1)
    assert (await table.row("A")).under_way
    await table.ada.press("Confirm")
    assert ((await table.row("A")).under_way, (await table.state()).week) == (False, 0)


class TestAHiddenBattle:
    async def test_shows_only_while_it_holds_time_up_and_names_nobody(self, table):
        await three_rivals(table)
        await table.gm.do("gm schedule", days="daily", time="12")
        calm = (await table.cleo.do("status")).text
        await table.bram.do("battle", target="A")
        assert (await table.cleo.do("status")).text == calm
        late = await table.let_pass(DAY)
        assert late[0].embeds[0].title == "The week is due, and will follow"
        status = await table.cleo.do("status")
        assert ("Play is waiting for a decision" in status, "bram" in status) == (True, False)
        assert "Fight or Evade: bram" in await table.gm.do("status")

    async def test_does_not_show_whose_readiness_it_ended(self, table):
        await three_rivals(table)
        await table.ada.do("wait", weeks=1)
        await table.bram.do("battle", target="A")
        await table.bram.press("Call off")
        before = written_in(table.channel)
        seen = (await table.cleo.do("wait", weeks=1)).text
        assert "Ready: cleo" in seen
        assert "ada" not in seen + written_in(table.channel).removeprefix(before)


async def test_the_target_of_a_confrontation_is_pinged_at_once_and_told_how_it_ends(table):
    await three_rivals(table)
    start = now(table)
    await table.bram.do("battle", target="A")
    await table.bram.press("Call off")
    assert [ping.embeds[0].title for ping in pings_of(table, table.ada, start)] == [
        "B confronts A at Gate",
        "The battle between A and B is called off",
    ]


async def test_a_newcomer_with_no_home_is_pinged_and_their_fleet_is_not_named(table):
    await three_rivals(table)
    [ping] = pings_of(table, table.cleo)
    assert ping.content == f"Welcome, captain. /status shows your fleet: <@{table.cleo.id}>"
    assert (ping.channel.id, ping.embeds, labels(ping)) == (table.channel.id, [], ["My report"])


async def test_an_offer_repeats_neither_its_title_nor_a_course(table):
    await three_rivals(table)
    home = await give_home(table, "Osprey", table.cleo)
    await table.cleo.do("travel", destination="Halcyon")
    start = now(table)
    await table.ada.do("offer", to="Osprey", relation="allied")
    [ping] = pings_of(table, table.cleo, start)
    assert text_of(ping).count("Varro makes Osprey an offer") == 1
    assert "Varro makes Osprey an offer" in ping.content
    assert "Halcyon" not in await table.cleo.press("Refuse", channel=home)


async def test_the_common_channel_gets_no_reminder_once_all_have_homes(table):
    await three_rivals(table)
    await give_home(table, "Varro", table.ada)
    await give_home(table, "Kestrel", table.bram)
    assert len(await table.let_pass(7 * DAY + 60)) == 1
    home = await give_home(table, "Osprey", table.cleo)
    assert await table.let_pass(7 * DAY) == []
    assert "Weekly supplies" in text_of(lasting(home)[-1])


async def test_a_starving_ship_comes_with_advice_and_a_remedy(table):
    await table.begin(fleet("A", at="Shroud", ships=[{"stores": 0}, {"stores": 2}]))
    await table.gm.do("gm roll", roll="Fate", result=6)
    assert "Restock, or reach a friendly port" in await table.ada.do("wait", weeks=1)
    assert (await table.ada.do("fleet show")).text.count("starving") == 1
    await table.ada.press("Restock A 1 from A 2")
    assert [(await table.row(name)).stores for name in ("A 1", "A 2")] == [1, 1]


async def test_the_gm_is_not_offered_a_years_flight_on_a_scheduled_clock(table):
    await table.begin(fleet("A"), rules={"clock": "scheduled"})
    await table.ada.do("travel", destination="Halcyon")
    assert "Fly on" not in (await table.gm.do("status")).labels


async def test_an_absent_rival_holds_a_battle_up_once_and_is_told_how_it_ended(table):
    await three_rivals(table)
    varro = await give_home(table, "Varro", table.ada)
    kestrel = await give_home(table, "Kestrel", table.bram)
    await table.gm.do("gm rules", deadline_hours=24)
    await table.bram.do("battle", target="A", mode="tactical", channel=kestrel)
    await table.bram.press("Fight", channel=kestrel)
    await table.ada.press("Fight", channel=varro)
    await table.bram.do("orders", orders="attack", channel=kestrel)
    assert (await table.state()).battles
    start = now(table)
    await table.let_pass(DAY + 60)
    assert not (await table.state()).battles
    [ping] = pings_of(table, table.ada, start)
    assert "the autopilot takes over" in ping.content
    assert [ping.channel.id for ping in pings_of(table, table.bram, start)] == [kestrel.id]


async def test_a_scheduled_arrival_pings_and_its_undoing_reaches_the_home(table):
    await three_rivals(table, at="Shroud", toward="Halcyon", course={"to": "Halcyon"})
    home = await give_home(table, "Varro", table.ada)
    await table.gm.do("gm schedule", days="daily", time="12")
    start = now(table)
    await table.gm.do("gm advance", weeks=52)
    assert pings_of(table, table.ada, start)[0].embeds[0].title == "A arrives at Halcyon"
    await table.gm.do("gm undo")
    assert "Undone" in text_of(lasting(home)[-1])


async def test_an_ally_is_not_offered_anothers_choices(table):
    await three_rivals(table, ships=GUARDS)
    home = await give_home(table, "Osprey", table.cleo)
    await table.cleo.do("offer", to="Varro", relation="allied")
    assert "ada" not in written_in(home)
    await table.gm.do("gm edit relation", faction="Varro", other="Osprey", relation="allied")
    await table.ada.do("land")
    assert "Waiting for A to descend" in text_of(lasting(home)[-1])
    await table.bram.do("battle", target="A")
    await table.bram.press("Fight")
    await table.cleo.do("status")
    assert "Waiting for A to fight or evade" in await table.cleo.pick("A")


async def test_each_stage_of_a_landing_is_offered_only_to_whoever_answers_it(table):
    await three_rivals(table, at="Gallows", ships=GUARDS * 6)
    await table.gm.do("gm edit place", place="Gallows", faction="Kestrel")
    await table.gm.do("gm edit defences", place="Gallows", ask=True, lasers=False)
    await table.gm.do("gm edit relation", faction="Varro", other="Osprey", relation="allied")
    own = await give_home(table, "Varro", table.ada)
    await table.ada.do("land", channel=own)
    await table.ada.press("Descend", channel=own)
    assert "Defend" not in (await table.ada.do("status")).labels
    await table.bram.do("status")
    await table.bram.press("Defend")
    await table.gm.do("gm roll", roll="Landing", result=4)
    await table.bram.pick("0 at the ships, 0")
    assert "Press on" in labels(lasting(own)[-1])
    await table.cleo.do("status")
    allys = await table.cleo.pick("A")
    assert ("Waiting for A to abort or press on" in allys, allys.labels) == (True, [])


async def test_a_rival_with_no_fleet_is_sent_to_the_gm_and_pinged_for_the_next(table):
    await three_rivals(table, fleet("D", "Osprey", "Pale"))
    await table.gm.do("gm unseat", member=table.bram)
    assert "Ask the GM for one" in await table.bram.do("status")
    assert (await table.bram.do("travel", destination="Pale")).refused("Ask the GM for one")
    start = now(table)
    await table.gm.do("gm seat", member=table.cleo, fleet="D")
    [ping] = pings_of(table, table.cleo, start)
    assert ping.content.startswith("D has a new captain")
    assert ping.channel.id != table.channel.id


async def test_a_captain_on_both_sides_of_a_battle_knows_both(table):
    await three_rivals(table)
    await table.gm.do("gm seat", member=table.bram, fleet="A")
    await table.ada.do("battle", target="B", mode="tactical")
    await table.ada.press("Fight")
    await table.bram.press("Fight")
    state = await table.state()
    [key] = state.battles
    for person, known in ((table.bram, ["A 1", "B 1"]), (table.ada, ["A 1"])):
        caller = Caller(user=person.id, guild=table.guild.id, channel=table.channel.id)
        ships = redact(state, caller.viewer_in(state)).battle(key).ships.values()
        assert sorted(ship.name for ship in ships if not ship.unknown) == known
