"""What the less common orders do, and who is told."""

from dataclasses import replace

import pytest

from rules.campaign.battle import standoff
from rules.campaign.logistics.supplies import repair_status
from rules.events.campaign.battle import QuickBattleDecided
from rules.events.campaign.changes import IncidentHappened
from rules.events.campaign.contact import InterceptionTried
from rules.events.campaign.travel import Described
from rules.files.spreadsheets import read_spreadsheet
from rules.model.battlefield import Goal
from rules.model.characters import Fitness
from rules.model.encounters import Choice, Mode
from rules.model.forces import Condition, Facility, Relation, Stance, Station
from rules.model.geography import Cargo, Item
from rules.model.gm_prompts import GmPrompt, Matter
from rules.model.sheet import ShipClass
from rules.service.actions.gm import seats
from rules.service.actions.gm.battle_rules import ChooseObjective, SetBattleMode, SuggestRatings
from rules.service.actions.gm.battles import EndBattle, SetUpBattle
from rules.service.actions.gm.edits import world
from rules.service.actions.gm.edits.cargo import AddItem, EditItem, SetGround
from rules.service.actions.gm.edits.forces import (
    AddShip,
    EditFleet,
    EditShip,
    RemoveFleet,
    RemoveShip,
    RevealFleet,
    ShipEdit,
)
from rules.service.actions.gm.edits.sector import HidePlace, RevealPlace
from rules.service.actions.gm.edits.sheets import EditSheet
from rules.service.actions.gm.edits.templates import RemoveTemplate, SaveTemplate
from rules.service.actions.gm.incidents import AddIncident, AdjustLedger
from rules.service.actions.gm.refereeing import Advance
from rules.service.actions.gm.rulings import DecideCasualty, DecideMutiny, DecidePlace
from rules.service.actions.imports.spreadsheets import ConfirmSpreadsheet, OfferSpreadsheet
from rules.service.actions.player import battles, captains, fleets, landings
from rules.service.actions.player.bridge import LeaveStation, TakeStation
from rules.service.actions.player.characters import (
    AddCharacter,
    CharacterEdit,
    EditCharacter,
    LetHelmSetCourse,
)
from rules.service.actions.player.offers import AnswerOffer, MakeOffer
from rules.service.actions.player.travel import Travel
from rules.service.confirming import NeedsConfirmation
from tests.encounters import battle_in, landing_in, standoff_in
from tests.service.acting import ADA, BRAM, CY, GM, STRANGER, Acted, in_port
from tests.world import FACTIONS, fleet

RIVALS = [*FACTIONS, {"name": "Kestrel", "player": True}]


@pytest.fixture
def game():
    return in_port()


def names(rows):
    return sorted(row.name for row in rows.values())


def accept(game):
    [key] = game.state.offers
    return AnswerOffer(offer=key, accepts=True)


class TestSeats:
    def test_a_declined_claim_gives_no_seat_and_can_be_made_again(self, game):
        claim = captains.ClaimFleet(fleet="A")
        [member] = game.act(STRANGER, claim)["A"].claimants
        game.act(GM, seats.AnswerClaim(fleet=game["A"].id, member=member, granted=False))
        assert game.read_by() == ["The claim to A is declined"]
        assert member not in game["A"].captains
        assert game.act(STRANGER, claim)["A"].claimants == (member,)

    def test_anyone_may_take_a_station_from_a_character_with_no_player(self, game):
        game.act(
            STRANGER, TakeStation(station=Station.GUNS, user=STRANGER, name="Pell", ship="A 1")
        )
        assert (game["Pell"].station, game["Ilsa"].station) == (Station.GUNS, None)

    def test_a_captain_who_is_also_at_a_helm_needs_no_leave_to_set_a_course(self, game):
        game.act(GM, seats.Seat(user=BRAM, fleet="B"))
        game.act(BRAM, Travel(destination="Gate"))
        assert (game["A"].course, game["B"].course) == ((), (game["Gate"].id,))

    def test_a_helmsman_sets_the_course_of_their_own_fleet_and_no_other(self, game):
        game.act(ADA, LetHelmSetCourse(allowed=True))
        game.refuses(BRAM, Travel(destination="Gate", fleet="B"), "You do not command B")
        game.act(BRAM, Travel(destination="Gate", fleet="A"))
        assert (game["A"].course, game["B"].course) == ((game["Gate"].id,), ())

    def test_a_captain_may_relieve_an_officer(self, game):
        assert game.act(ADA, LeaveStation(station=Station.HELM))["Oda"].station is None


