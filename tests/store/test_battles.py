"""What a tactical battle saves, and battles that the first release saved."""

import shutil
from dataclasses import replace
from pathlib import Path

from sqlalchemy import Text, func, select, type_coerce

from rules.model.combatant import Heading
from rules.service.actions.gm.battles import EndBattle, PlaceShip
from rules.service.actions.gm.refereeing import TakeDefault
from rules.service.journal.undoing import Redo, UndoSteps
from rules.store import backups
from rules.store.database.tables import journal
from tests.encounters import battle_in
from tests.store.fixtures.make import IN_BATTLE
from tests.store.playing import CHANNEL, GM, begin, engage, referee_of


async def truth(referee, gm=GM):
    return replace((await referee.view(gm)).state, bookkeeping=None)


async def test_an_order_saves_only_the_rows_that_it_changed(store):
    campaign = await begin(referee := referee_of(store))
    await engage(referee)
    receipt = await referee.act(
        GM, PlaceShip(ship="Patient Creditor", x=50, y=0, heading=Heading.N)
    )
    _, previous = await store.reversal(campaign, receipt.view.state.bookkeeping.version)
    assert previous.text.count('"combatants"') == 1
    assert '"sheet"' not in previous.text


async def test_a_whole_battle_is_stored_small_and_undone_step_by_step(store):
    await begin(referee := referee_of(store))
    await engage(referee)
    states = []
    while (state := await truth(referee)).battles:
        states.append(state)
        await referee.act(GM, TakeDefault())
    columns = (journal.c.entry, journal.c.previous)
    [stored] = await store.read(
        select(*(func.sum(func.length(type_coerce(column, Text))) for column in columns))
    )
    # Ten ships a side take some 200 orders, in 1 MB.
    assert sum(stored) / len(states) < 5000
    for state in reversed(states):
        await referee.act(GM, UndoSteps(steps=1))
        assert await truth(referee) == state


async def test_undo_through_a_first_release_battle_gives_each_ship_its_old_sheet(store, tmp_path):
    old = shutil.copy(Path(__file__).with_name("fixtures") / "0.1.0.sqlite", tmp_path)
    await backups.load_into(store, Path(old))
    referee, fresh = referee_of(store), replace(GM, channel=CHANNEL + 99)
    await begin(referee, fresh)

    async def sheets(gm):
        """Less their guns, which the templates have changed since and no battle does."""
        ships = (await truth(referee, gm)).ships.values()
        return {ship.name: replace(ship.sheet, weapons=()) for ship in ships if ship.name in fought}

    opened = await truth(referee, IN_BATTLE)
    fought = {ship.name for ship in battle_in(opened).ships.values()}
    assert await sheets(IN_BATTLE) != await sheets(fresh)
    await referee.act(IN_BATTLE, EndBattle())
    await referee.act(IN_BATTLE, UndoSteps(steps=1))
    steps = 0
    while battle_in(await truth(referee, IN_BATTLE)):
        await referee.act(IN_BATTLE, UndoSteps(steps=1))
        steps += 1
    assert (await truth(referee, IN_BATTLE)).standoffs
    assert await sheets(IN_BATTLE) == await sheets(fresh)
    for _ in range(steps):
        await referee.act(IN_BATTLE, Redo())
    assert await truth(referee, IN_BATTLE) == opened
