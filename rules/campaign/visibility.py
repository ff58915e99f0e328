"""Who may see what."""

from collections.abc import Iterable

from rules.campaign.forces.contact import alike, factions_in_reach
from rules.campaign.sector.routes import hidden_around
from rules.errors import NotAllowed
from rules.events.base import Event
from rules.model.base import value
from rules.model.campaign import Campaign
from rules.model.encounters import Choice, Landing, Operation, Side, Standoff
from rules.model.forces import Faction, Fleet
from rules.model.geography import Place, Position, System
from rules.model.rows import Rows

# An audience is a set of player factions, and holds TABLE when anyone at all may see.
Audience = frozenset[int]
TABLE = 0
GM_ONLY: Audience = frozenset()


@value
class Viewer:
    """The GM, a member of some player factions, or with neither the table."""

    member: int | None = None
    is_gm: bool = False
    factions: frozenset[int] = frozenset()

    def is_among(self, audience: Audience) -> bool:
        return self.is_gm or TABLE in audience or not self.factions.isdisjoint(audience)

    def require_gm(self) -> None:
        if not self.is_gm:
            raise NotAllowed("Only a GM can do that.")

    def commands(self, fleet: Fleet) -> bool:
        return self.is_gm or self.member in fleet.captains


THE_TABLE = Viewer()


def audience_of(state: Campaign, factions: Iterable[int]) -> Audience:
    players, factions = state.player_factions, frozenset(factions)
    return factions | {TABLE} if players and players <= factions else factions


def everyone(state: Campaign) -> Audience:
    return state.player_factions | {TABLE}


def _friends(factions: Rows[Faction], faction: int) -> frozenset[int]:
    """The player faction that it is, and those that it is allied to."""
    players = (each for each in factions.values() if each.player)
    return frozenset(each.id for each in players if faction == each.id or faction in each.allied)


def insiders(state: Campaign, faction: int | None) -> Audience:
    """Who knows a faction's manifests, stores and courses: it, and its allies among players."""
    if faction is None or faction not in state.player_factions:
        return GM_ONLY
    return audience_of(state, state.factions.derived(_friends, faction))


def insiders_of_any(state: Campaign, factions: Iterable[int | None]) -> Audience:
    return GM_ONLY.union(*(insiders(state, faction) for faction in factions))


def knowers(state: Campaign, hidden: Place | System) -> Audience:
    """Who knows of a hidden place or system: its discoverers, and their allies among players."""
    return audience_of(state, insiders_of_any(state, hidden.known_to))


def has_rivals(state: Campaign) -> bool:
    return any(TABLE not in insiders(state, faction) for faction in state.player_factions)


def ground_watchers(state: Campaign, landing: Landing) -> Audience:
    """A world sees an attack come down on it, with or without a fleet in orbit."""
    owner = state.places[landing.place].faction
    is_enemy = state.hostile(state.fleets[landing.fleet].faction, owner)
    return insiders(state, owner) if is_enemy or landing.operation is Operation.BOMBARD else GM_ONLY


def is_unnoticed(state: Campaign, standoff: Standoff, side: Side) -> bool:
    """Whether the fleet that leads a side is wholly on silent running."""
    lead = state.fleets.get(side.lead)
    ships = {ship.id for ship in state.active_ships(lead)} if lead else set()
    return bool(ships) and ships <= standoff.silent


def is_ambush_unsprung(state: Campaign, standoff: Standoff) -> bool:
    """Until a silent attacker chooses to fight, its enemy knows of no battle."""
    attacker = standoff.sides[0]
    return attacker.choice is not Choice.FIGHT and is_unnoticed(state, standoff, attacker)


def _who_can_find(state: Campaign, at: Position) -> frozenset[int]:
    hidden = (row for end in at[:2] if end for row in hidden_around(state, state.places[end]))
    return state.player_factions.intersection(*(knowers(state, row) for row in hidden))


def _descending_fleet(landing: Landing) -> tuple[int, ...]:
    return () if landing.stage == "descend" else (landing.fleet,)


def _watchers(state: Campaign, fleet: Fleet) -> Audience:
    if fleet.warp_weeks:  # Its position is where it is bound, which is a course.
        return insiders(state, fleet.faction)
    # Even a friend, or a fleet that the GM reveals, is not seen at a place that is unknown.
    charted = _who_can_find(state, fleet.at)
    friends = state.factions.derived(_friends, fleet.faction) & charted
    seen_by = insiders(state, fleet.faction) | (charted if fleet.revealed else friends)
    if fleet.revealed and charted == state.player_factions:
        return everyone(state)
    for landing in state.landings.find(_descending_fleet, [fleet.id]):
        seen_by |= ground_watchers(state, landing)
    in_reach = factions_in_reach(state, fleet, state.player_factions)
    return audience_of(state, seen_by | insiders_of_any(state, in_reach))


def watchers_of_each(state: Campaign, fleets: Iterable[Fleet]) -> dict[int, Audience]:
    """By the fleets' ids."""
    plain, found = [], {}
    for fleet in fleets:
        if fleet.warp_weeks or fleet.revealed or state.landings.find(_descending_fleet, [fleet.id]):
            found[fleet.id] = _watchers(state, fleet)
        else:
            plain.append(fleet)
    for group in alike(state, plain):
        found |= dict.fromkeys((fleet.id for fleet in group), _watchers(state, group[0]))
    return found


def watchers(state: Campaign, *fleets: Fleet) -> Audience:
    """Who can see every one of these fleets."""
    return everyone(state).intersection(*{*watchers_of_each(state, fleets).values()})


def visible_events(events: Iterable[Event], viewer: Viewer) -> list[Event]:
    if viewer.is_gm:
        return list(events)
    return [
        event.masked()
        for event in events
        if event.public or not viewer.factions.isdisjoint(event.seen_by)
    ]
