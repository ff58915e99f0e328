"""Between encounters: who is under way, what can be done on the spot, and the clock's buttons."""

from collections.abc import Collection

from bot.cards.campaign.forces.fleets import own_first
from bot.cards.campaign.travel.clock import clock_buttons
from bot.cards.campaign.travel.courses import course_in_brief, course_lines, stores_warning
from bot.cards.campaign.travel.opportunities import opportunities
from bot.cards.card import Card, Line, Panel
from bot.maps.system import system_picture
from rules.service.view import View

_MOST_COURSES = 2


def overview_card(view: View, courses: Card, *, map_of: int | None = None) -> Card:
    """It carries on from the `courses`. `map_of` is a system to draw."""
    card = Card([Panel("")], [*clock_buttons(view)]).extend(courses).extend(opportunities(view))
    panel = card.panels[0]
    if map_of is not None:
        panel.picture = system_picture(view.state, map_of, view.viewer.factions)
    if not (panel.lines or panel.picture):
        card.panels.clear()
    return card


def under_way(view: View, only: Collection[int] | None = None) -> Card:
    """A lone fleet's course is given in full. With `only`, just those fleets' are, in brief."""
    state = view.state
    known = (f for f in state.fleets.values() if f.under_way and view.knows(f.faction))
    flying = own_first(view, (fleet for fleet in known if only is None or fleet.id in only))
    if not flying:
        return Card()
    in_full = [line for fleet in flying for line in course_lines(state, fleet)]
    if len(flying) == 1 and only is None:
        return Card([Panel("", in_full)])
    lines = [course_in_brief(state, fleet) for fleet in flying[:_MOST_COURSES]]
    if others := flying[_MOST_COURSES:]:
        lines.append(Line(f"And {len(others):,} more under way", is_summary=True))
    return Card([Panel("", lines + stores_warning(state, flying))], details=in_full)
