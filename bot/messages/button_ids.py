"""A button's whole meaning lives in its id, so it works after a restart and waits on nothing.

An id is the campaign, then the target's tag and values as JSON: `jz:12:{"travel":[4,7,null]}`.
"""

import json
from collections.abc import Mapping
from typing import Any

from bot.cards.card import Screen, Target
from bot.cards.layout.length import length
from bot.messages.button_tags import TAGS
from rules.errors import Settled
from rules.model.base import adapter

PREFIX = "jz:"
LONGEST = 100  # Discord's limit.

_TAG_OF = {kind: tag for tag, (kind, _) in TAGS.items()}


def encode(campaign: int, target: Target) -> str:
    if length(custom_id := f"{PREFIX}{campaign}:{_ENCODER.encode(target)}") > LONGEST:
        raise ValueError(f"{custom_id} is too long for a button. Refer to things by their ids.")
    return custom_id


def decode(custom_id: str) -> tuple[int, Target]:
    try:
        _, campaign, packed = custom_id.split(":", 2)
        if isinstance(target := json.loads(packed, object_hook=_unpack), Target):
            return int(campaign), target
    except (KeyError, ValueError):
        pass
    raise Settled("That button is from an older version. /status shows what is open.")


def is_screen(custom_id: str) -> bool:
    try:
        return isinstance(decode(custom_id)[1], Screen)
    except Settled:
        return False


def meaning(data: Mapping[str, Any]) -> str:
    """The id behind an interaction. A menu's is in the option that was picked."""
    return str(data.get("values", [data["custom_id"]])[0])


def answers(data: Mapping[str, Any]) -> list[str]:
    return [label["component"].get("value") or "" for label in data["components"]]


def _pack(value: Any) -> dict[str, list[Any]]:
    """A target, or an order within one."""
    kind = type(value)
    if (tag := _TAG_OF.get(kind)) is None:
        raise TypeError(f"{kind.__name__} is on a button, so it needs a line in button_tags.py.")
    return {tag: [getattr(value, name) for name in TAGS[tag][1].split()]}


_ENCODER = json.JSONEncoder(default=_pack, separators=(",", ":"), ensure_ascii=False)


def _unpack(packed: dict[str, list[Any]]) -> Any:
    [(tag, values)] = packed.items()
    kind, names = TAGS[tag]
    return adapter(kind).validate_python(dict(zip(names.split(), values, strict=True)))
