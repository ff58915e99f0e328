"""Turning a picture's bands, from top to bottom, into a file."""

import math
import struct
import zlib
from collections.abc import Sequence
from io import BytesIO
from itertools import chain

from PIL import Image

from bot.maps.drawing.canvas import Canvas
from bot.maps.drawing.theme import WIDTH, palette

MAX_PNG_BYTES = 150_000
# A taller picture never fits in those bytes, so it is not tried at full size.
_TALLEST_IN_FULL = 2400
_COLORS = bytes(chain.from_iterable(palette()))
_PALETTE = Image.new("P", (1, 1))
_PALETTE.putpalette(_COLORS)


def png(bands: Sequence[Canvas]) -> bytes:
    """The picture at full size if that is light enough, and otherwise at a phone's width."""
    if sum(band.bounds.height for band in bands) <= _TALLEST_IN_FULL:
        full = _png(indexed(bands), level=1)
        if len(full) <= MAX_PNG_BYTES:
            return full
    return _png(indexed(bands, scale=2), level=4)


def _png(image: Image.Image, level: int) -> bytes:
    """Pillow's encoder keeps every other thread waiting, the event loop's too. zlib does not."""
    rows = image.crop((-1, 0, *image.size)).tobytes()  # Each starts with a 0, for no filter.
    chunks = (
        b"IHDR" + struct.pack(">II5B", *image.size, 8, 3, 0, 0, 0),  # 8 bits into a palette.
        b"PLTE" + _COLORS,
        b"IDAT" + zlib.compress(rows, level),
        b"IEND",
    )
    framed = (struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def gif(images: Sequence[tuple[Image.Image, int]]) -> bytes:
    """A loop of indexed images, each with its milliseconds."""
    (first, *rest), durations = zip(*images, strict=True)
    file = BytesIO()
    # To optimize is to search each image for its colors, but all share one palette.
    first.save(
        file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0, optimize=False
    )
    return file.getvalue()


def indexed(bands: Sequence[Canvas], scale: int = 1) -> Image.Image:
    """The picture in the theme's palette, which packs far faster and smaller than RGB."""
    heights = [math.ceil(band.bounds.height / scale) for band in bands]
    whole = Image.new("P", (WIDTH // scale, sum(heights)))
    whole.putpalette(_COLORS)
    top = 0
    for band, height in zip(bands, heights, strict=True):
        image = band.image.reduce(scale) if scale > 1 else band.image
        whole.paste(image.quantize(palette=_PALETTE, dither=Image.Dither.NONE), (0, top))
        top += height
    return whole
