"""Random games of the example scenario, played through the service by typed orders and buttons."""

import asyncio
import random
from dataclasses import replace
from datetime import UTC, datetime
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.cards import reports
from bot.cards.campaign import status
from bot.cards.campaign.forces.supplies import supplies_card
from bot.cards.campaign.travel import maps
from bot.cards.card import Button, Screen
from bot.messages import button_ids
from rules.campaign.redaction import redact
from rules.campaign.rulings.prompts import open_prompts
from rules.campaign.time import waiting
from rules.campaign.transaction import Transaction
from rules.errors import Refusal
from rules.events.campaign.fates import LostAboard
from rules.events.campaign.landing import LoadLost
from rules.files.campaign import reading, syntax, writing
from rules.model.encounters import Mode, Operation
from rules.model.forces import Condition, Relation, Stance, Station
from rules.model.geography import Cargo, Item
from rules.service import lifecycle
from rules.service.actions.base import Order
from rules.service.actions.gm import battles as gm_battles
from rules.service.actions.gm import refereeing
from rules.service.actions.gm.edits import cargo, forces, sheets, world
from rules.service.actions.gm.seats import Seat, Unseat
from rules.service.actions.player import battles, bridge, fleets, landings, travel, weeks
from rules.service.caller import Caller
from rules.service.journal.undoing import Redo
from rules.service.reader import Reader
from rules.service.referee import Referee
from rules.store.store import Store
from tests.undoing import undo_surely

STEPS = 60
GM = Caller(user=1, guild=1, channel=1, manages_channels=True)
ADA = replace(GM, user=2, manages_channels=False)
RIVAL = replace(ADA, user=3)
CHANGE_THE_COUNT = (
    forces.AddShip,
    forces.RemoveShip,
    forces.RemoveFleet,
    cargo.AddItem,
    world.RemoveFaction,
    world.RemovePlace,
)


class Names:
    """Picks names from the whole truth, so that players also ask for what they cannot see."""

    def __init__(self, state, pick):
        self.state, self.pick = state, pick

    def among(self, rows):
        return self.pick.choice([row.name for row in rows] or ["nothing"])

    def __call__(self, table):
        return self.among(getattr(self.state, table).values())

    def one(self, options):
        return self.pick.choice(list(options))

    def item(self, options):
        return dict([self.one(options.items())])


def captains_orders(name, caller):
    state = name.state
    held = [f for f in state.fleets.values() if state.member_of(caller.user) in f.captains]
    own, fleet, ship = name.among(held), name("fleets"), name("ships")
    near = name.among(f for f in state.fleets.values() if any(f.at == h.at for h in held))
    span = name.one([1, 3, 52])
    return [
        *[travel.Travel(destination=name("places"), fleet=own, weeks=span)] * 4,
        *[landings.Land(fleet=own, operation=name.one(Operation))] * 2,
        *[battles.StartBattle(target=near, fleet=own, mode=name.one(Mode))] * 2,
        weeks.WaitWeeks(weeks=span, fleet=own),
        travel.Jump(system=name("systems"), fleet=own),
        travel.Intercept(target=fleet, fleet=own),
        fleets.Split(ships=name.among(state.ships_of(*held))),
        fleets.Merge(other=near, fleet=own),
        fleets.Transfer(ship=ship, to=own),
        fleets.Tow(wreck=ship, fleet=own),
        fleets.Restock(fleet=own),
        bridge.TakeStation(station=name.one(Station), user=caller.user, name="Oda"),
    ]


def referees_orders(name):
    fleet = name("fleets")
    return [
        *[refereeing.ForceContact(fleet=fleet, other=name("fleets"))] * 3,
        travel.Travel(destination=name("places"), fleet=fleet),
        landings.Land(fleet=fleet, operation=Operation.BOMBARD),
        refereeing.Advance(weeks=name.one([1, 52])),
        refereeing.TakeDefault(),
    ]


