"""A running world, bounded or not."""

import copy
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import (
    LIFE,
    MAX_COUNT,
    OnProgress,
    Settings,
    checked_rule,
    checked_settings,
    listener,
    parse_rule,
    whole,
    writable,
)
from ._board import Board
from ._files import (
    Path,
    checked_interpretation,
    pattern_of,
    read_file,
    read_text,
    warn,
    write_file,
)
from ._functions import Settled
from ._identification import Identification, identify_world
from ._packed import Packed, bytes_for, new_or_out
from ._shared import Shared, packed_copy

_FURTHEST = _native.max_coordinate
_MODES = ("copy", "and", "or", "xor", "and_not")  # In the order of C++'s PasteMode.


def _point(x: int, y: int, names: tuple[str, str] = ("left", "top")) -> tuple[int, int]:
    return whole(names[0], x, -_FURTHEST, _FURTHEST), whole(names[1], y, -_FURTHEST, _FURTHEST)


def _shape(width: int, height: int) -> tuple[int, int]:
    return whole("height", height, 1, 2 * _FURTHEST + 1), whole(
        "width", width, 1, 2 * _FURTHEST + 1
    )


def _sides(left: int, top: int, width: int, height: int) -> tuple[int, int, int, int]:
    """Of a rectangle, as far as the coordinates go."""
    (left, top), (height, width) = _point(left, top), _shape(width, height)
    return left, top, min(left + width - 1, _FURTHEST), min(top + height - 1, _FURTHEST)


