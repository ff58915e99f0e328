import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations, product

import pytest

from bot.maps.battle import DrawnPlan, battle_picture
from bot.maps.battle.arcs import Coverage, FieldOfFire, coverage
from bot.maps.battle.attacks import Attacks, Impact, Strike
from bot.maps.battle.battle_map import paint_battle
from bot.maps.battle.scene import Scene
from bot.maps.battle.spacing import moved_apart
from bot.maps.battle.viewport import Viewport
from bot.maps.drawing.canvas import Canvas
from bot.maps.drawing.encoding import png
from bot.maps.drawing.geometry import Box
from bot.maps.drawing.theme import CYAN, SPACE
from bot.maps.picture import MAX_ALT
from rules.events.base import Subject
from rules.events.tactical.damage import Blow, DriveExploded, OutOfAction, ShipStruck
from rules.model.battle import BattleState
from rules.model.combatant import Fate, Heading
from rules.model.sheet import Fault, Harm, ShipClass
from rules.tactical.redaction import seen_by
from rules.tactical.weapons.firing import bears
from tests.maps.battles import (
    engagement_of,
    lines_abreast,
    melee,
    plans,
    ship,
    skirmish,
    volley,
    volleys,
)
from tests.maps.checks import MAX_STILL_BYTES, WIDE_PHONE, assert_readable, opened, words_on
from tests.maps.systems import AWKWARD_NAMES


def painted(battle, events=(), plans=()):
    return paint_battle(Scene.of(battle, None, Attacks.of(events), plans))


def drawn(battle, **options):
    return battle_picture(battle, **options).draw()


def assert_legible(picture):
    """The coordinates and a crowd's tags are small. The roster and key never are."""
    assert_readable(picture[:1], WIDE_PHONE)
    assert_readable(picture[1:])


def tags_on(picture):
    return [words for words in words_on(picture[:1]) if re.fullmatch(r"[AB][\d?]+", words)]


def untagged_ships(battle: BattleState, picture: list[Canvas]) -> int:
    return sum(each.on_map for each in battle.ships.values()) - len(tags_on(picture))


@pytest.mark.parametrize(("ships", "apart"), [(2, 1), (6, 40), (24, 40), (6, 100), (60, 40)])
def test_a_deployment_is_readable(ships: int, apart: int) -> None:
    battle = lines_abreast(ships, apart)
    picture = painted(battle)
    assert_legible(picture)
    assert untagged_ships(battle, picture) == 0


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(("ships", "spread"), [(4, 3), (8, 12), (24, 16), (24, 60)])
def test_a_melee_is_readable(seed: int, ships: int, spread: int) -> None:
    battle = melee(seed, ships, spread)
    picture = painted(battle, volleys(battle), plans(battle))
    assert {"Broadside", "Close to board", "Keep away"} < {*words_on(picture)}
    assert_legible(picture)
    # In a crowd, a ship hemmed in on every side goes without a tag rather than get a wrong one.
    assert untagged_ships(battle, picture) <= ships // 24


@pytest.mark.parametrize("seed", range(4))
def test_awkward_names_are_readable(seed: int) -> None:
    assert_legible(painted(melee(seed, 8, 14, names=AWKWARD_NAMES)))


def test_the_largest_battle_is_a_small_file() -> None:
    battle = melee(2, 60, 40)
    picture = painted(battle, volleys(battle), plans(battle))
    assert len(battle_picture(battle).alt) <= MAX_ALT
    assert_legible(picture)
    assert len(png(picture)) <= MAX_STILL_BYTES


def test_the_widest_positions_and_ranges_are_drawn() -> None:
    battle = skirmish()
    sheet = battle.ships[0].sheet
    guns = tuple(replace(gun, range=999) for gun in sheet.weapons)
    battle.ships[0].sheet = replace(sheet, weapons=guns)
    assert_legible(painted(battle))
    battle.ships[2].x, battle.ships[3].y = 1_000_000, -1_000_000
    assert_legible(painted(battle))


def test_a_battle_with_nobody_left_is_drawn() -> None:
    battle = skirmish()
    for each in battle.ships.values():
        each.fate = Fate.DESTROYED
    assert not tags_on(painted(battle))
    assert opened(drawn(BattleState(id=1, ships={}))).format == "PNG"


def test_salvos_and_fires_are_marked() -> None:
    assert {"×4", "on fire"} < {*words_on(painted(skirmish()))}


def test_crippled_and_grappled_ships_are_marked_and_described() -> None:
    battle = skirmish()
    battle.ships[0].grappled, battle.ships[3].grappled = 3, 0
    battle.ships[3].sheet = replace(battle.ships[3].sheet, hull=0)
    assert {"crippled", "grappled"} < {*words_on(painted(battle))}
    assert "hull 0 of 70, crippled, grappled." in battle_picture(battle).alt


def test_an_enemys_hull_is_an_estimate() -> None:
    assert {"44", "~35"} < {*words_on(painted(skirmish()))}


