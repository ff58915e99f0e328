"""A roll of dice, with each modifier and its reason, and the GM's override of one."""

from dataclasses import replace
from enum import StrEnum
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, Field

from rules.model.base import Name, value


class RollKind(StrEnum):
    """What a roll is for, as the GM names it in `/gm roll`."""

    NAVIGATE = "Navigate"
    COMMAND = "Command"
    TROOP_MORALE = "Troop morale"
    BATTLE_SCORE = "Battle score"
    LOSSES = "Losses"
    FATE = "Fate"
    CASUALTY = "Casualty"
    RECOVERY = "Recovery"
    DEFENCE_FIRE = "Defence fire"
    LANDING = "Landing"
    PASSAGE = "Passage"
    REPAIR = "Repair"
    INITIATIVE = "Initiative"
    PILOT = "Pilot"
    ATTACK = "Attack"
    DAMAGE = "Damage"
    CRITICAL = "Critical"
    CREW_ACTION = "Crew action"
    DETECTION = "Detection"
    NOTICE = "Notice"
    NERVE = "Nerve"
    DISTANCE = "Distance"
    SEVERITY = "Severity"
    POWER = "Power"
    SHRAPNEL = "Shrapnel"
    COMPONENTS_BREACHED = "Components breached"
    BLAST_RADIUS = "Blast radius"
    BLAST_HITS = "Blast hits"
    RIFT_RADIUS = "Rift radius"
    TURNS_TO_REPAIR = "Turns to repair"
    POPULATION_LOST = "Population lost"
    POPULATION_RESTORED = "Population restored"
    MORALE_LOST = "Morale lost"
    MORALE_RESTORED = "Morale restored"
    REPAIRS = "Repairs"
    HULL_MENDED = "Hull mended"
    DAYS_LOST = "Days lost"
    DESERTERS = "Deserters"
    FACILITIES = "Facilities"
    SURVEY = "Survey"
    EVENT = "Event"


class Modifier(NamedTuple):
    amount: int
    reason: str
    secret: bool = False


HIDDEN = Modifier(0, "hidden", secret=True)


@value
class Roll:
    kind: RollKind | None = None  # None in a log from before rolls had kinds.
    purpose: str  # Its label, such as "Attack, torpedoes".
    sides: int
    dice: tuple[int, ...]
    modifiers: tuple[Modifier, ...] = ()
    passed: bool | None = None  # None unless it is a test.
    verdict: str = ""  # What it came to, where "pass" or "fail" would say too little.
    stated: bool = False  # The GM gave the result, which `dice` holds as one number.
    target: int | None = None  # Set on a roll-under test, where modifiers move the target.

    @property
    def natural(self) -> int:
        return sum(self.dice)

    @property
    def bonus(self) -> int:
        return sum(modifier.amount for modifier in self.modifiers)

    @property
    def total(self) -> int:
        return self.natural + self.bonus

    def judged(self, verdict: str = "", *, passed: bool | None = None) -> "Roll":
        return replace(self, verdict=verdict, passed=self.passed if passed is None else passed)

    def masked(self) -> "Roll":
        """The roll as a player sees it.

        A secret modifier hides the dice too, since the result, which everyone sees, less the
        dice would give it away.
        """
        if not any(modifier.secret for modifier in self.modifiers):
            return self
        return replace(self, dice=(), modifiers=(HIDDEN,), verdict="", stated=False, target=None)

    def __str__(self) -> str:
        verdict = self.verdict or {True: "pass", False: "fail", None: ""}[self.passed]
        return f"{self.purpose}: {self._working}" + (f", {verdict}" if verdict else "")

    @property
    def _working(self) -> str:
        if HIDDEN in self.modifiers:
            return "hidden by the GM"
        faces = "+".join(map(str, self.dice))
        if self.stated:
            parts = [f"{faces} stated by the GM"]
        else:
            parts = [f"rolled {faces}" + (f" on d{self.sides}" if self.sides != 6 else "")]
        working = ", ".join(parts + [f"{m.amount:+} {m.reason}".strip() for m in self.modifiers])
        if self.target is not None:
            return f"{working}, needs {self.target} or less"
        return f"{working} = {self.total}" if self.modifiers or len(self.dice) > 1 else working


def _completed(typed: str) -> str:
    """The kind of roll that these letters name or begin, if there is just one."""
    begun = [kind for kind in RollKind if kind.casefold().startswith(typed.casefold())]
    named = [kind for kind in begun if len(kind) == len(typed)] or begun
    return named[0] if len(named) == 1 else typed


@value
class RollOverride:
    """The GM's one-off modifier or stated result, waiting for its roll."""

    # A `RollKind`, or the whole label of one roll, such as a crew action's name.
    purpose: Annotated[Name, AfterValidator(_completed)] | None = None
    fleet: int | None = None
    modifier: Annotated[int, Field(ge=-100, le=100)] = 0
    reason: Name = "from the GM"
    secret: bool = False
    result: Annotated[int, Field(ge=1, le=100)] | None = None

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        return (Modifier(self.modifier, self.reason, self.secret),) if self.modifier else ()

    def fits(self, kind: RollKind, label: str, count: int, sides: int, fleet: int | None) -> bool:
        return (
            (self.purpose in (None, kind) or str(self.purpose).casefold() == label.casefold())
            and self.fleet in (None, fleet)
            and (self.result is None or count <= self.result <= count * sides)
        )
