"""T9-T12: arcs, ranges, volleys, and the odds that are shown for them."""

from dataclasses import replace
from fractions import Fraction

import icepool
import pytest

from rules.model.combatant import Fate
from rules.model.secrecy import Detail
from rules.model.sheet import Harm, Mount, ShipClass, Weapon, WeaponKind
from rules.tactical.choices import attacks
from rules.tactical.choices.attacks import target_options, volley_preview
from rules.tactical.damage.losses import pool
from rules.tactical.orders import Aim, Assign, Fire, Remove
from rules.tactical.weapons import firing, odds
from tests.tactical.table import (
    BAY,
    FRIGATE,
    GUN,
    LANCE,
    OTHER_GUN,
    Table,
    bonus,
    faults,
    harm,
    refit,
    vitals,
)

FIRE, FIRST_GUN = Fire(ship=1), Fire(ship=1, target=2, weapon=0)
QUARTERS = {"fore": (0, 3), "starboard": (3, 0), "aft": (0, -3), "port": (-3, 0)}


def face(degrees):
    """The least d20 that gives a competent crew so many degrees at medium range."""
    return 6 + 2 * degrees


@pytest.mark.parametrize(
    ("mount", "ship_class", "covered"),
    [
        (Mount.PORT, ShipClass.FRIGATE, "port"),
        (Mount.STARBOARD, ShipClass.FRIGATE, "starboard"),
        (Mount.DORSAL, ShipClass.FRIGATE, "fore starboard port"),
        (Mount.KEEL, ShipClass.FRIGATE, "fore starboard aft port"),
        (Mount.PROW, ShipClass.TRANSPORT, "fore"),
        (Mount.PROW, ShipClass.RAIDER, "fore"),
        (Mount.PROW, ShipClass.FRIGATE, "fore"),
        (Mount.PROW, ShipClass.LIGHT_CRUISER, "fore starboard port"),
        (Mount.PROW, ShipClass.GRAND_CRUISER, "fore starboard port"),
    ],
)
def test_each_mount_covers_its_arcs(mount, ship_class, covered):
    table = Table()
    refit(table.ours, ship_class=ship_class, weapons=(gun := replace(LANCE, mount=mount),))
    for arc, (table.theirs.x, table.theirs.y) in QUARTERS.items():
        assert firing.bears(table.state, table.ours, gun, table.theirs) is (arc in covered)
        if arc not in covered:
            table.refuses(FIRST_GUN, f"lies {arc}")


@pytest.mark.parametrize(("apart", "modifier"), [(3, 2), (4, 0), (5, 0), (6, -2), (10, -2)])
def test_range_bands(apart, modifier):
    table = Table(apart)
    table.do(FIRE, 1, 1)
    assert bonus(table.rolls[0].modifiers) == 6 + modifier


def test_illegal_volleys_change_nothing():
    Table(11).refuses(FIRST_GUN, "reaches 10")
    Table(11).refuses(FIRE, "No working weapon")
    Table(moved=False).refuses(FIRE, "must move")
    table = Table()
    table.refuses(Fire(ship=2), "not the turn")
    table.refuses(Fire(ship=1, target=1), "no such enemy")
    for weapon in (-1, 2):
        table.refuses(Fire(ship=1, target=2, weapon=weapon), "no such weapon")
    harm(table.ours, GUN, Harm.UNPOWERED)
    table.refuses(FIRST_GUN, "out of action")
    table.do(FIRE, 1)
    table.refuses(FIRE, "again")


@pytest.mark.parametrize(
    ("kind", "strength", "d20", "hits"),
    [
        *((WeaponKind.MACROBATTERY, 4, *row) for row in [(5, 0), (6, 1), (7, 1), (8, 2), (20, 4)]),
        (WeaponKind.MACROBATTERY, None, 20, 8),
        *((WeaponKind.LANCE, 3, *row) for row in [(5, 0), (6, 1), (11, 1), (12, 2), (17, 2)]),
        (WeaponKind.LANCE, 1, 20, 1),
    ],
)
def test_hits_by_degrees_up_to_strength(kind, strength, d20, hits):
    table = Table()
    gun = Weapon(name="Gun", kind=kind, strength=strength, damage="1d4", crit=9)
    refit(table.ours, weapons=(gun,))
    refit(table.theirs, shields=0, armor=0)
    table.do(FIRE, d20, *[1] * hits)
    assert vitals(table.theirs) == (35 - hits, 100 - hits, 100 - hits)


