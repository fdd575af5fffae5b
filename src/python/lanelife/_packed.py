"""One board or a batch, at 64 cells a word, and the way to and from arrays."""

import contextlib
import functools
import math
from collections.abc import Iterator
from typing import Any, NamedTuple, TypeGuard

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _native
from ._arguments import (
    LIFE,
    MAX_COUNT,
    Edges,
    OnProgress,
    Rules,
    Settings,
    Shape,
    as_array,
    checked_rule,
    checked_shape,
    for_each_board,
    listener,
    parse_rule,
    whole,
    writable,
)

_EDGE_LETTERS = {"torus": "T", "dead": "P"}
_MEMORY_LIMIT = _native.memory_limit()


def allocate(shape: Shape, dtype: DTypeLike) -> NDArray[Any]:
    """Like np.empty, which may promise more memory than a container has."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    if size > _MEMORY_LIMIT:
        raise MemoryError(f"{size:,} bytes are needed, and there are {_MEMORY_LIMIT:,}")
    return np.empty(shape, dtype)


def new_or_out(out: Any, shape: Shape, dtype: DTypeLike) -> NDArray[Any]:
    """Where a result goes: a new array, or the memory of `out` if there is one."""
    return allocate(shape, dtype) if out is None else writable(out, shape)


@contextlib.contextmanager
def bytes_for(array: NDArray[Any]) -> Iterator[NDArray[np.uint8]]:
    """Contiguous bytes to write values to: the array's own, or else ones that are copied to it."""
    if array.dtype == np.uint8 and array.flags.c_contiguous:
        yield array
    else:
        values = allocate(array.shape, np.uint8)
        yield values
        array[...] = values


def _bounds_suffix(shape: Shape, edges: Edges) -> str:
    if edges not in _EDGE_LETTERS:
        raise ValueError(f"edges must be 'torus' or 'dead', not {edges!r}")
    return f":{_EDGE_LETTERS[edges]}{shape[-1]},{shape[-2]}"


def is_board_of_bytes(cells: object) -> TypeGuard[NDArray[Any]]:
    """Whether it is one board that the library can read where it lies."""
    return (
        type(cells) is np.ndarray
        and cells.ndim == 2
        and cells.dtype.char in "?bB"
        and cells.flags.c_contiguous
    )


def _changed_rule(old: str, shape: Shape, rule: object, edges: Edges | None) -> str:
    """The Golly string `old` of boards of this shape, with any rule or edges that are given."""
    table, colon, bounds = old.partition(":")
    suffix = colon + bounds if edges is None else _bounds_suffix(shape, edges)
    text = checked_rule(rule)
    spelling, stated = (table, None) if text is None else parse_rule(text)
    if stated is None:
        return spelling + suffix
    if edges is not None:
        raise ValueError(f"give either edges or a suffix on the rule {rule!r}, not both")
    if stated != shape[-2:]:
        raise ValueError(f"the rule {rule!r} is for the shape {stated}, not {shape[-2:]}")
    return spelling


@functools.lru_cache(maxsize=256)
def rule_for(shape: Shape, rule: str | None, edges: Edges | None) -> str:
    """The rule of an array of one board, with the suffix that gives its edges."""
    shape = checked_shape(shape, batch=False)
    return _changed_rule(LIFE + _bounds_suffix(shape, "torus"), shape, rule, edges)


