"""Count a formula's models with CaDiCaL, in a way that Ctrl-C can stop.

PySAT holds Python's lock while CaDiCaL works, and cannot interrupt it. Calling it in slices would
change its search. So a search that proves long is started again in a process of its own, which
runs this file as a script. That is why it imports nothing from the game.
"""

import json
import os
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from typing import Any, NamedTuple

from pysat.solvers import Cadical195

MOST_CONFLICTS = 2**31 - 1  # That CaDiCaL takes as a limit.
CONFLICTS_IN_PROCESS = 12_000  # Under two seconds on a large board.
LONG_SECONDS, PAUSE_SECONDS = 0.2, 0.03
SCRIPT = [sys.executable, "-P", __file__]
_ONE_SEARCH = threading.Lock()


class Formula(NamedTuple):
    clauses: Sequence[Sequence[int]]
    shown: int  # Models differ in the variables from 1 to this.


class Models(NamedTuple):
    found: int
    proved: bool  # The budget lasted.
    conflicts: int
    first: list[int]  # The shown variables that are true in the first model.


def count_models(formula: Formula, wanted: int, budget: int) -> Models:
    """Up to `wanted`. The true variables of one model must never include all of another's."""
    with _ONE_SEARCH:
        start = time.monotonic()
        models = _search(formula, wanted, min(budget, CONFLICTS_IN_PROCESS))
        if time.monotonic() - start > LONG_SECONDS:
            time.sleep(PAUSE_SECONDS)  # The main thread hears Ctrl-C before the next search starts.
    if models.conflicts < CONFLICTS_IN_PROCESS or budget <= CONFLICTS_IN_PROCESS:
        return models
    return _search_apart(formula, wanted, budget)


def _search(formula: Formula, wanted: int, budget: int) -> Models:
    found = spent = 0
    first: list[int] = []
    with Cadical195() as sat:
        sat.append_formula(formula.clauses)
        while found < wanted and spent < budget:
            sat.conf_budget(min(budget - spent, MOST_CONFLICTS))
            satisfiable = sat.solve_limited()
            spent = min(budget, sat.accum_stats()["conflicts"])
            if not satisfiable:
                return Models(found, satisfiable is not None, spent, first)
            true = [literal for literal in sat.get_model()[: formula.shown] if literal > 0]
            if not found:
                first = true
            found += 1
            sat.add_clause([-variable for variable in true])
    return Models(found, found == wanted, spent, first)


def _search_apart(formula: Formula, wanted: int, budget: int) -> Models:
    pipes: Any = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    supervisor: Any = subprocess.Popen([*SCRIPT, "supervise"], text=True, **pipes)
    with supervisor:
        print(json.dumps([formula, wanted, budget]), file=supervisor.stdin, flush=True)
        answer = supervisor.stdout.readline()
    if not answer:
        raise RuntimeError("CaDiCaL's process ended without an answer")
    return Models(*json.loads(answer))


def _supervise() -> None:
    """End the worker when the caller closes the pipe, or dies. The worker cannot watch for that."""
    worker: Any = subprocess.Popen([*SCRIPT, "work"], stdin=subprocess.PIPE, text=True)
    try:
        os.close(sys.stdout.fileno())  # So the caller reads an end of file if the worker dies.
        print(sys.stdin.readline(), end="", file=worker.stdin, flush=True)
        sys.stdin.read()
    finally:
        worker.kill()
        worker.wait()


def _work() -> None:
    formula, wanted, budget = json.loads(sys.stdin.readline())
    print(json.dumps(_search(Formula(*formula), wanted, budget)), flush=True)


if __name__ == "__main__":
    {"supervise": _supervise, "work": _work}[sys.argv[1]]()
