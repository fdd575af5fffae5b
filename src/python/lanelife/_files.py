"""Pattern files."""

import contextlib
import os
import re
import warnings
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arguments import Edges, checked_rule, checked_shape, parse_rule, whole
from ._board import Board, Provenance
from ._packed import Packed

Path = str | bytes | os.PathLike[str] | os.PathLike[bytes]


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


def _warn(messages: list[str]) -> None:
    for message in messages:
        warnings.warn(_in_python_terms(message), stacklevel=3)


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
    box, which can be viewed and saved but has no room to be stepped.

    The other arguments settle what the content leaves open, and silence the warning of a guess:
    the format, such as "grid" or "coordinates"; the characters that are alive in a grid; whether
    to swap an image's live and dead colours; and its pixels from one cell to the next.
    """
    size = None if shape is None else checked_shape(shape, batch=False)
    for argument, text in (("input_format", input_format), ("live_symbols", live_symbols)):
        if not isinstance(text, str | None):
            raise TypeError(f"{argument} must be a string, not {type(text).__name__}")
    invert = None if invert is None else bool(invert)
    pixels = None if cell_pixels is None else whole("cell_pixels", cell_pixels, 1, 2**31 - 1)
    with _python_errors(path):
        words, width, header, messages = _native.load(
            _encoded(path), size, checked_rule(rule), input_format, live_symbols, invert, pixels
        )
    _warn(messages)
    spelling, corner, generation, name, author, comments = header
    board = Board._holding(Packed(words, (words.shape[1], width), np.uint8, spelling))
    board._generation = generation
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
    corner, name, author, comments = board._provenance
    if corner is None or parse_rule(board.rule)[1] == board.shape:
        corner = (-(width // 2), -(height // 2))  # Where Golly puts a bounded world.
    header = (board.rule, corner, board.generation, name, author, list(comments))
    with _python_errors(path):
        messages = _native.save(_encoded(path), board._packed.words, width, header)
    _warn(messages)
