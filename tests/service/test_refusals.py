"""An order that cannot be carried out is refused with its cause, and changes nothing."""

import pytest

from rules.errors import NotAllowed, Settled
from rules.model.battlefield import Goal
from rules.model.characters import Fitness
from rules.model.combatant import Standing
from rules.model.encounters import Choice, Mode
from rules.model.forces import Condition, Station
from rules.model.geography import Cargo, Item
from rules.model.rolls import RollOverride
from rules.model.sheet import ShipClass
from rules.service.actions.gm import seats
from rules.service.actions.gm.battle_rules import ChooseObjective
from rules.service.actions.gm.battles import EndBattle, RemoveFromBattle, SetUpBattle
from rules.service.actions.gm.edits import world
from rules.service.actions.gm.edits.cargo import AddItem, SetGround
from rules.service.actions.gm.edits.forces import AddFleet, AddShip, EditFleet, EditShip, ShipEdit
from rules.service.actions.gm.edits.sector import HidePlace, RevealPlace
from rules.service.actions.gm.edits.sheets import EditSheet
from rules.service.actions.gm.incidents import AddIncident, AdjustLedger
from rules.service.actions.gm.narrating import Narrate
from rules.service.actions.gm.refereeing import ROLL_NAMES, Advance, ForceContact, OverrideRoll
from rules.service.actions.gm.rulings import DecidePlace
from rules.service.actions.gm.schedules import SetSchedule
from rules.service.actions.gm.setup import AddFirstFleet
from rules.service.actions.imports.drafts import DropDraft
from rules.service.actions.player import battles, captains, fleets, landings, tactics, weeks
from rules.service.actions.player.battle_permissions import moment_of
from rules.service.actions.player.bridge import LeaveStation, TakeStation
from rules.service.actions.player.characters import (
    AddCharacter,
    CharacterEdit,
    EditCharacter,
    RemoveCharacter,
)
from rules.service.actions.player.offers import AnswerOffer, MakeOffer
from rules.service.actions.player.travel import Jump, Travel
from rules.tactical import orders
from tests.encounters import landing_in
from tests.service.acting import ADA, BRAM, CY, GM, GUILD, STRANGER, Acted, in_port
from tests.world import fleet

GONE = 9999  # The id on a button whose subject is no more.
HELM, GUNS = Station.HELM, Station.GUNS


@pytest.fixture
def game():
    return in_port()


def edit(character, **changes):
    return EditCharacter(character=character, edit=CharacterEdit(**changes))


def edit_ship(ship, **changes):
    return EditShip(ship=ship, edit=ShipEdit(**changes))


@pytest.mark.parametrize(
    ("user", "order", "cause"),
    [
        (BRAM, MakeOffer(to="Maw", note="Peace"), "Only a captain speaks for a faction"),
        (BRAM, edit("Oda", notes="Loyal"), "Only a GM"),
        (BRAM, edit("Oda", user=STRANGER), "Only a GM"),
        (CY, LeaveStation(station=HELM, ship="A 1"), "You do not command A"),
        (CY, TakeStation(station=Station.MEDIC, user=STRANGER, ship="A 1"), "not command A"),
        (BRAM, TakeStation(station=Station.MEDIC, user=STRANGER), "You do not command A"),
        (STRANGER, lambda g: fleets.PickUp(fleet=g["A"].id), "You do not command A"),
    ],
)
def test_what_is_for_someone_else(game, user, order, cause):
    game.refuses(user, order, cause, NotAllowed)


def test_a_player_cannot_remove_their_character_from_captivity(game):
    game.act(GM, EditCharacter(character="Oda", state=Fitness.CAPTURED))
    game.refuses(BRAM, RemoveCharacter(character="Oda"), "Oda is a prisoner", NotAllowed)


