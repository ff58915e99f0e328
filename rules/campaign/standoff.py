"""C7, C9, C10: from a challenge, through Fight or Evade, to the battle."""

from collections.abc import Sequence
from dataclasses import replace

from rules.campaign import battle, grid, routes
from rules.campaign.contact import in_contact, in_contact_with, is_away, is_pair_marked, ship_ids
from rules.campaign.evasion import evade, evasion_test
from rules.campaign.factions import make_hostile
from rules.campaign.fleets import in_mutiny, merge
from rules.campaign.retreat import require_steady
from rules.campaign.sight import Audience, watchers
from rules.campaign.turn import Turn
from rules.errors import Refusal
from rules.model.campaign import Campaign
from rules.model.events import Rank
from rules.model.forces import Fleet, Stance
from rules.model.play import Choice, Marked, Mode, Side, Standoff

ATTACKER, DEFENDER = 0, 1


def fleets_of(state: Campaign, side: Side) -> list[Fleet]:
    """The side's fleets, the one that leads it first."""
    return sorted(state.fleets_with(side.ships), key=lambda fleet: fleet.id != side.lead)


def line_up(state: Campaign, attacker: Fleet, target: Fleet) -> tuple[Side, Side]:
    """All of each faction's fleets in contact, and the NPC allies that join them."""
    present = in_contact_with(state, attacker, target)

    def side(lead: Fleet, enemy: Fleet) -> Side:
        fleets = [
            fleet
            for fleet in present
            if fleet.id == lead.id
            or (fleet.faction == lead.faction and not in_mutiny(state, fleet))
            or (
                state.is_npc(fleet)
                and not in_mutiny(state, fleet)
                and fleet.stance is not Stance.EVADE
                and _could_join(state, fleet, lead.faction, enemy.faction)
            )
        ]
        return Side(faction=lead.faction, ships=ship_ids(*fleets), lead=lead.id)

    return side(attacker, target), side(target, attacker)


def _could_join(state: Campaign, fleet: Fleet, friend: int, enemy: int) -> bool:
    return state.friendly(fleet.faction, friend) and not state.friendly(fleet.faction, enemy)


def invited(state: Campaign, standoff: Standoff) -> list[tuple[int, Fleet]]:
    """Player allies in contact who have not answered, each with the side that it could join."""
    fighting = standoff.sides[ATTACKER].ships | standoff.sides[DEFENDER].ships
    return [
        (index, fleet)
        for fleet in in_contact_with(state, *state.fleets_with(fighting))
        if not state.is_npc(fleet)
        and fleet.faction not in standoff.declined
        and fighting.isdisjoint(fleet.ships)
        for index, side in enumerate(standoff.sides)
        if _could_join(state, fleet, side.faction, standoff.sides[1 - index].faction)
    ]


def require_contact(state: Campaign, attacker: Fleet, target: Fleet) -> None:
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
    if is_pair_marked(state, Marked.FOUGHT, one.ships, other.ships):
        raise Refusal("These two sides have fought this week. Let a week pass with /wait.")


def may_attack(state: Campaign, attacker: Fleet, target: Fleet) -> bool:
    if state.fleets.get(attacker.id) != attacker or state.fleets.get(target.id) != target:
        return False  # Another battle has come between.
    try:
        require_calm(state)
        require_contact(state, attacker, target)
        require_fresh(state, attacker, target)
    except Refusal:
        return False
    return True


def require_calm(state: Campaign) -> None:
    if state.is_mid_encounter:
        raise Refusal("A battle or landing is open, and must be settled first. See /status.")


def challenge(
    turn: Turn,
    attacker: Fleet,
    target: Fleet,
    mode: Mode = Mode.QUICK,
    choice: Choice | None = None,
) -> None:
    state = turn.state
    require_calm(state)
    require_contact(state, attacker, target)
    one, other = line_up(state, attacker, target)
    if attacker.place is None:
        turn.mark(Marked.MET, one.ships | other.ships, one.ships | other.ships)
    standoff = Standoff(id=turn.new_id(), sides=(replace(one, choice=choice), other), mode=mode)
    verb = "attacks" if choice else "confronts"
    text = f"{attacker.name} {verb} {target.name} {routes.describe(state, target.at)}"
    turn.tell(audience(state, standoff), "challenge", text, rank=Rank.HEADLINE)
    _proceed(turn, standoff)


def audience(state: Campaign, standoff: Standoff) -> Audience:
    one, other = standoff.sides
    return watchers(state, *state.fleets_with(one.ships | other.ships))


def awaited_side(state: Campaign, standoff: Standoff) -> int | None:
    """The attacker answers first. An NPC defender never keeps anyone waiting."""
    attacker, defender = standoff.sides
    if attacker.choice is None:
        return ATTACKER
    return DEFENDER if defender.choice is None and state.factions[defender.faction].player else None


