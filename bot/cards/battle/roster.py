"""The ships of a tactical battle in words, with all that the map shows of them."""

from bot.cards.card import Line, small, strong
from rules.model.battle import BattleState
from rules.model.battlefield import Goal
from rules.model.combatant import Combatant, Standing
from rules.model.secrecy import Detail
from rules.service.view import View
from rules.tactical import geometry
from rules.tactical.weapons import ordnance

_BAR = 5


def side_of(view: View, battle: BattleState) -> int | None:
    """The side to draw as friendly, if it is not simply the players'."""
    return next((s for s in (0, 1) if view.viewer.factions & battle.factions(s)), None)


def roster(battle: BattleState, acting: Combatant | None) -> list[Line]:
    """In turn order. Enemies are placed as the acting ship sees them."""
    lines, fallen = [], []
    for ship in (battle.ships[key] for key in battle.order):
        name = f"{ship.tag} {ship.name}"
        if not ship.fighting:
            fallen.append(Line(f"✕ {name}: {ship.fate}"))
            continue
        text = name if battle.over else f"{name}, {_whereabouts(battle, ship, acting)}"
        is_up = ship.id == battle.acting and not battle.over
        lines.append(strong(f"» {text}") if is_up else Line(text))
        lines.append(small(" · ".join([*_hull(ship), *_conditions(battle, ship)])))
        lines += _crew(ship, is_up=is_up)
    for token in () if battle.over else battle.tokens.values():
        owner, name = battle.ships[token.owner].name, ordnance.describe(token).capitalize()
        lines.append(Line(f"{name} from {owner}, at {token.x}, {token.y}"))
    return lines + fallen


def objective_lines(battle: BattleState) -> list[Line]:
    goal = battle.objective
    if goal is None or goal.ship not in battle.ships:
        return []
    ship = battle.ships[goal.ship].name
    if goal.goal is Goal.ESCAPE:
        return [Line(f"🎯 {ship} must get away")]
    return [Line(f"🎯 {ship} holds through round {goal.last_round}")]


def _whereabouts(battle: BattleState, ship: Combatant, acting: Combatant | None) -> str:
    where = f"at {ship.x}, {ship.y}"
    if acting and ship.side != acting.side and ship.present:
        arcs = "/".join(arc for arc in geometry.Arc if arc in geometry.arcs(acting, ship))
        where = f"{geometry.distance(battle, acting, ship)} VU {arcs}"
    return f"{where}, heading {ship.heading.name}"


def _bar(label: str, now: int, most: int, *, is_guess: bool = False) -> str:
    filled = min(_BAR, -(-now * _BAR // max(most, 1)))
    return f"{label} {'▮' * filled}{'▯' * (_BAR - filled)} {'~' * is_guess}{now}"


def _hull(ship: Combatant) -> list[str]:
    sheet = ship.sheet
    is_guess = Detail.HULL in ship.unknown and sheet.hull > 0
    bar = _bar("Hull", sheet.hull, sheet.max_hull, is_guess=is_guess)
    return [bar, ship.ship_class] if ship.unknown else [bar]


def _crew(ship: Combatant, *, is_up: bool) -> list[Line]:
    """Other ships' show once they have suffered, which keeps the card short."""
    sheet = ship.sheet
    is_whole = (sheet.population, sheet.morale) == (sheet.max_population, sheet.max_morale)
    if Detail.CREW in ship.unknown or (is_whole and not is_up):
        return []
    crew = _bar("Crew", sheet.population, sheet.max_population)
    return [small(f"{crew} · {_bar('Morale', sheet.morale, sheet.max_morale)}")]


def _conditions(battle: BattleState, ship: Combatant) -> list[str]:
    damage = [] if ship.sheet.hull else ["crippled"]
    damage += [f"⚠ {fault}" for fault in ship.sheet.faults]
    if battle.over:
        return damage
    states = {
        "running silent": ship.silent,
        "in the warp": ship.in_warp,
        "locked in a boarding action": ship.grappled is not None,
        "on autopilot": ship.player and ship.standing is not Standing.MANUAL,
    }
    lasting = sorted({effect.reason for effect in ship.effects})
    return [*damage, *(name for name, holds in states.items() if holds), *lasting]
