"""Checks of what callers pass, with messages in their terms."""

import functools
import operator
from collections.abc import Callable, Sequence
from typing import Any, Literal, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from . import _native

Edges = Literal["torus", "dead"]
Shape = tuple[int, ...]
Rules = str | Sequence[Any] | NDArray[Any]  # One rule, or one for each board.
Settings = tuple[int, str, int, bool]  # The threads, kernel, max_memory and skip_idle.
OnProgress = Callable[[int], object]

LIFE = "B3/S23"
MAX_COUNT = 2**64 - 1


class Stopped(Exception):  # noqa: N818
    """Not an error: `on_progress` returned False. `done` is the number that it was given."""

    def __init__(self, done: int) -> None:
        super().__init__(done)
        self.done = done

    def __str__(self) -> str:
        return f"on_progress stopped the work at {self.done}"


def whole(name: str, value: SupportsIndex, least: int = 0, most: int = MAX_COUNT) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}") from None
    if not least <= number <= most:
        limit = f"at least {least}" if number < least else f"at most {most}"
        raise ValueError(f"{name} must be {limit}, not {number}")
    return number


def checked_shape(shape: Sequence[int], *, batch: bool) -> Shape:
    wanted = "(H, W), or have leading dimensions as in (N, H, W)" if batch else "(H, W)"
    if not hasattr(shape, "__len__"):
        raise TypeError(f"the shape must be {wanted}, not {shape!r}")
    if len(shape) < 2 or (len(shape) > 2 and not batch):
        raise ValueError(f"the shape must be {wanted}, not {tuple(shape)}")
    *boards, height, width = shape
    return (
        *(whole("the number of boards", count, 0, 2**62) for count in boards),
        whole("the height", height, 1, 2**62),
        whole("the width", width, 1, 2**62),
    )


def checked_rule(rule: object) -> str | None:
    if rule is not None and not isinstance(rule, str):
        raise TypeError(f"rule must be a string such as {LIFE!r}, not {type(rule).__name__}")
    return rule


def checked_settings(
    threads: int, kernel: str | None, max_memory: int | None, skip_idle: bool
) -> Settings:
    if kernel is not None and not isinstance(kernel, str):
        raise TypeError(f"kernel must be a name from kernels(), not {type(kernel).__name__}")
    limit = 0 if max_memory is None else whole("max_memory", max_memory)
    return whole("threads", threads, 0, 2**31 - 1), kernel or "", limit, bool(skip_idle)


def listener(on_progress: OnProgress | None) -> Callable[[int], None] | None:
    """Turns an answer of False into `Stopped`. None, as from `print`, goes on."""
    if on_progress is None:
        return None
    if not callable(on_progress):
        raise TypeError(f"on_progress must be a function, not {type(on_progress).__name__}")

    def report(done: int) -> None:
        answer = on_progress(done)
        if answer is not None and not answer:
            raise Stopped(done)

    return report


def as_array(value: Any) -> NDArray[Any]:
    """With no copy, if it is an array or a tensor of another library."""
    if hasattr(value, "__array__") or not hasattr(value, "__dlpack__"):
        return np.asarray(value)
    return np.from_dlpack(value)


def writable(out: Any, shape: Shape) -> NDArray[Any]:
    """The memory of an `out` argument."""
    try:
        array = out if isinstance(out, np.ndarray) else _native.writable_view(out)
    except TypeError:
        raise TypeError(
            f"out must be a writable array or tensor on the CPU, not this {type(out).__name__}"
        ) from None
    if array.dtype.kind not in "biuf":
        raise TypeError(f"out must hold bools, integers or floats, not {array.dtype}")
    if array.shape != shape:
        raise ValueError(f"out must have the shape {shape}, not {array.shape}")
    if not array.flags.writeable:
        raise ValueError("out is read-only")
    return array


def for_each_board(name: str, values: NDArray[Any], boards: Shape) -> NDArray[Any]:
    """Broadcasts to the leading dimensions of a batch."""
    try:
        return np.broadcast_to(values, boards)
    except ValueError:
        raise ValueError(
            f"{name} must be one for all boards or one for each of {boards}, not {values.shape}"
        ) from None


parse_rule = functools.lru_cache(maxsize=256)(_native.parse_rule)
