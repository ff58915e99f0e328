"""`/fleet show`, and a fleet in one line."""

from collections.abc import Iterable

from bot.cards.campaign.forces.aboard import load_in_brief, skill_of
from bot.cards.campaign.forces.ships import notes_lines, traits
from bot.cards.campaign.travel.courses import course_lines, course_menus
from bot.cards.card import GAP, Card, Line, Panel, Screen, heading, section, small, users
from bot.maps.names import tagged
from rules.campaign import skills
from rules.campaign.forces.cargo import carried
from rules.campaign.sector import routes
from rules.model.base import value
from rules.model.campaign import Campaign
from rules.model.characters import FleetSkill
from rules.model.forces import Fleet, Ship
from rules.service.reader import Reader
from rules.service.view import View
from rules.wording import count, listed


def own_first(view: View, fleets: Iterable[Fleet]) -> list[Fleet]:
    """The viewer's, then other players', and then the NPCs'."""
    member, state = view.viewer.member, view.state
    return sorted(fleets, key=lambda fleet: (member not in fleet.captains, state.is_npc(fleet)))


def fleet_summary(view: View, fleet: Fleet) -> Line:
    state = view.state
    size = count(len(state.active_ships(fleet)), "ship")
    bound = f", bound for {state.places[fleet.destination].name}" if fleet.destination else ""
    where = routes.whereabouts(state, fleet)
    text = f"({state.factions[fleet.faction].name}), {size} {where}{bound}"
    return Line(text, users=users(view, fleet.captains), lead=tagged(fleet))


@value
class ShowFleet(Screen):
    fleet: int

    async def show(self, view: View, reader: Reader) -> Card:
        return fleet_card(view, view.fleet(self.fleet))


def fleet_card(view: View, fleet: Fleet) -> Card:
    state, ships = view.state, view.state.ships_of(fleet)
    where = f"{state.factions[fleet.faction].name}, {routes.whereabouts(state, fleet)}"
    navigate, command, morale = (skill_of(state, fleet, skill) for skill in FleetSkill)
    lines = [
        Line(where, users=users(view, fleet.captains)),
        Line(f"{navigate} · {command}"),
        Line(f"{morale} · Speed {skills.speed_of(state, fleet):+}"),
    ]
    if fleet.place and (description := state.places[fleet.place].description):
        lines.insert(1, small(description))
    if view.viewer.is_gm and state.is_npc(fleet):
        sight = "in" if fleet.id in view.table.state.fleets else "out of"
        lines.append(Line(f"Stance: {fleet.stance}. It is {sight} the table's sight."))
    if fleet.under_way and view.knows(fleet.faction):
        lines += [GAP, *course_lines(state, fleet)]
    size = count(len(ships), "ship")
    lines.append(heading(size) if ships else Line(size))
    items = [_ship_item(state, ship) for ship in ships]
    if fleet.notes:
        items.append(notes_lines(fleet.notes))
    panel = Panel(fleet.name, lines, items=items)
    card = Card([panel], source=ShowFleet(fleet=fleet.id))
    holds = [(ship.name, load) for ship in ships if (load := carried(state, ship))]
    card.details = section(
        "Manifests", [Line(f"{name} carries {listed(map(str, load))}") for name, load in holds]
    )
    return card.extend(course_menus(view, only=[fleet.id]))


def _ship_item(state: Campaign, ship: Ship) -> list[Line]:
    facts = traits(ship)
    if ship.sheet and not ship.station:
        facts.insert(0, ship.sheet.ship_class)
    if ship.warp_now:
        facts.append("warp")
    line = Line(", ".join(facts) or "ready", lead=ship.name)
    load = load_in_brief(carried(state, ship))
    return [line, small(load)] if load else [line]
