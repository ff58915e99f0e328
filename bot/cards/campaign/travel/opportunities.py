"""What free player fleets could do where they are. Nothing is offered that would be refused."""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from typing import NamedTuple

from bot.cards.campaign.forces.aboard import load_in_brief
from bot.cards.card import MOST_OPTIONS, Button, Card, Emphasis, Line, Menu, Option, Panel
from rules.campaign.battle import standoff
from rules.campaign.battle.retreat import is_steady
from rules.campaign.characters import whereabouts
from rules.campaign.forces.cargo import carried
from rules.campaign.forces.contact import circumstances, gatherings, grouped
from rules.campaign.forces.fleets import in_mutiny
from rules.campaign.landing import descents
from rules.campaign.logistics import wrecks
from rules.campaign.logistics.repairs import in_dock
from rules.campaign.travel import interception
from rules.errors import is_allowed
from rules.events.stories.relevance import Relevance
from rules.model.campaign import Campaign
from rules.model.encounters import Operation
from rules.model.flags import Flag
from rules.model.forces import Fleet
from rules.service.actions.player.battles import StartBattle
from rules.service.actions.player.fleets import PickUp, Tow
from rules.service.actions.player.landings import EVERYTHING, Land
from rules.service.actions.player.travel import Intercept
from rules.service.view import View
from rules.wording import percent, some

_MOST_BUTTONS, _MOST_LINES = 4, 3


class Opportunity(NamedTuple):
    """Its button names one fleet, but serves any captain with a fleet at that spot."""

    about: int  # The fleet, wreck, place or character.
    button: Button
    why: str
    is_urgent: bool = False


def opportunities(view: View) -> Card:
    found: dict[tuple[type, int], Opportunity] = {}
    for opportunity in _all_opportunities(view):
        found.setdefault((type(opportunity.button.target), opportunity.about), opportunity)
        if len(found) == _MOST_BUTTONS + MOST_OPTIONS:  # Commands reach the rest.
            break
    if not found:
        return Card()
    every = sorted(found.values(), key=lambda each: not each.is_urgent)
    first, rest = every[:_MOST_BUTTONS], every[_MOST_BUTTONS:]
    lines = dict.fromkeys(
        Line(each.why, keep=Relevance.ESSENTIAL if each.is_urgent else Relevance.MINOR)
        for each in first
        if each.why
    )
    card = Card([Panel("", list(lines)[:_MOST_LINES])], [each.button for each in first])
    if rest:
        options = [Option(each.button.label, each.button.target, each.why) for each in rest]
        card.controls.append(Menu("More to do here", options))
    return card


def _all_opportunities(view: View) -> Iterator[Opportunity]:
    state = view.state
    ours = {fleet.id: fleet for fleet in view.acting_fleets if not state.encounter_of(fleet)}
    for crowd in gatherings(state):
        yield from _contact_opportunities(
            state, [fleet for fleet in crowd if fleet.id in ours], crowd
        )
    for fleet in ours.values():
        yield from _landing_opportunities(state, fleet)
    # Of the fleets at one spot, one that can tow has every opportunity that the others have.
    for fleets in grouped(ours.values(), lambda f: (f.at, f.warp_weeks)) if state.wrecks else ():
        tugs = (fleet for fleet in fleets if _would_tow(state, fleet))
        crewed = (fleet for fleet in fleets if state.active_ships(fleet))
        yield from _salvage_opportunities(state, next(tugs, None) or next(crewed, fleets[0]))


def _contact_opportunities(
    state: Campaign, ours: list[Fleet], crowd: list[Fleet]
) -> Iterator[Opportunity]:
    """Fleets of one kind have the same opportunities, so a crowd is not taken pair by pair."""

    def kind(fleet: Fleet) -> Hashable:
        has_chased = any(flag.kind is Flag.CHASED for flag in state.flags_on(fleet.ships))
        return circumstances(state, fleet), in_mutiny(state, fleet), has_chased and fleet.id

    # Two of each, since one may itself be the other fleet.
    leads = [fleet for fleets in grouped(ours, kind) for fleet in fleets[:2]]
    fruitless: set[Hashable] = set()
    for other in crowd if ours else ():
        if not state.encounter_of(other) and kind(other) not in fruitless:
            chances = (_contact_opportunity(state, f, other) for f in leads if f.id != other.id)
            if opportunity := next(filter(None, chances), None):
                yield opportunity
            else:
                fruitless.add(kind(other))


def _contact_opportunity(state: Campaign, fleet: Fleet, other: Fleet) -> Opportunity | None:
    is_hostile = state.hostile(fleet.faction, other.faction)
    if interception.is_open(state, fleet, other) and (not is_hostile or is_steady(state, fleet)):
        verb = "Meet" if interception.is_meeting(state, fleet, other) else "Intercept"
        chance = percent(interception.chance(state, fleet, other))
        button = Button(f"{verb} {other.name}", Intercept(target=other.id, fleet=fleet.id))
        return Opportunity(
            other.id, button, f"{fleet.name} could {verb.lower()} {other.name}: {chance}"
        )
    if is_hostile and standoff.may_attack(state, fleet, other):
        battle = StartBattle(target=other.id, fleet=fleet.id)
        button = Button(f"Attack {other.name}", battle, Emphasis.DANGER)
        return Opportunity(other.id, button, f"{other.name} is here, and hostile")
    return None


def _would_tow(state: Campaign, fleet: Fleet) -> bool:
    """A beaten fleet may, but is not invited to under the victor's guns."""
    return is_steady(state, fleet) and is_allowed(wrecks.require_tug, state, fleet)


def _salvage_opportunities(state: Campaign, fleet: Fleet) -> Iterator[Opportunity]:
    if (drifting := wrecks.searchable(state, fleet)) and state.active_ships(fleet):
        why = f"Adrift: {load_in_brief(i for wreck in drifting for i in carried(state, wreck))}"
        pick_up = Button("Pick up", PickUp(fleet=fleet.id))
        if any(c.faction == fleet.faction for wreck in drifting for c in state.aboard(wreck)):
            pick_up = replace(pick_up, emphasis=Emphasis.PRIMARY)
            yield Opportunity(drifting[0].id, pick_up, f"⚠ {why}", is_urgent=True)
        else:
            yield Opportunity(drifting[0].id, pick_up, why)
    if _would_tow(state, fleet):
        hulks = [w for w in wrecks.towable(state, fleet) if not in_dock(state, state.wrecks[w.id])]
        why = f"Could be towed and rebuilt: {some((wreck.name for wreck in hulks), 2)}"
        for wreck in hulks:
            tow = Tow(wreck=wreck.id, fleet=fleet.id)
            yield Opportunity(wreck.id, Button(f"Tow {wreck.name}", tow), why)


def _landing_opportunities(state: Campaign, fleet: Fleet) -> Iterator[Opportunity]:
    """Only at an enemy's place, which is where troops are wanted and people need fetching."""
    if fleet.place is None or fleet.under_way:
        return
    place = state.places[fleet.place]
    if not state.hostile(fleet.faction, place.faction):
        return
    if descents.may_land_troops(state, fleet):
        yield Opportunity(place.id, Button(f"Land on {place.name}", Land(fleet=fleet.id)), "")
    people = whereabouts.landed(state, place, fleet.faction)
    if people and descents.may_embark(state, fleet):
        embark = Land(fleet=fleet.id, operation=Operation.EMBARK, load=EVERYTHING)
        why = f"Waiting on {place.name}: {some((each.name for each in people), 2)}"
        yield Opportunity(people[0].id, Button(f"Embark from {place.name}", embark), why)
