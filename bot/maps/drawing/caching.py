"""Keeping small pictures that are slow to make, in little memory."""

from collections.abc import Callable
from threading import Lock
from typing import ParamSpec

from cachetools import LRUCache, cached
from PIL import Image

P = ParamSpec("P")

_OVERHEAD = 1000  # Bytes, for an image's objects and its key.


def cached_images(
    megabytes: int,
) -> Callable[[Callable[P, Image.Image]], Callable[P, Image.Image]]:
    """Like `lru_cache`, for images whose sizes differ too much to be counted."""
    return cached(LRUCache(megabytes * 1_000_000, _size), lock=Lock())


def _size(image: Image.Image) -> int:
    return image.width * image.height * len(image.mode) + _OVERHEAD
