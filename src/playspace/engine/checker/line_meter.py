"""Estimate the work of games that are run as Python by counting lines, and never by a clock.

Tracing makes Python several times slower, so only a sample of the moves is counted.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from types import FrameType
from typing import Any

from ..loading.blame import ENGINE, is_authored

STRIDE = 31  # One move in so many is counted. A prime keeps out of step with a game's phases.
FIRST_COUNTED = 2  # The moves before it may fill caches.
MOST_LINES = 3_000_000  # Of one move, which may be endless.


class LineMeter:
    def __init__(self) -> None:
        self.moves = self.samples = self.counted = 0
        self._stop_at = 0
        self._outer: Any = None  # A debugger's tracer, or that of a coverage tool.

    @property
    def per_move(self) -> float:
        return self.counted / max(1, self.samples)

    @property
    def lines(self) -> float:
        return self.per_move * self.moves

    @contextmanager
    def running(self) -> Iterator[None]:
        """A context for one game, in which `next_move` is called before each move."""
        self._outer = sys.gettrace()
        try:
            yield
        finally:
            sys.settrace(self._outer)

    def next_move(self) -> None:
        self.moves += 1
        if self.moves % STRIDE == FIRST_COUNTED:
            self.samples += 1
            self._stop_at = self.counted + MOST_LINES
            sys.settrace(self._enter)
        else:
            sys.settrace(self._outer)

    def _enter(self, frame: FrameType, event: str, argument: Any) -> Any:
        return self._count if _is_counted(frame.f_code.co_filename) else None

    def _count(self, frame: FrameType, event: str, argument: Any) -> Any:
        if event == "line":
            self.counted += 1
            if self.counted >= self._stop_at:
                sys.settrace(None)
        return self._count


@cache
def _is_counted(filename: str) -> bool:
    """What libraries, the compiler and `ordering` run depends on caches, so they are left out."""
    path, parts = Path(filename).resolve(), ["language", "play", "checker"]
    is_engines = path.parent in [ENGINE / part for part in parts] and path.stem != "ordering"
    return is_authored(filename) or is_engines
