"""Removal, erasure and the doctor's permission check, through SimCord."""

import discord
import pytest
from simcord.backend.serializers import guild_create_payload

from bot.hosting import doctor
from tests.play.table import DAY, text_of
from tests.world import fleet

HOUR = 3600


@pytest.fixture
async def game(table):
    await table.begin(fleet("Flotilla", ships=[{"stores": 1}]))
    return table


async def tell_bot(game, event, payload):
    game.env.backend.emit(event, payload)
    await game.env.settle()


async def kick(game, **more):
    """The server lives on without the bot, as a real one does."""
    await tell_bot(game, "GUILD_DELETE", {"id": str(game.guild.id), **more})


async def invite(game, **more):
    backend = game.env.backend
    payload = guild_create_payload(backend, backend.guilds[game.guild.id])
    await tell_bot(game, "GUILD_CREATE", {**payload, **more})


async def homes(game):
    return list((await game.env.bot.store.in_guild(game.guild.id)).values())


async def test_a_server_that_removes_the_bot_hears_nothing_and_goes_after_thirty_days(game):
    await kick(game)
    assert await game.let_pass(30 * DAY - HOUR) == []
    assert await homes(game)
    await game.let_pass(2 * HOUR)
    assert not await homes(game)


@pytest.mark.parametrize("unavailable", [None, False], ids=["joined", "available"])
async def test_inviting_it_again_keeps_the_campaign_and_wakes_its_reminders(game, unavailable):
    await kick(game)
    await game.let_pass(20 * DAY)
    before = len(game.ada.sees())
    await invite(game, unavailable=unavailable)
    [reminder] = game.ada.sees()[before:]
    assert "weeks of stores" in text_of(reminder)
    await game.let_pass(20 * DAY)
    assert await homes(game)


async def test_a_removal_while_the_bot_was_offline_counts_from_its_return(game):
    game.env.backend.subscribers.clear()
    game.env.backend.remove_guild(game.guild.id)
    await game.restart()
    await game.env.advance_time(15 * DAY)
    await game.restart()
    await game.env.advance_time(15 * DAY - HOUR)
    assert await homes(game)
    await game.env.advance_time(2 * HOUR)
    assert not await homes(game)


async def test_an_outage_is_no_removal(game):
    await kick(game, unavailable=True)
    await tell_bot(game, "RESUMED", {})  # Which makes the bot look over its servers.
    await game.env.advance_time(31 * DAY)
    assert await homes(game)


async def test_nothing_is_deleted_while_the_gateway_is_down(game):
    await kick(game)
    game.env.bot.dispatch("disconnect")
    await game.env.advance_time(31 * DAY)
    assert await homes(game)
    await tell_bot(game, "RESUMED", {})
    assert not await homes(game)


async def test_a_member_is_forgotten_and_play_goes_on(game):
    await game.ada.do("travel", destination="Halcyon")
    assert (await game.ada.do("campaign forget-me", sure=False)).refused("Nothing was erased")
    forgotten = await game.ada.do("campaign forget-me", sure=True)
    assert not forgotten.public
    assert "Your id is erased from 1 campaign" in forgotten
    assert "No campaign in this server" in await game.ada.do("campaign forget-me", sure=True)

    for command in ("gm undo", "status", "log", "supplies", "fleet show", "gm redo"):
        assert str(game.ada.id) not in await game.gm.do(command)
    [reminder] = await game.let_pass(7 * DAY)
    assert str(game.ada.id) not in text_of(reminder) + (await game.export()).decode()
    assert (await game.ada.do("travel", destination="Pale")).refused("You command no fleet")


async def test_a_forgotten_gm_can_be_replaced(game):
    await game.gm.do("campaign forget-me", sure=True)
    assert (await game.gm.do("gm undo")).refused("Only a GM")
    await game.join("owner", manage_guild=True).do("campaign gm", member=game.bram)
    assert "Undone" in await game.bram.do("gm undo")


async def test_the_doctor_names_what_a_channel_lacks(game):
    async def examined():
        found = [each async for each in doctor.permissions(game.env.bot, await homes(game))]
        return "\n".join(map(str, found))

    assert "Complete in 1 of 1 campaign channel" in await examined()
    backend = game.env.backend
    allowed = doctor.PERMISSIONS & ~discord.Permissions(embed_links=True, attach_files=True)
    for role in backend.guilds[game.guild.id].roles.values():
        role.permissions = allowed.value
    assert "the bot lacks Embed Links and Attach Files" in await examined()
    backend.delete_channel(game.channel.id)
    assert "it is gone, or hidden from the bot" in await examined()


async def test_warming_up_leaves_nothing_to_read_for_the_first_input(table, monkeypatch):
    await table.begin(fleet("A"))
    await table.restart()
    await table.env.bot.dispatcher.referee.sessions.warm_up()
    monkeypatch.setattr(table.env.bot.store, "_backend", None)
    assert "week 0" in await table.ada.do("status")
