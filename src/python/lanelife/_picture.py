"""A board's picture for notebooks. It needs only Python's own zlib, since libpng is optional."""

import struct
import zlib

import numpy as np
from numpy.typing import NDArray

from ._packed import Packed

_ENLARGED_SIDE = 512
_LARGEST_CELL = 16
_LARGEST_SIDE = 1024
_FAINTEST_GREY = 191  # So that one glider on a huge board still shows.


def _shrunk(board: Packed, factor: int) -> NDArray[np.uint8]:
    """A pixel for each square of cells, darker as more are alive. It unpacks a band at a time."""
    height, width = board.shape
    lefts = np.arange(0, width, factor)
    widths = np.minimum(factor, width - lefts)
    rows = []
    for top in range(0, height, factor):
        words = board.words[:, top : top + factor]
        band = board._replace(words=words, shape=(words.shape[1], width)).to_array()
        share = np.add.reduceat(band.sum(axis=0, dtype=np.uint32), lefts) / (widths * len(band))
        rows.append(np.where(share > 0, _FAINTEST_GREY * (1 - share), 255))
    return np.array(rows, np.uint8)


def _greys(board: Packed) -> NDArray[np.uint8]:
    side = max(board.shape)
    if side > _LARGEST_SIDE:
        return _shrunk(board, -(-side // _LARGEST_SIDE))
    scale = min(max(_ENLARGED_SIDE // side, 1), _LARGEST_CELL)
    return np.where(board.to_array(), 0, 255).astype(np.uint8).repeat(scale, 0).repeat(scale, 1)


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png(board: Packed) -> bytes:
    """Live cells are black, on white."""
    greys = _greys(board)
    height, width = greys.shape
    scanlines = np.pad(greys, ((0, 0), (1, 0)))  # Each starts with its filter: 0 is none.
    return (
        b"\x89PNG\r\n\x1a\n"
        + _chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0))  # 8-bit grey.
        + _chunk(b"IDAT", zlib.compress(scanlines.tobytes()))
        + _chunk(b"IEND", b"")
    )
