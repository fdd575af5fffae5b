"""An exact Game of Life engine, with NumPy arrays in and out."""

from . import _native
from ._arguments import Stopped
from ._batch import Batch
from ._board import Board
from ._files import load, save
from ._functions import Kernel, Settled, history, kernels, neighbours, settle, soup, step
from ._identification import Identification, LinearGrowth, Periodic
from ._universe import Universe, identify

__all__ = [
    "ALL_CORES",
    "Batch",
    "Board",
    "Identification",
    "Kernel",
    "LinearGrowth",
    "Periodic",
    "Settled",
    "Stopped",
    "Universe",
    "history",
    "identify",
    "kernels",
    "load",
    "neighbours",
    "save",
    "settle",
    "soup",
    "step",
]
__version__: str = _native.version

ALL_CORES: int = _native.all_cores
"""For `threads`: one for each core that the process may use."""
