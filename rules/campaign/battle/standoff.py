"""From a challenge, through Fight or Evade, to the battle."""

from collections.abc import Sequence
from dataclasses import replace

from rules.campaign.battle import quick_battle, tactical_battle
from rules.campaign.battle.evasion import evade, evasion_test
from rules.campaign.battle.retreat import require_steady
from rules.campaign.forces.contact import (
    in_contact,
    in_contact_with,
    is_away,
    is_pair_flagged,
    ship_ids,
)
from rules.campaign.forces.fleets import in_mutiny, merge, require_free
from rules.campaign.sector import routes
from rules.campaign.sector.relations import make_hostile
from rules.campaign.transaction import Transaction
from rules.campaign.visibility import (
    Audience,
    insiders,
    is_ambush_unsprung,
    is_unnoticed,
    watchers,
)
from rules.errors import Refusal, is_allowed
from rules.events.base import Subject
from rules.events.campaign.standoff import (
    AllyAnswered,
    Ambushed,
    BattleCalledOff,
    Challenged,
    SideAnswered,
)
from rules.model.campaign import Campaign
from rules.model.encounters import Choice, Mode, Side, Standoff
from rules.model.flags import Flag
from rules.model.forces import Fleet, Stance

ATTACKER, DEFENDER = 0, 1


def fleets_of(state: Campaign, side: Side) -> list[Fleet]:
    """The side's fleets, the one that leads it first."""
    return sorted(state.fleets_with(side.ships), key=lambda fleet: fleet.id != side.lead)


def own_and_enemy(
    state: Campaign, standoff: Standoff, index: int
) -> tuple[list[Fleet], list[Fleet]]:
    return fleets_of(state, standoff.sides[index]), fleets_of(state, standoff.sides[1 - index])


def line_up(state: Campaign, attacker: Fleet, target: Fleet) -> tuple[Side, Side]:
    """Each faction's free fleets in contact, and the NPC allies that join them."""
    present = [
        fleet
        for fleet in in_contact_with(state, attacker, target)
        if fleet.id in (attacker.id, target.id) or not state.encounter_of(fleet)
    ]

    def side(lead: Fleet, enemy: Fleet) -> Side:
        fleets = [f for f in present if f.id == lead.id or _joins_unasked(state, f, lead, enemy)]
        return Side(faction=lead.faction, ships=ship_ids(*fleets), lead=lead.id)

    return side(attacker, target), side(target, attacker)


def _joins_unasked(state: Campaign, fleet: Fleet, lead: Fleet, enemy: Fleet) -> bool:
    is_willing = state.is_npc(fleet) and fleet.stance is not Stance.EVADE
    is_ally = is_willing and _could_join(state, fleet, lead.faction, enemy.faction)
    return (fleet.faction == lead.faction or is_ally) and not in_mutiny(state, fleet)


def _could_join(state: Campaign, fleet: Fleet, friend: int, enemy: int) -> bool:
    return state.friendly(fleet.faction, friend) and not state.friendly(fleet.faction, enemy)


def invited(state: Campaign, standoff: Standoff) -> list[tuple[int, Fleet]]:
    """Player allies in contact who have not answered, each with the side that it could join."""
    return [
        (index, fleet)
        for fleet in in_contact_with(state, *state.fleets_in(standoff))
        if not state.is_npc(fleet)
        and fleet.faction not in standoff.declined
        and not state.encounter_of(fleet)
        for index, side in enumerate(standoff.sides)
        if _could_join(state, fleet, side.faction, standoff.sides[1 - index].faction)
    ]


def require_possible(state: Campaign, attacker: Fleet, target: Fleet) -> None:
    require_free(state, attacker, target)
    if attacker.faction == target.faction:
        raise Refusal(f"{attacker.name} and {target.name} are of one faction.")
    if not in_contact(state, attacker, target):
        raise Refusal(
            f"{attacker.name} is not in contact with {target.name}. "
            "Reach it with /travel, or /intercept it in deep space."
        )


def require_fresh(state: Campaign, attacker: Fleet, target: Fleet) -> None:
    """The limits that only a GM may overrule."""
    require_steady(state, attacker)
    one, other = line_up(state, attacker, target)
    if is_pair_flagged(state, Flag.FOUGHT, one.ships, other.ships):
        raise Refusal("These two sides have fought this week. Let a week pass with /wait.")


