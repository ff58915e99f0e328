"""A live card takes the place of the last one with its key."""

from types import SimpleNamespace

import pytest

from bot.cards import reports
from bot.cards.card import Button, Card, Line, Live, Panel, notice
from bot.messages.compose import compose
from bot.messages.rendering import RenderPool
from rules.service.actions.player.travel import Travel
from tests.play.table import labels, text_of
from tests.world import fleet


@pytest.fixture
async def live(table, monkeypatch):
    """Makes every post a live card, whose button sets a course."""
    await table.begin(fleet("Home", "Varro", "Gallows", [{}]))
    settings = SimpleNamespace(edition=1, pings=(), epilogue=None, posts=0)
    course = Travel(destination=(await table.row("Halcyon")).id)

    def public_card(*_, **__):
        settings.posts += 1
        card = notice(f"Live {settings.posts}")
        if settings.pings:
            card.panels[0].lines.append(Line("You", users=settings.pings, pings=True))
        lasting = Button("Look", reports.PrivateReport(version=1), outlasts_board=True)
        card.controls += [Button("Go", course), lasting]
        card.live, card.epilogue = Live("test", settings.edition), settings.epilogue
        return card

    monkeypatch.setattr(reports, "public_card", public_card)
    await table.ada.do("travel", destination="Gate")
    return settings


def shown(table):
    return [message for message in table.ada.sees() if "Live" in text_of(message)]


async def test_a_press_edits_it_in_place_after_a_restart(table, live):
    [before] = shown(table)
    await table.restart()
    answer = await table.ada.press("Go")
    [after] = shown(table)
    assert (after.id, after.embeds[0].title, labels(after)) == (before.id, "Live 2", ["Go", "Look"])
    assert not answer.messages


async def test_a_post_with_no_interaction_edits_it_too(table, live):
    [before] = shown(table)
    await table.gm.do("gm course", fleet="Home", destination="Halcyon")
    [after] = shown(table)
    assert (after.id, after.embeds[0].title) == (before.id, "Live 2")


async def test_a_typed_command_moves_it_to_the_bottom(table, live):
    answer = await table.ada.do("travel", destination="Halcyon")
    assert [message.id for message in shown(table)] == [answer.last.id]


async def test_a_ping_takes_a_new_message(table, live):
    live.pings = (table.bram.id,)
    answer = await table.ada.press("Go")
    assert answer.pinged == [table.bram.id]
    assert [message.id for message in shown(table)] == [answer.last.id]


async def test_one_that_was_deleted_is_sent_again(table, live):
    await table.join("mod", manage_messages=True).actor.delete(shown(table)[0])
    await table.gm.do("gm course", fleet="Home", destination="Halcyon")
    assert [message.embeds[0].title for message in shown(table)] == ["Live 2"]


async def test_a_new_edition_leaves_the_last_with_its_lasting_buttons(table, live):
    live.edition = 2
    await table.ada.press("Go")
    assert [labels(message) for message in shown(table)] == [["Look"], ["Go", "Look"]]


async def test_a_new_edition_can_rewrite_the_last(table, live):
    live.edition, live.epilogue = 2, notice("Live no more")
    await table.ada.press("Go")
    assert [message.embeds[0].title for message in shown(table)] == ["Live no more", "Live 2"]


async def test_discord_is_never_given_an_id_to_ping_twice():
    card = notice("Twice")
    card.panels[0].lines += [Line("A", users=(5, 6), pings=True), Line("B", users=(5,), pings=True)]
    assert (await compose(card, 1, RenderPool())).pings == [5, 6]


async def test_the_pings_of_many_encounters_fit_one_message():
    async def content(players):
        lines = [Line("Waiting for Fight or Evade", users=(each,), pings=True) for each in players]
        return (await compose(Card([Panel("A week passes", lines)]), 1, RenderPool())).content

    assert await content([7] * 200) == "Waiting for Fight or Evade: <@7>"
    crowded = await content(range(10**18, 10**18 + 50))
    assert (crowded.count("<@"), len(crowded) <= 2000) == (50, True)
