"""How a crew action is defined: one decorated function, which is its rule."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from rules.model.combatant import Affects, Combatant
from rules.model.engagement import Engagement
from rules.model.events import Rank
from rules.model.forces import Station
from rules.tactical import effects, stats, volleys
from rules.tactical.battle import Battle
from rules.tactical.checks import Check, command_modifiers, detection_check, is_free, skill
from rules.tactical.geometry import distance


@dataclass
class Situation:
    """A ship, and the battle as its side knows it."""

    view: Engagement
    ship: Combatant

    def enemies_within(self, reach: int) -> list[Combatant]:
        return [
            e for e in self.view.enemies(self.ship) if distance(self.view, self.ship, e) <= reach
        ]

    @cached_property
    def volley(self) -> list[volleys.ShotPreview]:
        """What it could fire from where it is."""
        able = stats.may_shoot(self.ship) and is_free(self.ship, Station.GUNS)
        return volleys.best_volley(self.view, self.ship) if able else []

    @property
    def firepower(self) -> float:
        return volleys.total_damage(self.volley)


class Offer(NamedTuple):
    """A legal use of an action."""

    worth: float  # Of a success, roughly in points of damage. 0 is legal but pointless.
    subject: int | None = None
    label: str = ""


class Success(NamedTuple):
    battle: Battle
    ship: Combatant
    name: str
    subject: int
    degrees: int
    message: str

    @property
    def target(self) -> Combatant:
        return self.battle.state.ships[self.subject]

    def tell(self, text: str, *others: Combatant) -> None:
        """News for the ship's own side, or for both if it concerns another ship."""
        self.battle.tell("crew", text, self.ship, *others, rank=Rank.NEWS, private=not others)

    def grant(
        self, affects: Affects, amount: int, turns: int = 0, subject: int | None = None
    ) -> None:
        effects.grant(self.ship, affects, amount, self.name.lower(), turns=turns, subject=subject)


Rule = Callable[[Success], None]
Offers = Callable[[Situation], Iterable[Offer]]
CheckMaker = Callable[[Engagement, Combatant, Station, int], Check]


@dataclass(frozen=True)
class Action:
    key: str
    name: str
    station: Station
    summary: str  # What it does and what it needs. It is also the refusal.
    offers: Offers
    check: CheckMaker | None
    rule: Rule
    on_failure: Rule | None


ACTIONS: dict[str, Action] = {}


def crew_action(
    name: str,
    station: Station,
    check: CheckMaker | None,
    offers: Offers,
    on_failure: Rule | None = None,
) -> Callable[[Rule], Rule]:
    """Define an action. The rule's docstring is what players read about it."""

    def define(rule: Rule) -> Rule:
        key = rule.__name__
        ACTIONS[key] = Action(
            key, name, station, rule.__doc__ or "", offers, check, rule, on_failure
        )
        return rule

    return define


def against(difficulty: int) -> CheckMaker:
    return lambda _view, ship, station, _subject: Check(difficulty, (skill(ship, station),))


def command(difficulty: int) -> CheckMaker:
    return lambda _view, ship, _station, _subject: Check(difficulty, command_modifiers(ship))


def detection(_view: Engagement, ship: Combatant, _station: Station, _subject: int) -> Check:
    return detection_check(ship)


def on_enemies(reach: int, worth: Callable[[Situation, Combatant], float]) -> Offers:
    return lambda now: [Offer(worth(now, e), e.id, e.name) for e in now.enemies_within(reach)]