@pytest.mark.parametrize(
    ("user", "order", "cause"),
    [
        (STRANGER, captains.ClaimFleet(fleet="M"), "M is an NPC fleet"),
        (ADA, TakeStation(station=GUNS, user=ADA, name="Oda"), "Oda is another player's"),
        (ADA, LeaveStation(station=GUNS), "No player has the guns station on A 1"),
        (ADA, fleets.MoveItem(source="A 1", item="Salt", to="A 1"), "two different ships"),
        (ADA, fleets.Split(ships="A 2, B 1"), "A does not have B 1"),
        (ADA, landings.Land(orbit="B 1"), "A does not have B 1"),
        (ADA, fleets.Restock(ship="A 2", source="A 1"), "A 2 keeps no stores"),
        (ADA, weeks.WaitWeeks(weeks=53), "1 to 52 weeks"),
        (ADA, MakeOffer(to="Varro", note="Hello"), "made to another faction"),
        (ADA, MakeOffer(to="Haulers", give="0 Salt"), "“0 Salt” would change nothing"),
        (ADA, MakeOffer(to="Haulers", give="Ilsa"), "Ilsa is a character"),
        (ADA, MakeOffer(to="Haulers", give=", ".join(["Salt"] * 21)), "at most 20 things"),
        (ADA, MakeOffer(to="Haulers", refit="M 1", work="armor +1"), "M 1 belongs to neither"),
    ],
)
def test_a_players_slip(game, user, order, cause):
    game.refuses(user, order, cause)


def storm(**options):
    return AddIncident(**{"text": "A storm", "week": 5} | options)


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        (MakeOffer(to="Varro", note="Peace"), "Say which faction it is from"),
        (captains.StepDown(fleet="A"), "You are not a captain of A"),
        (seats.AppointGm(role=GUILD), "That role is everyone"),
        (seats.AppointGm(user=GM), "changes nothing"),
        (Narrate(text=" \n"), "1 to 700 characters, and this has 0"),
        (Narrate(text="x" * 701), "1 to 700 characters, and this has 701"),
        (Narrate(text="Hush", faction="Maw"), "Maw has no players"),
        (storm(text=" "), "needs a text"),
        (storm(carrying="Salt"), "Give carrying with at or in"),
        (storm(other="Varro", ambush="3 raiders"), "An ambush is by an NPC faction"),
        (OverrideRoll(override=RollOverride()), "Give a modifier or a result"),
        (Advance(weeks=0), "1 to 52 weeks"),
        (SetSchedule(time="7pm EST", zone="London"), "different zones"),
        (edit_ship("Hulk", condition=Condition.READY), "Hulk is adrift"),
        (EditCharacter(character="Ilsa", state=Fitness.DEAD, weeks=2), "Weeks are for a wound"),
        (edit("Ilsa", station=HELM), "Oda has that station on A 1"),
        (
            EditCharacter(character="Ilsa", ship="M 1", edit=CharacterEdit(station=HELM)),
            "aboard a ship of their faction",
        ),
        (AddCharacter(name="Spy", ship="M 1", edit=CharacterEdit(user=CY)), "no player faction"),
        (world.AddPlace(name="Moon", near="Pale"), "near and distance together"),
        (world.AddPlace(name="Moon"), "Say which system"),
        (world.SetDistance(place="Pale", to="Pale", weeks=1), "two different places"),
        (world.SetPassage(system="Cinder", to="Cinder", weeks=1), "two different systems"),
        (world.RemoveSystem(system="Cinder"), "A is in Cinder"),
        (
            lambda g: DecidePlace(
                place=g["Pale"].id, prompt=None, losses="", owner="", defences="", words=""
            ),
            "at least one thing to change",
        ),
    ],
)
def test_a_gms_slip(game, order, cause):
    game.refuses(GM, order, cause)


STATION = edit_ship("A 2", ship_class=ShipClass.STATION)
RAFT = AddFleet(name="Raft", faction="Varro", at="Halcyon")
NO_JUMP_ZONE = world.PlaceEdit(kind="moon")


@pytest.mark.parametrize(
    ("earlier", "order", "cause"),
    [
        ([HidePlace(place="Pale")], RevealPlace(place="Pale", faction="Maw"), "NPCs know it all"),
        (
            [RAFT, fleets.Tow(wreck="Hulk", fleet="A")],
            fleets.Transfer(ship="Hulk", to="Raft"),
            "Raft has no ship to tow Hulk",
        ),
        (
            [world.EditPlace(place="Far Gate", edit=NO_JUMP_ZONE)],
            Jump(system="Lantern", fleet="A"),
            "Lantern has no jump zone",
        ),
        ([world.AddSystem(name="Void")], Travel(destination="Void", fleet="A"), "Void"),
        (
            [world.AddPlace(name="Rock", system="Cinder"), EditFleet(fleet="A", at="Rock")],
            Travel(destination="Far Gate", fleet="A"),
            "a jump zone",
        ),
        (
            [
                world.AddPlace(name="Rock", near="Pale", distance=1),
                Travel(destination="Rock", fleet="Far"),
            ],
            world.SetDistance(place="Rock", to="Pale", weeks=None),
            "leave Far with no way to finish its course",
        ),
    ],
)
def test_what_an_earlier_order_rules_out(game, earlier, order, cause):
    game.act(GM, *earlier).refuses(GM, order, cause)


