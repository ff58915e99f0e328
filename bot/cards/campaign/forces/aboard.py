"""Who a ship carries, in few enough words to stand beside its odds."""

from collections.abc import Iterable
from itertools import product

from rules.campaign import skills
from rules.campaign.forces.cargo import carried
from rules.model.campaign import Campaign
from rules.model.characters import FleetSkill
from rules.model.forces import Fleet, Ship
from rules.model.geography import Cargo, Item
from rules.wording import count, listed, some


def load_in_brief(items: Iterable[Item]) -> str:
    """People by name, troops by number, and then anything else."""
    items = list(items)
    people = [str(item) for item in items if item.is_person]
    goods = [str(item) for item in items if not item.is_person and item.kind is not Cargo.TROOPS]
    return some([*people, *_troops(items), *goods])


def _troops(items: Iterable[Item]) -> list[str]:
    troops = sum(item.amount for item in items if item.kind is Cargo.TROOPS)
    return [count(troops, "troop")] if troops else []


def with_those_aboard(state: Campaign, ship: Ship) -> str:
    """Such as "Patient Creditor, with Lady Varro and 1,000 troops,"."""
    people = [item.name for item in carried(state, ship) if item.is_person]
    if len(people) > 3:
        people[2:] = [f"{len(people) - 2:,} others"]
    people += _troops(ship.manifest)
    return f"{ship.name}, with {listed(people)}," if people else ship.name


def skill_of(state: Campaign, fleet: Fleet, skill: FleetSkill) -> str:
    """Such as "Navigate +2 (Oda)"."""
    best, own = skills.best_at(state, fleet, skill), getattr(fleet, skill)
    whose = "" if best.amount == own else f" ({best.reason})"
    return f"{skill.label} {best.amount:+}{whose}"


def best_aboard(state: Campaign, fleets: Iterable[Fleet], *tested: FleetSkill) -> str:
    """Whose skill these fleets test with, such as "Oda (Navigate +2)". Empty if their own."""
    whose: dict[str, list[str]] = {}
    for fleet, skill in product(fleets, tested):
        if (best := skills.best_at(state, fleet, skill)).amount != getattr(fleet, skill):
            whose.setdefault(best.reason, []).append(f"{skill.label} {best.amount:+}")
    return some(f"{name} ({', '.join(bonuses)})" for name, bonuses in whose.items())
