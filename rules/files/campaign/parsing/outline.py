"""A file's nodes as plain data, spelt as the schema spells it, and with each value's place."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any, NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from rules.files.campaign.parsing.limits import MAX_DEPTH, Tally
from rules.files.campaign.parsing.nodes import MERGE, NULL, line_of
from rules.files.campaign.schema import CampaignFile
from rules.model.base import adapter
from rules.validation import quoted
from rules.wording import listed

Path = tuple[str | int, ...]
Shape = dict[str, Any]  # A part of the JSON Schema.


class Problem(NamedTuple):
    path: Path
    line: int | None
    cause: str


def hint(typed: str, choices: tuple[str, ...]) -> str:
    """The choice that was probably meant, or else all of them."""
    meant = _misspelt(typed, choices)
    return f" Did you mean {meant}?" if meant else f" Use {listed(choices, 'or')}."


def _misspelt(typed: str, choices: tuple[str, ...]) -> str | None:
    # By edits, since a match on part of a word would take “weak” for “tweaks”.
    scorer = OSA.normalized_similarity
    best = process.extractOne(typed, choices, scorer=scorer, processor=_letters, score_cutoff=0.6)
    return best[0] if best else None


class Outline:
    def __init__(self, root: MappingNode) -> None:
        self.problems: list[Problem] = []
        self.lines: dict[Path, int | None] = {}
        self._tally = Tally()
        self.tree: dict[str, Any] = self._read(root, _schema(), ())

    def _read(self, node: Node, shape: Shape, path: Path) -> Any:
        self.lines[path] = line_of(node)
        forms = list(_forms(shape))
        lists = [form for form in forms if form.get("type") == "array"]
        objects = [form for form in forms if form.get("type") == "object"]
        if isinstance(node, MappingNode) and objects:
            return self._mapping(node, objects, path)
        if isinstance(node, SequenceNode):
            return self._list(node.value, lists[0], path) if lists else []
        if lists and "items" in lists[0]:  # One thing, where there may be several.
            return self._list([node], lists[0], path)
        return _scalar(node, forms) if isinstance(node, ScalarNode) else {}

    def _list(self, nodes: list[Node], shape: Shape, path: Path) -> list[Any]:
        if "items" in shape:
            filled = [node for node in nodes if node.tag != NULL]
            self._tally.add((step for step in path if isinstance(step, str)), len(filled))
            return [self._read(n, shape["items"], (*path, i)) for i, n in enumerate(filled)]
        shapes = dict(enumerate(shape.get("prefixItems", ())))
        return [self._read(n, shapes.get(i, {}), (*path, i)) for i, n in enumerate(nodes)]

    def _mapping(self, node: MappingNode, shapes: list[Shape], path: Path) -> dict[str, Any]:
        pairs = list(self._pairs(node, path, 0))
        given = {_letters(key.value) for key, _ in pairs}
        shape = max(shapes, key=lambda each: len(given & _spellings(_keys(each)).keys()))
        found: dict[str, Any] = {}
        for key, child in pairs:
            if (name := self._key(key, shape, given, path)) is None:
                continue
            inner = shape["properties"][name] if _keys(shape) else shape["additionalProperties"]
            if not _is_empty(child, inner):
                found[name] = self._read(child, inner, (*path, name))
        return found

    def _key(self, key: Node, shape: Shape, given: set[str], path: Path) -> str | None:
        if not (keys := _keys(shape)):
            return str(key.value)
        if known := _spellings(keys).get(_letters(key.value)):
            return str(known)
        advice = hint(key.value, keys)
        self.problems.append(Problem(path, line_of(key), f"{quoted(key.value)} is no key.{advice}"))
        # Reading on with the likely key finds further problems, and makes no false ones.
        likely = _misspelt(key.value, keys)
        return likely if likely and _letters(likely) not in given else None

    def _pairs(self, node: MappingNode, path: Path, depth: int) -> Iterator[tuple[Node, Node]]:
        """Each key once, with its value. A key of its own beats one merged in with `<<`."""
        seen: set[str] = set()
        for key, child in node.value:
            if not isinstance(key, ScalarNode):
                self.problems.append(Problem(path, line_of(key), "a key must be plain text."))
            elif _letters(key.value) in seen:
                cause = f"{quoted(key.value)} is given twice. Is a dash or an indent missing?"
                self.problems.append(Problem(path, line_of(key), cause))
            elif key.tag != MERGE:
                seen.add(_letters(key.value))
                yield key, child
        for source in _merged(node):
            if not isinstance(source, MappingNode) or depth > MAX_DEPTH:
                cause = "<< takes the alias of a set of keys, and only so many in a chain."
                self.problems.append(Problem(path, line_of(source), cause))
                continue
            for key, child in self._pairs(source, path, depth + 1):
                if _letters(key.value) not in seen:
                    seen.add(_letters(key.value))
                    yield key, child


def _merged(node: MappingNode) -> Iterator[Node]:
    for key, child in node.value:
        if key.tag == MERGE:
            yield from child.value if isinstance(child, SequenceNode) else [child]


@cache
def _schema() -> Shape:
    return adapter(CampaignFile).json_schema()


def _forms(shape: Shape) -> Iterator[Shape]:
    """The plain shapes that a value may take, behind any references and unions."""
    if "$ref" in shape:
        yield from _forms(_schema()["$defs"][shape["$ref"].rpartition("/")[2]])
    elif choices := shape.get("anyOf") or shape.get("oneOf"):
        for choice in choices:
            yield from _forms(choice)
    else:
        yield shape


def _keys(shape: Shape) -> tuple[str, ...]:
    return tuple(shape.get("properties", ()))


@lru_cache(maxsize=4096)
def _letters(text: str) -> str:
    """`Max Hull`, `max-hull` and `max_hull` are one word. A leading minus is no gap."""
    return re.sub(r"[\s_]|(?<=\w)-", "", text.casefold())


@cache
def _spellings(choices: tuple[Any, ...]) -> dict[str, Any]:
    return {_letters(str(choice)): choice for choice in choices}


def _is_empty(node: Node, shape: Shape) -> bool:
    """An empty value leaves the default. So does empty text, where text makes no sense."""
    if node.tag == NULL:
        return True
    takes_text = (form.get("type") == "string" and "enum" not in form for form in _forms(shape))
    return node.value == "" and not any(takes_text)


def _scalar(node: ScalarNode, forms: list[Shape]) -> Any:
    if node.tag == NULL:
        return None
    for form in forms:
        if choices := form.get("enum") or ("const" in form and [form["const"]]):
            return _spellings(tuple(choices)).get(_letters(node.value), node.value)
        if "pattern" in form:  # Dice, as in `1D10 + 2`.
            return "".join(node.value.casefold().split())
    return node.value