class Universe(Shared):
    """Cells on the unbounded plane, or within the bounds of the rule's suffix.

    Positions are x first, and arrays are [y, x]. A bounded world is centred as in Golly, and is
    dead beyond its bounds. Threads take turns, as they do with a `Board`.
    """

    __slots__ = ("_world",)
    _world: _native.Universe
    _settings: Settings
    _notes: tuple[str, str, list[str]]  # A file's name, author and comments.

    def __init__(
        self,
        cells: ArrayLike | None = None,
        rule: str | None = None,
        corner: tuple[int, int] | None = None,
        *,
        threads: int = 1,
        kernel: str | None = None,
        max_memory: int | None = None,
        skip_idle: bool = True,
    ) -> None:
        """Copies an array of shape (H, W), or a `Board` with its rule, bounds and generation.

        `corner` is the (x, y) of the top left cell. By default the cells start at 0 along an
        endless side, and are centred along a finite one.
        """
        board = Board([[0]] if cells is None else cells)
        table, colon, suffix = (board.rule if isinstance(cells, Board) else LIFE).partition(":")
        rule = table if checked_rule(rule) is None else str(rule)
        spelling, bounds = parse_rule(rule if ":" in rule else rule + colon + suffix)
        board._packed = board._packed._replace(rule=spelling)
        if corner is None:
            (height, width), (rows, columns) = board.shape, bounds or (0, 0)
            x, y = board._provenance.corner or (0, 0)
            corner = (-(width // 2) if columns else x, -(height // 2) if rows else y)
        if not hasattr(corner, "__len__") or len(corner) != 2:
            raise TypeError(f"corner must be (x, y), not {corner!r}")
        settings = checked_settings(threads, kernel, max_memory, skip_idle)
        self._start(pattern_of(board, _point(*corner, ("x", "y"))), settings)

    def _start(self, pattern: _native.Pattern, settings: Settings) -> "Universe":
        with self._changing():
            self._notes, self._settings = pattern.notes, settings
            self._world = _native.Universe.take(pattern, settings)
        return self

    @classmethod
    def load(
        cls,
        path: Path,
        rule: str | None = None,
        *,
        input_format: str | None = None,
        live_symbols: str | None = None,
        invert: bool | None = None,
        cell_pixels: int | None = None,
        threads: int = 1,
        kernel: str | None = None,
        max_memory: int | None = None,
        skip_idle: bool = True,
    ) -> "Universe":
        """From a file of any format, or an apgcode. The arguments are those of `lanelife.load`."""
        settings = checked_settings(threads, kernel, max_memory, skip_idle)
        interpretation = checked_interpretation(input_format, live_symbols, invert, cell_pixels)
        pattern, messages = read_file(path, None, rule, interpretation, settings[2])
        warn(messages)
        return cls.__new__(cls)._start(pattern, settings)

    @classmethod
    def from_text(
        cls,
        text: str,
        rule: str | None = None,
        *,
        input_format: str | None = None,
        live_symbols: str | None = None,
        threads: int = 1,
        kernel: str | None = None,
        max_memory: int | None = None,
        skip_idle: bool = True,
    ) -> "Universe":
        """From what a file would hold, such as RLE."""
        settings = checked_settings(threads, kernel, max_memory, skip_idle)
        interpretation = checked_interpretation(input_format, live_symbols, None, None)
        pattern, messages = read_text(text, rule, interpretation, settings[2])
        warn(messages)
        return cls.__new__(cls)._start(pattern, settings)

    def _pattern(self) -> _native.Pattern:
        """Valid while the lock is held."""
        pattern = self._world.borrow_pattern()
        pattern.notes = self._notes
        return pattern

    def save(self, path: Path) -> None:
        """Writes the format that the extension names."""
        with self._lock:
            messages = write_file(path, self._pattern())
        warn(messages)

    def to_text(self, format: str = "rle") -> str:
        """As "rle", "cells", "lif" or "mc"."""
        with self._lock:
            text, messages = self._pattern().to_text(format)
        warn(messages)
        return text

    def __getstate__(self) -> dict[str, Any]:
        """The cells go as RLE, and the kernel is chosen again on the machine that reads them."""
        threads, _, max_memory, skip_idle = self._settings
        with self._lock:
            text, _ = self._world.borrow_pattern().to_text("rle")
        return {**vars(self), "_rle": text, "_settings": (threads, "", max_memory, skip_idle)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        pattern, _ = read_text(vars(self).pop("_rle"), None, ("rle", None, None, None), 0)
        self._world = _native.Universe.take(pattern, self._settings)

    def __deepcopy__(self, memo: dict[int, Any]) -> "Universe":
        universe = memo[id(self)] = type(self).__new__(type(self))
        with self._lock:
            universe._world = self._world.copy()
        vars(universe).update(copy.deepcopy(vars(self), memo))
        return universe

    @property
    def generation(self) -> int:
        with self._lock:
            return self._world.generation()

    @property
    def population(self) -> int:
        with self._lock:
            return self._world.population()

    @property
    def bounding_box(self) -> tuple[int, int, int, int] | None:
        """The left, top, right and bottom of the live cells, all included."""
        with self._lock:
            return self._world.bounding_box()

    @property
    def kernel(self) -> str:
        with self._lock:
            return self._world.kernel()

    @property
    def rule(self) -> str:
        """With a suffix if the world is bounded. Setting one with no suffix keeps the bounds."""
        with self._lock:
            return self._world.rule()

    @rule.setter
    def rule(self, rule: str) -> None:
        with self._changing():
            self._world.set_rule(LIFE if checked_rule(rule) is None else rule)

    def step(self, generations: int = 1, *, on_progress: OnProgress | None = None) -> "Universe":
        """Advances in place. However it ends, the cells are exactly those of `generation`."""
        with self._changing():
            generations = whole("generations", generations, 0, MAX_COUNT - self.generation)
            self._world.step(generations, listener(on_progress))
        return self

    def settle(
        self, max_steps: int = _native.default_max_steps, *, on_progress: OnProgress | None = None
    ) -> "Settled[Universe]":
        """As `lanelife.settle`, but in place. An escaping glider means that no state repeats."""
        with self._changing():
            max_steps = whole("max_steps", max_steps, 0, MAX_COUNT - self.generation)
            transient, period = self._world.settle(max_steps, listener(on_progress)) or (None, None)
        return Settled(self, transient, period)

    def identify(
        self,
        max_steps: int = _native.default_identify_steps,
        *,
        max_growth: int = _native.default_identify_growth,
        on_progress: OnProgress | None = None,
    ) -> Identification:
        """Runs a copy on the unbounded plane until only its final objects are left.

        It gives up at generation `max_steps`, or once it has gained over `max_growth` cells.
        """
        with self._changing():
            return identify_world(self._world, max_steps, max_growth, on_progress)

    def get(self, x: int, y: int) -> bool:
        with self._lock:
            return self._world.get(_point(x, y, ("x", "y")))

    def set(self, x: int, y: int, alive: bool | int = True) -> None:
        with self._changing():
            self._world.set(_point(x, y, ("x", "y")), bool(alive))

    def paste(
        self,
        cells: ArrayLike,
        left: int,
        top: int,
        mode: Literal["copy", "or", "xor", "and", "and_not"] = "copy",
    ) -> None:
        """What lies beyond the bounds is left out, but it is an error if a live cell would be."""
        if mode not in _MODES:
            raise ValueError(f"mode must be one of {', '.join(map(repr, _MODES))}, not {mode!r}")
        packed = packed_copy(cells, batch=False)
        with self._changing():
            self._world.paste(packed.words, packed.shape[1], _point(left, top), _MODES.index(mode))

    def clear(self, left: int, top: int, width: int, height: int) -> None:
        with self._changing():
            self._world.clear(_sides(left, top, width, height))

    def fill(self, left: int, top: int, width: int, height: int) -> None:
        """Every cell of the rectangle comes alive. It must lie within the bounds."""
        sides = left, top, right, bottom = _sides(left, top, width, height)
        if (bottom - top + 1, right - left + 1) != _shape(width, height):
            raise ValueError("a cell would lie 2^62 or more from the origin")
        with self._changing():
            self._world.fill(sides)

    def _read(self, left: int, top: int, width: int, height: int) -> Packed:
        packed = Packed.blank(_shape(width, height), np.uint8)
        with self._lock:
            self._world.read(_point(left, top), packed.words, packed.shape[1])
        return packed

    def cells(self, left: int, top: int, width: int, height: int, *, out: Any = None) -> Any:
        """A window anywhere, as `uint8` 0 and 1, in time that follows its size."""
        return self._read(left, top, width, height).result(out)

    def words(self, left: int, top: int, width: int, height: int, *, out: Any = None) -> Any:
        """The same, packed: cell [y, x] is bit x % 64 of the `uint64` word [y, x // 64]."""
        words = self._read(left, top, width, height).words[0]
        if out is None:
            return words
        target = writable(out, words.shape)
        if target.dtype.kind not in "iu" or target.itemsize != 8:
            raise TypeError(f"out must hold 64-bit integers, not {target.dtype}")
        target[...] = words
        return out

    def density(
        self, left: int, top: int, width: int, height: int, scale: int = 8, *, out: Any = None
    ) -> Any:
        """`width` by `height` pixels of `scale` by `scale` cells: ceil(255 * live / scale**2)."""
        shape, scale = _shape(width, height), whole("scale", scale, 1, _FURTHEST)
        target = new_or_out(out, shape, np.uint8)
        if not np.can_cast(np.uint8, target.dtype):
            raise TypeError(f"out must hold numbers up to 255, which {target.dtype} cannot")
        with self._lock, bytes_for(target) as shades:
            self._world.density(_point(left, top), scale, shades)
        return target if out is None else out

    def live_cells(self, *window: int) -> NDArray[np.int64]:
        """A row of (x, y) for each, in reading order. A window is left, top, width and height."""
        if len(window) not in (0, 4):
            raise TypeError("live_cells takes no arguments, or left, top, width and height")
        sides = _sides(*window) if window else (-_FURTHEST, -_FURTHEST, _FURTHEST, _FURTHEST)
        with self._lock:
            return self._world.live_cells(sides)

    def __repr__(self) -> str:
        with self._lock:
            return (
                f"<lanelife.Universe rule={self.rule!r} generation={self.generation} "
                f"population={self.population} bounding_box={self.bounding_box}>"
            )


def identify(
    cells: ArrayLike | Universe,
    max_steps: int = _native.default_identify_steps,
    rule: str | None = None,
    *,
    max_growth: int = _native.default_identify_growth,
    on_progress: OnProgress | None = None,
) -> Identification:
    """As `Universe.identify`. An array or a `Board` is put on the plane, whatever its bounds."""
    if not isinstance(cells, Universe):
        table = Board(cells, checked_rule(rule)).rule.partition(":")[0]
        cells = Universe(cells, f"{table}:T0,0", (0, 0))
    elif rule is not None:
        cells = cells.copy()
        cells.rule = rule
    return cells.identify(max_steps, max_growth=max_growth, on_progress=on_progress)
