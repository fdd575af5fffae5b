"""An exact Game of Life engine, with NumPy arrays in and out."""

from . import _native
from ._board import Board
from ._files import load, save
from ._functions import Settled, history, neighbours, settle, soup, step

__all__ = ["Board", "Settled", "history", "load", "neighbours", "save", "settle", "soup", "step"]
__version__: str = _native.version
