"""The one source of chance. Every die is `rng.randint(1, sides)`."""

import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

from rules.model.rolls import Modifier, Roll, RollKind, RollOverride

T = TypeVar("T")


class Dice:
    """Rolls for one action, using up the GM's one-off tweaks as their rolls come."""

    def __init__(self, rng: random.Random, tweaks: tuple[RollOverride, ...] = ()) -> None:
        self._rng = rng
        self.tweaks = tweaks
        self.used = False

    def roll(
        self,
        kind: RollKind,
        count: int,
        sides: int,
        modifiers: Iterable[Modifier] = (),
        *,
        fleet: int | None = None,
        label: str = "",
    ) -> Roll:
        """Roll `count` dice for `fleet`. Modifiers of 0 are left out.

        The roll is shown under its kind's name unless it is given a `label`.
        """
        self.used = True
        label = label or str(kind)
        counted = tuple(modifier for modifier in modifiers if modifier.amount)
        stated = None
        if tweak := next(
            (t for t in self.tweaks if t.fits(kind, label, count, sides, fleet)), None
        ):
            self.tweaks = tuple(other for other in self.tweaks if other is not tweak)
            counted += tweak.modifiers
            stated = tweak.result
        faces = [stated] if stated else [self._rng.randint(1, sides) for _ in range(count)]
        return Roll(
            kind=kind,
            purpose=label,
            sides=sides,
            dice=tuple(faces),
            modifiers=counted,
            stated=bool(stated),
        )

    def sample(self, things: Sequence[T], count: int) -> list[T]:
        """Up to `count` of the things. Taking none or all needs no chance."""
        if not 0 < count < len(things):
            return list(things) if count > 0 else []
        self.used = True
        return self._rng.sample(things, count)

    def choice(self, things: Sequence[T]) -> T:
        self.used = True
        return self._rng.choice(things)
