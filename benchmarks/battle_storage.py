"""What a fought-out tactical battle adds to the database, with every order undoable.

Run with `uv run python -m benchmarks.battle_storage`. A player flies each ship of one side by
hand, with a move and a volley or an ended turn, against the autopilot.
"""

import asyncio
import random
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml

from rules.errors import Refusal
from rules.model.battle import BattleState
from rules.model.encounters import Choice, Mode
from rules.service import lifecycle
from rules.service.actions.imports.import_campaign import ImportFile
from rules.service.actions.player import battles
from rules.service.actions.player.battle_permissions import PlayerOrder
from rules.service.actions.player.tactics import Command
from rules.service.caller import Caller
from rules.service.referee import Referee
from rules.store.store import Store
from rules.tactical import orders
from rules.tactical.autopilot import pilot
from rules.tactical.redaction import known_to
from rules.tactical.ship import stats

TARGETS = {10: 1, 30: 5}  # Ships a side, and megabytes.
SEEDS = range(2)
GM = Caller(user=1, guild=1, channel=1, manages_channels=True)


def campaign_file(ships: int) -> bytes:
    fleets = [
        {
            "name": faction,
            "faction": faction,
            "at": "Gate",
            "ships": [{"name": f"{faction} {number}"} for number in range(ships)],
        }
        for faction in ("Varro", "Maw")
    ]
    factions = [{"name": "Varro", "player": True}, {"name": "Maw", "hostile": ["Varro"]}]
    systems = [{"name": "Cinder", "places": [{"name": "Gate"}]}]
    return yaml.safe_dump({"factions": factions, "systems": systems, "fleets": fleets}).encode()


def orders_to_try(battle: BattleState) -> list[PlayerOrder]:
    if battle.questions:
        return [orders.AnswerDemand(ship=battle.questions[0].ship, surrender=False)]
    ship = battle.ships[battle.acting or 0]
    if stats.must_move(ship):
        return [pilot.best_move(known_to(battle, ship), ship, plain=True)]
    return [orders.Fire(ship=ship.id), orders.EndTurn(ship=ship.id)]


async def fight(referee: Referee, ships: int) -> int:
    """Fight a battle to its end, and give the number of orders."""
    await lifecycle.start(referee, GM, "Bench")
    await referee.act(GM, ImportFile(data=campaign_file(ships), filename="bench.yaml"))
    opening = battles.StartBattle(target="Maw", mode=Mode.TACTICAL)
    [key] = (await referee.act(GM, opening)).view.state.standoffs
    answer = battles.AnswerStandoff(decision=key, side=0, choice=Choice.FIGHT)
    state, given = (await referee.act(GM, answer)).view.state, 0
    while key in state.battles:
        battle = state.battle(key)
        commands = [Command.of(battle, order) for order in orders_to_try(battle)]
        try:
            receipt = await referee.act(GM, commands[0])
        except Refusal:  # No gun bears.
            receipt = await referee.act(GM, commands[-1])
        state, given = receipt.view.state, given + 1
    return given


async def fight_in(path: Path, ships: int, seed: int) -> int:
    async with Store(f"sqlite:///{path}") as store:
        await store.open()
        return await fight(Referee(store, random.Random(seed), lambda: datetime.now(UTC)), ships)


def measure(path: Path, ships: int, seed: int) -> tuple[int, float]:
    given = asyncio.run(fight_in(path, ships, seed))
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return given, path.stat().st_size / 1e6


def main() -> None:
    print(f"{'ships a side':<14}{'seed':>5}{'orders':>8}{'file MB':>9}{'target':>8}")
    for ships, target in TARGETS.items():
        for seed in SEEDS:
            with TemporaryDirectory() as folder:
                given, size = measure(Path(folder, "battle.db"), ships, seed)
            print(f"{ships:<14}{seed:>5}{given:>8}{size:>9.2f}{target:>8}", flush=True)


if __name__ == "__main__":
    main()
