"""T25 and T26: the astropath and the navigator."""

from rules.events.base import Subject
from rules.events.tactical.movement import ShipVanished
from rules.model.combatant import Affects
from rules.model.forces import Station
from rules.model.rolls import Modifier, RollKind
from rules.model.sheet import Harm
from rules.tactical.crew.definition import (
    ActionUse,
    Attempt,
    Timing,
    against,
    crew_action,
    on_enemies,
)
from rules.tactical.crew.sensors import search_reach, searches, sweep
from rules.tactical.crew.situation import Situation
from rules.tactical.damage import losses
from rules.tactical.ship import checks, effects, stats
from rules.tactical.ship.checks import one_per_two
from rules.tactical.ship.components import WARP_DRIVE, burning, works
from rules.wording import count, listed

_USUAL = against(9)


@crew_action(
    "Deflect",
    "+1 shield or more, once",
    Station.ASTROPATH,
    _USUAL,
    lambda now: [ActionUse(0.26 * now.danger)],
)
def deflect(attempt: Attempt) -> None:
    """Add 1 shield, and 1 more per 2 degrees, against the next volley before the next turn."""
    attempt.grant(Affects.SHIELDS, one_per_two(attempt.degrees), "to shields", turns=1)


@crew_action(
    "Mask",
    "It attacks us at -2",
    Station.ASTROPATH,
    _USUAL,
    on_enemies(10, lambda now, e: 0.15 * now.threats[e.id]),
)
def mask(attempt: Attempt) -> None:
    """Make one enemy within 10 VU attack this ship at -2 until its next turn."""
    me = attempt.ship
    effects.grant(attempt.target, Affects.TARGET, -2, "masked", turns=1, subject=me.id, source=me)
    attempt.tell_target(f"{me.name} masks itself from {attempt.target.name}")


@crew_action(
    "Guide",
    "+2 to every attack",
    Station.ASTROPATH,
    _USUAL,
    lambda now: [ActionUse(0.3 * now.firepower)],
    timing=Timing.BEFORE_FIRING,
)
def guide(attempt: Attempt) -> None:
    """Add 2 to this turn's attacks."""
    attempt.grant(Affects.ATTACKS, 2, "to attacks")


@crew_action(
    "Flash fire",
    "Starts a fire aboard it",
    Station.ASTROPATH,
    against(11),
    on_enemies(6, lambda _now, _enemy: 7),
)
def flash_fire(attempt: Attempt) -> None:
    """Set fire to a random component of an enemy within 6 VU."""
    attempt.tell_target(f"{attempt.ship.name} sets a fire aboard {attempt.target.name}")
    attempt.battle.begin_attack(attempt.ship)
    for part in attempt.battle.dice.sample(losses.flammable(attempt.target), 1):
        losses.harm_component(attempt.battle, attempt.target, part, Harm.BURNING)


@crew_action(
    "Quell",
    "Puts out a fire or more",
    Station.ASTROPATH,
    _USUAL,
    lambda now: [ActionUse(16)] if burning(now.ship.sheet) else [],
)
def quell(attempt: Attempt) -> None:
    """Put out 1 fire, and 1 more per 2 degrees."""
    quelled = burning(attempt.ship.sheet)[: one_per_two(attempt.degrees)]
    for part in quelled:
        losses.extinguish(attempt.ship, part)
    attempt.tell(f"{attempt.ship.name} quells the fire in its {listed(quelled)}")


def _resolves(now: Situation) -> list[ActionUse]:
    is_shaken = now.ship.sheet.morale <= 60
    return [] if "Resolve" in now.ship.used_once else [ActionUse(3.0 * is_shaken)]


