"""`/ship show`, and a ship in a few words."""

from bot.cards.campaign.forces.aboard import load_in_brief
from bot.cards.campaign.forces.characters import character_line
from bot.cards.card import (
    Card,
    Line,
    Panel,
    Screen,
    Tone,
    section,
    small,
    strong,
)
from bot.maps.names import tagged
from bot.maps.sheet import ship_picture
from rules.campaign.forces.fleets import holder_of
from rules.campaign.logistics import stores, supplies
from rules.campaign.sector import routes
from rules.events.stories.relevance import Relevance
from rules.model.base import value
from rules.model.campaign import Campaign
from rules.model.combatant import Combatant
from rules.model.forces import Condition, Fleet, Ship, Wreck
from rules.model.secrecy import Detail
from rules.model.sheet import Sheet, Weapon
from rules.service.reader import Reader
from rules.service.view import View
from rules.tactical.ship import thresholds
from rules.wording import count, listed, some


def traits(ship: Ship) -> list[str]:
    if ship.is_wreck:
        return [ship.condition]
    flags = {
        ship.condition: ship.condition is not Condition.READY,
        "⚠ starving": ship.stores == 0,
        "station": ship.station,
        f"battle {ship.battle_now:+}": ship.battle_now,
        f"speed {ship.speed_now:+}": ship.speed_now,
        "boarders": ship.boarders,
    }
    return [trait for trait, holds in flags.items() if holds]


def ship_summary(ship: Ship) -> str:
    facts = traits(ship)
    return f"{tagged(ship)} ({', '.join(facts)})" if facts else tagged(ship)


def _ratings(battle: int, speed: int, warp: bool) -> str:
    return f"Battle {battle:+} · Speed {speed:+} · {'Warp' if warp else 'No warp'}"


@value
class ShowShip(Screen):
    ship: int

    async def show(self, view: View, reader: Reader) -> Card:
        return ship_card(view, view.ship(self.ship))


def ship_card(view: View, ship: Ship) -> Card:
    """The picture has the sheet. The text has what the campaign adds to it."""
    state = view.state
    holder = holder_of(state, ship)
    is_known, is_ready = view.knows(holder.faction), ship.condition is Condition.READY
    if isinstance(holder, Fleet):
        facts = [f"In {holder.name}"]
    else:
        facts = [f"Adrift {routes.describe(state, holder.at)}"]
    if ship.station:
        facts.append("station")
    if ship.boarders:
        facts.append("has boarders")
    lines = [
        Line(" · ".join(facts)),
        Line(_ratings(ship.battle_now, ship.speed_now, ship.warp_now)),
        *(_upkeep(state, ship, holder) if is_known else []),
    ]
    posted = state.at_their_posts(ship)
    others = (each.as_item for each in state.aboard(ship) if each not in posted)
    summaries = {
        "Aboard": load_in_brief([*others, *ship.manifest]),
        "Bridge": some(character.name for character in posted),
        "Facilities": some((facility.name for facility in ship.facilities), 2),
    }
    lines += [Line(text, lead=name, is_summary=True) for name, text in summaries.items() if text]
    panel = Panel(ship.name if is_ready else f"{ship.name}: {ship.condition}", lines)
    panel.tone = Tone.CALM if is_ready else Tone.WARY
    panel.picture = ship_picture(state, ship, view.viewer.factions, known=is_known)
    details = _in_full(view, ship, is_known=is_known)
    return Card([panel], details=details, source=ShowShip(ship=ship.id))


def _upkeep(state: Campaign, ship: Ship, holder: Fleet | Wreck) -> list[Line]:
    lines = []
    if isinstance(holder, Fleet) and (weeks := stores.weeks_left(state, ship)) is not None:
        is_short = ship.id in supplies.outlook(state, holder).short
        warning = f"; ⚠ {'running short' if weeks else 'starving'}" if is_short else ""
        lines.append(f"{count(weeks, 'week')} of stores{warning}")
    if repair := supplies.repair_status(state, ship, holder):
        lines.append(repair.capitalize())
    if refit := ship.refit:
        lines.append(f"Refit, {refit.work}: {count(refit.weeks, 'week')} more in dock")
    return [Line(text, keep=Relevance.IMPORTANT) for text in lines]


