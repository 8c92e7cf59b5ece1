"""Share numbered work among threads. Compiled code frees Python's lock, so they run at once."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
CHUNK_SECONDS, LARGEST_CHUNK, GROWTH = 0.1, 2000, 16


def in_order(
    count: int,
    cores: int,
    work: Callable[[range], T],
    show: Callable[[int], None],
    largest: int = LARGEST_CHUNK,
) -> Iterator[T]:
    """Apply `work` to chunks of range(count), and `show` how many are done.

    Chunks grow while they are quick, so what `work` gives for a number must not depend on them.
    """

    def timed(numbers: range) -> tuple[range, T, float]:
        start = time.perf_counter()
        return numbers, work(numbers), time.perf_counter() - start

    pool, waiting, size = ThreadPoolExecutor(cores), range(count), 1
    width = 1  # The first chunk goes alone, since it loads and compiles what all will need.
    running: deque[Future[tuple[range, T, float]]] = deque()
    try:
        while waiting or running:
            while waiting and len(running) < width:
                running.append(pool.submit(timed, waiting[:size]))
                waiting = waiting[size:]
            numbers, result, seconds = running.popleft().result()
            width = 2 * cores
            fitting = int(len(numbers) * CHUNK_SECONDS / max(seconds, 1e-6))
            even_share = max(len(waiting) // width, fitting // 2)  # So that all end together.
            size = max(1, min(fitting, GROWTH * size, largest, even_share))
            show(numbers.stop)
            yield result
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
