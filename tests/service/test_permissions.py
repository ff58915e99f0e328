"""Every action is tried by someone who should not be able to use it."""

import random
from importlib import import_module
from inspect import getmembers, isabstract, isclass
from pkgutil import walk_packages

import pytest

from rules.campaign.battle import standoff
from rules.campaign.characters.whereabouts import put_aboard
from rules.campaign.forces import seats
from rules.campaign.forces.fleets import set_adrift
from rules.errors import NotAllowed
from rules.events.edits import EditRemark
from rules.model.base import value
from rules.model.changes import Offer
from rules.model.characters import Character
from rules.model.combatant import Standing
from rules.model.drafts import Draft
from rules.model.encounters import Choice, Landing, Mode, Operation
from rules.model.forces import Condition, Station
from rules.service import actions
from rules.service.actions.base import Action, Order, PlayerAction, Request, carry_out
from rules.service.actions.gm.edits.forces import RevealFleet
from rules.service.actions.imports import drafts, import_ship
from rules.service.actions.permissions import OwnFleet
from rules.service.actions.player import (
    battle_permissions,
    battles,
    bridge,
    captains,
    characters,
    fleets,
    landings,
    offers,
    tactics,
    travel,
    weeks,
)
from rules.service.caller import Caller
from rules.service.view import View
from rules.tactical import orders
from tests.store import playing
from tests.world import FACTIONS, Game, fleet

ADA, RIVAL, STRANGER = (Caller(user=user, guild=1, channel=1) for user in (1, 2, 3))
ORDERS = {
    kind
    for module in walk_packages(actions.__path__, f"{actions.__name__}.")
    for _, kind in getmembers(import_module(module.name), isclass)
    if issubclass(kind, Order) and not isabstract(kind)
}
PLAYERS_ACTIONS = {kind for kind in ORDERS if issubclass(kind, PlayerAction)}
# A claim only asks the GM. A sheet that has been read is offered by an action of its own.
OPEN_TO_ANYONE = {captains.ClaimFleet, import_ship.ImportShip}


class Rivals(Game):
    """Ada commands A, B and the allied G. Her rival commands M, and can see all three."""

    def __init__(self):
        guild = {"name": "Guild", "allied": ["Varro"], "hostile": ["Maw"]}
        super().__init__(
            fleet("A", at="Halcyon", ships=2),
            fleet("B", at="Halcyon"),
            fleet("G", "Guild", "Halcyon"),
            fleet("M", "Maw", "Halcyon"),
            factions=[*FACTIONS[:2], guild],
            rng=random.Random(0),
        )
        for caller, name in ((ADA, "A"), (ADA, "B"), (ADA, "G"), (RIVAL, "M")):
            seats.seat(self, self[name], self.enrol(caller.user))

    def request(self, caller):
        return Request(self, caller, View(1, self.state.copy(), caller.viewer_in(self.state)))

    def standoff(self, mode=Mode.QUICK):
        standoff.challenge(self, self["A"], self["M"], mode)
        [key] = self.state.standoffs
        return key

    def moment(self):
        key = self.standoff(Mode.TACTICAL)
        carry_out(battles.Join(decision=key, joins=False), self.request(ADA))
        while battle := self.state.standoffs.get(key):
            standoff.answer(self, battle, standoff.awaited_side(self.state, battle), Choice.FIGHT)
        [key] = self.state.battles
        return battle_permissions.moment_of(self.state.battle(key), self["A 1"].id)

    def landing(self, by, stage):
        where = {"fleet": self[by].id, "place": self["Halcyon"].id}
        return self.add(
            Landing(id=self.new_id(), operation=Operation.LAND, stage=stage, **where)
        ).id

    def offer(self, proposer, recipient):
        parties = {"proposer": self[proposer].id, "recipient": self[recipient].id}
        return self.add(Offer(id=self.new_id(), **parties)).id

    def character(self):
        """Her rival can see this one, who is adrift beside him."""
        ada, hulk = self.enrol(ADA.user), self["B 1"]
        oda = self.add(Character(id=self.new_id(), name="Oda", member=ada))
        put_aboard(self, oda, hulk)
        set_adrift(self, self.update(hulk, condition=Condition.SALVAGE))
        return oda.id

    def draft(self):
        return self.add(Draft(id=self.new_id(), member=self.enrol(ADA.user), text="")).id


