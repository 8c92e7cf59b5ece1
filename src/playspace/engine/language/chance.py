"""Random numbers (SplitMix64). One source serves Python and compiled code, but for `below`."""

from collections.abc import Iterable, MutableSequence, Sequence
from hashlib import blake2b
from itertools import accumulate
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from .bits import WRAP, Bits

T = TypeVar("T")
STRIDE, FIRST_MIX, SECOND_MIX = 0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB


class Chance:
    def __init__(self, seed: int) -> None:
        self.splitmix = Bits(seed)

    def below(self, n: int) -> int:
        """Draw from range(n). This is `_draw` on plain integers, which Python is faster with."""
        if not 0 < n <= 2**32:
            return self._draw(n)
        z = self.splitmix = Bits(int(self.splitmix) + STRIDE)
        mixed = (int(z) ^ int(z) >> 30) * FIRST_MIX % WRAP
        mixed = (mixed ^ mixed >> 27) * SECOND_MIX % WRAP
        return (mixed >> 32) * int(n) >> 32

    def _draw(self, n: int) -> int:
        if not 0 < n <= 2**32:
            raise ValueError("there is nothing to draw from, or more than 2**32 things")
        z = self.splitmix = self.splitmix + STRIDE
        z = (z ^ z >> 30) * FIRST_MIX
        z = (z ^ z >> 27) * SECOND_MIX
        return int((z >> 32) * n >> 32)

    def randint(self, low: int, high: int) -> int:
        return low + self.below(high - low + 1)

    def random(self) -> float:
        """From 0, to just under 1."""
        return self.below(2**32) / 2**32

    def randrange(self, start: int, stop: int | None = None) -> int:
        return self.below(start) if stop is None else start + self.below(stop - start)

    def uniform(self, low: float, high: float) -> float:
        return low + (high - low) * self.random()

    def choice(self, xs: Sequence[T]) -> T:
        return xs[self.below(len(xs))]

    def choices(self, xs: Sequence[T], weights: Iterable[float] | None = None, k: int = 1) -> Any:
        """`k` draws, each from all of `xs`."""
        if weights is None:
            return [self.choice(xs) for _ in range(k)]
        ends = list(accumulate(weights))
        if len(ends) != len(xs) or ends[-1] <= 0:
            raise ValueError("choices needs a weight for each item, and one above 0")
        return [xs[self._place_among(ends)] for _ in range(k)]

    def _place_among(self, ends: list[Any]) -> int:
        drawn = self.below(ends[-1]) if isinstance(ends[-1], int) else self.random() * ends[-1]
        return sum(end <= drawn for end in ends)

    def sample(self, xs: Iterable[T], k: int) -> list[T]:
        """`k` of `xs`, none twice."""
        rest = list(xs)
        if not 0 <= k <= len(rest):
            raise ValueError("the sample is larger than what it is drawn from")
        return [rest.pop(self.below(len(rest))) for _ in range(k)]

    def shuffle(self, xs: MutableSequence[Any] | np.ndarray) -> None:
        for i in range(len(xs) - 1, 0, -1):
            j = self.below(i + 1)
            xs[i], xs[j] = xs[j], xs[i]


def streams(seed: int, purpose: str, numbers: ArrayLike) -> np.ndarray:
    """A seed for each numbered game or puzzle, which depends on nothing but these three.

    So results do not change with cores, shards or order, and any one can be replayed alone.
    """
    digest = blake2b(f"{seed} {purpose}".encode(), digest_size=8).digest()
    z = np.asarray(numbers, np.uint64) * STRIDE + int.from_bytes(digest, "little")
    z = (z ^ z >> 30) * FIRST_MIX
    z = (z ^ z >> 27) * SECOND_MIX
    return z ^ z >> 31
