"""A file that is far too large is refused before it is built."""

import json

import pytest
import yaml

from rules.errors import Refusal
from rules.files.campaign import syntax

SHIPS = [{"name": "Hull"} for _ in range(1001)]
TREE = {"wrecks": SHIPS, "fleets": [{"ships": SHIPS}, {"Ships": SHIPS}]}


@pytest.mark.parametrize(("dump", "filename"), [(json.dumps, "a.json"), (yaml.dump, "a.yaml")])
def test_ships_are_counted_across_fleets_and_wrecks(dump, filename):
    text = dump(json.loads(json.dumps(TREE)))  # With no aliases.
    with pytest.raises(Refusal, match=r"too many ships\. A campaign holds at most 3,000"):
        syntax.parse(text, filename)


@pytest.mark.parametrize(
    "text",
    [
        f"fleets: [{{ships: [&s {{name: A}}{', *s' * 3000}]}}]",
        f"fleets: [{{ships: &s [{'{name: A}, ' * 100}]}}{', {ships: *s}' * 30}]",
        f"fleets: [&f {{ships: [{'{name: A}, ' * 100}]}}{', *f, {<<: *f}' * 15}]",
    ],
    ids=["ships", "lists", "fleets"],
)
def test_aliases_count_as_what_they_stand_for(text):
    with pytest.raises(Refusal, match="too many ships"):
        syntax.parse(text, "a.yaml")


def test_events_go_by_their_key():
    with pytest.raises(Refusal, match=r"too many events\. A campaign holds at most 500"):
        syntax.parse(json.dumps({"events": [{"text": "A comet"}] * 501}), "a.json")