def test_a_captain_of_two_factions_says_which_makes_an_offer(game):
    game.act(GM, AddFleet(name="G", faction="Guild", at="Gate"))
    game.act(GM, seats.Seat(user=ADA, fleet="G", is_confirmed=True))
    game.refuses(ADA, MakeOffer(to="Maw", note="Peace"), "which of your factions")


def test_a_fleet_with_no_ships_has_no_bridge(game):
    game.act(GM, RAFT, seats.Seat(user=STRANGER, fleet="Raft"))
    game.refuses(STRANGER, TakeStation(station=HELM, user=STRANGER), "Raft has no ships")


def test_a_place_needs_a_system():
    Acted(systems=[]).refuses(GM, world.AddPlace(name="Moon"), "There is no system yet")


@pytest.mark.parametrize(
    ("faction", "ships", "cause"),
    [
        ("Maw", "Dawn", "Maw is on the other side"),
        ("Varro", " ", "1 to 30 ships"),
        ("Varro", "31 raiders\nDawn", "1 to 30 ships"),
    ],
)
def test_a_slip_in_the_first_fleet(faction, ships, cause):
    order = AddFirstFleet(for_players=True, faction=faction, fleet="First", ships=ships)
    Acted().refuses(GM, order, cause)


@pytest.mark.parametrize(
    "order",
    [
        weeks.StandBy(week=1),
        weeks.Hold(week=1),
        DropDraft(draft=GONE),
        world.AnswerSurvey(system=GONE, keep=True),
        lambda g: seats.AnswerClaim(fleet=g["A"].id, member=GONE, granted=True),
        lambda g: battles.Join(decision=g.face().id, joins=True),
    ],
)
def test_a_button_whose_moment_has_passed(game, order):
    game.refuses(GM, order(game) if callable(order) else order, "settled", Settled)


def test_a_second_press_splits_no_further():
    game = Acted(
        fleet("A", ships=6, captains=[ADA], navigate=3, command=3), fleet("M", "Maw", ships=9)
    )
    split = battles.SplitPincer(decision=game.face().id)
    game.act(ADA, split).refuses(ADA, split, "settled", Settled)


class TestWhileALandingIsOpen:
    @pytest.fixture
    def game(self, game):
        return game.act(GM, EditFleet(fleet="A", at="Gallows")).act(ADA, landings.Land())

    @pytest.mark.parametrize(
        "order",
        [
            AddItem(ship="A 1", item=Item(name="Iron")),
            SetGround(place="Gallows", faction="Maw", name="Militia", amount=5),
            edit("Ilsa", name="Ilsabet"),
            RemoveCharacter(character="Ilsa"),
        ],
    )
    def test_what_it_may_be_moving_cannot_be_changed(self, game, order):
        game.refuses(GM, order, "landing")

    def test_someone_who_is_landing_takes_no_station(self):
        game = in_port().act(ADA, landings.Land(load="Ilsa"))
        game.refuses(
            ADA, TakeStation(station=GUNS, user=ADA, name="Ilsa"), "Ilsa is in an open landing"
        )

    def test_its_fleet_sells_nothing(self, game):
        game.act(ADA, MakeOffer(to="Maw", give="2 Salt"))
        [offer] = game.state.offers
        game.refuses(GM, AnswerOffer(offer=offer, accepts=True), "landing")

    def test_a_later_stage_cannot_be_answered(self, game):
        key = landing_in(game.state).id
        game.refuses(GM, landings.PressOn(decision=key, goes=True), "settled", Settled)
        spend = landings.CommitMunitions(decision=key, descent=1, landing=1)
        game.refuses(GM, spend, "settled", Settled)