class TestSecrets:
    def test_a_characters_notes_are_told_to_the_gm_alone(self, game):
        game.act(GM, EditCharacter(character="Oda", edit=CharacterEdit(notes="A spy")))
        assert (game["Oda"].notes, game.read_by(BRAM)) == ("A spy", [])
        assert game.read_by(GM)

    def test_a_character_who_is_moved_to_a_hidden_ship_does_not_give_it_away(self, game):
        game.act(GM, EditCharacter(character="Oda", ship="Far 1"))
        assert game["Far 1"].characters == (game["Oda"].id,)
        assert game.read_by(BRAM) == []

    def test_a_fleet_that_is_revealed_in_the_warp_is_not_yet_sighted(self):
        game = Acted(fleet("A", captains=[ADA]), fleet("M", "Maw", warp_weeks=2))
        game.act(GM, RevealFleet(fleet="M", revealed=True))
        assert game.read_by(GM) == ["M will be sighted when it leaves the warp"]
        assert game.read_by(ADA) == []

    def test_a_wreck_is_not_seen_through_an_enemys_eyes(self, game):
        assert "Hulk" in names(game.seen_by(ADA).ships)
        game.act(GM, *(EditFleet(fleet=name, at="Gate") for name in "AB"))
        assert "Hulk" not in names(game.seen_by(ADA).ships)
        assert game.seen_by(GM) == game.state

    def test_a_place_with_no_description_is_found_without_one(self, game):
        game.act(GM, HidePlace(place="Pale"), RevealPlace(place="Pale"))
        assert all(game.read_by(ADA))
        assert not game.told(Described)

    def test_a_faction_does_not_learn_who_else_has_found_a_system(self):
        game = in_port(factions=RIVALS).act(GM, HidePlace(system="Lantern"))
        game.act(GM, RevealPlace(system="Lantern"))
        assert game.seen_by(ADA).systems[game["Lantern"].id].known_to == {game["Varro"].id}

    def test_all_who_know_a_place_hear_the_words_on_its_new_owner(self):
        game = Acted(
            fleet("A", captains=[ADA]),
            fleet("K", "Kestrel", "Pale", captains=[CY]),
            factions=RIVALS,
        )
        form = {"place": game["Halcyon"].id, "prompt": None, "losses": "", "defences": ""}
        game.act(GM, DecidePlace(owner="", words="Unrest", **form))
        assert (game.read_by(ADA), game.read_by(CY)) == (["Unrest"], [])
        game.act(GM, DecidePlace(owner="nobody", words="Revolt", **form))
        assert game.read_by(CY)[:2] == ["Varro loses Halcyon", "Revolt"]

    def test_an_ambush_on_a_neutral_rival_warns_of_war(self):
        game = Acted(fleet("A", captains=[ADA]), fleet("K", "Kestrel"), factions=RIVALS)
        ambush = battles.StartBattle(target="K", silent=True)
        game.refuses(ADA, ambush, "It makes Kestrel hostile", NeedsConfirmation)


