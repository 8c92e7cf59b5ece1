"""BoxOff written the slow, obvious way. It shares no code with the game."""

from functools import cache
from itertools import combinations


class Board:
    def __init__(self, text):
        cells = [
            (letter, (z, y, x))
            for z, layer in enumerate(text.split("|"))
            for y, row in enumerate(layer.split("/"))
            for x, letter in enumerate(row)
        ]
        self.colour, self.place = zip(*cells, strict=True)
        self.start = frozenset(i for i, colour in enumerate(self.colour) if colour != ".")
        self.solvable, self.leaves = cache(self._solvable), cache(self._leaves)

    def is_legal(self, pieces, a, b):
        def inside(c):
            axes = zip(self.place[a], self.place[b], self.place[c], strict=True)
            return all(min(p, q) <= v <= max(p, q) for p, q, v in axes)

        alike = a != b and {a, b} <= pieces and self.colour[a] == self.colour[b]
        return alike and not any(map(inside, pieces - {a, b}))

    def moves(self, pieces):
        return [pair for pair in combinations(sorted(pieces), 2) if self.is_legal(pieces, *pair)]

    def children(self, pieces):
        return [pieces - set(move) for move in self.moves(pieces)]

    def _solvable(self, pieces):
        return not pieces or any(map(self.solvable, self.children(pieces)))

    def _leaves(self, pieces):
        return sum(map(self.leaves, self.children(pieces))) or 1

    def positions(self):
        found, level = set(), {self.start}
        while level:
            found |= level
            level = {child for pieces in level for child in self.children(pieces)}
        return found

    def chance_of_random_win(self):
        @cache
        def chance(pieces):
            children = self.children(pieces)
            return sum(map(chance, children)) / len(children) if children else float(not pieces)

        return chance(self.start)

    def is_cleared_by(self, solution):
        pieces = self.start
        for a, b in solution:
            if not self.is_legal(pieces, a, b):
                return False
            pieces -= {a, b}
        return not pieces
