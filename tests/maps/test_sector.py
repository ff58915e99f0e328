"""The sector map."""

from itertools import combinations

import pytest

from bot.maps.drawing.theme import WIDTH
from bot.maps.sector import MOST_DRAWN, paint_sector
from tests.world import Game


@pytest.mark.parametrize("size", [2, 3, 7, 40])
def test_the_nearest_systems_are_named_on_a_picture_that_is_about_square(size):
    names = [f"Star {number}" for number in range(size)]
    game = Game(
        systems=[
            {"name": n, "passages": [[m, 2]] if m else []}
            for n, m in zip(names, [None, *names], strict=False)
        ]
    )
    chart, key = paint_sector(game.state, game[names[-1]].id)
    assert {text.words for _, text in chart.written} & {*names} == {*names[-MOST_DRAWN:]}
    assert not any(a.overlaps(b) for (a, _), (b, _) in combinations(chart.written, 2))
    assert 0.7 < (chart.bounds.height + key.bounds.height) / WIDTH < 1.35
