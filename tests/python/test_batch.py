import pickle
import runpy
from pathlib import Path

import numpy as np
import plain_life
import pytest
from numpy.testing import assert_array_equal

import lanelife
from lanelife import Batch, Board

CELLS = plain_life.random_cells((2, 3, 5, 70))
RULES = ["Life", "HighLife", "B2/S"]
PLAIN_RULES = [((3,), (2, 3)), ((3, 6), (2, 3)), ((2,), ())]


class Tensor:
    """Has DLPack, and nothing else that NumPy could use."""

    def __init__(self, array):
        self._array = array

    def __dlpack__(self, **options):
        return self._array.__dlpack__(**options)

    def __dlpack_device__(self):
        return self._array.__dlpack_device__()


def test_it_steps_in_place_with_any_leading_dimensions():
    for cells in (CELLS, CELLS[0], CELLS[0, :1], CELLS[0, 0], CELLS[:0]):
        batch = Batch(cells, edges="dead")
        assert batch.step().step(30, threads=lanelife.ALL_CORES) is batch
        expected = plain_life.step(cells, 31, "dead")
        assert_array_equal(np.asarray(batch), expected, strict=True)
        assert_array_equal(batch.population, expected.sum((-2, -1), np.int64), strict=True)
        assert (batch.shape, batch.rule) == (cells.shape, "B3/S23:P70,5")


def test_a_rule_and_a_count_for_each_board():
    counts = np.array([[3, 0, 40], [1, 3, 2]])
    batch = Batch(CELLS, RULES).step(counts)
    for i, j in np.ndindex(2, 3):
        expected = plain_life.step(CELLS[i, j], counts[i, j], "torus", *PLAIN_RULES[j])
        assert_array_equal(np.asarray(batch[i, j]), expected)
    assert_array_equal(lanelife.step(CELLS, counts.tolist(), RULES), np.asarray(batch))
    assert lanelife.step(Batch(CELLS, RULES), counts) == batch
    assert batch.rule[1].tolist() == ["B3/S23:T70,5", "B36/S23:T70,5", "B2/S:T70,5"]
    assert (batch[1, 1].rule, batch[:, 2].rule.tolist()) == ("B36/S23:T70,5", ["B2/S:T70,5"] * 2)
    assert batch[1][..., 2].rule == "B2/S:T70,5"
    settled = lanelife.settle(Batch(CELLS[..., :5], RULES), 1000)
    assert settled.period[1, 1] == lanelife.settle(CELLS[1, 1, :, :5], rule="HighLife").period


def test_boolean_operators():
    other = plain_life.random_cells(CELLS.shape, 1)
    for operand in (other, Batch(other), other[0], Board(other[0, 0]), other.astype(float), 1):
        plain = np.asarray(operand).astype(np.uint8)
        batch = Batch(CELLS)
        assert_array_equal(np.asarray(batch & operand), CELLS & plain)
        assert_array_equal(np.asarray(batch | operand), CELLS | plain)
        assert_array_equal(np.asarray(batch - operand), CELLS & (1 - plain))
        same = batch
        batch ^= operand
        assert_array_equal(np.asarray(same), CELLS ^ plain)
    assert ~Batch(CELLS) == 1 ^ Batch(CELLS) == Batch(1 - CELLS) != Batch(CELLS)


@pytest.mark.parametrize(
    "index",
    [1, (1, -1), (..., 2), slice(None, None, -1), [1, 0], CELLS[..., 0, 0] == 1, None],
    ids=str,
)
def test_an_index_chooses_boards_as_in_an_array(index):
    batch, cells = Batch(CELLS), CELLS.copy()
    plain = (*(index if isinstance(index, tuple) else (index,)), slice(None), slice(None))
    chosen = batch[index]
    assert type(chosen) is (Board if cells[plain].ndim == 2 else Batch)
    for fresh in (1 - cells[plain], CELLS[0, 0], 0):
        batch[index] = cells[plain] = fresh
        assert_array_equal(np.asarray(batch), cells)
    assert_array_equal(np.asarray(chosen), CELLS[plain])


def test_its_words_are_its_own_memory():
    batch = Batch(np.zeros((2, 5, 70)))
    words = batch.words
    words[1, 2, 1] = 0b111
    batch.step()
    assert words[1, :, 1].tolist() == [0, 2, 2, 2, 0]
    assert [board.population for board in batch] == [0, 3]


def test_copies_are_independent():
    batch = Batch(CELLS, RULES).step()
    for other in (batch.copy(), Batch(batch), pickle.loads(pickle.dumps(batch))):
        assert other == batch
        assert other.step() == lanelife.step(batch) != batch


def test_a_density_for_each_board():
    soups = lanelife.soup((2, 3, 9, 70), [0, 0.3, 1], seed=4, index=10)
    assert_array_equal(soups[1, 1], lanelife.soup((9, 70), 0.3, 4, 14))
    assert (soups[:, 0].any(), soups[:, 2].all()) == (False, True)
    assert Batch.soup(soups.shape, [0, 0.3, 1], 4, 10) == Batch(soups)


