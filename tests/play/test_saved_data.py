"""What is saved can always be read, and a campaign that is damaged all the same harms no other."""

import asyncio
import logging
import zoneinfo
from importlib.resources import files

import pytest
from simcord.backend.errors import OptionError
from sqlalchemy import delete, select, update

from rules.store import bounds
from rules.store.database.tables import campaigns, journal, members, state
from rules.store.upgrades import FORMAT
from rules.zones import time_zones
from tests.play.table import DAY, text_of
from tests.world import fleet

LAST_WEEK = 1_000_000


async def test_a_week_past_the_last_is_refused_and_the_campaign_goes_on(table):
    await table.begin(fleet("Flotilla"), week=LAST_WEEK - 1)
    before = await table.state()
    answer = await table.gm.do("gm advance", weeks=2)
    assert answer.refused("“week” can be 1,000,000 at most. Nothing was changed")
    await table.restart()
    assert await table.state() == before
    assert f"week {LAST_WEEK}" in await table.gm.do("gm advance", weeks=1)
    assert (await table.gm.do("gm end")).last


async def test_a_scheduled_week_that_cannot_be_saved_is_told_and_stops_no_reminder(table):
    daily = {"days": ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]}
    rules = {"clock": "scheduled", "schedule": daily | {"at": "03:00"}}
    await table.begin(fleet("Flotilla"), week=LAST_WEEK, rules=rules)
    told = "\n".join(map(text_of, await table.let_pass(8 * DAY)))
    assert "“week” can be 1,000,000 at most" in told
    assert "Weekly supplies" in told


async def test_a_zone_that_only_this_host_has_is_refused(table, monkeypatch, tmp_path):
    utc = files("tzdata.zoneinfo").joinpath("UTC").read_bytes()
    await asyncio.to_thread((tmp_path / "localtime").write_bytes, utc)
    monkeypatch.setattr(zoneinfo._tzpath, "TZPATH", (str(tmp_path),))
    assert "localtime" in zoneinfo.available_timezones()
    time_zones.cache_clear()
    await table.begin(fleet("Flotilla"))
    assert (await table.gm.do("gm reminders", timezone="localtime")).refused("is not a time zone")


async def test_a_sheet_takes_no_difficulty_that_a_file_would_refuse(table):
    await table.begin(fleet("Flotilla"))
    with pytest.raises(OptionError, match="14"):  # Discord refuses it, by the option's range.
        await table.gm.do("gm edit sheet", ship="Flotilla 1", detection=15)
    await table.gm.do("gm edit sheet", ship="Flotilla 1", detection=14)
    file = ("campaign.yaml", await table.export())
    assert "Replace" in (await table.gm.do("gm import", file=file)).labels


async def test_a_file_with_the_highest_id_of_the_first_release_still_exports(table):
    await table.begin(fleet("Flotilla", id=2**30 - 1))
    await table.gm.do("gm add ship", fleet="Flotilla", name="Newer")
    assert (
        "Replace" in (await table.gm.do("gm import", file=("c.yaml", await table.export()))).labels
    )


async def test_a_campaign_cannot_outgrow_its_export_but_can_always_shrink(table, monkeypatch):
    await table.begin(fleet("Flotilla", ships=2))
    monkeypatch.setattr(bounds, "MAX_BYTES", 1000)
    answer = await table.gm.do("gm add ship", fleet="Flotilla", name="Last Straw")
    assert answer.refused("MB at most, apart from its log")
    await table.gm.do("gm remove ship", ship="Flotilla 2")
    assert await table.row("Flotilla 2") is None


async def write(table, statement):
    await table.env.bot.store.write(statement)


async def damage(table, kind="fleets"):
    await write(table, update(state).filter_by(campaign=1, kind=kind).values(data="{"))
    await table.restart()


@pytest.fixture
async def neighbour(table, monkeypatch):
    """The channel of a second campaign, beside the first that Ada plays in."""
    monkeypatch.setattr(logging.getLogger("rules.store.loading"), "disabled", True)
    await table.begin(fleet("Flotilla"))
    channel = table.guild.create_text_channel("other")
    await table.gm.do("campaign start", name="Sound", example=True, channel=channel)
    await table.gm.do("gm seat", member=table.ada, fleet="Varro Flotilla", channel=channel)
    return channel


async def test_a_damaged_campaign_says_so_and_its_neighbour_goes_on(table, neighbour):
    await damage(table)
    await table.env.bot.dispatcher.referee.sessions.warm_up()
    assert (await table.ada.do("status")).refused("saved data is damaged")
    assert await table.gm.suggestions("gm move", "campaign") == ["Sound"]
    third = table.guild.create_text_channel("third")
    assert "Sound goes on in this channel" in await table.gm.do("gm move", channel=third)
    await table.let_pass(7 * DAY + 60)
    assert "Weekly supplies" in text_of(table.ada.sees(third)[-1])


async def test_a_person_is_forgotten_by_a_damaged_campaign_too(table, neighbour):
    await damage(table)
    assert "erased from 2 campaigns" in await table.ada.do("campaign forget-me", sure=True)
    assert not await table.env.bot.store.read(select(members).filter_by(user_id=table.ada.id))


async def test_a_person_is_forgotten_by_one_that_loads_but_has_lost_rows(table, neighbour):
    await write(table, delete(state).filter_by(campaign=1, kind="ships"))
    await table.restart()
    assert "erased from 2 campaigns" in await table.ada.do("campaign forget-me", sure=True)
    assert not await table.env.bot.store.read(select(members).filter_by(user_id=table.ada.id))


async def test_its_gm_can_delete_it_and_start_again_in_its_channel(table, neighbour):
    await damage(table)
    assert (await table.ada.do("campaign delete", name="Test")).refused("GM of no")
    assert (await table.gm.do("campaign delete", name="Sound")).refused("No ended campaign")
    await table.gm.do("campaign delete", name="Test")
    await table.gm.press("Confirm")
    assert "Test is deleted" in text_of(table.gm.sees()[-1])
    assert "Anew begins" in await table.gm.do("campaign start", name="Anew")


async def test_a_server_manager_can_delete_one_whose_gms_are_lost(table, neighbour):
    await damage(table, "bookkeeping")
    owner = table.join("owner", manage_guild=True)
    assert await owner.suggestions("campaign delete", "name") == ["Test"]
    await owner.do("campaign delete", name="Test")
    await owner.press("Confirm")
    assert "Test is deleted" in text_of(owner.sees()[-1])


async def test_an_ended_campaign_is_deleted_on_time_though_damaged(table, neighbour):
    await table.gm.do("gm end")
    await damage(table)
    await table.let_pass(29 * DAY)
    assert len(await table.env.bot.store.read(select(campaigns))) == 2
    await table.let_pass(2 * DAY)
    assert [row.id for row in await table.env.bot.store.read(select(campaigns))] == [2]


async def test_a_campaign_from_a_newer_release_says_so(table, neighbour):
    await write(table, update(journal).filter_by(campaign=1).values(format=FORMAT + 1))
    await table.restart()
    assert (await table.ada.do("status")).refused("A newer Jumpzone saved this campaign")
    assert "week 0" in await table.ada.do("status", channel=neighbour)
