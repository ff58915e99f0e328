"""T19 and T22: the captain."""

from rules.model.battle import Asked, BattleState
from rules.model.combatant import Affects, Combatant, Craft
from rules.model.forces import Station
from rules.model.rolls import Modifier
from rules.names import tidy
from rules.tactical import boarding, surrender
from rules.tactical.crew.definition import ActionUse, Attempt, Timing, command, crew_action
from rules.tactical.crew.situation import Situation
from rules.tactical.ship import effects
from rules.tactical.ship.checks import Check, one_per_two, skill
from rules.tactical.ship.thresholds import can_board

_RAID_RANGE = 5
_MOST_HAILS = 40  # A round: enough to call on every ship of a side.


def _drives(now: Situation) -> list[ActionUse]:
    return [ActionUse(0.25 * now.firepower / max(1, len(now.volley)))]


@crew_action(
    "Drive the crew",
    "+2 to the first attack",
    Station.CAPTAIN,
    command(8),
    _drives,
    timing=Timing.BEFORE_FIRING,
)
def drive_the_crew(attempt: Attempt) -> None:
    """Give +2 to the next attack, repair or firefight this turn."""
    attempt.grant(Affects.EFFORT, 2, "to the next attack, repair or firefight")


@crew_action(
    "Brace for impact",
    "+2 armor for a round",
    Station.CAPTAIN,
    command(8),
    lambda now: [ActionUse(0.09 * now.danger)],
)
def brace_for_impact(attempt: Attempt) -> None:
    """Add 2 to armor against gunfire, until the next turn."""
    attempt.grant(Affects.ARMOR, 2, "to armor", turns=1)


def _defences(now: Situation) -> list[ActionUse]:
    tokens = now.view.tokens.values()
    boats = any(t.craft is Craft.ASSAULT_BOATS and t.side != now.ship.side for t in tokens)
    return [ActionUse(6.0 * (boats or (now.ship.grappled is not None and not now.ship.boarding)))]


@crew_action(
    "Prepare to repel", "+1 or more against boarders", Station.CAPTAIN, command(8), _defences
)
def prepare_to_repel(attempt: Attempt) -> None:
    """Take +1, and 1 more per 2 degrees, against boarders and raiders until the next turn."""
    attempt.grant(Affects.REPELLING, one_per_two(attempt.degrees), "against boarders", turns=1)


def _raids(now: Situation) -> list[ActionUse]:
    near = now.enemies_within(_RAID_RANGE) if can_board(now.ship.sheet) else []
    return [ActionUse(3, enemy.id, enemy.name) for enemy in near]


def _raid_check(view: BattleState, ship: Combatant, station: Station, subject: int) -> Check:
    return Check(8, (skill(ship, station), Modifier(-view.ships[subject].sheet.turrets, "turrets")))


@crew_action("Hit and run", "Raids it for a critical", Station.CAPTAIN, _raid_check, _raids)
def hit_and_run(attempt: Attempt) -> None:
    """Raid an enemy within 5 VU for a critical. It needs a crew that is fit to board."""
    attempt.battle.begin_attack(attempt.ship)
    attempt.tell_target(f"{attempt.ship.name} sends raiders aboard {attempt.target.name}")
    boarding.raid(attempt.battle, attempt.ship, attempt.target)


def _has_demanded(ship: Combatant, enemy: Combatant) -> bool:
    return bool(effects.modifiers(ship, Affects.ASKED, enemy.id))


def _hails(now: Situation) -> list[ActionUse]:
    is_jammed = effects.modifiers(now.ship, Affects.SIGNALS)
    if is_jammed or effects.total(now.ship, Affects.HAILS) >= _MOST_HAILS:
        return []

    def is_due(enemy: Combatant) -> bool:
        """Officers do not interrupt a player with demands, nor give a silent ship away."""
        return not (
            enemy.sheet.hull or enemy.player or now.ship.silent or _has_demanded(now.ship, enemy)
        )

    return [ActionUse(2.0 * is_due(e), e.id, e.name) for e in now.view.enemies(now.ship)]


@crew_action("Hail", "Demands its surrender, free", Station.CAPTAIN, None, _hails, is_free=True)
def hail(attempt: Attempt) -> None:
    """Send an enemy a message, or with none demand its surrender: 40 a round, unless jammed."""
    ship, enemy = attempt.ship, attempt.target
    effects.grant(ship, Affects.HAILS, 1, "hailed", turns=1)
    if message := tidy(attempt.message):
        attempt.tell_target(f"{ship.name} hails {enemy.name}: “{message}”")
        return
    if _has_demanded(ship, enemy):
        attempt.tell_target(f"{enemy.name} has given {ship.name} its answer this round")
        return
    effects.grant(ship, Affects.ASKED, 0, "surrender demanded", turns=1, subject=enemy.id)
    attempt.battle.reveal(ship, "it hails")
    attempt.tell(f"{ship.name} hails {enemy.name}")
    surrender.ask_to_surrender(attempt.battle, Asked.DEMAND, enemy, ship)
