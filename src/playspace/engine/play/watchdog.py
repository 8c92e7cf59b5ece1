"""Stop rules that never return.

Each move that is made, in a game or in a search, adds to the `_pulse` of the rules. A thread
watches it, and once it has stood still for too long, raises `Stall` in the thread that plays.
"""

import ctypes
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from types import FrameType

PATIENCE = 30.0  # CPU seconds for one move.
# Each `while` loop in compiled rules reads this, and raises Stall if it names the loop's thread.
ALARM = ctypes.c_uint64()
IN_PYTHON: set[int] = set()  # Threads whose compiled code is waiting for an agent in Python.


class Stall(Exception):
    def __str__(self) -> str:
        return "a move never ends"


def cpu_clock(thread: int) -> Callable[[], float]:
    """A clock of the CPU seconds that a thread uses, which another thread can read."""
    try:
        return partial(time.clock_gettime, time.pthread_getcpuclockid(thread))
    except (AttributeError, OSError):  # macOS and Windows have no such clock.
        return _UpperBoundClock()


class _UpperBoundClock:
    """A thread uses no more CPU time than its process, and no more than the time that passes."""

    def __init__(self) -> None:
        self.seconds = 0.0
        self.cpu, self.wall = time.process_time(), time.monotonic()

    def __call__(self) -> float:
        cpu, wall = time.process_time(), time.monotonic()
        self.seconds += min(cpu - self.cpu, wall - self.wall)
        self.cpu, self.wall = cpu, wall
        return self.seconds


@contextmanager
def watching(pulse: Callable[[], int], patience: float, compiled: bool) -> Iterator[None]:
    """Time counts from the first change of pulse, so compiling does not."""
    player, done, first = threading.get_ident(), threading.Event(), pulse()
    clock = cpu_clock(player)
    stuck: list[FrameType] = []  # The calls that were open halfway to the alarm.

    def watch() -> None:
        last, since = first, clock()
        while not done.wait(min(patience / 4, 0.25)):
            now = clock()
            if pulse() != last or last == first:
                last, since = pulse(), now
                stuck.clear()
            elif not stuck:
                stuck.extend(f for f, _ in traceback.walk_stack(sys._current_frames()[player]))
            elif now - since > patience and compiled and player not in IN_PYTHON:
                ALARM.value = player
            elif now - since > patience:
                since = now
                raiser = ctypes.pythonapi.PyThreadState_SetAsyncExc
                raiser(ctypes.c_ulong(player), ctypes.py_object(Stall))

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    except Stall as stall:
        _end_at_the_loop(stall, stuck)
        raise
    finally:
        done.set()
        watcher.join()
        if ALARM.value == player:
            ALARM.value = 0


def _end_at_the_loop(stall: Stall, stuck: list[FrameType]) -> None:
    """Cut from the traceback the calls that the loop happened to be making."""
    link = stall.__traceback__
    while link and link.tb_next:
        if link.tb_frame in stuck and link.tb_next.tb_frame not in stuck:
            link.tb_next = None
        link = link.tb_next
