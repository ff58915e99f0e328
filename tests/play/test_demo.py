import asyncio
import random
from unittest.mock import AsyncMock

import pytest

from bot.demo import page
from bot.demo.tour import Tour
from tests.play.table import labels


@pytest.fixture
def rng():
    return random.Random(1)


@pytest.fixture
async def tour(env):
    await (tour := Tour(env, env.bot)).begin()
    return tour


async def press(tour, label=None):
    """Press this button of the newest card, or else its first, and give the next card's title."""
    card = tour.channel.last_message
    assert (await tour.people["Ada"].click(card, label=label or labels(card)[0])).acknowledged
    await tour.go_on()
    return tour.channel.last_message.embeds[0].title


async def test_first_buttons_lead_through_a_voyage_and_a_battle_to_a_reminder(tour):
    titles = [await press(tour)]
    while titles[-1] != "Between game nights" and len(titles) < 8:
        titles.append(await press(tour))
    assert titles[0] == "Varro Flotilla sets course for The Bones"
    assert "Carrion Pack attacks Varro Flotilla at The Bones" in titles
    assert await press(tour, "Skip to the reminder") == "Over to you"
    assert tour.channel.history()[-2].embeds[0].title.startswith("Weekly supplies")
    assert await press(tour) == "Varro Flotilla sets course for Gallows"


async def test_one_press_seats_a_bridge_of_five(tour):
    assert await press(tour, "Seat a bridge") == "The bridge is crewed"
    titles = [message.embeds[0].title for message in tour.channel.history()]
    assert sum("station on Patient Creditor" in title for title in titles) == 5


async def test_the_page_is_redrawn_once_for_a_post_that_came_between_ticks(tour, monkeypatch):
    monkeypatch.setattr(page, "TICK", 0)
    monkeypatch.setattr(page, "_catch_up", AsyncMock())
    tour.go_on, preview = AsyncMock(return_value=False), AsyncMock()
    ticking = asyncio.create_task(page.keep_up(None, tour, preview))
    await asyncio.sleep(0)
    await tour.people["GM"].send(tour.channel, "Unasked")
    for _ in range(5):
        await asyncio.sleep(0)
    ticking.cancel()
    assert preview.refresh.await_count == 1