def can_evade(state: Campaign, standoff: Standoff, index: int) -> bool:
    own, enemy = (fleets_of(state, standoff.sides[i]) for i in (index, 1 - index))
    return evasion_test(state, own, enemy) is not None


def answer(turn: Turn, standoff: Standoff, index: int, choice: Choice) -> None:
    state = turn.state
    if choice is Choice.EVADE and not can_evade(state, standoff, index):
        raise Refusal("A station cannot evade. Press Fight.")
    name = battle.side_name(state, fleets_of(state, standoff.sides[index]))
    text = f"{name} {'will fight' if choice is Choice.FIGHT else 'tries to evade'}"
    turn.tell(audience(state, standoff), "answer", text, rank=Rank.NEWS)
    _proceed(turn, _with_side(standoff, index, replace(standoff.sides[index], choice=choice)))


def join(turn: Turn, standoff: Standoff, faction: int) -> None:
    state = turn.state
    guests = [
        (index, fleet) for index, fleet in invited(state, standoff) if fleet.faction == faction
    ]
    index = guests[0][0]
    side = standoff.sides[index]
    side = replace(side, ships=side.ships | ship_ids(*(fleet for _, fleet in guests)))
    standoff = _with_side(standoff, index, side)
    text = f"{state.factions[faction].name} joins {state.factions[side.faction].name}"
    turn.tell(audience(state, standoff), "joined", text, rank=Rank.NEWS)
    _proceed(turn, standoff)


def stay_out(turn: Turn, standoff: Standoff, faction: int) -> None:
    text = f"{turn.state.factions[faction].name} stays out"
    turn.tell(audience(turn.state, standoff), "stayed out", text, rank=Rank.NEWS)
    _proceed(turn, replace(standoff, declined=standoff.declined | {faction}))


def call_off(turn: Turn, standoff: Standoff) -> None:
    attacker, defender = standoff.sides
    turn.tell(
        audience(turn.state, standoff), "called off", "The battle is called off", rank=Rank.NEWS
    )
    if attacker.choice:  # Or an NPC attacker would come straight back.
        turn.mark(Marked.FOUGHT, attacker.ships, defender.ships)
    turn.set(standoff=None)
    regroup(turn, standoff.wings)


def regroup(turn: Turn, wings: Sequence[tuple[int, int]]) -> None:
    """A pincer's fleets rejoin the first that is left, but those that fled not one that stays."""
    state = turn.state
    for parent in dict.fromkeys(parent for _, parent in wings):
        family = [parent, *(wing for wing, of in wings if of == parent)]
        leaders: dict[bool, Fleet] = {}
        for fleet in [state.fleets[key] for key in family if key in state.fleets]:
            if (leader := leaders.setdefault(is_away(state, fleet), fleet)) is not fleet:
                merge(turn, leader, fleet)


def _with_side(standoff: Standoff, index: int, side: Side) -> Standoff:
    one, other = standoff.sides
    return replace(standoff, sides=(side, other) if index == ATTACKER else (one, side))


def _proceed(turn: Turn, standoff: Standoff) -> None:
    state = turn.state
    # Between two NPC sides nobody else would pause for a player ally.
    unattended = not any(state.factions[side.faction].player for side in standoff.sides)
    if awaited_side(state, standoff) is not None or (unattended and invited(state, standoff)):
        turn.set(standoff=standoff)
        return
    turn.set(standoff=None)
    if standoff.mode is Mode.TACTICAL:  # On the map, each ship makes its own pincer.
        regroup(turn, standoff.wings)
    names = {
        parent: state.fleets[parent].name for _, parent in standoff.wings if parent in state.fleets
    }
    _engage(turn, standoff)
    regroup(turn, standoff.wings)
    for wing, parent in standoff.wings:  # A wing that outlives its fleet takes over the name.
        if wing in state.fleets and parent not in state.fleets and parent in names:
            turn.update(state.fleets[wing], name=names.pop(parent))


def _engage(turn: Turn, standoff: Standoff) -> None:
    state = turn.state
    seen_by = audience(state, standoff)
    sides = [fleets_of(state, side) for side in standoff.sides]
    for one in dict.fromkeys(fleet.faction for fleet in sides[ATTACKER]):
        for other in dict.fromkeys(fleet.faction for fleet in sides[DEFENDER]):
            make_hostile(turn, one, other, seen_by)
    turn.mark(Marked.FOUGHT, *(side.ships for side in standoff.sides))
    for index, side in enumerate(standoff.sides):
        by_stance = side.choice is None and sides[index][0].stance is Stance.EVADE
        if side.choice is Choice.EVADE or by_stance:
            sides[index] = evade(turn, sides[index], sides[1 - index], seen_by)
            if not sides[index]:
                return
    # Allies who join late can make a battle too big for the map.
    if standoff.mode is Mode.TACTICAL and grid.fits(state, sides):
        grid.begin(turn, standoff, sides[ATTACKER], sides[DEFENDER])
    else:
        battle.fight(turn, sides[ATTACKER], sides[DEFENDER], seen_by)
