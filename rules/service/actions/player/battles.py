"""Opening a battle, and the answers that it waits for."""

from dataclasses import replace

from rules.campaign.battle import npc_attacks, pincer, standoff, tactical_battle
from rules.campaign.forces.contact import in_contact
from rules.campaign.landing import descents
from rules.campaign.visibility import has_rivals
from rules.errors import Settled
from rules.events.base import Rank
from rules.model.base import value
from rules.model.campaign import Campaign
from rules.model.encounters import Choice, Mode, Standoff
from rules.model.forces import Fleet
from rules.service.actions.base import Permission, PlayerAction, Request
from rules.service.actions.permissions import InvitedFaction, OwnFleet, OwnSide, PressersFleet
from rules.service.confirming import NeedsConfirmation
from rules.service.view import Ref


def _require_awaited(state: Campaign, battle: Standoff, side: int) -> None:
    if standoff.awaited_side(state, battle) != side:
        raise Settled


def _awaiting(state: Campaign, fleet: Fleet, enemy: Fleet) -> Standoff | None:
    """The open battle between these two, if it waits for the first. Asking again brings it back."""
    battle = state.encounter_of(fleet)
    if not isinstance(battle, Standoff) or (side := standoff.awaited_side(state, battle)) is None:
        return None
    pairs = ((battle.sides[side], fleet), (battle.sides[1 - side], enemy))
    return battle if all(not each.ships.isdisjoint(one.ships) for each, one in pairs) else None


@value
class StartBattle(PlayerAction[Fleet]):
    target: Ref
    fleet: Ref | None = None
    mode: Mode = Mode.QUICK
    silent: bool = False

    def needs(self, request: Request) -> Permission[Fleet]:
        target = request.real(request.view.fleet(self.target))
        return PressersFleet(self.fleet, lambda own: in_contact(request.state, own, target))

    def apply(self, request: Request, attacker: Fleet) -> None:
        tx, state = request.tx, request.state
        target = request.real(request.view.fleet(self.target))
        mode = Mode.TACTICAL if self.silent else self.mode
        silent = frozenset(attacker.ships if self.silent else ())
        if battle := _awaiting(state, attacker, target):
            battle = standoff.on_the_map(battle) if mode is Mode.TACTICAL else battle
            battle = tx.put(replace(battle, silent=battle.silent | silent))
            tx.encounter, side = battle.id, standoff.awaited_side(state, battle) or 0
            text = f"{attacker.name} faces {target.name}"
            tx.note(standoff.audience_for(state, battle, side), text, rank=Rank.NEWS)
            _require_fit(state, battle, mode)
            return
        with descents.giving_way(tx, target):
            _challenge(request, attacker, target, mode, silent)
        if self.silent and (has_rivals(state) or not state.is_npc(target)):
            # An open standoff would hold its target still, and so give the attacker away.
            raise _ambush_question(state, attacker, target)


def _challenge(
    request: Request, attacker: Fleet, target: Fleet, mode: Mode, silent: frozenset[int]
) -> Standoff:
    state = request.state
    standoff.require_possible(state, attacker, target)
    if not request.viewer.is_gm:
        standoff.require_fresh(state, attacker, target)
    battle = standoff.challenge(request.tx, attacker, target, mode, silent=silent)
    _require_fit(state, battle, mode)
    return battle


def _require_fit(state: Campaign, battle: Standoff, mode: Mode) -> None:
    if mode is Mode.TACTICAL:
        tactical_battle.require_fit(state, (standoff.fleets_of(state, s) for s in battle.sides))


def _ambush_question(state: Campaign, attacker: Fleet, target: Fleet) -> NeedsConfirmation:
    lines = ["Nobody knows of it until you press Fight. The battle is on the map."]
    if not state.hostile(attacker.faction, target.faction):
        lines.append(f"It makes {state.factions[target.faction].name} hostile.")
    return NeedsConfirmation(
        f"Attack {target.name} on silent running?",
        *lines,
        then=Ambush(target=target.id, fleet=attacker.id),
        label="Fight",
    )


@value
class Ambush(PlayerAction[Fleet]):
    """A silent challenge and the choice to fight, as one action."""

    target: int
    fleet: int

    def needs(self, request: Request) -> Permission[Fleet]:
        return OwnFleet(self.fleet)

    def apply(self, request: Request, attacker: Fleet) -> None:
        target = request.real(request.view.fleet(self.target))
        with descents.giving_way(request.tx, target):
            battle = _challenge(request, attacker, target, Mode.TACTICAL, frozenset(attacker.ships))
            standoff.answer(request.tx, battle, standoff.ATTACKER, Choice.FIGHT)
        npc_attacks.launch_all(request.tx)


@value
class AnswerStandoff(PlayerAction[tuple[Standoff, int]]):
    decision: int
    side: int | None = None
    choice: Choice
    on_the_map: bool = False

    def needs(self, request: Request) -> Permission[tuple[Standoff, int]]:
        return OwnSide(self.decision, self.side)

    def apply(self, request: Request, held: tuple[Standoff, int]) -> None:
        battle, side = held
        _require_awaited(request.state, battle, side)
        battle = standoff.on_the_map(battle) if self.on_the_map else battle
        standoff.answer(request.tx, battle, side, self.choice)
        npc_attacks.launch_all(request.tx)


@value
class SplitPincer(PlayerAction[tuple[Standoff, int]]):
    decision: int
    side: int | None = None

    def needs(self, request: Request) -> Permission[tuple[Standoff, int]]:
        return OwnSide(self.decision, self.side)

    def apply(self, request: Request, held: tuple[Standoff, int]) -> None:
        battle, side = held
        _require_awaited(request.state, battle, side)
        if pincer.has_split(request.state, battle, side):
            raise Settled
        request.view.commanded(standoff.fleets_of(request.state, battle.sides[side])[0])
        pincer.form(request.tx, battle, side)


@value
class CallOff(PlayerAction[tuple[Standoff, int]]):
    decision: int

    def needs(self, request: Request) -> Permission[tuple[Standoff, int]]:
        return OwnSide(self.decision, standoff.ATTACKER)

    def apply(self, request: Request, held: tuple[Standoff, int]) -> None:
        battle, side = held
        if not request.viewer.is_gm:
            _require_awaited(request.state, battle, side)
        standoff.call_off(request.tx, battle)
        npc_attacks.launch_all(request.tx)


@value
class Join(PlayerAction[tuple[Standoff, int]]):
    decision: int
    faction: int | None = None
    joins: bool

    def needs(self, request: Request) -> Permission[tuple[Standoff, int]]:
        return InvitedFaction(self.decision, self.faction)

    def apply(self, request: Request, held: tuple[Standoff, int]) -> None:
        battle, faction = held
        if self.joins:
            standoff.join(request.tx, battle, faction)
        else:
            standoff.stay_out(request.tx, battle, faction)
        npc_attacks.launch_all(request.tx)
