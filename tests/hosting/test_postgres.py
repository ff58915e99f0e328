"""PostgreSQL as hosts offer it."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import replace

import pytest

from bot.delivery.errors import apology
from rules.service.actions.gm.seats import Seat
from rules.store import backups
from rules.store.database import postgres
from rules.store.database.urls import parse_url, url_of
from rules.store.errors import DatabaseDown, UnconfirmedCommit, UnusableDatabase
from rules.store.store import Store
from tests.hosting.relay import Relay, pgbouncer
from tests.store.playing import BRAM, CHANNEL, GM, begin, every_row, referee_of

SEAT_BRAM = Seat(user=BRAM.user, fleet="Home Guard")


@pytest.mark.parametrize(
    ("query", "passed_on", "is_verified"),
    [
        ("", "", False),
        ("ssl=true", "sslmode=require", False),
        ("sslmode=no-verify&schema=public", "sslmode=require", False),
        ("pgbouncer=true&connection_limit=1&supa=base-pooler.x", "", False),
        ("sslmode=require&options=endpoint%3Dep", "sslmode=require&options=endpoint%3Dep", False),
        ("sslmode=require&channel_binding=require", "sslmode=verify-full", True),
        ("sslmode=require&channel_binding=prefer", "sslmode=require", False),
        ("sslmode=verify-full&sslrootcert=system", "sslmode=verify-full", True),
    ],
)
def test_the_options_that_hosts_hand_out_are_taken(
    query, passed_on, is_verified, tmp_path, monkeypatch
):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("PGSSLROOTCERT", raising=False)
    arguments = postgres.connect_arguments(parse_url(f"postgres://me@db.example/x?{query}"))
    assert arguments["dsn"] == f"postgresql://?{passed_on}"
    assert arguments.get("ssl", False) is is_verified


async def test_a_certificate_is_checked_against_sslrootcert(postgres_url, certificate):
    tls, authority = certificate
    async with Relay(postgres_url, tls) as relay:
        options = {"sslmode": "verify-full", "channel_binding": "require"}
        async with Store(relay.url(**options, sslrootcert=str(authority))) as store:
            await store.open()
            assert await store.homes() == {}
        async with Store(relay.url(**options, sslrootcert="system")) as store:
            with pytest.raises(UnusableDatabase, match="certificate cannot be verified"):
                await store.open()


async def test_campaigns_play_at_once_behind_a_transaction_pooler(postgres_url, tmp_path):
    async with pgbouncer(postgres_url) as url, Store(url) as store:
        await store.open()
        referee = referee_of(store)
        gms = [replace(GM, guild=GM.guild + n, channel=CHANNEL + n) for n in range(6)]
        campaigns = await asyncio.gather(*(begin(referee, gm) for gm in gms))
        loaded = await asyncio.gather(*map(store.load, campaigns * 5))
        assert [saved.home.channel for saved in loaded] == [gm.channel for gm in gms] * 5

        await backups.back_up(store, tmp_path / "copy.db")
        async with Store(url_of(tmp_path / "copy.db")) as copy:
            assert await every_row(copy) == await every_row(store)


@asynccontextmanager
async def relayed_campaign(postgres_url):
    async with Relay(postgres_url) as relay, Store(relay.url()) as store:
        await store.open()
        referee = referee_of(store)
        yield relay, referee, await begin(referee)


async def version_in(url, campaign):
    async with Store(url) as store:
        return (await store.load(campaign)).state.bookkeeping.version


async def test_a_frozen_server_times_out_and_play_goes_on_when_it_thaws(postgres_url, monkeypatch):
    monkeypatch.setattr(postgres, "PATIENCE", 2)
    async with relayed_campaign(postgres_url) as (relay, referee, campaign):
        before, relay.is_frozen = await version_in(postgres_url, campaign), True
        opened = relay.connections
        with pytest.raises(DatabaseDown, match="it does not answer"):
            await referee.act(GM, SEAT_BRAM)
        assert relay.connections == opened, "a request to cancel was sent"
        relay.is_frozen = False
        await referee.act(GM, SEAT_BRAM)
    assert await version_in(postgres_url, campaign) == before + 1


async def test_a_stopped_server_is_named(postgres_url):
    async with relayed_campaign(postgres_url) as (relay, referee, _):
        relay.stop()
        with pytest.raises(DatabaseDown) as raised:
            await referee.act(GM, SEAT_BRAM)
    assert apology(raised.value, is_saved=False) == (
        "Sorry, my database server is stopped or cannot be reached. Nothing was changed."
    )


@pytest.mark.parametrize("lost", ["commit", "answer"])
async def test_an_action_is_saved_once_though_its_connection_drops(postgres_url, lost):
    async with relayed_campaign(postgres_url) as (relay, referee, campaign):
        before, relay.loses = await version_in(postgres_url, campaign), lost
        receipt = await referee.act(GM, SEAT_BRAM)
    assert relay.loses is None
    assert receipt.view.state.bookkeeping.version == before + 1
    assert await version_in(postgres_url, campaign) == before + 1


async def test_a_commit_that_cannot_be_confirmed_is_not_denied(postgres_url):
    async with relayed_campaign(postgres_url) as (relay, referee, campaign):
        before = await version_in(postgres_url, campaign)
        relay.loses, relay.then_stops = "answer", True
        with pytest.raises(UnconfirmedCommit) as raised:
            await referee.act(GM, SEAT_BRAM)
    assert await version_in(postgres_url, campaign) == before + 1
    assert "I cannot tell whether that was saved" in apology(raised.value, is_saved=False)
