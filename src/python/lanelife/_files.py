"""Pattern files."""

import contextlib
import os
import re
import warnings
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arguments import Edges, Shape, checked_rule, checked_shape, parse_rule, whole
from ._board import Board, Provenance
from ._packed import Packed

Path = str | bytes | os.PathLike[str] | os.PathLike[bytes]
Interpretation = tuple[str | None, str | None, bool | None, int | None]


def _encoded(path: Path) -> bytes:
    name = os.fsencode(path)
    if b"\0" in name:
        raise ValueError("a path cannot hold a null byte")
    return name


def _in_python_terms(message: str) -> str:
    """Spells the options that a message names as keywords, and leaves quoted text alone."""

    def keyword(match: re.Match[str]) -> str:
        name, value = match["name"], match["value"]
        if name is None:
            return match[0]
        if name.endswith("invert"):
            return f"invert={name == 'invert'}"
        if value is None:
            return name.replace("-", "_") + "="
        return f"{name.replace('-', '_')}={repr(value) if value.islower() else value}"

    return re.sub(
        r'"[^"]*"|(?<= )--(?P<name>rule|input-format|live-symbols|(?:no-)?invert|cell-pixels)'
        r"\b(?: (?P<value>grid|coordinates|\d+|N)\b)?",
        keyword,
        message,
    )


@contextlib.contextmanager
def _python_errors(path: Path) -> Iterator[None]:
    """Recasts the library's errors in the terms of Python and pip."""
    try:
        yield
    except OSError as error:
        if error.errno is None:
            raise
        raise OSError(error.errno, os.strerror(error.errno), os.fspath(path)) from error
    except ValueError as error:
        if "was built without" not in str(error):
            raise ValueError(_in_python_terms(str(error))) from None
        raise ValueError(
            f"{error}: install zlib and libpng (apt-get install zlib1g-dev libpng-dev), "
            "then reinstall lanelife with pip's --force-reinstall --no-cache-dir"
        ) from None


def warn(messages: list[str]) -> None:
    """Call it from the public function itself, so that a warning names that function's caller."""
    for message in messages:
        warnings.warn(_in_python_terms(message), stacklevel=3)


def checked_interpretation(
    input_format: str | None, live_symbols: str | None, invert: bool | None, cell_pixels: int | None
) -> Interpretation:
    for argument, text in (("input_format", input_format), ("live_symbols", live_symbols)):
        if not isinstance(text, str | None):
            raise TypeError(f"{argument} must be a string, not {type(text).__name__}")
    pixels = None if cell_pixels is None else whole("cell_pixels", cell_pixels, 1, 2**31 - 1)
    return input_format, live_symbols, None if invert is None else bool(invert), pixels


def read_file(
    path: Path,
    shape: Shape | None,
    rule: str | None,
    interpretation: Interpretation,
    max_memory: int = 0,
) -> tuple[_native.Pattern, list[str]]:
    with _python_errors(path):
        return _native.Pattern.read(
            _encoded(path), True, shape, checked_rule(rule), interpretation, max_memory
        )


def read_text(
    text: str, rule: str | None, interpretation: Interpretation, max_memory: int
) -> tuple[_native.Pattern, list[str]]:
    if not isinstance(text, str):
        raise TypeError(f"text must be a string, not {type(text).__name__}")
    with _python_errors("text"):
        return _native.Pattern.read(
            text.encode(), False, None, checked_rule(rule), interpretation, max_memory
        )


def write_file(path: Path, pattern: _native.Pattern) -> list[str]:
    with _python_errors(path):
        return pattern.save(_encoded(path))


def pattern_of(board: Board, corner: tuple[int, int]) -> _native.Pattern:
    """For a board that no other thread has."""
    pattern = _native.Pattern.from_board(
        board._packed.words, board.shape[1], corner, board.rule, board.generation
    )
    _, name, author, comments = board._provenance
    pattern.notes = (name, author, list(comments))
    return pattern


def load(
    path: Path,
    shape: Sequence[int] | None = None,
    rule: str | None = None,
    *,
    input_format: str | None = None,
    live_symbols: str | None = None,
    invert: bool | None = None,
    cell_pixels: int | None = None,
) -> Board:
    """Reads a pattern of any format, with its rule, edges and generation.

    `shape` and `rule` replace the file's. An unbounded pattern with no `shape` gives its bounding
    box, which can be viewed and saved but has no room to be stepped: `Universe.load` gives it that.

    The other arguments settle what the content leaves open, and silence the warning of a guess:
    the format, such as "grid" or "coordinates"; the characters that are alive in a grid; whether
    to swap an image's live and dead colours; and its pixels from one cell to the next.
    """
    size = None if shape is None else checked_shape(shape, batch=False)
    interpretation = checked_interpretation(input_format, live_symbols, invert, cell_pixels)
    pattern, messages = read_file(path, size, rule, interpretation)
    words, width, corner = pattern.take_board()
    warn(messages)
    name, author, comments = pattern.notes
    board = Board._holding(Packed(words, (words.shape[1], width), np.uint8, pattern.rule))
    board._generation = pattern.generation
    board._provenance = Provenance(corner, name, author, tuple(comments))
    return board


def save(
    path: Path, cells: ArrayLike, rule: str | None = None, *, edges: Edges | None = None
) -> None:
    """Writes one board, in the format that the extension names.

    A file at `path` stays whole until the new one is complete.
    """
    board = Board(cells, rule, edges=edges)
    height, width = board.shape
    corner = board._provenance.corner
    if corner is None or parse_rule(board.rule)[1] == board.shape:
        corner = (-(width // 2), -(height // 2))  # Where Golly puts a bounded world.
    warn(write_file(path, pattern_of(board, corner)))
