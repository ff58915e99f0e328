"""What loading a file would change, thing by thing.

Both campaigns are compared as their exports, so whatever a file can hold is covered.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from rules.campaign.sector import routes
from rules.files.campaign import schema
from rules.files.campaign.writing import describe
from rules.model.base import adapter
from rules.model.campaign import Campaign
from rules.names import fold
from rules.wording import count, listed, some

# Each heading of a preview, with its lines.
Changes = dict[str, list[str]]

_THINGS = ("factions", "systems", "places", "fleets", "ships", "wrecks", "characters", "templates")
_PEOPLE = ("members", "captains", "claimants")  # Counted, since a preview is saved.
_UNNAMED = ("events", "offers")  # Counted, since their text is long.
_PLACING = ("at", "system", "toward", "covered")
_LONGEST_VALUE, _MOST_NAMED = 60, 6


class _Thing(NamedTuple):
    kind: str
    name: str
    id: int
    holder: str | None
    facts: dict[str, Any]


def changes(now: Campaign, loaded: Campaign, file: schema.CampaignFile) -> Changes:
    (old_header, olds), (new_header, news) = _things(now), _things(loaded)
    found: Changes = {
        "Look first": list(_warnings(now, loaded, file)),
        "The campaign": list(_differences(old_header, new_header)),
    }
    changed, added = [], []
    by_id = {(old.kind, old.id): old for old in olds}
    by_name = {(old.kind, fold(old.name)): old for old in olds}
    kept = set()
    for new in news:
        # An export's ids survive a renaming. Those of another campaign's file mean nothing here.
        same = by_id.get((new.kind, new.id)) if now.header.name == loaded.header.name else None
        if (old := same or by_name.get((new.kind, fold(new.name)))) is None or old.id in kept:
            added.append(new)
            continue
        kept.add(old.id)
        if differences := list(_differences(old.facts, new.facts)):
            changed.append(f"{old.name}: {'; '.join(differences)}")
    removed = [old for old in olds if old.id not in kept]
    found |= {"Removed": _described(removed), "Changed": changed, "Added": _described(added)}
    return {heading: lines for heading, lines in found.items() if lines}


def _warnings(now: Campaign, loaded: Campaign, file: schema.CampaignFile) -> Iterator[str]:
    if loaded.week < now.week:
        lost = count(now.week - loaded.week, "week")
        yield f"It goes back to week {loaded.week}, and wipes {lost} of play"
    if closed := now.encounters.keys() - loaded.encounters.keys():
        yield f"It wipes {count(len(closed), 'open encounter')}"
    if unseated := _players(now) - _players(loaded):
        yield f"It takes the seats of {count(len(unseated), 'player')}"
    entries = {fold(entry.name): entry for entry in file.factions}
    for faction in now.factions.values():
        for relation in ("allied", "hostile"):
            for other in (now.factions[key] for key in sorted(getattr(faction, relation))):
                own, theirs = (entries.get(fold(each.name)) for each in (faction, other))
                if own and own.id and _lists(theirs, relation, own) > _lists(own, relation, theirs):
                    yield (
                        f"Not applied: {faction.name} stays {relation} to {other.name}, "
                        f"which still lists it. Take it off both"
                    )


def _players(state: Campaign) -> set[int | None]:
    return {state.members.get(each) for f in state.factions.values() for each in f.members}


def _lists(
    entry: schema.FactionEntry | None, relation: str, other: schema.FactionEntry | None
) -> bool:
    return bool(entry and other and fold(other.name) in map(fold, getattr(entry, relation)))


def _things(state: Campaign) -> tuple[dict[str, Any], list[_Thing]]:
    """The campaign's own facts, and each thing in it with its facts."""
    things: list[_Thing] = []

    def facts_of(entry: dict[str, Any], name: str | None) -> dict[str, Any]:
        for kind in _THINGS:
            for inner in entry.pop(kind, ()):
                key, facts = inner.pop("id"), facts_of(inner, inner["name"])
                if holder := state.fleets.get(key) or (kind == "wrecks" and state.wrecks[key]):
                    facts = {k: fact for k, fact in facts.items() if k not in _PLACING}
                    facts["position"] = routes.describe(state, holder.at)
                facts |= {"fleet": name} if kind == "ships" else {}
                if kind == "characters":  # A preview is saved, so it holds no player's id.
                    facts["player"] = facts.pop("member", None) is not None
                things.append(_Thing(kind, inner["name"], key, name, facts))
        return dict(_flattened(entry))

    tree = adapter(schema.CampaignFile).dump_python(describe(state), mode="json", by_alias=True)
    return facts_of(tree, None), things


def _flattened(entry: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, fact in entry.items():
        label = prefix + key.replace("_", " ")
        if isinstance(fact, dict):
            yield from _flattened(fact, "" if key in ("sheet", "rules") else f"{label} ")
        elif key == "distances":
            yield from ((" to ".join(sorted(leg[:2])), leg[2]) for leg in fact)
        elif key in _UNNAMED:  # Their ids differ in any file that was not exported from here.
            yield label, [each | {"id": None} for each in fact or ()]
        elif fact not in (None, [], ""):
            yield label, fact


def _described(things: list[_Thing]) -> list[str]:
    """A line for those of each kind in each fleet or system."""
    groups: dict[tuple[str, str | None], list[str]] = {}
    for thing in things:
        groups.setdefault((thing.kind, thing.holder), []).append(thing.name)
    lines = []
    for (kind, holder), names in groups.items():
        where = f" in {holder}" if holder else ""
        if len(names) == 1:
            lines.append(f"{names[0]}, a {kind.removesuffix('s')}{where}")
        else:
            lines.append(f"{len(names):,} {kind}{where}: {some(names, _MOST_NAMED)}")
    return lines


def _differences(old: dict[str, Any], new: dict[str, Any]) -> Iterator[str]:
    for key in old | new:
        before, after = old.get(key), new.get(key)
        if before == after:
            continue
        if key in _PEOPLE + _UNNAMED:
            sizes = len(before or ()), len(after or ())
            yield f"other {key}" if sizes[0] == sizes[1] else f"{key} {sizes[0]} → {sizes[1]}"
        elif (said := (_said(before), _said(after)))[0] != said[1] and all(said):
            yield f"{key} {said[0]} → {said[1]}"
        else:
            yield f"other {key}"


def _said(fact: Any) -> str:
    """Empty for what is too long or too involved to say."""
    match fact:
        case None:
            return "none"
        case bool():
            return "yes" if fact else "no"
        case {"name": name, "amount": amount} if amount != 1:
            text = f"{name} ({amount:,})"
        case {"name": name}:
            text = name
        case dict():
            return ""
        case list():
            text = listed(items) if all(items := [_said(item) for item in fact]) else ""
        case _:
            text = str(fact)
    return text if len(text) <= _LONGEST_VALUE else ""
