"""Bits of several words, against Python's own integers."""

import random
from dataclasses import dataclass

import numpy as np
import pytest

from playspace import Chance
from playspace.engine.compiler.chance import SharedChance
from playspace.engine.compiler.kernels import Workspace, bit_sets, kernel


@dataclass
class Sums(Workspace):
    sets: np.ndarray
    counts: np.ndarray


@kernel
def work(r, shift):
    x, y = r.sets[0], r.sets[1]
    r.sets[2], r.sets[3], r.sets[4] = (x & ~y) << shift, (x | y) >> shift, (x & x - 1) ^ -y
    r.counts[0], r.counts[1], r.counts[2] = x.bit_count(), x.lowest(), y.bit_length()


@pytest.mark.parametrize("words", [1, 2, 3, 4])
def test_wide_bits(words):
    width, rng = 64 * words, random.Random(words)
    r, mask = Sums(bit_sets(5, words), np.zeros(3, np.int64)), 2**width - 1
    raw = r.sets.view(np.uint8).reshape(5, -1)
    for _ in range(200):
        x = (rng.getrandbits(width) | 1) << rng.randrange(width) & mask
        y, shift = rng.getrandbits(rng.randrange(width)), rng.randrange(width + 9)
        raw[:2] = [list(number.to_bytes(8 * words, "little")) for number in (x, y)]
        work(r, shift)
        found = [int.from_bytes(row.tobytes(), "little") for row in raw[2:]]
        assert found == [(x & ~y) << shift & mask, (x | y) >> shift, ((x & x - 1) ^ -y) & mask]
        assert r.counts.tolist() == [x.bit_count(), (x & -x).bit_length() - 1, y.bit_length()]


@kernel
def draw(rng):
    return rng.below(1000)


def test_python_and_kernels_draw_from_one_stream():
    shared, plain = SharedChance(5), Chance(5)
    mixed = [draw(shared), shared.below(1000), draw(shared)]
    assert mixed == [plain.below(1000) for _ in range(3)]
