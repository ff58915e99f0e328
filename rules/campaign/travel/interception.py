"""Meetings and interceptions in deep space."""

from dataclasses import replace
from fractions import Fraction

from rules.campaign import skills
from rules.campaign.forces.contact import (
    could_intercept,
    in_contact_with,
    is_pair_flagged,
    ship_ids,
)
from rules.campaign.sector import routes
from rules.campaign.sector.knowledge import charts_of
from rules.campaign.transaction import Transaction
from rules.campaign.visibility import Audience, insiders, watchers
from rules.errors import Refusal
from rules.events.base import Subject
from rules.events.campaign.contact import ChaseRolled, InterceptionTried
from rules.model.campaign import Campaign
from rules.model.flags import Flag
from rules.model.forces import Fleet
from rules.model.rows import Rows


def is_meeting(state: Campaign, hunter: Fleet, quarry: Fleet) -> bool:
    """Friends want to be found; anyone else has to be caught."""
    return state.friendly(hunter.faction, quarry.faction)


def chance(state: Campaign, hunter: Fleet, quarry: Fleet) -> Fraction:
    own, theirs = (skills.navigate(state, fleet).chance for fleet in (hunter, quarry))
    return own * (theirs if is_meeting(state, hunter, quarry) else 1 - theirs)


def chance_as_told(state: Campaign, hunter: Fleet, quarry: Fleet, told: Audience) -> Fraction:
    """Without the skill of any character of whom some of an audience may not know."""
    hidden = [f for f in (hunter, quarry) if not told <= insiders(state, f.faction)]
    ships = Rows({ship.id: ship for ship in state.ships_of(hunter, quarry)})
    ships |= {ship.id: replace(ship, characters=()) for ship in state.ships_of(*hidden)}
    return chance(replace(state, ships=ships), hunter, quarry)


def has_tried(state: Campaign, hunter: Fleet, quarry: Fleet) -> bool:
    return is_pair_flagged(state, Flag.CHASED, hunter.ships, quarry.ships)


def is_open(state: Campaign, hunter: Fleet, quarry: Fleet) -> bool:
    return could_intercept(state, hunter, quarry) and not has_tried(state, hunter, quarry)


def attempt(tx: Transaction, hunter: Fleet, quarry: Fleet) -> bool:
    state = tx.state
    if not could_intercept(state, hunter, quarry):
        raise Refusal(
            f"{hunter.name} cannot intercept {quarry.name}. Both must be between places, "
            "out of contact, and equally far from a place at the end of both legs."
        )
    if has_tried(state, hunter, quarry):
        raise Refusal(f"{hunter.name} and {quarry.name} have had their try this week.")
    audience = watchers(state, hunter, quarry)
    tx.flag(Flag.CHASED, ship_ids(hunter), ship_ids(quarry))
    meeting = is_meeting(state, hunter, quarry)
    passed = []
    for fleet, closes_in in ((hunter, True), (quarry, meeting)):
        roll = skills.navigate(state, fleet).roll(tx)
        tx.tell(audience, ChaseRolled(fleet=Subject.of(fleet), closes_in=closes_in, rolls=(roll,)))
        passed.append(roll.passed)
    found = passed == [True, meeting]
    tried = InterceptionTried(
        hunter=Subject.of(hunter), quarry=Subject.of(quarry), is_friendly=meeting, found=found
    )
    tx.tell(audience, tried)
    if found:
        bring_together(tx, hunter, quarry)
    return found


def bring_together(tx: Transaction, one: Fleet, other: Fleet) -> None:
    """For the rest of the week, these and whoever is with them are in contact."""
    ships = ship_ids(*in_contact_with(tx.state, one, other))
    tx.flag(Flag.MET, ships, ships)


def force_contact(tx: Transaction, fleet: Fleet, other: Fleet) -> None:
    """The GM's way: nobody has fled, and the first fleet is moved unless they are level."""
    state = tx.state
    tx.unflag(ship_ids(fleet, other), Flag.EVADED, Flag.RETREATED, Flag.FOUGHT)
    if not could_intercept(state, fleet, other) and fleet.at != other.at:
        same_system = state.system_of(fleet).id == state.system_of(other).id
        route = None
        if fleet.course and same_system:
            charts = charts_of(state, replace(fleet, at=other.at))
            route = routes.plan(charts, other.at, fleet.course[-1])
        fleet = tx.update(fleet, at=other.at, course=route.stops if route else ())
        tx.unflag(ship_ids(fleet), Flag.MET)
    if other.at.in_deep_space:
        bring_together(tx, fleet, other)
