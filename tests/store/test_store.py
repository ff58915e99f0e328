import asyncio
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from sqlalchemy import event, insert
from sqlalchemy.exc import DBAPIError

from rules.campaign.transaction import Transaction
from rules.errors import Refusal
from rules.service import lifecycle
from rules.service.actions.gm.refereeing import Advance
from rules.store import removals
from rules.store.database.shard import Shard
from rules.store.database.tables import facts
from rules.store.database.urls import parse_url, passwords_in, sqlite_file, url_of
from rules.store.errors import Conflict, UnusableDatabase
from rules.store.store import Store
from tests.store.playing import CHANNEL, GM, NOW, begin, every_row, referee_of


async def test_what_is_loaded_is_what_was_committed(store):
    referee = referee_of(store)
    campaign = await begin(referee)
    await referee.act(GM, Advance(weeks=3))
    await referee.sessions.mark_posted(campaign, 1)
    loaded = await store.load(campaign)
    assert loaded == await referee.sessions.peek(campaign)
    assert [post.number for post in loaded.posts] == [2, 3]


async def test_a_load_sees_nothing_of_a_commit_that_lands_in_the_middle_of_it(store, database_url):
    campaign = await begin(referee_of(store))
    before = await store.load(campaign)

    async def advance():
        async with Store(database_url) as rival:
            await referee_of(rival).act(GM, Advance(weeks=1))

    def commit_after_each_read(_connection, _cursor, statement, *_):
        if statement.startswith("SELECT"):
            with ThreadPoolExecutor() as other_process:
                other_process.submit(asyncio.run, advance()).result()

    event.listen(store.engine, "after_cursor_execute", commit_after_each_read)
    assert await store.load(campaign) == before
    event.remove(store.engine, "after_cursor_execute", commit_after_each_read)
    assert (await store.load(campaign)).state.week > 1


async def test_a_stale_writer_is_refused_and_changes_nothing(store):
    referee = referee_of(store)
    stale = await store.load(await begin(referee))
    await referee.act(GM, Advance(weeks=1))
    rows = await every_row(store)
    tx = Transaction(stale.state, referee.rng)
    tx.update_header(week=99)
    with pytest.raises(Conflict):
        await referee.sessions.commit(stale, tx, NOW, None)
    assert await every_row(store) == rows


async def test_a_write_that_fails_halfway_leaves_nothing_and_the_next_one_works(store):
    def write_then_fail(connection):
        connection.execute(insert(facts), {"name": "half", "value": "done"})
        connection.exec_driver_sql("SELECT nothing_of_the_kind")

    with pytest.raises(DBAPIError):
        await store.transaction(write_then_fail)
    await store.set_fact("whole", "done")
    assert (await store.fact("half"), await store.fact("whole")) == (None, "done")


async def test_a_channel_holds_one_running_campaign(store):
    referee = referee_of(store)
    await begin(referee)
    with pytest.raises(Refusal, match="has a campaign already"):
        await begin(referee)
    await lifecycle.end(referee, GM)
    await begin(referee)
    assert [home.ended for home in (await store.in_guild(GM.guild)).values()] == [True, False]


async def test_a_deleted_campaign_leaves_no_row_and_its_id_is_not_reused(store):
    empty, first = await every_row(store), await begin(referee_of(store))
    await store.delete(first)
    assert await every_row(store) == empty
    assert await store.load(first) is None
    assert await begin(referee_of(store)) > first


async def test_a_shard_has_the_timers_and_posts_of_its_own_guilds_alone(store, database_url):
    guilds = [GM.guild + (step << 22) for step in range(6)]
    for step, guild in enumerate(guilds):
        gm = replace(GM, guild=guild, channel=CHANNEL + step)
        await lifecycle.start(referee_of(store), gm, "The Reach")
    await removals.record(store, guilds[:1], NOW.timestamp())
    for shard in range(3):
        own = [guild for guild in guilds[1:] if (guild >> 22) % 3 == shard]  # Discord's formula.
        async with Store(database_url, Shard(shard, of=3)) as part:
            for homes in (await part.with_timers(), await part.with_posts()):
                assert [home.guild for home in homes.values()] == own


async def test_a_database_in_memory_takes_readers_and_writers_at_once():
    async with Store("sqlite:///:memory:") as store:
        await store.open()
        referee = referee_of(store)
        campaign = await begin(referee)
        work = [(referee.act(GM, Advance(weeks=1)), store.load(campaign)) for _ in range(5)]
        await asyncio.gather(*(each for pair in work for each in pair))
        assert (await store.load(campaign)).state.week == 5


async def test_sqlite_is_durable_and_private(sqlite_url):
    async with Store(sqlite_url) as store:
        await store.open()
        mode, synchronous = await store.transaction(
            lambda connection: [
                connection.exec_driver_sql(f"PRAGMA {name}").scalar()
                for name in ("journal_mode", "synchronous")
            ]
        )
        assert (mode, synchronous) == ("wal", 2)
        assert {file.stat().st_mode & 0o777 for file in store.file.parent.iterdir()} == {0o600}


@pytest.mark.parametrize(
    ("url", "reason"),
    [
        ("hunter2", "DATABASE_URL must look like"),
        ("mysql://me:hunter2@db/x", "DATABASE_URL must look like"),
        ("postgres://me:hunter2", "DATABASE_URL must look like"),
        ("postgres://me:a@hunter2@db/x", "as %40"),
        ("postgres://me:hunter2@db/x?schema=other", "Take schema out"),
        ("postgres://me:hunter2@db/x?connect_timeout=soon", "a number of seconds"),
        ("postgres://me:hunter2@db/x?sslrootcert=gone.pem", "gone.pem, cannot be read"),
    ],
)
def test_a_bad_url_is_explained_without_being_quoted(url, reason):
    with pytest.raises(UnusableDatabase, match=reason) as refusal:
        Store(url)
    assert "hunter2" not in str(refusal.value)


def test_every_password_in_a_url_is_found():
    url = parse_url("postgres://me:p%40ss@db/jumpzone?sslpassword=key")
    assert set(passwords_in(url)) == {"p@ss", "p%40ss", "key"}


@pytest.mark.parametrize("name", ["what?.db", "100%41 sure#1.db", "Звезда.db"])
def test_any_file_name_survives_being_a_url(tmp_path, name):
    assert sqlite_file(parse_url(url_of(tmp_path / name))) == tmp_path / name


def test_postgresql_without_its_driver_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "asyncpg", None)
    with pytest.raises(UnusableDatabase, match="needs the postgres extra"):
        Store("postgresql://127.0.0.1/jumpzone")
