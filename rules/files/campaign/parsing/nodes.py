"""From YAML or JSON text to one kind of tree, within limits.

The tree is PyYAML's nodes. They keep line numbers and repeated keys, and every scalar is still
text, so a place called No or 1984 stays a name.
"""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, ClassVar

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from rules.errors import Refusal
from rules.model.campaign import LIMITS, TABLES

MAX_DEPTH = 20
MAX_VALUES = 2_000_000  # With every alias written out.
NULL, MERGE = "tag:yaml.org,2002:null", "tag:yaml.org,2002:merge"

_TOO_DEEP = f"The file is nested more than {MAX_DEPTH} levels deep."
_TOO_MANY = f"The file holds more than {MAX_VALUES:,} values, counting its aliases."
_MOST = {TABLES[kind]: most for kind, most in LIMITS.items()}


class _Tally:
    """Refuses a file that is far past a limit before its tree is built, which is the slow part.

    One that is only a little over is read, and is told its exact count with its other problems.
    """

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()

    def add(self, keys: list[str], entries: int = 1) -> None:
        """`keys` lead to the list that has these entries."""
        match [key.casefold() for key in keys]:
            case ["wrecks"] | ["fleets", "ships"]:
                table = "ships"
            case [table] | ["systems", "places" as table] if table in _MOST:
                pass
            case _:
                return
        self._counts[table] += entries
        if self._counts[table] > 2 * (most := _MOST[table]):
            raise Refusal(
                f"The file has over {2 * most:,} {table}, and a campaign holds at most {most:,}."
            )


class _TextLoader(yaml.CSafeLoader):
    yaml_implicit_resolvers: ClassVar[dict[Any, Any]] = {}  # type: ignore[misc]


_TextLoader.add_implicit_resolver(NULL, re.compile("^(~|null|)$"), ["~", "n", ""])
_TextLoader.add_implicit_resolver(MERGE, re.compile("^<<$"), ["<"])


def from_yaml(text: str) -> Node | None:
    try:
        _check_size(text)
        root: Node | None = yaml.compose(text, _TextLoader)
    except yaml.MarkedYAMLError as error:
        raise Refusal(_yaml_fault(error, text)) from None
    except (yaml.YAMLError, UnicodeError):
        raise Refusal("The file has control characters, which YAML does not allow.") from None
    return root


def from_json(text: str) -> Node:
    try:
        tree = json.loads(text, object_pairs_hook=tuple, parse_int=str, parse_float=str)
    except json.JSONDecodeError as error:
        raise Refusal(f"The file is not valid JSON at line {error.lineno}: {error.msg}.") from None
    except RecursionError:
        raise Refusal(_TOO_DEEP) from None
    if text.count(",") > MAX_VALUES:
        raise Refusal(_TOO_MANY)
    _tally_json(tree, [], _Tally())
    return _node(tree, 0)


def _tally_json(given: object, keys: list[str], tally: _Tally) -> None:
    for key, entries in given if isinstance(given, tuple) else ():
        if isinstance(entries, list):
            tally.add([*keys, key], len(entries))
            for entry in () if keys else entries:
                _tally_json(entry, [key], tally)


def line_of(node: Node) -> int | None:
    return node.start_mark.line + 1 if node.start_mark else None


def _node(given: object, depth: int) -> Node:
    if depth > MAX_DEPTH:
        raise Refusal(_TOO_DEEP)
    if isinstance(given, tuple):
        return MappingNode("", [(ScalarNode("", k), _node(v, depth + 1)) for k, v in given])
    if isinstance(given, list):
        return SequenceNode("", [_node(item, depth + 1) for item in given])
    return ScalarNode(NULL, "") if given is None else ScalarNode("", str(given))


def _tallied(events: Iterable[yaml.Event]) -> Iterator[yaml.Event]:
    tally, scalar, depth = _Tally(), "", 0
    keys: list[str] = []  # Of the open lists. Each is the scalar that came just before its list.
    for event in events:
        if isinstance(event, yaml.ScalarEvent):
            scalar = event.value
        elif isinstance(event, yaml.SequenceStartEvent):
            keys.append(scalar)
        elif isinstance(event, yaml.SequenceEndEvent):
            keys.pop()
        elif isinstance(event, yaml.MappingStartEvent):
            if depth == len(keys):
                tally.add(keys)
            depth += 1
        elif isinstance(event, yaml.MappingEndEvent):
            depth -= 1
        yield event


def _check_size(text: str) -> None:
    """Count as the text streams by, since composing a deep file would overflow the C stack."""
    values, opened = 0, list[tuple[str | None, int]]()
    anchored: dict[str | None, int] = {}
    for event in _tallied(yaml.parse(text, _TextLoader)):
        if isinstance(event, yaml.AliasEvent):
            if any(anchor == event.anchor for anchor, _ in opened):
                raise Refusal(f"The alias *{event.anchor} is inside what it stands for.")
            values += anchored.get(event.anchor, 1)
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = opened.pop()
            anchored[anchor] = values - before + 1
        else:
            values += 1
            if isinstance(event, yaml.CollectionStartEvent):
                opened.append((event.anchor, values))
        if len(opened) > MAX_DEPTH:
            raise Refusal(_TOO_DEEP)
        if values > MAX_VALUES:
            raise Refusal(_TOO_MANY)


def _yaml_fault(error: yaml.MarkedYAMLError, text: str) -> str:
    if "nesting depth" in str(error.problem):  # The parser's own limit, met as it looks ahead.
        return _TOO_DEEP
    number = error.problem_mark.line if error.problem_mark else 0
    fault = f"The file is not valid YAML at line {number + 1}: {error.problem}"
    if error.context and error.context_mark and error.context_mark.line != number:
        fault += f" ({error.context}, from line {error.context_mark.line + 1})"
    if "\t" in "".join(text.split("\n")[number : number + 1]):
        return f"{fault}. Indent with spaces, not tabs."
    return f"{fault}. Check the indents, and put quotes around text that has a colon."
