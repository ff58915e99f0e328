"""Stored JSON of format 1, as it is read, first written to, and copied about."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from alembic.script import ScriptDirectory
from sqlalchemy import select

from rules.campaign.transaction import Transaction
from rules.files.campaign.checking import check
from rules.files.campaign.syntax import parse
from rules.model.base import adapter
from rules.model.first_release import implied_sheet
from rules.model.forces import Ship
from rules.service import lifecycle
from rules.service.actions.gm.refereeing import TakeDefault
from rules.service.actions.imports.import_campaign import ImportFile
from rules.service.actions.imports.import_ship import AcceptShip
from rules.service.actions.imports.spreadsheets import ConfirmSpreadsheet
from rules.service.actions.player.landings import Descend
from rules.service.journal.undoing import Redo, UndoSteps
from rules.store import backups
from rules.store.database import schema
from rules.store.database.tables import state
from rules.store.database.urls import url_of
from rules.store.errors import Conflict
from rules.store.store import Store
from rules.store.upgrades import FORMAT, upgrade_rows
from tests.store.fixtures.make import IN_BATTLE
from tests.store.playing import GM, NOW, every_row, export_of, referee_of
from tests.undoing import undo_surely

FIGHTING = 2  # The id of the campaign that is in a tactical battle.


@pytest.fixture
def old(tmp_path):
    return shutil.copy(Path(__file__).with_name("fixtures") / "0.1.0.sqlite", tmp_path / "old.db")


def run(file, statement):
    with closing(sqlite3.connect(file)) as connection, connection:
        return connection.execute(statement).fetchall()


def test_each_stored_format_has_a_migration():
    """Without one, no backup is made, and an older release would open the database."""
    scripts = ScriptDirectory(schema.MIGRATIONS).walk_revisions()
    assert max(getattr(script.module, "stored_format", 1) for script in scripts) == FORMAT


async def test_opening_keeps_a_copy_and_reading_changes_no_row(old, tmp_path):
    rows = run(old, "SELECT * FROM state")
    async with Store(url_of(old)) as store:
        await store.open()
        assert (await store.load(FIGHTING)).is_upgraded
    [copy] = tmp_path.glob("old.db-before-*")
    assert run(copy, "SELECT * FROM alembic_version") == [("0001",)]
    assert run(copy, "SELECT * FROM state") == run(old, "SELECT * FROM state") == rows


async def test_the_first_commit_rewrites_one_campaign_and_undo_crosses_it(old, store):
    await backups.load_into(store, old)
    referee, others = referee_of(store), select(state).where(state.c.campaign != FIGHTING)
    before, untouched = (await store.load(FIGHTING)).state, await store.read(others)
    await referee.act(IN_BATTLE, TakeDefault())
    loaded = await store.load(FIGHTING)
    assert not loaded.is_upgraded
    assert loaded == await referee.sessions.peek(FIGHTING)
    assert await store.read(others) == untouched

    await referee_of(store).act(IN_BATTLE, UndoSteps(steps=1))
    assert game_of((await store.load(FIGHTING)).state) == game_of(before)
    await referee_of(store).act(IN_BATTLE, UndoSteps(steps=3))
    assert game_of((await store.load(FIGHTING)).state) != game_of(before)
    await referee_of(store).act(IN_BATTLE, Redo())
    assert game_of((await store.load(FIGHTING)).state) == game_of(before)


def game_of(campaign):
    return replace(campaign, bookkeeping=None)


async def test_of_two_writers_that_both_upgraded_the_second_changes_nothing(old, store):
    await backups.load_into(store, old)
    stale, late = await store.load(FIGHTING), referee_of(store)
    await late.view(IN_BATTLE)
    await referee_of(store).act(IN_BATTLE, TakeDefault())
    rows = await every_row(store)
    with pytest.raises(Conflict):
        await referee_of(store).sessions.commit(stale, Transaction(stale.state, None), NOW, None)
    assert await every_row(store) == rows
    await late.act(IN_BATTLE, TakeDefault())
    version = (await store.load(FIGHTING)).state.bookkeeping.version
    assert version == stale.state.bookkeeping.version + 2


async def test_a_backup_of_mixed_formats_restores_as_it_was(old, store, tmp_path):
    await backups.load_into(store, old)
    await referee_of(store).act(IN_BATTLE, TakeDefault())
    await backups.back_up(store, tmp_path / "backup.db")
    await backups.restore_file(tmp_path / "backup.db", tmp_path / "restored.db", NOW)
    async with Store(url_of(tmp_path / "restored.db")) as restored:
        await restored.open()
        for campaign in await store.homes():
            assert await restored.load(campaign) == await store.load(campaign)


async def test_an_open_landing_goes_on_with_its_character_and_troops(old, store):
    load = [
        [17, {"name": "Lady Varro", "kind": "character", "amount": 1}],
        [17, {"name": "Household Guard", "kind": "troops", "amount": 800}],
    ]
    landing = {"id": 49, "fleet": 20, "place": 8, "operation": "land", "load": load}
    landing |= {"stage": "descend", "loss_die": 0, "percent_lost": 0}
    header = f"json_set(data, '$.landing', json('{json.dumps(landing)}'), '$.standoff', null)"
    run(old, f"UPDATE state SET data = {header} WHERE kind = 'header' AND campaign = 1")
    run(old, "DELETE FROM state WHERE kind = 'drafts'")  # The landing has its id.
    await backups.load_into(store, old)
    landed = (await referee_of(store).act(GM, Descend(decision=49, goes=True))).view.state
    assert not landed.landings
    assert {item.name: item.amount for _, item in landed.places[8].ground}[
        "Household Guard"
    ] == 1000
    assert "Lady Varro" in [each.name for each in landed.characters.values() if each.place == 8]


async def test_a_ship_and_a_roster_that_waited_for_a_press_are_added(old, store):
    """A draft's text is JSON of its own, which the pinned shape does not cover."""
    sheet = implied_sheet(False) | {"speed": 9}
    account = {
        key: [] for key in ("read", "converted", "assumed", "questions", "warnings", "unused")
    }
    ship = {"name": "Kestrel", "sheet": sheet, "warp": None, **account}
    rows = [{"name": "Jackal", "fleet": "Gallows Watch", "ship_class": "raider"}]
    roster = {
        "table": {"rows": rows, "assumed": [], "unused": []},
        "filename": "r.csv",
        "system": None,
    }
    for key, kind, text in ((1001, "ship", ship), (1002, "roster", roster)):
        draft = {"id": key, "member": 1, "kind": kind, "text": json.dumps(text), "target": 20}
        run(old, f"INSERT INTO state VALUES (1, 'drafts', {key}, '{json.dumps(draft)}')")
    run(old, "UPDATE state SET data = json_set(data, '$.standoff', null) WHERE kind = 'header'")
    await backups.load_into(store, old)
    await referee_of(store).act(GM, AcceptShip(draft=1001))
    view = (await referee_of(store).act(GM, ConfirmSpreadsheet(draft=1002))).view
    assert view.ship("Kestrel").sheet.speed == 9
    assert view.fleet_of(view.ship("Jackal")).name == "Gallows Watch"


