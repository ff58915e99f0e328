"""Where play stands."""

import logging

from bot.cards import encounters, next_steps
from bot.cards.campaign.forces.fleets import fleet_summary, own_first
from bot.cards.campaign.offers import open_offers
from bot.cards.campaign.travel import courses, overview
from bot.cards.campaign.travel.clock import clock_legend, clock_lines, holding_lines
from bot.cards.card import (
    GAP,
    Card,
    Line,
    Panel,
    Screen,
    Weight,
    heading,
    notice,
    section,
    strong,
    users,
)
from bot.cards.gm import previews, rulings, setup
from rules.campaign.time.clock import captained_by
from rules.campaign.time.waiting import Wait
from rules.model.base import value
from rules.model.campaign import Campaign
from rules.model.rolls import RollOverride
from rules.service.actions.gm.setup import Need, next_need
from rules.service.reader import Reader
from rules.service.view import View, shows_its_decision

log = logging.getLogger(__name__)

_MOST_WAITS = 4


@value
class ShowStatus(Screen):
    async def show(self, view: View, reader: Reader) -> Card:
        return status_card(view)


def status_card(view: View) -> Card:
    """What play waits for comes first. An open decision takes the room of the list of fleets."""
    state = view.state
    awaited = _awaited(view)
    panel = Panel(f"{state.header.name}, week {state.week}", awaited[:_MOST_WAITS])
    panel.lines += (_override_line(state, each) for each in state.header.tweaks)
    card = Card([panel], source=ShowStatus())
    if others := awaited[_MOST_WAITS:]:
        panel.lines.append(Line(f"And {len(others):,} more", is_summary=True))
        card.details += others
    panel.lines += holding_lines(view)
    if view.has_rivals and not (view.viewer.is_gm or view.known_player_fleets):
        panel.lines.append(Line("You have no fleet. Ask the GM for one."))
    if not state.is_mid_encounter or _is_free_captain(view):
        card.extend(overview.overview_card(view, overview.under_way(view)))
        card.extend(clock_legend(view))
        if shown := [*filter(shows_its_decision, state.encounters.values())]:
            card.controls.append(encounters.menu(view, "Open battles and landings", shown))
    else:
        card.extend(_decisions(view))
    card.extend(open_offers(view))
    for part in (next_steps.claims, next_steps.survey, previews.waiting_import, setup.unfinished):
        card.extend(part(view))
    card.extend(rulings.waiting_prompts(view))
    summaries = [fleet_summary(view, fleet) for fleet in own_first(view, state.fleets.values())]
    if summaries and len(card.panels) == 1:
        panel.lines.append(heading("Fleets"))
        panel.items = [[line] for line in summaries]
    else:
        card.details += section("Fleets", summaries)
    card.details += _bookkeeping(view)
    return card.extend(courses.course_menus(view))


def _override_line(state: Campaign, override: RollOverride) -> Line:
    fleet = state.fleets.get(override.fleet or 0)
    whose = f" for {fleet.name}" if fleet else ""
    return Line(f"/gm roll will change the next {override.purpose or 'die'} roll{whose}")


def _is_free_captain(view: View) -> bool:
    """Whether the viewer has fleets to see to, and no part in any open encounter."""
    state, viewer = view.state, view.viewer
    own = captained_by(state, viewer)
    is_awaited = any(wait.encounter and viewer.member in wait.members for wait in view.waits)
    return bool(own) and not (viewer.is_gm or is_awaited or any(map(state.encounter_of, own)))


def _decisions(view: View) -> Card:
    """People come here for a way on, so one decision that cannot be drawn must not take it all."""
    try:
        return encounters.decisions(view, [*view.state.encounters.values()])
    except Exception:
        log.exception("A decision of campaign %d cannot be drawn", view.campaign)
        return notice("", "I cannot show that decision. A GM can take it back with /gm undo.")


def _bookkeeping(view: View) -> list[Line]:
    books = view.state.bookkeeping
    reminder = (
        "Next supply reminder" if books.reminder_due else "Supply reminders are off or paused"
    )
    return [
        GAP,
        Line("GM", users=users(view, books.gms)),
        Line(reminder, moment=books.reminder_due),
    ]


def _wait_line(view: View, wait: Wait) -> Line:
    text = f"Play is waiting for {wait.what}"
    if len(view.waits) > 1 and (encounter := view.state.encounters.get(wait.encounter or 0)):
        text = f"{encounters.title(view.state, encounter)}: waiting for {wait.what}"
    return Line(text, Weight.STRONG, users(view, wait.members))


def _awaited(view: View) -> list[Line]:
    state = view.state
    if view.waits:
        return [_wait_line(view, wait) for wait in view.waits]
    has_begun = state.places and (state.week or state.wrecks)
    if has_begun and all(map(state.is_npc, state.fleets.values())) and not view.has_rivals:
        return [strong("Play is waiting for the GM to give the players a fleet")]
    # Not for an enemy: play can start without one, and the players may not know if there is one.
    if next_need(state) in (Need.SYSTEM, Need.PLAYERS) and not view.has_rivals:
        return [strong("Play is waiting for the GM to set the campaign up")]
    return clock_lines(view)
