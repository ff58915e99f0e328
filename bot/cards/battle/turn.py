"""What the board offers for one ship's turn. Its first button is always the suggested choice."""

from dataclasses import dataclass, field, replace
from functools import partial

from bot.cards.battle import guns, helm
from bot.cards.battle.bridge import option_name
from bot.cards.card import Button, Emphasis, Line, small
from bot.maps.battle import DrawnPlan
from rules.events.stories.relevance import Relevance
from rules.model.battle import Asked, BattleState, SurrenderDemand
from rules.model.combatant import Combatant, Standing
from rules.model.forces import Station
from rules.service.actions.player.battle_permissions import moment_of
from rules.service.actions.player.tactics import Command, FleetCommand, TakeSuggestion
from rules.tactical import orders
from rules.tactical.choices import plans
from rules.tactical.choices.attacks import volley_preview
from rules.tactical.choices.bridge import suggested_actions
from rules.tactical.choices.waiting import next_turn_round, undecided
from rules.tactical.playing import reply_to
from rules.tactical.redaction import known_to
from rules.tactical.ship import stats
from rules.tactical.ship.checks import character_at
from rules.wording import percent

_LONGEST_NAME = 14


@dataclass
class TurnOffer:
    lead: str = ""  # Whose turn it is, where the title does not say.
    choices: list[Line] = field(default_factory=list)
    key: str = ""  # What the figures mean, if there is room to say.
    awaited: dict[str, tuple[str, str]] = field(default_factory=dict)  # Who: what, and its odds.
    buttons: list[Button] = field(default_factory=list)
    drawn: list[DrawnPlan] = field(default_factory=list)

    def layouts(self) -> list[list[Line]]:
        """Each is shorter than the last, and all say what the first button does for each player."""
        lead = [Line("", lead=self.lead)] if self.lead else []
        top = [replace(line, keep=Relevance.ESSENTIAL) for line in (*lead, *self.choices)]
        key = [replace(small(self.key), keep=Relevance.ESSENTIAL)] if self.key else []
        wait, awaited = partial(Line, keep=Relevance.WORST), self.awaited.items()
        apart = [wait(what + odds, lead=f"⏳ {who}") for who, (what, odds) in awaited]
        run_on = " · ".join(f"{who}: {what}" for who, (what, _) in awaited)
        together = [wait(f"⏳ {run_on}")] if len(apart) > 1 else apart
        return [top + key + apart, top + apart, top + together]


def offer(battle: BattleState, ship: Combatant) -> TurnOffer:
    if battle.questions:
        return _question(battle, battle.questions[0])
    stations, made = undecided(battle, ship), TurnOffer()
    if Station.HELM in stations:
        _offer_plans(made, battle, ship)
    elif Station.GUNS in stations and not stats.must_move(ship):
        _offer_volley(made, battle, ship)
    elif ship.plan and stats.must_move(ship):
        chosen = plans.option(known_to(battle, ship), ship, ship.plan)
        line = helm.plan_line(battle, chosen)
        made.choices.append(replace(line, lead=f"✓ {line.lead}"))
        made.drawn.append(helm.drawn(battle, chosen))
    elif ship.moved:
        made.choices.append(Line(f"{ship.name} has moved."))
    if ship.officers:
        _await_bridge(made, battle, ship, stations)
    return made


def _offer_plans(made: TurnOffer, battle: BattleState, ship: Combatant) -> None:
    options = plans.plan_options(battle, ship.id)
    if _skipping_saves_presses(battle, ship) and options and options[0].plan is Standing.ATTACK:
        options = options[:2]
        made.choices.append(Line("to the first round in range", lead="Skip ahead"))
        skip = orders.CloseRange(ship=ship.id)
        close = FleetCommand(moment=moment_of(battle, ship.id), order=skip)
        made.buttons.append(Button("Skip ahead", close, Emphasis.PRIMARY))
    for option in options:
        made.choices.append(helm.plan_line(battle, option))
        made.drawn.append(helm.drawn(battle, option))
    is_unhurt = ship.sheet.hull == ship.sheet.max_hull  # So this is one of its first fights.
    if is_unhurt and any(option.dealt or option.risked for option in options):
        made.key = "Deal and risk are hull, on average"
    if not options and ship.grappled is not None:
        enemy = battle.ships[ship.grappled]
        made.choices.append(Line(f"Locked in a boarding action with {enemy.name}"))
    made.buttons += helm.plan_buttons(battle, ship, options, is_first=not made.buttons)


