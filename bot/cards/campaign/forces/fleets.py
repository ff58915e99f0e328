"""`/fleet show`, and a fleet in one line."""

from bot.cards.campaign.courses import course_lines, course_menus
from bot.cards.campaign.forces.aboard import load_in_brief, skill_of
from bot.cards.campaign.forces.ships import notes_lines, traits
from bot.cards.card import GAP, Card, Line, Panel, Screen, heading, small, users
from bot.maps.names import tagged
from rules.campaign import skills
from rules.campaign.characters.holds import carried
from rules.campaign.sector import routes
from rules.model.base import value
from rules.model.campaign import Campaign
from rules.model.characters import FleetSkill
from rules.model.forces import Fleet, Ship
from rules.service.reader import Reader
from rules.service.view import View
from rules.wording import count, listed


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
    size = (heading if ships else Line)(count(len(ships), "ship"))
    items = [
        *(_ship_item(state, ship) for ship in ships),
        *filter(None, [notes_lines(fleet.notes)]),
    ]
    panel = Panel(fleet.name, [*lines, size], items=items)
    card = Card([panel], source=ShowFleet(fleet=fleet.id))
    if holds := [(ship.name, load) for ship in ships if (load := carried(state, ship))]:
        card.details = [heading("Manifests")]
        card.details += [Line(f"{name} carries {listed(map(str, load))}") for name, load in holds]
    return card.extend(course_menus(view, only=[fleet.id]))


def _ship_item(state: Campaign, ship: Ship) -> list[Line]:
    kind = [ship.sheet.ship_class] if ship.sheet and not ship.station else []
    facts = ", ".join([*kind, *traits(ship), *["warp"] * ship.warp_now]) or "ready"
    load = load_in_brief(carried(state, ship))
    return [Line(facts, lead=ship.name), *[small(load)] * bool(load)]
