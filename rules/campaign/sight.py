"""C7: the one filter. Everything that a player is shown comes from a `picture`."""

from collections.abc import Iterable
from dataclasses import replace

from rules import tactical
from rules.campaign.contact import could_intercept, in_contact
from rules.model.base import value
from rules.model.campaign import Campaign, Header
from rules.model.engagement import Engagement
from rules.model.events import Event
from rules.model.forces import Fleet, Ship, Stance
from rules.model.geography import Place, Position, Spend
from rules.model.sheet import TEMPLATES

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

    def commands(self, fleet: Fleet) -> bool:
        return self.is_gm or self.member in fleet.captains


THE_TABLE = Viewer()


def audience_of(state: Campaign, factions: Iterable[int]) -> Audience:
    players, factions = state.player_factions, frozenset(factions)
    return factions | {TABLE} if players and players <= factions else factions


def everyone(state: Campaign) -> Audience:
    return state.player_factions | {TABLE}


def insiders(state: Campaign, faction: int | None) -> Audience:
    """Who knows a faction's manifests, stores and courses: it, and its allies among players."""
    players = state.player_factions
    if faction not in players:
        return GM_ONLY
    return audience_of(state, (other for other in players if state.friendly(other, faction)))


def has_rivals(state: Campaign) -> bool:
    return any(TABLE not in insiders(state, faction) for faction in state.player_factions)


def _lookouts(state: Campaign) -> list[tuple[Fleet, Audience]]:
    """Each player fleet, with those who learn what it sees."""
    told = {faction: insiders(state, faction) for faction in state.player_factions}
    return [(f, told[f.faction]) for f in state.fleets.values() if f.faction in told]


def _watchers(state: Campaign, fleet: Fleet, lookouts: list[tuple[Fleet, Audience]]) -> Audience:
    if fleet.revealed:
        return everyone(state)
    seen_by = {other for other in state.player_factions if state.friendly(other, fleet.faction)}
    for lookout, told in lookouts:
        if (lookout.at == fleet.at or fleet.at.in_deep_space) and (
            not told <= seen_by
            and (in_contact(state, lookout, fleet) or could_intercept(state, lookout, fleet))
        ):
            seen_by |= told
    return audience_of(state, seen_by)


def watchers(state: Campaign, *fleets: Fleet) -> Audience:
    """Who can see every one of these fleets."""
    lookouts = _lookouts(state)
    return everyone(state).intersection(*(_watchers(state, fleet, lookouts) for fleet in fleets))


def witnesses(state: Campaign, at: Position) -> Audience:
    """Who has a fleet at a position."""
    there = (told for f, told in _lookouts(state) if f.at == at and not f.warp_weeks)
    return audience_of(state, GM_ONLY.union(*there))


def visible_events(events: Iterable[Event], viewer: Viewer) -> list[Event]:
    if viewer.is_gm:
        return list(events)
    return [
        event.masked()
        for event in events
        if event.public or not viewer.factions.isdisjoint(event.seen_by)
    ]


def picture(state: Campaign, viewer: Viewer) -> Campaign:
    """The campaign with all that the viewer may not know taken out."""
    if viewer.is_gm:
        return state
    known = {faction for faction in state.factions if viewer.is_among(insiders(state, faction))}
    seen = Campaign(header=state.header, desk=state.desk, members=state.members)
    seen.systems = state.systems
    seen.factions = {key: replace(faction, notes="") for key, faction in state.factions.items()}
    seen.places = {key: _place(place, known) for key, place in state.places.items()}
    lookouts = _lookouts(state)
    for fleet in state.fleets.values():
        is_known = fleet.faction in known
        if is_known or viewer.is_among(_watchers(state, fleet, lookouts)):
            seen.fleets[fleet.id] = _fleet(fleet, is_known)
            seen.ships |= {ship.id: _ship(ship, is_known) for ship in state.ships_of(fleet)}
    sites = {fleet.at for fleet, told in lookouts if viewer.is_among(told) and not fleet.warp_weeks}
    for wreck in state.wrecks.values():
        if wreck.faction in known or wreck.at in sites:
            # Whoever is at a wreck can search it.
            seen.wrecks[wreck.id] = wreck
            seen.ships[wreck.id] = _ship(state.ships[wreck.id], is_known=True)
    seen.header = _header(seen, known)
    if state.engagement:
        _add_battle(seen, state.engagement, known)
    return seen


def _add_battle(seen: Campaign, battle: Engagement, known: set[int]) -> None:
    """A tactical battle is seen by those in it and, while it lasts, by those beside it."""
    own = known & (battle.factions(0) | battle.factions(1))
    afloat = {ship.id for ship in battle.ships.values() if ship.fighting}
    if not own and (battle.over or not afloat <= seen.ships.keys()):
        return
    seen.engagement = shown = tactical.seen_by(battle, own)
    if battle.over:
        return
    for fleet in seen.fleets_with(unnoticed := battle.ships.keys() - shown.ships.keys()):
        if noticed := tuple(ship for ship in fleet.ships if ship not in unnoticed):
            seen.fleets[fleet.id] = replace(fleet, ships=noticed)
        else:
            del seen.fleets[fleet.id]
    seen.ships = {key: ship for key, ship in seen.ships.items() if key not in unnoticed}


def _place(place: Place, known: set[int]) -> Place:
    ground = tuple(entry for entry in place.ground if entry[0] in known)
    if place.faction in known:
        return replace(place, notes="", ground=ground)
    return replace(place, notes="", ground=ground, munitions=0, munitions_per_year=0, spend=Spend())


def _fleet(fleet: Fleet, is_known: bool) -> Fleet:
    if is_known:
        return replace(fleet, notes="") if fleet.notes else fleet
    return replace(
        fleet,
        notes="",
        course=(),
        stance=Stance.HOLD,
        warp_weeks=min(fleet.warp_weeks, 1),
        delay_days=0,
    )


def _ship(ship: Ship, is_known: bool) -> Ship:
    if is_known:
        return replace(ship, notes="") if ship.notes else ship
    # Built up from what may be seen, so that a new field is hidden until someone decides.
    return Ship(
        id=ship.id,
        name=ship.name,
        battle=ship.battle,
        speed=ship.speed,
        warp=ship.warp,
        station=ship.station,
        boarders=ship.boarders,
        condition=ship.condition,
        impaired=ship.impaired,
        sheet=ship.sheet and TEMPLATES[ship.sheet.ship_class],
    )


def _header(seen: Campaign, known: set[int]) -> Header:
    header = seen.header
    standoff, landing = header.standoff, header.landing
    if standoff and any(side.ships - seen.ships.keys() for side in standoff.sides):
        standoff = None
    if standoff:
        standoff = replace(standoff, silent=frozenset(), surprised=None, distance=None)
    if landing and landing.fleet not in seen.fleets:
        landing = None
    if landing and seen.fleets[landing.fleet].faction not in known:
        landing = replace(landing, load=())
    return replace(header, standoff=standoff, landing=landing, tweaks=(), survey=None)
