"""Threads that share a Board, or that outlive the interpreter."""

import pickle
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import lanelife
from lanelife import Board

CHAOS = "B2/S"  # A soup never calms down under this rule.


def test_threads_take_turns_to_step_a_board():
    start = Board.soup((512, 512), 0.2, rule=CHAOS)
    board = start.copy()
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(board.step, [300] * 40))
    assert board.generation == 12_000
    assert board == start.step(12_000)


@pytest.mark.parametrize(
    "read", [np.asarray, Board, Board.copy, lambda board: pickle.loads(pickle.dumps(board))]
)
def test_a_reader_never_sees_half_a_step(read):
    board = Board.soup((512, 512), 0.2, rule=CHAOS)
    whole = {frame.tobytes() for frame in lanelife.history(board, 21, every=1000)}
    with ThreadPoolExecutor(1) as pool:
        steps = [pool.submit(board.step, 1000) for _ in range(20)]
        while not steps[-1].done():
            assert np.asarray(read(board)).tobytes() in whole


def test_a_signal_handler_cannot_step_the_board_that_it_interrupted():
    board = Board.soup((64, 64), 0.2, rule=CHAOS)
    previous = signal.signal(signal.SIGALRM, lambda *_: board.step())
    signal.setitimer(signal.ITIMER_REAL, 0.05, 0.05)
    try:
        with pytest.raises(RuntimeError, match="inside its own step"):
            board.step(10**15)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)


@pytest.mark.parametrize(
    "call",
    [
        "board.step(10**15)",
        "board.step()",
        "board.step(10**15, on_progress=lambda done, sleep=time.sleep: sleep(0.1))",
        "board.population",
        "lanelife.settle(lanelife.soup((40, 48, 48), 0.2), 10**15, 'B2/S', threads=2)",
    ],
)
def test_the_interpreter_exits_cleanly_under_a_daemon_thread(call):
    script = f"""
import sys, threading, time, lanelife

class SlowToDie:  # Keeps the shutdown going until the thread has asked for the GIL.
    def __del__(self, sleep=time.sleep):
        sleep(0.4)

def work(board=lanelife.Board.soup((256, 256), 0.2, rule="B2/S"), lanelife=lanelife):
    while True:
        {call}

sys.slow = SlowToDie()
threading.Thread(target=work, daemon=True).start()
time.sleep(0.05)
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=120)
    assert (result.returncode, result.stderr) == (0, b"")