def test_what_format_1_exported_out_of_bounds_imports():
    text = Path(__file__).with_name("fixtures").joinpath("0.1.0.yaml").read_text(encoding="utf-8")
    text = re.sub(r"detection: \d+", "detection: 15", text).replace("Europe/London", "localtime")
    opened = check(text, "campaign.yaml").state
    assert opened.header.reminders.schedule.zone == "UTC"
    assert {ship.sheet.detection for ship in opened.ships.values() if ship.sheet} == {14}


async def test_what_format_1_saved_out_of_bounds_opens_undoes_and_exports(old):
    for kind, key, wrong in (
        ("header", "$.week", 1_000_001),
        ("header", "$.reminders.schedule.zone", "'localtime'"),
        ("ships", "$.sheet.detection", 15),
    ):
        run(
            old,
            f"UPDATE state SET data = json_replace(data, '{key}', {wrong}) WHERE kind = '{kind}'",
        )
    run(old, """UPDATE journal SET previous = replace(previous, 'Europe/London', 'localtime')""")
    run(old, "UPDATE journal SET entry = json_replace(entry, '$.events[0].week', 1000001)")
    async with Store(url_of(old)) as store:
        await store.open()
        referee = referee_of(store)
        opened = (await referee.view(GM)).state
        assert (opened.week, opened.header.reminders.schedule.zone) == (1_000_000, "UTC")
        assert {ship.sheet.detection for ship in opened.ships.values() if ship.sheet} == {14}

        elsewhere = replace(GM, channel=1)
        await lifecycle.start(referee, elsewhere, "Copy")
        file = ImportFile(data=await export_of(referee), filename="campaign.yaml")
        assert (await referee.act(elsewhere, file)).view.state.header == opened.header
        assert (await undo_surely(referee, GM, 100)).view.state.week == 0


@pytest.mark.parametrize(
    ("station", "guns"),
    [(False, [("1d10+4", 4)] * 2), (True, [("1d10+4", 4), ("1d10+4", 4), ("1d10+4", 3)])],
)
def test_a_ship_with_no_sheet_keeps_the_guns_that_it_had(station, guns):
    stored = {"id": 3, "name": "Bare", "station": station, "sheet": None}
    stored |= {"manifest": [], "officers": []}
    row = upgrade_rows({("ships", 3): dict(stored)}, 1, {})["ships", 3]
    fleet = {"name": "Pack", "faction": "Maw", "at": "Pale", "ships": [stored]}
    exported = parse(json.dumps({"format": 1, "fleets": [fleet]}), "campaign.json")
    for ship in (adapter(Ship).validate_json(json.dumps(row)), exported.fleets[0].ships[0]):
        assert [(gun.damage, gun.crit) for gun in ship.sheet.weapons] == guns
