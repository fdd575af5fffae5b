"""Pattern files."""

import contextlib
import os
import warnings
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arguments import Edges, checked_rule, checked_shape, parse_rule
from ._board import Board, Provenance
from ._packed import Packed

Path = str | bytes | os.PathLike[str] | os.PathLike[bytes]


def _encoded(path: Path) -> bytes:
    name = os.fsencode(path)
    if b"\0" in name:
        raise ValueError("a path cannot hold a null byte")
    return name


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
            raise
        raise ValueError(
            f"{error}: install zlib and libpng (apt-get install zlib1g-dev libpng-dev), "
            "then reinstall lanelife with pip's --force-reinstall --no-cache-dir"
        ) from None


def _warn(messages: list[str]) -> None:
    for message in messages:
        warnings.warn(message, stacklevel=3)


def load(path: Path, shape: Sequence[int] | None = None, rule: str | None = None) -> Board:
    """Reads a pattern of any format, with its rule, edges and generation.

    `shape` and `rule` replace the file's. An unbounded pattern with no `shape` gives its bounding
    box, which can be viewed and saved but has no room to be stepped.
    """
    size = None if shape is None else checked_shape(shape, batch=False)
    with _python_errors(path):
        words, width, header, messages = _native.load(_encoded(path), size, checked_rule(rule))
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