class TestWhileABattleWaits:
    @pytest.mark.parametrize(
        ("order", "cause"),
        [
            (SetUpBattle(fleet="Far"), "Far is in no such battle"),
            (SetUpBattle(surprised="H"), "That fleet is on neither side"),
            (SetUpBattle(silent="H 1"), "H 1 is on neither side"),
            (ChooseObjective(goal=Goal.ESCAPE, ship="A 2"), "A 2 is a station"),
            (fleets.Transfer(ship="A 2", to="B"), "battle"),
            (fleets.MoveItem(source="A 1", item="Salt", to="B 1"), "battle"),
            (fleets.Merge(other="B", fleet="A"), "battle"),
            (ForceContact(fleet="A", other="Far"), "battle"),
            (ForceContact(fleet="Far", other="A"), "battle"),
        ],
    )
    def test_a_slip(self, game, order, cause):
        game.act(GM, STATION).face()
        game.refuses(GM, order, cause)

    def test_a_station_cannot_evade(self, game):
        battle = game.act(GM, edit_ship("M 1", station=True)).face("M", "H")
        game.refuses(GM, battles.AnswerStandoff(decision=battle.id, choice=Choice.EVADE), "station")


class TestInATacticalBattle:
    @pytest.mark.parametrize(
        ("order", "cause"),
        [
            (EndBattle(fleet="H"), "H is in no such battle"),
            (edit_ship("A 1", condition=Condition.DAMAGED), "A 1 is in the tactical battle"),
            (EditSheet(ship="A 1", ship_class=ShipClass.STATION), "cannot become a station"),
            (ChooseObjective(goal=Goal.ESCAPE, ship="A 2"), "A 2 is a station"),
            (ChooseObjective(goal=None, ship="A 1"), "no objective"),
            (
                tactics.Crew(action="Firefighting", subject="Bridge", ship="A 1"),
                "nothing to choose",
            ),
        ],
    )
    def test_a_slip(self, game, order, cause):
        game.act(GM, STATION).fight()
        game.refuses(GM, order, cause)

    def test_a_ship_that_has_left_takes_no_objective(self, game):
        game.fight()
        game.act(GM, RemoveFromBattle(ship="A 2"))
        game.refuses(GM, ChooseObjective(goal=Goal.HOLD, ship="A 2"), "A 2 is out of the battle")

    def test_a_lone_ship_has_no_escorts_to_order(self, game):
        order = orders.SetStanding(ship=game["B 1"].id, standing=Standing.ATTACK)
        moment = moment_of(game.fight(), order.ship)
        escorts = tactics.FleetCommand(moment=moment, order=order, escorts_only=True)
        game.refuses(CY, escorts, "No ship of yours is left", Settled)

    def test_a_volley_with_nothing_in_range(self, game):
        ship = game["A 1"].id
        volley = tactics.Volley(moment=moment_of(game.fight(), ship), ship=ship, assignment="best")
        game.refuses(ADA, volley, "No weapon can fire", Settled)


@pytest.mark.parametrize(
    ("limit", "nth", "cause"),
    [
        (10, lambda n: MakeOffer(faction="Maw", to="Varro", note="Yield"), "10 offers open"),
        (20, lambda n: AdjustLedger(faction="Maw", counter=f"Coin {n}", amount=1), "20 counters"),
        (1, lambda n: AdjustLedger(faction="Maw", counter="Coin", amount=10**12), "counter holds"),
        (1, lambda n: AddItem(ship="M 1", item=Item(name="Dust", amount=10**9)), "A line of"),
        (200, lambda n: AddItem(ship="M 1", item=Item(name=f"Crate {n}")), "at most 200 lines"),
        (200, lambda n: AddCharacter(ship="M 1", name=f"Thrall {n}"), "at most 200 characters"),
        (100 - 4, lambda n: world.AddFaction(name=f"House {n}"), "at most 100 factions"),
        (
            20,
            lambda n: OverrideRoll(override=RollOverride(purpose=ROLL_NAMES[n], modifier=1)),
            "At most 20 rolls",
        ),
    ],
)
def test_one_past_a_limit(game, limit, nth, cause):
    game.act(GM, *map(nth, range(limit))).refuses(GM, nth(limit), cause)


def test_stores_past_their_limit(game):
    supplies = AddItem(ship="A 1", item=Item(name="Supplies", kind=Cargo.SUPPLIES))
    game.act(GM, edit_ship("A 1", stores=1000), supplies)
    game.refuses(ADA, fleets.Restock(ship="A 1"), "at most 1,000 years")


def test_thirty_one_ships_do_not_fit_on_the_map(game):
    game.act(GM, AddShip(fleet="M", name="Gnat", number=30))
    game.refuses(ADA, battles.StartBattle(target="M", mode=Mode.TACTICAL), "30 ships a side")