def edits(name):
    fleet, ship, place, faction = map(name, ("fleets", "ships", "places", "factions"))
    new, yes = f"New {name.pick.randrange(1000):03}", name.one([True, False])
    of_fleet = {"at": place, "faction": faction, "stance": name.one(Stance)}
    of_ship = {"condition": name.one(Condition), "station": yes, "stores": 0}
    of_place = {"faction": faction, "ask": yes, "inside": name("places"), "defences_disabled": yes}
    vitals = {"morale": 0, "population": 0, "hull": 0}
    return [
        *[forces.EditFleet(fleet=fleet, **name.item(of_fleet))] * 2,
        *[forces.EditShip(ship=ship, edit=forces.ShipEdit(**name.item(of_ship)))] * 2,
        forces.EditShip(ship=ship, fleet=fleet),
        *[world.EditPlace(place=place, edit=world.PlaceEdit(**name.item(of_place)))] * 2,
        sheets.EditSheet(ship=ship, **name.item(vitals)),
        gm_battles.RemoveFromBattle(ship=ship),
        gm_battles.SetUpBattle(silent=ship),
        forces.AddFleet(faction=faction, at=place, name=f"{new} Fleet"),
        forces.AddShip(fleet=fleet, name=f"{new} Ship"),
        forces.RemoveShip(ship=ship),
        forces.RemoveFleet(fleet=fleet),
        forces.RevealFleet(fleet=fleet, revealed=yes),
        cargo.AddItem(ship=ship, item=Item(name="Levy", kind=Cargo.TROOPS, amount=95)),
        world.SetRelation(faction=faction, other=name("factions"), relation=name.one(Relation)),
        world.EditFaction(faction=faction, player=yes),
        world.RemoveFaction(faction=faction),
        world.SetDistance(place=place, to=name("places"), weeks=name.one([None, 0, 1, 4])),
        world.RemovePlace(place=place),
        Seat(user=ADA.user, fleet=fleet),
        Unseat(user=RIVAL.user),
    ]


def targets(card):
    for control in card.controls:
        for each in [control] if isinstance(control, Button) else control.options[:25]:
            custom_id = button_ids.encode(123_456, each.target)
            assert len(custom_id) <= 100
            assert button_ids.decode(custom_id) == (123_456, each.target)
            yield each.target


def game_of(state):
    """What undo and export must keep: all but the bookkeeping."""
    return replace(state, bookkeeping=None, drafts={}, members={})


def troops(state):
    aboard = [item for ship in state.ships.values() for item in ship.manifest]
    landed = [item for place in state.places.values() for _, item in place.ground]
    return sum(item.amount for item in aboard + landed if item.kind == "troops")


def check_conservation(before, after, events):
    assert after.ships.keys() == before.ships.keys()
    had_losses = any(isinstance(event, LostAboard | LoadLost) for event in events)
    assert troops(after) <= troops(before) if had_losses else troops(after) == troops(before)


def check_sound(state):
    housed = [ship for fleet in state.fleets.values() for ship in fleet.ships] + list(state.wrecks)
    assert sorted(housed) == sorted(state.ships)
    for fleet in state.fleets.values():
        officers = [o.member for ship in state.ships_of(fleet) for o in state.bridge(ship)[0]]
        assert {*fleet.captains, *officers} <= {*state.factions[fleet.faction].members}


def check_no_dead_end(view):
    """Whatever stops the clock offers the GM a button, and has a default that works."""
    if view.state.is_mid_encounter:
        assert status.status_card(view).controls
        assert len(view.waits) == len(view.state.encounters)
        for wait in view.waits:
            waiting.take_default(Transaction(view.state, random.Random(0)), wait)


def check_export(state):
    text = syntax.dump(writing.describe(state)).decode()
    turn = Transaction(state, random.Random(0))
    reading.load(turn, syntax.parse(text, "export.yaml"))
    # A file holds no replay, no survey that is yet to be kept, no prompt that play has overtaken,
    # and no seat that a mutiny took.
    prompts = {prompt.id: replace(prompt, captains=()) for prompt in open_prompts(state)}
    header = replace(state.header, survey=None)
    expected = replace(state, header=header, past_battles={}, gm_prompts=prompts)
    imported = turn.finish()
    assert game_of(replace(imported, header=replace(imported.header, survey=None))) == game_of(
        expected
    )


