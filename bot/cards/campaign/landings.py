"""A descent: its risk, and the answers that it waits for."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from functools import partial

from bot.cards.campaign.forces.aboard import best_aboard, load_in_brief, with_those_aboard
from bot.cards.card import (
    MOST_OPTIONS,
    Button,
    Card,
    Emphasis,
    Line,
    Menu,
    Option,
    Panel,
    Screen,
    Tone,
    heading,
    notice,
    strong,
)
from rules.campaign import odds
from rules.campaign.forces.cargo import carried
from rules.campaign.forces.fleets import flagship
from rules.campaign.landing import descents, ground
from rules.campaign.landing.defences import is_defended
from rules.errors import Settled, is_allowed
from rules.events.stories.relevance import Relevance
from rules.model.base import value
from rules.model.campaign import Campaign
from rules.model.characters import FleetSkill
from rules.model.encounters import Landing, Operation
from rules.model.geography import Place, Spend
from rules.service.actions.permissions import require_defender
from rules.service.actions.player.landings import (
    CommitMunitions,
    Descend,
    PressOn,
    StayInOrbit,
)
from rules.service.reader import Reader
from rules.service.view import View
from rules.wording import count, listed, percent, some

_ROWS = {
    descents.CLEAN: "no loss",
    descents.ABORTED: "aborted",
    descents.LIGHT_LOSSES: "light losses",
    descents.HEAVY_LOSSES: "heavy losses",
    descents.ALL_LOST: "all lost",
}
_BEST_AND_WORST = (descents.CLEAN, descents.ALL_LOST)
# Ten points lose the whole force even when halved, so more would be waste.
_MOST_USEFUL = 10


def landing_card(view: View, descent: Landing) -> Card:
    state = view.state
    fleet, place = state.fleets[descent.fleet], state.places[descent.place]
    if descent.stage == "munitions":
        card = notice(
            f"{place.name} readies its defences", "The defender answers in private.", tone=Tone.WARY
        )
        card.controls.append(Button("Defend", Munitions(decision=descent.id), Emphasis.PRIMARY))
        return card
    if not view.knows(fleet.faction):
        return Card()
    if descent.stage == "press on":
        return _abort_or_press_on(descent)
    panel = Panel(f"Descend on {place.name}?", _load_lines(descent), Tone.WARY)
    card = Card([panel])
    if staying := [ship.name for ship in state.ships_of(fleet) if ship.id in descent.orbit]:
        panel.lines.append(Line(some(staying), lead="Safe in orbit:", is_summary=True))
        card.details.append(Line(f"In orbit: {listed(staying)}"))
    if load := ground.summed(descents.load_of(descent)):
        card.details.append(Line(f"With {listed(map(str, load))}"))
    card.extend(risk_card(view, state, descent))
    card.controls += [
        Button("Descend", Descend(decision=descent.id, goes=True), Emphasis.DANGER),
        Button("Call off", Descend(decision=descent.id, goes=False)),
    ]
    if _faces_guns(state, descent) and (options := _orbit_options(state, descent)):
        card.controls.append(Menu("Choose ships to stay in orbit", options))
    return card


def _load_lines(descent: Landing) -> list[Line]:
    load = load_in_brief(ground.summed(descents.load_of(descent)))
    lead = "Going down:" if descent.operation is Operation.LAND else "Coming up:"
    return [Line(load, lead=lead, keep=Relevance.IMPORTANT)] if load else []


def _orbit_options(state: Campaign, descent: Landing) -> list[Option]:
    ships = state.active_ships(state.fleets[descent.fleet])
    first = flagship(state, ships)
    ships.sort(key=lambda ship: (ship is not first, ship.id not in descent.orbit))
    choice = partial(StayInOrbit, decision=descent.id)
    choices = []
    if len(escorts := descents.escorts(state, descent) - descent.orbit) > 1:
        choices.append((f"Leave all {len(escorts):,} escorts", choice(ship=None, stays=True), ""))
    if len(descent.orbit) > 1:
        choices.append(("Bring every ship", choice(ship=None, stays=False), ""))
    for ship in ships[: MOST_OPTIONS - len(choices)]:
        stays = ship.id not in descent.orbit
        label = f"{'Leave' if stays else 'Bring'} {ship.name}"
        load = load_in_brief(carried(state, ship))
        choices.append((label, choice(ship=ship.id, stays=stays), load))
    return [
        Option(label, order, detail)
        for label, order, detail in choices
        if is_allowed(
            descents.require_a_party,
            state,
            replace(descent, orbit=order.orbit_after(state, descent)),
        )
    ]


def _abort_or_press_on(descent: Landing) -> Card:
    worst = min(100 - descent.percent_lost, 10 * descent.loss_die)
    lines = [
        *(replace(line, lead="Set out with:") for line in _load_lines(descent)),
        Line(f"{descent.percent_lost}% is lost either way."),
        Line("saves the rest, but costs a week.", lead="Abort"),
        Line(f"loses 10% to {worst}% more.", lead="Press on"),
    ]
    card = Card([Panel("Abort or press on?", lines, Tone.WARY)])
    card.controls += [
        Button("Abort", PressOn(decision=descent.id, goes=False)),
        Button("Press on", PressOn(decision=descent.id, goes=True), Emphasis.DANGER),
    ]
    return card


def _provokes(state: Campaign, descent: Landing) -> bool:
    """Whether this is a bombardment of someone who is not yet an enemy."""
    owner = state.places[descent.place].faction
    is_enemy = state.hostile(state.fleets[descent.fleet].faction, owner)
    return descent.operation is Operation.BOMBARD and owner is not None and not is_enemy


def _faces_guns(state: Campaign, descent: Landing) -> bool:
    fleet, place = state.fleets[descent.fleet], state.places[descent.place]
    return is_defended(state, place, fleet) or (
        _provokes(state, descent) and not place.defences_disabled
    )


def risk_card(view: View, state: Campaign, descent: Landing, munitions: int | None = None) -> Card:
    """It has no title, so it carries on the panel before it."""
    fleet, place = state.fleets[descent.fleet], state.places[descent.place]
    is_landing = descent.operation is not Operation.BOMBARD
    lines: list[Line] = []
    card = Card([Panel("", lines)])
    if place.faction and _provokes(state, descent):
        warning = f"⚠ {state.factions[place.faction].name} is not hostile. Descending makes it so."
        lines.append(Line(warning, keep=Relevance.ESSENTIAL))
    if not _faces_guns(state, descent):
        if not is_landing or descents.needs_no_roll(state, place, fleet):
            lines.append(Line("No risk, and no roll."))
        else:
            lines.append(strong("Unopposed, with no friendly spaceport"))
            lines.append(_landing_line(state, descent, 0, _ROWS))
        return card
    ships = descents.descending(state, fleet, descent.orbit)
    ship = flagship(state, ships)
    lines.append(
        Line(f"{with_those_aboard(state, ship)} faces the guns.", keep=Relevance.ESSENTIAL)
    )
    leader = best_aboard(state, [fleet], FleetSkill.TROOP_MORALE)
    if leader and is_landing and any(map(descents.is_assault_ship, ships)):
        lines.append(Line(f"With {leader}"))
    for label, spend in _scenarios(view, place, munitions, is_landing=is_landing):
        dice = place.lasers + spend.descent
        wrecked = f"{ship.name} is wrecked {percent(odds.wrecked_descending(dice, len(ships)))}"
        lost = odds.ships_lost_descending(dice, len(ships))
        hit = Line(f"A ship or more is hit {percent(1 - lost[0])}", keep=Relevance.IMPORTANT)
        lines += [heading(label), hit, Line(f"💥 {wrecked}", keep=Relevance.ESSENTIAL)]
        expected = float(sum(number * chance for number, chance in lost.items()))
        card.details += [heading(label), Line(f"Ships hit, on average: {expected:.1f}")]
        if is_landing:
            lines.append(_landing_line(state, descent, spend.landing, _BEST_AND_WORST))
            card.details.append(_landing_line(state, descent, spend.landing, _ROWS))
    guns = f"{place.name} has {'lasers' if place.lasers else 'no lasers'}."
    card.details += [
        Line(f"{guns} Landing odds are for a force that gets past the guns."),
        Line("A ship that is hit lands nothing, and rolls its fate. Half of those are wrecked."),
    ]
    return card


def _scenarios(
    view: View, place: Place, munitions: int | None, *, is_landing: bool
) -> list[tuple[str, Spend]]:
    if munitions is not None:
        spend = Spend(descent=min(munitions, 1), landing=munitions)
        return [(f"If {place.name} spends {spend.descent} on ships, {munitions} on troops", spend)]
    if view.knows(place.faction) and isinstance(place.spend, Spend):
        descent = min(place.munitions, place.spend.descent)
        spend = Spend(descent=descent, landing=min(place.munitions - descent, place.spend.landing))
        return [(f"By its standing order, with {place.munitions:,} in stock", spend)]
    return [
        (f"If {place.name} spends no munitions", descents.NO_MUNITIONS),
        ("If it spends 1 on ships" + ", 1 on troops" * is_landing, Spend()),
    ]


def _landing_line(state: Campaign, descent: Landing, munitions: int, shown: Iterable[int]) -> Line:
    rows = odds.landing_rows(state, state.fleets[descent.fleet], munitions, descent.orbit)
    chances = (f"{_ROWS[row]} {percent(rows.get(row, Fraction(0)))}" for row in shown)
    return Line(f"Landing: {' · '.join(chances)}", keep=Relevance.IMPORTANT)


@value
class Munitions(Screen):
    decision: int

    async def show(self, view: View, reader: Reader) -> Card:
        descent = view.state.landings.get(self.decision)
        if descent is None or descent.stage != "munitions":
            raise Settled
        require_defender(view, descent)
        state, place = view.state, view.state.places[descent.place]
        is_landing = descent.operation is not Operation.BOMBARD

        def outcome(at_ships: int, at_troops: int) -> str:
            unhit = odds.ships_lost_descending(place.lasers + at_ships, 1)[0]
            text = f"Hits a ship {percent(1 - unhit)}"
            if is_landing and descent.fleet in state.fleets:
                rows = odds.landing_rows(state, state.fleets[descent.fleet], at_troops)
                text += f" · they land unhurt {percent(rows.get(descents.CLEAN, 0))}"
            return text

        most = _MOST_USEFUL if is_landing else 0
        options = [
            Option(
                f"{at_ships} at the ships, {at_troops} at the landing",
                CommitMunitions(decision=descent.id, descent=at_ships, landing=at_troops),
                outcome(at_ships, at_troops),
            )
            for at_ships in (0, 1)
            for at_troops in range(min(most, place.munitions - at_ships) + 1)
        ]
        card = notice(
            f"{place.name} has {count(place.munitions, 'point')} of munitions",
            "One point can fire at their ships.",
            *["Each point at the landing makes it likelier to lose troops."] * is_landing,
            "The odds go by what you can see of them.",
        )
        card.controls.append(Menu("Commit munitions", options))
        return card