class TestRemoving:
    def test_a_ship_takes_its_npcs_with_it_but_not_a_players_character(self, game):
        game.act(GM, RemoveShip(ship="A 1"))
        assert (names(game.state.characters), game["Oda"].station) == (["Oda"], None)

    def test_a_wreck(self, game):
        game.act(GM, RemoveShip(ship="Hulk"))
        assert not game.state.wrecks
        assert "Hulk" not in names(game.state.ships)

    def test_the_last_ship_of_a_fleet_leaves_its_tow_adrift(self, game):
        game.act(CY, fleets.Tow(wreck="Hulk"), fleets.Transfer(ship="B 1", to="A"))
        wreck = game.state.wrecks[game["Hulk"].id]
        assert (wreck.faction, wreck.at) == (game["Varro"].id, game["A"].at)
        assert "B" not in names(game.state.fleets)

    def test_a_faction_leaves_its_wrecks_and_people_to_whoever_finds_them(self, game):
        game.act(GM, AddCharacter(name="Pell", ship="H 1"))
        game.act(GM, EditCharacter(character="Pell", ship="Hulk"))
        game.act(ADA, MakeOffer(to="Haulers", note="Trade?"))
        game.act(GM, RemoveFleet(fleet="H"), world.RemoveFaction(faction="Haulers"))
        assert (game.state.wrecks[game["Hulk"].id].faction, game["Pell"].faction) == (None, None)
        assert not game.state.offers
        assert game.act(ADA, fleets.PickUp())["Pell"].faction == game["Varro"].id

    @pytest.mark.parametrize(
        ("change", "removal"),
        [
            ({"gain": "1 Gunboat"}, RemoveTemplate(template="Gunboat")),
            (
                {"other": "Guild", "relation": Relation.NEUTRAL},
                world.RemoveFaction(faction="Guild"),
            ),
        ],
    )
    def test_an_event_loses_only_the_change_that_names_what_is_gone(self, game, change, removal):
        game.act(GM, SaveTemplate(ship="A 2", name="Gunboat"))
        game.act(GM, AddIncident(text="News", week=5, lose="1 Salt", **change), removal)
        [incident] = game.state.incidents.values()
        assert [(each.name, each.amount) for each in incident.changes] == [("Salt", -1)]
        assert "The event “News” loses a change" in game.read_by(GM)


class TestUpkeep:
    def test_supplies_go_to_the_ship_that_will_run_out_first(self):
        hold = [{"name": "Supplies", "kind": "supplies"}]
        game = Acted(
            fleet("A", ships=[{"stores": 3, "manifest": hold}, {"stores": 1}], captains=[ADA])
        )
        game.act(ADA, fleets.Restock())
        assert (game["A 1"].stores, game["A 2"].stores) == (3, 2)

    def test_a_wreck_in_tow_does_not_starve(self):
        game = Acted(fleet("A", ships=[{}, {"stores": 0, "condition": "salvage"}]))
        assert game.act(GM, Advance(weeks=8))["A 2"].starving_since is None

    def test_damage_that_is_new_is_mended_from_next_week(self):
        game = Acted(fleet("A", ships=[{"condition": "damaged"}]))
        assert "next week" in repair_status(game.state, game["A 1"], game["A"])


