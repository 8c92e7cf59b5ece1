"""Make the slots that encode one number, set or bag, and give each its rows of the network."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import Any

import numpy as np

from . import encoding
from .encoding import COUNTS, MOST_ITEMS, NO_ROW, NOTHING_USUAL, SLOT, level_of

Slot = tuple[Any, ...]  # A record of SLOT.
Source = dict[str, Any]  # The fields of a slot that say what it reads.
NAMES = 128  # Numbers up to this may name cards, so each has a level of its own.
EXACT, ROUGH, COARSE = 7, 5, 3  # Precisions of levels.
# Spans of a number: past the first it has a size, past the second its levels start from 0, since
# most are rare, and past the third it has coarse levels too.
WIDE, WIDER, WIDEST = 3, 8, 24
LARGEST = 2**62


class SlotMaker:
    """Slots that are made with equal keys share their rows."""

    def __init__(self, viewers: int) -> None:
        self.spreads = [1.0] * viewers  # By row. Each viewer has one that is always a term.
        self.homes: dict[Hashable, int] = {}
        self.field = ""  # The one that is charged for what is made.
        self.terms: dict[str, float] = {}  # By field: those of a usual position, for all viewers.
        self.rows: Counter[str] = Counter()

    def number(
        self,
        key: Hashable,
        source: Source,
        values: np.ndarray,
        is_sparse: bool = False,
        is_name: bool = True,
        share: float = 1.0,
    ) -> Iterator[Slot]:
        """A level, and if there are many the size too. `share` is of positions that have it."""
        low, high = int(values.min()), int(values.max())
        kinds, counts = np.unique(values, return_counts=True)
        is_sparse = (is_sparse and counts.max() > len(values) / 4) or low == high
        usual = int(kinds[counts.argmax()]) if is_sparse else NOTHING_USUAL
        span = high - low
        precision = EXACT if is_name and max(high, -low) < NAMES else ROUGH
        # Better play may go far past the survey.
        ends = max(low - span - 2, -LARGEST), min(high + 3 * span + 4, LARGEST)
        slot = source | {"usual": usual, "weight": 0.5 if span > WIDE else 1.0}
        size: Source = {}
        if span > WIDE:
            size["linear"] = self._first_row((key, "size"), 1, 1.0)
            size["centre"] = usual if is_sparse else values.mean()
            size["scale"] = 1 / max(values.std(), span / 4)
        yield self._levels((key, "fine"), slot | size, precision, ends, float(span <= WIDER))
        if span > WIDEST:
            yield self._levels((key, "coarse"), slot, COARSE, ends, 0.0)
        if is_sparse:
            share *= 1 - counts.max() / len(values)
        self._charge(share * (1 + (span > WIDE) + (span > WIDEST)))

    def total(self, key: Hashable, source: Source, values: np.ndarray) -> Slot:
        """Only the size of a number."""
        self._charge(float(np.mean(values != 0)))
        scale = 0.5 / max(float(np.sqrt(np.mean(np.square(values, dtype=float)))), 1.0)
        return _slot(source | {"usual": 0, "linear": self._first_row(key, 1, 1.0), "scale": scale})

    def seat(self, key: Hashable, stored: Source, viewer: int, players: int) -> Slot:
        """A number that may be a seat, counted from the viewer's."""
        self._charge(1)
        slot = stored | {"reads": encoding.SEAT, "place": players - viewer, "weight": 1.0}
        return self._levels((key, "seat"), slot, EXACT, (-1, players), 1.0)

    def bit_set(
        self, key: Hashable, stored: Source, values: np.ndarray, is_counted: bool
    ) -> Iterator[Slot]:
        sizes, count = np.bitwise_count(values.astype(np.uint64)), 8 * stored["size"]
        self._charge(float(sizes.mean()))
        first = self._first_row((key, "set"), count, 1.0)
        yield _slot(stored | {"reads": encoding.SET, "first": first, "count": count, "weight": 1.0})
        if is_counted:
            source = stored | {"reads": encoding.SET_SIZE}
            yield from self.number((key, "count"), source, sizes.astype(np.int64), is_name=False)

    def bag(
        self,
        key: Hashable,
        sources: Sequence[Source],
        items: np.ndarray,
        length: float,
        is_counted: bool,
    ) -> Iterator[Slot]:
        """The items of some lists, whatever their order. `length` is the mean of all together."""
        lowest = int(np.clip(items.min(), -(2**31), 2**31 - 1))
        count = min(MOST_ITEMS, 1 << (int(items.max()) - lowest + 2).bit_length())
        shares = np.unique(items, return_counts=True)[1] / len(items)
        kinds = float((1 - (1 - shares) ** length).sum())  # In a bag, on average.
        self._charge(2 * kinds if is_counted else kinds)
        scale = min(1.0, 3 / np.sqrt(8 + length * length / len(shares)))  # To about one size.
        bag = {"lowest": lowest, "count": count, "weight": 0.5, "scale": scale}
        rows = {"first": self._first_row(key, count, 1.0)}
        if is_counted:
            rows["linear"] = self._first_row((key, "counts"), count * COUNTS, 0.0)
        yield from (_slot(source | bag) for source in sources[:-1])
        yield _slot(sources[-1] | bag | rows)

    def _levels(
        self, key: Hashable, slot: Source, precision: int, ends: tuple[int, int], spread: float
    ) -> Slot:
        lowest, highest = (level_of(end, precision) for end in ends)
        first = self._first_row(key, count := highest - lowest + 1, spread)
        return _slot(
            slot | {"precision": precision, "first": first, "lowest": lowest, "count": count}
        )

    def _first_row(self, key: Hashable, count: int, spread: float) -> int:
        if key not in self.homes:
            self.homes[key] = len(self.spreads)
            self.spreads += [spread] * count
            self.rows[self.field] += count
        return self.homes[key]

    def _charge(self, terms: float) -> None:
        self.terms[self.field] = self.terms.get(self.field, 0) + terms


def _slot(given: Source) -> Slot:
    values = {"first": NO_ROW, "linear": NO_ROW, "usual": NOTHING_USUAL} | given
    return tuple(values.get(name, 0) for name in SLOT.names or ())
