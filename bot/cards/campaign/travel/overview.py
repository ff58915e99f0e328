"""Between encounters: who is under way, what can be done on the spot, and the clock's buttons."""

from collections.abc import Collection

from bot.cards.campaign.forces.fleets import own_first
from bot.cards.campaign.offers import open_offers
from bot.cards.campaign.travel.clock import clock_buttons, clock_legend
from bot.cards.campaign.travel.courses import course_in_brief, course_lines, stores_warning
from bot.cards.campaign.travel.opportunities import opportunities
from bot.cards.card import Card, Line, Panel
from bot.maps.system import system_picture
from rules.model.campaign import Campaign
from rules.model.forces import Fleet
from rules.service.view import View

_MOST_COURSES = 2


def overview_card(
    view: View, *, map_of: int | None = None, only: Collection[int] | None = None
) -> Card:
    """`map_of` is a system to draw. With `only`, just those fleets' courses show, in brief."""
    state = view.state
    flying = (f for f in state.fleets.values() if f.under_way and view.knows(f.faction))
    shown = own_first(view, (fleet for fleet in flying if only is None or fleet.id in only))
    lines, details = _courses(state, shown, is_brief=only is not None)
    answers = clock_buttons(view)
    card = Card([Panel("", lines)], [*answers], details=details)
    card.extend(opportunities(view)).extend(open_offers(view))
    panel = card.panels[0]
    panel.lines += clock_legend(answers)
    if map_of is not None:
        panel.picture = system_picture(state, map_of, view.viewer.factions)
    if not (panel.lines or panel.picture):
        card.panels.clear()
    return card


def _courses(
    state: Campaign, flying: list[Fleet], *, is_brief: bool
) -> tuple[list[Line], list[Line]]:
    """The lines for the card, and those for its Details."""
    in_full = [line for fleet in flying for line in course_lines(state, fleet)]
    if len(flying) <= 1 and not is_brief:
        return in_full, []
    lines = [course_in_brief(state, fleet) for fleet in flying[:_MOST_COURSES]]
    if others := flying[_MOST_COURSES:]:
        lines.append(Line(f"And {len(others):,} more under way", is_summary=True))
    return lines + stores_warning(state, flying), in_full
