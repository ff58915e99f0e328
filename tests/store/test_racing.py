"""Two processes on one database."""

import asyncio
import multiprocessing
import sqlite3
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing

from rules.model.geography import Item
from rules.service.actions.gm.edits.cargo import AddItem
from rules.store.store import Store
from tests.store.playing import GM, begin, referee_of

ACTIONS = 30


async def _stow(database_url, cargo, barrier):
    async with Store(database_url) as store:
        await store.open()
        referee, stowed = referee_of(store), []
        for number in range(ACTIONS):
            await referee.view(GM)
            barrier.wait(60)  # Both now write on top of what they have cached.
            stowed.append(name := f"{cargo} {number}")
            await referee.act(GM, AddItem(ship="Old Tom", item=Item(name=name)))
        return stowed


async def _open(database_url, barrier):
    async with Store(database_url) as store:
        barrier.wait(60)
        await store.open()
        return await store.revision()


def _run(job, *arguments):
    return asyncio.run(job(*arguments))


async def race(job, *argument_lists):
    context, loop = multiprocessing.get_context("spawn"), asyncio.get_running_loop()
    with context.Manager() as manager, ProcessPoolExecutor(2, context) as pool:
        barrier = manager.Barrier(2)
        return await asyncio.gather(
            *(loop.run_in_executor(pool, _run, job, *each, barrier) for each in argument_lists)
        )


async def test_two_processes_racing_on_one_campaign_lose_no_update(store, database_url):
    campaign = await begin(referee_of(store))
    before = await store.load(campaign)
    salt, iron = await race(_stow, (database_url, "Salt"), (database_url, "Iron"))
    after = await store.load(campaign)
    [ship] = [ship for ship in after.state.ships.values() if ship.name == "Old Tom"]
    assert sorted(item.name for item in ship.manifest) == sorted(salt + iron)
    assert after.state.bookkeeping.version == before.state.bookkeeping.version + 2 * ACTIONS


async def test_two_processes_can_set_up_one_database_at_once(database_url):
    first, second = await race(_open, (database_url,), (database_url,))
    assert first == second is not None


async def test_a_new_file_is_set_up_once_another_writer_lets_go(tmp_path):
    path = tmp_path / "jumpzone.db"
    store = Store(f"sqlite:///{path}")
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        asyncio.get_running_loop().call_later(0.3, other.execute, "ROLLBACK")
        await store.open()
    await store.close()
    with closing(sqlite3.connect(path)) as later:
        assert later.execute("PRAGMA journal_mode").fetchone() == ("wal",)
