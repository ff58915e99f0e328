"""How a crew action is defined: one decorated function, which is its rule."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from rules.events.base import Subject
from rules.events.tactical.crew import CrewActionTaken
from rules.model.battle import BattleState
from rules.model.combatant import Affects, Combatant
from rules.model.forces import Station
from rules.model.rolls import Roll
from rules.tactical.context import BattleContext
from rules.tactical.crew.situation import Situation
from rules.tactical.ship import effects
from rules.tactical.ship.checks import Check, command_modifiers, detection_check, skill


class ActionUse(NamedTuple):
    """A legal use of an action."""

    worth: float  # Of a success, roughly in points of damage. 0 is legal but pointless.
    subject: int = 0  # A ship's id, or a place among the ship's weapons or components.
    label: str = ""  # Names the subject, if there is one.


class Timing(Enum):
    """When in its turn an officer left to themselves takes an action."""

    BEFORE_MOVING = auto()
    BEFORE_FIRING = auto()
    LAST = auto()


class Attempt(NamedTuple):
    """An action whose check, if it has one, has been rolled. Its rule reports on it once."""

    battle: BattleContext
    ship: Combatant
    action: "CrewAction"
    subject: int
    degrees: int
    message: str
    rolls: tuple[Roll, ...]

    @property
    def target(self) -> Combatant:
        return self.battle.state.ships[self.subject]

    def tell(self, text: str, *rolls: Roll) -> None:
        """Report to the ship's own side, with the check."""
        self.battle.tell(self._event(text, None, rolls), private=True)

    def tell_target(self, text: str) -> None:
        """Report to both sides. Whatever is done to an enemy ends silent running."""
        self.battle.reveal(self.ship, f"it uses {self.action.name.lower()}")
        self.battle.tell(self._event(text, Subject.of(self.target), ()))

    def _event(self, text: str, target: Subject | None, rolls: tuple[Roll, ...]) -> CrewActionTaken:
        return CrewActionTaken(
            ship=Subject.of(self.ship),
            station=self.action.station,
            action=self.action.key,
            passed=self.degrees >= 0,
            report=text,
            target=target,
            rolls=self.rolls + rolls,
        )

    def grant(
        self, affects: Affects, amount: int, what: str, turns: int = 0, subject: int | None = None
    ) -> None:
        name = self.action.name
        effects.grant(self.ship, affects, amount, name.lower(), turns=turns, subject=subject)
        self.tell(f"{self.ship.name}: {name} gives {amount:+} {what}")


Rule = Callable[[Attempt], None]
UseFinder = Callable[[Situation], Iterable[ActionUse]]
CheckMaker = Callable[[BattleState, Combatant, Station, int], Check]


@dataclass(frozen=True)
class CrewAction:
    key: str
    name: str
    effect: str  # What a success does, short enough to share a phone's line with its chance.
    station: Station
    summary: str  # What it does and what it needs. It is also the refusal.
    uses: UseFinder
    check: CheckMaker | None
    rule: Rule
    on_failure: Rule | None
    timing: Timing
    is_free: bool  # It uses up no station, and need not wait for the ship's turn.


def crew_action(
    name: str,
    effect: str,
    station: Station,
    check: CheckMaker | None,
    uses: UseFinder,
    on_failure: Rule | None = None,
    timing: Timing = Timing.LAST,
    is_free: bool = False,
) -> Callable[[Rule], CrewAction]:
    """Define an action. The rule's docstring is what players read about it."""

    def define(rule: Rule) -> CrewAction:
        key, summary = rule.__name__, rule.__doc__ or ""
        return CrewAction(
            key, name, effect, station, summary, uses, check, rule, on_failure, timing, is_free
        )

    return define


def against(difficulty: int) -> CheckMaker:
    return lambda _view, ship, station, _subject: Check(difficulty, (skill(ship, station),))


def command(difficulty: int) -> CheckMaker:
    return lambda _view, ship, station, _subject: Check(
        difficulty, command_modifiers(ship, station)
    )


def detection(_view: BattleState, ship: Combatant, _station: Station, _subject: int) -> Check:
    return detection_check(ship)


def on_enemies(reach: int, worth: Callable[[Situation, Combatant], float]) -> UseFinder:
    return lambda now: [ActionUse(worth(now, e), e.id, e.name) for e in now.enemies_within(reach)]
