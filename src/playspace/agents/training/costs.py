"""What a game's rules cost, counted and never timed, so that a budget always buys the same.

A unit of work is about a nanosecond of compiled code. The rules are run as Python on a few
positions, and the lines that they pass are counted.
"""

import ast
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from types import FrameType
from typing import Any, NamedTuple

from ...engine.design import Design
from ...engine.language import bits, card_tables, hooks, moves, ordering
from ...engine.language.chance import Chance
from ...engine.language.state import BaseState, copy_of
from ...engine.loading.blame import blaming
from ...engine.play import turns

CALL, LINE, LIST_METHOD, NEW_LIST = 10.0, 0.8, 4.0, 25.0  # Units of work.
MAKING_LISTS = ("list", "set", "sorted")
FREE = {each.__file__ for each in (bits, card_tables, hooks, moves, ordering)}  # When compiled.
ENOUGH_WORK = 500_000  # For the mean of one rule, since a long one is slow to count.


class Costs(NamedTuple):
    legal: float
    step: float
    redeal: float
    score: float
    random_move: float


def costs_of(design: Design, positions: Sequence[BaseState]) -> Costs:
    rules, rng, meter = design.plain(), Chance(0), _Meter(design)

    def mean(request: Callable[[BaseState, Any], Any]) -> float:
        total, count = 0.0, 0
        for s in map(copy_of, positions):
            move = rules.random_move(s, rng)
            total += meter.work(request, s, move)
            count += 1
            if total > ENOUGH_WORK:
                break
        return CALL + total / max(1, count)

    def count() -> Costs:
        return Costs(
            legal=mean(lambda s, move: [*rules.legal(s)]),
            step=mean(lambda s, move: turns.step(rules, s, move, rng)),
            redeal=mean(lambda s, move: rules.redeal(s, s.player, rng)),
            score=mean(lambda s, move: rules.score(s, s.player)),
            random_move=mean(lambda s, move: rules.random_move(s, rng)),
        )

    # Tracing is by thread, so this leaves any debugger or profiler as it is.
    with blaming(), ThreadPoolExecutor(1) as pool:
        return pool.submit(count).result()


class _Meter:
    def __init__(self, design: Design) -> None:
        self.total = 0.0
        self.allocating = {
            (rule.function.__code__, node.lineno)
            for rule in design.game.source
            for node in ast.walk(rule.tree)
            if isinstance(node, ast.ListComp | ast.GeneratorExp | ast.Slice)
            or (isinstance(node, ast.Call) and getattr(node.func, "id", "") in MAKING_LISTS)
        }
        self.last: tuple[Any, int] | None = None

    def work(self, request: Callable[..., Any], *arguments: Any) -> float:
        self.total = 0.0
        sys.settrace(self._trace)
        sys.setprofile(self._profile)
        try:
            request(*arguments)
        finally:
            sys.setprofile(None)
            sys.settrace(None)
        return self.total

    def _trace(self, frame: FrameType, event: str, argument: Any) -> Any:
        if frame.f_code.co_filename in FREE:
            return None
        if event == "line":
            line = frame.f_code, frame.f_lineno
            self.total += NEW_LIST if line in self.allocating and line != self.last else LINE
            self.last = line if line in self.allocating else self.last
        return self._trace

    def _profile(self, frame: FrameType, event: str, callee: Any) -> None:
        if event == "c_call" and isinstance(owner := getattr(callee, "__self__", None), list):
            self.total += LIST_METHOD * (len(owner) if callee.__name__ == "sort" else 1)
