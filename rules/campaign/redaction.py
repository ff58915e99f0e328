"""Which rows a viewer sees, and with what clearance. The fields' marks decide the rest.

Everything that a player is shown comes from a `redact`.
"""

from collections.abc import Set
from dataclasses import replace

from rules import tactical
from rules.campaign.sector.knowledge import sector_known_to
from rules.campaign.visibility import Viewer, insiders, is_ambush_unsprung, watchers_of_each
from rules.model.battle import BattleState
from rules.model.campaign import Campaign
from rules.model.encounters import Landing, Standoff
from rules.model.flags import TimedFlag
from rules.model.forces import Faction
from rules.model.geography import Place, System
from rules.model.rows import Rows
from rules.model.secrecy import INSIDER, OUTSIDER, SEARCHER, Clearance, redacted


def redact(state: Campaign, viewer: Viewer) -> Campaign:
    """The campaign with all that the viewer may not know taken out."""
    if viewer.is_gm:
        return state
    known = {faction for faction in state.factions if viewer.is_among(insiders(state, faction))}
    sector = sector_known_to(state, viewer)
    places = Rows({key: _place(place, known) for key, place in sector.places.items()})
    seen = redacted(state, OUTSIDER, places=places, systems=_systems(sector, known))
    watchers = watchers_of_each(state, (f for f in state.fleets.values() if f.faction not in known))
    for fleet in state.fleets.values():
        if fleet.faction in known or viewer.is_among(watchers[fleet.id]):
            clearance = _clearance(fleet.faction, known)
            seen.fleets[fleet.id] = redacted(fleet, clearance)
            seen.ships |= {ship.id: redacted(ship, clearance) for ship in state.ships_of(fleet)}
    lookouts = (fleet for fleet in state.fleets.values() if fleet.faction in known and fleet.ships)
    sites = {fleet.at for fleet in lookouts if not fleet.warp_weeks}
    for wreck in state.wrecks.values():
        if wreck.faction in known or wreck.at in sites:
            clearance = INSIDER if wreck.faction in known else SEARCHER
            seen.wrecks[wreck.id] = redacted(wreck, clearance)
            seen.ships[wreck.id] = redacted(state.ships[wreck.id], clearance)
    _add_characters(seen, state, known)
    _add_encounters(seen, state, known, viewer)
    seen.offers |= {
        key: redacted(offer, INSIDER)
        for key, offer in state.offers.items()
        if not known.isdisjoint((offer.proposer, offer.recipient))
    }
    in_sight = {fleet.faction for fleet in seen.fleets.values()}
    players = state.player_factions
    seen.factions = Rows(
        {k: _faction(f, known, players, in_sight) for k, f in state.factions.items()}
    )
    seen.header = redacted(state.header, OUTSIDER, marks=_flags(seen, state.header.marks))
    return seen


def _add_characters(seen: Campaign, state: Campaign, known: set[int]) -> None:
    """Those whom the viewer's side has or can search for, and its own wherever they are."""
    aboard = {key: ship.id for ship in seen.ships.values() for key in ship.characters}
    for key, character in state.characters.items():
        wreck = state.wrecks.get(aboard.get(key, 0))
        if character.host in known:
            where = {"place": character.place, "host": character.host}
            seen.characters[key] = redacted(character, INSIDER, **where)
        elif character.faction in known or (
            key in aboard and (not wreck or wreck.faction in known)
        ):
            seen.characters[key] = redacted(character, INSIDER)
        elif key in aboard:
            seen.characters[key] = redacted(character, SEARCHER)


def _add_encounters(seen: Campaign, state: Campaign, known: set[int], viewer: Viewer) -> None:
    for battle in (*map(state.battle, state.battles), *state.past_battles.values()):
        _add_battle(seen, battle, known, viewer)
    for standoff in state.standoffs.values():
        if standoff.sides[0].faction in known or not is_ambush_unsprung(state, standoff):
            _add_standoff(seen, standoff, known)
    for key, landing in state.landings.items():
        if shown := _landing(seen, landing, known):
            seen.landings[key] = shown


