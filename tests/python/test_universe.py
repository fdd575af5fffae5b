import copy
import pickle
from pathlib import Path

import numpy as np
import plain_life
import pytest
from numpy.testing import assert_array_equal

import lanelife
from lanelife import Board, Universe

CELLS = plain_life.random_cells((9, 70))
ACORN = Path(__file__).parents[2] / "patterns/acorn.rle"


def test_it_steps_the_plane():
    world = Universe(CELLS, corner=(-5, 100))
    assert world.step(10) is world
    expected = plain_life.step(np.pad(CELLS, 20), 10)
    assert_array_equal(world.cells(-25, 80, 110, 49), expected, strict=True)
    y, x = np.nonzero(expected)
    assert_array_equal(world.live_cells(), np.stack([x - 25, y + 80], 1))
    assert len(world.live_cells(-25, 80, 40, 49)) == expected[:, :40].sum()
    assert world.bounding_box == (x.min() - 25, y.min() + 80, x.max() - 25, y.max() + 80)
    assert (world.generation, world.population, world.rule) == (10, expected.sum(), "B3/S23")
    assert (Universe().bounding_box, Universe().live_cells().shape) == (None, (0, 2))


def test_a_bounded_world_is_centred_and_dead_beyond():
    for world in (Universe(CELLS, "Life:T70,9"), Universe(Board(CELLS, "Seeds"), "Life")):
        assert_array_equal(
            world.step(3).cells(-36, -5, 72, 11), np.pad(plain_life.step(CELLS, 3), 1)
        )
    settled = Universe([[1, 1, 1]], "Life:T5,5").settle()
    assert (settled.transient, settled.period) == (0, 2)
    assert Universe(Board(CELLS, "Seeds")).rule == "B2/S:T70,9"
    assert Universe.load("xq4_153").settle(100).period is None


@pytest.mark.parametrize("scale", [1, 3, 8, 16])
def test_density(scale):
    live = np.pad(CELLS, ((1, 38), (2, 24))).reshape(-1, scale, 96 // scale, scale).sum((1, 3))
    expected = np.ceil(255 * live / scale**2).astype(np.uint8)
    window = (-2, -1, 96 // scale, 48 // scale, scale)
    assert_array_equal(Universe(CELLS).density(*window), expected, strict=True)
    out = np.empty((*expected.shape, 3), np.float32)[..., 1]
    assert Universe(CELLS).density(*window, out=out) is out
    assert_array_equal(out, expected)


def test_words():
    expected = lanelife.Batch(CELLS).words
    assert_array_equal(Universe(CELLS).words(0, 0, 70, 9), expected, strict=True)
    out = Universe(CELLS).words(0, 0, 70, 9, out=np.empty((9, 2), np.int64))
    assert_array_equal(out.view(np.uint64), expected)


def test_edits():
    results = {
        "copy": [0, 1, 0, 1],
        "or": [0, 1, 1, 1],
        "xor": [0, 1, 1, 0],
        "and": [0, 0, 0, 1],
        "and_not": [0, 0, 1, 0],
    }
    for mode, expected in results.items():
        world = Universe([[0, 0, 1, 1]], corner=(10**15, -3))
        world.paste([[0, 1, 0, 1]], 10**15, -3, mode)
        assert world.cells(10**15, -3, 4, 1).tolist() == [expected]
    world = Universe()
    world.fill(0, 0, 5, 4)
    world.fill(np.uint8(200), 1, np.uint8(100), 1)
    world.clear(1, 1, 299, 100)
    world.set(0, 0, False)
    assert (world.population, world.get(4, 0), world.get(4, 1)) == (7, True, False)


def test_a_new_rule_keeps_the_bounds_unless_it_has_its_own():
    world = Universe(CELLS, "Life:P70,9")
    world.rule = "HighLife"
    assert world.rule == "B36/S23:P70,9"
    assert_array_equal(
        world.step().cells(-35, -4, 70, 9), plain_life.step(CELLS, 1, "dead", (3, 6))
    )
    world.rule = "Life:T0,0"
    assert (world.rule, world.generation) == ("B3/S23", 1)


@pytest.mark.parametrize(
    "duplicate", [Universe.copy, copy.copy, lambda world: pickle.loads(pickle.dumps(world))]
)
def test_copies_are_independent_and_whole(duplicate):
    world = Universe.load(ACORN, "HighLife").step(10)
    text, other = world.to_text(), duplicate(world)
    world.step()
    assert other.to_text() == text != world.to_text()


def test_files_and_text(tmp_path):
    world = Universe.load(ACORN, kernel="portable").step(5206)
    assert (world.population, world.kernel) == (633, "portable")
    world.save(tmp_path / "later.mc")
    assert_array_equal(Universe.load(tmp_path / "later.mc").live_cells(), world.live_cells())
    assert "#N Acorn" in Universe.from_text(world.to_text()).to_text()
    with pytest.warns(UserWarning, match="generation"):
        world.to_text("lif")
    assert Universe(lanelife.load(ACORN)).to_text() == Universe.load(ACORN).to_text()


def test_a_callback_may_read_and_stop_but_not_edit():
    world = Universe(lanelife.soup((64, 64), 0.2), "B2/S:T64,64")
    with pytest.raises(lanelife.Stopped) as stop:
        world.step(10**15, on_progress=lambda done: world.generation != done)
    assert world.generation == stop.value.done
    with pytest.raises(RuntimeError, match="inside its own step"):
        world.step(on_progress=lambda done: world.clear(0, 0, 1, 1))


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Universe(CELLS, "Life:T8,8"), ValueError, "does not fit"),
        (lambda: Universe(CELLS, corner=3), TypeError, "corner"),
        (lambda: Universe(rule="B0/S"), ValueError, "B0"),
        (lambda: Universe().cells(0, 0, 0, 1), ValueError, "width must be at least 1"),
        (lambda: Universe().cells(0, 0, 2**40, 2**40), MemoryError, "bytes are needed"),
        (lambda: Universe().density(0, 0, 1, 1, 0), ValueError, "scale"),
        (lambda: Universe().density(0, 0, 1, 1, out=np.empty((1, 1), bool)), TypeError, "255"),
        (lambda: Universe().paste(CELLS, 0, 0, "over"), ValueError, "mode must be"),
        (lambda: Universe(rule="Life:T8,8").paste(CELLS, 0, 0), ValueError, "inside the world"),
        (lambda: Universe(max_memory=10**6).fill(0, 0, 10**5, 10**5), MemoryError, "limit"),
        (lambda: Universe().to_text("png"), ValueError, "not text"),
        (lambda: Universe.from_text("x = 1, y = 1\no?!"), ValueError, "text:2"),
        (lambda: Universe.load("missing.rle"), FileNotFoundError, "missing.rle"),
    ],
)
def test_bad_arguments(call, error, message):
    with pytest.raises(error, match=message):
        call()
