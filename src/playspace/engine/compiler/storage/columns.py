"""Where each field lies in a record, for agents that read positions as bytes."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...language.fields import Field, storage


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    field: Field
    start: int  # In bytes, of the first seat's part or of the only one.
    stride: int = 0  # From one seat's part to the next.
    # In a summary:
    pile: str = ""  # The pile whose items it says more about.
    is_total: bool = False  # It adds up what is printed on that pile's cards.
    board: str = ""  # The pile that has its items too, and stands for it if it is always full.

    @property
    def kind(self) -> np.dtype:
        """Of one seat's part."""
        return np.dtype((storage(self.field.kind), self.field.room[self.field.seated :]))

    def values(self, records: np.ndarray, players: int) -> np.ndarray:
        """By record, by seat if it has seats, and by place."""
        seats = range(players if self.field.seated else 1)
        names = [*map(str, seats)]
        layout: Any = {
            "names": names,
            "formats": [self.kind] * len(seats),
            "offsets": [self.start + seat * self.stride for seat in seats],
            "itemsize": records.itemsize,
        }
        view = records.view(np.dtype(layout))
        return np.stack([view[name] for name in names], 1) if self.field.seated else view["0"]


def columns_of(fields: Mapping[str, Field], record: np.dtype) -> list[Column]:
    layout: Any = record.fields
    strides = {k: layout[k][0].itemsize // v.shape[0] if v.seated else 0 for k, v in fields.items()}
    return [Column(name, each, layout[name][1], strides[name]) for name, each in fields.items()]