class TestEdits:
    def test_at_the_limit_a_faction_can_still_be_renamed(self):
        game = Acted(factions=[*FACTIONS, *({"name": f"House {number}"} for number in range(96))])
        assert game.act(GM, world.EditFaction(faction="House 7", name="Navy"))["Navy"]

    def test_a_wreck_is_revived_into_a_fleet(self, game):
        game.act(GM, EditShip(ship="Hulk", fleet="B", edit=ShipEdit(condition=Condition.READY)))
        assert [ship.name for ship in game.state.active_ships(game["B"])] == ["B 1", "Hulk"]
        assert not game.state.wrecks

    @pytest.mark.parametrize(("stores", "years"), [(None, 2), (-1, None)])
    def test_a_players_new_ship_has_stores_unless_they_are_not_tracked(self, game, stores, years):
        game.act(GM, AddShip(fleet="B", name="Dawn", edit=ShipEdit(stores=stores)))
        assert game["Dawn"].stores == years

    def test_a_fleet_changes_sides_with_its_npcs_but_not_its_prisoners(self, game):
        game.act(GM, AddCharacter(name="Pell", ship="H 1"))
        game.act(GM, EditCharacter(character="Pell", ship="A 1", state=Fitness.CAPTURED))
        game.act(GM, EditFleet(fleet="A", faction="Guild"))
        sides = [game.state.factions[game[name].faction].name for name in ("Ilsa", "Pell", "Oda")]
        assert sides == ["Guild", "Haulers", "Varro"]

    def test_morale_above_the_maximum_raises_it(self, game):
        sheet = game.act(GM, EditSheet(ship="A 1", morale=120, population=110))["A 1"].sheet
        assert (sheet.max_morale, sheet.max_population) == (120, 110)

    def test_a_ship_that_changes_faction_loses_its_bridge_crew(self, game):
        game.act(GM, EditShip(ship="A 1", fleet="H"))
        assert (game["Oda"].station, game["Ilsa"].station) == (None, None)

    def test_a_changed_line_of_cargo_is_told_to_its_side(self, game):
        game.act(GM, EditItem(ship="A 1", item="Salt", amount=3))
        assert game.read_by(ADA)[0] == "The GM changes Salt aboard A 1: amount 3"

    def test_a_template_is_saved_over_its_namesake(self, game):
        game.act(GM, *(SaveTemplate(ship=ship, name="Gunboat") for ship in ("A 2", "B 1")))
        assert [template.warp for template in game.state.templates.values()] == [False]

    def test_a_world_that_is_named_after_its_system_is_what_a_course_means(self, game):
        game.act(GM, world.AddPlace(name="Lantern", near="Far Gate", distance=2))
        game.act(ADA, Travel(destination="Lantern"))
        assert game["A"].bound_for == game["Lantern"].id

    def test_a_new_faction_can_be_an_ally(self, game):
        game.act(GM, world.AddFaction(name="Navy", allied_to="Varro"))
        assert game.state.relation(game["Varro"].id, game["Navy"].id) is Relation.ALLIED

    def test_characters_are_put_on_the_ground_once_and_taken_off_one_at_a_time(self, game):
        def ground(name, amount, kind=None):
            return SetGround(place="Pale", faction="Maw", name=name, amount=amount, kind=kind)

        game.act(GM, *(ground(name, 1, Cargo.CHARACTER) for name in ("Pell", "Rook", "Rook")))
        game.act(GM, ground("pell", 0))
        assert [c.name for c in game.state.characters.values() if c.place] == ["Rook"]

    def test_a_world_that_asks_its_defender_does_not_ask_about_a_friend(self, game):
        game.act(
            GM, world.EditPlace(place="Halcyon", edit=world.PlaceEdit(ask=True, spaceport=False))
        )
        assert game["Halcyon"].spend == "ask"
        game.act(ADA, landings.Land())
        game.rolls(1).act(ADA, landings.Descend(decision=landing_in(game.state).id, goes=True))
        assert [item.name for _, item in game["Halcyon"].ground] == ["Armsmen"]

    def test_a_long_list_of_new_ratings_is_cut_short(self, game):
        unrated = ShipEdit(ship_class=ShipClass.RAIDER, battle=0, speed=0)
        game.act(GM, AddShip(fleet="M", name="Gnat", number=14, edit=unrated))
        game.refuses(GM, SuggestRatings(fleet="M"), "And 2 more", NeedsConfirmation)


