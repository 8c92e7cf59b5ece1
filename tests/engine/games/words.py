"""A crossword game on a made-up vocabulary: a trie of megabytes, and a recursive `legal`."""

import numpy as np

from playspace import array, game, grid, per_player, pile, private, scratch, secret

SIZE, RACK, EMPTY, PASS = 15, 7, -1, 2
TILES = [9, 2, 2, 4, 12, 2, 3, 2, 9, 1, 1, 4, 2, 6, 8, 2, 1, 6, 4, 6, 4, 2, 2, 1, 2, 1]
ANY = (1 << 26) - 1


@game
class Words:
    vocabulary: int = 100_000

    class State:
        board = grid(SIZE, SIZE, EMPTY, np.int8)
        flipped = grid(SIZE, SIZE, EMPTY, np.int8)  # so that words always run along a row
        bag = secret(pile(100), pool="tiles")
        rack = private(per_player(pile(RACK)), pool="tiles")
        points = per_player(0)
        passes = 0

    def prepare(self):
        rng = np.random.default_rng(0)
        letters = rng.choice(26, (self.vocabulary, 9), p=np.divide(TILES, sum(TILES)))
        letters[np.arange(9) >= 2 + rng.binomial(7, 0.55, (self.vocabulary, 1))] = EMPTY
        # Grow the trie a level at a time. Node 0 is the root, and also means "no child".
        child, word = np.zeros((letters.size, 26), np.int32), np.full(letters.size, -1, np.int32)
        node, count = np.zeros(self.vocabulary, int), 1
        for column in letters.T:
            live = column != EMPTY
            edges, which = np.unique(node[live] * 26 + column[live], return_inverse=True)
            child.flat[edges] = count + np.arange(len(edges))
            node[live], count = count + which, count + len(edges)
        word[node] = np.arange(self.vocabulary)
        return {
            "child": child[:count],
            "word": word[:count],
            "letters": letters.astype(np.int8),
            "held": scratch(array(26)),
            "fits": scratch(array(SIZE, kind=np.int32)),
            "touches": scratch(array(SIZE, kind=bool)),
        }

    def start(self, s, rng):
        s.bag = [letter for letter in range(26) for _ in range(TILES[letter])]
        rng.shuffle(s.bag)
        for rack in s.rack:
            refill(s, rack)

    def legal(self, s):
        yield 0, 0, PASS
        for letter in range(26):
            self.held[letter] = 0
        for letter in s.rack[s.player]:
            self.held[letter] += 1
        for down in range(2):
            board, across = (s.flipped, s.board) if down else (s.board, s.flipped)
            for r in range(SIZE):
                reach = -1  # The last square from which a word can touch the others.
                for c in range(SIZE):
                    self.fits[c], self.touches[c] = cross(self, across[c], r)
                    self.touches[c] |= board[r][c] != EMPTY or r == c == SIZE // 2
                    reach = c if self.touches[c] else reach
                for c in range(reach + 1):
                    if c == 0 or board[r][c - 1] == EMPTY:
                        yield from extend(self, board[r], c, 0, False, False, r * SIZE + c, down)

    def play(self, s, move, rng):
        word, square, down = move
        s.passes = s.passes + 1 if down == PASS else 0
        if down != PASS:
            board, across = (s.flipped, s.board) if down else (s.board, s.flipped)
            r, c = divmod(square, SIZE)
            for letter in self.letters[word]:
                if letter != EMPTY:
                    if board[r][c] == EMPTY:
                        board[r][c] = across[c][r] = letter
                        s.rack[s.player].remove(letter)
                    s.points[s.player] += 12 // TILES[letter]
                    c += 1
            refill(s, s.rack[s.player])
        if s.passes == self.players or not s.rack[s.player]:
            s.highest_wins(s.points)
        s.next_player()

    def score(self, s, player):
        return s.points[player]

    def bot(self, s):
        best, choice = 0, (0, 0, PASS)
        for word, square, down in self.legal(s):
            worth = sum(12 // TILES[letter] for letter in self.letters[word] if letter != EMPTY)
            if down != PASS and worth > best:
                best, choice = worth, (word, square, down)
        return choice


def refill(s, rack):
    while s.bag and len(rack) < RACK:
        rack.append(s.bag.pop())


def cross(game, line, at):
    """The letters that make a word of `line` at an empty square, and whether it has neighbours."""
    first = last = at
    while first > 0 and line[first - 1] != EMPTY:
        first -= 1
    while last + 1 < SIZE and line[last + 1] != EMPTY:
        last += 1
    if first == last or line[at] != EMPTY:
        return ANY, False
    fits = 0
    for letter in range(26):
        node = 0
        for i in range(first, last + 1):
            node = game.child[node][letter if i == at else line[i]]
            if node == 0:
                break
        if game.word[node] >= 0:
            fits |= 1 << letter
    return fits, True


def extend(game, row, c, node, touched, placed, square, down):
    """Yield the words that carry on from `node` at column `c`."""
    while c < SIZE and row[c] != EMPTY:
        node, touched = game.child[node][row[c]], True
        if node == 0:
            return
        c += 1
    if touched and placed and game.word[node] >= 0:
        yield game.word[node], square, down
    if c < SIZE:
        for letter in range(26):
            if game.held[letter] > 0 and game.fits[c] >> letter & 1:
                after = game.child[node][letter]
                if after:
                    game.held[letter] -= 1
                    joined = touched or game.touches[c]
                    yield from extend(game, row, c + 1, after, joined, True, square, down)
                    game.held[letter] += 1
