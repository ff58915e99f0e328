"""From YAML or JSON text to one kind of tree, within limits.

The tree is PyYAML's nodes. They keep line numbers and repeated keys, and every scalar is still
text, so a place called No or 1984 stays a name.
"""

import json
import re
from typing import Any, ClassVar

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from rules.errors import Refusal
from rules.files.campaign.parsing import limits

NULL, MERGE = "tag:yaml.org,2002:null", "tag:yaml.org,2002:merge"


class _TextLoader(yaml.CSafeLoader):
    yaml_implicit_resolvers: ClassVar[dict[Any, Any]] = {}  # type: ignore[misc]


_TextLoader.add_implicit_resolver(NULL, re.compile("^(~|null|)$"), ["~", "n", ""])
_TextLoader.add_implicit_resolver(MERGE, re.compile("^<<$"), ["<"])


def from_yaml(text: str) -> Node | None:
    try:
        limits.check_yaml(yaml.parse(text, _TextLoader))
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
        raise Refusal(limits.TOO_DEEP) from None
    if text.count(",") > limits.MAX_VALUES:
        raise Refusal(limits.TOO_MANY)
    limits.check_json(tree)
    return _node(tree, 0)


def line_of(node: Node) -> int | None:
    return node.start_mark.line + 1 if node.start_mark else None


def _node(given: object, depth: int) -> Node:
    if depth > limits.MAX_DEPTH:
        raise Refusal(limits.TOO_DEEP)
    if isinstance(given, tuple):
        return MappingNode("", [(ScalarNode("", k), _node(v, depth + 1)) for k, v in given])
    if isinstance(given, list):
        return SequenceNode("", [_node(item, depth + 1) for item in given])
    return ScalarNode(NULL, "") if given is None else ScalarNode("", str(given))


def _yaml_fault(error: yaml.MarkedYAMLError, text: str) -> str:
    if "nesting depth" in str(error.problem):  # The parser's own limit, met as it looks ahead.
        return limits.TOO_DEEP
    number = error.problem_mark.line if error.problem_mark else 0
    fault = f"The file is not valid YAML at line {number + 1}: {error.problem}"
    if error.context and error.context_mark and error.context_mark.line != number:
        fault += f" ({error.context}, from line {error.context_mark.line + 1})"
    if "\t" in "".join(text.split("\n")[number : number + 1]):
        return f"{fault}. Indent with spaces, not tabs."
    return f"{fault}. Check the indents, and put quotes around text that has a colon."
