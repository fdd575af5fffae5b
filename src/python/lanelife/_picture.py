"""A board's picture for notebooks. It needs only Python's own zlib, since libpng is optional."""

import struct
import zlib

import numpy as np

from . import _native
from ._packed import Packed


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png(board: Packed) -> bytes:
    """Live cells are black, on white."""
    (height, width), pixels = _native.draw(board.words, board.shape[1])
    greys = np.frombuffer(pixels, np.uint8).reshape(height, width)
    scanlines = np.pad(greys, ((0, 0), (1, 0)))  # Each starts with its filter: 0 is none.
    return (
        b"\x89PNG\r\n\x1a\n"
        + _chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0))  # 8-bit grey.
        + _chunk(b"IDAT", zlib.compress(scanlines.tobytes()))
        + _chunk(b"IEND", b"")
    )
