"""Turn a position into sparse features, by the slots that `features.py` plans for a game.

A feature is a *term*: a row of the network, and its weight. The position must have been dealt
again for its viewer, so that nothing hidden is read.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ...engine.compiler.kernels import Records, Workspace, hot, nth
from ...engine.compiler.values.addresses import float_from_bits, word
from ...engine.language.bits import Bits

# What a slot reads. Those up to SET_SIZE give one number.
CELL, FRACTION, PLACE, SEAT, SCORE, LEAD, SET_SIZE, SET, PILE_ITEMS, ARRAY_ITEMS = range(10)
SLOT = np.dtype(
    [
        ("reads", "i1"),
        ("size", "i1"),  # Bytes of one stored number.
        ("signed", "?"),
        ("precision", "i1"),  # The bits of a number that tell its levels apart.
        ("at", "i4"),  # Where it lies in the record, or a seat.
        ("place", "i4"),  # In a pile, as an index. An array's length. What turns a seat round.
        ("first", "i4"),  # The row of its lowest level or item. Items wait while it is NO_ROW.
        ("lowest", "i4"),
        ("count", "i4"),  # Of levels or items.
        ("linear", "i4"),  # The row that takes its size. For items, the first of their counts.
        ("weight", "f4"),
        ("usual", "i8"),  # A value that gives no feature.
        ("centre", "f4"),
        ("scale", "f4"),
        ("unit", "f8"),  # What makes a fraction or a score whole.
    ]
)
NO_ROW, NOTHING_USUAL = -1, -(2**63)
MOST_ITEMS = 1024  # Kinds of item that a bag tells apart.
COUNTS = 12  # Copies of an item that do not look alike.
LARGEST_WEIGHT, LARGEST_NUMBER = 6.0, 2.0**60


@dataclass
class Encoder(Workspace):
    slots: Records  # Those of each viewer in turn.
    starts: np.ndarray
    scores: np.ndarray  # By seat, of the position to encode.
    tally: np.ndarray  # By item: its copies in the bag that is being filled.
    held: np.ndarray  # The items in that bag.

    @classmethod
    def of(cls, slots: np.ndarray) -> "Encoder":
        """`slots` has a row for each viewer."""
        players, each = slots.shape
        tally, held = (np.zeros(MOST_ITEMS + 1, np.int32) for _ in range(2))
        starts = each * np.arange(players + 1)
        return cls(Records.of(slots.ravel()), starts, np.zeros(players), tally, held)


def most_terms(slots: np.ndarray) -> int:
    """Of one position."""
    own = slots[0]
    items = 2 * own["count"][own["reads"] >= PILE_ITEMS].sum()
    return int(2 * len(own) + 64 * (own["reads"] == SET).sum() + items + 2)


def level_of(number: int, precision: int) -> int:
    """Small numbers have a level each, and large ones share them as floats do."""
    size = abs(number)
    exponent = max(0, Bits(size).bit_length() - precision)
    level = (exponent << precision - 1) + (size >> exponent)
    return level if number >= 0 else -level


_level_of = hot(level_of)


@hot
def encode(encoder: Any, s: Any, me: int, rows: Any, weights: Any, n: int) -> int:
    """Write the terms from place `n`, and give the place after them."""
    rows[n], weights[n] = me, 1.0
    n, held = n + 1, 0
    for index in range(encoder.starts[me], encoder.starts[me + 1]):
        slot = nth(encoder.slots, index)
        if slot.reads <= SET_SIZE:
            number = _stored(slot, s, 0) if slot.reads == CELL else _number(encoder, slot, s)
            if number != slot.usual:
                n = _number_terms(slot, number, rows, weights, n)
        elif slot.reads == SET:
            for member in _members(slot, s):
                rows[n], weights[n] = slot.first + member, slot.weight
                n += 1
        else:
            held = _fill_bag(encoder, slot, s, held)
            if slot.first != NO_ROW:
                n, held = _empty_bag(encoder, slot, held, rows, weights, n), 0
    return n


@hot
def _stored(slot: Any, s: Any, index: int) -> int:
    """The number that lies `index` places after the slot's address."""
    at, unused = slot.at + index * slot.size, 64 - 8 * slot.size
    top = word(s, at >> 3) << unused - 8 * (at & 7)
    return top >> unused if slot.signed else int(Bits(top) >> unused)


@hot
def _members(slot: Any, s: Any) -> Bits:
    return Bits(_stored(slot, s, 0)) & (Bits(1) << slot.count) - 1


@hot
def _number(encoder: Any, slot: Any, s: Any) -> int:
    if slot.reads == PLACE:
        length = _stored(slot, s, 0)
        index = slot.place + length if slot.place < 0 else slot.place
        return _stored(slot, s, 1 + index) if 0 <= index < length else slot.usual
    if slot.reads == SEAT:
        seat, players = _stored(slot, s, 0), len(encoder.scores)
        return (seat + slot.place) % players if 0 <= seat < players else seat
    if slot.reads == SET_SIZE:
        return Bits(_stored(slot, s, 0)).bit_count()
    if slot.reads == FRACTION:
        return _whole(slot.unit * float_from_bits(_stored(slot, s, 0), 8 * slot.size))
    if slot.reads == SCORE:
        return _whole(slot.unit * encoder.scores[slot.at])
    best_rival = -np.inf
    for seat in range(len(encoder.scores)):
        if seat != slot.at:
            best_rival = max(best_rival, encoder.scores[seat])
    return _whole(slot.unit * (encoder.scores[slot.at] - best_rival))


@hot
def _whole(number: float) -> int:
    return int(number) if abs(number) < LARGEST_NUMBER else 0


@hot
def _number_terms(slot: Any, number: int, rows: Any, weights: Any, n: int) -> int:
    if slot.first != NO_ROW:
        level = _level_of(number, slot.precision) - slot.lowest
        rows[n], weights[n] = slot.first + max(0, min(level, slot.count - 1)), slot.weight
        n += 1
    if slot.linear == NO_ROW:
        return n
    size = (number - slot.centre) * slot.scale
    rows[n], weights[n] = slot.linear, max(-LARGEST_WEIGHT, min(size, LARGEST_WEIGHT))
    return n + 1


@hot
def _fill_bag(encoder: Any, slot: Any, s: Any, held: int) -> int:
    """Count a list's items, with no regard to their order. Give the kinds that the bag holds."""
    start, length = (1, _stored(slot, s, 0)) if slot.reads == PILE_ITEMS else (0, slot.place)
    for index in range(start, start + length):
        item = _stored(slot, s, index) - slot.lowest & slot.count - 1
        encoder.held[held] = item
        held += encoder.tally[item] == 0
        encoder.tally[item] += 1
    return held


@hot
def _empty_bag(encoder: Any, slot: Any, held: int, rows: Any, weights: Any, n: int) -> int:
    for index in range(held):
        item = encoder.held[index]
        copies, encoder.tally[item] = encoder.tally[item], 0
        rows[n], weights[n] = slot.first + item, min(copies * slot.scale, LARGEST_WEIGHT)
        n += 1
        if slot.linear != NO_ROW:
            rows[n] = slot.linear + item * COUNTS + min(copies, COUNTS) - 1
            weights[n] = slot.weight
            n += 1
    return n
