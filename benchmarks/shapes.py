"""Campaign files that are legal but crowded or far-flung. Each grows with one number."""

import json
from itertools import pairwise
from typing import Any

from rules.files.attachments import zipped
from rules.files.campaign.archive import GAME, LOG

Tree = dict[str, Any]
File = tuple[str, bytes]

FLAGSHIP = "Flagship"  # The captain's fleet, which lies apart from any crowd.
_ON_THE_LEG = {"at": "Hub", "toward": "Rim", "covered": 100}


def _fleets(number: int, faction: str, **facts: Any) -> list[Tree]:
    names = (f"{faction} {n}" for n in range(number))
    return [
        {"name": name, "faction": faction, "at": "Hub", "ships": [{"name": f"{name} hull"}]} | facts
        for name in names
    ]


def _tree(captain: int, *fleets: Tree) -> Tree:
    flagship = _fleets(1, "Varro", name=FLAGSHIP, at="Port", captains=[str(captain)])
    flagship[0]["ships"] = [{"name": "Flag hull", "stores": 9}]
    places = [{"name": "Port", "faction": "Varro", "spaceport": True}]
    return {
        "name": "Crowd",
        "factions": [
            {"name": "Varro", "player": True},
            {"name": "Maw", "hostile": ["Varro", "Haulers"]},
            {"name": "Haulers"},
        ],
        "systems": [
            {
                "name": "Cinder",
                "places": [*places, {"name": "Hub"}, {"name": "Rim"}],
                "distances": [["Port", "Hub", 1], ["Hub", "Rim", 200]],
            }
        ],
        "fleets": [*flagship, *fleets],
    }


def _file(tree: Tree) -> File:
    return "crowd.json", json.dumps(tree).encode()


def hunters_on_a_leg(n: int, captain: int) -> File:
    hunters = _fleets(n // 2, "Maw", stance="attack", **_ON_THE_LEG)
    return _file(_tree(captain, *hunters, *_fleets(n // 2, "Haulers", **_ON_THE_LEG)))


def enemies_at_a_place(n: int, captain: int) -> File:
    own = _fleets(n // 2, "Varro", captains=[str(captain)])
    return _file(_tree(captain, *own, *_fleets(n // 2, "Maw")))


def encounters_on_a_leg(n: int, captain: int) -> File:
    """Each hunter that catches a player's fleet opens a standoff of its own."""
    own = _fleets(n // 2, "Varro", captains=[str(captain)], **_ON_THE_LEG)
    return _file(_tree(captain, *own, *_fleets(n // 2, "Maw", stance="attack", **_ON_THE_LEG)))


def far_places(n: int, captain: int) -> File:
    """A chain of places 200 weeks apart, with a d100 and the worst navigator."""
    tree, names = _tree(captain), [f"Stop {number}" for number in range(n)]
    [system] = tree["systems"]
    system["places"] += [{"name": name} for name in names]
    system["distances"] += [[*leg, 200] for leg in pairwise(["Rim", *names])]
    tree["fleets"][0]["navigate"] = -10
    return _file(tree | {"rules": {"test": "d100"}})


def npcs_under_way(n: int, captain: int) -> File:
    return _file(_tree(captain, *_fleets(n, "Haulers", course={"to": "Rim"})))


def arrivals(n: int, captain: int) -> File:
    bound = {"course": {"to": "Port"}, "navigate": 10}
    own = _fleets(n // 2, "Varro", captains=[str(captain)], **bound)
    return _file(_tree(captain, *own, *_fleets(n // 2, "Haulers", **bound)))


def rival_factions(n: int, captain: int) -> File:
    names = [f"House {number}" for number in range(n)]
    tree = _tree(captain, *(fleet for name in names for fleet in _fleets(10, name, at="Port")))
    tree["factions"] += [{"name": name, "player": True} for name in names]
    return _file(tree)


def wargame(n: int, captain: int) -> File:
    """Rivals that are all under way, each of which is then given a player and a home."""
    names, bound = [f"House {number}" for number in range(n)], {"course": {"to": "Rim"}}
    tree = _tree(captain, *(fleet for name in names for fleet in _fleets(3, name, **bound)))
    tree["factions"] += [{"name": name, "player": True} for name in names]
    for far, fleet in enumerate(tree["fleets"][1:]):
        fleet |= _ON_THE_LEG | {"covered": 1 + far // 3 * 2}
    return _file(tree)


def wrecks(n: int, captain: int) -> File:
    hulk = {"at": "Port", "condition": "salvage", "manifest": [{"name": "Plate"}]}
    return _file(_tree(captain) | {"wrecks": [{"name": f"Hulk {k}"} | hulk for k in range(n)]})


def full_holds(n: int, captain: int) -> File:
    tree, manifest = _tree(captain), [{"name": f"Crate {number}"} for number in range(200)]
    tree["fleets"][0]["ships"] = [{"name": f"Barge {k}", "manifest": manifest} for k in range(n)]
    return _file(tree)


def long_log(n: int, captain: int) -> File:
    lines = (json.dumps({"text": f"Line {k} of the voyage", "public": True}) for k in range(n))
    return zipped("campaign.zip", {GAME: _file(_tree(captain))[1], LOG: "\n".join(lines).encode()})


def too_many_ships(n: int) -> str:
    """As YAML. This one is not legal."""
    ships = "".join(f"      - {{name: Hull {k}, battle: 1}}\n" for k in range(n))
    return f"fleets:\n  - name: Armada\n    faction: Maw\n    at: Hub\n    ships:\n{ships}"
