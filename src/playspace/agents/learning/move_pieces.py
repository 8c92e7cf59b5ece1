"""The pieces of a move that is made of words and cards. Each has a row of the network.

Python takes a move apart the first time that it comes, and a table remembers the answer.
"""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...engine.compiler.callbacks import asking
from ...engine.compiler.kernels import Workspace, hot
from ...engine.compiler.matches import move_sets
from ...engine.compiler.matches.simulator import Simulator
from ...engine.compiler.storage.card_attributes import Cards
from ...engine.compiler.values.addresses import call_python
from ...engine.language.moves import COLLECTIONS, Move, parts_of, words
from ...engine.language.ordering import in_order
from .network import MOST_PIECES, MOVE_ROWS, MOVES

_slot_of = hot(move_sets.slot_of)


@dataclass
class MovePieces(Workspace):
    codes: np.ndarray  # By slot: the move that it has,
    counts: np.ndarray  # the number of its pieces,
    rows: np.ndarray  # and their rows among those for moves.
    ask: int

    @classmethod
    def of(cls, game: Simulator) -> "MovePieces":
        size = 1 << move_sets.SLOT_BITS
        counts, rows = np.zeros(size, np.int8), np.zeros((size, MOST_PIECES), np.int16)

        def answer(code: int) -> int:
            pieces = dict.fromkeys(pieces_of(game.game.move_of(code), game.cards))
            found = [zlib.crc32(repr(each).encode()) % MOVE_ROWS for each in pieces][:MOST_PIECES]
            rows[move_sets.slot_of(code), : len(found)] = found
            return len(found)

        callback = asking(answer)
        made = cls(np.zeros(size, np.int64), counts, rows, int(callback["ask"]))
        made.kept[""] = callback
        return made


def pieces_of(move: Move, cards: Cards) -> Iterator[tuple[Any, ...]]:
    """Its kind, that with each other part, the whole, and then what those parts are made of."""
    first, *rest = parts_of(move) or [None]
    kind = words(first)
    yield (kind,)
    yield from ((kind, place, words(part)) for place, part in enumerate(rest))
    if len(rest) > 1:
        yield kind, words(rest)
    yield from _details(first, cards)
    for place, part in enumerate(rest):
        yield from ((kind, place, *detail) for detail in _details(part, cards))


def _details(part: Any, cards: Cards) -> Iterator[tuple[Any, ...]]:
    if printed := cards.printed_on(part):
        name = words(part)
        yield from ((key, words(cell)) for key, cell in printed.items() if cell and cell != name)
    elif isinstance(part, COLLECTIONS):
        items = [*in_order(part)]
        yield ("length", len(items))
        for place, item in enumerate(items):  # A number may be a count, and so keeps its place.
            is_number = isinstance(item, int)
            yield (place if is_number else items[:place].count(item), is_number, words(item))


@hot
def piece_rows(pieces: Any, net: Any, move: int, rows: Any, n: int) -> int:
    """Write a move's rows from place `n`, and give the place after them."""
    slot = _slot_of(move)
    if pieces.counts[slot] == 0 or pieces.codes[slot] != move:
        pieces.codes[slot], pieces.counts[slot] = move, call_python(pieces.ask, move)
    for place in range(pieces.counts[slot]):
        rows[n + place] = net.outputs + MOVES + pieces.rows[slot][place]
    return n + pieces.counts[slot]