@crew_action("Resolve", "+1d5 morale, once a battle", Station.ASTROPATH, _USUAL, _resolves)
def resolve(attempt: Attempt) -> None:
    """Restore 1d5 morale, plus degrees, once a battle."""
    ship, sheet = attempt.ship, attempt.ship.sheet
    ship.used_once |= {attempt.action.name}
    bonus = Modifier(attempt.degrees, "degrees")
    roll = attempt.battle.roll(ship, RollKind.MORALE_RESTORED, 1, 5, (bonus,))
    losses.regain(ship, morale=max(0, min(roll.total, sheet.max_morale - sheet.morale)))
    attempt.tell(f"{ship.name} is at {ship.sheet.morale} morale", roll)


@crew_action(
    "Position",
    "+1 degree to one hit",
    Station.NAVIGATOR,
    _USUAL,
    lambda now: [ActionUse(0.15 * now.firepower)],
    timing=Timing.BEFORE_FIRING,
)
def position(attempt: Attempt) -> None:
    """Add 1 degree to the next successful gun attack this turn."""
    attempt.grant(Affects.DEGREES, 1, "degree to an attack")


@crew_action(
    "Foresee",
    "All attack us at -1",
    Station.NAVIGATOR,
    _USUAL,
    lambda now: [ActionUse(0.13 * now.danger)],
)
def foresee(attempt: Attempt) -> None:
    """Make every enemy's guns attack this ship at -1 until its next turn."""
    attempt.grant(Affects.EXPOSURE, -1, "to gunfire at it", turns=1)


@crew_action("Scan the aether", "Finds silent ships", Station.NAVIGATOR, _USUAL, searches)
def scan_the_aether(attempt: Attempt) -> None:
    """Make an active augury that needs no sensors."""
    sweep(attempt, search_reach(attempt.degrees))


@crew_action(
    "Interfere",
    "-1 to its sensor checks",
    Station.NAVIGATOR,
    against(10),
    on_enemies(stats.SENSOR_RANGE, lambda *_: 0.4),
)
def interfere(attempt: Attempt) -> None:
    """Make the Detection of an enemy within 20 VU 1 harder for 1 round, plus degrees."""
    turns = 1 + attempt.degrees
    effects.grant(
        attempt.target, Affects.DETECTION, -1, "interference", turns=turns, source=attempt.ship
    )
    text = f"{attempt.ship.name} clouds the sensors of {attempt.target.name}"
    attempt.tell_target(f"{text} for {count(turns, 'round')}")


def _retreats(now: Situation) -> list[ActionUse]:
    return [ActionUse(8.0 * now.fleeing)] if stats.must_move(now.ship) else []


@crew_action(
    "Plot a retreat",
    "+2 to disengage",
    Station.NAVIGATOR,
    _USUAL,
    _retreats,
    timing=Timing.BEFORE_MOVING,
)
def plot_a_retreat(attempt: Attempt) -> None:
    """Before moving, add 2 to this turn's check to disengage."""
    attempt.grant(Affects.RETREAT, 2, "to disengage")


def _jumps(now: Situation) -> list[ActionUse]:
    ship = now.ship
    able = ship.warp and works(ship.sheet, WARP_DRIVE) and not checks.why_not_attack(ship)
    if not able or "Emergency jump" in ship.used_once:
        return []
    in_peril = 4 * ship.sheet.hull <= ship.sheet.max_hull and bool(now.enemies_within(12))
    return [ActionUse(20.0 * (in_peril and not ship.assigned))]  # Never over an order to fire.


@crew_action(
    "Emergency jump",
    "Vanishes for a round",
    Station.NAVIGATOR,
    against(11),
    _jumps,
    timing=Timing.BEFORE_FIRING,
)
def emergency_jump(attempt: Attempt) -> None:
    """After moving and in place of shooting, hide in the warp for a round. Once a battle."""
    attempt.ship.used_once |= {attempt.action.name}
    attempt.tell(f"{attempt.ship.name} finds a way through the veil")
    attempt.ship.shot = attempt.ship.in_warp = True
    attempt.battle.tell(
        ShipVanished(ship=Subject.of(attempt.ship), at=attempt.ship.square, into_warp=True)
    )
