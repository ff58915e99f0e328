"""Reminders and play by post. The simulated clock starts on Thursday 1 January 2026, at 00:00."""

from datetime import UTC, datetime

import pytest

from tests.play.table import DAY, labels, text_of
from tests.world import FACTIONS, fleet

HOUR = 3600
FED = fleet("A", ships=[{"stores": 2}])


async def test_the_first_reminder_comes_a_week_after_the_start_and_is_short(table):
    await table.begin(FED)
    assert await table.let_pass(7 * DAY - 60) == []
    [reminder] = await table.let_pass(120)
    assert reminder.embeds[0].title == "Weekly supplies: all is well"
    assert reminder.embeds[0].description == "✅ A: 104 weeks of stores"
    assert "A: nearest port Halcyon, 5 Plasma Weeks away" in await table.ada.details()
    assert not reminder.content


async def test_it_says_who_is_short_and_by_how_much_and_pings_only_them(table):
    hungry = fleet(
        "B", ships=[{"stores": 1, "out_since": 0, "condition": "damaged", "repair_weeks": 20}]
    )
    await table.begin(FED, hungry, week=30)
    await table.gm.do("gm seat", member=table.bram, fleet="B")
    await table.let_pass(7 * DAY + 1)
    await table.gm.do("gm advance", weeks=12)
    [reminder] = await table.let_pass(7 * DAY)
    # Five Plasma Weeks at one in two take at most 14 weeks, nine times in ten.
    assert reminder.embeds[0].description.splitlines() == [
        "**⚠ B is 4 weeks short**",
        "B 1 has 10 weeks of stores, and needs 14",
        "✅ A: 92 weeks of stores, down 12",
    ]
    assert labels(reminder) == ["Send B to Halcyon", "Details"]
    assert "damaged, repaired in 8 weeks" in await table.ada.details()
    assert [user.id for user in reminder.mentions] == [table.bram.id]


async def test_it_names_the_neediest_ship_first_and_then_the_others_that_are_short(table):
    ships = [{"stores": 1, "out_since": 0}, {"stores": 2}, {"stores": 0}]
    await table.begin(fleet("A", ships=ships), week=45)
    [reminder] = await table.let_pass(7 * DAY + 1)
    assert "**⚠ A is 14 weeks short**\nA 3 is starving. Also short: A 1" in text_of(reminder)


async def test_it_holds_its_local_time_across_a_change_of_clocks(table):
    await table.begin(FED)
    await table.gm.do("gm reminders", weekday="Fri", time="7:30 pm", timezone="america/new york")
    await table.let_pass(50 * DAY)
    await table.ada.do("wait", weeks=1)
    sent = [
        message.created_at.replace(second=0, microsecond=0)
        for message in await table.let_pass(23 * DAY)
    ]
    assert sent[-2:] == [
        datetime(2026, 3, 7, 0, 30, tzinfo=UTC),
        datetime(2026, 3, 13, 23, 30, tzinfo=UTC),
    ]


@pytest.mark.parametrize(
    ("option", "reason"),
    [
        ({"time": "25:00"}, "such as 19:30"),
        ({"weekday": "t"}, "such as friday"),
        ({"timezone": "Europe/Londn"}, "Europe/London"),
    ],
)
async def test_a_bad_setting_is_refused_by_name(table, option, reason):
    await table.begin(FED)
    assert (await table.gm.do("gm reminders", **option)).refused(reason)


async def test_reminders_can_be_turned_off(table):
    await table.begin(FED)
    await table.gm.do("gm reminders", enabled=False)
    assert await table.let_pass(15 * DAY) == []


async def test_after_downtime_one_late_reminder_is_sent(table):
    await table.begin(FED)
    await table.env.bot.dispatcher.timers.stop()
    assert await table.let_pass(22 * DAY) == []
    before = len(table.ada.sees())
    await table.restart()
    await table.let_pass(60)
    [late] = table.ada.sees()[before:]
    assert "late" in text_of(late)


async def test_a_dead_channel_stops_no_other_and_gets_one_reminder_when_it_is_back(table):
    await table.begin(FED)
    other = table.guild.create_text_channel("other")
    await table.gm.do("campaign start", name="Other", channel=other)
    table.env.inject_error(
        "POST", f"/channels/{table.channel.id}/messages", status=403, code=50013, times=None
    )
    assert await table.let_pass(15 * DAY) == []
    assert sum("Weekly supplies" in text_of(message) for message in table.ada.sees(other)) == 2
    played = await table.ada.do("wait", weeks=1)
    assert [message.embeds[0].title for message in played.public] == [
        "Weekly supplies: all is well",
        "1 week passes: it is week 1",
    ]


