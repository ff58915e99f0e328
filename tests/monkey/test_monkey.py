"""Seeded random play through real commands, buttons, menus and forms.

For a long run, set MONKEY_SEEDS to a range such as 100-199, and MONKEY_STEPS to the steps of each.
"""

import io
import os
import random
from itertools import count

import pytest
from PIL import Image

from bot.messages.rendering import RenderPool
from tests.monkey.checks import Checks
from tests.monkey.monkey import Monkey

FIRST, _, LAST = os.environ.get("MONKEY_SEEDS", "1-3").partition("-")
STEPS = int(os.environ.get("MONKEY_STEPS", "80"))
DRAW_ONE_IN = 10


@pytest.fixture
def rng(seed):
    return random.Random(seed)


@pytest.fixture(autouse=True)
def few_pictures(monkeypatch):
    """Drawing would take most of the time. A card still gets a picture, and so its lower budget."""
    Image.new("L", (1, 1)).save(blank := io.BytesIO(), "PNG")
    render, drawn = RenderPool.render, count()

    async def render_some(self, campaign, draw):
        return blank.getvalue() if next(drawn) % DRAW_ONE_IN else await render(self, campaign, draw)

    monkeypatch.setattr(RenderPool, "render", render_some)


@pytest.mark.parametrize("seed", range(int(FIRST), int(LAST or FIRST) + 1))
async def test_random_play_meets_no_fault_and_no_dead_end(table, seed, caplog):
    monkey = Monkey(table, seed)
    checks = Checks(monkey, caplog)
    try:
        await monkey.set_up()
        await checks.run()
        for _ in range(STEPS):
            await monkey.step()
            await checks.run()
    except Exception as error:
        again = f"To play it again, set MONKEY_SEEDS={seed} MONKEY_STEPS={STEPS}."
        error.add_note("\n".join([*monkey.steps, again]))
        raise
