import copy
import pickle
import struct
import zlib

import numpy as np
import plain_life
import pytest
from numpy.testing import assert_array_equal

import lanelife
from lanelife import Board

CELLS = plain_life.random_cells((9, 70))


def picture_of(board):
    png = board._repr_png_()
    assert png.startswith(b"\x89PNG\r\n\x1a\n")
    width, height = struct.unpack(">II", png[16:24])
    scanlines = zlib.decompress(png[png.index(b"IDAT") + 4 : -16])
    return np.frombuffer(scanlines, np.uint8).reshape(height, width + 1)[:, 1:]


def test_it_steps_in_place_under_its_own_rule():
    board = Board(CELLS, "HighLife", edges="dead")
    assert board.step(3).step() is board
    expected = plain_life.step(CELLS, 4, "dead", birth=(3, 6))
    assert_array_equal(np.asarray(board), expected, strict=True)
    assert_array_equal(np.asarray(board, float), expected.astype(float), strict=True)
    assert (board.shape, board.rule, board.generation) == ((9, 70), "B36/S23:P70,9", 4)
    assert board.population == expected.sum()


def test_functions_take_a_board_and_leave_it_alone():
    board = Board(CELLS, edges="dead")
    later = lanelife.step(board, 5, "HighLife")
    assert (later.rule, later.generation) == ("B36/S23:P70,9", 5)
    assert_array_equal(np.asarray(later), plain_life.step(CELLS, 5, "dead", birth=(3, 6)))
    settled = lanelife.settle(board)
    assert settled.cells == lanelife.step(board, settled.transient)
    assert settled.cells.generation == settled.transient
    assert_array_equal(lanelife.history(board, 2)[1], plain_life.step(CELLS, 1, "dead"))
    assert_array_equal(lanelife.neighbours(board), plain_life.neighbours(CELLS, "dead"))
    assert (board, board.generation) == (Board(CELLS), 0)


def test_cells():
    board = Board(np.zeros((3, 70), bool))
    board[1, 63] = board[-1, -1] = board[0, 0] = True
    board[0, 0] = False
    assert np.argwhere(np.asarray(board)).tolist() == [[1, 63], [2, 69]]
    assert (board[2, 69], board[2, 68]) == (True, False)
    with pytest.raises(IndexError, match="x must be at most 69"):
        board[0, 70] = True
    with pytest.raises(TypeError, match=r"\[y, x\]"):
        board[0]


@pytest.mark.parametrize(
    "duplicate", [Board, Board.copy, copy.copy, lambda board: pickle.loads(pickle.dumps(board))]
)
def test_copies_are_independent(duplicate):
    board = Board(CELLS, "HighLife").step(2)
    other = duplicate(board)
    assert (other, other.rule, other.generation) == (board, board.rule, 2)
    assert other.step() != board


def test_flips_turns_and_rolls():
    board = Board(CELLS, "HighLife:K70*,9")
    for moved, expected, suffix in [
        (board.flipped("left_right"), CELLS[:, ::-1], "K70*,9"),
        (board.flipped("top_bottom"), CELLS[::-1], "K70*,9"),
        (board.transposed(), CELLS.T, "K9,70*"),
        (board.turned(), np.rot90(CELLS, -1), "K9,70*"),
        (board.turned(-2), np.rot90(CELLS, 2), "K70*,9"),
        (board.rolled(3, -1), np.roll(CELLS, (1, -3), (0, 1)), "K70*,9"),
    ]:
        assert_array_equal(np.asarray(moved), expected)
        assert moved.rule == f"B36/S23:{suffix}"


def test_a_packed_soup_is_the_same_soup():
    assert Board.soup((9, 70), 0.3, 1, 2) == Board(lanelife.soup((9, 70), 0.3, 1, 2))


def test_a_small_picture_is_enlarged():
    assert_array_equal(picture_of(Board(CELLS)), np.kron(1 - CELLS, np.full((7, 7), 255)))


def test_a_shade_is_the_command_lines():
    board = Board.soup((2, 2048), 0)
    board[0, 0] = board[0, 2] = board[1, 3] = True
    assert picture_of(board)[0, :3].tolist() == [128, 75, 255]


def test_a_large_picture_is_shrunk_and_shows_a_single_cell():
    board = Board.soup((10, 3001), 0)
    board[4, 301] = board[-1, -1] = True
    picture = picture_of(board)
    assert picture.shape == (4, 1001)
    assert np.argwhere(picture < 192).tolist() == [[1, 100], [3, 1000]]


def test_a_list_of_boards_is_refused():
    board = lanelife.Board(lanelife.soup((8, 8)), "HighLife")
    with pytest.raises(TypeError, match="stack"):
        lanelife.step([board, board])