class TestBattles:
    def test_the_campaigns_mode_binds_a_battle_that_already_waits(self, game):
        game.face()
        game.act(GM, SetBattleMode(mode=Mode.TACTICAL))
        assert standoff_in(game.state).mode is Mode.TACTICAL

    @pytest.mark.parametrize(("name", "side"), [("B", 0), ("M", 1)])
    def test_a_surprised_fleet_stands_for_its_side(self, game, name, side):
        game.face()
        assert standoff_in(game.act(GM, SetUpBattle(surprised=name)).state).surprised == side

    def test_an_objective_is_called_off_before_the_battle(self, game):
        game.face()
        game.act(GM, *(ChooseObjective(goal=goal, ship="A 1") for goal in (Goal.HOLD, None)))
        assert standoff_in(game.state).mission is None

    def test_if_every_ship_would_run_silent_the_defenders_do_not(self, game):
        key = game.act(GM, RemoveFleet(fleet="A")).face("B", "M").id
        game.act(GM, SetUpBattle(silent="B 1"), SetUpBattle(silent="M 1"))
        game.act(GM, battles.AnswerStandoff(decision=key, choice=Choice.FIGHT))
        ships = battle_in(game.state).ships.values()
        assert [ship.name for ship in ships if ship.silent] == ["B 1"]

    def test_an_npcs_attack_that_the_gm_calls_off_is_not_made_again_that_week(self, game):
        game.act(GM, EditFleet(fleet="M", stance=Stance.ATTACK), Advance(weeks=1))
        game.act(GM, battles.CallOff(decision=standoff_in(game.state).id))
        assert not game.state.is_mid_encounter

    @pytest.mark.parametrize("goes", [True, False])
    def test_an_enemy_strikes_once_a_landing_is_over(self, game, goes):
        game.act(GM, world.EditPlace(place="Halcyon", edit=world.PlaceEdit(spaceport=False)))
        game.act(GM, RemoveFleet(fleet="B")).act(ADA, landings.Land())
        key = landing_in(game.state).id
        game.rolls(4, 1).act(ADA, landings.Descend(decision=key, goes=True))
        game.act(GM, EditFleet(fleet="M", stance=Stance.ATTACK))
        assert standoff_in(game.act(ADA, landings.PressOn(decision=key, goes=goes)).state)

    def test_a_fleet_that_has_changed_since_it_was_picked_is_not_attacked(self, game):
        picked = game["M"]
        assert standoff.may_attack(game.state, game["A"], picked)
        assert not standoff.may_attack(
            game.act(GM, RemoveFleet(fleet="M")).state, game["A"], picked
        )

    def test_a_station_fights_though_its_stance_is_to_evade(self, game):
        game.act(GM, EditShip(ship="M 1", edit=ShipEdit(station=True)))
        key = game.act(GM, EditFleet(fleet="M", stance=Stance.EVADE)).face().id
        game.act(ADA, battles.AnswerStandoff(decision=key, choice=Choice.FIGHT))
        assert game.told(QuickBattleDecided)

    def test_the_four_latest_battles_keep_their_replays(self, game):
        fought = []
        for _ in range(5):
            fought.append(game.fight().id)
            game.act(GM, EndBattle())
        assert [*game.state.past_battles] == fought[1:]


