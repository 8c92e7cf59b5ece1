"""With this folder on PYTHONPATH, each job notes its CPU time, and how much of it kernels took."""

import atexit
import json
import os
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

PLAYING = ("generate", "solve", "train", "simulate", "measure", "derive", "confirm")
SECONDS = {"kernels": 0.0}


def timed(method: Callable[..., Any], sign: int) -> Callable[..., Any]:
    def call(*args: Any, **named: Any) -> Any:
        start = time.thread_time()
        try:
            return method(*args, **named)
        finally:
            SECONDS["kernels"] += sign * (time.thread_time() - start)

    return call


def note(job: dict[str, Any]) -> None:
    row = {"stage": job["stage"], "study": job["study"], "cpu": time.process_time(), **SECONDS}
    Path(os.environ["STOPWATCH"], f"{job['key']}.json").write_text(json.dumps(row))


if "playspace.pipeline.executors.worker" in sys.orig_argv:
    JOB = json.loads(Path(next(x for x in sys.orig_argv if x.endswith(".json"))).read_text())
    atexit.register(note, JOB)
    if JOB["stage"] in PLAYING:
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # As the job would, before numpy loads.
        from numba.core.registry import CPUDispatcher as Kernel

        from playspace.engine.compiler import modules

        modules.call = timed(modules.call, 1)  # A game's compiled code is entered here.
        Kernel.__call__ = timed(Kernel.__call__, 1)
        # A first call loads or compiles the kernel, which is the pipeline's cost.
        Kernel._compile_for_args = timed(Kernel._compile_for_args, -1)