@pytest.mark.parametrize("dtype", ["?", "u1", "i8", "f2", "f4", "f8"])
def test_floats_dlpack_and_out(dtype):
    cells, expected = CELLS.astype(dtype), plain_life.step(CELLS, 2).astype(dtype)
    wrap = Tensor if dtype != "?" else np.asarray  # Older NumPy has no bool in DLPack.
    assert_array_equal(lanelife.step(wrap(cells), 2), expected, strict=True)
    for memory in (np.ones_like(cells), np.ones(cells.shape[::-1], dtype).T):
        out = wrap(memory)
        assert lanelife.step(cells, 2, out=out) is out
        assert_array_equal(memory, expected)
    lanelife.step(cells, 2, out=cells)
    assert_array_equal(cells, expected)


def test_every_function_has_out():
    for function in (
        lambda **out: lanelife.neighbours(CELLS, **out),
        lambda **out: lanelife.history(CELLS, 2, **out),
        lambda **out: lanelife.soup((2, 5, 6), **out),
        lambda **out: lanelife.settle(CELLS, 9, **out).cells,
        lambda **out: Batch(CELLS).cells(**out),
    ):
        out = np.full(function().shape, 9, np.float32)
        assert function(out=out) is out
        assert_array_equal(out, function())


def test_kernels_and_settings():
    supported = [kernel.name for kernel in lanelife.kernels() if kernel.supported]
    assert {"portable", "scalar"} <= set(supported)
    for name in supported:
        stepped = Batch(CELLS).step(3, kernel=name, skip_idle=False)
        assert_array_equal(np.asarray(stepped), plain_life.step(CELLS, 3))
    board = Board.soup((512, 512)).step()
    with pytest.raises(MemoryError, match="limit"):
        board.step(kernel="scalar", max_memory=1000)
    with pytest.raises(ValueError, match="no-such"):
        board.step(kernel="no-such")
    assert board.step().generation == 2


def test_progress_is_heard_and_can_stop_or_raise():
    heard = []
    Batch(CELLS).step(5, on_progress=heard.append).step([1, 2, 3], on_progress=heard.append)
    assert heard == [6, 6]
    batch = Batch(CELLS)
    with pytest.raises(lanelife.Stopped):
        batch.step([1, 2, 3], on_progress=lambda done: done < 6)
    assert batch == Batch(CELLS).step([1, 2, 3])
    start = Board.soup((64, 64), 0.2, rule="B2/S")
    board = start.copy()
    with pytest.raises(lanelife.Stopped) as stop:
        board.step(10**15, on_progress=lambda done: board.generation != done)
    assert board.generation == stop.value.done > 0
    assert board == lanelife.step(start, board.generation)
    with pytest.raises(lanelife.Stopped):
        lanelife.settle(start, 10**15, on_progress=lambda done: False)
    with pytest.raises(lanelife.Stopped):
        lanelife.history(start, max_steps=10**15, on_progress=lambda done: False)
    with pytest.raises(ZeroDivisionError):
        Batch(CELLS).step([1, 2, 3], on_progress=lambda done: 1 / 0)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Batch(np.full((2, 3, 3), np.nan)), ValueError, "NaN"),
        (lambda: Batch(CELLS, RULES[:2]), ValueError, r"one for each of \(2, 3\), not \(2,\)"),
        (lambda: Batch(CELLS, ["Life", "Life:P70,5", "Life"]), ValueError, "same edges"),
        (lambda: Batch(CELLS, [1, 2, 3]), TypeError, "each rule"),
        (lambda: Batch(CELLS).step([1, -1, 1]), ValueError, "at least 0"),
        (lambda: Batch(CELLS).step([1.0, 1, 1]), TypeError, "integers"),
        (lambda: Batch(CELLS)[0, 0, 0], IndexError, "too many"),
        (lambda: Batch(CELLS) ^ CELLS[..., :69], ValueError, "does not fit"),
        (lambda: Batch(CELLS[0]) ^ CELLS, ValueError, "does not fit"),
        (lambda: lanelife.soup((2, 3, 3), [0.5, 2]), ValueError, "from 0 to 1, not 2"),
        (lambda: lanelife.step(CELLS, out=CELLS[0].copy()), ValueError, "out must have the shape"),
        (lambda: lanelife.step(CELLS, out=CELLS.tolist()), TypeError, "out must be a writable"),
        (
            lambda: lanelife.step(CELLS, out=np.broadcast_to(0, CELLS.shape)),
            ValueError,
            "read-only",
        ),
        (lambda: lanelife.step(CELLS, on_progress=3), TypeError, "on_progress"),
    ],
)
def test_bad_arguments(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_the_reverse_life_example(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.argv", ["reverse_life.py", "2000", str(tmp_path / "pairs.npz")])
    runpy.run_path(str(Path(__file__).parents[2] / "examples/reverse_life.py"), run_name="__main__")
    with np.load(tmp_path / "pairs.npz") as pairs:
        start, stop, delta = pairs["start"], pairs["stop"], pairs["delta"]
    assert (start.shape, set(delta)) == ((2000, 25, 25), {1, 2, 3, 4, 5})
    assert stop.any((1, 2)).all()
    assert len({board.tobytes() for board in start}) > 1900
    for steps in range(1, 6):
        assert_array_equal(stop[delta == steps], plain_life.step(start[delta == steps], steps))
