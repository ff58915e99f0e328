"""A battle as the map needs it. Positions are in VU, with y growing north."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.maps.allegiance import Allegiance
from bot.maps.battle.attacks import Attacks
from bot.maps.drawing.text import legible
from bot.maps.ships.gauge import Gauge
from bot.maps.ships.marks import Mark
from rules.model.battle import BattleState, Token, TokenBlip
from rules.model.combatant import Combatant, Craft, Fate, Heading, Square
from rules.model.secrecy import Detail
from rules.model.sheet import Harm, ShipClass
from rules.tactical.geometry import Located
from rules.tactical.ship.components import burning
from rules.tactical.ship.stats import is_crippled

TROUBLES = {
    Mark.CRIPPLED: "crippled",
    Mark.FIRE: "on fire",
    Mark.GRAPPLE: "grappled",
    Mark.DAMAGE: "damaged",
}


class DrawnPlan(NamedTuple):
    """A move on offer to the acting ship."""

    label: str
    x: int
    y: int
    heading: Heading
    via: tuple[Square, ...] = ()  # Where it turns on the way.
    targets: tuple[int, ...] = ()  # The ships that it would then fire on.


@dataclass(frozen=True, slots=True, kw_only=True)
class DrawnShip:
    """A combatant, or what a replay has recorded of one."""

    id: int
    tag: str
    name: str
    ship_class: ShipClass
    allegiance: Allegiance
    at: complex
    degrees: float
    trail: tuple[complex, ...] = ()  # Where its last move began, and any corner.
    fate: Fate = Fate.FIGHTING
    on_map: bool = True
    silent: bool = False
    acting: bool = False
    marks: tuple[Mark, ...] = ()
    hull: Gauge | None = None  # A replay does not record it.

    @property
    def title(self) -> str:
        return f"{self.tag} {self.name}"

    @property
    def damage(self) -> int:
        """What it has just taken."""
        return self.hull.just_lost if self.hull else 0

    @property
    def absence(self) -> str | None:
        if self.fate is not Fate.FIGHTING:
            return self.fate
        return None if self.on_map else "out of sight"

    @property
    def shown_as(self) -> Allegiance:
        return self.allegiance if self.fate is Fate.FIGHTING else Allegiance.WRECK


class DrawnOrdnance(NamedTuple):
    craft: Craft | None  # None is torpedoes.
    allegiance: Allegiance
    at: complex
    degrees: float
    strength: int | None


class Scene(NamedTuple):
    state: BattleState
    ships: list[DrawnShip]
    ordnance: list[DrawnOrdnance]
    attacks: Attacks
    plans: Sequence[DrawnPlan]

    @classmethod
    def of(
        cls, state: BattleState, side: int | None, attacks: Attacks, plans: Sequence[DrawnPlan]
    ) -> "Scene":
        home = home_side(state, side)
        ships = [_after(ship, attacks) for ship in ships_of(state, home).values()]
        ordnance = [ordnance_of(token, home) for _, token in sorted(state.tokens.items())]
        return cls(state, ships, ordnance, attacks, plans)

    @property
    def on_map(self) -> list[DrawnShip]:
        return [ship for ship in self.ships if ship.on_map]

    @property
    def acting(self) -> DrawnShip | None:
        return next((ship for ship in self.on_map if ship.acting), None)


def position(thing: Located) -> complex:
    return complex(thing.x, thing.y)


def degrees(heading: Heading) -> int:
    return 45 * heading


def home_side(state: BattleState, side: int | None) -> int:
    """The side to draw as friendly: the one asked for, or else the first with a player's ship."""
    if side is not None:
        return side
    return min(
        (combatant.side for combatant in state.ships.values() if combatant.player), default=0
    )


def ships_of(state: BattleState, home: int) -> dict[int, DrawnShip]:
    ordered = sorted(
        state.ships.values(), key=lambda combatant: (not combatant.number, combatant.number)
    )
    return {combatant.id: _drawn(combatant, home, state.acting) for combatant in ordered}


def ordnance_of(token: Token | TokenBlip, home: int) -> DrawnOrdnance:
    strength = token.count if isinstance(token, Token) else None
    allegiance = _allegiance(token.side, home)
    return DrawnOrdnance(token.craft, allegiance, position(token), degrees(token.heading), strength)


def _drawn(combatant: Combatant, home: int, acting: int | None) -> DrawnShip:
    sheet = combatant.sheet
    troubles = {
        Mark.CRIPPLED: is_crippled(combatant),
        Mark.FIRE: burning(sheet),
        Mark.GRAPPLE: combatant.grappled is not None,
        Mark.DAMAGE: any(fault.harm is not Harm.BURNING for fault in sheet.faults),
    }
    return DrawnShip(
        id=combatant.id,
        tag=combatant.tag,
        name=legible(combatant.name, combatant.ship_class.capitalize()),
        ship_class=combatant.ship_class,
        allegiance=_allegiance(combatant.side, home),
        at=position(combatant),
        degrees=degrees(combatant.heading),
        trail=tuple(map(position, combatant.trail[:-1])),
        fate=combatant.fate,
        on_map=combatant.on_map,
        silent=combatant.silent,
        acting=combatant.id == acting,
        marks=tuple(mark for mark, holds in troubles.items() if holds and combatant.fighting),
        hull=Gauge(sheet.hull, sheet.max_hull, Detail.HULL in combatant.unknown and sheet.hull > 0),
    )


def _after(ship: DrawnShip, attacks: Attacks) -> DrawnShip:
    """A ship that has just been destroyed is drawn once more."""
    hull = ship.hull and ship.hull._replace(just_lost=attacks.damage[ship.id])
    return replace(ship, hull=hull, on_map=ship.on_map or ship.id in attacks.destroyed)


def _allegiance(side: int, home: int) -> Allegiance:
    return Allegiance.PLAYER if side == home else Allegiance.HOSTILE
