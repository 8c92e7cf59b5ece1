"""A small challenge in full: its game tree, and the digraph of its moves."""

from collections.abc import Iterator
from copy import deepcopy
from itertools import combinations, product
from typing import Any, NamedTuple

from playspace import Chance

from .board import EMPTY
from .rules import BoxOff, Pair, place, span


class Node(NamedTuple):
    position: str
    children: list["Node"]
    won: bool  # It is clear, or can be cleared.

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()


def expand(game: BoxOff, s: Any, most_nodes: int) -> Node | None:
    """The whole game tree below `s`, by the rules alone, or None if it has too many nodes."""
    children: list[Node] = []
    room = most_nodes - 1
    for move in game.legal(s):
        after = deepcopy(s)
        game.play(after, move, Chance(0))
        if room <= 0 or (child := expand(game, after, room)) is None:
            return None
        children.append(child)
        room -= len(list(child.walk()))
    clear = s.board.count(EMPTY) == len(s.board)
    return Node(game.format(s), children, clear or any(child.won for child in children))


def potential_moves(s: BoxOff.State) -> list[Pair]:
    pieces = [cell for cell, colour in enumerate(s.board) if colour != EMPTY]
    return [(a, b) for a, b in combinations(pieces, 2) if s.board[a] == s.board[b]]


def must_precede(s: BoxOff.State, first: Pair, second: Pair) -> bool:
    """An arc of the paper's digraph: `first` has a piece in the box of `second`.

    Moves that share a piece have arcs both ways, so a set of moves can be played if and only
    if its subgraph has no cycle.
    """
    box = set(product(*map(span, place(s, second[0]), place(s, second[1]))))
    return first != second and any(place(s, cell) in box for cell in first)
