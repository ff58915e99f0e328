"""What every card has: Details, alt text, and an honest answer."""

from bot.cards import next_steps
from rules.errors import Refusal
from tests.play.table import controls
from tests.world import fleet


async def test_details_are_those_of_their_card_after_play_moves_on_and_a_restart(table):
    await table.begin(fleet("A", ships=2), fleet("B", "Maw", ships=4))
    offered = await table.ada.do("battle", target="B")
    before = await table.bram.details(offered.last)
    await table.ada.press("Call off")
    await table.gm.do("gm edit fleet", fleet="B", command=3)
    await table.restart()
    assert "32.3%" in before
    assert await table.bram.details(offered.last) == before


async def test_a_card_that_cannot_be_drawn_does_not_deny_a_saved_action(table, monkeypatch):
    def refuse(view, events):
        raise Refusal("Say which fleet.")

    await table.begin(fleet("A"), fleet("B", "Maw", at="Pale"))
    monkeypatch.setattr(next_steps, "after", refuse)
    table.expected_faults = 1
    edited = await table.gm.do("gm edit fleet", fleet="B", command=3)
    assert ("It was saved" in edited, "which fleet" in edited) == (True, False)
    assert (await table.row("B")).command == 3


async def test_a_gm_is_not_sent_to_the_gm(table):
    await table.begin(fleet("A", at="Gallows"))
    assert (await table.ada.do("land")).refused("The GM can add troops")
    assert (await table.gm.do("land")).refused("You can add troops")


async def test_a_gms_reply_drags_no_board_or_menu_along(table, rng):
    await table.begin(fleet("A"), fleet("B", "Maw"), fleet("C", "Maw", at="Pale"))
    assert not controls((await table.gm.do("gm course", fleet="C", destination="Gate")).last)
    await table.ada.do("battle", target="B")
    edited = await table.gm.do("gm edit fleet", fleet="C", command=1)
    assert (len(edited.last.embeds), controls(edited.last)) == (1, [])


async def test_a_picture_has_alt_text(table):
    await table.begin(fleet("A"))
    assert "Cinder" in (await table.ada.do("map")).last.attachments[0].description


async def test_a_roll_too_long_for_its_card_keeps_every_die(table, rng):
    rng.then(*[1000] * 200)
    rolled = await table.ada.do("roll", dice="200d1000")
    assert rolled.title == "200000"
    assert (await rolled.last.attachments[0].read()).count(b"1000") >= 200
