"""From a campaign's state to a file's entries."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from rules.campaign.rulings.prompts import open_prompts
from rules.campaign.sector import routes
from rules.events.base import Event, Topic
from rules.events.lifecycle import topic_of
from rules.events.stories.highlights import is_memorable
from rules.files.campaign import schema
from rules.files.campaign.parts import characters
from rules.files.campaign.parts.changes import incident_entry, offer_entry
from rules.files.campaign.parts.directory import faction_name
from rules.files.campaign.parts.positions import place_entry
from rules.model.base import recast
from rules.model.battle import BattleRow
from rules.model.campaign import Campaign
from rules.model.forces import Faction, Fleet, Wreck
from rules.model.geography import Place, Position, System


def describe(state: Campaign, log: Iterable[Event] = ()) -> schema.CampaignFile:
    header = state.header
    return schema.CampaignFile(
        name=header.name,
        week=header.week,
        rules=header.rules,
        reminders=header.reminders,
        factions=tuple(_faction(state, faction) for faction in state.factions.values()),
        systems=tuple(_system(state, system) for system in state.systems.values()),
        fleets=tuple(_fleet(state, fleet) for fleet in state.fleets.values()),
        wrecks=tuple(_wreck(state, wreck) for wreck in state.wrecks.values()),
        characters=tuple(characters.entries(state)),
        templates=tuple(recast(each, schema.TemplateEntry) for each in state.templates.values()),
        events=tuple(incident_entry(state, each) for each in state.incidents.values()),
        offers=tuple(offer_entry(state, each) for each in state.offers.values()),
        marks=header.marks,
        tweaks=header.tweaks,
        standoffs=tuple(state.standoffs.values()),
        landings=tuple(state.landings.values()),
        engagements=tuple(_battle(state, battle) for battle in state.battles.values()),
        gm_prompts=tuple(replace(prompt, captains=()) for prompt in open_prompts(state)),
        log=tuple(_log_entry(state, event) for event in log),
    )


def _battle(state: Campaign, battle: BattleRow) -> schema.BattleEntry:
    return recast(
        battle,
        schema.BattleEntry,
        ships={ship: state.combatants[ship] for ship in battle.order},
        frames=state.recordings[battle.id].frames,
    )


def _users(state: Campaign, members: Iterable[int]) -> tuple[int, ...]:
    return tuple(state.members[member] for member in members if member in state.members)


def _faction_names(state: Campaign, factions: Iterable[int]) -> tuple[str, ...]:
    return tuple(state.factions[key].name for key in sorted(factions) if key in state.factions)


def _faction(state: Campaign, faction: Faction) -> schema.FactionEntry:
    return recast(
        faction,
        schema.FactionEntry,
        allied=_faction_names(state, faction.allied),
        hostile=_faction_names(state, faction.hostile),
        members=_users(state, faction.members),
        ledger=dict(faction.ledger),
    )


def _system(state: Campaign, system: System) -> schema.SystemEntry:
    places = state.places
    return recast(
        system,
        schema.SystemEntry,
        places=tuple(_place(state, place) for place in state.places_in(system.id)),
        distances=tuple((places[a].name, places[b].name, n) for a, b, n in system.distances),
        passages=tuple((state.systems[other].name, weeks) for other, weeks in system.passages),
        known_to=_faction_names(state, system.known_to),
    )


def _place(state: Campaign, place: Place) -> schema.PlaceEntry:
    return recast(
        place,
        schema.PlaceEntry,
        inside=None if place.inside is None else state.places[place.inside].name,
        faction=faction_name(state, place.faction),
        hidden=place.id in state.systems[place.system].hidden_places,
        known_to=_faction_names(state, place.known_to),
        ground=tuple(
            recast(item, schema.GroundEntry, faction=state.factions[faction].name)
            for faction, item in place.ground
        ),
    )


def _location(state: Campaign, at: Position) -> dict[str, Any]:
    place = state.places[at.place]
    return {
        "at": place.name,
        "system": state.systems[place.system].name,
        "toward": None if at.toward is None else state.places[at.toward].name,
        "covered": at.covered,
    }


def _fleet(state: Campaign, fleet: Fleet) -> schema.FleetEntry:
    at, course = fleet.at, None
    if fleet.course:
        *via, to = (state.places[stop].name for stop in fleet.course)
        remaining = routes.length_of(state, at, fleet.course)
        course = schema.CourseEntry(to=to, remaining=remaining, via=tuple(via))
        if at.in_deep_space:
            at = Position(next(end for end in routes.ends(state, at) if end != fleet.course[0]))
    return recast(
        fleet,
        schema.FleetEntry,
        faction=state.factions[fleet.faction].name,
        course=course,
        bound_for=None if fleet.bound_for is None else place_entry(state, fleet.bound_for),
        route=tuple(place_entry(state, stop) for stop in fleet.route),
        captains=_users(state, fleet.captains),
        claimants=_users(state, fleet.claimants),
        held_by=_users(state, fleet.held_by),
        ships=tuple(recast(ship, schema.ShipEntry) for ship in state.ships_of(fleet)),
        **_location(state, at),
    )


def _wreck(state: Campaign, wreck: Wreck) -> schema.WreckEntry:
    ship = state.ships[wreck.id]
    return recast(
        ship,
        schema.WreckEntry,
        faction=faction_name(state, wreck.faction),
        **_location(state, wreck.at),
    )


def _log_entry(state: Campaign, event: Event) -> schema.LogEntry:
    story = event.in_retrospect if is_memorable(event, state.player_factions) else ""
    # Players read these lines again after an import, so secret modifiers stay out of them.
    shown = event.masked() if event.public or event.seen_by else event
    return schema.LogEntry(
        week=event.week,
        text=(text := str(shown)),
        kind=None if topic_of(event) is Topic.OTHER else topic_of(event),
        story=None if story == text else story,
        public=event.public,
        seen_by=() if event.public else _faction_names(state, event.seen_by),
    )
