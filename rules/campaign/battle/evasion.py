"""The last chance to get away."""

from collections.abc import Sequence
from dataclasses import replace

from rules.campaign import skills
from rules.campaign.forces.contact import ship_ids
from rules.campaign.forces.fleets import has_station, leave_stations
from rules.campaign.transaction import Transaction
from rules.campaign.visibility import Audience
from rules.events.base import Subject
from rules.events.campaign.standoff import Evaded, EvasionFailed
from rules.model.campaign import Campaign
from rules.model.characters import FleetSkill
from rules.model.flags import Flag
from rules.model.forces import Fleet
from rules.model.rolls import Modifier


def evasion_test(
    state: Campaign, side: Sequence[Fleet], hostile: Sequence[Fleet]
) -> skills.SkillTest | None:
    """The slowest fleet's test, or None for a side of stations alone."""
    without_stations = (
        replace(fleet, ships=tuple(s.id for s in state.ships_of(fleet) if not s.station))
        for fleet in side
    )
    mobile = [fleet for fleet in without_stations if state.active_ships(fleet)]
    if not mobile:
        return None
    slowest = min(
        mobile,
        key=lambda f: (
            skills.speed_of(state, f),
            -skills.best_at(state, f, FleetSkill.NAVIGATE).amount,
        ),
    )
    pace = skills.speed_of(state, slowest)
    outpaced = any(skills.speed_of(state, f) > pace and not has_station(state, f) for f in hostile)
    test = skills.navigate(
        state,
        slowest,
        Modifier(-len(hostile), "hostile fleet" if len(hostile) == 1 else "hostile fleets"),
        Modifier(-outpaced, "a faster enemy"),
    )
    return test._replace(label="Navigate to evade")


def evade(
    tx: Transaction, side: Sequence[Fleet], hostile: Sequence[Fleet], audience: Audience
) -> list[Fleet]:
    """Try to get away, and give the fleets that are left to fight."""
    if (test := evasion_test(tx.state, side, hostile)) is None:
        return list(side)
    roll = test.roll(tx)
    if not roll.passed:
        tx.tell(audience, EvasionFailed(fleets=Subject.each(side), rolls=(roll,)))
        return list(side)
    parts = [leave_stations(tx, fleet) for fleet in side]
    gone = [mobile for mobile, _ in parts if mobile]
    tx.flag(Flag.EVADED, ship_ids(*gone))
    left = [stations for _, stations in parts if stations]
    tx.tell(audience, Evaded(fleets=Subject.each(gone), leaves_stations=bool(left), rolls=(roll,)))
    return left
