"""Bringing a file of format 1 up to date. It works on nodes, so that problems keep their lines."""

import json
import re
from collections import Counter
from collections.abc import Iterator

from yaml import MappingNode, Node, ScalarNode, SequenceNode

from rules.files.campaign.parsing.nodes import NULL, from_json
from rules.model.first_release import implied_sheet
from rules.model.sheet import MAX_DIFFICULTY, MAX_STAT

_PAST_DIFFICULTY = [str(number) for number in range(MAX_DIFFICULTY + 1, MAX_STAT + 1)]
# What format 1 repeated inside its one battle.
_OF_THE_SHIP = ("name", "fleet", "faction", "player", "warp", "boarders", "officers")
_OF_THE_BATTLE = ("ending", "recording", "pooled_salvos", "true_distance")


def upgrade(root: MappingNode) -> None:
    """It goes by the keys, since a file need not say its format. One entry reads as a list."""
    if landing := _take(root, "landing"):
        _put(root, "landings", landing)
    if battle := _take(root, "engagement"):
        is_standoff = _get(battle, "sides") is not None
        _put(root, "standoffs" if is_standoff else "engagements", battle)
        if not is_standoff:
            _upgrade_battle(root, battle)
    if (stated := _get(root, "format")) and stated.value == "1":
        _bring_within_bounds(root)
        _keep_implied_sheets(root)
        _keep_open_space(root)


def _bring_within_bounds(root: MappingNode) -> None:
    """What the first release could export and not import, as its database is read too."""
    for holder in (_get(root, "reminders"), _get(root, "rules")):
        zone = holder and (schedule := _get(holder, "schedule")) and _get(schedule, "zone")
        if zone and zone.value in ("localtime", "posixrules"):
            zone.value = "UTC"
    # In a file that someone wrote, the number is more likely a bonus.
    for sheet in filter(None, (_get(ship, "sheet") for ship in _exported_ships(root))):
        for key, number in _pairs(sheet):
            if key.value in ("maneuverability", "detection") and number.value in _PAST_DIFFICULTY:
                number.value = str(MAX_DIFFICULTY)
            if most := _get(sheet, f"max_{key.value}"):
                most.value = max(most, number, key=_whole).value


def _keep_implied_sheets(root: MappingNode) -> None:
    for ship in _exported_ships(root):
        if (sheet := _get(ship, "sheet")) is None or sheet.tag == NULL:
            is_station = bool((flag := _get(ship, "station")) and flag.value.lower() == "true")
            _take(ship, "sheet")
            _put(ship, "sheet", from_json(json.dumps(implied_sheet(is_station))))


def _keep_open_space(root: MappingNode) -> None:
    """An exported campaign has no terrain until its GM asks for it."""
    rules = _get(root, "rules")
    is_export = any(map(_id, _items(_get(root, "factions"))))
    if is_export and rules and not _get(rules, "terrain"):
        _put(rules, "terrain", ScalarNode("", "false"))


def _exported_ships(root: MappingNode) -> list[Node]:
    """Only an export has ids. An alias is the same node, and is given once."""
    holders = [_get(fleet, "ships") for fleet in _items(_get(root, "fleets"))]
    holders += [_get(root, "wrecks"), _get(root, "templates")]
    ships = (ship for holder in dict.fromkeys(holders) for ship in _items(holder))
    return list(filter(_id, dict.fromkeys(ships)))


def _upgrade_battle(root: MappingNode, battle: Node) -> None:
    for key in _OF_THE_BATTLE:
        _take(battle, key)
    fleets = _items(_get(root, "fleets"))
    ships = {_id(ship): ship for fleet in fleets for ship in _items(_get(fleet, "ships"))}
    _number_ships(battle)
    for entered, (_, combatant) in enumerate(_pairs(_get(battle, "ships"))):
        for key in _OF_THE_SHIP:
            _take(combatant, key)
        _put(combatant, "entered", ScalarNode("", str(entered)))
        _count_losses(combatant)
        # The battle's sheet was the newer of the two.
        if (sheet := _take(combatant, "sheet")) and (ship := ships.get(_id(combatant))):
            _take(ship, "sheet")
            _put(ship, "sheet", sheet)


def _number_ships(battle: Node) -> None:
    """As its boards did: each side's noticed ships, by id."""
    combatants = [combatant for _, combatant in _pairs(_get(battle, "ships"))]
    numbered: Counter[int] = Counter()
    for combatant in sorted(combatants, key=lambda each: _whole(_get(each, "id"))):
        if not (silent := _get(combatant, "silent")) or silent.value != "true":
            numbered[side := _whole(_get(combatant, "side"))] += 1
            _put(combatant, "number", ScalarNode("", str(numbered[side])))


def _count_losses(combatant: Node) -> None:
    if (opening := _take(combatant, "opening")) and (sheet := _get(combatant, "sheet")):
        for node, vital in zip(_items(opening), ("hull", "population", "morale"), strict=False):
            node.value = str(max(0, _whole(node) - _whole(_get(sheet, vital), default=100)))
        _put(combatant, "seen_losses", opening)


def _whole(node: Node | None, default: int = 0) -> int:
    is_whole = isinstance(node, ScalarNode) and re.fullmatch(r"\d{1,18}", node.value)
    return int(node.value) if node and is_whole else default


def _pairs(node: Node | None) -> list[tuple[Node, Node]]:
    pairs: list[tuple[Node, Node]] = node.value if isinstance(node, MappingNode) else []
    return pairs


def _items(node: Node | None) -> Iterator[Node]:
    return iter(node.value if isinstance(node, SequenceNode) else ())


def _get(node: Node, key: str) -> Node | None:
    return next((child for name, child in _pairs(node) if name.value == key), None)


def _id(node: Node) -> str | None:
    return found.value if isinstance(found := _get(node, "id"), ScalarNode) else None


def _take(node: Node, key: str) -> Node | None:
    found, pairs = _get(node, key), _pairs(node)
    pairs[:] = [pair for pair in pairs if pair[0].value != key]
    return found


def _put(node: Node, key: str, child: Node) -> None:
    _pairs(node).append((ScalarNode("", key, child.start_mark), child))
