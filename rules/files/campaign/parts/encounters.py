"""Reopening a file's encounters, if they still fit its fleets, which may have been edited."""

from collections.abc import Iterator

from rules.campaign.landing.descents import LOSS_DICE
from rules.campaign.transaction import Transaction
from rules.files.campaign.schema import BattleEntry, CampaignFile
from rules.model.base import MAX_ID, recast
from rules.model.battle import BattleRow, Recording
from rules.model.campaign import Campaign
from rules.model.encounters import Landing, Standoff

_ADVICE = "Put back what the export had, or delete this entry to go on without it."


def reopen(tx: Transaction, file: CampaignFile) -> Iterator[str]:
    """Add each encounter that fits, and yield what is wrong with each that does not."""
    state = tx.state
    entries: list[tuple[str, Standoff | Landing | BattleEntry, str | None]] = [
        *(("standoffs", each, _in_standoff(state, each)) for each in file.standoffs),
        *(("landings", each, _in_landing(state, each)) for each in file.landings),
        *(("engagements", each, _in_battle(state, each)) for each in file.engagements),
    ]
    busy: set[int] = set()
    for key, entry, cause in entries:
        if not 0 < entry.id <= MAX_ID:
            cause = "its id is out of range"
        elif not cause and not busy.isdisjoint(fleets := {f.id for f in state.fleets_in(entry)}):
            cause = "one of its fleets is in another battle or landing as well"
        if cause:
            yield f"{key} > id {entry.id}: {cause}. {_ADVICE}"
            continue
        busy |= fleets
        if isinstance(entry, BattleEntry):
            tx.add(recast(entry, BattleRow))
            tx.add(Recording(id=entry.id, frames=entry.frames))
            state.combatants |= entry.ships
        else:
            tx.add(entry)


def _in_battle(state: Campaign, battle: BattleEntry) -> str | None:
    ships = battle.ships
    named = {
        battle.acting,
        battle.objective and battle.objective.ship,
        *(ship.grappled for ship in ships.values()),
        *(token.owner for token in battle.tokens.values()),
        *(ship for asked in battle.questions for ship in (asked.ship, asked.asker)),
        *(blip.ship for frame in battle.frames for blip in frame.ships),
    }
    if missing := [key for key in ships if not state.fleet_of(key)]:
        return f"the ship with id {missing[0]} is in no fleet of the file"
    if not named - {None} <= ships.keys():
        return "it refers to a ship that is not in it"
    if any(key != row.id for rows in (ships, battle.tokens) for key, row in rows.items()):
        return "each ship and token must be listed under its own id"
    if sorted(battle.order) != sorted(ships):
        return "the turn order must list each ship once"
    if {ship.side for ship in ships.values()} != {0, 1}:
        return "a side has no ships"
    return "it is nobody's turn" if battle.acting is None else None


def _in_standoff(state: Campaign, battle: Standoff) -> str | None:
    one, other = battle.sides
    if one.faction == other.faction or one.ships & other.ships:
        return "the two sides overlap"
    fighting: dict[int, int] = {}  # Each fleet's side.
    for index, side in enumerate(battle.sides):
        fleets = state.fleets_with(side.ships)
        if not fleets or side.ships != {ship for fleet in fleets for ship in fleet.ships}:
            return "a side's ships are not those of its fleets"
        if side.faction not in {fleet.faction for fleet in fleets}:
            return "a side has no fleet of its faction"
        fighting |= {fleet.id: index for fleet in fleets}
    if len({state.system_of(state.fleets[fleet]).id for fleet in fighting}) > 1:
        return "its fleets are in different systems"
    wings = [wing for wing, _ in battle.wings]
    if len(set(wings)) < len(wings) or any(
        wing == parent or wing not in fighting or fighting[wing] != fighting.get(parent)
        for wing, parent in battle.wings
    ):
        return "a pincer's wing is not on the side of its fleet"
    return None


def _in_landing(state: Campaign, landing: Landing) -> str | None:
    fleet = state.fleets.get(landing.fleet)
    if fleet is None or not fleet.ships or fleet.place != landing.place:
        return "its fleet is not at its place"
    if landing.percent_lost > 100 or (
        landing.stage == "press on" and landing.loss_die not in LOSS_DICE.values()
    ):
        return "its losses are not ones that the rules give"
    if any(ship not in fleet.ships for ship, _ in landing.load):
        return "its load is aboard a ship that is not in its fleet"
    if all(ship.id in landing.orbit for ship in state.active_ships(fleet)):
        return "all its ships stay in orbit"
    return None
