"""Deciding each of a ship's stats from the claims made about it."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from rules.files.sheets.d100 import DIFFICULTIES, difficulty_of, grade_of
from rules.files.sheets.draft import SheetDraft, StatClaim
from rules.files.sheets.text.labels import Stat
from rules.files.sheets.text.markup import plain, unquoted
from rules.files.sheets.text.numbers import Figure, in_digits, read_figure
from rules.files.words import (
    MOUNT_LIST,
    class_in,
    grade_in,
    is_blank,
    mounts_in,
    without,
    yes_or_no,
)
from rules.model.sheet import MAX_STAT
from rules.names import MAX_NAME, fold

NOT_STATED = "not stated"
_RATINGS = range(20, 71)  # A bare "Crew" above these is a population.
_POPULATIONS = range(50, 151)  # One that is at most anything else is a headcount.
_BONUSES = (Stat.MANEUVERABILITY, Stat.DETECTION)
_SHARES = (Stat.POPULATION, Stat.MORALE, Stat.CREW, Stat.HULL)
_POOLS = ({Stat.HULL, Stat.INTEGRITY}, {Stat.CREW, Stat.POPULATION}, {Stat.MORALE})
_DIFFICULTY = re.compile(r"\b(?:difficulty|dc)\b", re.IGNORECASE)
_RATING = re.compile(r"(?<![\d,.+])[1-9]\d(?!\d|[,.]\d)")
_AFTER_NAME = re.compile(r"[|(\[]|, (?=an? )|(?<=[\"”]),")
# What a label may say besides the stat.
_MAXIMUM = re.compile(r"^max(?:imum)?\b|(?<!/)(?<!/ )\bmax(?:imum)?\)?[ :=|.]*$", re.IGNORECASE)
_SPECIAL_CASE = re.compile(
    r"\bbase\b|[(\[](?!(?:s|%|vus?|total|final|cur(?:rent)?|(?:cur\w* ?/ ?)?max(?:imum)?)\))", re.I
)


class Fact(NamedTuple):
    values: tuple[Any, ...]  # For the stat's fields on a `Sheet`.
    wording: str
    rest: str = ""  # What else the claim says.
    is_as_written: bool = True
    origin: str = ""  # What it was worked out from, if not the whole claim.
    is_guess: bool = False
    question: str = ""
    warning: str = ""


def decide(draft: SheetDraft, stat: Stat) -> Fact | None:
    """Take the first claim that can be read, and account for it under the one heading that fits."""
    claims = [claim for claim in draft.about(stat) if claim.text.casefold() != NOT_STATED]
    usable = [(claim, fact) for claim in claims if (fact := fact_in(claim))]
    draft.leave(*(claim.source for claim in claims if not usable or claim is not usable[0][0]))
    if not usable:
        if claims and claims[0].text and _READERS[stat] in (_number, _pool, _difficulty):
            draft.warnings.append(f"{claims[0].quoted} has no value that can be used.")
        return None
    claim, fact = usable[0]
    draft.warnings += [
        f"{stat} is given twice: {claim.quoted} is used, not {other.quoted}."
        for other, its in usable
        if its.values != fact.values and not _is_special_case(other)
    ]
    _account_for(draft, claim, fact)
    return fact


def _account_for(draft: SheetDraft, claim: StatClaim, fact: Fact) -> None:
    if fact.warning:
        draft.warnings.append(f"{claim.quoted} {fact.warning}.")
    if fact.question:
        draft.guessed.append(claim.stat.value)
        draft.questions.append(fact.question)
    elif claim.is_guess or fact.is_guess or _is_special_case(claim):
        draft.guessed.append(claim.stat.value)
        when = " at all times" if _is_special_case(claim) else ""
        draft.assumed.append(f"{fact.wording}{when}, from {claim.quoted}.")
    elif fact.is_as_written:
        draft.read.append(fact.wording)
        draft.leave(fact.rest)
    elif fact.origin:
        draft.converted.append(f"{fact.wording}, from {fact.origin}.")
        draft.leave(fact.rest)
    else:
        draft.converted.append(f"{fact.wording}, from {claim.quoted}.")


def fact_in(claim: StatClaim) -> Fact | None:
    return _READERS[claim.stat](claim) if claim.stat in _READERS else None


def settle_labels(draft: SheetDraft) -> None:
    """Decide what `Max Hull`, a bare `Hull` or `Crew`, and a number with no sign stand for."""
    claims = draft.claims
    claims.sort(key=_is_special_case)
    for maximum in [claim for claim in claims if _MAXIMUM.search(claim.label)]:
        _join_maximum(claims, maximum)
    # A rating in words comes first, so that a bare number beside it is the population.
    for claim in sorted(claims, key=lambda claim: not grade_in(claim.text)):
        if claim.stat in (Stat.HULL, Stat.CREW):
            figure = _figure(claim)
            is_guess = bool(figure and not (figure.most or figure.percent or grade_in(claim.text)))
            meant = claim._replace(stat=_meaning(draft, claim, figure), is_guess=is_guess)
            claims[claims.index(claim)] = meant
    if _is_from_d100_game(draft):
        claims[:] = [_signed(claim) if claim.stat in _BONUSES else claim for claim in claims]


def _is_special_case(claim: StatClaim) -> bool:
    """As in `Armour (prow)`."""
    return bool(_SPECIAL_CASE.search(claim.label))


def _join_maximum(claims: list[StatClaim], maximum: StatClaim) -> None:
    for index, claim in enumerate(claims):
        now, most = read_figure(claim.text), read_figure(maximum.text)
        is_pool = any({claim.stat, maximum.stat} <= pool for pool in _POOLS)
        is_current = is_pool and not (_MAXIMUM.search(claim.label) or _is_special_case(claim))
        if is_current and now and most and not most.most and now.most in (None, most.amount):
            text = f"{now.amount}/{most.amount} {now.rest} {most.rest}"
            claims[index] = StatClaim(claim.stat, text, f"{claim.label} {text}")
            claims.remove(maximum)
            return


def _meaning(draft: SheetDraft, claim: StatClaim, figure: Figure | None) -> Stat:
    if claim.stat is Stat.HULL:
        taken = Stat.BUILD if draft.about(Stat.INTEGRITY) else Stat.INTEGRITY
        return taken if figure else Stat.CLASS
    if grade_in(claim.text) or figure is None:
        return Stat.RATING if grade_in(claim.text) else Stat.CREW
    could_rate = figure.amount in _RATINGS and not (figure.most or figure.percent)
    if could_rate and not draft.about(Stat.RATING):
        return Stat.RATING
    is_share = figure.percent or (figure.most or figure.amount) in _POPULATIONS
    return Stat.POPULATION if is_share and not draft.about(Stat.POPULATION) else Stat.CREW


def _is_from_d100_game(draft: SheetDraft) -> bool:
    claims = [claim for stat in _BONUSES for claim in draft.about(stat)]
    is_rated = any(_RATING.search(claim.text) for claim in draft.about(Stat.RATING))
    has_bonus = any(fact.values[1] is not None for fact in filter(None, map(fact_in, claims)))
    return (is_rated or has_bonus) and not any(_DIFFICULTY.search(c.text) for c in claims)


def _signed(claim: StatClaim) -> StatClaim:
    return claim._replace(text=re.sub(r"^([-–—] )?(?=\d)", r"\1+", claim.text))


def _dash_is_separator(claim: StatClaim) -> bool:
    return bool(re.match("[-–—] ", claim.text)) and ":" not in claim.source


def _figure(claim: StatClaim) -> Figure | None:
    text, is_bonus = _DIFFICULTY.sub("", claim.text).strip(), claim.stat in _BONUSES
    if _dash_is_separator(claim) or (not is_bonus and re.search(r"[^\W\d]-\d", claim.source)):
        text = text.lstrip("-–— ")  # "Speed - 6" and "Speed-6"
    if claim.stat in (Stat.SHIELDS, Stat.TURRETS):
        text = "0" if claim.text and is_blank(claim.text) else in_digits(text)
    figure = read_figure(text)
    if figure is None or max(abs(figure.amount), figure.most or 0) > MAX_STAT:
        return None
    # A sign marks a modifier, as in "Armour +1", and a share of the hull is no number of points.
    is_share = figure.percent and claim.stat not in _SHARES
    return None if (figure.signed or figure.amount < 0 or is_share) and not is_bonus else figure


def _number(claim: StatClaim) -> Fact | None:
    if not (figure := _figure(claim)):
        return None
    is_several = figure.most not in (None, figure.amount)
    wording = f"{claim.stat} {figure.amount}"
    if is_several:
        wording += ", the first of several numbers"
    is_as_written = not figure.summed and in_digits(claim.text) == claim.text
    return Fact((figure.amount,), wording, figure.rest, is_as_written, is_guess=is_several)


def _pool(claim: StatClaim) -> Fact | None:
    if not (figure := _figure(claim)):
        return None
    now = figure.amount
    if figure.most is not None:
        most, wording = figure.most, f"{claim.stat} {now}/{figure.most}"
    elif figure.percent or "%" in claim.label:
        most, wording = max(now, 100), f"{claim.stat} {now}%"
    else:
        most, wording = now, f"{claim.stat} {now}"
    warning = "" if now else "leaves the ship with none"
    if now > most:
        warning = "is above its maximum, which is raised"
    return Fact((now, max(now, most)), wording, figure.rest, not figure.summed, warning=warning)


def _difficulty(claim: StatClaim) -> Fact | None:
    """T28: the difficulty, and the bonus that it came from if it was one."""
    if not (figure := _figure(claim)):
        return None
    amount = figure.amount
    if _DIFFICULTY.search(claim.text) and 0 <= amount <= DIFFICULTIES[-1]:
        return Fact((amount, None), f"{claim.stat} {amount}", figure.rest, not figure.summed)
    if not figure.signed and amount in DIFFICULTIES:
        ask = f"Is {claim.quoted} a difficulty? It is taken as one. For a bonus, write +{amount}."
        return Fact((amount, None), "", question=ask)
    origin = "" if figure.summed or figure.most else f"a bonus of {amount:+}"
    fact = Fact(
        (difficulty_of(amount), amount),
        f"{claim.stat} {difficulty_of(amount)}",
        figure.rest,
        is_as_written=False,
        origin=origin,
    )
    if _dash_is_separator(claim) and "+" not in claim.source:
        return fact._replace(wording=f"{fact.wording}, if the dash is no minus", is_guess=True)
    return fact


def _grade(claim: StatClaim) -> Fact | None:
    rating = _RATING.search(claim.text)
    rated = grade_of(int(rating[0])) if rating else None
    if not (grade := grade_in(claim.text) or rated):
        return None
    rest = _RATING.sub("", without(grade, claim.text), count=1)
    warning = "" if rated in (None, grade) else "has a word and a number that disagree"
    is_named = grade in re.findall(r"\w+", fold(claim.text))
    return Fact((grade,), f"Crew {grade}", rest, is_named, warning=warning)


def _class(claim: StatClaim) -> Fact | None:
    if not (found := class_in(claim.text)):
        return None
    rest = re.sub(r"(?i)-?\bclass\b", "", without(found, claim.text))
    return Fact((found,), f"Class {found}", rest, found in fold(claim.text))


def _name(claim: StatClaim) -> Fact | None:
    whole, *rest = _AFTER_NAME.split(claim.text, maxsplit=1)
    whole = plain(unquoted(whole.strip()))
    name, rest = whole[:MAX_NAME].strip(), [whole[MAX_NAME:], *rest]
    return Fact((name,), f"Name {name}", " ".join(rest).strip(" )]")) if name else None


def _capacity(claim: StatClaim) -> Fact | None:
    room, mounts = r"(?P<room>\d{1,3})", rf"(?P<mounts>{MOUNT_LIST})"
    number_first = claim.text[:1].isdigit()
    entry = rf"{room} ?[x×]? ?{mounts}" if number_first else rf"{mounts}[ :(x×]{{0,3}}{room}"
    matches = re.finditer(entry, claim.text, re.IGNORECASE)
    rooms = {mount: int(match["room"]) for match in matches for mount in mounts_in(match["mounts"])}
    wording = f"{claim.stat}: {', '.join(f'{mount} {n}' for mount, n in rooms.items())}"
    rest = re.sub(entry, "", claim.text, flags=re.IGNORECASE)
    return Fact((tuple(rooms.items()),), wording, rest) if rooms else None


def _yes_or_no(claim: StatClaim) -> Fact | None:
    """Naming the drive or the person is a yes."""
    if fold(claim.text) in ("", "?", "unknown"):
        return None
    first_word = re.split(r"[ ,.;(]", claim.text, maxsplit=1)[0]
    has_it = yes_or_no(first_word) is not False and fold(first_word) != "not"
    wording = f"{claim.stat} {'yes' if has_it else 'no'}"
    return Fact((has_it,), wording, is_as_written=yes_or_no(claim.text) is not None)


_READERS: dict[Stat, Callable[[StatClaim], Fact | None]] = {
    Stat.NAME: _name,
    Stat.CLASS: _class,
    Stat.RATING: _grade,
    Stat.CAPACITY: _capacity,
    **dict.fromkeys([Stat.SPEED, Stat.ARMOR, Stat.SHIELDS, Stat.TURRETS], _number),
    **dict.fromkeys([Stat.INTEGRITY, Stat.POPULATION, Stat.MORALE], _pool),
    **dict.fromkeys(_BONUSES, _difficulty),
    **dict.fromkeys([Stat.WARP, Stat.ASTROPATH, Stat.NAVIGATOR], _yes_or_no),
}
