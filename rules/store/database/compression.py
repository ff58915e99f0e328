"""A column of JSON that is compressed when long."""

import zlib
from base64 import b64decode, b64encode

from sqlalchemy import Dialect, Text, TypeDecorator

_WORTHWHILE = 1000  # Characters. Most actions are shorter, and take no time here.
_MARK = "z:"  # No JSON starts so.


def packed(text: str) -> str:
    if len(text) < _WORTHWHILE or text.startswith(_MARK):
        return text
    return _MARK + b64encode(zlib.compress(text.encode(), level=3)).decode()


def unpacked(text: str) -> str:
    if not text.startswith(_MARK):
        return text
    try:
        return zlib.decompress(b64decode(text.removeprefix(_MARK))).decode()
    except (ValueError, zlib.error):
        return text  # It then fails as damaged JSON does, and takes no other row with it.


def unpacked_size(text: str) -> int:
    """Roughly, without unpacking it."""
    return len(text) * (10 if text.startswith(_MARK) else 1)


class CompressedJson(TypeDecorator[str]):
    """This works on the event loop, so play packs and unpacks for itself, in a thread."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and packed(value)

    def process_result_value(self, value: str | None, dialect: Dialect) -> str | None:
        return value and unpacked(value)
