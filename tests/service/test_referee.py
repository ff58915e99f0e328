"""Starting, moving and undoing, and what is asked of a campaign at a bad moment."""

from dataclasses import replace
from datetime import timedelta
from unittest.mock import DEFAULT, patch

import pytest

from rules.errors import Refusal, Settled
from rules.events.narration import Narrated
from rules.service import lifecycle, privacy
from rules.service.actions.base import Order
from rules.service.actions.gm.edits.world import AddFaction
from rules.service.actions.gm.narrating import Narrate
from rules.service.actions.gm.refereeing import Advance
from rules.service.actions.gm.schedules import SetSchedule
from rules.service.actions.gm.seats import AppointGm
from rules.service.actions.imports.import_campaign import ImportFile
from rules.service.actions.imports.import_ship import ImportShip
from rules.service.journal import history, recollection
from rules.service.journal.undoing import UndoOwn, UndoSteps
from rules.service.sessions import Gone
from rules.service.timed import timekeeping
from rules.store.errors import Conflict
from rules.store.records import SavedLink
from tests.store.playing import ADA, GM, NOW, referee_of
from tests.world import campaign_file

ELSEWHERE = replace(GM, channel=GM.channel + 1)
NAVY = AddFaction(name="Navy")


@pytest.fixture
async def referee(store):
    await lifecycle.start(referee := referee_of(store), GM, "First")
    return referee


class Slow(Order):
    """Something else happens while it is being prepared, as while a file is read."""

    def __init__(self, order, meanwhile):
        self.order, self.meanwhile = order, meanwhile

    async def prepared(self, view):
        await self.meanwhile()
        return await self.order.prepared(view)


async def test_a_server_holds_only_so_many_campaigns_with_those_that_have_ended(referee):
    await lifecycle.end(referee, GM)
    with patch.object(lifecycle, "MAX_IN_GUILD", 1), pytest.raises(Refusal, match="at most 1 "):
        await lifecycle.start(referee, GM, "Second")


async def test_a_move_needs_one_campaign_and_a_free_channel(referee):
    await lifecycle.start(referee, ELSEWHERE, "Second")
    for name, cause in ((None, "Say which campaign"), ("First", "has a campaign already")):
        with pytest.raises(Refusal, match=cause):
            await lifecycle.bring_here(referee, ELSEWHERE, name, ended=False)
    await lifecycle.end(referee, ELSEWHERE)
    moved = await lifecycle.bring_here(referee, ELSEWHERE, None, ended=False)
    assert (moved.view.state.header.name, moved.home.channel) == ("First", ELSEWHERE.channel)


async def test_only_its_gm_deletes_a_campaign_and_only_while_it_is_ended(referee):
    key = await referee.campaign_at(GM)
    with pytest.raises(Settled, match="deleted or restored"):
        await lifecycle.delete(referee, GM, key)
    await lifecycle.end(referee, GM)
    with pytest.raises(Settled, match="not its GM"):
        await lifecycle.delete(referee, ADA, key)
    assert await lifecycle.delete(referee, GM, key) == "First"
    with pytest.raises(Gone, match="deleted"):
        await referee.sessions.peek(key)


async def test_a_campaign_that_another_process_restores_is_not_deleted(referee, store):
    key = (await lifecycle.end(referee, GM)).view.campaign
    await lifecycle.deletable(referee, GM, "First")
    await lifecycle.bring_here(referee_of(store), GM, "First", ended=True)
    referee.sessions.forget(key)
    with pytest.raises(Refusal, match="just been restored"):
        await lifecycle.delete(referee, GM, key)


async def test_an_order_is_refused_if_the_campaign_ends_while_it_is_prepared(referee):
    with pytest.raises(Settled, match="has ended"):
        await referee.act(GM, Slow(NAVY, lambda: lifecycle.end(referee, GM)))