async def test_it_pauses_after_8_idle_weeks_and_resumes_with_play(table):
    await table.begin(FED)
    sent = await table.let_pass(70 * DAY)
    assert (len(sent), sent[-1].embeds[0].title) == (8, "Supply reminders are paused")
    await table.ada.do("wait", weeks=1)
    assert len(await table.let_pass(7 * DAY + 1)) == 1


async def test_rivals_get_their_figures_through_a_private_button(table):
    factions = [*FACTIONS, {"name": "Rival", "player": True}]
    await table.begin(FED, fleet("R", "Rival", "Pale", ships=[{"stores": 3}]), factions=factions)
    [reminder] = await table.let_pass(7 * DAY + 1)
    own = await table.ada.press("My report")
    assert "weeks" not in text_of(reminder)
    assert own.refused("104 weeks")
    assert "156" not in own
    assert labels(reminder) == ["My report"]
    details = await table.ada.details(own.last)
    assert ("A 1: 104 weeks" in details, "R 1" in details) == (True, False)


async def test_no_ping_tells_a_rival_who_is_short(table):
    factions = [*FACTIONS, {"name": "Rival", "player": True}]
    hungry = fleet("R", "Rival", "Pale", ships=[{"stores": 1, "out_since": 0}])
    await table.begin(FED, hungry, factions=factions, week=45)
    await table.gm.do("gm seat", member=table.bram, fleet="R")
    [reminder] = await table.let_pass(7 * DAY + 1)
    assert (reminder.mentions, "stores" in text_of(reminder)) == ([], False)
    assert "Look to your stores" not in await table.ada.press("My report")
    assert "Look to your stores" in await table.bram.press("My report")


class TestPlayByPost:
    async def test_the_scheduled_clock_passes_a_week_and_missed_ones_do_not_pile_up(self, table):
        await table.begin(FED)
        await table.gm.do("gm schedule", days="fri, sun", time="12:00")
        assert (await table.ada.do("wait", weeks=1)).refused(
            "a week passes on Friday, Sunday at 12:00"
        )
        await table.let_pass(4 * DAY)
        assert (await table.state()).week == 2
        await table.env.bot.dispatcher.timers.stop()
        await table.let_pass(21 * DAY)
        await table.restart()
        await table.let_pass(60)
        assert (await table.state()).week == 3

    async def test_one_nudge_and_then_the_cautious_default_across_restarts(self, table, rng):
        await table.begin(FED, fleet("Foe", "Maw", stance="attack"))
        await table.gm.do("gm rules", nudge_hours=12, deadline_hours=48)
        await table.ada.do("wait", weeks=1)
        await table.restart()
        [nudge] = await table.let_pass(13 * HOUR)
        assert nudge.content == f"Play is still waiting for Fight or Evade: <@{table.ada.id}>"
        assert [user.id for user in nudge.mentions] == [table.ada.id]
        await table.restart()
        assert await table.let_pass(34 * HOUR) == []
        rng.then(6)
        [default] = await table.let_pass(2 * HOUR)
        assert "The deadline has passed" in text_of(default)
        assert default.embeds[0].title == "A slips away"

    async def test_no_scheduled_week_passes_during_a_battle(self, table):
        await table.begin(FED, fleet("Foe", "Maw", stance="attack"))
        await table.gm.do("gm schedule", days="daily", time="12")
        await table.let_pass(3 * DAY)
        assert (await table.state()).week == 1

    async def test_the_gm_can_take_the_default_at_once(self, table):
        await table.begin(FED, fleet("Foe", "Maw"))
        await table.ada.do("battle", target="Foe")
        assert "called off" in (await table.gm.do("gm settle")).public_text


@pytest.mark.parametrize("command", ["gm schedule", "gm reminders"])
async def test_looking_at_a_schedule_changes_nothing(table, command):
    await table.begin(fleet("Flotilla"))
    await table.gm.do("gm reminders", enabled=False)
    before = await table.state()
    assert (await table.gm.do(command)).private
    assert await table.state() == before


async def test_a_schedule_is_confirmed_with_its_next_time(table):
    await table.begin(fleet("Flotilla"))
    answer = await table.gm.do("gm schedule", days="mon-fri", time="noon", timezone="GMT+2")
    due = (await table.state()).bookkeeping.week_due
    assert due.hour == 10
    assert f"<t:{due.timestamp():.0f}:" in answer.public_text
    for typed in ("UK", "GMT+2"):
        assert (await table.gm.suggestions("gm schedule", "timezone", typed))[0] == typed
