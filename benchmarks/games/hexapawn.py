"""Hexapawn. Each side has three chess pawns on a board of three by three.

You win by reaching the far row, or by leaving your rival with no move.
"""

from playspace import game, grid

SIZE = 3
EMPTY = -1


@game
class Hexapawn:
    class State:
        board = grid(SIZE, SIZE, EMPTY)

    def start(self, s, rng):
        for column in range(SIZE):
            s.board[0][column] = 0
            s.board[SIZE - 1][column] = 1

    def ahead(self, s, row):
        return row + 1 if s.player == 0 else row - 1

    def legal(self, s):
        for row in range(SIZE):
            for column in range(SIZE):
                if s.board[row][column] != s.player:
                    continue
                ahead = self.ahead(s, row)
                if s.board[ahead][column] == EMPTY:
                    yield row, column, column
                for side in (column - 1, column + 1):
                    if 0 <= side < SIZE and s.board[ahead][side] == 1 - s.player:
                        yield row, column, side

    def play(self, s, move, rng):
        row, column, new_column = move
        mover, new_row = s.player, self.ahead(s, row)
        s.board[row][column] = EMPTY
        s.board[new_row][new_column] = mover
        s.next_player()
        if new_row == 0 or new_row == SIZE - 1 or self.is_stuck(s):
            s.win(mover)

    def is_stuck(self, s):
        for _ in self.legal(s):
            return False
        return True

    def name(self, move):
        _, column, new_column = move
        return "advance" if column == new_column else "capture"
