"""What can be done next, with the buttons that do it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.cards import battles, landings, voyages
from bot.cards.card import Button, Card, Emphasis, Line, Panel, Tone, notice, users
from bot.cards.charts import chart_lines
from bot.maps.system import draw_system
from rules.model.events import Event
from rules.service.actions.command import AnswerClaim
from rules.service.actions.importing import PREVIEW, ConfirmImport, DropDraft
from rules.service.actions.world import AnswerSurvey
from rules.service.lifecycle import STARTED
from rules.service.reminders import REMINDER
from rules.service.view import View

_MOVES = frozenset(("course", "time", "jump", "arrival", "import", STARTED))
_MOST_CLAIMS = 4


def after(view: View, events: Sequence[Event]) -> Card:
    kinds = {event.kind for event in events}
    if kinds & {REMINDER, "gm", "ended"} or view.state.desk.ended_at:
        return Card()
    if PREVIEW in kinds:
        return _draft(view)
    if "survey" in kinds:
        return survey(view)
    if "seat" in kinds:
        return claims(view)
    if kinds == {"edit"} or view.state.is_mid_encounter:
        return decision(view)
    card = voyages.outlook(view, with_map=not kinds.isdisjoint(_MOVES))
    return _welcome(view).extend(card) if STARTED in kinds else card


def decision(view: View) -> Card:
    header = view.state.header
    if header.standoff:
        return battles.standoff_card(view, header.standoff)
    return landings.landing_card(view, header.landing) if header.landing else Card()


def claims(view: View) -> Card:
    asked = [(f, member) for f in view.state.fleets.values() for member in f.claimants][
        :_MOST_CLAIMS
    ]
    if not asked:
        return Card()
    card = Card([Panel("For the GM to approve", tone=Tone.QUIET)])
    for number, (fleet, member) in enumerate(asked, 1):
        tag = f" {number}" if len(asked) > 1 else ""
        card.panels[0].lines.append(
            Line(f"Claim{tag} to {fleet.name}", users=users(view, (member,)))
        )
        grant = AnswerClaim(fleet=fleet.id, member=member, granted=True)
        card.controls += [
            Button(f"Approve{tag}", grant, Emphasis.PRIMARY),
            Button(f"Decline{tag}", replace(grant, granted=False)),
        ]
    return card


def survey(view: View) -> Card:
    if (rolled := view.state.header.survey) is None:
        return Card()
    system, trial = rolled.system, view.state.copy()
    trial.systems[system.id] = system
    trial.places |= {place.id: place for place in rolled.places}
    panel = Panel(
        system.name, chart_lines(trial, system), picture=partial(draw_system, trial, system.id)
    )
    keep = Button("Keep", AnswerSurvey(system=system.id, keep=True), Emphasis.PRIMARY)
    return Card([panel], [keep, Button("Reroll", AnswerSurvey(system=system.id, keep=False))])


def _draft(view: View) -> Card:
    card = Card()
    for draft in view.state.drafts.values():
        if draft.member == view.viewer.member:
            card.controls += [
                Button("Replace", ConfirmImport(draft=draft.id), Emphasis.DANGER),
                Button("Cancel", DropDraft(draft=draft.id)),
            ]
    return card


def _welcome(view: View) -> Card:
    if view.state.fleets:
        first = "Players: take a fleet with /fleet claim, then /travel."
    else:
        first = "GM: load a campaign with /gm import, or build one with /gm survey and /gm add."
    return notice("Getting started", first, "Supply reminders come weekly. /help has the rest.")
