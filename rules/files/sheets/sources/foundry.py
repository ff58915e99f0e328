"""Taking down a Foundry VTT actor. Of the systems' paths, the first filled one counts."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from rules.errors import Refusal
from rules.files.sheets.deciding.components import EVERY_SHIPS
from rules.files.sheets.draft import Section, SheetDraft, StatClaim, WeaponDraft
from rules.files.sheets.sources.other_games import check_foundry_system
from rules.files.sheets.text.labels import Part, Stat
from rules.files.sheets.text.markup import literal
from rules.files.text import MAX_FILE_BYTES
from rules.files.words import class_in, kind_in, mounts_in
from rules.model.sheet import Mount

MAX_ITEMS = 500
_MAX_VALUE = 200
_MAX_DEPTH = 4


def _is_set(text: str) -> bool:
    """Foundry writes 0 in a field that was never filled in."""
    return text != "0"


_CLASS = "hull.class hullType shipType hullClass class"
_NUMBERS = {
    Stat.SPEED: "speed",
    Stat.MANEUVERABILITY: "manoeuvrability maneuverability",
    Stat.DETECTION: "detection",
    Stat.ARMOR: "armour armor armour.side armor.port",
    Stat.SHIELDS: "shields voidShields",
    Stat.TURRETS: "turretRating turrets",
}
_POOLS = {
    Stat.INTEGRITY: "hull.integrity hullIntegrity resources.hullIntegrity hull",
    Stat.POPULATION: "crew.count crew.population crewCount crew",
    Stat.MORALE: "crew.morale crewMorale resources.morale morale",
}
_RATING = "crew.skill crew.crewRating crewSkill npcCrewRating crewRating"
_OFFICERS = {
    Stat.ASTROPATH: "roster.astropath.actorUuid crew.namedCrew.masterTelepathica.id",
    Stat.NAVIGATOR: "roster.navigator.actorUuid crew.namedCrew.masterWarp.id",
}
_WEAPON: dict[Part, tuple[str, Callable[[str], object]]] = {
    Part.KIND: ("weaponType weaponClass type class", kind_in),
    Part.MOUNT: ("slot side location", mounts_in),
    Part.STRENGTH: ("strength", _is_set),
    Part.DAMAGE: ("damage", _is_set),
    Part.CRIT: ("critRating crit", _is_set),
    Part.RANGE: ("range rangeMedium", _is_set),
}
_COMPONENT_KIND = ("class", "type", "componentClass", "componentType", "categoryType")


class _Fields:
    """A document's plain values by their dotted paths. Each is taken once, or left over."""

    def __init__(self, found: object) -> None:
        self.left = {path.removeprefix("engineering."): text for path, text in _leaves(found)}

    def take(self, paths: str, fits: Callable[[str], object] = bool) -> str:
        for path in paths.split():
            if path in self.left and fits(self.left[path]):
                return self.left.pop(path)
        return ""


def is_json(text: str) -> bool:
    return bool(re.match(r'\s*(?:\[\s*)?\{\s*["}]', text))


def draft_actor(text: str) -> SheetDraft:
    actor = _load(text)
    if not isinstance(actor, dict) or not isinstance(actor.get("system"), dict):
        raise Refusal("That JSON is not a Foundry actor. Use Export Data on one ship.")
    items = found if isinstance(found := actor.get("items"), list) else []
    if len(items) > MAX_ITEMS:
        raise Refusal(f"An actor can have {MAX_ITEMS} items at most.")
    header, system = _Fields(actor | {"system": None}), _Fields(actor["system"])
    looks_like = "swnr" if {"ac", "health.max"} <= system.left.keys() else ""
    check_foundry_system(header.take("_stats.systemId flags.exportSource.system") or looks_like)
    draft = SheetDraft()
    for item in items:
        _add_item(draft, _Fields(item))
    facts = {Stat.NAME: literal(header.take("name"))} | dict(_facts(system))
    if facts[Stat.SHIELDS] == "0" and any("shield" in n.casefold() for _, n in draft.components):
        del facts[Stat.SHIELDS]  # The system adds them up from the components.
    draft.claims += [StatClaim.of(stat, fact) for stat, fact in facts.items() if fact]
    unread = (".".join(path.split(".")[:2]) for path, text in system.left.items() if _is_set(text))
    draft.leave(", ".join(_grouped(unread)))
    return draft


