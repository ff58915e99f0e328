"""What waits to be posted: the table's posts, and each faction's own reports."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from rules.campaign.forces import seats
from rules.campaign.visibility import THE_TABLE, Viewer, has_rivals, visible_events
from rules.events.base import Event, Rank
from rules.events.timers import Reminded, SupplyVerdict
from rules.events.undo import Redone, Undone
from rules.model.campaign import Campaign
from rules.service.view import View
from rules.store.records import Entry, Home, Post, Report, Saved, SavedLink


def home_key(faction: int) -> str:
    """Of the link to a faction's private channel."""
    return f"home {faction}"


@dataclass(frozen=True)
class Outbox:
    """The cards that the table or one faction has yet to get, oldest first, as it sees them."""

    view: View
    home: Home
    posts: list[Post]  # A faction's are numbered by their journal versions.
    links: Mapping[str, SavedLink]
    faction: int | None = None

    @classmethod
    def of(cls, saved: Saved, faction: int | None) -> "Outbox":
        state = saved.state
        if faction is None:
            viewer = THE_TABLE
            posts = [
                replace(post, entry=_with(post.entry, visible_events(post.entry.events, viewer)))
                for post in saved.posts
            ]
        else:
            members = state.factions[faction].members if faction in state.factions else ()
            leader = seats.leaders(state, faction)[0] if members else None
            viewer = Viewer(member=leader, factions=frozenset([faction]))
            posts = [
                Post(number=report.entry.version, entry=_as_reported(report.entry, viewer, members))
                for report in saved.reports
                if report.faction == faction
            ]
        return cls(View.of(saved, viewer), saved.home, posts, saved.links, faction)


def _with(entry: Entry, events: Sequence[Event]) -> Entry:
    return replace(entry, events=tuple(events))


def _as_reported(entry: Entry, viewer: Viewer, members: Sequence[int]) -> Entry:
    """Nobody is pinged twice, and no outsider at all: a mention admits them to a private thread."""
    events = []
    for event in visible_events(entry.events, viewer):
        own = tuple(each for each in event.members if each in members)
        if not event.pings:
            events.append(event)
        elif not event.public:
            named = own or (event.members if event.rank < Rank.NEWS else ())  # A title needs none.
            events.append(replace(event, members=named, pings=bool(own)))
    return _with(entry, events)


def queued_posts(saved: Saved, entry: Entry, channel: int | None) -> list[Post]:
    if not any(event.public for event in entry.events):
        return saved.posts
    is_housed = all(home_key(faction) in saved.links for faction in saved.state.player_factions)
    if is_housed and _is_withheld(entry.events[0]):  # Each home gets all that this would say.
        return saved.posts
    earlier = [post for post in saved.posts if not _supersedes(entry, post.entry)]
    return [*earlier, Post(number=saved.state.bookkeeping.posts + 1, entry=entry, channel=channel)]


def _is_withheld(event: Event) -> bool:
    return isinstance(event, Reminded) and event.verdict is SupplyVerdict.WITHHELD


def queued_reports(saved: Saved, state: Campaign, entry: Entry) -> list[Report]:
    told = [f for f in sorted(state.player_factions) if _is_reported(saved, state, entry, f)]
    earlier = [r for r in saved.reports if not (r.faction in told and _supersedes(entry, r.entry))]
    return [*earlier, *(Report(faction=faction, entry=entry) for faction in told)]


def _supersedes(entry: Entry, earlier: Entry) -> bool:
    """A channel that comes back gets just one reminder."""
    return all(isinstance(each.events[0], Reminded) for each in (entry, earlier))


def _is_reported(saved: Saved, state: Campaign, entry: Entry, faction: int) -> bool:
    """A home gets its faction's secrets, meetings and battles. Without one, only pings go."""
    secrets = [event for event in entry.events if not event.public and faction in event.seen_by]
    if home_key(faction) not in saved.links:
        members = state.factions[faction].members
        return any(event.pings and set(event.members) & set(members) for event in secrets)
    named = {event.encounter for event in entry.events if event.public and not event.pings}
    fleets = (
        fleet
        for campaign in (saved.state, state)
        for key, encounter in campaign.encounters.items()
        if key in named
        for fleet in campaign.fleets_in(encounter)
    )
    is_touched = any(event.severity_for([faction]) for event in entry.events if event.public)
    # What a home was told of may just have been taken back.
    is_reversal = any(isinstance(event, Undone | Redone) and event.public for event in entry.events)
    is_concerned = is_touched or is_reversal or any(fleet.faction == faction for fleet in fleets)
    return bool(secrets) or (is_concerned and has_rivals(state))