def test_a_ship_shows_all_the_damage_that_it_just_took() -> None:
    battle = skirmish()
    target = battle.ships[3]
    torpedoes = ShipStruck(
        ship=Subject.of(target),
        attacker=Subject.of(battle.ships[1]),
        blow=Blow.TORPEDOES,
        damage=5,
        at=target.square,
    )
    events = [volley(battle, 0, 3, 2, 11), volley(battle, 1, 3, 1, 4), torpedoes]
    assert "−20" in words_on(painted(battle, events))
    assert "B2 Second Helping: just took 20," in battle_picture(battle, events=events).alt


def test_a_miss_a_stopped_hit_and_damage_differ_and_the_best_of_them_is_drawn() -> None:
    battle = skirmish()
    shots = [volley(battle, 0, 3, hits, damage) for hits, damage in ((0, 0), (1, 0), (1, 6))]
    assert len({drawn(battle), *(drawn(battle, events=[shot]) for shot in shots)}) == 4
    assert list(Attacks.of(shots[::-1]).best_strikes()) == [Strike(Impact.HIT, 0, 3)]


def test_a_ship_is_drawn_as_it_explodes_and_not_after() -> None:
    battle = skirmish()
    lost = battle.ships[3]
    lost.fate = Fate.DESTROYED
    events = [
        DriveExploded(ship=Subject.of(lost), at=lost.square, radius=9, rift_radius=None),
        OutOfAction(ship=Subject.of(lost), fate=lost.fate, at=lost.square),
    ]
    assert lost.tag in tags_on(painted(battle, events))
    assert lost.tag not in tags_on(painted(battle))


def test_a_shot_by_a_ship_that_has_since_hidden_draws_no_line_to_it() -> None:
    here, there = skirmish(), skirmish()
    events = [volley(here, 2, 0, 1, 6)]
    here.ships[2].silent = there.ships[2].silent = True
    there.ships[2].x = -5
    assert len({drawn(seen_by(each, [0]), events=events) for each in (here, there)}) == 1


def test_ships_on_one_spot_are_eased_apart_and_others_stay() -> None:
    *crowd, alone = moved_apart([(400 + 400j, 30)] * 4 + [(50 + 50j, 30)], Box(0, 0, 800, 800))
    assert alone == 50 + 50j
    assert all(abs(one - other) > 55 for one, other in combinations(crowd, 2))


def test_a_hidden_ship_leaves_no_trace() -> None:
    hiding, absent = skirmish(), skirmish()
    hiding.ships[2].silent = True
    del absent.ships[2]
    assert drawn(seen_by(hiding, [0])) == drawn(seen_by(absent, [0]))


def test_the_side_and_the_ghost_change_the_picture() -> None:
    battle = skirmish()
    pictures = (
        drawn(battle, plans=[DrawnPlan("Turn", 4, 4, heading)])
        for heading in (Heading.N, Heading.E)
    )
    assert len({drawn(battle), drawn(battle, side=1), *pictures}) == 4


def test_a_dead_gun_has_no_arc() -> None:
    raider = ship(0, 0, ShipClass.RAIDER, (0, 0, Heading.N))
    assert [quarter.turn for quarter in coverage(raider)] == [0, 90, 270]
    dorsal = Fault(part="Dorsal battery", harm=Harm.DAMAGED)
    raider.sheet = replace(raider.sheet, faults=(dorsal,))
    assert list(coverage(raider)) == [Coverage(turn=0, short=3, normal=6, long=12)]


@pytest.mark.parametrize("true_distance", [False, True])
@pytest.mark.parametrize("heading", Heading)
def test_the_shaded_squares_are_those_the_guns_bear_on(
    heading: Heading, true_distance: bool
) -> None:
    transport = ship(0, 0, ShipClass.TRANSPORT, (0, 0, heading))
    target = ship(1, 1, ShipClass.RAIDER, (0, 0, heading))
    battle = replace(engagement_of(transport, target), true_distance=true_distance)
    view = Viewport(middle=0, scale=36, height=800)
    canvas = Canvas(view.box.bottom)
    FieldOfFire(0, heading, tuple(coverage(transport)), true_distance, CYAN).draw(canvas, view)
    (gun,) = transport.sheet.weapons
    for target.x, target.y in product(range(-10, 11), repeat=2):
        if true_distance and abs(abs(complex(target.x, target.y)) % 1 - 0.5) < 0.1:
            continue  # The outline itself passes over the middle of the square.
        middle = Box.around([view.pixel(complex(target.x, target.y))], 1)
        shaded = canvas.image.crop(middle).getcolors() != [(middle.width * middle.height, SPACE)]
        assert shaded == bears(battle, transport, gun, target), target.square


def test_the_same_state_gives_the_same_bytes_on_any_thread() -> None:
    battle = melee(9, 12, 20)
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(drawn, [battle] * 8))) == 1
