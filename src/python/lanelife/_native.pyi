from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

# Arrays are C-contiguous. A `rule` is a Golly string, whose suffix gives the size and the edges.
_Words: TypeAlias = NDArray[np.uint64]  # Board, row, word.
_Bytes: TypeAlias = NDArray[np.uint8]  # Board, row, column.
# The rule, the (x, y) of the top left cell, the generation, name, author and comments.
_Header: TypeAlias = tuple[str, tuple[int, int], int, str, str, list[str]]

version: str
default_max_steps: int

def memory_limit() -> int: ...
def parse_rule(text: str, /) -> tuple[str, tuple[int, int] | None]:
    """The canonical spelling, and the shape that the suffix gives."""

def draw(words: _Words, width: int, /) -> tuple[tuple[int, int], bytes]:
    """The (H, W) of a board's picture, which is at most 1024 a side, and a grey for each pixel."""

def pack(cells: _Bytes, words: _Words, /) -> None: ...
def unpack(words: _Words, cells: _Bytes, /) -> None: ...
def fill(words: _Words, width: int, density: float, seed: int, index: int, /) -> None: ...
def count_alive(words: _Words, width: int, /) -> int: ...
def count_neighbours(words: _Words, rule: str, counts: _Bytes, /) -> None: ...
def load(
    path: bytes,
    shape: tuple[int, ...] | None,
    rule: str | None,
    input_format: str | None,
    live_symbols: str | None,
    invert: bool | None,
    cell_pixels: int | None,
) -> tuple[_Words, int, _Header, list[str]]:
    """The cells, their width, the header and any warnings."""

def save(path: bytes, words: _Words, width: int, header: _Header, /) -> list[str]:
    """Returns any warnings."""

class Stepper:
    """Changes `words` in place."""

    def __init__(self, words: _Words, rule: str, threads: int, /) -> None: ...
    def step(self, generations: int, /) -> None: ...
    def settle(self, max_steps: int, results: NDArray[np.int64], /) -> None:
        """Writes a row of transients and a row of periods, with -1 at the limit."""

    @property
    def done(self) -> int:
        """How far `step` took a single board, even if it raised."""