class TestPrompts:
    def prompt(self, game, matter, about, name):
        row = GmPrompt(id=game.new_id(), matter=matter, about=game[about].id, name=name, cause="")
        return game.add(replace(row, faction=game["Varro"].id)).id

    def test_a_character_comes_through_unharmed(self, game):
        key = self.prompt(game, Matter.CASUALTY, "Oda", "Oda")
        game.act(GM, DecideCasualty(prompt=key, fate="Fit.", words=""))
        assert (game.read_by(), game.state.gm_prompts) == (["Oda comes through unharmed"], {})

    @pytest.mark.parametrize(("losses", "left"), [("Guards: 25%", 30), ("", 40)])
    def test_a_retinue_takes_its_losses_aboard(self, game, losses, left):
        game.act(GM, AddItem(ship="A 2", item=Item(name="Guards", kind=Cargo.RETINUE, amount=40)))
        key = self.prompt(game, Matter.RETINUE, "A 2", "Guards")
        game.act(GM, DecideCasualty(prompt=key, fate=losses, words=""))
        assert ([item.amount for item in game["A 2"].manifest], game.state.gm_prompts) == (
            [left],
            {},
        )

    def test_mutineers_need_a_faction(self, game):
        key = self.prompt(
            game.act(GM, EditSheet(ship="B 1", morale=0)), Matter.MUTINY, "B 1", "B 1"
        )
        form = DecideMutiny(prompt=key, losses="", owner="nobody", morale="50", words="")
        game.refuses(GM, form, "A ship needs a faction")

    def test_mutineers_take_only_their_own_ship_to_another_side(self, game):
        game.act(GM, EditSheet(ship="B 1", morale=0), AddShip(fleet="B", name="Dawn"))
        key = self.prompt(game, Matter.MUTINY, "B 1", "B 1")
        game.act(GM, DecideMutiny(prompt=key, losses="", owner="Haulers", morale="50", words=""))
        assert [ship.name for ship in game.state.ships_of(game["B"])] == ["Dawn"]
        assert (game["B 1"].faction, game["B"].faction) == (game["Haulers"].id, game["Varro"].id)


class TestEvents:
    def test_its_conditions_are_read_back(self, game):
        chance = {"within": "warp", "week": 3, "one_in": 6, "carrying": "Salt", "faction": "Varro"}
        game.act(GM, AddIncident(text="Voices", **chance))
        assert (
            "In the warp, from week 3, 1 in 6, with Salt aboard, for Varro" in game.read_by(GM)[0]
        )

    def test_one_on_the_way_waits_for_its_first_week(self):
        game = Acted(fleet("A", warp_weeks=5), events=[{"text": "Voices", "in": "warp", "week": 3}])
        assert game.act(GM, Advance(weeks=5)).told(IncidentHappened, "week") == [3]

    def test_one_for_a_faction_leaves_its_rival_be(self):
        game = in_port(factions=RIVALS)
        game.act(GM, AdjustLedger(faction="Varro", counter="Thrones", amount=500))
        game.act(GM, AddIncident(text="A tithe", week=1, faction="Varro", lose="2000 Thrones"))
        game.act(GM, Advance(weeks=1))
        assert (game["Varro"].ledger, game["Kestrel"].ledger) == ((("Thrones", -1500),), ())

    def test_a_long_sentence_is_told_whole(self, game):
        text = "The choir sings on and on " * 10 + "until dawn"
        game.act(GM, AddIncident(text=text, week=1), Advance(weeks=1))
        assert any(text in line for line in game.read_by())

    def test_a_loss_is_taken_only_from_as_many_holds_as_it_needs(self, game):
        game.act(GM, AddItem(ship="A 2", item=Item(name="Salt", amount=7)))
        game.act(GM, AddIncident(text="Damp", week=1, lose="4 Salt"), Advance(weeks=1))
        assert [game[ship].manifest[0].amount for ship in ("A 1", "A 2")] == [6, 7]

    def test_an_ambush_in_deep_space_is_in_contact_at_once(self):
        game = Acted(fleet("A", course={"to": "Halcyon", "remaining": 4}, captains=[ADA]))
        game.act(GM, AddIncident(text="Pirates", within="Cinder", other="Maw", ambush="1 raider"))
        game.rolls(6).act(GM, Advance(weeks=1))
        assert standoff_in(game.state)
        assert not game.told(InterceptionTried)

    def test_a_new_station_is_a_fleet_of_its_own(self, game):
        game.act(GM, AddIncident(text="A gift", week=1, gain="a station named Keep"))
        game.act(GM, Advance(weeks=1))
        keep = game["Keep"]
        assert (keep.faction, keep.at, len(keep.ships)) == (game["Varro"].id, game["A"].at, 1)

    @pytest.mark.parametrize(
        ("gain", "cause"), [("5 Salt", "no ship to take Salt"), ("1 raider", "no fleet beside")]
    )
    def test_a_gift_to_players_with_no_ships_fails_and_the_week_passes(self, gain, cause):
        game = Acted().act(GM, AddIncident(text="A gift", week=1, gain=gain), Advance(weeks=1))
        assert (game.state.week, game.state.ships) == (1, {})
        assert any(cause in line for line in game.read_by(GM))


