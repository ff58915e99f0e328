import pytest

from rules.campaign.battle import standoff
from rules.campaign.time.week import run_weeks
from rules.campaign.travel import voyages
from rules.events.base import Note, Rank, Subject
from rules.events.campaign.fates import FacilitiesLost, FateMet
from rules.events.campaign.travel import Arrived
from rules.events.stories.story import Story
from rules.events.tactical.movement import ManeuverTried
from rules.events.tactical.turns import RoundBegan
from rules.model.encounters import Choice
from rules.model.forces import Condition
from tests.world import Game, fleet

PILOTED = ManeuverTried(ship=Subject(1, "A 1"), maneuver="basic", passed=True)


def test_twenty_weeks_of_travel_are_one_line_with_every_die():
    faces = [1] * 17 + [6] * 3  # The Shroud is 3 away.
    game = Game(fleet("A")).rolls(*faces)
    voyages.set_course(game, game["A"], game["Shroud"])
    run_weeks(game, 52)
    story = Story(game.events)
    assert isinstance(story.outcome, Arrived)
    dice = "1✗ " * 17 + "6✓ 6✓ 6✓"
    assert [*map(str, story.lines)] == [f"A flies 20 weeks 🎲 {dice}"]
    assert [passage.event for passage in story.working] == game.events


def test_a_battles_lines_have_the_lost_ship_and_the_deciding_dice():
    game = Game(fleet("A"), fleet("B", "Maw")).rolls(6, 1, 6, 6, 1, 1, 1)
    standoff.challenge(game, game["A"], game["B"], choice=Choice.FIGHT)
    story = Story(game.events)
    assert story.title == "Overwhelming victory for A"
    assert [*map(str, story.lines)] == [
        "A attacks B at Gate",
        "Score: A 7 (🎲 6), B 2 (🎲 1)",
        "💥 B 1 is destroyed 🎲 1",
    ]
    assert [type(each.event) for each in story.working if each.is_strong][-1] is FateMet


def test_the_title_is_the_first_of_the_highest_rank():
    ranks = {"a": Rank.NEWS, "b": Rank.OUTCOME, "c": Rank.OUTCOME}
    assert Story([Note(text=text, rank=rank) for text, rank in ranks.items()]).title == "b"


def test_a_pilot_check_is_the_title_only_when_it_is_alone():
    assert Story([PILOTED, Note(text="It moves")]).title == "It moves"
    assert Story([PILOTED]).outcome is PILOTED


def test_a_round_or_a_ships_turn_starts_a_paragraph():
    shot = Note(text="It fires")
    story = Story([PILOTED, shot, PILOTED, shot, RoundBegan(round=2), PILOTED])
    starts = [index for index, each in enumerate(story.working) if each.starts_paragraph]
    assert starts == [2, 4]


@pytest.mark.parametrize(
    ("fate", "is_said"), [(Condition.DAMAGED, True), (Condition.SALVAGE, False)]
)
def test_that_a_wreck_has_lost_its_facilities_goes_without_saying(fate, is_said):
    ship = Subject(1, "A 1")
    lost = FacilitiesLost(ship=ship, facilities=("Chapel",), fragments=0)
    story = Story([FateMet(ship=ship, fate=fate), lost])
    assert ("Chapel" in " ".join([story.title, *map(str, story.lines)])) is is_said