class Packed(NamedTuple):
    words: NDArray[np.uint64]  # Board, row, word. Bits past the width are zero.
    shape: Shape  # (..., H, W).
    dtype: DTypeLike  # Of the array that it unpacks to.
    rule: str  # A Golly string, whose suffix holds the edges.
    own_rules: NDArray[np.object_] | None = None  # One for each board, with no suffix.

    @staticmethod
    def blank(shape: Shape, dtype: DTypeLike) -> "Packed":
        """The cells are yet to be written."""
        *boards, height, width = shape
        words = allocate((math.prod(boards), height, (width + 63) // 64), np.uint64)
        if width % 64 != 0:
            words[..., -1] = 0
        return Packed(words, shape, dtype, LIFE + _bounds_suffix(shape, "torus"))

    @staticmethod
    def from_array(cells: ArrayLike, *, batch: bool) -> "Packed":
        array = as_array(cells)
        if array.dtype.kind not in "biuf":
            raise TypeError(f"cells must be bools, integers or floats, not {array.dtype}")
        if array.dtype.kind == "f" and math.isnan(array.min(initial=0)):
            raise ValueError("a cell is NaN, which is neither dead nor alive")
        packed = Packed.blank(checked_shape(array.shape, batch=batch), array.dtype)
        if array.itemsize != 1 or not array.flags.c_contiguous:
            array = np.not_equal(array, 0, out=allocate(array.shape, bool))
        _native.pack(packed.as_batch(array.view(np.uint8)), packed.words)
        return packed

    @staticmethod
    def soup(shape: Shape, density: ArrayLike, seed: int, index: int) -> "Packed":
        densities = as_array(density)
        wrong = densities[~((densities >= 0) & (densities <= 1))]
        if wrong.size > 0:
            raise ValueError(f"density must be from 0 to 1, not {wrong[0]}")
        if densities.ndim > 0:
            densities = for_each_board("density", densities, shape[:-2])
        packed = Packed.blank(shape, np.uint8)
        index = whole("index", index, 0, MAX_COUNT - max(len(packed.words) - 1, 0))
        densities = densities.astype(np.float64).ravel()
        _native.fill(packed.words, shape[-1], densities, whole("seed", seed), index)
        return packed

    @property
    def boards(self) -> Shape:
        """The leading dimensions."""
        return self.shape[:-2]

    def shaped_words(self) -> NDArray[np.uint64]:
        """A view with the leading dimensions."""
        return self.words.reshape(self.boards + self.words.shape[1:])

    def as_batch(self, array: NDArray[np.uint8]) -> NDArray[np.uint8]:
        """A view of a contiguous array of this shape, with three dimensions."""
        return array.reshape(len(self.words), *self.shape[-2:])

    def to_array(self) -> NDArray[Any]:
        array = allocate(self.shape, self.dtype)
        self.write_to(array)
        return array

    def result(self, out: Any) -> Any:
        """A new array of the cells, or else `out` with them in it."""
        target = new_or_out(out, self.shape, self.dtype)
        self.write_to(target)
        return target if out is None else out

    def write_to(self, array: NDArray[Any]) -> None:
        if array.itemsize == 1 and array.dtype.kind in "biu" and array.flags.c_contiguous:
            _native.unpack(self.words, self.as_batch(array.view(np.uint8)))
        else:
            array[...] = self._replace(dtype=np.uint8).to_array()

    def copy(self) -> "Packed":
        return self._replace(words=self.words.copy())

    def under(self, rule: Rules | None, edges: Edges | None) -> "Packed":
        """The same memory, with another rule or other edges where they are given."""
        if rule is None and edges is None:
            return self
        if self.boards and isinstance(rule, list | tuple | np.ndarray):
            return self._under_own_rules(np.asarray(rule, object), edges)
        return self._replace(
            rule=_changed_rule(self.rule, self.shape, rule, edges),
            own_rules=self.own_rules if rule is None else None,
        )

    def _under_own_rules(self, rules: NDArray[np.object_], edges: Edges | None) -> "Packed":
        rules = for_each_board("rule", rules, self.boards)
        if not all(isinstance(text, str) for text in rules.flat):
            raise TypeError(f"each rule must be a string such as {LIFE!r}")
        spellings = {text: self.under(str(text), edges).rule for text in dict.fromkeys(rules.flat)}
        if len({spelling.partition(":")[2] for spelling in spellings.values()}) > 1:
            raise ValueError("the rules of a batch must all have the same edges")
        tables = np.array([spellings[text].partition(":")[0] for text in rules.flat], object)
        first = next(iter(spellings.values()), self.under(None, edges).rule)
        return self._replace(rule=first, own_rules=tables.reshape(self.boards))

    def bounded_rule(self) -> str:
        if parse_rule(self.rule)[1] != self.shape[-2:]:
            raise ValueError(
                "this pattern is from an unbounded world: give it room with "
                "load(path, shape=(H, W)), or step it in a Universe"
            )
        return self.rule

    def stepper(self, settings: Settings) -> _native.Stepper:
        rules = [] if self.own_rules is None else self.own_rules.ravel().tolist()
        return _native.Stepper(
            self.words, self.bounded_rule(), rules if self.boards else None, settings
        )

    def advance(
        self, stepper: _native.Stepper, generations: Any, on_progress: OnProgress | None
    ) -> None:
        """Steps in place, by one count or in a batch by one for each board."""
        if isinstance(generations, int) or not self.boards or as_array(generations).ndim == 0:
            stepper.step(whole("generations", generations), listener(on_progress))
            return
        counts = for_each_board("generations", as_array(generations), self.boards)
        if counts.dtype.kind not in "iu" and counts.size > 0:
            raise TypeError(f"generations must be integers, not {counts.dtype}")
        whole("generations", int(counts.min(initial=0)))
        stepper.step_each(counts.astype(np.uint64).ravel(), listener(on_progress))
