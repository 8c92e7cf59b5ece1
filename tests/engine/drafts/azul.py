# Azul (Michael Kiesling), on the coloured side of the wall.

from typing import Literal

from playspace import game, per_player, secret

COLORS = "blue yellow red black white".split()
SIZE = len(COLORS)
PENALTIES = [-1, -1, -2, -2, -2, -3, -3]
CENTER = "center"
FLOOR = "floor"


def column_of(row, color):
    return (COLORS.index(color) + row) % SIZE


class Wall:
    def __init__(self):
        self.tiles = set()  # (row, column)

    def has(self, row, color):
        return (row, column_of(row, color)) in self.tiles

    def _run(self, row, col, dr, dc):
        length = 1
        for sign in (1, -1):
            r, c = row + sign * dr, col + sign * dc
            while (r, c) in self.tiles:
                length += 1
                r, c = r + sign * dr, c + sign * dc
        return length

    def place(self, row, color):
        col = column_of(row, color)
        self.tiles.add((row, col))
        runs = [n for n in (self._run(row, col, 0, 1), self._run(row, col, 1, 0)) if n > 1]
        return sum(runs) or 1

    def full_rows(self):
        return sum(all((r, c) in self.tiles for c in range(SIZE)) for r in range(SIZE))

    def bonus(self):
        columns = sum({(r, c) for r in range(SIZE)} <= self.tiles for c in range(SIZE))
        colors = sum(all(self.has(r, color) for r in range(SIZE)) for color in COLORS)
        return 2 * self.full_rows() + 7 * columns + 10 * colors


class Board:
    def __init__(self):
        self.lines = [[] for _ in range(SIZE)]
        self.floor = []
        self.wall = Wall()
        self.points = 0

    def accepts(self, row, color):
        line = self.lines[row]
        if len(line) > row or self.wall.has(row, color):
            return False
        return line == [] or line[0] == color

    def add(self, row, tiles):
        space = 0 if row == FLOOR else row + 1 - len(self.lines[row])
        if space:
            self.lines[row] += tiles[:space]
        self.floor += tiles[space:]

    def tile_wall(self, has_marker):
        """Score the round, and return the tiles that go to the lid."""
        spare = self.floor[:]
        for row, line in enumerate(self.lines):
            if len(line) == row + 1:
                first, *rest = line
                self.points += self.wall.place(row, first)
                spare.extend(rest)
                self.lines[row] = []
        self.points = max(0, self.points + sum(PENALTIES[: len(self.floor) + has_marker]))
        self.floor = []
        return spare


@game
class Azul:
    players: Literal[2, 3, 4] = 2
    tiles_per_color = 20

    class State:
        bag = secret([])
        lid = []
        factories = []
        center = []
        boards = per_player(Board())
        marker = None  # who has taken the first player marker

    def start(self, s, rng):
        s.lid = COLORS * self.tiles_per_color
        self.fill_factories(s, rng)

    def fill_factories(self, s, rng):
        s.factories = [[] for _ in range(2 * self.players + 1)]
        for factory in s.factories:
            while len(factory) < 4 and (s.bag or s.lid):
                if len(s.bag) == 0:
                    s.bag, s.lid = s.lid, s.bag
                    rng.shuffle(s.bag)
                factory.append(s.bag.pop())

    def legal(self, s):
        board = s.boards[s.player]
        moves = []
        for source, tiles in [*enumerate(s.factories), (CENTER, s.center)]:
            for color in sorted(set(tiles)):
                for row in range(SIZE):
                    if board.accepts(row, color):
                        moves.append((color, source, row))
                moves.append((color, source, FLOOR))
        return moves

    def play(self, s, move, rng):
        color, source, row = move
        tiles = s.center if source == CENTER else s.factories[source]
        taken = [t for t in tiles if t == color]
        tiles[:] = [t for t in tiles if t != color]
        if source != CENTER:
            s.center += tiles
            tiles.clear()
        elif s.marker is None:
            s.marker = s.player
        s.boards[s.player].add(row, taken)
        s.next_player()
        if not s.center and not any(s.factories):
            self.end_round(s, rng)

    def end_round(self, s, rng):
        for p, board in enumerate(s.boards):
            s.lid += board.tile_wall(has_marker=s.marker == p)
        if s.marker is not None:
            s.player, s.marker = s.marker, None
        self.fill_factories(s, rng)
        if any(b.wall.full_rows() for b in s.boards) or not s.factories[0]:
            for board in s.boards:
                board.points += board.wall.bonus()
            s.highest_wins([(b.points, b.wall.full_rows()) for b in s.boards])

    def score(self, s, player):
        return s.boards[player].points
