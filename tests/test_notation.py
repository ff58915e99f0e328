import random
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.errors import Refusal
from rules.notation import MAX_DICE, MAX_LENGTH, roll
from tests.scripted import Scripted


@pytest.mark.parametrize(
    ("text", "faces", "total", "working"),
    [
        ("d20", [17], 17, "d20 [17]"),
        ("1D6+1", [4], 5, "1d6 [4] + 1"),
        ("1D3x10", [2], 20, "1d3 [2] × 10"),
        ("d%", [100], 100, "d% [100]"),
        (" 2 d 6 − 1 ", [3, 5], 7, "2d6 [3, 5] - 1"),
        ("4d6kh3", [1, 6, 3, 5], 14, "4d6kh3 [6, 5, 3; dropped 1]"),
        ("2d20 KL", [12, 7], 7, "2d20kl [7; dropped 12]"),
        ("10-2*d4-1", [3], 3, "10 - 2 × d4 [3] - 1"),
        ("(1d4+1)×2", [3], 8, "(1d4 [3] + 1) × 2"),
        ("-d4 + -2", [3], -5, "-d4 [3] + (-2)"),
        ("2xd6", [3], 6, "2 × d6 [3]"),
    ],
)
def test_total_and_working(text, faces, total, working):
    assert roll(text, Scripted(*faces)) == (total, working, "")


@pytest.mark.parametrize(
    ("text", "comment"),
    [
        ("d6 # plus 2d6 later", "plus 2d6 later"),
        ("d6 damage", "damage"),
        ("d6 xenos sighted", "xenos sighted"),
        ("d6 shot at raider #2", "shot at raider #2"),
        ("d6 to out-think raider 2", "to out-think raider 2"),
    ],
)
def test_comments(text, comment):
    assert roll(text, Scripted(4)) == (4, "d6 [4]", comment)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "missing at the end"),
        ("hello", "not dice notation"),
        ("1d20 + strength", "missing at the end"),
        ("1d20 5", "missing before “5”"),
        ("1d20 d6", "missing before “d6”"),
        ("1d2o", "“o” is not"),
        ("4d6 k3", "“k3” is not"),
        ("2d6 plus 3", "“plus 3” is not"),
        ("1d8 fire + 1d6", "is not dice notation"),
        ("1d20 adv", "is not dice notation"),
        ("1d6 / 2", "is not dice notation"),
        ("(1d6", "never closed"),
        ("1d6)", "no opening"),
        ("1d0", "at least one side"),
        ("2d6kh3", "no more than it rolls"),
        ("150d6+51d6", "200 dice"),
        ("d1000001", "1,000,000"),
        ("(" * 11 + "1" + ")" * 11, "10 deep"),
        ("1+" * 150 + "1", "300 characters"),
    ],
)
def test_a_refusal_names_the_cause_and_rolls_nothing(text, cause):
    with pytest.raises(Refusal, match=cause):
        roll(text, Scripted())


def test_the_longest_run_of_signs_is_within_reach():
    assert roll("-" * (MAX_LENGTH - 1) + "1", Scripted()).total == -1


PIECES = st.sampled_from([*"0129dD%x*+-()# ", "kh", "kl", "99", "d6", "word", "٣", "²"])


@settings(max_examples=300)
@given(st.text() | st.lists(PIECES, max_size=30).map("".join))
def test_any_text_is_rolled_within_the_limit_or_refused(text):
    with suppress(Refusal):
        roll(text, Scripted(*[1] * MAX_DICE))


ARITHMETIC = st.recursive(
    st.integers(0, 99).map(str),
    lambda inner: (
        st.tuples(inner, st.sampled_from("+-*"), inner).map("".join) | inner.map("({})".format)
    ),
    max_leaves=6,
)


@given(ARITHMETIC)
def test_arithmetic_agrees_with_python(text):
    assert roll(text, random.Random()).total == eval(text)
