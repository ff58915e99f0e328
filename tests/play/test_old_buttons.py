import discord

from tests.world import fleet


async def test_a_button_from_the_first_release_changes_nothing_and_points_to_status(table):
    await table.begin(fleet("A"))
    await table.ada.do("travel", destination="Pale")
    before = await table.state()
    view = discord.ui.View()
    view.add_item(discord.ui.Button(label="Fly as before", custom_id=f"jz:1:Fly:[{before.week},1]"))
    view.stop()
    await table.env.bot.get_partial_messageable(table.channel.id).send(view=view)

    assert (await table.ada.press("Fly as before")).refused("/status shows what is open")
    assert await table.state() == before
    assert "Fly on" in (await table.ada.press("Status")).labels
    table.rng.then(4)
    await table.ada.press("Fly 1 week")
    assert (await table.state()).week == before.week + 1
