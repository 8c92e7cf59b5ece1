"""Can't Stop: pair four dice to climb columns, and stop before a roll that fits none."""

from collections import Counter
from pathlib import Path
from typing import Any, Literal

from playspace import BaseState, Chance, game, per_player, read_rows

Move = tuple[Any, ...]  # "roll", "stop", or "climb" and one column or two.
SUMS = range(2, 13)


@game
class CantStop:
    players: Literal[2, 3, 4] = 2
    columns_to_win: int = 3
    runners: int = 3
    most_turns: int = 100  # For each player. The printed game has no end if nobody stops.
    move_limit: int = 20_000
    columns = read_rows(Path(__file__).parent / "columns.csv", names="sum")
    height: dict[int, int]  # From `prepare`.

    class State(BaseState):
        camps: list[Counter[int]] = per_player(Counter())  # By column: progress that is safe.
        runners: dict[int, int] = {}  # By column: how high this turn has come.
        owners: dict[int, int] = {}  # By column: who has won it.
        dice: list[int] = []  # Empty unless they are yet to be paired.
        turns = 0

    def validate(self) -> str | None:
        if self.columns.column("sum") != [*SUMS] or min(self.columns.column("height")) < 1:
            return "columns needs a height of at least 1 for each sum from 2 to 12"
        if min(self.columns_to_win, self.runners, self.most_turns) < 1:
            return "columns_to_win, runners and most_turns must be at least 1"
        if self.players * (self.columns_to_win - 1) >= len(SUMS):
            return "the columns could run out before anyone has columns_to_win"
        return None

    def prepare(self) -> dict[str, Any]:
        return {"height": dict(zip(SUMS, self.columns.column("height"), strict=True))}

    def legal(self, s: State) -> list[Move]:
        if s.dice:
            return self.climbs(s)
        return [("roll",), ("stop",)] if s.runners else [("roll",)]

    def climbs(self, s: State) -> list[Move]:
        """Any pairing may be chosen, but then both its sums must be used if they can be."""
        moves: list[Move] = []
        for partner in s.dice[1:]:
            pair = s.dice[0] + partner
            low, high = sorted([pair, sum(s.dice) - pair])
            ways: list[Move] = [("climb", x) for x in (low, high) if self.fits(s, [x])]
            for move in [("climb", low, high)] if self.fits(s, [low, high]) else ways:
                if move not in moves:
                    moves.append(move)
        return moves

    def fits(self, s: State, sums: list[int]) -> bool:
        for column in sums:
            is_past_top = self.reached(s, column) + sums.count(column) > self.height[column]
            if column in s.owners or is_past_top:
                return False
        return len(s.runners) + len({x for x in sums if x not in s.runners}) <= self.runners

    def reached(self, s: State, column: int) -> int:
        return s.runners.get(column, s.camps[s.player][column])

    def play(self, s: State, move: Move, rng: Chance) -> None:
        if move[0] == "roll":
            s.dice = sorted(rng.randint(1, 6) for _ in range(4))
            if not self.climbs(s):
                s.note("bust")
                self.end_turn(s)
        elif move[0] == "climb":
            for column in move[1:]:
                s.runners[column] = self.reached(s, column) + 1
            s.dice = []
        else:
            self.make_camp(s)
            self.end_turn(s)

    def make_camp(self, s: State) -> None:
        for column, reached in s.runners.items():
            s.note("steps kept", s.player, reached - s.camps[s.player][column])
            s.camps[s.player][column] = reached
            if reached == self.height[column]:
                s.note("column won")
                s.owners[column] = s.player
        if sum(owner == s.player for owner in s.owners.values()) >= self.columns_to_win:
            s.win(s.player)

    def end_turn(self, s: State) -> None:
        s.runners, s.dice = {}, []
        s.turns += 1
        s.next_player()
        if not s.over and s.turns // self.players == self.most_turns:
            s.note("ended by most_turns")
            s.highest_wins([self.score(s, player) for player in range(self.players)])

    def score(self, s: State, player: int) -> float:
        """The shares climbed of the player's best columns, among those that no rival has won."""
        live = [column for column in SUMS if s.owners.get(column, player) == player]
        shares = sorted(s.camps[player][column] / self.height[column] for column in live)
        return sum(shares[-self.columns_to_win :])

    def invariant(self, s: State) -> bool:
        tops = {(x, p) for p, camp in enumerate(s.camps) for x in camp if camp[x] >= self.height[x]}
        return tops == set(s.owners.items()) and len(s.runners) <= self.runners

    def bot(self, s: State) -> Move:
        """Spare the runners. Stop at a top, or when all are out and have come far."""
        if s.dice:
            return max(self.climbs(s), key=lambda move: sum(self.merit(s, x) for x in move[1:]))
        camp = s.camps[s.player]
        at_stake = sum((s.runners[x] - camp[x] + 1) / self.height[x] for x in s.runners)
        has_top = any(s.runners[x] == self.height[x] for x in s.runners)
        is_risky = len(s.runners) == self.runners and at_stake >= 0.9
        return ("stop",) if has_top or is_risky else ("roll",)

    def merit(self, s: State, column: int) -> float:
        return (self.reached(s, column) + 1) / self.height[column] - 0.3 * (column not in s.runners)

    def draw(self, s: State) -> str:
        rows = {"column": {x: x for x in SUMS}, "top": self.height, "runners": s.runners}
        rows |= {f"seat {player}": camp for player, camp in enumerate(s.camps)}
        lines = [
            f"{title:8}" + "".join(f"{row.get(column, '.'):>3}" for column in SUMS)
            for title, row in rows.items()
        ]
        return "\n".join([*lines, f"dice {s.dice}"] if s.dice else lines)
