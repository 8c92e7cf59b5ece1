"""Arrays of zeros for working space, most of which is never used."""

import mmap
from math import prod

import numpy as np
from numpy.typing import DTypeLike

# Bytes. The C allocator serves these sizes from memory that it keeps, and clears all of it.
RECYCLED = range(1 << 17, 1 << 25)


def lazy_zeros(shape: tuple[int, ...], kind: DTypeLike) -> np.ndarray:
    """A page takes memory only once it is written to, and goes back to the system with them."""
    size = prod(shape) * np.dtype(kind).itemsize
    if size not in RECYCLED:
        return np.zeros(shape, kind)
    return np.ndarray(shape, kind, mmap.mmap(-1, size, access=mmap.ACCESS_COPY))
