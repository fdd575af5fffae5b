"""Another Python thread sends the signal, so these also show that the GIL is released."""

import contextlib
import faulthandler
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import plain_life
import pytest
from numpy.testing import assert_array_equal

import lanelife

FOR_EVER = 10**15
CHAOS = "B2/S"  # A soup never calms down under this rule.


@contextlib.contextmanager
def interrupted():
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    faulthandler.dump_traceback_later(120, exit=True, file=2)  # Fail, rather than hang.
    timer = threading.Timer(0.05, signal.raise_signal, [signal.SIGINT])
    try:
        with pytest.raises(KeyboardInterrupt):  # noqa: PT012
            timer.start()
            yield
    finally:
        timer.cancel()
        faulthandler.cancel_dump_traceback_later()
        signal.signal(signal.SIGINT, previous)


@pytest.mark.parametrize(
    "call",
    [
        lambda cells: lanelife.step(cells[0], FOR_EVER, CHAOS),
        lambda cells: lanelife.step(cells, FOR_EVER, CHAOS, threads=2),
        lambda cells: lanelife.settle(cells[0], FOR_EVER, CHAOS),
        lambda cells: lanelife.settle(cells, FOR_EVER, CHAOS, threads=2),
        lambda cells: lanelife.history(cells[0], 2, CHAOS, every=FOR_EVER),
    ],
    ids=["step", "step batch", "settle", "settle batch", "history"],
)
def test_ctrl_c(call):
    cells = lanelife.soup((40, 48, 48), 0.2)
    with interrupted():
        call(cells)


def test_an_interrupted_board_knows_its_generation():
    start = lanelife.Board.soup((64, 64), 0.2, rule=CHAOS)
    board = start.copy()
    with interrupted():
        board.step(FOR_EVER)
    assert board == start.step(board.generation)


def test_calls_from_several_threads():
    boards = plain_life.random_cells((16, 40, 70))
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda cells: lanelife.step(cells, 30), boards))
    assert_array_equal(results, plain_life.step(boards, 30))
