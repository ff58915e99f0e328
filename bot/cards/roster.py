"""The ships of a tactical battle in words, with all that the map shows of them."""

from bot.cards import helm
from bot.cards.card import Line, small, strong
from bot.maps.battle.scene import home_side, pieces_of
from rules.model.combatant import Combatant, Detail, Standing
from rules.model.engagement import Engagement
from rules.service.view import View
from rules.tactical import geometry, ordnance

_BAR = 5


def roster(view: View, battle: Engagement, acting: Combatant | None) -> list[Line]:
    """In turn order. Enemies are placed as the acting ship sees them."""
    pieces = pieces_of(battle, home_side(battle, helm.side_of(view, battle)))
    lines, fallen = [], []
    for ship in (battle.ships[key] for key in battle.order):
        name = f"{pieces[ship.id].tag} {ship.name}"
        if not ship.fighting:
            fallen.append(Line(f"✕ {name}: {ship.fate}"))
            continue
        text = name if battle.over else f"{name}, {_whereabouts(battle, ship, acting)}"
        is_up = ship.id == battle.acting and not battle.over
        lines.append(strong(f"» {text}") if is_up else Line(text))
        lines.append(small(" · ".join([*_vitals(ship), *_conditions(battle, ship)])))
    for token in () if battle.over else battle.tokens.values():
        owner, name = battle.ships[token.owner].name, ordnance.describe(token).capitalize()
        lines.append(Line(f"{name} from {owner}, at {token.x}, {token.y}"))
    return lines + fallen


def _whereabouts(battle: Engagement, ship: Combatant, acting: Combatant | None) -> str:
    where = f"at {ship.x}, {ship.y}"
    if acting and ship.side != acting.side and ship.present:
        arcs = "/".join(arc for arc in geometry.Arc if arc in geometry.arcs(acting, ship))
        where = f"{geometry.distance(battle, acting, ship)} VU {arcs}"
    return f"{where}, heading {ship.heading.name}"


def _vitals(ship: Combatant) -> list[str]:
    """Crew and morale show once they have suffered, which keeps a line to a phone's width."""
    sheet = ship.sheet
    filled = min(_BAR, -(-sheet.hull * _BAR // max(sheet.max_hull, 1)))
    guess = "~" if Detail.HULL in ship.unknown and sheet.hull else ""
    facts = [f"Hull {'▮' * filled}{'▯' * (_BAR - filled)} {guess}{sheet.hull}"]
    if Detail.CREW not in ship.unknown:
        if sheet.population < sheet.max_population:
            facts.append(f"crew {sheet.population}")
        if sheet.morale < sheet.max_morale:
            facts.append(f"morale {sheet.morale}")
    return [*facts, ship.ship_class] if ship.unknown else facts


def _conditions(battle: Engagement, ship: Combatant) -> list[str]:
    damage = [] if ship.sheet.hull else ["crippled"]
    damage += [f"⚠ {fault}" for fault in ship.sheet.faults]
    if battle.over:
        return damage
    states = {
        "running silent": ship.silent,
        "in the warp": ship.in_warp,
        "locked in a boarding action": ship.grappled is not None,
        f"on autopilot ({ship.standing})": ship.player and ship.standing is not Standing.MANUAL,
    }
    lasting = sorted({effect.reason for effect in ship.effects})
    return [*damage, *(name for name, holds in states.items() if holds), *lasting]
