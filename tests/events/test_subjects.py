"""Whom an event is about, and how bad it is for them."""

from rules.campaign.battle import standoff
from rules.campaign.time.week import run_weeks
from rules.events.base import HarmSeverity, Subject, Topic
from rules.events.campaign.battle import PrizeTaken, QuickBattleDecided
from rules.events.campaign.fates import FateMet
from rules.events.stored import StoredEvent
from rules.model.base import adapter
from rules.model.encounters import Choice
from tests.world import Game, fleet


def routed(*fate):
    """A wins by 5, so that B's one ship rolls for its fate."""
    game = Game(fleet("A"), fleet("B", "Maw")).rolls(6, 1, 6, 6, 1, 1, *fate)
    attacker, target = game["A"], game["B"]
    standoff.challenge(game, attacker, target, choice=Choice.FIGHT)
    return game, attacker, target


def worst(game, faction):
    return max(event.severity_for({game[faction].id}) for event in game.events)


def test_a_battle_is_as_bad_for_each_faction_as_what_befell_its_ships():
    game, _, _ = routed(1)
    assert [worst(game, faction) for faction in ("Maw", "Varro", "Haulers")] == [
        HarmSeverity.LOST,
        HarmSeverity.THREATENED,
        HarmSeverity.NONE,
    ]


def test_events_still_name_a_fleet_whose_row_is_gone():
    game, attacker, target = routed(1)
    [decided], [fate] = game.told(QuickBattleDecided), game.told(FateMet)
    assert target.id not in game.state.fleets
    assert [subject.fleet for subject in decided.subjects] == [attacker.id, target.id]
    assert fate.subjects == (Subject(game["B 1"].id, "B 1", target.faction, target.id),)
    assert decided.topic is Topic.BATTLE


def test_a_prize_is_a_loss_to_those_who_had_it():
    game, attacker, target = routed(4, 1, 1)
    [prize] = game.told(PrizeTaken)
    assert prize.severity_for({target.faction}) is HarmSeverity.LOST
    assert prize.severity_for({attacker.faction}) is HarmSeverity.NONE


def test_starving_is_grave_even_after_a_lucky_escape():
    game = Game(fleet("A", ships=[{"stores": 0}])).rolls(6)
    run_weeks(game, 1)
    assert worst(game, "Varro") is HarmSeverity.CRIPPLED


def test_events_come_back_from_storage_as_they_were_told():
    game, _, _ = routed(4, 1, 1)
    journal = adapter(list[StoredEvent])
    assert journal.validate_json(journal.dump_json(game.events)) == game.events
