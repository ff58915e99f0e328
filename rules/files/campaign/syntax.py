"""Between a campaign file's bytes and its entries."""

import json
import re
from typing import Any, ClassVar

import yaml
from pydantic import ValidationError

from rules.errors import Refusal
from rules.files.campaign.problems import FileProblems
from rules.files.campaign.schema import CampaignFile
from rules.model.base import adapter, explain


class _TextLoader(yaml.CSafeLoader):
    """Leaves scalars as text for the schema to convert, so a place called No stays a name."""

    yaml_implicit_resolvers: ClassVar[dict[Any, Any]] = {}  # type: ignore[misc]


_TextLoader.add_implicit_resolver(
    "tag:yaml.org,2002:null", re.compile("^(~|null|)$"), ["~", "n", ""]
)
_TextLoader.add_implicit_resolver("tag:yaml.org,2002:merge", re.compile("^<<$"), ["<"])

MAX_DEPTH = 20
MAX_VALUES = 1_000_000  # With every alias written out.


def _check_size(text: str) -> None:
    values, opened = 0, list[tuple[str | None, int]]()
    anchored: dict[str | None, int] = {}
    for event in yaml.parse(text, _TextLoader):
        values += anchored.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, values))
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = opened.pop()
            anchored[anchor] = values - before
        if len(opened) > MAX_DEPTH:
            raise Refusal(f"The file is nested more than {MAX_DEPTH} levels deep.")
        if values > MAX_VALUES:
            raise Refusal(f"The file holds more than {MAX_VALUES:,} values, counting its aliases.")


def parse(text: str, filename: str) -> CampaignFile:
    try:
        if filename.lower().endswith(".json"):
            tree = json.loads(text)
        else:
            _check_size(text)
            tree = yaml.load(text, _TextLoader)
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise Refusal(
            f"The file is not valid YAML or JSON: {' '.join(str(error).split())}"
        ) from error
    if not isinstance(tree, dict):
        raise Refusal("That is not a campaign file, which has keys such as factions and systems.")
    try:
        file: CampaignFile = adapter(CampaignFile).validate_python(tree)
    except ValidationError as error:
        raise FileProblems(explain(error)) from error
    return file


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
