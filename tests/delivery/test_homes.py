"""A faction's secrets go to its home, and only if no rival can read them there."""

import asyncio

import discord
import pytest

from bot.delivery.access import Access
from tests.delivery.rivals import (
    SHOWN,
    bind,
    deny_the_bot,
    give_home,
    lasting,
    now,
    pings_of,
    private_channel,
    three_rivals,
    written_in,
)
from tests.play.table import DAY, text_of
from tests.scripted import Loaded


@pytest.fixture
def rng():
    return Loaded(1)


@pytest.fixture(autouse=True)
async def begun(table):
    await three_rivals(table, ships=[{"stores": 2}])


class TestBinding:
    async def test_is_for_the_gm(self, table):
        assert (await table.ada.do("story home", faction="Varro")).refused("Only a GM")

    async def test_refuses_a_channel_that_everyone_can_read(self, table):
        lounge = table.guild.create_text_channel("lounge")
        answer = await bind(table, "Varro", lounge)
        assert answer.refused("Everyone on the server can read #lounge")

    async def test_refuses_a_channel_that_a_rival_can_read(self, table):
        den = private_channel(table, "den", table.ada, table.bram)
        answer = await bind(table, "Varro", den)
        assert answer.refused("bram, of a rival faction, can read #den")

    async def test_names_the_permission_that_the_bot_lacks(self, table):
        den = private_channel(table, "den", table.ada)
        await deny_the_bot(table, den, view_channel=True, send_messages=False)
        answer = await bind(table, "Varro", den)
        assert answer.refused("Send Messages permission to post in #den")

    async def test_refuses_a_channel_in_use(self, table):
        den = await give_home(table, "Varro", table.ada)
        for channel in (den, table.channel):
            answer = await bind(table, "Osprey", channel)
            assert answer.refused("uses that channel already")

    async def test_makes_one_private_thread_for_the_faction_and_the_gm(self, table):
        for _ in range(2):
            await table.gm.do("story home", faction="Varro")
        [thread] = table.channel.threads
        people = (table.ada, table.gm, table.bram)
        assert [person.can_read(thread) for person in people] == [True, True, False]

    async def test_makes_no_thread_that_a_rival_moderator_could_read(self, table):
        dov = table.join("dov", manage_threads=True)
        await table.gm.do("gm seat", member=dov, fleet="B")
        assert (await table.gm.do("story home", faction="Varro")).refused("dov, of a rival")
        assert not table.channel.threads

    async def test_asks_after_a_few_rivals_at_a_time(self, table, monkeypatch):
        for number in range(10):
            await table.gm.do("gm seat", member=table.join(f"rival{number}"), fleet="B")
        waiting, most, call = set(), [], Access.call

        async def slow_call(access, request):
            waiting.add(request)
            await asyncio.sleep(0)
            most.append(len(waiting))
            waiting.remove(request)
            return await call(access, request)

        monkeypatch.setattr(Access, "call", slow_call)
        assert "has a home" in await table.gm.do("story home", faction="Varro")
        assert max(most) == 6  # Of twelve, so other servers' posts get in between.

    async def test_can_be_taken_back(self, table):
        home = await give_home(table, "Varro", table.ada)
        await table.gm.do("story home", faction="Varro", remove=True)
        assert (await table.ada.do("status", channel=home)).refused("no campaign in this channel")


