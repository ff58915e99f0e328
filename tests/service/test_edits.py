"""The GM's edits: what they change, and who is told."""

from dataclasses import fields

import pytest

from rules.campaign.visibility import THE_TABLE, Viewer, visible_events
from rules.errors import Refusal
from rules.model.forces import Condition, Fleet, Impairment, Ship
from rules.model.geography import Item, Spend
from rules.model.secrecy import Seen, mark_of
from rules.model.settings import HouseRules
from rules.model.sheet import ShipClass
from rules.service.actions.base import Request, carry_out
from rules.service.actions.gm import editing
from rules.service.actions.gm.edits.cargo import AddItem
from rules.service.actions.gm.edits.forces import EditFleet, EditShip, ShipEdit
from rules.service.actions.gm.edits.sheets import EditSheet
from rules.service.actions.gm.edits.world import EditFaction, EditPlace, PlaceEdit
from rules.service.actions.gm.refereeing import SetRules
from rules.service.caller import Caller
from rules.service.view import View
from tests.world import Game, fleet

GM = Viewer(is_gm=True)


@pytest.fixture
def game():
    return Game(fleet("A", ships=[{"stores": 3}], navigate=2), fleet("M", "Maw"))


def edit(game, action):
    game.events.clear()
    view = View(1, game.state.copy(), GM)
    carry_out(action, Request(game, Caller(user=1, guild=1, channel=1), view))


def told(game, viewer=THE_TABLE):
    return [event.text for event in visible_events(game.events, viewer)]


def remark(monkeypatch, kind, field, mark):
    """Edits are then reported as if the model gave the field this mark."""
    monkeypatch.setattr(
        editing, "mark_of", lambda *key: mark if key == (kind, field) else mark_of(*key)
    )


def test_a_secret_field_is_told_to_the_gm_alone(game):
    edit(game, EditFleet(fleet="A", command=1, notes="A traitor is aboard"))
    assert told(game) == ["The GM changes A: command 1"]
    assert told(game, GM)[1:] == ["The GM changes A: notes A traitor is aboard"]


@pytest.mark.parametrize(
    ("kind", "field", "mark", "action"),
    [
        (Fleet, "command", Seen.GM, EditFleet(fleet="A", command=1)),
        (Ship, "warp", Seen.GM, EditShip(ship="A 1", edit=ShipEdit(warp=True))),
        (Ship, "warp", Seen.IN_PART, EditShip(ship="A 1", edit=ShipEdit(warp=True))),
        (Ship, "manifest", Seen.GM, AddItem(ship="A 1", item=Item(name="Bomb"))),
        (HouseRules, "nudge_hours", Seen.INSIDERS, SetRules(nudge_hours=4)),
    ],
)
def test_a_field_that_is_made_secret_stops_being_posted(
    game, monkeypatch, kind, field, mark, action
):
    edit(game, action)
    [posted] = told(game)
    remark(monkeypatch, kind, field, mark)
    edit(game, action)
    assert (told(game), told(game, GM)) == ([], [posted])


def test_a_new_field_with_no_mark_is_not_posted(game):
    request = Request(game, None, None)
    editing.report_edit(request, "A", Fleet, {"curse": 3}, game.state.player_factions)
    assert (told(game), told(game, GM)) == ([], ["The GM changes A: curse 3"])


def test_nothing_is_posted_about_an_enemy(game):
    edit(game, EditSheet(ship="M 1", hull=5, mend=True))
    assert (told(game), game["M 1"].sheet.hull) == ([], 5)


def test_zero_and_no_are_changes_and_what_is_left_out_stays(game):
    edit(game, EditFleet(fleet="A", command=1))
    assert (game["A"].navigate, game["A"].command) == (2, 1)
    edit(game, EditFleet(fleet="A", navigate=0))
    assert (game["A"].navigate, game["A"].command) == (0, 1)
    edit(game, EditPlace(place="Gallows", edit=PlaceEdit(lasers=False, spend_descent=0)))
    gallows = game["Gallows"]
    assert (gallows.lasers, gallows.munitions, gallows.spend) == (False, 4, Spend(descent=0))


@pytest.mark.parametrize(
    ("kind", "row", "action"),
    [
        (EditFaction, lambda g: g["Maw"], lambda **option: EditFaction(faction="Maw", **option)),
        (EditFleet, lambda g: g["M"], lambda **option: EditFleet(fleet="M", **option)),
        (
            EditSheet,
            lambda g: g["M 1"].sheet_or_template,
            lambda **option: EditSheet(ship="M 1", **option),
        ),
        (SetRules, lambda g: g.state.rules, SetRules),
        (ShipEdit, lambda g: g["M 1"], lambda **o: EditShip(ship="M 1", edit=ShipEdit(**o))),
        (PlaceEdit, lambda g: g["Pale"], lambda **o: EditPlace(place="Pale", edit=PlaceEdit(**o))),
    ],
)
def test_no_plain_option_is_announced_and_then_ignored(game, kind, row, action):
    values = {int | None: (1, 0), bool | None: (True, False)}
    options = [o for o in fields(kind) if o.type in values and hasattr(row(game), o.name)]
    assert options
    for option in options:
        for given in values[option.type]:
            trial = Game(fleet("A"), fleet("M", "Maw"))
            edit(trial, action(**{option.name: given}))
            assert getattr(row(trial), option.name) == given, option.name


def test_an_option_overrules_what_another_brings_with_it(game):
    change = ShipEdit(
        ship_class=ShipClass.STATION,
        station=False,
        condition=Condition.DAMAGED,
        impaired=Impairment.WARP,
        repair_weeks=3,
    )
    edit(game, EditShip(ship="A 1", edit=change))
    ship = game["A 1"]
    assert (ship.station, ship.impaired, ship.repair_weeks) == (False, (Impairment.WARP,), 3)


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        (EditFleet(fleet="A"), "at least one thing"),
        (EditFleet(fleet="A", navigate=11), "navigate"),
        (EditShip(ship="A 1", edit=ShipEdit(name=" ")), "a name needs"),
    ],
)
def test_a_bad_edit_is_refused_with_its_cause(game, action, reason):
    with pytest.raises(Refusal, match=reason):
        edit(game, action)
