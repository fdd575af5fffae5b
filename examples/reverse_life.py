"""Makes training pairs for running Life backwards, as Kaggle's 2020 contest did.

    python reverse_life.py 50000 pairs.npz

Each 25x25 torus starts as a soup of a density from 1% to 99%, and five steps of warming up give its
`start`. One to five more, its `delta`, give its `stop`. Boards that end empty are left out.
"""

import argparse

import numpy as np
from numpy.typing import NDArray

import lanelife

SHAPE = (25, 25)
WARM_UP = 5


def make_pairs(count: int, seed: int = 0) -> dict[str, NDArray[np.uint8]]:
    random = np.random.default_rng(seed)
    start = lanelife.Batch.soup((count, *SHAPE), 0)
    stop = start.copy()
    delta = np.zeros(count, np.uint8)
    soups_used = 0
    while (empty := np.flatnonzero(stop.population == 0)).size > 0:
        densities = random.uniform(0.01, 0.99, empty.size)
        boards = lanelife.Batch.soup((empty.size, *SHAPE), densities, seed, soups_used)
        soups_used += empty.size
        delta[empty] = random.integers(1, 5, empty.size, endpoint=True)
        start[empty] = boards.step(WARM_UP)
        stop[empty] = boards.step(delta[empty])
    return {"start": np.asarray(start), "stop": np.asarray(stop), "delta": delta}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int)
    parser.add_argument("output", help="a .npz file, with the arrays start, stop and delta")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    pairs = make_pairs(arguments.count, arguments.seed)
    np.savez_compressed(
        arguments.output, start=pairs["start"], stop=pairs["stop"], delta=pairs["delta"]
    )


if __name__ == "__main__":
    main()
