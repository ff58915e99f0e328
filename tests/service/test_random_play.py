"""Random games of the example scenario, played through the service by typed orders and buttons."""

import asyncio
import random
from dataclasses import replace
from datetime import UTC, datetime
from tempfile import TemporaryDirectory

from hypothesis import given, settings
from hypothesis import strategies as st

from bot import routing
from bot.cards import charts, forces, reports, status
from bot.cards.card import Button, Screen
from rules.campaign.turn import Turn
from rules.errors import Refusal
from rules.files.campaign import reading, syntax, writing
from rules.model.forces import Station
from rules.model.play import Mode, Operation
from rules.service import lifecycle
from rules.service.actions import battles, bridge, command, fleets, landings, refereeing, voyage
from rules.service.actions.base import Order
from rules.service.caller import Caller
from rules.service.referee import Referee
from rules.store.store import Store

STEPS = 45
GM = Caller(user=1, guild=1, channel=1, manages_channels=True)
ADA = replace(GM, user=2, manages_channels=False)


def typed_orders(state, pick):
    def any_of(table):
        return pick.choice([row.name for row in table.values()] or ["nothing"])

    own = any_of({f.id: f for f in state.fleets.values() if not state.is_npc(f)})
    fleet, ship, place = any_of(state.fleets), any_of(state.ships), any_of(state.places)
    weeks = pick.choice([1, 3, 52])
    return [
        *[(ADA, voyage.Travel(destination=place, fleet=own, weeks=weeks))] * 4,
        *[(ADA, landings.Land(fleet=own, operation=pick.choice(list(Operation))))] * 2,
        (ADA, voyage.Wait(weeks=weeks, fleet=own)),
        (ADA, voyage.Jump(system=any_of(state.systems), fleet=own)),
        (ADA, voyage.Intercept(target=fleet, fleet=own)),
        (ADA, battles.Battle(target=fleet, fleet=own, mode=pick.choice(list(Mode)))),
        (ADA, fleets.Split(ships=ship)),
        (ADA, fleets.Merge(other=fleet, fleet=own)),
        (ADA, fleets.Transfer(ship=ship, to=own)),
        (ADA, fleets.Restock(fleet=own)),
        (
            ADA,
            bridge.TakeStation(station=pick.choice(list(Station)), user=2, fields={"name": "Ada"}),
        ),
        (GM, voyage.Travel(destination=place, fleet=fleet)),
        (GM, refereeing.ForceContact(fleet=fleet, other=own)),
        (GM, refereeing.TakeDefault()),
    ]


def targets(card):
    for control in card.controls:
        for each in [control] if isinstance(control, Button) else control.options[:25]:
            custom_id = routing.encode(123_456, each.target)
            assert len(custom_id) <= 100
            assert routing.decode(custom_id) == (123_456, each.target)
            yield each.target


def game_of(state):
    """What undo and export must keep: all but the bookkeeping."""
    return replace(state, desk=None, drafts={}, members={})


def troops(state):
    aboard = [item for ship in state.ships.values() for item in ship.manifest]
    landed = [item for place in state.places.values() for _, item in place.ground]
    return sum(item.amount for item in aboard + landed if item.kind == "troops")


def check_conservation(before, after, events):
    housed = [ship for fleet in after.fleets.values() for ship in fleet.ships] + list(after.wrecks)
    assert sorted(housed) == sorted(after.ships) == sorted(before.ships)
    had_losses = any(event.text.startswith("Lost") for event in events)
    assert troops(after) <= troops(before) if had_losses else troops(after) == troops(before)


def check_export(state):
    text = syntax.dump(writing.describe(state)).decode()
    turn = Turn(state, random.Random(0))
    reading.load(turn, syntax.parse(text, "export.yaml"))
    assert game_of(turn.finish()) == game_of(replace(state, engagement=state.grid))


def check_secrets(truth, view):
    seen = {row.name for row in (*view.state.fleets.values(), *view.state.ships.values())}
    hidden = {row.name for row in (*truth.fleets.values(), *truth.ships.values())} - seen
    cards = [status.status_card(view), forces.supplies_card(view)]
    cards += [charts.map_card(view, system) for system in view.state.systems.values()]
    shown = " ".join(line.text for card in cards for panel in card.panels for line in panel.lines)
    shown += repr((view.state.fleets, view.state.ships, view.state.header))
    assert [name for name in hidden if name in shown and not any(name in s for s in seen)] == []


async def play(referee, pick):
    await lifecycle.start(referee, GM, "Random", example=True)
    for name in ("Varro Flotilla", "Home Guard"):
        await referee.act(GM, command.Seat(user=ADA.user, fleet=name))
    for step in range(STEPS):
        before, view = (await referee.view(GM)).state, await referee.view(ADA)
        buttons = [(ADA, target) for target in targets(status.status_card(view))]
        is_pressing = buttons and pick.random() < (0.85 if before.is_mid_encounter else 0.4)
        caller, order = pick.choice(buttons if is_pressing else typed_orders(before, pick))
        try:
            if isinstance(order, Screen):
                order = pick.choice([None, *targets(await order.show(referee, view))])
            if not isinstance(order, Order):
                continue
            receipt = await referee.act(caller, order)
        except Refusal:
            assert (await referee.view(GM)).state == before
            continue
        after = (await referee.view(GM)).state
        assert receipt.events
        list(targets(reports.private_card(receipt.view, receipt.events)))
        [entry] = await referee.store.entries(view.campaign, up_to=after.desk.version, limit=1)
        check_conservation(before, after, entry.events)
        check_secrets(after, await referee.view(ADA))
        if step % 5 == 0 and game_of(after) != game_of(before):
            assert game_of((await referee.undo(GM, 1)).view.state) == game_of(before)
            assert game_of((await referee.redo(GM)).view.state) == game_of(after)
            assert game_of((await referee.store.load(view.campaign)).state) == game_of(after)
            check_export(after)


@settings(max_examples=12)
@given(st.integers(0, 1_000_000))
def test_random_play_conserves_undoes_exports_and_keeps_secrets(seed):
    async def run(folder):
        store = Store(f"sqlite:///{folder}/game.db")
        await store.open()
        try:
            now = datetime(2026, 1, 1, tzinfo=UTC)
            await play(Referee(store, random.Random(seed), lambda: now), random.Random(seed))
        finally:
            await store.close()

    with TemporaryDirectory() as folder:
        asyncio.run(run(folder))
