"""T8, T19 and T21: the engines and the helm."""

from rules.events.base import Subject
from rules.events.tactical.attacks import BrokeFree
from rules.events.tactical.movement import ShipVanished
from rules.model.combatant import Affects
from rules.model.forces import Station
from rules.tactical import objectives
from rules.tactical.crew.definition import ActionUse, Attempt, Timing, against, crew_action
from rules.tactical.crew.situation import Situation
from rules.tactical.damage import criticals, losses
from rules.tactical.movement.ramming import contact_check
from rules.tactical.ship import effects, stats
from rules.tactical.ship.checks import one_per_two

_FLANK_SPEED_MISHAP = -3
_OVERCHARGE = 2
_AIDED = ((Affects.HANDLING, "Maneuverability"), (Affects.DETECTION, "Detection"))


@crew_action(
    "Power to guns",
    f"+{_OVERCHARGE} damage a hit",
    Station.ENGINES,
    against(7),
    lambda now: [ActionUse(0.25 * now.firepower)] if stats.may_shoot(now.ship) else [],
    timing=Timing.BEFORE_FIRING,
)
def power_to_guns(attempt: Attempt) -> None:
    """Before the volley, add 2 to the damage of each hit."""
    attempt.grant(Affects.DAMAGE, _OVERCHARGE, "to the damage of each hit")


def _shieldings(now: Situation) -> list[ActionUse]:
    return [ActionUse(0.22 * now.danger)] if stats.shields(now.ship) else []


@crew_action(
    "Power to shields", "+1 shield, for one volley", Station.ENGINES, against(7), _shieldings
)
def power_to_shields(attempt: Attempt) -> None:
    """Add 1 to working shields, against the next volley before the next turn."""
    attempt.grant(Affects.SHIELDS, 1, "to shields", turns=1)


def _aids(now: Situation) -> list[ActionUse]:
    tested_soon = now.ship.silent or now.ship.grappled is not None
    useful = Affects.HANDLING if tested_soon and not now.ship.moved else None
    return [
        ActionUse(float(what is useful), index, name) for index, (what, name) in enumerate(_AIDED)
    ]


@crew_action(
    "Aid the machine spirit",
    "+1 to its checks this turn",
    Station.ENGINES,
    against(8),
    _aids,
    timing=Timing.BEFORE_MOVING,
)
def aid_the_machine_spirit(attempt: Attempt) -> None:
    """Make Maneuverability or Detection 1 easier this turn, or 2 at 4 degrees."""
    affects, name = _AIDED[attempt.subject]
    attempt.grant(affects, 2 if attempt.degrees >= 4 else 1, f"to {name} checks")


def _dashes(now: Situation) -> list[ActionUse]:
    is_running = now.fleeing or objectives.is_runner(now.view, now.ship)
    return [ActionUse(float(is_running))] if stats.must_move(now.ship) else []


def _strain(failed: Attempt) -> None:
    if failed.degrees <= _FLANK_SPEED_MISHAP:
        criticals.critical(failed.battle, failed.ship, failed.ship, criticals.ENGINES_CRIPPLED)


@crew_action(
    "Flank speed",
    "+1 VU or more, risks engines",
    Station.ENGINES,
    against(8),
    _dashes,
    _strain,
    Timing.BEFORE_MOVING,
)
def flank_speed(attempt: Attempt) -> None:
    """Before moving, add 1 VU to full speed, and 1 per 2 degrees. Failing by 3 harms engines."""
    attempt.grant(Affects.SPEED, one_per_two(attempt.degrees), "VU")


def _silences(now: Situation) -> list[ActionUse]:
    if now.ship.silent:
        return [ActionUse(0, label="end it")]
    launched = any(token.owner == now.ship.id for token in now.view.tokens.values())
    in_parley = any(now.ship.id in (asked.ship, asked.asker) for asked in now.view.questions)
    if launched or in_parley or now.enemies_in_sight(stats.SENSOR_RANGE):
        return []
    return [ActionUse(float(now.fleeing), label="begin it")]


@crew_action("Silent running", "Hides, at half speed", Station.ENGINES, None, _silences)
def silent_running(attempt: Attempt) -> None:
    """Go dark, with no enemy in sight within 20 VU and no ordnance in flight; or light up again."""
    battle, ship = attempt.battle, attempt.ship
    attempt.tell(f"{ship.name} {'ends' if ship.silent else 'begins'} silent running")
    if ship.silent:
        battle.reveal(ship, "it powers up")
    else:
        battle.tell(ShipVanished(ship=Subject.of(ship), at=ship.square, into_warp=False))
        ship.silent = True


def _escapes(now: Situation) -> list[ActionUse]:
    if now.ship.grappled is None or stats.is_station(now.ship):
        return []
    return [ActionUse(0 if now.ship.boarding else 12)]


def _stumble(failed: Attempt) -> None:
    effects.grant(failed.ship, Affects.MELEE, -2, "failed to break free", turns=1)


@crew_action(
    "Break free",
    "Ends the boarding",
    Station.HELM,
    lambda _view, ship, *_: contact_check(ship),
    _escapes,
    _stumble,
    Timing.BEFORE_MOVING,
)
def break_free(attempt: Attempt) -> None:
    """Tear loose from a boarding action. A failure is -2 in this round's fighting."""
    attempt.tell(f"{attempt.ship.name} cuts the grapples")
    losses.end_grapple(attempt.battle, attempt.ship)
    attempt.battle.tell(BrokeFree(ship=Subject.of(attempt.ship)))
