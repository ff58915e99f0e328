import json
from dataclasses import fields, make_dataclass
from pathlib import Path
from typing import get_args

import pytest

from bot.cards.card import Target
from bot.messages import button_ids
from bot.messages.button_tags import TAGS
from rules import tactical
from rules.errors import Settled
from rules.model.combatant import CrewOrder
from rules.service.actions.base import Order
from rules.service.actions.gm.refereeing import Advance
from rules.service.actions.player.battle_permissions import PlayerOrder
from rules.service.actions.player.tactics import Command
from rules.service.actions.player.travel import Travel
from rules.service.actions.player.weeks import Fly
from rules.tactical.orders import Helm, Maneuver
from tests.messages.posted_ids import POSTED

# One of each kind of button, as release 0.1.0 wrote it.
RELEASED = (Path(__file__).parent / "ids-0.1.0.txt").read_text().splitlines()

CHANGED = """Buttons with this id are in channels, and must do what they did or nothing.
If you only renamed or reordered fields, restore the tag and the order in button_tags.py.
If you added or dropped a field, list it there and update this line of posted_ids.py.
If a value now means something else, give the class a new tag in both files."""


@pytest.mark.parametrize("packed", POSTED)
def test_a_posted_id_keeps_its_meaning(packed):
    target = POSTED[packed]
    if not isinstance(target, Target):
        packed, target = f'{{"order":[[8,9],{packed}]}}', Command(moment=(8, 9), order=target)
    assert button_ids.encode(7, target) == f"jz:7:{packed}", CHANGED
    assert button_ids.decode(f"jz:7:{packed}") == (7, target), CHANGED


def test_every_tag_is_pinned():
    pinned = {tag for packed in POSTED for tag in json.loads(packed)}
    assert pinned == set(TAGS), "Each tag in button_tags.py needs an example in posted_ids.py."


def test_every_order_in_a_battle_has_a_tag():
    untagged = set(get_args(PlayerOrder)) - {kind for kind, _ in TAGS.values()}
    assert not untagged, "Add a line for each to button_tags.py."


def test_renaming_a_class_and_swapping_its_fields_changes_no_button(monkeypatch):
    posted = button_ids.encode(7, Fly(week=30, weeks=1))
    rewritten = make_dataclass(
        "KeepFlying", [("weeks", int), ("week", int)], bases=(Order,), namespace={"prepared": None}
    )
    monkeypatch.setitem(TAGS, "fly", (rewritten, TAGS["fly"][1]))
    _, target = button_ids.decode(posted)
    assert (target.week, target.weeks) == (30, 1)


def test_a_target_with_no_tag_is_a_fault():
    with pytest.raises(TypeError, match=r"Advance .* needs a line in button_tags\.py"):
        button_ids.encode(7, Advance(weeks=1))


def test_each_tag_lists_every_field_of_its_class():
    for tag, (kind, names) in TAGS.items():
        assert sorted(names.split()) == sorted(each.name for each in fields(kind)), tag


def test_an_id_past_discords_limit_is_a_fault():
    with pytest.raises(ValueError, match="too long"):
        button_ids.encode(7, Travel(destination="x" * 80))


def test_the_longest_orders_fit_in_a_very_long_campaign():
    big = 9_999_999
    longest = [
        Helm(ship=big, distance=99, turn=-135, maneuver=max(Maneuver, key=len), early=99),
        CrewOrder(ship=big, action=max(tactical.ACTIONS, key=len), subject=big),
    ]
    for order in longest:
        assert len(button_ids.encode(big, Command(moment=(big, 999), order=order))) <= 100


@pytest.mark.parametrize(
    "custom_id",
    [
        *RELEASED,
        'jz:1:{"retired":[1]}',
        'jz:1:{"fly":[1]}',
        'jz:1:{"fly":[1,2,3]}',
        'jz:1:{"fly":[1,"far"]}',
        'jz:1:{"end-turn":[1]}',
    ],
)
def test_an_id_from_another_release_points_to_status(custom_id):
    with pytest.raises(Settled, match="/status"):
        button_ids.decode(custom_id)
