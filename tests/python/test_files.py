import errno
import os
import struct
import sys

import numpy as np
import plain_life
import pytest
from numpy.testing import assert_array_equal

import lanelife

GLIDER = "#N Glider\n#C It moves.\nx = 3, y = 3\nbo$2bo$3o!\n"
CELLS = plain_life.random_cells((9, 70))


@pytest.fixture
def glider(tmp_path):
    path = tmp_path / "glider.rle"
    path.write_text(GLIDER)
    return path


@pytest.mark.parametrize("name", ["a.rle", "a.pbm", "\udcff.rle"], ids=ascii)
def test_a_saved_board_resumes(tmp_path, name):
    board = lanelife.Board(CELLS, "HighLife", edges="dead").step(3)
    lanelife.save(tmp_path / name, board)
    loaded = lanelife.load(str(tmp_path / name))
    assert (loaded, loaded.rule, loaded.generation) == (board, board.rule, 3)
    assert loaded.step(5) == board.step(5)


def test_numpy_reads_what_is_saved_and_the_reverse(tmp_path):
    lanelife.save(tmp_path / "a.npy", CELLS)
    assert_array_equal(np.load(tmp_path / "a.npy"), CELLS)
    np.save(tmp_path / "b.npy", CELLS.T)
    assert_array_equal(np.asarray(lanelife.load(tmp_path / "b.npy")), CELLS.T)


def test_an_unbounded_pattern_needs_room_to_step(glider):
    box = lanelife.load(glider)
    assert np.asarray(box).tolist() == [[0, 1, 0], [0, 0, 1], [1, 1, 1]]
    with pytest.raises(ValueError, match="shape="):
        box.step()
    board = lanelife.load(glider, (8, 10))
    assert board.rule == "B3/S23:T10,8"
    assert_array_equal(np.asarray(lanelife.step(board, 4)), np.roll(board, (1, 1), (0, 1)))


def test_saving_keeps_the_position_and_comments(glider):
    glider.write_text("#CXRLE Pos=100,-7\n" + GLIDER)
    lanelife.save(glider, lanelife.load(glider))
    for text in ("Pos=100,-7", "Glider", "It moves.", "rule = B3/S23\n"):
        assert text in glider.read_text()


def test_warnings_are_python_warnings(tmp_path):
    with pytest.warns(UserWarning, match="rule"):
        lanelife.save(tmp_path / "a.npy", CELLS, "HighLife")


def test_keywords_settle_what_a_file_leaves_open(tmp_path):
    path = tmp_path / "board"
    cells = np.array([[0, 1, 0, 0], [0, 0, 1, 0], [1, 1, 1, 0]], np.uint8)
    np.savetxt(path, cells)
    assert_array_equal(lanelife.load(path, shape=(3, 4), input_format="grid"), cells)
    np.savetxt(path, np.where(cells, "@", "-"), fmt="%s", delimiter="")
    assert_array_equal(lanelife.load(path, shape=(3, 4), live_symbols="@"), cells)
    with pytest.raises(ValueError, match="found '-'; live_symbols= names"):
        lanelife.load(path)

    path.write_bytes(b"P5 16 12 1\n" + np.kron(1 - cells, np.ones((4, 4), np.uint8)).tobytes())
    assert_array_equal(lanelife.load(path, invert=True, cell_pixels=4), cells)
    with pytest.warns(UserWarning, match="give cell_pixels=4, or else cell_pixels=1"):
        assert lanelife.load(path).shape == (12, 16)
    with pytest.raises(ValueError, match="input format must be rle"):
        lanelife.load(path, input_format="gif")
    with pytest.raises(TypeError, match="live_symbols must be a string"):
        lanelife.load(path, live_symbols=1)


def test_an_os_error_has_the_systems_code_and_the_path(tmp_path):
    (tmp_path / "folder.rle").mkdir()
    (tmp_path / "full.rle").symlink_to("/dev/full")
    for name, code in [("folder.rle", errno.EISDIR), ("full.rle", errno.ENOSPC)]:
        with pytest.raises(OSError, match=name) as caught:
            lanelife.save(tmp_path / name, CELLS)
        assert (caught.value.errno, caught.value.filename) == (code, str(tmp_path / name))
        assert caught.value.__cause__.errno == code  # As the library gave it.


@pytest.mark.skipif(sys.platform != "linux", reason="the attribute is Linux's")
def test_saving_keeps_an_access_control_list(tmp_path):
    path = tmp_path / "shared.rle"
    path.touch()
    # As (tag, rights, id): the owner, one other user, the group, the mask and the rest.
    entries = [(1, 6, -1), (2, 6, 1234), (4, 0, -1), (16, 6, -1), (32, 0, -1)]
    access = struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)
    os.setxattr(path, "system.posix_acl_access", access)
    lanelife.save(path, lanelife.soup((8, 8)))
    assert os.getxattr(path, "system.posix_acl_access") == access


def test_errors(tmp_path, glider):
    with pytest.raises(FileNotFoundError, match="absent"):
        lanelife.load(tmp_path / "absent.rle")
    with pytest.raises(FileNotFoundError, match="absent"):
        lanelife.save(tmp_path / "absent" / "a.rle", CELLS)
    with pytest.raises(ValueError, match="extension"):
        lanelife.save(tmp_path / "a.doc", CELLS)
    with pytest.raises(ValueError, match="null byte"):
        lanelife.save(f"{glider}\0.rle", CELLS)
    with pytest.raises(ValueError, match=r"must be \(H, W\), not"):
        lanelife.save(glider, [CELLS])
    with pytest.raises(ValueError, match="does not fit"):
        lanelife.load(glider, (2, 2))
    with pytest.raises(MemoryError):
        lanelife.load(glider, (10**9, 10**9))
    assert glider.read_text() == GLIDER
