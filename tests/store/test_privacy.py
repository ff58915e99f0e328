from dataclasses import replace

import pytest

from rules.model.forces import Station
from rules.service import lifecycle, privacy
from rules.service.actions.gm.refereeing import Advance, TakeDefault
from rules.service.actions.gm.seats import AppointGm, Seat
from rules.service.actions.imports.import_campaign import ImportFile
from rules.service.actions.player.bridge import TakeStation
from rules.service.actions.player.captains import ClaimFleet
from rules.service.actions.player.travel import Travel
from rules.service.actions.player.weeks import WaitWeeks
from rules.service.journal.undoing import Redo
from rules.store.store import Store
from tests.encounters import battle_in
from tests.store.playing import (
    ADA,
    BRAM,
    CHANNEL,
    GM,
    GUILD,
    begin,
    engage,
    every_row,
    export_of,
    referee_of,
)
from tests.undoing import undo_surely


@pytest.fixture
async def referee(store):
    """Ada holds every kind of seat, and an upload that waits for the GM names her."""
    referee = referee_of(store)
    await begin(referee)
    await referee.act(ADA, ClaimFleet(fleet="Home Guard"))
    await referee.act(GM, Seat(user=BRAM.user, fleet="Home Guard"))
    officer = TakeStation(station=Station.HELM, user=ADA.user, name="Ilse", ship="Small Mercy")
    await referee.act(ADA, officer)
    await referee.act(ADA, Travel(destination="Halcyon"))
    await referee.act(GM, AppointGm(user=ADA.user))
    file = await export_of(referee)
    await referee.act(GM, ImportFile(data=file, filename="campaign.yaml"))
    return referee


async def is_stored(store, user):
    return str(user) in str(await every_row(store))


async def seated(referee):
    state = (await referee.view(GM)).state
    return {
        *state.bookkeeping.gms,
        *(member for faction in state.factions.values() for member in faction.members),
        *(member for fleet in state.fleets.values() for member in fleet.captains + fleet.claimants),
        *(character.member for character in state.characters.values() if character.member),
    }


async def test_an_erased_member_leaves_no_id_and_no_seat(referee, store):
    ada, everyone = (await referee.view(ADA)).viewer.member, await seated(referee)
    assert len(await privacy.forget(referee, ADA.user)) == 1
    assert not await is_stored(store, ADA.user)
    assert await seated(referee) == everyone - {ada}
    assert await privacy.forget(referee, ADA.user) == set()


async def test_undo_and_redo_bring_back_neither_the_id_nor_the_seats(referee, store):
    ada = (await referee.view(ADA)).viewer.member
    await privacy.forget(referee, ADA.user)
    assert "sets course" in (await undo_surely(referee, GM, 1)).events[0].text
    for step in [lambda: undo_surely(referee, GM, 1)] * 3 + [lambda: referee.act(GM, Redo())] * 4:
        await step()
        assert ada not in await seated(referee)
        assert not await is_stored(store, ADA.user)


async def test_the_clock_stops_waiting_for_an_erased_captain(referee):
    assert (await referee.act(BRAM, WaitWeeks(weeks=1))).view.state.week == 0
    await privacy.forget(referee, ADA.user)
    assert (await referee.act(BRAM, WaitWeeks(weeks=1))).view.state.week == 1


async def test_a_tactical_battle_stops_waiting_for_an_erased_officer(referee):
    await engage(referee)
    await referee.act(GM, TakeDefault())
    await privacy.forget(referee, ADA.user)
    for _ in range(2):
        view = await referee.view(GM)
        assert view.waits[0].members == view.state.bookkeeping.gms
        assert not any(ship.officers for ship in battle_in(view.state).ships.values())
        await undo_surely(referee, GM, 1)


async def test_erasure_from_one_guild_takes_in_its_ended_campaigns_and_no_others(referee, store):
    await lifecycle.end(referee, GM)
    elsewhere = await begin(referee, replace(GM, guild=GUILD + 1, channel=CHANNEL + 1))
    await privacy.forget(referee, ADA.user, GUILD)
    assert list(await store.with_member(ADA.user, None)) == [elsewhere]


async def test_a_running_bot_does_not_write_back_an_id_that_the_host_erased(
    referee, store, database_url
):
    async with Store(database_url) as hosts:
        await privacy.forget(referee_of(hosts), ADA.user)
    assert ADA.user not in (await referee.act(GM, Advance(weeks=1))).view.state.members.values()
    assert not await is_stored(store, ADA.user)


async def test_erasure_outlasts_a_rival_writer(referee, store, database_url):
    async with Store(database_url) as rival:
        await referee_of(rival).act(GM, Advance(weeks=1))
    await privacy.forget(referee, ADA.user)
    assert not await is_stored(store, ADA.user)
    assert (await referee.view(GM)).state.week == 1
