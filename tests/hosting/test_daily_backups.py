from datetime import date

import pytest

from bot.hosting.backups import back_up_once_a_day, dailies
from rules.store.errors import UnusableDatabase
from rules.store.store import Store


def names(files):
    return sorted(file.name for file in files)


async def test_one_is_made_a_day_and_only_the_oldest_dailies_go(store, tmp_path):
    (folder := tmp_path / "backups").mkdir()
    (folder / "jumpzone-2026-12-01-120000.db").touch()  # From `jumpzone backup`.
    (folder / "jumpzone-abandoned.partial").touch()
    for day in (1, 2, 3, 3, 3):
        await back_up_once_a_day(store, folder, 2, date(2027, 1, day))
    assert names(folder.iterdir()) == [
        "jumpzone-2026-12-01-120000.db",
        "jumpzone-daily-2027-01-02.db",
        "jumpzone-daily-2027-01-03.db",
    ]


async def test_a_damaged_database_pushes_out_no_good_backup(campaign, sqlite_url, tmp_path):
    folder = tmp_path / "backups"
    async with Store(sqlite_url) as store:
        await back_up_once_a_day(store, folder, 1, date(2027, 1, 1))
        whole = store.file.read_bytes()
        store.file.write_bytes(whole[:8192].ljust(len(whole), b"\xff"))
        with pytest.raises(UnusableDatabase):
            await back_up_once_a_day(store, folder, 1, date(2027, 1, 2))
    assert names(dailies(folder)) == names(folder.iterdir()) == ["jumpzone-daily-2027-01-01.db"]
