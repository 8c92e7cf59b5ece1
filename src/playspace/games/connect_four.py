"""Drop stones into columns, and be the first with four in a line."""

from collections.abc import Iterator

from playspace import BaseState, Bits, Chance, array, game, per_player


@game
class ConnectFour:
    width: int = 7
    height: int = 6

    class State(BaseState):
        stones = per_player(Bits())  # A column is `height` bits from the bottom, and one spare.
        filled = array(32)
        open = Bits()  # The columns that have room.

    def validate(self) -> str | None:
        fits = min(self.width, self.height) > 0 and self.width * (self.height + 1) <= 64
        return None if fits else "width and height must be positive, and width * (height + 1) ≤ 64"

    def start(self, s: State, rng: Chance) -> None:
        s.open = Bits((1 << self.width) - 1)

    def legal(self, s: State) -> Iterator[int]:
        yield from s.open

    def random_move(self, s: State, rng: Chance) -> int:
        return s.open.nth(rng.below(s.open.bit_count()))

    def play(self, s: State, column: int, rng: Chance) -> None:
        s.stones[s.player] |= Bits(1) << (column * (self.height + 1) + s.filled[column])
        s.filled[column] += 1
        s.open ^= (s.filled[column] == self.height) << column
        stones = s.stones[s.player]
        for step in (1, self.height, self.height + 1, self.height + 2):
            pairs = stones & (stones >> step)
            if pairs & (pairs >> step >> step):
                s.win(s.player)
        if not s.open and not s.over:
            s.tie()
        s.next_player()

    def name(self, column: int) -> tuple[str, int]:
        return "drop", column + 1

    def draw(self, s: State) -> str:
        marks = {at: "XOABCDEF"[seat] for seat, stones in enumerate(s.stones) for at in stones}
        bottoms, rows = range(0, 64, self.height + 1)[: self.width], range(self.height)[::-1]
        return "\n".join(" ".join(marks.get(at + row, ".") for at in bottoms) for row in rows)