@pytest.mark.parametrize(("pooled", "damage"), [(False, 10 + 10), (True, 10 + 28)])
def test_a_volley_shares_shields_and_pooling_shares_armor(pooled, damage):
    table = Table()
    refit(table.theirs, hull=50)
    table.state.pooled_salvos = pooled
    table.do(FIRE, face(2), 10, 10, face(1), 10, 10)
    assert vitals(table.theirs) == (50 - damage, 100 - damage, 100 - damage)


def test_shields_are_back_for_the_next_attacker():
    table = Table()
    table.state.order = (1, table.add("Friend", 0, x=1, moved=True).id, 2)
    table.do(FIRE, face(0), 1)
    table.end_turn()
    table.do(Fire(ship=3), face(0), 1)
    assert table.theirs.sheet.hull == 35


def test_batteries_strip_the_shields_for_a_lance_which_ignores_armor():
    table = Table()
    refit(table.ours, weapons=(LANCE, FRIGATE.weapons[0]))
    table.do(FIRE, face(0), face(0), 3)
    assert table.theirs.sheet.hull == 28


def test_a_volley_is_one_event_that_shows_all_its_working():
    table = Table()
    table.do(FIRE, face(5), 10, 9, 8, 5, 3)
    assert table.told(table.ours).splitlines() == [
        "Ours hits Theirs for 21 "
        f"(Attack, {GUN}: rolled 16 on d20, +2 competent crew, +4 gun crews = 22, "
        "against 12, 5 degrees, 4 hits, 1 on shields, critical; "
        "Damage: rolled 10+9+8 on d10, +12 weapon, -18 armor = 21; "
        f"Attack, {OTHER_GUN}: rolled 5 on d20, +2 competent crew, +4 gun crews = 11, "
        "against 12, fail)",
        "Critical 3 on Theirs: sensors damaged (Critical: rolled 3 on d4)",
        "Theirs: Sensor arrays damaged",
    ]


@pytest.mark.parametrize(
    ("shields", "faces", "criticals"),
    [(1, (face(4), 1, 1, 1), 0), (1, (face(5), 1, 1, 1, 3), 1), (4, (face(5),), 0)],
)
def test_a_critical_needs_its_rating_and_a_hit_past_shields_but_not_armor(
    shields, faces, criticals
):
    table = Table()
    refit(table.theirs, shields=shields)
    table.do(FIRST_GUN, *faces)
    assert (len(faults(table.theirs)), table.theirs.sheet.hull) == (criticals, 35)
    assert table.rolls[0].verdict.endswith("critical") is bool(criticals)


def test_a_lance_rolls_a_d6_for_its_critical():
    table = Table()
    refit(table.ours, weapons=(LANCE,))
    table.do(FIRE, face(3), 1, 6, 1)
    assert (table.rolls[2].sides, faults(table.theirs)) == (6, ["Engines crippled"])


@pytest.mark.parametrize(("pooled", "rows"), [(False, (3, 3)), (True, (3,))])
def test_a_pooled_salvo_scores_one_critical_at_most(pooled, rows):
    table = Table()
    table.state.pooled_salvos = pooled
    table.do(FIRE, face(5), 1, 1, 1, face(5), 1, 1, 1, 1, *rows)


@pytest.mark.parametrize(
    ("hull", "dice", "found", "fate"),
    [
        (1, (10, 3), [], Fate.FIGHTING),
        (0, (5, 5), [], Fate.FIGHTING),
        (0, (10, 3), ["Sensor arrays damaged"], Fate.FIGHTING),
        (0, (10, 10, 7), [], Fate.HULKED),
    ],
)
def test_a_ship_with_no_hull_takes_the_row_of_the_damage(hull, dice, found, fate):
    table = Table()
    refit(table.theirs, hull=hull)
    table.do(FIRST_GUN, face(2), *dice)
    assert (faults(table.theirs), table.theirs.fate) == (found, fate)


def test_the_automatic_critical_stops_at_row_ten():
    table = Table()
    refit(table.theirs, hull=0)
    table.do(FIRST_GUN, face(3), 10, 10, 10, 1)
    assert "Critical 10 on" in table.told(table.ours)


def test_weapons_go_where_they_are_assigned():
    table = Table()
    other = table.add("Other", 1, x=4)
    table.do(Assign(ship=1, weapon=0, target=2))
    table.do(Assign(ship=1, weapon=1, target=2))
    table.do(Assign(ship=1, weapon=0, target=3))
    table.refuses(Assign(ship=1, weapon=0, target=99), "no such enemy")
    table.do(FIRE, 1, face(2), 10, 10)
    assert (table.theirs.sheet.hull, other.sheet.hull) == (35, 25)


