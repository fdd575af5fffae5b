"""A board that stays packed between calls."""

import copy
import threading
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _native
from ._arguments import MAX_COUNT, Edges, checked_shape, whole
from ._packed import Packed
from ._picture import png


class Provenance(NamedTuple):
    """What a file said besides cells, rule and generation, kept so that saving loses nothing."""

    corner: tuple[int, int] | None = None  # Of an unbounded pattern, as (x, y).
    name: str = ""
    author: str = ""
    comments: tuple[str, ...] = ()


class Board:
    """Cells at one bit each, with their rule, edges and generation.

    `board[y, x]` reads or sets a cell, and `np.asarray(board)` unpacks them all. Boards are equal
    if their cells are. Threads take turns: while one steps a board, others that use its cells wait.
    """

    # Slots keep the lock out of vars(), which is what copies and pickles take.
    __slots__ = ("__dict__", "__weakref__", "_lock", "_stepping")
    _lock: threading.RLock
    _stepping: bool
    _packed: Packed
    _generation = 0
    _provenance = Provenance()

    def __new__(cls, *args: Any, **kwargs: Any) -> "Board":
        board = super().__new__(cls)
        board.__setstate__({})
        return board

    def __init__(
        self, cells: ArrayLike, rule: str | None = None, *, edges: Edges | None = None
    ) -> None:
        """Copies a bool or integer array of shape (H, W), or another board."""
        if isinstance(cells, Board):
            vars(self).update(cells.__getstate__())
            packed = self._packed
        else:
            packed = Packed.from_array(cells, batch=False)._replace(dtype=np.uint8)
        self._packed = packed.under(rule, edges)

    def __getstate__(self) -> dict[str, Any]:
        """Holds a copy of the cells, since pickle reads them after the lock is released."""
        with self._lock:
            return {**vars(self), "_packed": self._packed.copy()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._lock = threading.RLock()
        self._stepping = False
        vars(self).update(state)

    def __deepcopy__(self, memo: dict[int, Any]) -> "Board":
        state = self.__getstate__()
        memo[id(state["_packed"])] = state["_packed"]  # Which is a copy already.
        board = memo[id(self)] = type(self).__new__(type(self))
        vars(board).update(copy.deepcopy(state, memo))
        return board

    def _require_idle(self) -> None:
        """The lock lets its own thread back in, as a signal handler that runs during a step."""
        if self._stepping:
            raise RuntimeError("a Board cannot be changed from inside its own step")

    @classmethod
    def _holding(cls, packed: Packed) -> "Board":
        board = cls.__new__(cls)
        board._packed = packed
        return board

    @classmethod
    def soup(
        cls,
        shape: Sequence[int],
        density: float = 0.5,
        seed: int = 0,
        index: int = 0,
        *,
        rule: str | None = None,
        edges: Edges | None = None,
    ) -> "Board":
        """The cells of `lanelife.soup`, made without taking a byte for each."""
        packed = Packed.soup(checked_shape(shape, batch=False), density, seed, index)
        return cls._holding(packed.under(rule, edges))

    @property
    def shape(self) -> tuple[int, int]:
        height, width = self._packed.shape
        return height, width

    @property
    def rule(self) -> str:
        """The canonical spelling, with the suffix that gives the edges: "B3/S23:T64,64"."""
        return self._packed.rule

    @property
    def generation(self) -> int:
        return self._generation

    @property
    def population(self) -> int:
        with self._lock:
            return _native.count_alive(self._packed.words, self.shape[1])

    def step(self, generations: int = 1, *, threads: int = 1) -> "Board":
        """Advances this board in place, and returns it.

        After Ctrl-C, the cells are exactly those of `generation`.
        """
        with self._lock:
            self._require_idle()
            generations = whole("generations", generations, 0, MAX_COUNT - self._generation)
            stepper = self._packed.stepper(threads)
            try:
                self._stepping = True
                stepper.step(generations)
            finally:
                self._stepping = False
                self._generation += stepper.done
        return self

    def copy(self) -> "Board":
        return copy.deepcopy(self)

    def __copy__(self) -> "Board":
        return self.copy()

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a Board is packed, so an array of it is always a copy")
        packed = self._packed if dtype is None else self._packed._replace(dtype=dtype)
        with self._lock:
            return packed.to_array()

    def _locate(self, cell: tuple[int, int]) -> tuple[tuple[int, int, int], np.uint64]:
        """The index of a cell's word, and its mask."""
        if not isinstance(cell, tuple) or len(cell) != 2:
            raise TypeError("a Board's index is [y, x]; for anything else, use np.asarray(board)")
        height, width = self.shape
        try:
            y = whole("y", cell[0], -height, height - 1) % height
            x = whole("x", cell[1], -width, width - 1) % width
        except ValueError as error:
            raise IndexError(*error.args) from None
        return (0, y, x // 64), np.uint64(1 << x % 64)

    def __getitem__(self, cell: tuple[int, int]) -> bool:
        word, mask = self._locate(cell)
        with self._lock:
            return bool(self._packed.words[word] & mask)

    def __setitem__(self, cell: tuple[int, int], alive: bool | int) -> None:
        word, mask = self._locate(cell)
        with self._lock:
            self._require_idle()
            if alive:
                self._packed.words[word] |= mask
            else:
                self._packed.words[word] &= ~mask

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        first, second = sorted((self, other), key=id)  # One order for all threads: no deadlock.
        with first._lock, second._lock:
            words, others = self._packed.words, other._packed.words
            return self.shape == other.shape and np.array_equal(words, others)

    def __repr__(self) -> str:
        with self._lock:
            return (
                f"<lanelife.Board shape={self.shape} rule={self.rule!r} "
                f"generation={self.generation} population={self.population}>"
            )

    def _repr_png_(self) -> bytes:
        with self._lock:
            return png(self._packed)
