"""The functions on cells. None changes its argument, unless that is also its `out`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypedDict, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import (
    MAX_COUNT,
    Edges,
    OnProgress,
    Rules,
    Settings,
    checked_rule,
    checked_settings,
    checked_shape,
    listener,
    whole,
    writable,
)
from ._batch import Batch
from ._board import Board
from ._packed import Packed, allocate, bytes_for, is_board_of_bytes, new_or_out, rule_for
from ._shared import packed_copy

if TYPE_CHECKING:
    from typing_extensions import Unpack

Cells = TypeVar("Cells")
Holder = TypeVar("Holder", Board, Batch)
Out = TypeVar("Out")


class _Options(TypedDict, total=False):
    edges: Edges | None
    threads: int
    kernel: str | None
    max_memory: int | None
    skip_idle: bool
    on_progress: OnProgress | None


@dataclass(frozen=True, eq=False)
class Settled(Generic[Cells]):
    """Generation `transient + period` is the first to equal an earlier one, `transient`.

    For one board both are ints, or None at the limit. For a batch they are int64 arrays, with -1
    at the limit. `cells` are those of generation `transient`, or else of `max_steps`.
    """

    cells: Cells
    transient: Any
    period: Any


class Kernel(NamedTuple):
    name: str
    description: str
    supported: bool  # This build has it, and this CPU can run it.
    reference: bool  # A plain, slow stepper to check the others against.


def kernels() -> list[Kernel]:
    """Every kernel, the fastest first."""
    return [Kernel(*kernel) for kernel in _native.kernels()]


def _settle(
    packed: Packed, max_steps: int, settings: Settings, on_progress: OnProgress | None
) -> tuple[Any, Any]:
    """Works in place, and returns the transient and the period."""
    results = np.empty((2, len(packed.words)), np.int64)
    packed.stepper(settings).settle(whole("max_steps", max_steps), results, listener(on_progress))
    transients, periods = results.reshape(2, *packed.boards)
    if packed.boards:
        return transients, periods
    return (int(transients), int(periods)) if periods > 0 else (None, None)


def _working_copy(cells: ArrayLike, rule: Rules | None, edges: Edges | None, out: Any) -> Packed:
    """A bad `out` is refused now, and not after the work."""
    packed = packed_copy(cells, batch=True).under(rule, edges)
    if out is not None:
        writable(out, packed.shape)
    return packed


def _like(cells: ArrayLike, packed: Packed, out: Any) -> Any:
    """The result, which for a Batch is another unless there is an `out`."""
    return (
        Batch._holding(packed) if isinstance(cells, Batch) and out is None else packed.result(out)
    )


@overload
def step(
    cells: Holder,
    generations: ArrayLike = ...,
    rule: Rules | None = ...,
    *,
    out: None = ...,
    **options: "Unpack[_Options]",
) -> Holder: ...
@overload
def step(
    cells: ArrayLike,
    generations: ArrayLike = ...,
    rule: Rules | None = ...,
    *,
    out: None = ...,
    **options: "Unpack[_Options]",
) -> NDArray[Any]: ...
@overload
def step(
    cells: ArrayLike,
    generations: ArrayLike = ...,
    rule: Rules | None = ...,
    *,
    out: Out,
    **options: "Unpack[_Options]",
) -> Out: ...
def step(
    cells: ArrayLike,
    generations: Any = 1,
    rule: Rules | None = None,
    *,
    edges: Edges | None = None,
    threads: int = 1,
    kernel: str | None = None,
    max_memory: int | None = None,
    skip_idle: bool = True,
    on_progress: OnProgress | None = None,
    out: Any = None,
) -> Any:
    """The cells some generations later, with the same shape and type.

    `cells` is a Board, a Batch, or an array or tensor of shape (..., H, W) in which anything but 0
    is alive. `generations` and `rule` may have a value for each board. The default is B3/S23 on a
    torus, or a Board's or Batch's own rule and edges.
    """
    settings = checked_settings(threads, kernel, max_memory, skip_idle)
    if out is None and is_board_of_bytes(cells):
        spelling = rule_for(cells.shape, checked_rule(rule), edges)
        result = allocate(cells.shape, cells.dtype)
        _native.step_bytes(
            cells,
            result,
            spelling,
            whole("generations", generations),
            settings,
            listener(on_progress),
        )
        return result
    if isinstance(cells, Board) and out is None:
        board = Board(cells, checked_rule(rule), edges=edges)
        board.step(
            generations,
            threads=threads,
            kernel=kernel,
            max_memory=max_memory,
            skip_idle=skip_idle,
            on_progress=on_progress,
        )
        board._kept_stepper = None  # A list of such results should not hold an engine for each.
        return board
    packed = _working_copy(cells, rule, edges, out)
    packed.advance(packed.stepper(settings), generations, on_progress)
    return _like(cells, packed, out)


@overload
def settle(
    cells: Holder,
    max_steps: int = ...,
    rule: Rules | None = ...,
    *,
    out: None = ...,
    **options: "Unpack[_Options]",
) -> Settled[Holder]: ...
@overload
def settle(
    cells: ArrayLike,
    max_steps: int = ...,
    rule: Rules | None = ...,
    *,
    out: None = ...,
    **options: "Unpack[_Options]",
) -> Settled[NDArray[Any]]: ...
@overload
def settle(
    cells: ArrayLike,
    max_steps: int = ...,
    rule: Rules | None = ...,
    *,
    out: Out,
    **options: "Unpack[_Options]",
) -> Settled[Out]: ...
def settle(
    cells: ArrayLike,
    max_steps: int = _native.default_max_steps,
    rule: Rules | None = None,
    *,
    edges: Edges | None = None,
    threads: int = 1,
    kernel: str | None = None,
    max_memory: int | None = None,
    skip_idle: bool = True,
    on_progress: OnProgress | None = None,
    out: Any = None,
) -> Settled[Any]:
    """Runs until a state repeats, if transient + period is at most `max_steps`.

    The other arguments are those of `step`.
    """
    settings = checked_settings(threads, kernel, max_memory, skip_idle)
    if isinstance(cells, Board) and out is None:
        board = Board(cells, checked_rule(rule), edges=edges)
        max_steps = whole("max_steps", max_steps, 0, MAX_COUNT - board.generation)
        transient, period = _settle(board._packed, max_steps, settings, on_progress)
        board._generation += max_steps if transient is None else transient
        return Settled(board, transient, period)
    packed = _working_copy(cells, rule, edges, out)
    transient, period = _settle(packed, max_steps, settings, on_progress)
    return Settled(_like(cells, packed, out), transient, period)


def history(
    cells: ArrayLike,
    count: int | None = None,
    rule: Rules | None = None,
    *,
    every: int = 1,
    max_steps: int = _native.default_max_steps,
    edges: Edges | None = None,
    threads: int = 1,
    kernel: str | None = None,
    max_memory: int | None = None,
    skip_idle: bool = True,
    on_progress: OnProgress | None = None,
    out: Any = None,
) -> Any:
    """Generations 0, `every`, 2 * `every` and so on, along a new first axis.

    There are `count` of them. Without it, they end before the first repeat, or else at
    `max_steps`. `on_progress` hears how many are done. The other arguments are those of `step`.
    """
    every = whole("every", every, 1)
    settings = checked_settings(threads, kernel, max_memory, skip_idle)
    report = listener(on_progress)

    def while_waiting(frames_done: int) -> Callable[[int], None] | None:
        return None if report is None else lambda _: report(frames_done)

    packed = _working_copy(cells, rule, edges, None)
    if count is None:
        if packed.boards:
            raise ValueError("the history of a batch needs a count")
        transient, period = _settle(packed.copy(), max_steps, settings, while_waiting(0))
        last = int(max_steps) if period is None else transient + period - 1
        count = last // every + 1
    shape = (whole("count", count), *packed.shape)
    frames = new_or_out(out, shape, packed.dtype)
    stepper = packed.stepper(settings)
    for number, frame in enumerate(frames):
        if number > 0:
            stepper.step(every, while_waiting(number))
        packed.write_to(frame)
        if report is not None:
            report(number + 1)
    return frames if out is None else out


def neighbours(
    cells: ArrayLike, rule: str | None = None, *, edges: Edges | None = None, out: Any = None
) -> Any:
    """How many of each cell's eight neighbours are alive. Of `rule`, only the suffix matters."""
    packed = _working_copy(cells, rule, edges, None)
    target = new_or_out(out, packed.shape, np.uint8)
    if target.dtype == bool:
        raise TypeError("out must hold numbers up to 8, which bool cannot")
    with bytes_for(target) as counts:
        _native.count_neighbours(packed.words, packed.bounded_rule(), packed.as_batch(counts))
    return target if out is None else out


def soup(
    shape: Sequence[int],
    density: ArrayLike = 0.5,
    seed: int = 0,
    index: int = 0,
    *,
    out: Any = None,
) -> Any:
    """Random `uint8` cells, the same on every machine. `density` may have a value for each board.

    Board i of a batch, counted in reading order, is the soup `index + i`.
    """
    return Packed.soup(checked_shape(shape, batch=True), density, seed, index).result(out)
