"""Times the installed Python package against NumPy's rotate-and-sum, on one thread.

Exits with 1 if the cells differ.
"""

import statistics
import sys
import time
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

import lanelife

Cells = NDArray[np.uint8]

SHAPE = (1024, 1024)
# Generations in a call, and how many pairs of calls to time.
CALLS = [(1, 200), (256, 9)]


def rotate_and_sum(cells: Cells, generations: int) -> Cells:
    """The quick form, which sums columns and then rows: four rotations, not eight."""
    for _ in range(generations):
        columns = cells + np.roll(cells, 1, 0) + np.roll(cells, -1, 0)
        block = columns + np.roll(columns, 1, 1) + np.roll(columns, -1, 1)
        cells = (((block - cells) | cells) == 3).view(np.uint8)
    return cells


def timed(step: Callable[[Cells, int], Cells], cells: Cells, generations: int) -> float:
    start = time.perf_counter()
    step(cells, generations)
    return time.perf_counter() - start


def main() -> None:
    # Once glibc has freed a large block it stops returning smaller ones to the system. Otherwise
    # NumPy's temporaries would be timed with their page faults.
    np.empty(16 << 20, np.uint8)
    cells = lanelife.soup(SHAPE)
    print("Generations  NumPy, ms  lanelife, ms  Ratio")
    for generations, pairs in CALLS:
        if not np.array_equal(
            rotate_and_sum(cells, generations), lanelife.step(cells, generations)
        ):
            sys.exit(f"the cells differ after {generations} generations")
        theirs, ours = [], []
        for _ in range(pairs):
            theirs.append(timed(rotate_and_sum, cells, generations))
            ours.append(timed(lanelife.step, cells, generations))
        ratio = statistics.median(a / b for a, b in zip(theirs, ours, strict=True))
        print(
            f"{generations:11}  {statistics.median(theirs) * 1e3:9.3f}  "
            f"{statistics.median(ours) * 1e3:12.3f}  {ratio:5.1f}"
        )


if __name__ == "__main__":
    main()