# Each player's action, aimed at something of Ada's.
AIMED_AT_ADA = {
    travel.Travel: lambda g: {"destination": "Gate", "fleet": "A"},
    travel.Jump: lambda g: {"system": "Lantern", "fleet": "A"},
    weeks.WaitWeeks: lambda g: {"weeks": 1, "fleet": "A"},
    weeks.Halt: lambda g: {"fleet": g.update(g["A"], course=(g["Gate"].id,)).id},
    travel.Intercept: lambda g: {"target": "M", "fleet": "A"},
    captains.Share: lambda g: {"user": RIVAL.user, "fleet": "A"},
    captains.StepDown: lambda g: {"fleet": "A"},
    fleets.Split: lambda g: {"ships": "A 2"},
    fleets.Merge: lambda g: {"other": "B", "fleet": "A"},
    fleets.Transfer: lambda g: {"ship": "A 2", "to": "M"},
    fleets.MoveItem: lambda g: {"source": "A 1", "item": "Gold", "to": "M 1"},
    fleets.Restock: lambda g: {"ship": "M 1", "source": "A 1"},
    fleets.Tow: lambda g: {"wreck": "A 2", "fleet": "A"},
    fleets.PickUp: lambda g: {"fleet": "A"},
    bridge.TakeStation: lambda g: {"station": Station.HELM, "user": RIVAL.user, "ship": "A 1"},
    bridge.LeaveStation: lambda g: {"station": Station.HELM, "ship": "A 1"},
    characters.AddCharacter: lambda g: {"name": "Spy", "ship": "A 1"},
    characters.EditCharacter: lambda g: {
        "character": g.character(),
        "edit": characters.CharacterEdit(navigate=1),
    },
    characters.RemoveCharacter: lambda g: {"character": g.character()},
    characters.LetHelmSetCourse: lambda g: {"allowed": True, "fleet": "A"},
    battles.StartBattle: lambda g: {"target": "M", "fleet": "A"},
    battles.Ambush: lambda g: {"target": g["M"].id, "fleet": g["A"].id},
    battles.AnswerStandoff: lambda g: {"decision": g.standoff(), "side": 0, "choice": Choice.FIGHT},
    battles.SplitPincer: lambda g: {"decision": g.standoff(), "side": 0},
    battles.CallOff: lambda g: {"decision": g.standoff()},
    battles.Join: lambda g: {"decision": g.standoff(), "faction": g["Guild"].id, "joins": True},
    landings.Land: lambda g: {"fleet": "A"},
    landings.Descend: lambda g: {"decision": g.landing("A", "descend"), "goes": True},
    landings.StayInOrbit: lambda g: {
        "decision": g.landing("A", "descend"),
        "ship": None,
        "stays": False,
    },
    landings.PressOn: lambda g: {"decision": g.landing("A", "press on"), "goes": True},
    landings.CommitMunitions: lambda g: {
        "decision": g.landing("M", "munitions"),
        "descent": 0,
        "landing": 0,
    },
    tactics.Command: lambda g: {"moment": g.moment(), "order": orders.EndTurn(ship=g["A 1"].id)},
    tactics.ConfirmedCommand: lambda g: {
        "moment": g.moment(),
        "order": orders.Surrender(ship=g["A 1"].id),
    },
    tactics.FleetCommand: lambda g: {
        "moment": g.moment(),
        "order": orders.CloseRange(ship=g["A 1"].id),
    },
    tactics.TakeSuggestion: lambda g: {"moment": g.moment(), "ship": g["A 1"].id},
    tactics.Volley: lambda g: {"moment": g.moment(), "ship": g["A 1"].id, "assignment": "best"},
    tactics.Steer: lambda g: g.moment() and {"distance": 4, "ship": "A 1"},
    tactics.Shoot: lambda g: g.moment() and {"target": "M 1", "ship": "A 1"},
    tactics.Crew: lambda g: g.moment() and {"action": "Ram", "ship": "A 1"},
    tactics.GiveStanding: lambda g: (
        g.moment() and {"standing": next(iter(Standing)), "ship": "A 1"}
    ),
    offers.MakeOffer: lambda g: {"to": "Maw", "faction": "Varro", "note": "Anything"},
    offers.AnswerOffer: lambda g: {"offer": g.offer("Maw", "Varro"), "accepts": True},
    offers.WithdrawOffer: lambda g: {"offer": g.offer("Varro", "Maw")},
    drafts.DropDraft: lambda g: {"draft": g.draft()},
    import_ship._OfferShip: lambda g: {"reading": None, "fleet": g["A"].id, "corrects": None},
}
# These name nothing, and so act only for the presser's own fleets.
FOR_ANY_CAPTAIN = [weeks.Fly(week=0, weeks=1), weeks.StandBy(week=0), weeks.Hold(week=0)]


