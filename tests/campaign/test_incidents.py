"""When the GM's events happen, and that their changes are made whole or not at all."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.campaign.changes import parsing
from rules.campaign.time.week import run_weeks
from rules.campaign.travel import voyages, warp
from rules.events.campaign.changes import ChangeMade, IncidentHappened
from rules.files.campaign.problems import FileProblems
from tests.world import FACTIONS, Game, fleet, write_campaign

RIVALS = [*FACTIONS, {"name": "Kestrel", "player": True}]
PASSES = 6  # A Navigate die.


def test_each_line_of_a_travel_table_is_rolled_each_week_in_deep_space():
    table = [{"in": "Cinder", "one_in": 6, "text": text} for text in ("Pilgrims", "A storm")]
    game = Game(fleet("Home", navigate=10), fleet("Idle"), events=table)
    voyages.set_course(game, game["Home"], game["Halcyon"])
    run_weeks(game.rolls(PASSES, 2, 6, PASSES, 3, 1), 52)
    assert game.told(IncidentHappened, "text", "week", "to") == [("A storm", 2, ("Home",))]
    assert (game.state.week, game.all_dice_used, len(game.state.incidents)) == (2, True, 2)


def test_a_passage_of_three_weeks_has_three_chances():
    game = Game(
        fleet("Home", ships=[{"warp": True}]),
        events=[{"in": "warp", "one_in": 4, "text": "Voices"}],
    )
    warp.jump(game.rolls(3), game["Home"], game["Lantern"])
    run_weeks(game.rolls(2, 4, 1), 52)
    assert game.told(IncidentHappened, "week") == [3]
    assert game.all_dice_used


def test_an_npcs_arrival_sets_nothing_off():
    game = Game(
        fleet("Home"),
        fleet("Pack", "Maw", "Shroud", navigate=10, course={"to": "Gallows"}),
        events=[{"at": "Gallows", "text": "Bells"}],
    )
    run_weeks(game.rolls(PASSES), 1)
    assert (game["Pack"].place, game.told(IncidentHappened)) == (game["Gallows"].id, [])


def test_one_change_that_cannot_be_made_stops_the_others_but_not_the_week():
    alms = {"ledger": {"Varro": {"Favour": 1}}, "cargo": {"Varro": {"Water": -5}}}
    game = Game(
        fleet("Home", ships=[{"manifest": [{"name": "Water", "amount": 4}]}]),
        events=[{"week": 2, "text": "Pilgrims beg"} | alms],
    )
    run_weeks(game, 52)
    assert (game.state.week, game["Varro"].ledger, game.told(ChangeMade)) == (2, (), [])
    assert game["Home 1"].manifest[0].amount == 4


def test_a_rival_is_not_told_of_a_factions_own_event():
    game = Game(
        fleet("Home"),
        fleet("Wing", "Kestrel", "Pale"),
        factions=RIVALS,
        events=[{"week": 1, "text": "Rents", "ledger": {"Varro": {"Thrones": 5}}}],
    )
    run_weeks(game, 1)
    told = game.told(IncidentHappened, "seen_by", "public") + game.told(
        ChangeMade, "seen_by", "public"
    )
    assert told == [({game["Varro"].id}, False)] * 2


def test_an_export_keeps_every_kind_of_change():
    event = {
        "in": "Cinder",
        "week": 3,
        "one_in": 6,
        "carrying": "Relics",
        "faction": "Varro",
        "text": "All at once",
        "ledger": {"Varro": {"Thrones": -5}, "players": {"Fame": 1}},
        "cargo": {"players": {"Ore": 2}},
        "ships": [{"template": "Corsair", "faction": "Maw", "count": 2}, {"template": "raider"}],
        "relations": [["Haulers", "players", "hostile"]],
        "reveal": ["Lantern", "Pale"],
        "refits": [{"ship": "Home 1", "work": "hull +5", "weeks": 2}],
    }
    game = Game(fleet("Home"), templates=[{"name": "Corsair"}], events=[event])
    [incident] = game.state.incidents.values()
    assert len(incident.changes) == 9
    assert Game(text=write_campaign(game.state).decode()).state.incidents == game.state.incidents


@pytest.mark.parametrize(
    ("keys", "problem"),
    [
        ({"events": [{"text": "When?"}]}, "Say when"),
        ({"events": [{"text": "Hm", "at": "Palle"}]}, "Did you mean Pale"),
        ({"events": [{"text": "Hm", "week": 2, "ships": [{"template": "Ark"}]}]}, "no template"),
        (
            {"offers": [{"from": "Maw", "to": "Varro", "ledger": {"Guild": {"A": 1}}}]},
            "only the two",
        ),
    ],
)
def test_a_file_that_makes_no_sense_names_its_entry(keys, problem):
    with pytest.raises(FileProblems, match=f"entry 1.*{problem}"):
        Game(fleet("Home"), **keys)


@settings(max_examples=50, derandomize=True, deadline=None)
@given(
    st.lists(
        st.tuples(st.integers(1, 10**9), st.sampled_from(["Ore", "Salt and iron"])), max_size=4
    ),
    st.sampled_from(["{:,} {}", "{} {}", "{}x {}", "{1} {0}"]),
)
def test_a_typed_list_reads_the_same_however_its_numbers_are_written(things, form):
    text = ", ".join(form.format(*thing) for thing in things)
    assert [parsing.amount_and_name(part) for part in parsing.parts(text)] == things
