import asyncio
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from rules.service.actions.gm.refereeing import Advance
from rules.service.journal.undoing import UndoSteps
from rules.store import backups, removals
from rules.store.database.urls import url_of
from rules.store.errors import UnusableDatabase
from rules.store.store import Store
from tests.store.playing import CHANNEL, GM, NOW, begin, every_row, referee_of


async def rows_in(file):
    async with Store(url_of(file)) as store:
        return await every_row(store)


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def execute(file, statement):
    with closing(sqlite3.connect(file)) as database, database:
        database.execute(statement)


@pytest.fixture
async def live(tmp_path):
    """A stopped bot's database at week 1, with a backup beside it from week 0."""
    async with Store(url_of(tmp_path / "live.db")) as store:
        await store.open()
        await begin(referee := referee_of(store))
        await backups.back_up(store, tmp_path / "backup.db")
        await referee.act(GM, Advance(weeks=1))
    return store.file


@pytest.fixture
def backup(live):
    return live.with_name("backup.db")


async def test_a_backup_is_one_private_file_with_every_row(store, tmp_path):
    await begin(referee_of(store))
    await backups.back_up(store, target := tmp_path / "new" / "backup.db")
    assert list(target.parent.iterdir()) == [target]
    assert [path.stat().st_mode & 0o777 for path in (target.parent, target)] == [0o700, 0o600]
    assert await rows_in(target) == await every_row(store)


async def test_a_backup_taken_during_play_holds_whole_actions(store, tmp_path):
    campaign = await begin(referee := referee_of(store))
    backing_up = asyncio.create_task(backups.back_up(store, tmp_path / "backup.db"))
    while not backing_up.done():
        await referee.act(GM, Advance(weeks=1))
        await referee.act(GM, UndoSteps(steps=1))
    await backing_up
    async with Store(url_of(tmp_path / "backup.db")) as copy:
        saved, rows = await copy.load(campaign), await every_row(copy)
    assert saved.state.bookkeeping.version == len(rows["journal"]) == len(saved.posts)


async def test_a_backup_overwrites_nothing(live, backup):
    before = contents(live.parent)
    async with Store(url_of(live)) as store:
        with pytest.raises(UnusableDatabase, match="exists already"):
            await backups.back_up(store, backup)
    assert contents(live.parent) == before


async def test_there_is_no_backup_of_a_database_that_is_not_there(tmp_path):
    async with Store(url_of(tmp_path / "absent.db")) as store:
        with pytest.raises(UnusableDatabase, match="There is no database at"):
            await backups.back_up(store, tmp_path / "backup.db")
    assert contents(tmp_path) == {}


async def test_restoring_keeps_what_it_replaces(live, backup):
    old, replaced = await rows_in(backup), await rows_in(live)
    kept = await backups.restore_file(backup, live, NOW)
    assert (await rows_in(live), await rows_in(kept)) == (old, replaced)
    assert set(contents(live.parent)) == {live, backup, kept}
    assert live.stat().st_mode & 0o777 == 0o600


async def test_restoring_replaces_a_ruined_database(live, backup):
    live.write_bytes(ruin := b"What a failing disk left" * 1000)
    kept = await backups.restore_file(backup, live, NOW)
    assert (await rows_in(live), kept.read_bytes()) == (await rows_in(backup), ruin)


async def test_restoring_on_a_new_machine_replaces_nothing(backup, tmp_path):
    assert await backups.restore_file(backup, file := tmp_path / "new" / "j.db", NOW) is None
    assert await rows_in(file) == await rows_in(backup)


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda file: file.unlink(), "There is no database at"),
        (lambda file: file.write_bytes(b""), "not a Jumpzone database"),
        (lambda file: file.write_text("name: A campaign file\n" * 50), "not a database"),
        (lambda file: file.write_bytes(file.read_bytes()[:-8192]), "malformed|damaged"),
        (lambda file: execute(file, "DROP TABLE alembic_version"), "not a Jumpzone database"),
        (lambda file: execute(file, "DROP TABLE state"), "not a Jumpzone database"),
        (lambda file: execute(file, "UPDATE alembic_version SET version_num = 'z'"), "newer"),
    ],
)
async def test_a_bad_backup_is_refused_and_nothing_changes(live, backup, spoil, reason):
    spoil(backup)
    before = contents(live.parent)
    with pytest.raises(UnusableDatabase, match=reason):
        await backups.restore_file(backup, live, NOW)
    assert contents(live.parent) == before


async def test_a_database_moves_whole_and_issues_no_old_id(live, database_url):
    async with Store(url_of(live)) as source:
        deleted = await begin(referee_of(source), replace(GM, channel=CHANNEL + 1))
        await source.delete(deleted)
        await source.set_fact("application", "7")
        await removals.record(source, [GM.guild + 1], NOW.timestamp())
        rows = await every_row(source)
    async with Store(database_url) as target:
        assert await backups.load_into(target, live) == 1
        assert await every_row(target) == rows
        referee = referee_of(target)
        assert (await referee.act(GM, UndoSteps(steps=1))).view.state.week == 0
        assert await begin(referee, replace(GM, channel=CHANNEL + 1)) > deleted


async def test_a_database_in_use_is_not_loaded_into(backup, store):
    await store.set_fact("application", "7")
    before = await every_row(store)
    with pytest.raises(UnusableDatabase, match="point DATABASE_URL at an empty one"):
        await backups.load_into(store, backup)
    assert await every_row(store) == before
