"""Changes from a list as people type it, such as “12 plate, 3,000 Thrones, a frigate”."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from rules.errors import Refusal
from rules.model.base import checked
from rules.model.campaign import Campaign
from rules.model.changes import MAX_CHANGES, CargoChange, LedgerChange, OwnerChange, ShipChange
from rules.model.forces import Faction
from rules.model.geography import Cargo
from rules.model.sheet import ShipClass
from rules.names import did_you_mean, find, fold, tidy, unaccented

_COMMA = re.compile(r";|,(?!\d{3}\b)|(?<!\d),| (?:and|\+) (?=\d|an? )")
_NUMBER = r"(?P<number>\d{1,3}(?:[, ]\d{3})+|\d{1,15})(?P<thousands>k\b)?"
_FIRST = re.compile(rf"(?:\+?{_NUMBER}(?: ?[x×] | |(?=[^\W\d]))|an? )(?P<name>\D.*)", re.IGNORECASE)
_LAST = re.compile(rf"(?P<name>\D+?) [x×]?{_NUMBER}", re.IGNORECASE)
_NAMED = re.compile(r" (?:named|called) ", re.IGNORECASE)


_STATED = re.compile(r"(?P<part>.+) as (?:(?P<cargo>cargo)|(?:a )?counter)", re.IGNORECASE)
BY_KIND = (Cargo.SUPPLIES, Cargo.TROOPS)  # Cargo with one of these for its name is of that kind.
Gain = LedgerChange | CargoChange | ShipChange


class Tradable(NamedTuple):
    """A counter, a cargo, or a model of ship."""

    name: str
    kind: type[Gain]
    template: int | ShipClass = 0


def tradables(state: Campaign) -> list[Tradable]:
    """All that a viewer knows of. Of namesakes, a counter comes first and cargo last."""
    found = [Tradable(name, LedgerChange) for f in state.factions.values() for name, _ in f.ledger]
    found += (Tradable(each.name, ShipChange, each.id) for each in state.templates.values())
    found += (Tradable(str(each), ShipChange, each) for each in ShipClass)
    found += (Tradable(i.name, CargoChange) for ship in state.ships.values() for i in ship.manifest)
    found += (Tradable(str(kind), CargoChange) for kind in BY_KIND)
    unique: dict[str, Tradable] = {}
    for each in found:
        unique.setdefault(fold(each.name), each)
    return [*unique.values()]


def parts(typed: str | None) -> list[str]:
    found = [part.strip() for part in _COMMA.split(tidy(typed or "")) if part.strip()]
    if len(found) > MAX_CHANGES:
        raise Refusal(f"A list holds at most {MAX_CHANGES} things.")
    return found


def amount_and_name(part: str) -> tuple[int, str]:
    if not (found := _FIRST.fullmatch(part) or _LAST.fullmatch(part)):
        if re.match(r"[-−+.\d]", part):
            raise Refusal(f"Write “{part}” as a whole number and a name, such as 500 Thrones.")
        return 1, part
    amount = int(re.sub(r"\D", "", found["number"] or "1")) * (1000 if found["thousands"] else 1)
    if not amount:
        raise Refusal(f"“{part}” would change nothing.")
    return amount, found["name"]


def gains(state: Campaign, typed: str | None, faction: int | None) -> list[Gain]:
    """For the GM's event, in which a name that nobody has yet is cargo."""
    listed = parts(typed)
    known = tradables(state) if listed else []
    return [
        _gain(state, part, faction, known) or _gain_of_new(part, faction, CargoChange)
        for part in listed
    ]


def traded(
    state: Campaign, typed: str | None, giver: Faction, taker: Faction
) -> Iterator[Gain | OwnerChange]:
    """What the taker gains by an offer. A name that is not known is more likely a slip than new."""
    listed = parts(typed)
    known = tradables(state) if listed else []
    names, ships = (
        {fold(each.name) for each in known},
        state.active_ships(*state.fleets_of(giver.id)),
    )
    for part in listed:
        if fold(part) not in names and any(fold(ship.name) == fold(part) for ship in ships):
            yield OwnerChange(faction=taker.id, ship=find(part, ships, "ship").id)
        elif gain := _gain(state, part, taker.id, known):
            yield gain
        else:
            hint = did_you_mean(part, (ship.name for ship in ships))
            raise Refusal(
                f"“{part}” is no counter or cargo that you know of, nor a ship of {giver.name} "
                f"in sight.{hint} If it is new to you, add “as cargo” or “as a counter”."
            )


def _gain(state: Campaign, part: str, faction: int | None, known: list[Tradable]) -> Gain | None:
    if stated := _STATED.fullmatch(part):
        return _gain_of_new(
            stated["part"], faction, CargoChange if stated["cargo"] else LedgerChange
        )
    amount, name = amount_and_name(part)
    if any(fold(each.name) == fold(name) for each in state.characters.values()):
        raise Refusal(f"{name} is a character, and not cargo. Put that part in words.")
    model, *own_name = _NAMED.split(name, maxsplit=1)
    if (thing := _meant(model, known)) and thing.kind is ShipChange:
        named = {"name": own_name[0]} if own_name else {}
        return checked(ShipChange, faction=faction, template=thing.template, count=amount, **named)
    thing = _meant(name, known)
    return checked(thing.kind, faction=faction, name=thing.name, amount=amount) if thing else None


def _gain_of_new(part: str, faction: int | None, kind: type[Gain]) -> Gain:
    amount, name = amount_and_name(part)
    return checked(kind, faction=faction, name=name, amount=amount)


def lost(gain: Gain) -> LedgerChange | CargoChange:
    if isinstance(gain, ShipChange):
        raise Refusal("Only counters and cargo can be lost. Remove a ship with /gm remove ship.")
    return replace(gain, amount=-gain.amount)


def _meant(name: str, known: list[Tradable]) -> Tradable | None:
    """The whole name, its plural, or a word of it. Anything near a counter is taken for a slip."""
    wanted = unaccented(name)
    forms = (wanted, wanted.removesuffix("s"), f"{wanted}s")
    if same := [each for form in forms for each in known if unaccented(each.name) == form]:
        return same[0]
    if by_word := [each for each in known if f" {wanted} " in f" {unaccented(each.name)} "]:
        return find(name, by_word, "thing")
    counters = [each.name for each in known if each.kind is LedgerChange]
    near = process.extractOne(
        name, counters, scorer=OSA.normalized_similarity, processor=fold, score_cutoff=0.7
    )
    begun = (counter for counter in counters if unaccented(counter).startswith(wanted))
    if slip := near[0] if near else next(begun, None):
        raise Refusal(f"Nothing is called “{name}”. Did you mean {slip}?")
    return None
