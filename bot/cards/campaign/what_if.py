"""`/odds`: what would happen, from what the asker may see."""

from dataclasses import replace

from bot.cards.campaign import standoffs
from bot.cards.campaign.landings import risk_card
from bot.cards.campaign.travel.courses import journey_lines
from bot.cards.card import Card, Line, Panel, Screen
from rules.campaign import odds
from rules.campaign.battle import pincer, standoff
from rules.campaign.forces.contact import could_intercept, in_contact
from rules.campaign.travel import interception, voyages
from rules.errors import Refusal
from rules.events.stories.relevance import Relevance
from rules.model.base import value
from rules.model.campaign import Campaign
from rules.model.encounters import Landing, Operation
from rules.model.forces import Fleet
from rules.service.reader import Reader
from rules.service.view import Ref, View
from rules.wording import count, listed, percent


@value
class WhatIf(Screen):
    destination: Ref | None
    target: Ref | None
    landing: Ref | None
    fleet: Ref | None
    skill: int
    ships: int
    munitions: int | None

    async def show(self, view: View, reader: Reader) -> Card:
        return self.card(view)

    def card(self, view: View) -> Card:
        # Asking changes nothing, so it can be about any fleet in sight.
        asked = view.own_fleet(None) if self.fleet is None else view.fleet(self.fleet)
        state, fleet = odds.supposing(view.state, asked, skill=self.skill, ships=self.ships)
        card, source = Card(), replace(self, fleet=fleet.id)
        if self.destination or (fleet.destination and not (self.target or self.landing)):
            place = view.destination(self.destination or fleet.destination or 0, fleet)
            voyage = voyages.plan(state, fleet, place)
            bound_for = place.id if voyage.jumps else None
            sent = replace(fleet, course=voyage.first.stops, bound_for=bound_for)
            lines = journey_lines(state, sent, voyage)
            card.panels.append(Panel("The journey", lines))
            source = replace(source, destination=place.id)
        if self.target:
            target = view.fleet(self.target)
            card.extend(_meeting(view, state, fleet, target))
            source = replace(source, target=target.id)
        if self.landing:
            place = view.place(self.landing)
            if not state.active_ships(fleet):
                raise Refusal(f"{fleet.name} has no ships.")
            descent = Landing(id=0, fleet=fleet.id, place=place.id, operation=Operation.LAND)
            card.panels.append(Panel(f"A landing on {place.name}"))
            card.extend(risk_card(view, state, descent, self.munitions))
            source = replace(source, landing=place.id)
        if not card.panels:
            raise Refusal("Name a destination, a target fleet, or a place for a landing.")
        card.panels[-1].lines += self._supposition(fleet)
        card.source = source
        return card

    def _supposition(self, fleet: Fleet) -> list[Line]:
        changes = [f"{self.skill:+} to its skills"] if self.skill else []
        if self.ships:
            ships = count(abs(self.ships), "ship")
            changes.append(f"{ships} more" if self.ships > 0 else f"{ships} fewer")
        text = f"Supposing that {fleet.name} had {listed(changes)}."
        return [Line(text, keep=Relevance.ESSENTIAL)] if changes else []


def _meeting(view: View, state: Campaign, fleet: Fleet, target: Fleet) -> Card:
    if fleet.id == target.id or not (fleet.ships and target.ships):
        raise Refusal("That takes two different fleets, each with a ship.")
    is_battle = fleet.faction != target.faction
    panel = Panel(f"{fleet.name} {'against' if is_battle else 'and'} {target.name}")
    card = Card([panel])
    if is_battle:
        own, enemy = (standoff.fleets_of(state, s) for s in standoff.line_up(state, fleet, target))
        advice = pincer.best_pincer(state, own, enemy)
        panel.lines += standoffs.stakes(view, state, own, enemy)
        panel.lines.append(standoffs.other_ways(state, own, enemy, advice))
        card.details = standoffs.odds_in_full(state, own, enemy)
        if advice:
            card.details.append(standoffs.pincer_line(advice))
    if not (is_battle and in_contact(state, fleet, target)):
        verb = "Meeting" if interception.is_meeting(state, fleet, target) else "Intercepting"
        when = "now" if could_intercept(state, fleet, target) else "if level in deep space"
        chance = percent(interception.chance(state, fleet, target))
        panel.lines.append(Line(f"{verb} it {when}: {chance}"))
    return card
