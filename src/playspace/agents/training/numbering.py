"""Number 64-bit keys in the order in which they are first met."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ...engine.compiler.kernels import Workspace, hot

FIRST_SLOTS = 1 << 10


@dataclass
class Numbering(Workspace):
    """Its table doubles in place, so that a small game touches little memory."""

    keys: np.ndarray  # By number.
    slots: np.ndarray  # A number plus 1, or 0.
    mask: int = FIRST_SLOTS - 1
    count: int = 0

    @classmethod
    def sized(cls, most: int) -> "Numbering":
        slots = max(FIRST_SLOTS, 2 << most.bit_length())
        return cls(np.zeros(most + 1, np.int64), np.zeros(slots, np.int32))

    @property
    def size(self) -> int:
        return int(self.records["count"][0])


@hot
def _slot_of(numbering: Any, key: int) -> int:
    slot = key & numbering.mask
    while numbering.slots[slot] and numbering.keys[numbering.slots[slot] - 1] != key:
        slot = slot + 1 & numbering.mask
    return slot


@hot
def is_full(numbering: Any) -> bool:
    return numbering.count >= len(numbering.keys) - 1


@hot
def number_of(numbering: Any, key: int) -> int:
    """A key that is new gets what `count` was. It must be well mixed, and there must be room."""
    slot = _slot_of(numbering, key)
    if numbering.slots[slot]:
        return numbering.slots[slot] - 1
    numbering.keys[numbering.count] = key
    numbering.count += 1
    numbering.slots[slot] = numbering.count
    if 2 * numbering.count > numbering.mask and numbering.mask + 1 < len(numbering.slots):
        _double(numbering)
    return numbering.count - 1


@hot
def clear(numbering: Any) -> None:
    _empty_slots(numbering)
    numbering.count = 0


@hot
def _empty_slots(numbering: Any) -> None:
    for slot in range(numbering.mask + 1):
        numbering.slots[slot] = 0


@hot
def _double(numbering: Any) -> None:
    _empty_slots(numbering)
    numbering.mask = 2 * numbering.mask + 1
    for number in range(numbering.count):
        numbering.slots[_slot_of(numbering, numbering.keys[number])] = number + 1
