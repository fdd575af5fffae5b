"""Life-like rules in plain NumPy, sharing nothing with the library."""

import numpy as np


def random_cells(shape, seed=0):
    return np.random.default_rng(seed).integers(0, 2, shape, np.uint8)


def neighbours(cells, edges="torus"):
    height, width = cells.shape[-2:]
    margins = [(0, 0)] * (cells.ndim - 2) + [(1, 1), (1, 1)]
    padded = np.pad(
        (cells != 0).astype(np.uint8), margins, "wrap" if edges == "torus" else "constant"
    )
    block = sum(padded[..., y : y + height, x : x + width] for y in range(3) for x in range(3))
    return block - (cells != 0)


def step(cells, generations=1, edges="torus", birth=(3,), survival=(2, 3)):
    alive = cells != 0
    for _ in range(generations):
        counts = neighbours(alive, edges)
        alive = np.where(alive, np.isin(counts, survival), np.isin(counts, birth))
    return alive.astype(cells.dtype)


def run_to_repeat(cells):
    """Every different generation, and the number of the one that comes again."""
    seen, frames = {}, []
    while cells.tobytes() not in seen:
        seen[cells.tobytes()] = len(frames)
        frames.append(cells)
        cells = step(cells)
    return np.array(frames), seen[cells.tobytes()]