def may_attack(state: Campaign, attacker: Fleet, target: Fleet) -> bool:
    if state.fleets.get(attacker.id) != attacker or state.fleets.get(target.id) != target:
        return False  # Another battle has come between.
    checks = (require_possible, require_fresh)
    return all(is_allowed(check, state, attacker, target) for check in checks)


def challenge(
    tx: Transaction,
    attacker: Fleet,
    target: Fleet,
    mode: Mode = Mode.QUICK,
    choice: Choice | None = None,
    silent: frozenset[int] = frozenset(),
) -> Standoff:
    """Without a `choice`, it stays open for the attacker's."""
    state = tx.state
    require_possible(state, attacker, target)
    one, other = line_up(state, attacker, target)
    if attacker.place is None:
        tx.flag(Flag.MET, one.ships | other.ships, one.ships | other.ships)
    sides = (replace(one, choice=choice), other)
    standoff = under_house_rule(state, Standoff(id=tx.new_id(), sides=sides, silent=silent))
    if mode is Mode.TACTICAL:
        standoff = on_the_map(standoff)
    tx.encounter = standoff.id
    challenged = Challenged(
        attacker=Subject.of(attacker),
        target=Subject.of(target),
        where=routes.describe(state, target.at),
        is_committed=choice is not None,
    )
    tx.tell(audience(state, standoff), challenged)
    _proceed(tx, standoff)
    return standoff


def under_house_rule(state: Campaign, standoff: Standoff) -> Standoff:
    """With the mode that the GM has fixed for the campaign. NPCs among themselves are left be."""
    mode = state.rules.battle_mode
    if mode is None or not any(state.factions[side.faction].player for side in standoff.sides):
        return replace(standoff, is_fixed=False)
    return replace(standoff, mode=mode, is_fixed=True)


def on_the_map(standoff: Standoff) -> Standoff:
    """As a player asks."""
    if standoff.is_fixed and standoff.mode is Mode.QUICK:
        raise Refusal("The GM has made this a quick battle, so it cannot be fought on the map.")
    return replace(standoff, mode=Mode.TACTICAL)


def audience(state: Campaign, standoff: Standoff) -> Audience:
    if is_ambush_unsprung(state, standoff):
        return insiders(state, standoff.sides[ATTACKER].faction)
    return watchers(state, *state.fleets_in(standoff))


def audience_for(state: Campaign, standoff: Standoff, index: int) -> Audience:
    """Who may be told something that names one side."""
    side = standoff.sides[index]
    is_secret = is_unnoticed(state, standoff, side)
    return insiders(state, side.faction) if is_secret else audience(state, standoff)


def awaited_side(state: Campaign, standoff: Standoff) -> int | None:
    """The attacker answers first. An NPC defender never keeps anyone waiting."""
    attacker, defender = standoff.sides
    if attacker.choice is None:
        return ATTACKER
    return DEFENDER if defender.choice is None and state.factions[defender.faction].player else None


def can_evade(state: Campaign, standoff: Standoff, index: int) -> bool:
    return evasion_test(state, *own_and_enemy(state, standoff, index)) is not None


def answer(tx: Transaction, standoff: Standoff, index: int, choice: Choice) -> None:
    state = tx.state
    if choice is Choice.EVADE and not can_evade(state, standoff, index):
        raise Refusal("A station cannot evade. Press Fight.")
    side = fleets_of(state, standoff.sides[index])
    answered = SideAnswered(
        side=quick_battle.side_name(state, side),
        fleets=Subject.each(side),
        fights=choice is Choice.FIGHT,
    )
    tx.tell(audience_for(state, standoff, index), answered)
    standoff = _with_side(standoff, index, replace(standoff.sides[index], choice=choice))
    if index == ATTACKER and choice is Choice.FIGHT:
        _spring_ambush(tx, standoff)
    _proceed(tx, standoff)


def _spring_ambush(tx: Transaction, standoff: Standoff) -> None:
    """Those who have not noticed the attacker learn only that something is coming."""
    state = tx.state
    if unaware := audience(state, standoff) - audience_for(state, standoff, ATTACKER):
        target = fleets_of(state, standoff.sides[DEFENDER])[0]
        tx.tell(
            unaware, Ambushed(target=Subject.of(target), where=routes.describe(state, target.at))
        )


