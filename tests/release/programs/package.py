"""Uses every name and argument of the Python package, and opens the named pickles."""

import pickle
import sys
import zlib
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

import lanelife


def show(label: str, cells: ArrayLike, *values: object) -> None:
    array = np.asarray(cells)
    if isinstance(cells, lanelife.Board):
        values += (cells.shape, cells.rule, cells.generation, cells.population)
    print(f"{label}:", array.shape, array.dtype, zlib.crc32(array.tobytes()), *values)


print("major version:", lanelife.__version__.split(".")[0])
cells = lanelife.soup(shape=(9, 70), density=0.4, seed=7, index=3)
soups = lanelife.soup((4, 10, 12), 0.5, 2, 5)
show("soup", cells)
show("soups", soups)
show("step", lanelife.step(cells=cells, generations=5, rule="HighLife", edges="dead", threads=2))
show("step", lanelife.step(soups.astype(bool), 3, "B3/S23:K12*,10"))
show("neighbours", lanelife.neighbours(cells=cells, rule="Life", edges="dead"))
show("history", lanelife.history(soups[0]))
show(
    "history",
    lanelife.history(cells, count=3, rule="23/36", every=2, max_steps=9, edges="torus", threads=0),
)
for start in (cells, soups, lanelife.Board(soups[1])):
    settled = lanelife.settle(cells=start, max_steps=60, rule="Life", edges="dead", threads=1)
    show("settle", settled.cells, settled.transient, settled.period)
    assert isinstance(settled, lanelife.Settled)

board = lanelife.Board.soup(shape=(9, 70), density=0.4, seed=7, index=3, rule="23/36", edges="dead")
show("board", board, board == lanelife.Board(cells=cells, rule="23/36", edges="dead"))
board[8, 69] = True
show("stepped", board.copy().step(generations=4, threads=2), board[8, 69], board._repr_png_()[:4])
lanelife.save(path="saved.rle", cells=cells, rule="HighLife", edges="dead")
show("loaded", lanelife.load(path="saved.rle", shape=(11, 80), rule="Seeds"))

for kind, action in [
    (ValueError, lambda: lanelife.step(cells, rule="B9/")),
    (TypeError, lambda: lanelife.step(cells.astype(complex))),
    (MemoryError, lambda: lanelife.Board.soup((1 << 30, 1 << 30))),
    (FileNotFoundError, lambda: lanelife.load("missing.rle")),
]:
    try:
        action()
    except kind:
        print("raises", kind.__name__)

for path in map(Path, sys.argv[1:]):
    value = pickle.loads(path.read_bytes())
    if isinstance(value, lanelife.Settled):
        print("settled:", value.transient, value.period)
        value = value.cells
    show(path.name, value)
    lanelife.save("saved.rle", value)  # Only a file shows the position, name and comments.
    print(Path("saved.rle").read_text(encoding="utf-8"), end="")
    if ":" in value.rule:
        show("stepped", value.step(3))
