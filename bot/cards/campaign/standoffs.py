"""A battle before anyone commits: both sides, what is at stake, and the answers."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from bot.cards.campaign.forces.aboard import best_aboard, skill_of, with_those_aboard
from bot.cards.campaign.forces.ships import ship_summary
from bot.cards.card import (
    Button,
    Card,
    Emphasis,
    Line,
    Panel,
    Tone,
    heading,
    small,
    strong,
)
from bot.maps.sides import standoff_picture
from rules.campaign import odds
from rules.campaign.battle import pincer, standoff, tactical_battle
from rules.campaign.battle.evasion import evasion_test
from rules.campaign.battle.quick_battle import RESULTS, side_name
from rules.campaign.forces.fleets import flagship
from rules.events.stories.relevance import Relevance
from rules.model.campaign import Campaign
from rules.model.characters import FleetSkill
from rules.model.encounters import Choice, Mode, Standoff
from rules.model.forces import Fleet
from rules.service.actions.player.battles import AnswerStandoff, CallOff, Join, SplitPincer
from rules.service.view import View
from rules.wording import count, listed, percent, some

_SMALLEST_GAIN = Fraction(1, 2000)  # Anything less would show as 0.0.

Fleets = Sequence[Fleet]


def standoff_card(view: View, battle: Standoff) -> Card:
    state = view.state
    sides = [standoff.fleets_of(state, side) for side in battle.sides]
    index = standoff.awaited_side(state, battle)
    if index is not None and sides[index]:
        card = _question(view, battle, index, sides[index], sides[1 - index])
    else:
        names = (side_name(state, side) or "Unseen ships" for side in sides)
        card = Card([Panel(" against ".join(names))])
    panel = card.panels[0]
    panel.tone = Tone.DANGER
    attacker, defender = (state.factions[side.faction] for side in battle.sides)
    if all(sides) and not state.hostile(attacker.id, defender.id):
        warning = f"⚠ {defender.name} is not hostile to {attacker.name}. Going on makes it so."
        panel.lines.append(Line(warning, keep=Relevance.ESSENTIAL))
    card.extend(_invitations(view, battle, sides, is_awaited=index is None))
    if any(sides):
        panel.picture = standoff_picture(state, sides[0], sides[1], view.viewer.factions)
    card.details += [line for side in sides for fleet in side for line in _roster(state, fleet)]
    if all(sides) and battle.mode is Mode.QUICK:
        card.details += odds_in_full(state, *sides)
    return card


def _question(view: View, battle: Standoff, index: int, own: Fleets, enemy: Fleets) -> Card:
    """It speaks to the side whose answer is awaited."""
    state = view.state
    fight = AnswerStandoff(decision=battle.id, side=index, choice=Choice.FIGHT)
    can_evade = standoff.can_evade(state, battle, index)
    is_attacker = index == standoff.ATTACKER
    way_out = " or call it off" if is_attacker else " or evade" if can_evade else ""
    panel = Panel(f"{side_name(state, own)}: fight{way_out}?")
    card = Card([panel], [Button("Fight", fight, Emphasis.DANGER)])
    # There are no odds against ships that nobody has noticed.
    is_quick = battle.mode is Mode.QUICK and bool(enemy)
    advice = pincer.advice(state, battle, index) if is_quick else None
    if is_quick:
        panel.lines += stakes(view, state, own, enemy)
        card.details.append(Line("Fight settles it in one roll, at these odds."))
        if not battle.is_fixed and tactical_battle.fits(state, [own, enemy]):
            card.controls.append(Button("Fight on the map", replace(fight, on_the_map=True)))
    else:
        panel.lines.append(strong("A tactical battle, fought on the map"))
    if enemy:
        panel.lines.append(other_ways(state, own, enemy, advice))
    if is_attacker:
        card.controls.append(Button("Call off", CallOff(decision=battle.id)))
    if can_evade:
        card.controls.append(Button("Evade", replace(fight, choice=Choice.EVADE)))
    if is_attacker and can_evade:
        difference = "needs no roll. Evade breaks contact, but you fight if it fails."
        panel.lines.append(Line(difference, lead="Call off", keep=Relevance.IMPORTANT))
    if advice:
        card.details.append(pincer_line(advice))
        if advice.gain >= _SMALLEST_GAIN:
            split = SplitPincer(decision=battle.id, side=index)
            card.controls.append(Button("Split for a pincer", split))
    return card


def stakes(
    view: View, state: Campaign, own: Fleets, enemy: Fleets, at_risk: Fleets = ()
) -> list[Line]:
    """Who wins, and what may become of the flagship: the side's, or that of the fleets at risk."""
    battle = odds.battle(odds.force_of(state, own), odds.force_of(state, enemy))
    known = [fleet for fleet in at_risk or own if view.knows(fleet.faction)]
    ours = [fleet for fleet in known if not state.is_npc(fleet)] or known
    ship = flagship(state, state.active_ships(*(ours or own)))
    risk = odds.battle_risk(state, ship, own, enemy)
    # Every ship is as likely to be wrecked, and an onlooker cannot tell which is the flagship.
    who = with_those_aboard(state, ship) if ours else "Each ship"
    fate = f"{who} is wrecked {percent(risk.wrecked)}"
    if ours and risk.captured:
        fate += f", captured {percent(risk.captured)}"
    we_win = f"You win {percent(battle.victory(0))}"
    they_win = f"· {side_name(state, enemy)} wins {percent(battle.victory(1))}"
    lines = [Line(they_win, lead=we_win, keep=Relevance.ESSENTIAL)]
    if leaders := best_aboard(state, own, FleetSkill.COMMAND, FleetSkill.NAVIGATE):
        lines.append(Line(f"With {leaders}", keep=Relevance.IMPORTANT))
    return [*lines, Line(f"💥 {fate}", keep=Relevance.ESSENTIAL)]


