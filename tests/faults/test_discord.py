"""Discord fails, and the real bot process carries on."""

from dataclasses import replace

import pytest

from benchmarks.loopback.limits import Fault
from benchmarks.loopback.seeding import FLEET
from tests.faults.moves import add_ship, fly_a_week, posted, set_course

pytestmark = pytest.mark.asyncio(loop_scope="module")


def send_fleet_off(harness, table):
    """Its card has a map and buttons, and goes through the channel."""
    return harness.discord.slash(table.gm, "gm course", fleet=FLEET, destination="Halcyon")


@pytest.mark.parametrize(("status", "times"), [(429, 2), (500, 1), (503, 2)])
async def test_posts_outlast_errors_once_each_and_in_order(harness, here, status, times):
    harness.discord.faults.append(fault := Fault(f"/channels/{here.channel}/", status, times))
    await harness.answer(add_ship(harness, here, "First"))
    await harness.answer(add_ship(harness, here, "Second"))
    first, second = await posted(harness, here, "First"), await posted(harness, here, "Second")
    assert harness.channel(here).numbers == [first.number, second.number]
    assert fault.times == 0


async def test_an_outage_is_named_to_whoever_is_waiting_on_it(harness, here):
    harness.discord.faults.append(outage := Fault(f"/channels/{here.channel}/", 503, times=1000))
    told = await add_ship(harness, here, "Patience")
    await harness.until(lambda: "Discord is not taking my messages" in told.text)
    assert "It is saved" in told.text
    outage.times = 0
    assert await posted(harness, here, "Patience")


async def test_a_result_whose_interaction_has_expired_goes_through_the_channel(harness, here):
    harness.discord.faults.append(Fault("/callback", 404, times=1000))
    order = await set_course(harness, here)
    assert (await posted(harness, here, "sets course")).number
    assert not order.is_answered


async def test_an_order_given_while_the_gateway_is_down_is_carried_out_once(harness, here):
    await harness.discord.gateway.drop()
    await harness.answer(set_course(harness, here))
    course = await posted(harness, here, "sets course")
    assert harness.channel(here).numbers == [course.number]
    await harness.until(lambda: "RESUMED" in harness.log)


async def test_a_button_on_a_deleted_message_still_gets_its_result(harness, here):
    await set_course(harness, here)
    course = await posted(harness, here, "sets course")
    del harness.channel(here).messages[course.id]
    await fly_a_week(harness, here, course)
    assert harness.channel(here).numbers == [course.number + 1]


async def test_a_button_in_an_archived_thread_reopens_it_with_its_result(harness, here):
    await set_course(harness, here)
    course = await posted(harness, here, "sets course")
    harness.channel(here).is_archived = True
    await fly_a_week(harness, here, course)
    assert not harness.channel(here).is_archived


async def test_posts_for_a_deleted_channel_stop_nobody_and_follow_a_move(harness, here, elsewhere):
    harness.discord.faults.append(Fault(f"/channels/{here.channel}/", 404, times=1000))
    told = await add_ship(harness, here, "Orphan")
    await harness.until(lambda: "channel is gone. A GM can use /gm move" in told.text)
    harness.channel(here).is_deleted = True

    await add_ship(harness, elsewhere, "Bystander")
    await posted(harness, elsewhere, "Bystander")

    new_home = replace(here.gm, channel=1)
    await harness.discord.slash(new_home, "gm move")
    channel = harness.discord.channels[new_home.channel]
    await harness.until(lambda: len(channel.numbers) == 2)
    orphan, moved = channel.public
    assert "Orphan" in orphan.text
    assert "goes on in this channel" in moved.text


async def test_a_lost_permission_to_send_is_named_and_the_post_waits_for_it(harness, here):
    harness.channel(here).permissions.send_messages = False
    told = await add_ship(harness, here, "Muted")
    await harness.until(lambda: "Send Messages" in told.text)
    assert not harness.channel(here).public

    harness.channel(here).permissions.send_messages = True
    card = await posted(harness, here, "Muted")
    assert harness.channel(here).public == [card]


async def test_without_attach_files_a_card_goes_without_its_picture(harness, here):
    harness.channel(here).permissions.attach_files = False
    await send_fleet_off(harness, here)
    card = await posted(harness, here, "sets course")
    assert "Attach Files" in card.text
    assert not card.has_picture
    assert not any("image" in embed for embed in card.body["embeds"])
    assert "Fly on" in card.buttons


@pytest.mark.parametrize("may_attach", [True, False])
async def test_without_embed_links_a_card_goes_as_text(harness, here, may_attach):
    harness.channel(here).permissions.update(embed_links=False, attach_files=may_attach)
    await send_fleet_off(harness, here)
    card = await posted(harness, here, "sets course")
    assert "Embed Links" in card.text
    assert "Plasma Weeks to go" in card.text
    assert "Fly on" in card.buttons


async def test_a_post_that_is_always_rejected_blocks_none_behind_it(harness, here):
    harness.channel(here).blocks = lambda message: "Unspeakable" in message.text
    told = await harness.answer(add_ship(harness, here, "Unspeakable"))
    assert "Discord would not take my answer. It was saved" in told.text
    await add_ship(harness, here, "Polite")
    polite = await posted(harness, here, "Polite")
    fake_discord, _ = harness.channel(here).public
    assert f"I could not show post {polite.number - 1}. /log has it" in fake_discord.text


async def test_a_command_that_no_longer_exists_is_explained(harness, here):
    told = await harness.answer(harness.discord.slash(here.captain, "retired"))
    assert "That command has changed" in told.text
