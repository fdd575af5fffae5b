"""One board or a batch, at 64 cells a word, and the way to and from arrays."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _native
from ._arguments import LIFE, Edges, Shape, checked_rule, checked_shape, parse_rule, whole

_EDGE_LETTERS = {"torus": "T", "dead": "P"}
_MEMORY_LIMIT = _native.memory_limit()


def allocate(shape: Shape, dtype: DTypeLike) -> NDArray[Any]:
    """Like np.empty, which may promise more memory than a container has."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    if size > _MEMORY_LIMIT:
        raise MemoryError(f"{size:,} bytes are needed, and there are {_MEMORY_LIMIT:,}")
    return np.empty(shape, dtype)


def _bounds_suffix(shape: Shape, edges: Edges) -> str:
    if edges not in _EDGE_LETTERS:
        raise ValueError(f"edges must be 'torus' or 'dead', not {edges!r}")
    return f":{_EDGE_LETTERS[edges]}{shape[-1]},{shape[-2]}"


class Packed(NamedTuple):
    words: NDArray[np.uint64]  # Board, row, word. Bits past the width are zero.
    shape: Shape  # (H, W) or (N, H, W).
    dtype: DTypeLike  # Of the array that it unpacks to.
    rule: str  # A Golly string, whose suffix holds the edges.

    @staticmethod
    def _blank(shape: Shape, dtype: DTypeLike) -> "Packed":
        """The cells are yet to be written."""
        *boards, height, width = shape
        words = allocate((math.prod(boards), height, (width + 63) // 64), np.uint64)
        words[..., -1] = 0
        return Packed(words, shape, dtype, LIFE + _bounds_suffix(shape, "torus"))

    @staticmethod
    def from_array(cells: ArrayLike, *, batch: bool) -> "Packed":
        array = np.asarray(cells)
        if array.dtype.kind not in "biu":
            raise TypeError(f"cells must be bool or integers, not {array.dtype}")
        packed = Packed._blank(checked_shape(array.shape, batch=batch), array.dtype)
        if array.itemsize != 1 or not array.flags.c_contiguous:
            array = np.not_equal(array, 0, out=allocate(array.shape, bool))
        _native.pack(packed.as_batch(array.view(np.uint8)), packed.words)
        return packed

    @staticmethod
    def soup(shape: Shape, density: float, seed: int, index: int) -> "Packed":
        if not 0 <= density <= 1:
            raise ValueError(f"density must be from 0 to 1, not {density}")
        packed = Packed._blank(shape, np.uint8)
        _native.fill(packed.words, shape[-1], density, whole("seed", seed), whole("index", index))
        return packed

    def as_batch(self, array: NDArray[np.uint8]) -> NDArray[np.uint8]:
        """A view of a contiguous array of this shape, with three dimensions."""
        return array.reshape(len(self.words), *self.shape[-2:])

    def to_array(self) -> NDArray[Any]:
        array = allocate(self.shape, self.dtype)
        self.write_to(array)
        return array

    def write_to(self, array: NDArray[Any]) -> None:
        if array.itemsize == 1 and array.dtype.kind in "biu":
            _native.unpack(self.words, self.as_batch(array.view(np.uint8)))
        else:
            array[...] = self._replace(dtype=np.uint8).to_array()

    def copy(self) -> "Packed":
        return self._replace(words=self.words.copy())

    def under(self, rule: str | None, edges: Edges | None) -> "Packed":
        """The same memory, with another rule or other edges where they are given."""
        if rule is None and edges is None:
            return self
        table, colon, bounds = self.rule.partition(":")
        suffix = colon + bounds if edges is None else _bounds_suffix(self.shape, edges)
        spelling, stated = (table, None) if checked_rule(rule) is None else parse_rule(rule)
        if stated is None:
            return self._replace(rule=spelling + suffix)
        if edges is not None:
            raise ValueError(f"give either edges or a suffix on the rule {rule!r}, not both")
        if stated != self.shape[-2:]:
            raise ValueError(f"the rule {rule!r} is for the shape {stated}, not {self.shape[-2:]}")
        return self._replace(rule=spelling)

    def bounded_rule(self) -> str:
        if parse_rule(self.rule)[1] != self.shape[-2:]:
            raise ValueError(
                "this pattern is from an unbounded world: give it room with "
                "load(path, shape=(H, W))"
            )
        return self.rule

    def stepper(self, threads: int) -> _native.Stepper:
        threads = whole("threads", threads, 0, 2**31 - 1)
        return _native.Stepper(self.words, self.bounded_rule(), threads)
