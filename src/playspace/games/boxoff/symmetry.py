"""Challenges that differ only by rotation, reflection or the names of their colours."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import permutations, product
from math import comb, factorial, prod

import numpy as np

from .board import Size

Cycles = tuple[tuple[int, int], ...]  # (a length, how many cycles have it)


def symmetries(size: Size) -> np.ndarray:
    """Each distinct rotation or reflection, as the cell that lands on each cell."""
    cells = np.arange(size.cells).reshape(size.layers, size.rows, size.columns)
    turned = (cells.transpose(axes) for axes in permutations(range(3)))
    images = [
        image[::z, ::y, ::x].ravel()
        for image in turned
        if image.shape == cells.shape
        for z, y, x in product((1, -1), repeat=3)
    ]
    return np.unique(images, axis=0)


def count_arrangements(shares: Sequence[int]) -> int:
    return factorial(sum(shares)) // prod(map(factorial, shares))


def count_renamings(shares: Sequence[int]) -> int:
    """Only colours with as many pieces as each other can swap names."""
    return prod(map(factorial, Counter(shares).values()))


def count_classes(size: Size, shares: Sequence[int]) -> int:
    """The distinct challenges, by Burnside's lemma: the mean number that a symmetry keeps."""
    moves = Counter(_cycles(image.tolist()) for image in symmetries(size))
    fixed = 0
    for cycles, times in moves.items():
        longest = cycles[-1][0]
        by_share = (_renamings(share, n, longest) for share, n in Counter(shares).items())
        for renaming in product(*map(list, by_share)):
            rings = tuple(ring for rings, _ in renaming for ring in rings)
            fixed += times * prod(ways for _, ways in renaming) * _colourings(cycles, rings)
    return fixed // (moves.total() * count_renamings(shares))


def _cycles(image: list[int]) -> Cycles:
    lengths: Counter[int] = Counter()
    for start in range(len(image)):
        length, cell = 1, image[start]
        while cell != start:
            length, cell = length + 1, image[cell]
        lengths[length] += 1
    return tuple((length, cells // length) for length, cells in sorted(lengths.items()))


def _renamings(share: int, colours: int, longest: int) -> Iterator[tuple[Cycles, int]]:
    """The ways to pass names round in rings: each as (colours, share) by ring, and its count."""
    if colours == 0 or longest == 1:
        yield ((1, share),) * colours, 1
        return
    for rings in range(colours // longest + 1):
        rest = colours - rings * longest
        ways = factorial(colours) // (factorial(rest) * longest**rings * factorial(rings))
        for others, other_ways in _renamings(share, rest, longest - 1):
            yield ((longest, share),) * rings + others, ways * other_ways


@cache
def _colourings(cycles: Cycles, rings: Cycles) -> int:
    """Ways to give each cycle of cells to a ring of colours, whose length must divide its own."""
    if not rings:
        return 1
    (colours, share), total = rings[0], 0
    options = (range(count + 1 if length % colours == 0 else 1) for length, count in cycles)
    for takes in product(*options):
        plan = list(zip(cycles, takes, strict=True))
        if sum(length * take for (length, _), take in plan) == colours * share:
            ways = prod(comb(count, take) * colours**take for (_, count), take in plan)
            rest = tuple((length, count - take) for (length, count), take in plan)
            total += ways * _colourings(rest, rings[1:])
    return total