def test_a_weapon_can_hold_its_fire():
    table = Table()
    for weapon, target in ((0, 2), (1, 2), (0, None)):
        table.do(Assign(ship=1, weapon=weapon, target=target))
    table.do(FIRE, 1)
    assert table.ours.exposed_parts == {OTHER_GUN}


@pytest.mark.parametrize(("targets", "left"), [((3, 2), [1]), ((3, 3), [0, 1])])
def test_a_volley_goes_ahead_when_an_assigned_target_has_left(targets, left):
    table = Table()
    table.add("Other", 1, x=4)
    for weapon, target in enumerate(targets):
        table.do(Assign(ship=1, weapon=weapon, target=target))
    table.do(Remove(ship=3))
    assert [each.shot.weapon for each in volley_preview(table.state, 1)] == left
    table.do(FIRE, *[1] * len(left))


def test_criticals_go_for_the_component_aimed_at():
    table = Table()
    table.refuses(Aim(ship=1, target=2, component=0), "No such component")
    table.theirs.exposed = frozenset({Detail.HULL})
    points = target_options(table.state, 1)[0].aim_points
    table.refuses(Aim(ship=1, target=2, component=-1), "No such component")
    table.do(Aim(ship=1, target=2, component=0))
    assert table.ours.aim == points[0]
    table.do(Aim(ship=1, target=2, component=points.index("Quarters")))
    table.do(FIRST_GUN, face(5), 1, 1, 1, 2)
    assert faults(table.theirs) == ["Quarters damaged"]


def test_an_assignment_names_a_shot_for_each_weapon():
    table = Table()
    table.add("Nearer", 1, x=2)
    refit(table.ours, weapons=(*FRIGATE.weapons, replace(LANCE, mount=Mount.PORT), BAY))
    assert [len(own) for own in attacks.aims(table.state, 1)] == [2, 2, 0, 6]
    plan = attacks.best_assignment(table.state, 1)
    best = [each.shot for each in volley_preview(table.state, 1)]
    assert (plan[:3], attacks.shots(table.state, 1, plan)) == ("aa-", best)
    plan = attacks.reassigned(attacks.reassigned(plan, 0, 1), 3, None)
    assert [(s.weapon, s.target) for s in attacks.shots(table.state, 1, plan)] == [(0, 2), (1, 3)]


@pytest.mark.parametrize("modifier", range(-12, 14))
def test_the_hit_chance_counts_the_faces(modifier):
    assert odds.hit_chance(modifier) == Fraction(sum(f + modifier >= 12 for f in range(1, 21)), 20)


def exact_damage(weapons, modifier, shields, armor, pooled):
    """The mean damage of a volley, by icepool from the rules alone."""

    def hits(weapon):
        per_hit = 3 if weapon.kind is WeaponKind.LANCE else 1
        return (icepool.d20 + modifier).map(
            lambda total: min(weapon.strength, 1 + (total - 12) // 2 // per_hit) * (total >= 12)
        )

    def damage(*scored):
        left, salvos, beams = shields, [], icepool.Die([0])
        for weapon, number in zip(weapons, scored, strict=True):
            dice, sides, plus = pool(weapon.damage)
            rolled = max(0, number - left) @ (dice @ icepool.d(sides) + plus)
            left = max(0, left - number)
            if weapon.kind is WeaponKind.LANCE:
                beams += rolled
            else:
                salvos.append(rolled)
        salvos = [sum(salvos)] if pooled else salvos
        return beams + sum((salvo - armor).clip(0, None) for salvo in salvos)

    return float(icepool.map(damage, *map(hits, weapons)).mean())


@pytest.mark.parametrize("pooled", [False, True])
@pytest.mark.parametrize(
    ("apart", "modifier", "shields", "armor"), [(3, 8, 1, 18), (4, 6, 0, 5), (7, 4, 3, 24)]
)
def test_the_expected_damage_is_exact(apart, modifier, shields, armor, pooled):
    table = Table(apart)
    weapons = (FRIGATE.weapons[0], Weapon(name="Odd", strength=3, damage="2d6-1"), LANCE)
    refit(table.ours, weapons=weapons)
    refit(table.theirs, shields=shields, armor=armor)
    table.theirs.exposed, table.state.pooled_salvos = frozenset(Detail), pooled
    shown = sum(each.expected_damage for each in volley_preview(table.state, 1))
    assert shown == pytest.approx(exact_damage(weapons, modifier, shields, armor, pooled))


@pytest.mark.parametrize(
    ("notation", "read"), [("1d10+2", (1, 10, 2)), ("2d6-1", (2, 6, -1)), ("3d8", (3, 8, 0))]
)
def test_damage_notation(notation, read):
    assert pool(notation) == read
