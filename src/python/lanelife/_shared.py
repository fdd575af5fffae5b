"""What lets threads share a Board, a Batch or a Universe."""

import contextlib
import copy
import threading
from collections.abc import Iterator
from typing import Any, TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _native
from ._arguments import checked_settings
from ._packed import Packed

Self = TypeVar("Self", bound="Shared")
SelfPacked = TypeVar("SelfPacked", bound="SharedPacked")


class Shared:
    """Threads take turns: while one steps the cells, others that use them wait."""

    # Slots keep the lock out of vars(), which is what copies and pickles take.
    __slots__ = ("__dict__", "__weakref__", "_kept_stepper", "_lock", "_stepping")
    _lock: threading.RLock
    _stepping: bool
    _kept_stepper: tuple[Packed, tuple[Any, ...], _native.Stepper] | None

    def __new__(cls: type[Self], *args: Any, **kwargs: Any) -> Self:
        shared = super().__new__(cls)
        Shared.__setstate__(shared, {})
        return shared

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._lock = threading.RLock()
        self._stepping = False
        self._kept_stepper = None
        vars(self).update(state)

    def _require_idle(self) -> None:
        """The lock lets its own thread back in, as a callback or signal handler during a step."""
        if self._stepping:
            raise RuntimeError(
                f"a {type(self).__name__} cannot be changed from inside its own step"
            )

    @contextlib.contextmanager
    def _changing(self) -> Iterator[None]:
        with self._lock:
            self._require_idle()
            try:
                self._stepping = True
                yield
            finally:
                self._stepping = False

    def copy(self: Self) -> Self:
        return copy.deepcopy(self)

    def __copy__(self: Self) -> Self:
        return self.copy()


class SharedPacked(Shared):
    """What a Board and a Batch have in common."""

    __slots__ = ()
    _packed: Packed

    @classmethod
    def _holding(cls: type[SelfPacked], packed: Packed) -> SelfPacked:
        holder = cls.__new__(cls)
        holder._packed = packed
        return holder

    def __getstate__(self) -> dict[str, Any]:
        """Holds a copy of the cells, since pickle reads them after the lock is released."""
        with self._lock:
            return {**vars(self), "_packed": self._packed.copy()}

    def __deepcopy__(self: SelfPacked, memo: dict[int, Any]) -> SelfPacked:
        state = self.__getstate__()
        memo[id(state["_packed"])] = state["_packed"]  # Which is a copy already.
        holder = memo[id(self)] = type(self).__new__(type(self))
        vars(holder).update(copy.deepcopy(state, memo))
        return holder

    def _stepper(self, *settings: Any) -> _native.Stepper:
        """Kept while the settings stay the same, since making one outlasts a small step."""
        kept = self._kept_stepper
        if kept is None or kept[0] is not self._packed or kept[1] != settings:
            stepper = self._packed.stepper(checked_settings(*settings))
            kept = self._kept_stepper = (self._packed, settings, stepper)
        return kept[2]

    def cells(self, *, out: Any = None) -> Any:
        """A `uint8` array of the cells, or else `out` with them in it."""
        with self._lock:
            return self._packed.result(out)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError(
                f"a {type(self).__name__} is packed, so an array of it is always a copy"
            )
        with self._lock:
            return self._packed._replace(dtype=np.uint8 if dtype is None else dtype).to_array()


def packed_copy(cells: Any, *, batch: bool) -> Packed:
    """Of an array, or of a Board or a Batch with its rules."""
    if isinstance(cells, SharedPacked) and (batch or not cells._packed.boards):
        with cells._lock:
            return cells._packed.copy()
    if (
        batch
        and isinstance(cells, list | tuple)
        and any(isinstance(item, SharedPacked) for item in cells)
    ):
        raise TypeError("a list would lose its boards' rules: use np.stack, and give the rule")
    return Packed.from_array(cells, batch=batch)
