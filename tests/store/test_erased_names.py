"""Erasure takes a character's name with it, since the first release stored Discord names there."""

from pathlib import Path

import pytest
import yaml

from rules.model.forces import Station
from rules.service import lifecycle, privacy
from rules.service.actions.gm.refereeing import TakeDefault
from rules.service.actions.imports.import_campaign import ImportFile
from rules.service.actions.player.bridge import LeaveStation, TakeStation
from rules.service.journal import history
from rules.store import backups, unreadable
from rules.store.store import Store
from tests.store.playing import ADA, BRAM, GM, begin, engage, every_row, referee_of
from tests.undoing import undo_surely
from tests.world import campaign_file, fleet

FIRST_RELEASE = Path(__file__).with_name("fixtures") / "0.1.0.sqlite"


async def take(referee, caller, station, name):
    await referee.act(caller, TakeStation(station=station, user=caller.user, name=name))


async def exported(referee):
    return (await history.export(referee, await referee.view(GM)))[0].data.decode()


async def test_a_name_stored_by_the_first_release_goes_and_undo_still_reaches_back(database_url):
    async with Store(database_url) as store:
        await backups.load_into(store, FIRST_RELEASE)
        referee = referee_of(store)
        assert "Ilse takes the helm station" in await exported(referee)
        await privacy.forget(referee, ADA.user)
        assert "Ilse" not in str(await every_row(store))
        assert "Pilot takes the helm station" in await exported(referee)
        assert (await undo_surely(referee, GM, 100)).view.state.week == 0


async def test_someone_whom_the_first_release_erased_can_ask_again(database_url):
    async with Store(database_url) as store:
        await backups.load_into(store, FIRST_RELEASE)
        for campaign in await store.with_member(ADA.user, ADA.guild):
            await unreadable.erase(store, campaign, ADA.user)  # The id and uploads, as it did.
        assert await privacy.forget(referee_of(store), ADA.user, ADA.guild) == set()
        assert "Ilse" not in str(await every_row(store))


async def test_every_name_that_they_fought_under_goes_and_a_shipmates_stays(store):
    referee = referee_of(store)
    await begin(referee)
    await take(referee, ADA, Station.SENSORS, "ada_1815")
    await referee.act(ADA, LeaveStation(station=Station.SENSORS))
    await take(referee, ADA, Station.GUNS, 'Ада "L" (they)')
    await take(referee, BRAM, Station.HELM, "Bram")
    await engage(referee)
    while (await referee.view(GM)).is_clock_stopped:
        await referee.act(GM, TakeDefault())
    assert "Ада" in await exported(referee)
    await privacy.forget(referee, ADA.user)
    stored = str(await every_row(store)) + await exported(referee)
    assert [name for name in ("ada_1815", "Ада", "Bram") if name in stored] == ["Bram"]


@pytest.mark.parametrize(
    "line",
    [
        "{} takes the guns station on Ash Warden (skill +1, attack +2)",
        "Undone: {} leaves the guns station on Ash",
        "Ash fires (Attack: rolled 9 on d20, +2 {}, -1 range = 10; Attack: rolled 9, +2 {} = 11)",
        "Oda, {} and Bram of Ash Warden must dodge or take 9 damage, as the GM rules",
        "{} of Ash must dodge or take 9 damage, as the GM rules",
        "Ash waits for {} and Oda. End the turn again to go on without them",
        "Ash Warden and Ash arrive at Ash",
    ],
)
async def test_an_imported_log_loses_the_name_only_where_it_means_the_character(store, line):
    referee = referee_of(store)
    await lifecycle.start(referee, GM, "New")
    ship = {"officers": [{"station": "guns", "member": ADA.user, "name": "Ash"}]}
    file = campaign_file(fleet("A", ships=[ship]), log=[{"text": line.replace("{}", "Ash")}])
    await referee.act(GM, ImportFile(data=file.encode(), filename="campaign.yaml"))
    await privacy.forget(referee, ADA.user)
    log = [entry["text"] for entry in yaml.safe_load(await exported(referee))["log"]]
    assert line.replace("{}", "Gunner") in log