class TestOffers:
    def refit(self, work, ship="B 1"):
        return MakeOffer(faction="Varro", to="Haulers", refit=ship, work=work, weeks=1)

    @pytest.mark.parametrize(
        ("work", "field", "now"),
        [
            ("battle rating +1", "battle", 1),
            ("+1 battle rating", "battle", 1),
            ("speed rating -3", "speed", -1),
            ("Warp Drive", "warp", True),
            ("Chapel", "facilities", (Facility(name="Chapel"),)),
        ],
    )
    def test_a_refit(self, game, work, field, now):
        game.act(GM, self.refit(work), accept, Advance(weeks=1))
        assert getattr(game["B 1"], field) == now

    def test_each_term_says_who_gives(self, game):
        game.act(ADA, MakeOffer(to="Haulers", give="2 Salt", get="9 Crowns as a counter"))
        [offer] = game.state.offers.values()
        assert offer.terms == ("Varro hands over 2 Salt", "Haulers pays 9 Crowns")

    def test_a_refit_must_change_something(self, game):
        game.act(GM, self.refit("warp drive", "A 1")).refuses(GM, accept, "would change nothing")

    def test_a_ship_takes_one_refit_at_a_time(self, game):
        game.act(GM, self.refit("armor +1"), accept, self.refit("hull +5"))
        game.refuses(GM, accept, "B 1 has a refit under way")

    def test_a_refit_takes_a_spacedock(self, game):
        game.act(GM, world.EditPlace(place="Halcyon", edit=world.PlaceEdit(spacedock=False)))
        game.act(GM, self.refit("armor +1")).refuses(GM, accept, "B 1 must be at a spacedock")

    def test_a_ship_is_not_sold_from_under_its_people(self, game):
        game.act(GM, AddCharacter(name="Pell", ship="H 1"))
        game.act(GM, MakeOffer(faction="Haulers", to="Varro", give="H 1"))
        game.refuses(ADA, accept, "H 1 has people aboard")


class TestRosters:
    def offer(self, text):
        return OfferSpreadsheet(table=read_spreadsheet(text.encode(), "r.csv"), filename="r.csv")

    def test_it_says_when_a_new_fleets_faction_is_a_guess(self, game):
        game.act(GM, self.offer("Ship,Fleet,Place\nDusk,New,Gate"))
        assert any(line.startswith("Add Faction and Place") for line in game.read_by(GM))

    def test_it_moves_no_fleet_and_uses_a_known_faction(self, game):
        game.act(GM, self.offer("Ship,Fleet,Faction,Place\nDawn,B,Maw,Gate\nDusk,New,maw,Gate"))
        assert any(line.startswith("B stays with Varro, at Halcyon") for line in game.read_by(GM))
        [draft] = game.state.drafts
        game.act(GM, ConfirmSpreadsheet(draft=draft))
        assert (game["B"].at, game["New"].faction) == (game["A"].at, game["Maw"].id)

    @pytest.mark.parametrize(
        ("text", "cause"),
        [
            ("Ship,Fleet,System\nDawn,New,Void", "Void has no place"),
            ("Ship,Fleet" + "".join(f"\nGnat {n},M" for n in range(501)), "500 ships at most"),
        ],
        ids=["no place", "too many"],
    )
    def test_one_that_does_not_fit(self, game, text, cause):
        game.act(GM, world.AddSystem(name="Void")).refuses(GM, self.offer(text), cause)
