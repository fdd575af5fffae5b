"""A board that stays packed between calls."""

import re
from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import MAX_COUNT, Edges, OnProgress, checked_shape, listener, parse_rule, whole
from ._packed import Packed
from ._picture import png
from ._shared import SharedPacked, packed_copy


class Provenance(NamedTuple):
    """What a file said besides cells, rule and generation, kept so that saving loses nothing."""

    corner: tuple[int, int] | None = None  # Of an unbounded pattern, as (x, y).
    name: str = ""
    author: str = ""
    comments: tuple[str, ...] = ()


class Board(SharedPacked):
    """Cells at one bit each, with their rule, edges and generation.

    `board[y, x]` reads or sets a cell, and `np.asarray(board)` unpacks them all. Boards are equal
    if their cells are. Threads take turns: while one steps a board, others that use its cells wait.
    """

    __slots__ = ()
    _generation = 0
    _provenance = Provenance()

    def __init__(
        self, cells: ArrayLike, rule: str | None = None, *, edges: Edges | None = None
    ) -> None:
        """Copies an array of shape (H, W), or another board."""
        if isinstance(cells, Board):
            vars(self).update(cells.__getstate__())
            packed = self._packed
        else:
            packed = packed_copy(cells, batch=False)._replace(dtype=np.uint8)
        self._packed = packed.under(rule, edges)

    def __getstate__(self) -> dict[str, Any]:
        with self._lock:
            return {**super().__getstate__(), "_generation": self.generation}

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
        kept = self._kept_stepper
        return self._generation + (kept[2].done if kept and self._stepping else 0)

    @property
    def population(self) -> int:
        with self._lock:
            return _native.count_alive(self._packed.words, self.shape[1])

    def step(
        self,
        generations: int = 1,
        *,
        threads: int = 1,
        kernel: str | None = None,
        max_memory: int | None = None,
        skip_idle: bool = True,
        on_progress: OnProgress | None = None,
    ) -> "Board":
        """Advances this board in place, and returns it.

        After Ctrl-C or `Stopped`, the cells are exactly those of `generation`.
        """
        with self._lock:  # Not _changing(), which takes as long as a small board's step.
            self._require_idle()
            generations = whole("generations", generations, 0, MAX_COUNT - self._generation)
            report = listener(on_progress)
            stepper = self._stepper(threads, kernel, max_memory, skip_idle)
            try:
                self._stepping = True
                stepper.step(generations, report)
            finally:
                self._stepping = False
                self._generation += stepper.take_done()
        return self

    def _moved(
        self,
        transform: Callable[..., tuple[NDArray[np.uint64], int]],
        *arguments: Any,
        transposes: bool = False,
    ) -> "Board":
        with self._lock:
            words, width = transform(self._packed.words, self.shape[1], *arguments)
            rule = self.rule
            if transposes:  # Each side of the suffix keeps its marks.
                rule = parse_rule(re.sub(r":(.)(.*),(.*)", r":\1\3,\2", rule))[0]
            board = self._holding(Packed(words, (words.shape[1], width), np.uint8, rule))
            board._generation, board._provenance = self.generation, self._provenance
            return board

    def flipped(self, flip: Literal["left_right", "top_bottom"]) -> "Board":
        """A mirror image, in which those two sides have changed places."""
        if flip not in ("left_right", "top_bottom"):
            raise ValueError(f"flip must be 'left_right' or 'top_bottom', not {flip!r}")
        return self._moved(_native.flipped, flip == "left_right")

    def transposed(self) -> "Board":
        return self._moved(_native.transposed, transposes=True)

    def turned(self, quarter_turns: int = 1) -> "Board":
        """Clockwise, which is the other way from `np.rot90`."""
        turns = whole("quarter_turns", quarter_turns, -MAX_COUNT) % 4
        return self._moved(_native.turned, turns, transposes=turns % 2 == 1)

    def rolled(self, x: int, y: int) -> "Board":
        """A cyclic shift that brings cell (x, y) to the top left: the other way from `np.roll`."""
        height, width = self.shape
        offset = whole("x", x, -MAX_COUNT) % width, whole("y", y, -MAX_COUNT) % height
        return self._moved(_native.rolled, offset)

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
