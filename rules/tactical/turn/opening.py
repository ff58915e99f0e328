"""T3: distance, deployment, surprise and initiative."""

from collections.abc import Collection, Sequence
from itertools import count

from rules.dice import Dice
from rules.errors import Refusal
from rules.events.base import Event, Rank, Subject
from rules.events.tactical.battlefield import TerrainFound
from rules.events.tactical.turns import BattleJoined, ShipDeployed
from rules.model.battle import MAX_SHIPS_A_SIDE, BattleState
from rules.model.battlefield import Mission, Terrain
from rules.model.combatant import (
    MAX_COORDINATE,
    Combatant,
    Heading,
    SideIndex,
    Square,
    Standing,
)
from rules.model.rolls import Modifier, RollKind
from rules.model.settings import HouseRules
from rules.tactical import objectives, terrain
from rules.tactical.context import BattleContext, give_number
from rules.tactical.damage.losses import check_crew
from rules.tactical.damage.upkeep import capped
from rules.tactical.orders import Entrant
from rules.tactical.ship.checks import detection_check
from rules.tactical.ship.components import with_distinct_weapons
from rules.tactical.turn import replay, rounds
from rules.tactical.turn.ending import hull_condition


def open_battle(
    battle_id: int,
    sides: tuple[Sequence[Entrant], Sequence[Entrant]],
    rules: HouseRules,
    dice: Dice,
    *,
    distance: int | None = None,
    surprise: int | None = None,
    surroundings: Collection[Terrain] = (),
    mission: Mission | None = None,
) -> tuple[BattleState, list[Event]]:
    """The battle at its first turn. `surprise` is the side that may be caught unawares."""
    if not all(sides):
        raise Refusal("A battle needs a ship on each side.")
    if all(entrant.silent for side in sides for entrant in side):
        raise Refusal("One side must be aware of the other. Take a ship off silent running.")
    if distance is not None and not 1 <= distance <= rounds.CONTACT_RANGE:
        raise Refusal(f"The sides must start 1 to {rounds.CONTACT_RANGE} VU apart.")
    state = BattleState(
        id=battle_id, ships={}, pooled_salvos=rules.pooled_salvos, true_distance=rules.true_distance
    )
    battle = BattleContext(state, dice)
    rolls = [] if distance else [dice.roll(RollKind.DISTANCE, 1, 20, (Modifier(20, "VU"),))]
    apart = distance or max(1, rolls[0].total)
    for side, entrants in enumerate(sides):
        # Silent ships take the ends of the line, where they leave no gap.
        for entrant in sorted(entrants, key=lambda each: each.silent):
            deploy(state, 1 if side else 0, entrant, Square(0, side * apart))
    battle.tell(BattleJoined(distance=apart, rolls=tuple(rolls)))
    if rules.terrain and surroundings:
        state.terrain = terrain.lay_out(state, surroundings, apart)
        battle.tell(TerrainFound(kinds=tuple(each for each in Terrain if each in surroundings)))
    if mission and mission.ship in state.ships:  # It may have evaded since the GM chose it.
        objectives.assign(battle, mission)
    _withdraw_cripples(battle)
    for ship in state.ships.values():
        if ship.side == surprise:
            notice = detection_check(ship).make(battle, ship, RollKind.NOTICE)
            ship.surprised = not notice.passed
            text = f"{ship.name} is {'on its guard' if notice.passed else 'caught unawares'}"
            battle.note(text, ship, rolls=(notice.roll,), private=True)
        roll_initiative(battle, ship)
    shuffled = dice.sample(list(state.ships), len(state.ships) - 1)
    shuffled += [ship for ship in state.ships if ship not in shuffled]
    state.order = by_initiative(state, shuffled)
    replay.record(state, 0)
    rounds.next_turn(battle)
    return state, battle.events


def _withdraw_cripples(battle: BattleContext) -> None:
    """One that no player is aboard, such as a prize, asks for no turns if its fleet has better."""
    ships = [ship for ship in battle.state.ships.values() if ship.player]
    sound = {ship.fleet for ship in ships if ship.sheet.hull}
    for ship in ships:
        if ship.fleet in sound and not (ship.sheet.hull or ship.officers or ship.silent):
            ship.standing = Standing.FLEE
            text = f"{ship.name} is crippled, and flees on autopilot"
            battle.note(text, ship, rank=Rank.HEADLINE, private=True)


def deploy(state: BattleState, side: SideIndex, entrant: Entrant, near: Square) -> Combatant:
    """Put a ship on the nearest free place in the line abreast through `near`."""
    ship = entrant.ship
    if ship.id in state.ships or ship.is_wreck:
        raise Refusal(f"{ship.name} is a wreck or is in the battle already. Choose another ship.")
    if sum(other.side == side for other in state.ships.values()) >= MAX_SHIPS_A_SIDE:
        raise Refusal(
            f"A tactical battle holds {MAX_SHIPS_A_SIDE} ships a side. Fight a quick one."
        )
    sheet = capped(with_distinct_weapons(ship.sheet_or_template), ship.condition)
    taken = {other.square for other in state.ships.values()} | terrain.solid_squares(state)
    line = (near.x + offset for out in count(0, 2) for offset in (out, -out))
    state.ships[ship.id] = Combatant(
        id=ship.id,
        name=ship.name,
        side=side,
        fleet=entrant.fleet,
        faction=entrant.faction,
        sheet=sheet,
        x=next(x for x in line if abs(x) <= MAX_COORDINATE and (x, near.y) not in taken),
        y=near.y,
        heading=Heading.S if side else Heading.N,
        silent=entrant.silent,
        player=entrant.player,
        warp=ship.warp,
        boarders=ship.boarders,
        officers=entrant.officers,
        npc_officers=entrant.npc_officers,
        standing=Standing.MANUAL if entrant.player else Standing.ATTACK,
        opening_condition=max(ship.condition, hull_condition(sheet), key=lambda c: c.severity),
    )
    give_number(state, state.ships[ship.id])
    return state.ships[ship.id]


def roll_initiative(battle: BattleContext, ship: Combatant) -> None:
    roll = battle.roll(ship, RollKind.INITIATIVE, 1, 8)
    ship.initiative = roll.total
    battle.tell(ShipDeployed(ship=Subject.of(ship), rolls=(roll,)))
    check_crew(battle, ship)


def by_initiative(state: BattleState, ids: Sequence[int]) -> tuple[int, ...]:
    """Full ties keep the order given."""
    ships = [state.ships[ship] for ship in ids]
    ships.sort(key=lambda ship: (-ship.initiative, not ship.player, ship.sheet.detection))
    return tuple(ship.id for ship in ships)
