"""Everything that can be asked of a battle. `ship` is always the ship that is ordered."""

from typing import Self

from rules.model.base import value
from rules.model.battle import Ending
from rules.model.battlefield import Mission
from rules.model.combatant import Craft, CrewOrder, Heading, Maneuver, Standing
from rules.model.forces import Officer, OfficerFacts, Ship, Station
from rules.model.sheet import Sheet


@value
class Helm:
    ship: int
    distance: int
    turn: int = 0  # Degrees; negative is to port. For a new heading, the turn at the midpoint.
    maneuver: Maneuver = Maneuver.BASIC
    early: int = 1  # When adjusting bearing, the squares left to fly after the turn.
    last_turn: int | None = None  # For a new heading, the turn at the end. None repeats `turn`.


@value
class Assign:
    """Point one weapon for the coming volley, or with no target hold its fire."""

    ship: int
    weapon: int
    target: int | None
    craft: Craft | None = None


@value
class Fire:
    """Fire all that bear on the target, or just the one weapon.

    With no target: the weapons as assigned, or if none is, the best volley.
    """

    ship: int
    target: int | None = None
    weapon: int | None = None


@value
class Aim:
    """Choose the component that criticals go for, by its place in `aim_points`."""

    ship: int
    target: int
    component: int


@value
class Ram:
    ship: int
    target: int


@value
class Board:
    ship: int
    target: int
    sabotage: bool = False  # Go for the hull, not the crew.


@value
class Sortie:
    """Fly a wing at an enemy ship or token, or with neither, home to dock."""

    ship: int
    wing: int
    target: int | None = None
    token: int | None = None


@value
class SetPlan:
    """What the ship is to do with its turn, now or to come: a move, and an attack to suit."""

    ship: int
    plan: Standing


@value
class SetTarget:
    """The gunner's choice for the turn, now or to come. With no target, the best volley."""

    ship: int
    target: int | None = None
    by_hand: bool = False  # Stop after the move, for the gunner to aim.


@value
class ReadyAction:
    """A crew action, kept for the point in the turn at which it counts."""

    ship: int
    action: str
    subject: int | None = None

    @classmethod
    def of(cls, order: CrewOrder) -> Self:
        return cls(ship=order.ship, action=order.action, subject=order.subject)

    @property
    def crew_order(self) -> CrewOrder:
        return CrewOrder(ship=self.ship, action=self.action, subject=self.subject)


@value
class GoOn:
    """Play the turn now. Whoever has yet to choose takes their suggestion."""

    ship: int


@value
class IfMauled:
    """What takes the place of a plan or standing orders once half the hull is gone."""

    ship: int
    instead: Standing | None  # Manual asks the player, and None carries on.


@value
class Pass:
    """A player's station sits this turn out, or the next."""

    ship: int
    station: Station


@value
class EndTurn:
    ship: int


@value
class Surrender:
    ship: int


@value
class AnswerDemand:
    ship: int
    surrender: bool


@value
class OfferCeasefire:
    ship: int


@value
class AnswerCeasefire:
    ship: int
    accept: bool


@value
class SetStanding:
    ship: int
    standing: Standing


@value
class CloseRange:
    """Skip ahead: fly the ship on until someone could shoot."""

    ship: int


@value
class Reposition:
    ship: int
    x: int
    y: int
    heading: Heading


@value
class ReplaceSheet:
    ship: int
    sheet: Sheet


@value
class Skip:
    """End the turn in hand, whatever is left of it."""


@value
class Remove:
    ship: int


@value
class Entrant:
    """A campaign ship on its way into a battle."""

    ship: Ship
    fleet: int
    faction: int
    player: bool = False
    silent: bool = False
    officers: tuple[Officer, ...] = ()
    npc_officers: tuple[OfficerFacts, ...] = ()


@value
class Reinforce:
    side: int
    entrant: Entrant


@value
class StopBattle:
    ending: Ending = Ending.CALLED


@value
class SetObjective:
    mission: Mission | None  # None calls it off.


TurnOrder = Helm | Assign | Fire | Ram | Board | Sortie | EndTurn | GoOn
StationChoice = SetPlan | SetTarget | ReadyAction | Pass  # One station's, for one turn.
Parley = Surrender | AnswerDemand | OfferCeasefire | AnswerCeasefire
CaptainsOrder = Parley | SetStanding | IfMauled | CloseRange
AnytimeOrder = StationChoice | CrewOrder | Aim | CaptainsOrder
GmOrder = Reposition | ReplaceSheet | Skip | Remove | Reinforce | StopBattle | SetObjective
Order = TurnOrder | AnytimeOrder | GmOrder
