"""Between a campaign file's text and its entries."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import yaml
from pydantic import ValidationError
from pydantic_core import ErrorDetails

from rules.errors import Refusal
from rules.files.campaign.parsing import nodes
from rules.files.campaign.parsing.format_1 import upgrade
from rules.files.campaign.parsing.outline import Outline, Path, Problem, hint
from rules.files.campaign.problems import FileProblems
from rules.files.campaign.schema import CampaignFile
from rules.files.text import unfenced
from rules.model.base import adapter
from rules.names import MAX_NAME, tidy
from rules.validation import cause_of, quoted

_PRUNINGS = 5


class Parsed(NamedTuple):
    file: CampaignFile | None  # With problems, what is left when their values are taken out.
    problems: list[str]


def parse(text: str, filename: str) -> CampaignFile:
    file, problems = parse_leniently(text, filename)
    if problems or file is None:
        raise FileProblems(problems)
    return file


def parse_leniently(text: str, filename: str) -> Parsed:
    text = unfenced(text).replace("\xa0", " ")  # Copying from a web page gives no-break spaces.
    root = nodes.from_json(text) if filename.lower().endswith(".json") else nodes.from_yaml(text)
    if not isinstance(root, yaml.MappingNode) or not root.value:
        raise Refusal("That is not a campaign file, which has keys such as factions and systems.")
    upgrade(root)
    outline = Outline(root)
    file, faults = _validated(outline)
    found = sorted(dict.fromkeys(outline.problems + faults), key=lambda each: each.line or 0)
    problems = [_told(problem, outline.tree) for problem in found]
    for _ in range(_PRUNINGS):
        if file is None:
            _prune(outline.tree, [fault.path for fault in faults])
            file, faults = _validated(outline)
    return Parsed(file, problems)


def _validated(outline: Outline) -> tuple[CampaignFile | None, list[Problem]]:
    try:
        return adapter(CampaignFile).validate_python(outline.tree), []
    except ValidationError as error:
        details = error.errors(include_url=False)
    located = [(_path(outline.tree, detail), detail) for detail in details]
    # A bad value also fails whatever holds it or is worked out from it, which says nothing new.
    holders = {path[:end] for path, _ in located for end in range(len(path))}
    faults = {
        (path, _missing(detail)): Problem(path, outline.lines.get(path), _cause(detail))
        for path, detail in located
        if path not in holders or _missing(detail)
    }
    return None, list(faults.values())


def _missing(detail: ErrorDetails) -> str:
    """What an error finds missing, if it is of that kind."""
    if not detail["type"].startswith("missing"):
        return ""
    return last if isinstance(last := detail["loc"][-1], str) else "an entry of this list"


def _path(tree: Any, detail: ErrorDetails) -> Path:
    """The steps of an error's place that are in the file. Others name a union's members."""
    path: list[str | int] = []
    for step in detail["loc"]:
        is_key = isinstance(tree, dict) and step in tree
        if is_key or (isinstance(tree, list) and step in range(len(tree))):
            path.append(step)
            tree = tree[step]
    return tuple(path)


def _cause(detail: ErrorDetails) -> str:
    kind, given = detail["type"], detail["input"]
    subject = quoted(given) if isinstance(given, str) else "this"
    if missing := _missing(detail):
        return f"{missing} is missing."
    if kind in ("enum", "literal_error"):
        choices = re.split(", | or ", detail["ctx"]["expected"].replace("'", ""))
        return f"{subject} is not a choice.{hint(str(given), tuple(choices))}"
    if kind == "less_than_equal" and detail["loc"][-1] in ("maneuverability", "detection"):
        most = f"a difficulty is {detail['ctx']['le']} at most"
        return f'{most}. For a bonus from the d100 game, write "+{given}".'
    if kind == "too_long":
        return f"this list can have {detail['ctx']['max_length']:,} entries at most."
    return cause_of(detail)


def _told(problem: Problem, tree: Any) -> str:
    line = f"line {problem.line}" if problem.line else ""
    place = ", ".join(filter(None, (line, " > ".join(_labels(problem.path, tree)))))
    return f"{place or 'at the top'}: {problem.cause}"


def _labels(path: Path, tree: Any) -> Iterator[str]:
    """An entry of a list goes by its name, or else by its number."""
    for step in path:
        tree = tree[step]
        name = tree.get("name") if isinstance(tree, dict) else None
        if isinstance(step, int):
            yield (isinstance(name, str) and tidy(name)[:MAX_NAME]) or f"entry {step + 1}"
        else:
            yield tidy(step)[:MAX_NAME]


def _prune(tree: Any, paths: list[Path]) -> None:
    # From the end, so that taking one entry out of a list moves none that is still to go.
    for *steps, last in sorted(set(filter(None, paths)), reverse=True):
        holder = tree
        for step in steps:
            holder = holder[step]
        del holder[last]


def dump(file: CampaignFile) -> bytes:
    tree = adapter(CampaignFile).dump_python(file, mode="json", by_alias=True, exclude_none=True)
    text: bytes = yaml.dump(
        tree,
        Dumper=yaml.CSafeDumper,
        encoding="utf-8",
        allow_unicode=True,
        sort_keys=False,
        default_flow_style=None,
        width=100,
    )
    return text