class TestAtHome:
    @pytest.fixture
    async def home(self, table):
        return await give_home(table, "Varro", table.ada)

    async def test_orders_and_maps_last_there_after_a_restart(self, table, home):
        await table.restart()
        before = written_in(table.channel)
        course = await table.ada.do("travel", destination="Halcyon", channel=home)
        assert ("Halcyon" in course.public_text, course.private) == (True, [])
        assert (await table.ada.do("map", channel=home)).public[0].attachments
        assert "Halcyon" not in written_in(table.channel).removeprefix(before)

    async def test_its_map_shows_a_rival_as_an_enemy(self, table, home):
        await table.ada.do("map", channel=home)
        [picture] = lasting(home)[-1].attachments
        assert "A (player)" in picture.description
        assert "B (hostile)" in picture.description

    async def test_an_order_from_the_common_channel_is_kept_there_too(self, table, home):
        await table.ada.do("travel", destination="Halcyon")
        assert "Halcyon" in written_in(home)

    async def test_the_gm_is_still_answered_privately(self, table, home):
        assert not (await table.gm.do("map", channel=home)).public
        assert not (await table.gm.do("travel", fleet="B", destination="Pale", channel=home)).public

    async def test_the_reminder_has_only_its_own_stores(self, table, home):
        await table.let_pass(7 * DAY + 60)
        reminder = text_of(lasting(home)[-1])
        assert ("Weekly supplies" in reminder, "A" in reminder, "B 1" in reminder) == (
            True,
            True,
            False,
        )

    async def test_nothing_more_is_posted_once_a_rival_can_read_it(self, table, home):
        await table.env.bot.get_channel(home.id).set_permissions(
            await table.env.bot.get_guild(table.guild.id).fetch_member(table.bram.id),
            overwrite=SHOWN,
        )
        await table.env.settle()
        assert not (await table.ada.do("map", channel=home)).public
        await table.ada.do("travel", destination="Halcyon", channel=home)
        [thread] = table.channel.threads
        assert ("Halcyon" in written_in(home), "Halcyon" in written_in(thread)) == (False, True)
        assert "bram, of a rival faction, can read #varro" in written_in(thread)

    async def test_nor_in_a_thread_that_a_rival_was_added_to(self, table):
        await table.gm.do("story home", faction="Varro")
        [thread] = table.channel.threads
        await table.env.bot.get_channel(thread.id).add_user(discord.Object(table.bram.id))
        await table.ada.do("travel", destination="Halcyon", channel=thread)
        assert "Halcyon" not in written_in(thread)

    async def test_one_that_fails_blocks_no_other_and_catches_up_in_order(self, table, home):
        others = await give_home(table, "Kestrel", table.bram)
        table.env.inject_error("POST", f"/channels/{home.id}/messages", status=503, times=2)
        for place in ("Halcyon", "Shroud"):
            await table.gm.do("gm course", fleet="A", destination=place)
        assert len(lasting(home)) == 1
        await table.restart()
        await table.bram.do("travel", destination="Pale", channel=others)
        assert "Pale" in written_in(others)
        await table.let_pass(120)
        _, first, second = map(text_of, lasting(home))
        assert ("Halcyon" in first, "Shroud" in second) == (True, True)


class TestPeopleAreTold:
    async def secret_battle(self, table):
        """Ada attacks Bram out of Cleo's sight, and he fights."""
        common = written_in(table.channel)
        await table.ada.do("battle", target="B")
        await table.ada.press("Fight")
        await table.bram.do("status")
        since = now(table)
        await table.bram.press("Fight")
        assert not (await table.state()).standoffs
        return since, written_in(table.channel).removeprefix(common)

    async def test_the_attacker_gets_the_result_at_home_and_the_table_nothing(self, table):
        home = await give_home(table, "Varro", table.ada)
        await give_home(table, "Kestrel", table.bram)
        since, common = await self.secret_battle(table)
        [ping] = pings_of(table, table.ada, since)
        assert (ping.channel.id, "Details" in str(ping.components), common) == (home.id, True, "")
        assert not pings_of(table, table.bram, since)

    async def test_rivals_with_no_home_each_get_a_private_thread(self, table):
        since, common = await self.secret_battle(table)
        assert (len(pings_of(table, table.ada, since)), common) == (1, "")
        assert sorted(thread.name for thread in table.channel.threads) == [
            "Kestrel · Test",
            "Varro · Test",
        ]
        assert not any(map(table.cleo.can_read, table.channel.threads))

    async def test_or_a_direct_message_where_there_can_be_no_thread(self, table):
        await deny_the_bot(table, table.channel, create_private_threads=False)
        _, common = await self.secret_battle(table)
        [result] = table.ada.actor.user.dm_channel.history()
        assert (table.channel.mention in text_of(result), common) == (True, "")

    async def test_or_else_a_ping_that_singles_nobody_out(self, table):
        await deny_the_bot(table, table.channel, create_private_threads=False)
        table.env.inject_error("POST", "/users/@me/channels", status=403, code=50007, times=9)
        since, _ = await self.secret_battle(table)
        people = (table.ada, table.bram, table.cleo)
        assert [len(pings_of(table, person, since)) for person in people] == [1, 1, 1]

    async def test_a_starving_fleets_captain_is_pinged_once(self, table):
        await table.gm.do("gm edit ship", ship="A 1", stores=0)
        since = now(table)
        await table.gm.do("gm advance", weeks=3)
        [ping] = pings_of(table, table.ada, since)
        assert (ping.channel.id != table.channel.id, "starv" in text_of(ping)) == (True, True)
        assert not pings_of(table, table.cleo, since)


async def test_an_order_given_while_its_homes_reminder_is_going_out_is_answered(table):
    await table.gm.do("story home", faction="Varro")
    [home] = table.channel.threads
    for faction in ("Kestrel", "Osprey"):
        await table.gm.do("story home", faction=faction)
    due = (await table.state()).bookkeeping.reminder_due
    await table.let_pass((due - table.env.now()).total_seconds())
    await table.ada.do("travel", destination="Shroud", channel=home)
    await table.let_pass(60)
    assert "Weekly supplies" in written_in(home)
    assert "sets course" in written_in(home)
