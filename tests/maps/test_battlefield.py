"""Terrain and objectives on the battle map."""

import pytest

from bot.maps.battle import battle_picture
from bot.maps.battle.attacks import Attacks
from bot.maps.battle.battle_map import paint_battle
from bot.maps.battle.scene import Scene
from rules.model.battlefield import Goal, Objective, Patch, Terrain, Zone
from tests.maps.checks import words_on
from tests.tactical.table import Table


@pytest.mark.parametrize(
    ("goal", "name"), [(Goal.ESCAPE, "Way out for A1"), (Goal.HOLD, "A holds to round 3")]
)
def test_each_zone_is_named_on_the_map_and_placed_in_its_alt_text(goal, name):
    state = Table(30).state
    state.terrain = tuple(
        Patch(terrain, Zone(x, 15, 3)) for terrain, x in zip(Terrain, (-14, 0, 14), strict=True)
    )
    state.objective = Objective(goal=goal, ship=1, side=0, zone=Zone(12, 30, 3), last_round=3)
    written = words_on(paint_battle(Scene.of(state, None, Attacks.of(()), ())))
    for words in (name, "World: blocks fire", "Dust: hides", "Debris: cover"):
        assert words in written
    assert f"{name}, within 3 of 12, 30" in battle_picture(state).alt
