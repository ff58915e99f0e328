"""The quick battle."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.campaign import skills
from rules.campaign.battle.fates import roll_fate
from rules.campaign.battle.retreat import retreat
from rules.campaign.forces.contact import ship_ids
from rules.campaign.forces.fleets import capture, has_station, subject_of
from rules.campaign.transaction import Transaction
from rules.campaign.visibility import Audience
from rules.events.base import Subject
from rules.events.campaign.battle import (
    BattleTestsRolled,
    LossesPicked,
    Margin,
    Participant,
    PrizeTaken,
    QuickBattleDecided,
    ScoreRolled,
)
from rules.model.campaign import Campaign
from rules.model.forces import Condition, Fleet, Ship
from rules.model.rolls import Modifier, RollKind
from rules.wording import listed


class Losses(NamedTuple):
    """A die (0 for none) plus a number."""

    die: int
    plus: int


NONE, ALL = Losses(0, 0), Losses(0, 1_000_000)


class Result(NamedTuple):
    name: Margin
    lower: Losses
    higher: Losses
    retreat: bool


# By the difference in score; the last row is for 4 or more.
RESULTS = (
    Result(Margin.DRAW, NONE, NONE, retreat=False),
    Result(Margin.INCONCLUSIVE, Losses(0, 1), Losses(0, 1), retreat=False),
    Result(Margin.HARD_FOUGHT, Losses(3, 1), Losses(3, 0), retreat=True),
    Result(Margin.DECISIVE, Losses(6, 0), Losses(3, -1), retreat=True),
    Result(Margin.OVERWHELMING, ALL, NONE, retreat=True),
)


def side_name(state: Campaign, side: Sequence[Fleet]) -> str:
    factions = dict.fromkeys(state.factions[fleet.faction].name for fleet in side)
    return side[0].name if len(side) == 1 else listed(factions)


def battle_tests(state: Campaign, fleet: Fleet) -> list[skills.SkillTest]:
    """A fleet with a station has no Navigate test: it counts as failed."""
    command = skills.command(state, fleet)
    return [command] if has_station(state, fleet) else [command, skills.navigate(state, fleet)]


def strength(state: Campaign, side: Sequence[Fleet]) -> list[Modifier]:
    """The part of a side's score that no die decides."""
    ships = state.active_ships(*side)
    return [
        Modifier(len(ships), "ship" if len(ships) == 1 else "ships"),
        Modifier(sum([ship.battle_now for ship in ships]), "battle ratings"),
        Modifier(sum([ship.boarders for ship in ships]), "boarders"),
        Modifier(-sum([has_station(state, fleet) for fleet in side]), "station cannot maneuver"),
    ]


def fight(
    tx: Transaction, one: Sequence[Fleet], other: Sequence[Fleet], audience: Audience
) -> None:
    state = tx.state
    margin = _score(tx, one, audience) - _score(tx, other, audience)
    higher, lower = (one, other) if margin >= 0 else (other, one)
    result = RESULTS[min(abs(margin), len(RESULTS) - 1)]
    decided = QuickBattleDecided(
        margin=result.name,
        higher=Subject.each(higher),
        lower=Subject.each(lower),
        victor=side_name(state, higher) if result.retreat else None,
        ships=tuple(
            Participant(Subject.ship_in(ship, fleet), ship.sheet_or_template.ship_class)
            for fleet in (*higher, *lower)
            for ship in state.active_ships(fleet)
        ),
    )
    tx.tell(audience, decided)

    lower_lost = _pick_losses(tx, lower, result.lower, audience)
    higher_lost = _pick_losses(tx, higher, result.higher, audience)
    lost = {ship.id for ship, _ in higher_lost}
    captors = [
        fleet
        for fleet in higher
        if any(s.condition is Condition.READY and s.id not in lost for s in state.ships_of(fleet))
    ]
    crippled = {
        ship.id
        for ship, fleet in lower_lost
        if roll_fate(tx, ship, fleet, audience) is Condition.CRIPPLED
    }
    for ship, fleet in higher_lost:
        roll_fate(tx, ship, fleet, audience, Modifier(int(result.retreat), "held the field"))
    if result.retreat:
        if captors:
            survivors = state.active_ships(*state.fleets_with(ship_ids(*lower)))
            prizes = [ship for ship in survivors if ship.station or ship.id in crippled]
            take_prizes(tx, prizes, captors[0], audience)
        retreat(tx, [state.fleets[f.id] for f in lower if f.id in state.fleets], audience)


def take_prizes(tx: Transaction, ships: Sequence[Ship], captor: Fleet, audience: Audience) -> None:
    for ship in ships:
        tx.tell(audience, PrizeTaken(captor=Subject.of(captor), ship=subject_of(tx.state, ship)))
        capture(tx, ship, tx.state.fleets[captor.id])


def _score(tx: Transaction, side: Sequence[Fleet], audience: Audience) -> int:
    state = tx.state
    passed = []
    for fleet in side:
        rolls = [test.roll(tx) for test in battle_tests(state, fleet)]
        tx.tell(audience, BattleTestsRolled(fleet=Subject.of(fleet), rolls=tuple(rolls)))
        passed += [roll.passed for roll in rolls]
    tests = [
        Modifier(passed.count(True), "passed"),
        Modifier(-passed.count(False), "failed"),
    ]
    roll = tx.dice.roll(
        RollKind.BATTLE_SCORE, 1, 6, strength(state, side) + tests, fleet=side[0].id
    )
    tx.tell(
        audience, ScoreRolled(side=side_name(state, side), fleets=Subject.each(side), rolls=(roll,))
    )
    return roll.total


def _pick_losses(
    tx: Transaction, side: Sequence[Fleet], losses: Losses, audience: Audience
) -> list[tuple[Ship, Fleet]]:
    if losses == NONE:
        return []
    ships = [(ship, fleet) for fleet in side for ship in tx.state.active_ships(fleet)]
    rolls = []
    if losses.die:
        plus = Modifier(losses.plus, "by the table")
        rolls.append(tx.dice.roll(RollKind.LOSSES, 1, losses.die, [plus], fleet=side[0].id))
    lost = tx.dice.sample(ships, rolls[0].total if rolls else losses.plus)
    picked = tuple(Subject.ship_in(ship, fleet) for ship, fleet in lost)
    tx.tell(
        audience, LossesPicked(side=side_name(tx.state, side), ships=picked, rolls=tuple(rolls))
    )
    return lost