def check_secrets(truth, view):
    assert view.state == redact(truth, view.viewer)
    seen = {row.name for row in (*view.state.fleets.values(), *view.state.ships.values())}
    hidden = {row.name for row in (*truth.fleets.values(), *truth.ships.values())} - seen
    cards = [status.status_card(view), supplies_card(view)]
    cards += [maps.map_card(view, system) for system in view.state.systems.values()]
    shown = " ".join(line.text for card in cards for panel in card.panels for line in panel.lines)
    shown += repr((view.state.fleets, view.state.ships, view.state.header))
    assert [name for name in hidden if name in shown and not any(name in s for s in seen)] == []


def check_refusal(truth, view, order, refusal):
    hidden = [
        row.name
        for table in ("fleets", "ships")
        for key, row in getattr(truth, table).items()
        if key not in getattr(view.state, table)
    ]
    known = repr((order, view.state))
    assert [name for name in hidden if name in str(refusal) and name not in known] == []


async def play(referee, pick, *, has_rival, is_edited):
    await lifecycle.start(referee, GM, "Random", example=True)
    seats = [(ADA, "Varro Flotilla"), (ADA, "Home Guard")]
    seats += [(RIVAL, "Carrion Pack"), (RIVAL, "Gallows Watch")] * has_rival
    for player, fleet in seats:
        await referee.act(GM, Seat(user=player.user, fleet=fleet, is_confirmed=True))
    for step in range(STEPS):
        caller = pick.choice([GM, *(player for player, _ in seats)])
        before, view = (await referee.view(GM)).state, await referee.view(caller)
        name = Names(before, pick)
        buttons = list(targets(status.status_card(view)))
        if is_edited and pick.random() < 0.3:
            caller, order = GM, pick.choice(edits(name))
        elif buttons and pick.random() < (0.85 if before.is_mid_encounter else 0.4):
            order = pick.choice(buttons)
        else:
            order = name.one(
                referees_orders(name) if caller is GM else captains_orders(name, caller)
            )
        try:
            if isinstance(order, Screen):
                shown = await order.show(view, Reader(referee, view))
                order = pick.choice([None, *targets(shown)])
            if not isinstance(order, Order):
                continue
            receipt = await referee.act(caller, order)
        except Refusal as refusal:
            check_refusal(before, await referee.view(caller), order, refusal)
            assert (await referee.view(GM)).state == before
            continue
        after = (await referee.view(GM)).state
        list(targets(reports.private_card(receipt.view, receipt.events)))
        [entry] = await referee.store.entries(
            view.campaign, up_to=after.bookkeeping.version, limit=1
        )
        assert receipt.events
        if not isinstance(order, CHANGE_THE_COUNT):
            check_conservation(before, after, entry.events)
        check_sound(after)
        check_no_dead_end(await referee.view(GM))
        check_secrets(after, await referee.view(pick.choice([ADA, RIVAL])))
        if step % 5 == 0 and game_of(after) != game_of(before):
            assert game_of((await undo_surely(referee, GM, 1)).view.state) == game_of(before)
            assert game_of((await referee.act(GM, Redo())).view.state) == game_of(after)
            assert game_of((await referee.store.load(view.campaign)).state) == game_of(after)
            check_export(after)


@pytest.mark.parametrize("is_edited", [False, True])
@pytest.mark.parametrize("has_rival", [False, True])
@settings(max_examples=4)
@given(st.integers(0, 1_000_000))
def test_random_play_conserves_undoes_exports_and_keeps_secrets(has_rival, is_edited, seed):
    async def run(folder):
        store = Store(f"sqlite:///{folder}/game.db")
        await store.open()
        try:
            now = datetime(2026, 1, 1, tzinfo=UTC)
            referee = Referee(store, random.Random(seed), lambda: now)
            await play(referee, random.Random(seed), has_rival=has_rival, is_edited=is_edited)
        finally:
            await store.close()

    with TemporaryDirectory() as folder:
        asyncio.run(run(folder))
