"""Read recorded games. A game's `READERS` has a `read(design, path) -> Record` for each suffix."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from ...errors import InputError
from ...inputs.records import Record
from ..design import Design
from ..game import Game
from ..loading.blame import blaming


def readers(game: Game) -> dict[str, Callable[..., Any]]:
    return game.part("records").get("READERS", {})


class Reader:
    def __init__(self, design: Design) -> None:
        self.design = design

    def read(self, path: Path) -> Record:
        """Legal moves are counted wherever the record gives a position."""
        read = readers(self.design.game)[path.suffix.lower()]
        with blaming(str(path)):
            record = read(self.design, path)
        if not isinstance(record, Record):
            raise InputError(f"{read.__name__} must return a Record, not {record!r:.60}")
        moves = [
            move._replace(options=self._count(move.position), position=None)
            if move.position
            else move
            for move in record.moves
        ]
        return replace(record, moves=moves)

    @cached_property
    def _count(self) -> Callable[..., int]:
        from ..compiler.matches.listing import Lister

        return Lister(self.design).count