def other_ways(state: Campaign, own: Fleets, enemy: Fleets, advice: pincer.Pincer | None) -> Line:
    test = evasion_test(state, own, enemy)
    ways = [f"Evade {percent(test.chance)}" if test else "A station cannot evade"]
    if advice and advice.gain >= _SMALLEST_GAIN:
        ways.append(f"a pincer wins {percent(advice.victory)}")
    return Line(" · ".join(ways), keep=Relevance.IMPORTANT)


def _invitations(
    view: View, battle: Standoff, sides: Sequence[Fleets], *, is_awaited: bool
) -> Card:
    state = view.state
    invited = standoff.invited(state, battle)
    if not (guests := {fleet.faction: side for side, fleet in invited}):
        return Card()
    names = some(state.factions[faction].name for faction in guests)
    card = Card([Panel("", [Line(f"{names} may join as an ally.")])])
    for faction in guests:
        tag = "" if len(guests) == 1 else f": {state.factions[faction].name}"
        join = Join(decision=battle.id, faction=faction, joins=True)
        card.controls.append(Button(f"Join{tag}", join))
        if is_awaited:
            card.controls.append(Button(f"Stay out{tag}", replace(join, joins=False)))
    if is_awaited and len(guests) == 1 and all(sides) and battle.mode is Mode.QUICK:
        [side], joining = guests.values(), [fleet for _, fleet in invited]
        question = f"{names} may join {side_name(state, sides[side])}. If it does:"
        odds_if_so = stakes(view, state, [*sides[side], *joining], sides[1 - side], joining)
        card.panels[0].lines = [Line(question, keep=Relevance.ESSENTIAL), *odds_if_so]
    return card


def _roster(state: Campaign, fleet: Fleet) -> list[Line]:
    ships, faction = state.active_ships(fleet), state.factions[fleet.faction].name
    skills = ", ".join(skill_of(state, fleet, s) for s in (FleetSkill.COMMAND, FleetSkill.NAVIGATE))
    return [
        Line(f"({faction}): {count(len(ships), 'ship')}; {skills}", lead=fleet.name),
        *(small(ship_summary(ship)) for ship in ships),
    ]


def odds_in_full(state: Campaign, one: Fleets, other: Fleets) -> list[Line]:
    battle = odds.battle(odds.force_of(state, one), odds.force_of(state, other))
    lines = [heading("The odds, exact if the GM adds nothing")]
    for index, (side, enemy) in enumerate(((one, other), (other, one))):
        sign = -1 if index else 1
        wins = [
            f"{row.name} {percent(battle.chance(sign * by))}"
            for by, row in enumerate(RESULTS)
            if row.retreat
        ]
        test = evasion_test(state, side, enemy)
        escape = f"evades {percent(test.chance)}" if test else "cannot evade"
        lost, ships = float(battle.expected_losses(index)), count(battle.ships[index], "ship")
        lines += [
            strong(f"{side_name(state, side)} wins {percent(battle.victory(index))}"),
            small(" · ".join(reversed(wins))),
            small(f"Expects to lose {lost:.1f} of {ships} · {escape}"),
        ]
    draw, inconclusive = battle.chance(0), battle.chance(1) + battle.chance(-1)
    return [
        *lines,
        strong(f"Neither wins {percent(draw + inconclusive)}"),
        small(f"Inconclusive {percent(inconclusive)} · Draw {percent(draw)}"),
        Line("A lost ship rolls its fate. It is wrecked if that is destroyed or salvage."),
    ]


def pincer_line(advice: pincer.Pincer) -> Line:
    if advice.gain < _SMALLEST_GAIN:
        return Line(
            f"A pincer would not help {advice.fleet.name}: {percent(advice.victory)} at best."
        )
    wings = listed(ship.name for ship in advice.wings)
    gain = f"{float(100 * advice.gain):+.1f} points"
    return Line(f"A pincer would win {percent(advice.victory)} ({gain}), with {wings} apart.")
