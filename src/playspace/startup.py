"""Settings for playspace's own processes. Libraries read them when they are imported."""

import gc
import os

YOUNG_OBJECTS = 100_000  # Between collections. With Python's 700, imports take a tenth longer.


def start_up() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Its idle threads spin.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")  # Arrow's own keeps 100 MB more.
    gc.set_threshold(YOUNG_OBJECTS)
