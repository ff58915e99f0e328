"""A little play through the service, for tests of what is stored."""

import random
from datetime import UTC, datetime

from sqlalchemy import select

from rules.campaign.battle import standoff
from rules.model.encounters import Choice
from rules.service import lifecycle
from rules.service.actions.gm.battles import SetUpBattle
from rules.service.actions.gm.refereeing import ForceContact
from rules.service.actions.gm.seats import Seat
from rules.service.actions.player.battles import AnswerStandoff
from rules.service.caller import Caller
from rules.service.journal import history
from rules.service.referee import Referee
from rules.store.database.tables import metadata
from tests.encounters import battle_in, standoff_in

NOW = datetime(2027, 1, 4, 12, tzinfo=UTC)
GUILD, CHANNEL = 810_000_000_000_000_001, 820_000_000_000_000_001
GM = Caller(user=830_000_000_000_000_001, guild=GUILD, channel=CHANNEL, manages_channels=True)
ADA = Caller(user=840_000_000_000_000_002, guild=GUILD, channel=CHANNEL)
BRAM = Caller(user=850_000_000_000_000_003, guild=GUILD, channel=CHANNEL)


def referee_of(store, now=NOW):
    return Referee(store, random.Random(0), lambda: now)


async def begin(referee, gm=GM):
    """The example scenario, with Ada in command of Varro Flotilla. Gives the campaign's id."""
    await lifecycle.start(referee, gm, "The Reach", example=True)
    return (await referee.act(gm, Seat(user=ADA.user, fleet="Varro Flotilla"))).view.campaign


async def engage(referee, gm=GM):
    """Open a tactical battle in the example scenario."""
    await referee.act(gm, ForceContact(fleet="Varro Flotilla", other="Carrion Pack"))
    await referee.act(gm, SetUpBattle())
    while battle := standoff_in(state := (await referee.view(gm)).state):
        side = standoff.awaited_side(state, battle)
        await referee.act(gm, AnswerStandoff(decision=battle.id, side=side, choice=Choice.FIGHT))
    assert battle_in(state)


async def export_of(referee, gm=GM):
    [file] = await history.export(referee, await referee.view(gm))
    return file.data


async def every_row(database):
    return {
        name: [
            tuple(row) for row in await database.read(select(table).order_by(*table.primary_key))
        ]
        for name, table in metadata.tables.items()
    }
