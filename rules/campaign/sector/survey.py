"""Random systems."""

from itertools import combinations
from typing import NamedTuple

from rules.campaign.forces.fleets import suffixed
from rules.campaign.tables import row_for
from rules.campaign.transaction import Transaction
from rules.campaign.visibility import GM_ONLY
from rules.events.base import Subject
from rules.events.lifecycle import SystemSurveyed
from rules.model.drafts import Survey
from rules.model.geography import JUMP_ZONE, Place, System
from rules.model.rolls import Modifier, RollKind
from rules.names import fold

_FIRST = ("Ash", "Bel", "Cor", "Dun", "Esk", "Fal", "Gor", "Hal", "Ith", "Kel", "Lor", "Mor")
_LAST = ("amar", "bane", "dara", "enna", "holm", "ion", "is", "mere", "oth", "ova", "rax", "wyn")
# Each kind of place, with the word that follows its name. A d6 picks one.
_FEATURES = (
    ("moon", ""),
    ("belt", " Belt"),
    ("gas giant", ""),
    ("debris field", " Drift"),
    ("station", " Station"),
    ("dust cloud", " Veil"),
)


class _Spot(NamedTuple):
    """Weeks in from the jump zone, and to one side. Measuring on a grid keeps distances sane."""

    depth: int
    side: int

    def weeks_to(self, other: "_Spot") -> int:
        return max(1, abs(self.depth - other.depth), abs(self.side - other.side))


def survey(tx: Transaction, name: str | None) -> None:
    """Roll a system for the GM to keep or reroll."""
    dice = tx.dice
    taken = {fold(system.name) for system in tx.state.systems.values()}
    every_name = [first + last for first in _FIRST for last in _LAST]
    names = dice.sample([each for each in every_name if fold(each) not in taken], 8)
    system = tx.new_id()
    title = name or names[7]

    def place(name: str, kind: str, inside: int | None = None) -> Place:
        return Place(
            id=tx.new_id(),
            system=system,
            name=name,
            kind=kind,
            inside=inside,
            spaceport=kind in ("world", "station"),
            spacedock=kind == "world",
        )

    depth = dice.roll(
        RollKind.SURVEY, 1, 6, [Modifier(1, "")], label="Distance to the inhabited world"
    )
    extras = dice.roll(RollKind.SURVEY, 1, 7, [Modifier(-1, "")], label="Other places")
    kinds = dice.roll(RollKind.SURVEY, min(max(extras.total, 0), 6), 6, label="Their kinds")
    features = [row_for(face, _FEATURES) for face in kinds.dice]
    deepest = max(depth.total, 2)

    spots = {place(suffixed(title, "Jump Zone"), JUMP_ZONE): _Spot(0, 0)}
    cloud = place(names[0] + " Veil", "dust cloud") if _FEATURES[-1] in features else None
    world = place(names[0], "world", cloud.id if cloud else None)
    spots[cloud or world] = _Spot(deepest - bool(cloud), 0)
    legs = [(cloud.id, world.id, 1)] if cloud else []
    inner = [world] if cloud else []
    for own_name, (kind, word) in zip(names[1:], features, strict=False):
        if kind == "moon":
            inner.append(place(own_name, kind, world.inside))
            legs.append((world.id, inner[-1].id, 0))
        elif kind != "dust cloud":
            spot = _Spot(dice.choice(range(1, deepest + 1)), dice.choice((-1, 0, 1)))
            spots[place(own_name + word, kind)] = spot
    legs += [(a.id, b.id, spots[a].weeks_to(spots[b])) for a, b in combinations(spots, 2)]

    rolled = System(id=system, name=title, distances=tuple(legs))
    tx.update_header(survey=Survey(system=rolled, places=(*spots, *inner), named=name is not None))
    rolls = (depth, extras, kinds) if kinds.dice else (depth, extras)
    tx.tell(GM_ONLY, SystemSurveyed(system=Subject.of(rolled), rolls=rolls))
