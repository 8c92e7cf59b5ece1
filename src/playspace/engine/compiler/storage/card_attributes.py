"""What is printed on cards, as numbers, so that a learner can tell which cards are alike."""

from collections import defaultdict
from collections.abc import Iterable
from enum import Enum
from typing import Any

import numpy as np

from ...language.card_tables import Row
from ...language.moves import words
from ...language.ordering import attributes
from ...loading.inventory import Inventory, is_own

MOST_ATTRIBUTES = 16
MOST_KINDS = 8  # Of words in one column, for it to count as a sort of card and not as its name.
TENTHS = 10  # Fractions are counted in these.


class Cards:
    """A card is a table's row, a constant record or dict, or a word that is the key of one."""

    def __init__(self, inventory: Inventory) -> None:
        self.inventory = inventory
        self.named: dict[Any, Any] = {}
        for table in (each for each in inventory.atoms if isinstance(each, dict)):
            for key, value in table.items():
                if isinstance(key, str | Enum) and _is_card(value):
                    self.named.setdefault(key, value)

    def printed_on(self, card: Any) -> dict[str, Any]:
        """Its numbers and words, by their names."""
        card = self.named.get(card, card) if isinstance(card, str | Enum) else card
        if not _is_card(card):
            return {}
        cells = card._asdict() if hasattr(card, "_fields") else card
        found: dict[str, Any] = {}
        for name, cell in (cells if isinstance(cells, dict) else attributes(cells)).items():
            inner = cell.items() if isinstance(cell, dict) else [("", cell)]
            found |= {f"{words(name)} {words(key)}".strip(): value for key, value in inner}
        return {k: v for k, v in found.items() if isinstance(v, int | float | str | Enum)}

    def table(self, numbers: Iterable[int]) -> np.ndarray:
        """A row for each atom, by its number. Only those of `numbers` are filled in."""
        columns: dict[str, dict[int, Any]] = defaultdict(dict)
        for number in sorted(numbers):
            for name, cell in self.printed_on(self.inventory.atoms[number]).items():
                columns[name][number] = cell
        counts = [
            x for x in columns.values() if all(type(v) in (int, float, bool) for v in x.values())
        ]
        for cells in (each for each in columns.values() if each not in counts):
            kinds = sorted({words(cell) for cell in cells.values()})
            if len(kinds) <= min(MOST_KINDS, len(cells) - 1):
                counts += [{n: words(cell) == kind for n, cell in cells.items()} for kind in kinds]
        table = np.zeros((len(self.inventory.atoms), MOST_ATTRIBUTES), np.int32)
        for place, cells in enumerate(counts[:MOST_ATTRIBUTES]):
            unit = TENTHS if any(type(cell) is float for cell in cells.values()) else 1
            scaled = np.nan_to_num([unit * float(cell) for cell in cells.values()])
            table[[*cells], place] = scaled.round().clip(-(2**20), 2**20)
        return table


def _is_card(value: Any) -> bool:
    if isinstance(value, type | Enum) or callable(value):
        return False
    return isinstance(value, Row | dict) or (is_own(type(value)) and value is not None)