def _facts(system: _Fields) -> Iterator[tuple[Stat, str]]:
    """Each stat as a stat block would give it."""
    yield Stat.CLASS, system.take(_CLASS, class_in)
    for stat, paths in _NUMBERS.items():
        text = system.take(" ".join(f"{p} {p}.permanent {p}.value" for p in paths.split()))
        if stat in (Stat.MANEUVERABILITY, Stat.DETECTION) and text[:1].isdigit():
            text = f"+{text}"
        yield stat, text and text + _extras(system, stat)
    for stat, paths in _POOLS.items():
        yield stat, next(filter(None, (_pool(system, stat, path) for path in paths.split())), "")
    yield Stat.RATING, system.take(_RATING, _is_set)
    for stat, paths in _OFFICERS.items():
        yield stat, system.take(paths) and "yes"
    rooms = {m: system.take(f"weaponCapacity.{m} weaponSlots.{m}", _is_set) for m in Mount}
    listed = ", ".join(f"{mount} {room}" for mount, room in rooms.items() if room)
    yield Stat.CAPACITY, listed or system.take("weaponCapacity")


def _extras(system: _Fields, stat: Stat) -> str:
    """One system keeps what is added to a stat apart from it."""
    paths = (f"modifiers.extra{stat}.{how}" for how in ("manual", "automatic"))
    extras = filter(None, (system.take(path, _is_set) for path in paths))
    return "".join(extra if extra.startswith("-") else f"+{extra}" for extra in extras)


def _pool(system: _Fields, stat: Stat, path: str) -> str:
    """An unfilled one is 0 of 0, and a population in the thousands is a headcount."""
    most = system.take(f"{path}.max {path}.base", _is_set)
    now = system.take(f"{path}.value {path}", lambda text: re.fullmatch(r"\d{1,3}", text))
    if most:
        return f"{now or most}/{most}"
    if now in ("", "0"):
        return ""
    return f"{now}%" if stat is Stat.POPULATION else now


def _add_item(draft: SheetDraft, item: _Fields) -> None:
    name, kind = literal(item.take("name")), item.take("type").casefold()
    if kind.endswith("shipweapon"):
        parts = {
            part: item.take(" ".join(f"system.{key}" for key in keys.split()), fits)
            for part, (keys, fits) in _WEAPON.items()
        }
        draft.weapons.append(WeaponDraft({Part.NAME: name, **parts}))
    elif name and re.search("component|shipupgrade", kind):
        kinds = " ".join([kind, *(item.take(f"system.{key}") for key in _COMPONENT_KIND)])
        kinds = re.sub("(?<=[a-z])(?=[A-Z])", " ", kinds).casefold()
        is_essential = "essential" in kinds or EVERY_SHIPS.search(kinds)
        section = Section.ESSENTIAL if is_essential else Section.COMPONENTS
        draft.components.append((Section.SUPPLEMENTAL if "supplement" in kinds else section, name))
        if re.search(r"\bwarp (?:drive|engine)", kinds) and not draft.about(Stat.WARP):
            draft.claims.append(StatClaim.of(Stat.WARP, "yes"))
        draft.leave(
            *(
                f"{name}: {path.rpartition('.')[2]} {text}"
                for path, text in item.left.items()
                if path.startswith("system.modifiers.") and _is_set(text)
            )
        )
    else:
        draft.leave(name)


def _grouped(paths: Iterable[str]) -> list[str]:
    """Many paths under one key go by that key alone."""
    groups: dict[str, set[str]] = {}
    for path in paths:
        groups.setdefault(path.partition(".")[0], set()).add(path)
    return [key if len(group) > 2 else ", ".join(sorted(group)) for key, group in groups.items()]


def _load(text: str) -> Any:
    if len(text) > MAX_FILE_BYTES:
        raise Refusal(f"An actor can be {MAX_FILE_BYTES:,} characters long at most.")
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise Refusal(f"That JSON is broken at line {error.lineno}: {error.msg}.") from None
    except (ValueError, RecursionError):
        raise Refusal("That JSON nests too deep, or has a number that is too long.") from None


def _leaves(found: object, path: tuple[str, ...] = ()) -> Iterator[tuple[str, str]]:
    if isinstance(found, dict) and len(path) < _MAX_DEPTH:
        for key, inner in found.items():
            yield from _leaves(inner, (*path, key[:_MAX_VALUE]))
    elif type(found) in (str, int, float) and (text := str(found).strip()[:_MAX_VALUE]):
        yield ".".join(path), text.removesuffix(".0") if isinstance(found, float) else text
