from pathlib import Path

import pytest

import lanelife

GUN = Path(__file__).parents[2] / "patterns" / "gosper-gun.rle"
R_PENTOMINO = [[0, 1, 1], [1, 1, 0], [0, 1, 0]]


def test_arrays_boards_and_universes_go_on_the_plane():
    world = lanelife.Universe(R_PENTOMINO)
    for cells in (R_PENTOMINO, lanelife.Board(R_PENTOMINO, "Life:T3,3"), world):
        found = lanelife.identify(cells)
        assert (found.lifespan, found.population, found.apgcode) == (1103, 116, None)
        assert found.objects["xq4_153"] == 6
        assert found.kinds["xq4_153"] == ("xq4_153", 4, (1, 1), "c/4 diagonal", "glider")
    assert lanelife.identify(world, rule="HighLife") == lanelife.identify(
        R_PENTOMINO, rule="B36/S23"
    )
    assert lanelife.identify(world, rule="HighLife").apgcode == "xs0_0"
    assert (world.generation, world.rule) == (0, "B3/S23")


def test_a_spaceship_repeats_as_a_whole():
    found = lanelife.Universe.load("xq4_6frc").identify()
    assert (found.lifespan, found.apgcode, found.period) == (0, "xq4_6frc", 4)
    assert sorted(map(abs, found.displacement)) == [0, 2]


def test_a_gun_is_undecided():
    gun = lanelife.Universe.load(GUN)
    found = gun.identify(3000)
    assert (found.lifespan, found.objects, found.limit) == (None, None, "steps")
    assert found.growth == lanelife.LinearGrowth(period=30, cells=5)
    assert gun.identify(max_growth=100).limit == "growth"


def test_it_can_be_stopped():
    with pytest.raises(lanelife.Stopped):
        lanelife.Universe.load(GUN).identify(10**15, max_growth=10**15, on_progress=lambda _: False)


def test_bad_arguments():
    with pytest.raises(ValueError, match="unbounded plane"):
        lanelife.Universe(R_PENTOMINO, "Life:T9,9").identify()
    with pytest.raises(ValueError, match="max_growth"):
        lanelife.identify(R_PENTOMINO, max_growth=-1)
