"""Times the installed Python package against NumPy's rotate-and-sum, on one thread.

Exits with 1 if the cells differ.
"""

import functools
import statistics
import sys
import time
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

import lanelife

Cells = NDArray[np.uint8]
Call = Callable[[], object]


def rotate_and_sum(cells: Cells, generations: int) -> Cells:
    """The quick form, which sums columns and then rows: four rotations, not eight."""
    for _ in range(generations):
        columns = cells + np.roll(cells, 1, 0) + np.roll(cells, -1, 0)
        block = columns + np.roll(columns, 1, 1) + np.roll(columns, -1, 1)
        cells = (((block - cells) | cells) == 3).view(np.uint8)
    return cells


def seconds_of(call: Call, repeats: int) -> float:
    start = time.perf_counter()
    for _ in range(repeats):
        call()
    return (time.perf_counter() - start) / repeats


def compare(name: str, theirs: Call, ours: Call, pairs: int, repeats: int = 1) -> None:
    times = [(seconds_of(theirs, repeats), seconds_of(ours, repeats)) for _ in range(pairs)]
    slow, fast = (statistics.median(side) * 1e6 for side in zip(*times, strict=True))
    print(f"{name:44}{slow:10.1f}{fast:14.2f}{statistics.median(a / b for a, b in times):7.1f}")


def require_equal(expected: Cells, actual: ArrayLike) -> None:
    if not np.array_equal(expected, actual):
        sys.exit("the cells differ")


def main() -> None:
    # Once glibc has freed a large block it stops returning smaller ones to the system. Otherwise
    # NumPy's temporaries would be timed with their page faults.
    np.empty(16 << 20, np.uint8)
    print(f"{'Work':44} NumPy, µs  lanelife, µs  Ratio")

    cells = lanelife.soup((1024, 1024))
    for generations, pairs in [(1, 200), (256, 9)]:
        theirs = functools.partial(rotate_and_sum, cells, generations)
        ours = functools.partial(lanelife.step, cells, generations)
        require_equal(theirs(), ours())
        compare(f"step(cells, {generations}), 1024x1024", theirs, ours, pairs)

    # Single steps never skip, so these take as long once the soups have cooled.
    small = lanelife.soup((64, 64))
    board = lanelife.Board(small)
    require_equal(rotate_and_sum(small, 1), board.step())
    compare("Board.step(), 64x64", lambda: rotate_and_sum(small, 1), board.step, 200, 20)

    boards = lanelife.soup((512, 64, 64))
    batch, spare = lanelife.Batch(boards), np.empty_like(boards)
    require_equal(rotate_and_sum(boards[-1], 1), batch.step()[-1])
    compare(
        "Batch.step(), 512x64x64, against a copy",
        lambda: np.copyto(spare, boards),
        batch.step,
        50,
        4,
    )


if __name__ == "__main__":
    main()