def _add_battle(seen: Campaign, battle: BattleState, known: set[int], viewer: Viewer) -> None:
    """A tactical battle is seen by those in it and, while it lasts, by those beside it."""
    own = known & (battle.factions(0) | battle.factions(1))
    if not own and (battle.over or not battle.ships.keys() <= seen.ships.keys()):
        return
    shown = tactical.seen_by(battle, own, viewer.factions)
    if battle.over:
        seen.past_battles[battle.id] = shown
        return
    seen.put_battle(shown)
    _take_out(seen, battle.ships.keys() - shown.ships.keys())


def _add_standoff(seen: Campaign, standoff: Standoff, known: set[int]) -> None:
    if not standoff.ships <= seen.ships.keys():
        return
    ours = seen.ships_of(*(f for f in seen.fleets_in(standoff) if f.faction in known))
    silent = standoff.silent.intersection(ship.id for ship in ours)
    _take_out(seen, standoff.silent - silent)
    noticed = frozenset(ship for ship in standoff.ships if ship in seen.ships)
    sides = tuple(redacted(side, OUTSIDER, ships=side.ships & noticed) for side in standoff.sides)
    seen.standoffs[standoff.id] = redacted(standoff, OUTSIDER, sides=sides, silent=silent)


def _take_out(seen: Campaign, unnoticed: Set[int]) -> None:
    """Ships on silent running, and any fleet that they leave with only wrecks under tow."""
    for fleet in seen.fleets_with(unnoticed):
        noticed = replace(fleet, ships=tuple(ship for ship in fleet.ships if ship not in unnoticed))
        seen.fleets[fleet.id] = noticed
        is_gone = not seen.active_ships(noticed)
        for ship in fleet.ships:
            if is_gone or ship in unnoticed:
                del seen.ships[ship]
        if is_gone:
            del seen.fleets[fleet.id]


def _clearance(faction: int | None, known: set[int]) -> Clearance:
    return INSIDER if faction in known else OUTSIDER


def _faction(
    faction: Faction, known: set[int], players: frozenset[int], in_sight: set[int]
) -> Faction:
    """How two NPC factions stand shows only while both are in sight, when the odds need it."""
    allied, hostile = faction.allied, faction.hostile
    if not faction.player:
        plain = players | in_sight if faction.id in in_sight else players
        allied, hostile = allied & plain, hostile & plain
    return redacted(faction, _clearance(faction.id, known), allied=allied, hostile=hostile)


def _place(place: Place, known: set[int]) -> Place:
    clearance = _clearance(place.faction, known)
    ground = tuple((f, redacted(item, INSIDER)) for f, item in place.ground if f in known)
    if not (ground or place.known_to):
        return redacted(place, clearance)
    return redacted(place, clearance, ground=ground, known_to=place.known_to & known)


def _systems(sector: Campaign, known: set[int]) -> Rows[System]:
    """From a sector that holds only what the viewer has discovered."""
    systems = sector.systems.copy()
    for system in [each for each in systems.values() if each.known_to - known]:
        systems[system.id] = replace(system, known_to=system.known_to & known)
    return systems


def _landing(seen: Campaign, landing: Landing, known: set[int]) -> Landing | None:
    """Onlookers see a landing once it has begun."""
    fleet = seen.fleets.get(landing.fleet)
    if fleet is None or (landing.stage == "descend" and fleet.faction not in known):
        return None
    return redacted(landing, _clearance(fleet.faction, known))


def _flags(seen: Campaign, flags: tuple[TimedFlag, ...]) -> tuple[TimedFlag, ...]:
    visible = frozenset(seen.ships)
    return tuple(
        redacted(flag, OUTSIDER, ships=flag.ships & visible, others=flag.others & visible)
        for flag in flags
        if not visible.isdisjoint(flag.ships)
    )
