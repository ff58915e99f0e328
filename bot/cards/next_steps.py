"""What can be done next, with the buttons that do it."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial

from bot.cards.battle import board, forecasts
from bot.cards.campaign.forces.supplies import remedies, starvation_advice
from bot.cards.campaign.offers import just_offered, offers_here, open_offers
from bot.cards.campaign.travel import courses, overview
from bot.cards.campaign.travel.clock import clock_legend, is_roll_call, roll_call_card
from bot.cards.campaign.travel.maps import places_card
from bot.cards.card import Button, Card, Emphasis, Line, Panel, Tone, users
from bot.cards.encounters import decisions
from bot.cards.gm import previews, schedules, setup
from bot.maps.sides import result_picture
from rules.events.base import Event
from rules.events.campaign.contact import InterceptionPossible
from rules.events.campaign.travel import (
    Arrived,
    CourseSet,
    Discovered,
    Jumped,
    RefugeSought,
    WeeksPassed,
)
from rules.events.edits import CampaignLoaded, Edit
from rules.events.lifecycle import CampaignEnded, CampaignStarted, SystemSurveyed
from rules.events.seats import CaptainSeated, FleetClaimed, GmAppointed, Seating
from rules.events.tactical.turns import TacticalBattleEnded
from rules.events.timers import Reminded
from rules.events.undo import Redone, Undone
from rules.service.actions.gm.edits.world import AnswerSurvey
from rules.service.actions.gm.seats import AnswerClaim
from rules.service.view import View

_MOVES = (
    CourseSet,
    Discovered,
    RefugeSought,
    WeeksPassed,
    Jumped,
    Arrived,
    CampaignLoaded,
    CampaignStarted,
)
_MOST_CLAIMS = 4


def _has(events: Sequence[Event], *kinds: type[Event]) -> bool:
    return any(isinstance(event, kinds) for event in events)


def after(view: View, events: Sequence[Event]) -> Card:
    has = partial(_has, events)
    if has(GmAppointed, CampaignEnded) or view.state.bookkeeping.ended_at:
        return Card()
    if has(Reminded):
        return Card(controls=[*remedies(view, view.acting_fleets)])
    if (question := previews.buttons(events).extend(just_offered(view, events))).controls:
        return question
    if times := schedules.next_times(view, events):
        return Card([Panel("", times)])
    if is_roll_call(events):
        return roll_call_card(view)
    if has(SystemSurveyed):
        return survey(view)
    if has(Seating) and (has(FleetClaimed) or view.viewer.is_gm or not view.state.battles):
        return _after_seating(view, events)
    guidance = setup.guidance(view, events)
    if view.viewer.is_gm and _is_gms_change(events):
        return guidance
    # A free fleet's orders are no business of a battle elsewhere.
    is_elsewhere = has(CourseSet, Jumped) and not any(event.encounter for event in events)
    concerned = [] if is_elsewhere else view.concerned(events)
    is_edit = bool(events) and all(isinstance(event, Edit) for event in events)
    if is_edit or concerned:
        return guidance.extend(decisions(view, concerned))
    return guidance.extend(_between_encounters(view, events))


def _is_gms_change(events: Sequence[Event]) -> bool:
    """Whether it is a change by the GM's hand, whose reply needs no board and no player's menu."""
    if _has(events, Undone, Redone) or any(event.encounter for event in events):
        return False
    return all(isinstance(event, Edit) or not event.public for event in events)


def _after_seating(view: View, events: Sequence[Event]) -> Card:
    if _has(events, FleetClaimed):
        return claims(view, is_told=True)
    seated = [event.fleet.id for event in events if isinstance(event, CaptainSeated)]
    return claims(view).extend(courses.course_menus(view, only=() if view.viewer.is_gm else seated))


def _between_encounters(view: View, events: Sequence[Event]) -> Card:
    state = view.state
    named = dict.fromkeys(s.fleet for event in events for s in event.subjects if s.fleet)
    fates = result_picture(state, events, view.viewer.factions)
    has_map = _has(events, *_MOVES) and not fates
    card = overview.overview_card(
        view,
        _courses(view, events, named),
        map_of=_system_to_draw(view, events, named) if has_map else None,
    )
    is_opening = _has(events, CampaignLoaded, CampaignStarted)
    card.extend(open_offers(view) if is_opening else offers_here(view))
    chances = [event for event in events if isinstance(event, InterceptionPossible)]
    mirrored = (replace(each, fleet=each.other, other=each.fleet) for each in chances)
    told = {event.text for event in (*chances, *mirrored)}
    for panel in card.panels:
        panel.lines = [line for line in panel.lines if line.text not in told]
    card.extend(starvation_advice(view, events))
    if fates:
        card.extend(Card([Panel("", picture=fates)]))
    ended = (event.encounter for event in events if isinstance(event, TacticalBattleEnded))
    if battle := state.past_battles.get(next(ended, None) or 0):
        card = board.last_board(view, battle).extend(card)
        replay = forecasts.Replay(battle=battle.id)
        card.controls.append(Button("Replay", replay, outlasts_board=True))
    # While others fly or can, a fleet that this action did not touch needs no reminder.
    menus = courses.course_menus(view, only=named)
    is_anyone_flying = any(fleet.under_way and fleet.captains for fleet in state.fleets.values())
    return card.extend(menus if menus.controls or is_anyone_flying else courses.course_menus(view))


def _courses(view: View, events: Sequence[Event], named: Collection[int]) -> Card:
    """A fleet that has just set out has the card to itself. After a battle, a line will do."""
    leaving = {event.fleet.id for event in events if isinstance(event, CourseSet | Jumped)}
    if len(leaving) == 1 and not _has(events, WeeksPassed, RefugeSought):
        fleet = view.state.fleets.get(leaving.pop())
        if fleet and (fleet.destination or fleet.warp_weeks) and view.knows(fleet.faction):
            departure = Card([Panel("", courses.departure_lines(view.state, fleet))])
            return departure.extend(clock_legend(view))
    is_news = _has(events, *_MOVES, Undone, Redone) and not _has(events, RefugeSought)
    return overview.under_way(view, only=None if is_news else named)


def _system_to_draw(view: View, events: Sequence[Event], named: Collection[int]) -> int | None:
    """That of a discovery, or else of the player fleet with most news."""
    state = view.state
    for event in events:
        if isinstance(event, Discovered) and (event.system or event.found).id in state.systems:
            return (event.system or event.found).id
    arrived = {event.fleet.id for event in events if isinstance(event, Arrived)}
    fleet = max(
        (f for f in state.fleets.values() if not state.is_npc(f) or f.id in named),
        key=lambda f: (not state.is_npc(f), f.id in arrived, f.id in named, f.under_way),
        default=None,
    )
    return state.system_of(fleet).id if fleet else None


def claims(view: View, *, is_told: bool = False) -> Card:
    """If the story `is_told` of the only claim, its buttons are enough."""
    fleets = view.state.fleets.values()
    asked = [(fleet, member) for fleet in fleets for member in fleet.claimants][:_MOST_CLAIMS]
    panel, card = Panel("For the GM to approve", tone=Tone.QUIET), Card()
    for number, (fleet, member) in enumerate(asked, 1):
        tag = f" {number}" if len(asked) > 1 else ""
        panel.lines.append(Line(f"Claim{tag} to {fleet.name}", users=users(view, (member,))))
        grant = AnswerClaim(fleet=fleet.id, member=member, granted=True)
        card.controls += [
            Button(f"Approve{tag}", grant, Emphasis.PRIMARY),
            Button(f"Decline{tag}", replace(grant, granted=False)),
        ]
    if asked and not (is_told and len(asked) == 1):
        card.panels.append(panel)
    return card


def survey(view: View) -> Card:
    if (rolled := view.state.header.survey) is None:
        return Card()
    system, trial = rolled.system, view.state.copy()
    trial.systems[system.id] = system
    trial.places |= {place.id: place for place in rolled.places}
    keep = Button("Keep", AnswerSurvey(system=system.id, keep=True), Emphasis.PRIMARY)
    reroll = Button("Reroll", AnswerSurvey(system=system.id, keep=False))
    return replace(places_card(trial, system), controls=[keep, reroll])
