"""The functions on cells. None changes its argument."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import MAX_COUNT, Edges, checked_shape, whole
from ._board import Board
from ._packed import Packed, allocate

Cells = TypeVar("Cells", Board, NDArray[Any])


@dataclass(frozen=True, eq=False)
class Settled(Generic[Cells]):
    """Generation `transient + period` is the first to equal an earlier one, `transient`.

    For one board both are ints, or None at the limit. For a batch they are int64 arrays, with -1
    at the limit. `cells` are those of generation `transient`, or else of `max_steps`.
    """

    cells: Cells
    transient: Any
    period: Any


def _working_copy(cells: ArrayLike, rule: str | None, edges: Edges | None) -> Packed:
    if isinstance(cells, Board):
        return Board(cells, rule, edges=edges)._packed
    if isinstance(cells, list | tuple) and any(isinstance(item, Board) for item in cells):
        raise TypeError("a list would lose its boards' rules: use np.stack, and give the rule")
    return Packed.from_array(cells, batch=True).under(rule, edges)


def _settle(packed: Packed, max_steps: int, threads: int) -> tuple[Any, Any]:
    """Works in place, and returns the transient and the period."""
    results = np.empty((2, len(packed.words)), np.int64)
    packed.stepper(threads).settle(whole("max_steps", max_steps), results)
    transients, periods = results
    if len(packed.shape) == 3:
        return transients, periods
    return (int(transients[0]), int(periods[0])) if periods[0] > 0 else (None, None)


@overload
def step(
    cells: Board,
    generations: int = ...,
    rule: str | None = ...,
    *,
    edges: Edges | None = ...,
    threads: int = ...,
) -> Board: ...
@overload
def step(
    cells: ArrayLike,
    generations: int = ...,
    rule: str | None = ...,
    *,
    edges: Edges | None = ...,
    threads: int = ...,
) -> NDArray[Any]: ...
def step(
    cells: ArrayLike,
    generations: int = 1,
    rule: str | None = None,
    *,
    edges: Edges | None = None,
    threads: int = 1,
) -> Board | NDArray[Any]:
    """The cells some generations later, with the same shape and type.

    `cells` is a Board, or a bool or integer array of shape (H, W) or (N, H, W) in which anything
    but 0 is alive. The default is B3/S23 on a torus, or a Board's own rule and edges. `threads=0`
    uses every core.
    """
    if isinstance(cells, Board):
        return Board(cells, rule, edges=edges).step(generations, threads=threads)
    packed = _working_copy(cells, rule, edges)
    packed.stepper(threads).step(whole("generations", generations))
    return packed.to_array()


@overload
def settle(
    cells: Board,
    max_steps: int = ...,
    rule: str | None = ...,
    *,
    edges: Edges | None = ...,
    threads: int = ...,
) -> Settled[Board]: ...
@overload
def settle(
    cells: ArrayLike,
    max_steps: int = ...,
    rule: str | None = ...,
    *,
    edges: Edges | None = ...,
    threads: int = ...,
) -> Settled[NDArray[Any]]: ...
def settle(
    cells: ArrayLike,
    max_steps: int = _native.default_max_steps,
    rule: str | None = None,
    *,
    edges: Edges | None = None,
    threads: int = 1,
) -> Settled[Board] | Settled[NDArray[Any]]:
    """Runs until a state repeats, if transient + period is at most `max_steps`.

    The other arguments are those of `step`.
    """
    if isinstance(cells, Board):
        board = Board(cells, rule, edges=edges)
        max_steps = whole("max_steps", max_steps, 0, MAX_COUNT - board.generation)
        transient, period = _settle(board._packed, max_steps, threads)
        board._generation += max_steps if transient is None else transient
        return Settled(board, transient, period)
    packed = _working_copy(cells, rule, edges)
    transient, period = _settle(packed, max_steps, threads)
    return Settled(packed.to_array(), transient, period)


def history(
    cells: ArrayLike,
    count: int | None = None,
    rule: str | None = None,
    *,
    every: int = 1,
    max_steps: int = _native.default_max_steps,
    edges: Edges | None = None,
    threads: int = 1,
) -> NDArray[Any]:
    """Generations 0, `every`, 2 * `every` and so on, along a new first axis.

    There are `count` of them. Without it, they end before the first repeat, or else at
    `max_steps`. The other arguments are those of `step`.
    """
    every = whole("every", every, 1)
    packed = _working_copy(cells, rule, edges)
    if count is None:
        if len(packed.shape) == 3:
            raise ValueError("the history of a batch needs a count")
        transient, period = _settle(packed.copy(), max_steps, threads)
        last = int(max_steps) if period is None else transient + period - 1
        count = last // every + 1
    frames = allocate((whole("count", count), *packed.shape), packed.dtype)
    stepper = packed.stepper(threads)
    for number, frame in enumerate(frames):
        if number > 0:
            stepper.step(every)
        packed.write_to(frame)
    return frames


def neighbours(
    cells: ArrayLike, rule: str | None = None, *, edges: Edges | None = None
) -> NDArray[np.uint8]:
    """How many of each cell's eight neighbours are alive. Of `rule`, only the suffix matters."""
    packed = _working_copy(cells, rule, edges)
    counts = allocate(packed.shape, np.uint8)
    _native.count_neighbours(packed.words, packed.bounded_rule(), packed.as_batch(counts))
    return counts


def soup(
    shape: Sequence[int], density: float = 0.5, seed: int = 0, index: int = 0
) -> NDArray[np.uint8]:
    """Random cells, the same on every machine. Board i of a batch is the soup `index + i`."""
    return Packed.soup(checked_shape(shape, batch=True), density, seed, index).to_array()
