import random
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from rules import tactical
from rules.dice import Dice
from rules.model.base import adapter
from rules.model.engagement import Engagement
from rules.model.forces import Ship
from rules.model.settings import HouseRules
from rules.model.sheet import TEMPLATES, Mount, ShipClass, Weapon, WeaponKind
from rules.tactical.orders import Entrant, Fire

ORDNANCE = (
    Weapon(name="Tubes", kind=WeaponKind.TORPEDOES, mount=Mount.PROW, strength=4),
    Weapon(name="Bay", kind=WeaponKind.BAY, strength=2),
)
fleets = st.lists(st.tuples(st.sampled_from(ShipClass), st.booleans()), min_size=1, max_size=2)


def entrants(side, fleet, *, player):
    for place, (ship_class, fitted) in enumerate(fleet):
        sheet = TEMPLATES[ship_class]
        if fitted:
            sheet = replace(sheet, weapons=sheet.weapons + ORDNANCE, astropath=True, navigator=True)
        ship = Ship(id=10 * side + place, name=f"Ship {side}{place}", sheet=sheet, warp=fitted)
        yield Entrant(ship=ship, fleet=side, faction=side, player=player, silent=place == 1)


@settings(max_examples=25, deadline=None, derandomize=True, database=None)
@given(fleets, fleets, st.booleans(), st.integers(0, 1000))
def test_random_battles_end_and_survive_saving(ours, theirs, options, seed):
    rng = random.Random(seed)
    dice = Dice(rng)
    sides = (list(entrants(1, ours, player=True)), list(entrants(2, theirs, player=False)))
    battle, _ = tactical.open_battle(
        1, sides, HouseRules(pooled_salvos=options, true_distance=options), dice
    )
    tactical.advance(battle, dice)
    while wait := tactical.waiting(battle):
        saved = adapter(Engagement).dump_json(battle)
        assert adapter(Engagement).validate_json(saved) == battle
        assert not any(s.silent and s.side for s in tactical.seen_by(battle, {1}).ships.values())
        if wait.question or rng.random() < 0.6:
            tactical.play_default(battle, dice)
        elif moves := tactical.move_options(battle, wait.ship):
            tactical.play(battle, rng.choice(moves[:20]).order, dice)
        elif tactical.volley_preview(battle, wait.ship):
            tactical.play(battle, Fire(ship=wait.ship), dice)
        else:
            tactical.play_default(battle, dice)
    assert battle.over
    assert len(tactical.outcome_of(battle).ships) == len(ours) + len(theirs)