def _in_full(view: View, ship: Ship, *, is_known: bool) -> list[Line]:
    lines = []
    if ship.condition is not Condition.READY:
        lines.append(Line(f"As built: {_ratings(ship.battle, ship.speed, ship.warp)}"))
    if is_known:
        lines += sheet_lines(ship.sheet, is_wreck=ship.is_wreck) if ship.sheet else []
    elif battle := view.state.battle_of(ship.id):
        lines += _scanned_lines(battle.ships[ship.id])
    elif ship.sheet:
        lines.append(Line(f"Class: {ship.sheet.ship_class}"))
    facilities = (f"{f.name} (tech-arcanum)" if f.arcanum else f.name for f in ship.facilities)
    return [
        *lines,
        *section("Manifest", [Line(f"{item} · {item.kind}") for item in ship.manifest]),
        *section("Characters", [character_line(view, c, ship) for c in view.state.aboard(ship)]),
        *section("Facilities", [Line(name) for name in facilities]),
        *notes_lines(ship.notes),
    ]


def _scanned_lines(ship: Combatant) -> list[Line]:
    """An enemy's sheet, as far as it has been seen or scanned."""
    sheet = ship.sheet
    facts = {
        Detail.HULL: f"Hull {sheet.hull}/{sheet.max_hull} · Speed {sheet.speed}",
        Detail.ARMOR: f"Armor {sheet.armor}",
        Detail.SHIELDS: f"Shields {sheet.shields}",
        Detail.SENSORS: f"Detection {sheet.detection} · Turrets {sheet.turrets}",
        Detail.CREW: f"Population {sheet.population} · Morale {sheet.morale} · {sheet.crew} crew",
    }
    lines = [strong(sheet.ship_class.capitalize())]
    lines += [Line(fact) for detail, fact in facts.items() if detail not in ship.unknown]
    lines += [*map(small, map(_weapon, sheet.weapons)), *(Line(f"⚠ {f}") for f in sheet.faults)]
    if ship.unknown:
        lines.append(
            small(f"Not yet known: {listed(sorted(ship.unknown))}. A focused augury scans.")
        )
    return lines


def sheet_lines(sheet: Sheet, *, is_wreck: bool = False) -> list[Line]:
    def difficulty(name: str, number: int, bonus: int | None) -> str:
        return f"{name} {number}" + (f" (from {bonus:+})" if bonus is not None else "")

    handling = difficulty("Maneuverability", sheet.maneuverability, sheet.maneuverability_bonus)
    detection = difficulty("Detection", sheet.detection, sheet.detection_bonus)
    crew = f"Population {sheet.population}/{sheet.max_population}"
    crew += f" · Morale {sheet.morale}/{sheet.max_morale}"
    shortages = [] if is_wreck else thresholds.in_force(sheet)
    return [
        strong(f"{sheet.ship_class.capitalize()}, {sheet.crew} crew"),
        Line(f"Hull {sheet.hull}/{sheet.max_hull} · {'Its crew is dead' if is_wreck else crew}"),
        Line(f"Armor {sheet.armor} · Shields {sheet.shields} · Turrets {sheet.turrets}"),
        Line(f"Speed {sheet.speed} · {handling} · {detection}"),
        *(small(_weapon(weapon)) for weapon in sheet.weapons),
        *(Line(f"⚠ {trouble}") for trouble in (*sheet.faults, *shortages)),
    ]


def _weapon(weapon: Weapon) -> str:
    strength = f"strength {weapon.strength}, " if weapon.strength else ""
    numbers = f"{strength}{weapon.damage}, crit {weapon.crit}, range {weapon.range}"
    return f"{weapon.name}: {weapon.mount} {weapon.kind}, {numbers}"


def notes_lines(notes: str) -> list[Line]:
    return section("GM's notes", [Line(text) for text in notes.splitlines()])
