import numpy as np
import plain_life
import pytest
from numpy.testing import assert_array_equal
from plain_life import random_cells

import lanelife

SHAPES = [(1, 1), (2, 3), (9, 63), (8, 64), (33, 130), (1, 5, 7), (70, 6, 65), (0, 4, 4)]
CELLS = random_cells((6, 8))


def glider(side):
    return np.pad(np.array([[0, 1, 0], [0, 0, 1], [1, 1, 1]], bool), (0, side - 3))


@pytest.mark.parametrize("edges", ["torus", "dead"])
@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_step_and_neighbours_match_plain_numpy(shape, edges):
    cells = random_cells(shape)
    for generations in (0, 1, 20):
        stepped = lanelife.step(cells, generations, edges=edges, threads=2)
        assert_array_equal(stepped, plain_life.step(cells, generations, edges), strict=True)
        assert not np.shares_memory(stepped, cells)
    counts = lanelife.neighbours(cells, edges=edges)
    assert_array_equal(counts, plain_life.neighbours(cells, edges), strict=True)
    assert_array_equal(cells, random_cells(shape))


@pytest.mark.parametrize("dtype", ["?", "i1", "u1", "i2", ">u2", "i4", "u4", "i8", "u8"])
def test_the_type_is_kept(dtype):
    cells = random_cells((3, 9, 70)).astype(dtype)
    assert_array_equal(lanelife.step(cells, 2), plain_life.step(cells, 2), strict=True)


@pytest.mark.parametrize(("dtype", "alive"), [("u1", 128), ("i1", -1), ("i2", 256), ("i8", 2**40)])
def test_anything_but_zero_is_alive(dtype, alive):
    assert_array_equal(lanelife.step(CELLS.astype(dtype) * alive), plain_life.step(CELLS))


@pytest.mark.parametrize("dtype", ["u1", "i4"])
def test_any_strides(dtype):
    cells = random_cells((4, 20, 70)).astype(dtype)
    cells.flags.writeable = False
    repeated = np.broadcast_to(cells[0, 0], (5, 70))
    for view in (cells, cells.T, cells[0].T, cells[::-1, ::2, ::-3], cells[1, 2:, 5:], repeated):
        assert_array_equal(lanelife.step(view, 3), plain_life.step(view, 3), strict=True)


def test_lists_are_cells():
    assert_array_equal(lanelife.step(CELLS.tolist()), plain_life.step(CELLS))


def test_rules_and_suffixes():
    cells = random_cells((20, 30))
    expected = plain_life.step(cells, 5, "dead", birth=(3, 6))
    assert_array_equal(lanelife.step(cells, 5, "B36/S23:P30,20"), expected)
    assert_array_equal(lanelife.step(cells, 5, rule="HighLife", edges="dead"), expected)


def test_a_klein_bottle_is_half_of_a_torus():
    doubled = np.vstack([CELLS, CELLS[:, ::-1]])
    assert_array_equal(lanelife.step(CELLS, 3, "Life:K8*,6"), plain_life.step(doubled, 3)[:6])


def test_settle_and_history_match_plain_numpy():
    batch = random_cells((6, 7, 9))
    together = lanelife.settle(batch)
    for i, cells in enumerate(batch):
        frames, transient = plain_life.run_to_repeat(cells)
        alone = lanelife.settle(cells)
        assert (alone.transient, alone.period) == (transient, len(frames) - transient)
        assert (together.transient[i], together.period[i]) == (alone.transient, alone.period)
        assert_array_equal(alone.cells, frames[transient], strict=True)
        assert_array_equal(together.cells[i], frames[transient])
        assert_array_equal(lanelife.history(cells), frames, strict=True)
        assert_array_equal(lanelife.history(cells, every=3), frames[::3])


def test_the_limit_of_settling():
    assert lanelife.settle(glider(8), 32).period == 32
    unsettled = lanelife.settle(glider(8), 31)
    assert (unsettled.transient, unsettled.period) == (None, None)
    assert_array_equal(unsettled.cells, plain_life.step(glider(8), 31), strict=True)
    batch = lanelife.settle([glider(8), np.zeros((8, 8), bool)], 31)
    assert (batch.transient.tolist(), batch.period.tolist()) == ([-1, 0], [-1, 1])
    assert len(lanelife.history(glider(8), max_steps=10)) == 11


def test_history_with_a_count():
    batch = random_cells((3, 5, 6)).astype(np.int32)
    expected = np.array([plain_life.step(batch, 2 * i) for i in range(4)])
    assert_array_equal(lanelife.history(batch, 4, every=2), expected, strict=True)
    assert lanelife.history(batch, 0).shape == (0, 3, 5, 6)


def test_soups():
    batch = lanelife.soup((3, 100, 130), 0.25, seed=7, index=2)
    assert (batch.shape, batch.dtype) == ((3, 100, 130), np.uint8)
    assert batch.mean() == pytest.approx(0.25, abs=0.01)
    assert_array_equal(batch[1], lanelife.soup((100, 130), 0.25, seed=7, index=3))
    assert (batch[1] != lanelife.soup((100, 130), 0.25, seed=8, index=3)).any()


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: lanelife.step(np.zeros((3, 3), complex)), TypeError, "not complex128"),
        (lambda: lanelife.step(CELLS[0]), ValueError, r"\(N, H, W\), not \(8,\)"),
        (lambda: lanelife.step(CELLS[:0]), ValueError, "height must be at least 1"),
        (lambda: lanelife.step(CELLS, -1), ValueError, "generations must be at least 0"),
        (lambda: lanelife.step(CELLS, 2**64), ValueError, "generations must be at most"),
        (lambda: lanelife.step(CELLS, 1.5), TypeError, "generations must be an integer"),
        (lambda: lanelife.step(CELLS, rule="B9/S"), ValueError, "B9/S"),
        (lambda: lanelife.step(CELLS, rule=3), TypeError, "rule must be a string"),
        (lambda: lanelife.step(CELLS, rule="Life:T6,8"), ValueError, r"\(8, 6\), not \(6, 8\)"),
        (lambda: lanelife.step(CELLS, rule="Life:T8,6", edges="dead"), ValueError, "not both"),
        (lambda: lanelife.step(CELLS, edges="open"), ValueError, "'torus' or 'dead'"),
        (lambda: lanelife.step(CELLS, threads=-1), ValueError, "threads"),
        (lambda: lanelife.history([CELLS]), ValueError, "needs a count"),
        (lambda: lanelife.history(CELLS, every=0), ValueError, "every"),
        (lambda: lanelife.history(CELLS, 2**60), MemoryError, "bytes are needed"),
        (lambda: lanelife.soup(8), TypeError, "the shape must be"),
        (lambda: lanelife.soup((8, 8), float("nan")), ValueError, "density"),
        (lambda: lanelife.soup((2**40, 2**40)), MemoryError, "bytes are needed"),
    ],
)
def test_bad_arguments(call, error, message):
    with pytest.raises(error, match=message):
        call()
