"""A title says what matters most to its reader, and nothing that a later event makes false."""

from rules.campaign.battle import standoff
from rules.campaign.time.week import run_weeks
from rules.events.base import Subject
from rules.events.campaign.battle import Margin, PrizeTaken, QuickBattleDecided
from rules.events.campaign.fates import FateMet, FleetLost, RepairEstimated
from rules.events.campaign.landing import Landed
from rules.events.campaign.upkeep import HullAndCrew, Mended, Resupplied
from rules.events.stories.story import Story
from rules.events.tactical.attacks import GunResult, VolleyFired
from rules.events.tactical.crew import CrewActionTaken
from rules.events.tactical.damage import HullGone
from rules.model.encounters import Choice, Operation
from rules.model.forces import Condition, Station
from rules.model.rolls import Roll
from rules.model.sheet import WeaponKind
from tests.world import Game, fleet

US, THEM = 1, 2
FLOTILLA, GALLOWS = Subject(10, "Flotilla", US, 10), Subject(11, "Gallows", THEM)
MERCY, WARNING = Subject(20, "Mercy", US, 10), Subject(21, "Warning", US, 10)
SAINT, GRAVE = Subject(30, "Saint", THEM, 12), Subject(31, "Grave", THEM, 12)
ONE = (Roll(purpose="Fate", sides=6, dice=(1,)),)


def volley(ship, target, damage):
    gun = GunResult("Battery", next(iter(WeaponKind)), hits=int(damage > 0), damage=damage)
    return VolleyFired(ship=ship, target=target, origin=(0, 0), at=(0, 1), guns=(gun,))


def varros(game):
    return Story(game.events, {game["Varro"].id})


def starved(game, name):
    """It has had no stores for so long that its next roll, this week, has no bonus."""
    game.update_header(week=100)
    game.update(game[name], stores=0, out_since=1, starving_since=1)
    return game.rolls(1)


def test_a_ship_that_is_repaired_and_then_starves_is_not_called_repaired():
    game = Game(fleet("A", ships=[{"condition": "damaged"}, {}]))
    game.update(game["A 1"], repair_weeks=1)
    run_weeks(starved(game, "A 1"), 1)
    story = varros(game)
    assert any("is repaired" in passage.text for passage in story.working)
    assert story.title == "A 1 is starving, and is destroyed"
    assert not any("repaired" in line.text for line in story.lines)


def test_one_ships_stores_do_not_hide_anothers_starving():
    game = Game(fleet("A", ships=2))
    game.update(game["A 1"], stores=2, out_since=49)
    run_weeks(starved(game, "A 2"), 1)
    story = varros(game)
    assert story.title == "A 2 is starving, and is destroyed"
    assert "A 1 has 1 year of stores left" in [line.text for line in story.lines]


def test_a_landing_that_cost_a_ship_says_so():
    lost = FateMet(ship=MERCY, fate=Condition.DESTROYED, rolls=ONE)
    landed = Landed(fleet=FLOTILLA, place=GALLOWS, operation=Operation.LAND, percent_lost=0)
    assert Story([lost, landed], {US}).title == "Flotilla lands on Gallows, but Mercy is destroyed"


def test_a_ship_that_is_taken_is_told_of_once_and_gets_no_repair_time():
    pack = Subject(12, "Pack", THEM, 12)
    beaten = QuickBattleDecided(
        margin=Margin.DECISIVE, higher=(pack,), lower=(FLOTILLA,), victor="Pack"
    )
    repair = RepairEstimated(ship=MERCY, condition=Condition.CRIPPLED, units=10)
    story = Story([beaten, repair, PrizeTaken(captor=pack, ship=MERCY)], {US})
    assert story.title == "Decisive victory for Pack. Pack takes Mercy as a prize"
    assert story.lines == []


def test_a_players_scan_outranks_an_enemys_miss():
    scan = CrewActionTaken(
        ship=MERCY, station=Station.SENSORS, action="scan", passed=True, report="Mercy scans Saint"
    )
    assert "scans" in Story([scan, volley(SAINT, MERCY, 0)], {US}).title


def test_a_crippling_stays_behind_the_shot_that_did_it():
    events = [volley(SAINT, MERCY, 9), HullGone(ship=MERCY), volley(GRAVE, MERCY, 2)]
    story = Story(events, {US})
    told = " ".join(line.text for line in story.lines)
    assert "cripple" in story.title
    assert told.index("Saint") < told.index("cripple") < told.index("Grave")


def test_a_captain_is_told_of_losing_their_last_ship():
    game = Game(fleet("A"), fleet("B", "Maw")).rolls(1, 1, 1, 6, 6, 6, 1)
    game.update(game["A"], captains=(7,))
    standoff.challenge(game, game["A"], game["B"], choice=Choice.FIGHT)
    assert varros(game).title == "Overwhelming victory for B. A has lost its last ship"
    assert game.told(FleetLost, "members") == [(7,)]


def test_upkeep_is_one_line_and_only_for_what_changed():
    low, high = HullAndCrew(9, 90, 90), HullAndCrew(12, 90, 90)
    events = [
        HullGone(ship=SAINT),
        Mended(ship=MERCY, before=low, after=high),
        Mended(ship=WARNING, before=low, after=low),
        Resupplied(ship=MERCY, years=2),
        Resupplied(ship=WARNING, years=2),
    ]
    told = [line.text for line in Story(events).lines]
    assert told == ["Upkeep: 2 ships resupplied, Mercy patched"]
    assert not Story([events[0], events[2]]).lines


def test_fates_are_grouped_by_side_and_repairs_are_kept():
    crippled = [FateMet(ship=s, fate=Condition.CRIPPLED, rolls=ONE) for s in (SAINT, MERCY, GRAVE)]
    repair = RepairEstimated(ship=MERCY, condition=Condition.CRIPPLED, units=7)
    assert [line.text for line in Story([*crippled, repair], {US}).lines] == [
        "Saint and Grave are crippled",
        "Mercy is crippled",
        "Repairs: Mercy (28 weeks)",
    ]
