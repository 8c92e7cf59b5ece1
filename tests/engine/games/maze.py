"""A puzzle whose State is filled by `parse` alone."""

from playspace import game


@game
class Maze:
    players = 1
    move_limit = 30

    class State:
        cells = []
        coins = {}
        at = None

    def legal(self, s):
        row, column = s.at
        for place in ((row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1)):
            if 0 <= place[0] < 3 and 0 <= place[1] < 3 and s.cells[place[0]][place[1]] != "#":
                yield place

    def play(self, s, move, rng):
        s.at = move
        s.coins.pop(move, None)
        if not s.coins:
            s.win(0)

    def parse(self, s, text):
        s.cells, s.at = [list(row) for row in text.split("/")], (1, 1)
        s.coins = {(i, j): 0.5 for i in range(3) for j in range(3) if s.cells[i][j] == "o"}


def generate(game, rng):
    return "/".join(rng.choice("#.o") + "." + rng.choice("#.o") for _ in range(3))
