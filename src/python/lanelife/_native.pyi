from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

# Arrays are C-contiguous. A `rule` is a Golly string, whose suffix gives the size and the edges.
_Words: TypeAlias = NDArray[np.uint64]  # Board, row, word.
_Bytes: TypeAlias = NDArray[np.uint8]  # Board, row, column.
_Point: TypeAlias = tuple[int, int]  # x, y.
_Sides: TypeAlias = tuple[int, int, int, int]  # Left, top, right and bottom, all included.
_Object: TypeAlias = tuple[str, int, tuple[int, int], str, str]
_Settings: TypeAlias = tuple[int, str, int, bool]  # Threads, kernel, max_memory, skip_idle.
_Listener: TypeAlias = Callable[[int], None] | None  # Raises to stop the work.

version: str
default_max_steps: int
default_identify_steps: int
default_identify_growth: int
all_cores: int
max_coordinate: int

def kernels() -> list[tuple[str, str, bool, bool]]: ...
def memory_limit() -> int: ...
def parse_rule(text: str, /) -> tuple[str, tuple[int, int] | None]:
    """The canonical spelling, and the shape that the suffix gives."""

def draw(words: _Words, width: int, /) -> tuple[tuple[int, int], bytes]:
    """The (H, W) of a board's picture, which is at most 1024 a side, and a grey for each pixel."""

def pack(cells: _Bytes, words: _Words, /) -> None: ...
def unpack(words: _Words, cells: _Bytes, /) -> None: ...
def fill(
    words: _Words, width: int, densities: NDArray[np.float64], seed: int, index: int, /
) -> None:
    """There is one density for all the boards, or one for each."""

def count_alive(words: _Words, width: int, /) -> int: ...
def count_each(words: _Words, width: int, counts: NDArray[np.int64], /) -> None: ...
def count_neighbours(words: _Words, rule: str, counts: _Bytes, /) -> None: ...
def writable_view(array: object, /) -> NDArray[Any]:
    """The memory of anything with DLPack on the CPU."""

# These give a new board's words and its width.
def flipped(words: _Words, width: int, left_right: bool, /) -> tuple[_Words, int]: ...
def transposed(words: _Words, width: int, /) -> tuple[_Words, int]: ...
def turned(words: _Words, width: int, quarter_turns: int, /) -> tuple[_Words, int]: ...
def rolled(words: _Words, width: int, offset: _Point, /) -> tuple[_Words, int]: ...
def step_bytes(
    cells: NDArray[Any],
    result: NDArray[Any],
    rule: str,
    generations: int,
    settings: _Settings,
    on_progress: _Listener,
    /,
) -> None:
    """From one board with a byte for each cell to another."""

class Stepper:
    """Changes `words` in place. A batch has `own_rules`: one for each board, or else none."""

    def __init__(
        self, words: _Words, rule: str, own_rules: list[str] | None, settings: _Settings, /
    ) -> None: ...
    def step(self, generations: int, on_progress: _Listener, /) -> None: ...
    def step_each(self, generations: NDArray[np.uint64], on_progress: _Listener, /) -> None: ...
    def settle(self, max_steps: int, results: NDArray[np.int64], on_progress: _Listener, /) -> None:
        """Writes a row of transients and a row of periods, with -1 at the limit."""

    @property
    def done(self) -> int:
        """How far the last `step` took a single board, even if it raised."""

    def take_done(self) -> int:
        """The same, which then becomes 0."""

class Pattern:
    """What a file holds. Each list of strings that is returned holds warnings."""

    notes: tuple[str, str, list[str]]  # The name, author and comments.
    @property
    def rule(self) -> str: ...
    @property
    def generation(self) -> int: ...
    @staticmethod
    def read(
        source: bytes,
        is_path: bool,
        shape: tuple[int, ...] | None,
        rule: str | None,
        interpretation: tuple[str | None, str | None, bool | None, int | None],
        max_memory: int,
        /,
    ) -> tuple[Pattern, list[str]]: ...
    @staticmethod
    def from_board(
        words: _Words, width: int, corner: _Point, rule: str, generation: int, /
    ) -> Pattern: ...
    def take_board(self) -> tuple[_Words, int, _Point]:
        """The cells, their width and their corner. It leaves none."""

    def save(self, path: bytes, /) -> list[str]: ...
    def to_text(self, format: str, /) -> tuple[str, list[str]]: ...

class Universe:
    @staticmethod
    def take(pattern: Pattern, settings: _Settings, /) -> Universe:
        """Leaves the pattern empty."""

    def copy(self) -> Universe: ...
    def borrow_pattern(self) -> Pattern:
        """With no copy, so it is valid only until the universe changes."""

    def step(self, generations: int, on_progress: _Listener, /) -> None: ...
    def settle(self, max_steps: int, on_progress: _Listener, /) -> tuple[int, int] | None: ...
    def generation(self) -> int: ...
    def population(self) -> int: ...
    def identify(
        self, max_steps: int, max_growth: int, on_progress: _Listener, /
    ) -> tuple[int, int, int, list[tuple[_Object, int]], _Object | None, tuple[int, float] | None]:
        """The outcome, generation, population, counted objects, whole and growth."""

    def bounding_box(self) -> _Sides | None: ...
    def kernel(self) -> str: ...
    def rule(self) -> str: ...
    def set_rule(self, rule: str, /) -> None: ...
    def get(self, cell: _Point, /) -> bool: ...
    def set(self, cell: _Point, alive: bool, /) -> None: ...
    def paste(self, words: _Words, width: int, corner: _Point, mode: int, /) -> None: ...
    def clear(self, area: _Sides, /) -> None: ...
    def fill(self, area: _Sides, /) -> None: ...
    def read(self, corner: _Point, words: _Words, width: int, /) -> None: ...
    def density(self, corner: _Point, scale: int, shades: NDArray[np.uint8], /) -> None: ...
    def live_cells(self, window: _Sides, /) -> NDArray[np.int64]: ...
