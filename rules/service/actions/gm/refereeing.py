"""The GM's hand on play: time, contact, dice and house rules."""

from rules.campaign.battle import npc_attacks
from rules.campaign.forces.fleets import require_free
from rules.campaign.tables import read_table
from rules.campaign.time import waiting
from rules.campaign.time.week import run_weeks
from rules.campaign.travel import interception, sightings
from rules.campaign.visibility import everyone, insiders, watchers
from rules.errors import Refusal
from rules.model.base import revised, value
from rules.model.forces import HALTED
from rules.model.rolls import RollKind, RollOverride
from rules.model.secrecy import OUTSIDER
from rules.model.settings import Clock, HouseRules, SkillDie
from rules.names import did_you_mean, fold
from rules.service.actions.base import Action, Request
from rules.service.actions.gm.battles import chosen_encounter
from rules.service.actions.gm.editing import (
    edited,
    filled_in,
    is_nothing,
    report,
    report_edit,
    require_changes,
)
from rules.service.actions.player.weeks import require_span
from rules.service.view import Ref
from rules.tactical import ACTIONS

MAX_OVERRIDES = 20
ROLL_NAMES = (*RollKind, *(action.name for action in ACTIONS.values() if action.check))


@value
class Advance(Action):
    weeks: int

    def apply(self, request: Request) -> None:
        require_span(self.weeks)
        run_weeks(request.tx, self.weeks)


@value
class TakeDefault(Action):
    fleet: Ref | None = None

    def apply(self, request: Request) -> None:
        state = request.state
        waits = {wait.encounter: wait for wait in waiting.awaited(state)}
        idle = "Play is not waiting for anyone."
        key = (
            None
            if None in waits
            else chosen_encounter(request, state.encounters, self.fleet, idle).id
        )
        waiting.take_default(request.tx, waits[key])


@value
class HaltFleet(Action):
    fleet: Ref

    def apply(self, request: Request) -> None:
        fleet = request.tx.update(request.view.fleet(self.fleet), **HALTED)
        report(request, f"{fleet.name} drops its course", insiders(request.state, fleet.faction))


@value
class ForceContact(Action):
    """The first fleet is brought to the second."""

    fleet: Ref
    other: Ref

    def apply(self, request: Request) -> None:
        tx, state = request.tx, request.state
        fleet, other = request.view.fleet(self.fleet), request.view.fleet(self.other)
        require_free(state, fleet, other)
        if fleet.id == other.id or any(
            each.warp_weeks or not each.ships for each in (fleet, other)
        ):
            raise Refusal("Contact takes two fleets with ships, neither of them in the warp.")
        before = state.copy()
        interception.force_contact(tx, fleet, other)
        audience, told = watchers(state, request.real(fleet), other), len(tx.events)
        sightings.announce_new(tx, before)
        npc_attacks.launch_all(tx)
        if len(tx.events) == told:  # Otherwise the meeting has told of itself.
            report(request, f"{fleet.name} comes upon {other.name}", audience)


def _require_roll(typed: str) -> None:
    """A name must be a kind of roll or a crew action, or a label such as "Attack, torpedoes"."""
    words = f"{fold(typed).replace(',', '')} "
    if not any(words.startswith(f"{fold(name)} ") for name in ROLL_NAMES):
        raise Refusal(f"No kind of roll is called “{typed}”.{did_you_mean(typed, ROLL_NAMES)}")


@value
class OverrideRoll(Action):
    override: RollOverride
    fleet: Ref | None = None

    def apply(self, request: Request) -> None:
        dice = request.tx.dice
        fleet = None if self.fleet is None else request.view.fleet(self.fleet)
        tweak = revised(self.override, fleet=fleet.id if fleet else None)
        if tweak.purpose:
            _require_roll(tweak.purpose)
        aim = (tweak.purpose, tweak.fleet)
        others = tuple(other for other in dice.tweaks if (other.purpose, other.fleet) != aim)
        roll = f"The next {tweak.purpose} roll" if tweak.purpose else "The next roll"
        whose = f" for {fleet.name}" if fleet else ""
        effects = [f"takes {m.amount:+} {m.reason}" for m in tweak.modifiers]
        if tweak.result is not None:
            effects.append(f"that could be a {tweak.result} is one")
        if not effects and others == dice.tweaks:
            raise Refusal("Give a modifier or a result. With neither, this clears an earlier one.")
        if len(others) >= MAX_OVERRIDES:
            raise Refusal(f"At most {MAX_OVERRIDES} rolls can be set up at once.")
        dice.tweaks = (*others, tweak) if effects else others
        report(request, f"{roll}{whose} {', and '.join(effects) or 'is left to the dice'}")


@value
class SetRules(Action):
    test: SkillDie | None = None
    clock: Clock | None = None
    casualty_table: str | None = None  # Its rows, with | between.
    nudge_hours: int | None = None
    deadline_hours: int | None = None
    pooled_salvos: bool | None = None
    true_distance: bool | None = None

    def apply(self, request: Request) -> None:
        require_changes(changes := filled_in(self))
        old, typed = request.state.rules, self.casualty_table
        table = old.casualty_table
        if typed is not None:
            table = () if is_nothing(typed) else read_table(typed.split("|"))
        request.tx.update_header(rules=edited(old, self, casualty_table=table))
        told = everyone(request.state)
        report_edit(request, "the house rules", HouseRules, changes, told, OUTSIDER)