def by_name(kinds):
    return sorted(kinds, key=lambda kind: kind.__name__)


@pytest.mark.parametrize("kind", by_name(ORDERS - PLAYERS_ACTIONS - OPEN_TO_ANYONE))
def test_every_other_order_is_for_a_gm(kind):
    with pytest.raises(NotAllowed, match="Only a GM"):
        object.__new__(kind).authorize(ADA, ADA.viewer_in(Rivals().state))


def test_every_players_action_is_tried_here():
    assert {*AIMED_AT_ADA, *map(type, FOR_ANY_CAPTAIN)} == PLAYERS_ACTIONS - OPEN_TO_ANYONE


@pytest.mark.parametrize("kind", by_name(AIMED_AT_ADA))
def test_what_is_adas_is_refused_to_her_rival(kind):
    game = Rivals()
    action = kind(**AIMED_AT_ADA[kind](game))
    hers, before = game.request(ADA), game.state.copy()
    assert action.needs(hers).resolve(hers)
    with pytest.raises(NotAllowed):
        carry_out(action, game.request(RIVAL))
    assert game.state == before


@pytest.mark.parametrize("action", FOR_ANY_CAPTAIN)
def test_the_clock_is_refused_to_someone_with_no_fleet(action):
    with pytest.raises(NotAllowed):
        carry_out(action, Rivals().request(STRANGER))


def test_an_action_that_names_nothing_is_for_whoever_presses():
    game = Rivals()
    carry_out(travel.Travel(destination="Gate"), game.request(RIVAL))
    assert [name for name in "ABGM" if game[name].course] == ["M"]

    game = Rivals()
    answer = battles.AnswerStandoff(decision=game.standoff(), choice=Choice.FIGHT)
    requests = map(game.request, (ADA, RIVAL))
    assert [answer.needs(each).resolve(each)[1] for each in requests] == [0, 1]
    with pytest.raises(NotAllowed):
        carry_out(answer, game.request(STRANGER))


def rename(request, name):
    """Renames whichever fleet is named, with no thought for whose it is."""
    request.tx.update(request.view.fleet(name), name="Taken")
    request.tx.tell(request.state.player_factions, EditRemark(text="Renamed"))


class TestACarelessNewAction:
    @pytest.fixture
    async def referee(self, store):
        referee = playing.referee_of(store)
        await playing.begin(referee)
        await referee.act(playing.GM, RevealFleet(fleet="Carrion Pack", revealed=True))
        return referee

    async def test_that_declares_nothing_is_for_the_gm(self, referee):
        class Rename(Action):
            def apply(self, request):
                rename(request, "Carrion Pack")

        with pytest.raises(NotAllowed, match="Only a GM"):
            await referee.act(playing.ADA, Rename())

    def test_for_players_cannot_be_made_until_it_says_what_it_needs(self):
        class Rename(PlayerAction):
            def apply(self, request):
                rename(request, "Carrion Pack")

        with pytest.raises(TypeError, match="needs"):
            Rename()

    async def test_that_needs_a_fleet_reaches_only_the_callers(self, referee):
        @value
        class Rename(PlayerAction):
            fleet: str

            def needs(self, request):
                return OwnFleet(self.fleet)

            def apply(self, request, _):
                rename(request, self.fleet)

        with pytest.raises(NotAllowed, match="You do not command Carrion Pack"):
            await referee.act(playing.ADA, Rename(fleet="Carrion Pack"))
        receipt = await referee.act(playing.ADA, Rename(fleet="Varro Flotilla"))
        assert receipt.view.own_fleet(None).name == "Taken"

    async def test_that_anyone_may_prepare_still_ends_in_a_checked_action(self, referee):
        class Slow(Order):
            def authorize(self, caller, viewer):
                return

            async def prepared(self, view):
                return RevealFleet(fleet="Carrion Pack", revealed=False)

        with pytest.raises(NotAllowed, match="Only a GM"):
            await referee.act(playing.ADA, Slow())
