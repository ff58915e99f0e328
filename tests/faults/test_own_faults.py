"""Faults inside the bot, and those that take days to play out, under SimCord's clock."""

import asyncio
from dataclasses import replace

import pytest

from bot.cards import next_steps, reports
from rules.campaign.transaction import Transaction
from rules.campaign.travel import voyages
from rules.errors import Refusal
from rules.model.settings import Clock
from tests.play.conftest import env, rng, table, url  # noqa: F401
from tests.play.table import DAY, text_of
from tests.world import fleet


@pytest.fixture
async def game(table):  # noqa: F811
    await table.begin(fleet("Flotilla"))
    return table


def fail(*_args, **_kwargs):
    raise ZeroDivisionError


async def test_a_bug_in_a_rule_is_logged_and_apologised_for_and_changes_nothing(
    game, monkeypatch, caplog
):
    set_course, before = voyages.set_course, await game.state()

    def fail_half_way(*args):
        set_course(*args)
        fail()

    with monkeypatch.context() as patch:
        patch.setattr(voyages, "set_course", fail_half_way)
        answer = await game.ada.do("travel", destination="Halcyon")
    game.expected_faults = 1
    assert answer.refused("Sorry, something went wrong on my side. Nothing was changed.")
    assert "ZeroDivisionError" in caplog.text
    assert await game.state() == before
    assert "Fly on" not in (await game.ada.do("status")).labels


@pytest.mark.parametrize(
    ("module", "function", "faults", "shown"),
    [(next_steps, "after", 1, "sets course"), (reports, "story_card", 2, "I could not show post")],
)
async def test_a_card_that_cannot_be_built_blocks_none_behind_it(
    game, monkeypatch, module, function, faults, shown
):
    with monkeypatch.context() as patch:
        patch.setattr(module, function, fail)
        assert shown in (await game.ada.do("travel", destination="Halcyon")).public_text
    game.expected_faults = faults
    [next_card] = (await game.ada.do("travel", destination="Shroud")).public
    assert "sets course for Shroud" in text_of(next_card)


async def test_a_post_that_cannot_be_struck_off_is_still_no_failure(game, monkeypatch):
    monkeypatch.setattr(game.env.bot.store, "mark_posted", fail)
    answer = await game.ada.do("travel", destination="Halcyon")
    game.expected_faults = 1
    assert "sets course" in answer.public_text
    assert not answer.private


async def test_a_slow_autocomplete_offers_nothing_rather_than_timing_out(game, monkeypatch):
    referee = game.env.bot.dispatcher.referee
    view = referee.view

    async def slow_view(caller):
        await asyncio.sleep(0.1)
        return await view(caller)

    assert await game.ada.suggestions("travel", "destination", "Hal") == ["Halcyon"]
    monkeypatch.setattr("bot.delivery.reply.DEFER_AFTER", 0.01)
    monkeypatch.setattr(referee, "view", slow_view)
    assert await game.ada.suggestions("travel", "destination", "Hal") == []


async def test_a_failed_autocomplete_offers_nothing(game, monkeypatch):
    monkeypatch.setattr(game.env.bot.dispatcher.referee, "view", fail)
    game.expected_faults = 1
    assert await game.ada.suggestions("travel", "destination", "Hal") == []


async def test_much_play_during_an_outage_does_not_put_off_the_recovery(game, monkeypatch):
    # SimCord sits out any wait shorter than its timeout.
    monkeypatch.setattr("bot.delivery.timers.FIRST_RETRY_IN_OUTAGE", 60)
    game.env.inject_error("POST", "/channels/*/messages", status=503, times=None)
    for number in range(10):
        await game.gm.do("gm add ship", fleet="Flotilla", name=f"Late {number}")
    assert not await game.let_pass(90)

    game.env.backend.faults.clear()
    cards = await game.let_pass(300)
    assert [f"Late {n}" in text_of(card) for n, card in enumerate(cards)] == [True] * 10


async def test_a_dead_channel_is_tried_less_and_less(game):
    game.env.inject_error("POST", "/channels/*/messages", status=403, code=50001, times=None)
    before = len(game.env.http_requests)
    await game.gm.do("gm add ship", fleet="Flotilla", name="Unheard")
    await game.let_pass(3 * DAY)
    tries = [each for each in game.env.http_requests[before:] if "/channels/" in each.path]
    assert 10 < len(tries) < 25

    game.env.backend.faults.clear()
    [card] = await game.let_pass(DAY)
    assert "Unheard" in text_of(card)


async def test_reminders_that_fall_due_together_all_go_out(game):
    channels = [game.guild.create_text_channel(f"game-{number}") for number in range(12)]
    for channel in channels:
        await game.gm.do("campaign start", name="Another", channel=channel)
    await game.let_pass(8 * DAY)
    for channel in channels:
        [_start, reminder] = game.ada.sees(channel)
        assert "Weekly supplies" in text_of(reminder)


async def test_a_refused_week_is_logged_and_stops_no_timer(game, monkeypatch, caplog):
    def refuse(*_args):
        raise Refusal("A secret limit.")

    referee, state = game.env.bot.dispatcher.referee, await game.state()
    [campaign] = await referee.store.in_play()
    saved = await referee.sessions.peek(campaign)
    tx = Transaction(state, referee.rng)
    tx.update_header(rules=replace(state.rules, clock=Clock.SCHEDULED))
    await referee.sessions.commit(saved, tx, referee.now(), None)
    with monkeypatch.context() as patch:
        patch.setattr("rules.service.timed.timekeeping.run_weeks", refuse)
        told = "\n".join(map(text_of, await game.let_pass(8 * DAY)))
    assert ("put off" in told, "Weekly supplies" in told, "secret" in told) == (True, True, False)
    assert "A secret limit." in caplog.text
    await game.let_pass(7 * DAY)
    assert (await game.state()).week == 1


async def test_status_answers_when_a_decision_cannot_be_drawn(table, monkeypatch):  # noqa: F811
    await table.begin(fleet("Flotilla"), fleet("Pack", "Maw"))
    await table.ada.do("battle", target="Pack")
    monkeypatch.setattr("bot.cards.encounters.encounter_card", fail)
    table.expected_faults = 1
    assert "/gm undo" in await table.ada.do("status")