def join(tx: Transaction, standoff: Standoff, faction: int) -> None:
    state = tx.state
    guests = [
        (index, fleet) for index, fleet in invited(state, standoff) if fleet.faction == faction
    ]
    index = guests[0][0]
    side = standoff.sides[index]
    side = replace(side, ships=side.ships | ship_ids(*(fleet for _, fleet in guests)))
    standoff = _with_side(standoff, index, side)
    ally, leader = Subject.each(state.factions[key] for key in (faction, side.faction))
    tx.tell(audience(state, standoff), AllyAnswered(faction=ally, joins=leader))
    _proceed(tx, standoff)


def stay_out(tx: Transaction, standoff: Standoff, faction: int) -> None:
    ally = Subject.of(tx.state.factions[faction])
    tx.tell(audience(tx.state, standoff), AllyAnswered(faction=ally, joins=None))
    _proceed(tx, replace(standoff, declined=standoff.declined | {faction}))


def call_off(tx: Transaction, standoff: Standoff) -> None:
    attacker, defender = standoff.sides
    fleets = Subject.each(tx.state.fleets_with(standoff.ships - standoff.silent))
    tx.tell(audience(tx.state, standoff), BattleCalledOff(fleets=fleets))
    if attacker.choice:  # Or an NPC attacker would come straight back.
        tx.flag(Flag.FOUGHT, attacker.ships, defender.ships)
    tx.remove(standoff)
    regroup(tx, standoff.wings)


def regroup(tx: Transaction, wings: Sequence[tuple[int, int]]) -> None:
    """A pincer's fleets rejoin the first that is left, but those that fled not one that stays."""
    state = tx.state
    for parent in dict.fromkeys(parent for _, parent in wings):
        family = [parent, *(wing for wing, of in wings if of == parent)]
        leaders: dict[bool, Fleet] = {}
        for fleet in [state.fleets[key] for key in family if key in state.fleets]:
            leader = leaders.setdefault(is_away(state, fleet), fleet)
            if leader is not fleet:
                merge(tx, leader, fleet)


def _with_side(standoff: Standoff, index: int, side: Side) -> Standoff:
    one, other = standoff.sides
    return replace(standoff, sides=(side, other) if index == ATTACKER else (one, side))


def resume(tx: Transaction) -> bool:
    """Go on with one that waited only for an ally who has left, or is now busy elsewhere."""
    for standoff in tx.state.standoffs.values():
        if not _is_waiting(tx.state, standoff):
            tx.encounter = standoff.id
            _proceed(tx, standoff)
            return True
    return False


def _is_waiting(state: Campaign, standoff: Standoff) -> bool:
    if awaited_side(state, standoff) is not None:
        return True
    # Between two NPC sides nobody else would pause for a player ally.
    unattended = not any(state.factions[side.faction].player for side in standoff.sides)
    return unattended and bool(invited(state, standoff))


def _proceed(tx: Transaction, standoff: Standoff) -> None:
    state = tx.state
    if _is_waiting(state, tx.put(standoff)):
        return
    tx.remove(standoff)
    if standoff.mode is Mode.TACTICAL:  # On the map, each ship makes its own pincer.
        regroup(tx, standoff.wings)
    names = {
        parent: state.fleets[parent].name for _, parent in standoff.wings if parent in state.fleets
    }
    _engage(tx, standoff)
    regroup(tx, standoff.wings)
    for wing, parent in standoff.wings:  # A wing that outlives its fleet takes over the name.
        if wing in state.fleets and parent not in state.fleets and parent in names:
            tx.update(state.fleets[wing], name=names.pop(parent))


def _engage(tx: Transaction, standoff: Standoff) -> None:
    state = tx.state
    seen_by = audience(state, standoff)
    sides = [fleets_of(state, side) for side in standoff.sides]
    for one in dict.fromkeys(fleet.faction for fleet in sides[ATTACKER]):
        for other in dict.fromkeys(fleet.faction for fleet in sides[DEFENDER]):
            make_hostile(tx, one, other, seen_by)
    tx.flag(Flag.FOUGHT, *(side.ships for side in standoff.sides))
    for index, side in enumerate(standoff.sides):
        by_stance = side.choice is None and sides[index][0].stance is Stance.EVADE
        if side.choice is Choice.EVADE or by_stance:
            sides[index] = evade(tx, sides[index], sides[1 - index], seen_by)
            if not sides[index]:
                return
    # Allies who join late can make a battle too big for the map.
    if standoff.mode is Mode.TACTICAL and tactical_battle.fits(state, sides):
        tactical_battle.begin(tx, standoff, sides[ATTACKER], sides[DEFENDER])
    else:
        quick_battle.fight(tx, sides[ATTACKER], sides[DEFENDER], seen_by)