def _skipping_saves_presses(battle: BattleState, ship: Combatant) -> bool:
    """It skips this ship's next move as well, or that of another ship of its fleet."""
    if plans.out_of_reach(battle, ship, after_rounds=1):
        return True
    fleet = [each for each in battle.ships.values() if each.fleet == ship.fleet]
    if not plans.out_of_reach(battle, ship) or any(each.officers for each in fleet):
        return False  # With a bridge aboard, it would take a Confirm.
    others = (each for each in fleet if each is not ship and undecided(battle, each))
    later = (each for each in others if next_turn_round(battle, each.id) == battle.round)
    return any(plans.out_of_reach(battle, each) for each in later)


def _offer_volley(made: TurnOffer, battle: BattleState, ship: Combatant) -> None:
    volley = volley_preview(battle, ship.id)
    at_will = Command.of(battle, orders.SetTarget(ship=ship.id))
    if volley:
        made.choices.append(guns.volley_line(battle, volley))
        made.buttons.append(Button("Fire", at_will, Emphasis.PRIMARY))
    elif not ship.officers:
        made.choices.append(Line("No gun bears. More has the other attacks."))
    if character_at(ship, Station.GUNS):
        hold = orders.Pass(ship=ship.id, station=Station.GUNS)
        made.buttons.append(Button("Hold fire", Command.of(battle, hold)))
    else:
        made.buttons.append(Button("End turn", Command.of(battle, orders.EndTurn(ship=ship.id))))


def _await_bridge(
    made: TurnOffer, battle: BattleState, ship: Combatant, stations: tuple[Station, ...]
) -> None:
    """One button serves everyone, so the card says what it would do for each of them."""
    best = suggested_actions(battle, ship, stations)
    for station in stations:
        holder, option = character_at(ship, station), best.get(station)
        if option:
            text = option_name(option, is_brief=True)
        elif station is Station.HELM:
            plan = made.drawn[0].label if made.drawn else made.buttons[0].label
            text = plan if holder else "must move: nobody has the helm"
        else:
            text = "Fire at will" if station is Station.GUNS else "Stand by"
        name = holder.name if holder else "The captain"
        is_distinct = len(name) <= _LONGEST_NAME and name not in made.awaited
        odds = f" {percent(option.chance)}" if option else ""
        made.awaited[name if is_distinct else station.capitalize()] = text, odds
    made.buttons = [Button(each.label, each.target) for each in made.buttons]
    suggestion = TakeSuggestion(moment=moment_of(battle, ship.id), ship=ship.id)
    made.buttons.insert(0, Button("Suggested", suggestion, Emphasis.PRIMARY))
    if battle.acting == ship.id and any(character_at(ship, station) for station in stations):
        made.buttons.append(Button("Go on", Command.of(battle, orders.GoOn(ship=ship.id))))


def _question(battle: BattleState, question: SurrenderDemand) -> TurnOffer:
    ship, asker = battle.ships[question.ship], battle.ships[question.asker]
    refuse, agree = (Command.of(battle, reply_to(question, agrees=each)) for each in (False, True))
    if question.kind is Asked.CEASEFIRE:
        text, yes = f"{asker.name} offers {ship.name} a ceasefire", Button("Accept", agree)
    else:
        cause = "demands the surrender of" if question.kind is Asked.DEMAND else "has overrun"
        text, yes = f"{asker.name} {cause} {ship.name}", Button("Surrender", agree, Emphasis.DANGER)
    buttons = [Button("Fight on", refuse, Emphasis.PRIMARY), yes]
    return TurnOffer(choices=[Line("", lead=text)], buttons=buttons)