async def test_a_file_is_refused_if_the_campaign_grows_while_it_is_read(referee):
    upload = ImportFile(data=campaign_file().encode(), filename="c.yaml")
    prepared = await upload.prepared(await referee.view(GM))
    await referee.act(GM, AppointGm(user=ADA.user))
    with pytest.raises(Refusal, match="changed while the file was being read"):
        await referee.act(GM, prepared)


async def test_an_order_that_keeps_losing_to_another_writer_changes_nothing(referee, store):
    with (
        patch.object(store, "commit", side_effect=Conflict),
        pytest.raises(Refusal, match="at once"),
    ):
        await referee.act(GM, NAVY)
    assert not (await referee.view(GM)).state.factions


@pytest.mark.parametrize(("caller", "undo"), [(GM, UndoSteps()), (ADA, UndoOwn())])
async def test_a_new_campaign_has_nothing_to_undo(referee, caller, undo):
    with pytest.raises(Refusal, match="nothing to undo"):
        await referee.act(caller, undo)


async def test_a_gms_plain_undo_takes_back_the_newest_action(referee):
    await referee.act(GM, NAVY)
    assert not (await referee.act(GM, UndoOwn())).view.state.factions


async def test_a_card_from_too_long_ago_is_not_rewound(referee):
    view = (await referee.act(GM, NAVY)).view
    with patch.object(history, "_MOST_REWOUND", 1):
        assert not (await history.as_of(referee, view, 1)).state.factions
        await referee.act(GM, Narrate(text="Time passes"))
        assert await history.as_of(referee, view, 1) is None


async def test_a_new_thread_leads_to_its_campaign_at_once(referee):
    key = await referee.campaign_at(GM)
    with pytest.raises(Refusal, match="no campaign in this channel"):
        await referee.campaign_at(ELSEWHERE)
    await referee.sessions.link(key, "thread:1", SavedLink(channel=ELSEWHERE.channel))
    assert await referee.campaign_at(ELSEWHERE) == key


async def test_a_new_schedule_moves_the_next_week(referee):
    for days, ahead in (("tuesday", 1), ("friday", 4)):  # It is noon on a Monday.
        receipt = await referee.act(GM, SetSchedule(days=days, time="noon", zone="UTC"))
        assert receipt.view.state.bookkeeping.week_due == NOW + timedelta(days=ahead)


async def test_a_ship_cannot_be_imported_before_there_is_a_fleet(referee):
    with pytest.raises(Refusal, match="needs a fleet to join"):
        await referee.act(GM, ImportShip(sheet="Class: raider"))


async def test_a_timer_finds_that_its_campaign_has_been_deleted(referee):
    key = (await lifecycle.end(referee, GM)).view.campaign
    await lifecycle.delete(referee, GM, key)
    with pytest.raises(Gone, match="deleted"):
        await referee.tick(key)


async def test_a_reminder_that_is_refused_is_put_off_to_the_next_week(referee, store):
    key, later = await referee.campaign_at(GM), referee_of(store, NOW + timedelta(weeks=1))
    with patch.object(timekeeping, "remind", side_effect=Refusal("No")):
        assert await later.tick(key) == (NOW + timedelta(weeks=2)).timestamp()


async def test_an_erasure_that_loses_to_another_writer_is_tried_again(referee, store):
    await referee.act(GM, AppointGm(user=ADA.user))
    with patch.object(store, "commit", wraps=store.commit, side_effect=[Conflict, DEFAULT]):
        await privacy.forget(referee, ADA.user)
    assert not await store.with_member(ADA.user, None)


async def test_a_recap_goes_back_to_its_week_or_as_far_as_it_has_room(referee):
    for order in (
        Narrate(text="Old"),
        Advance(weeks=1),
        Narrate(text="New"),
        Narrate(text="Newest"),
    ):
        view = (await referee.act(GM, order)).view

    async def recalled(week):
        return [
            e.text for e in await history.recall(referee, view, week) if isinstance(e, Narrated)
        ]

    assert await recalled(1) == ["New", "Newest"]
    with patch.object(recollection, "_MOST_RECALLED", 1):
        assert await recalled(0) == ["Newest"]
