"""Knowing another game's ship, whose numbers would look like ours and mean something else."""

import re

from rules.errors import Refusal

_OURS = re.compile(r"\b(?:detection|void shields?|turret rating)\b", re.IGNORECASE)
_AC = r"\b(?:AC|(?i:armou?r class))\b"
# A stat block is a game's if it has all of its marks. The first game to match is the one.
_MARKS = {
    "Starfinder": (_AC, r"\bTL\b", r"\b(?:DT|CT|PCU)\b"),
    "Stars Without Number": (_AC, r"\b(?:HP|(?i:hit points))\b", r"(?i)\barmou?r\b(?! class)"),
    "Star Wars": (r"(?i)\b(?:hyperdrive|silhouette)\b", r"(?i)\b(?:consumables|strain)\b"),
    "Traveller": (r"(?i)\b[mj]-drive\b|\bjump[- ]\d", r"(?i)\b(?:d?tons|mcr)\b"),
    "Battlefleet Gothic": (r"(?i)\bhits\b", r"(?i)\bturns\b", r"\d ?cm\b"),
    "d20": (_AC, r"\b(?:HP|(?i:hit points))\b"),
}
_FOUNDRY_IDS = {
    "swnr": "Stars Without Number",
    "sfrpg": "Starfinder",
    "starwarsffg": "Star Wars",
    "sw5e": "Star Wars",
    "twodsix": "Traveller",
    "mgt2e": "Traveller",
}


def check_game(text: str) -> None:
    for game, marks in _MARKS.items():
        if all(re.search(mark, text) for mark in marks) and not _OURS.search(text):
            raise _refusal(f"a {game} ship")


def check_foundry_system(system_id: str) -> None:
    if system_id and not re.search("rogue.?trader|40k|dark.?heresy", system_id, re.IGNORECASE):
        game = _FOUNDRY_IDS.get(system_id)
        raise _refusal(f"a {game} ship" if game else f"from another game, “{system_id}”")


def _refusal(what: str) -> Refusal:
    return Refusal(
        f"That looks to be {what}. Its numbers do not carry over. Import just a name and a "
        "class, as in “Name: Kestrel” and “Class: frigate”, and a template fills the rest."
    )
