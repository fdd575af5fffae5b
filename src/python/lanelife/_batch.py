"""Many boards that stay packed between calls."""

import contextlib
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import Edges, OnProgress, Rules, Shape, as_array, checked_shape
from ._board import Board
from ._packed import Packed
from ._shared import SharedPacked, packed_copy

_ROWS_AND_WORDS = (slice(None), slice(None))


class Batch(SharedPacked):
    """Boards of one size at one bit a cell, with one rule or one for each board.

    An index chooses boards, as it would among the leading dimensions of an array. Reading gives a
    copy of them, and assigning resets them. Threads take turns, as they do with a `Board`.
    """

    __slots__ = ()

    def __init__(
        self, cells: ArrayLike, rule: Rules | None = None, *, edges: Edges | None = None
    ) -> None:
        """Copies an array of shape (..., H, W), or another batch."""
        self._packed = packed_copy(cells, batch=True)._replace(dtype=np.uint8).under(rule, edges)

    @classmethod
    def soup(
        cls,
        shape: Sequence[int],
        density: ArrayLike = 0.5,
        seed: int = 0,
        index: int = 0,
        *,
        rule: Rules | None = None,
        edges: Edges | None = None,
    ) -> "Batch":
        """The cells of `lanelife.soup`, made without taking a byte for each."""
        packed = Packed.soup(checked_shape(shape, batch=True), density, seed, index)
        return cls._holding(packed.under(rule, edges))

    @property
    def shape(self) -> Shape:
        return self._packed.shape

    @property
    def rule(self) -> Any:
        """The canonical spelling with its suffix, or an array of them with one for each board."""
        rule, own_rules = self._packed.rule, self._packed.own_rules
        return rule if own_rules is None else own_rules + "".join(rule.partition(":")[1:])

    @property
    def population(self) -> NDArray[np.int64]:
        """Of each board."""
        counts = np.empty(len(self._packed.words), np.int64)
        with self._lock:
            _native.count_each(self._packed.words, self.shape[-1], counts)
        return counts.reshape(self._packed.boards)

    @property
    def words(self) -> NDArray[np.uint64]:
        """The batch's own memory: cell [..., y, x] is bit x % 64 of word [..., y, x // 64].

        It may be written to, but bits past the width must stay zero.
        """
        return self._packed.shaped_words()

    def step(
        self,
        generations: ArrayLike = 1,
        *,
        threads: int = 1,
        kernel: str | None = None,
        max_memory: int | None = None,
        skip_idle: bool = True,
        on_progress: OnProgress | None = None,
    ) -> "Batch":
        """Advances in place, by one count or by one for each board, and returns the batch.

        After Ctrl-C or `Stopped`, each board is whole at some generation of its own.
        """
        with self._changing():
            stepper = self._stepper(threads, kernel, max_memory, skip_idle)
            self._packed.advance(stepper, generations, on_progress)
        return self

    def __len__(self) -> int:
        if not self._packed.boards:
            raise TypeError("this Batch is one board, with no leading dimension")
        return self.shape[0]

    def __iter__(self) -> Iterator["Batch | Board"]:
        return (self[i] for i in range(len(self)))

    def _choose(self, index: Any) -> tuple[tuple[Any, ...], Shape]:
        """An index of the leading dimensions as a tuple, and the shape that it chooses."""
        parts = index if isinstance(index, tuple) else (index,)
        parts = tuple(as_array(part) if hasattr(part, "__dlpack__") else part for part in parts)
        return parts, np.shape(np.broadcast_to(False, self._packed.boards)[parts])

    def __getitem__(self, index: Any) -> Any:
        """A `Board` if no leading dimension is left, and otherwise a `Batch`."""
        chosen, boards = self._choose(index)
        packed = self._packed
        with self._lock:
            words = self.words[chosen + _ROWS_AND_WORDS].copy().reshape(-1, *packed.words.shape[1:])
        packed = packed._replace(words=words, shape=boards + self.shape[-2:])
        if packed.own_rules is not None:
            packed = packed.under(np.asarray(packed.own_rules[chosen], object)[()], None)
        return Batch._holding(packed) if boards else Board._holding(packed)

    def _words_of(self, cells: Any, boards: Shape) -> NDArray[np.uint64]:
        """Boards of this size, or one number for every cell, broadcast to `boards`."""
        if isinstance(cells, int | float | np.generic):
            cells = np.full(self.shape[-2:], cells)
        packed = packed_copy(cells, batch=True)
        if packed.shape[-2:] == self.shape[-2:]:
            with contextlib.suppress(ValueError):
                return np.broadcast_to(packed.shaped_words(), boards + packed.words.shape[1:])
        raise ValueError(f"the shape {packed.shape} does not fit {boards + self.shape[-2:]}")

    def __setitem__(self, index: Any, cells: ArrayLike) -> None:
        """The boards keep their rules."""
        chosen, boards = self._choose(index)
        words = self._words_of(cells, boards)
        with self._lock:
            self._require_idle()
            self.words[chosen + _ROWS_AND_WORDS] = words

    def _combine(self, operator: np.ufunc, other: ArrayLike, *, inverted: bool = False) -> "Batch":
        words = self._words_of(other, self._packed.boards)  # First: one lock is held at a time.
        with self._lock:
            self._require_idle()
            operator(self.words, ~words if inverted else words, out=self.words)
        return self

    def __iand__(self, other: ArrayLike) -> "Batch":
        return self._combine(np.bitwise_and, other)

    def __ior__(self, other: ArrayLike) -> "Batch":
        return self._combine(np.bitwise_or, other)

    def __ixor__(self, other: ArrayLike) -> "Batch":
        return self._combine(np.bitwise_xor, other)

    def __isub__(self, other: ArrayLike) -> "Batch":
        """And-not."""
        return self._combine(np.bitwise_and, other, inverted=True)

    def __and__(self, other: ArrayLike) -> "Batch":
        return self.copy().__iand__(other)

    def __or__(self, other: ArrayLike) -> "Batch":
        return self.copy().__ior__(other)

    def __xor__(self, other: ArrayLike) -> "Batch":
        return self.copy().__ixor__(other)

    def __sub__(self, other: ArrayLike) -> "Batch":
        return self.copy().__isub__(other)

    __rand__, __ror__, __rxor__ = __and__, __or__, __xor__

    def __invert__(self) -> "Batch":
        return self ^ 1

    def __eq__(self, other: object) -> bool:
        """Of the shapes and the cells alone."""
        if not isinstance(other, Batch):
            return NotImplemented
        return self.shape == other.shape and not (self ^ other).words.any()

    def __repr__(self) -> str:
        rule = repr(self.rule) if self._packed.own_rules is None else "one for each board"
        return f"<lanelife.Batch shape={self.shape} rule={rule}>"
