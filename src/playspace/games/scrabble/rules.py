"""Make crossing words from a rack of seven tiles, and be the first to reach the target score."""

from collections.abc import Iterator
from os.path import isfile
from pathlib import Path
from typing import Any, Literal

from playspace import Bits, Chance, game, read_rows

from . import board, notation
from .lexicon import letter_of, lexicon
from .moves import PASS, blanks_of, last_tile, new_of, start_of, way_of, with_tile, word_of
from .placements import BEST, EVERY, best_play, find_plays, sample_words, working_space
from .state import BLANK, EMPTY, MOST_TILES, RACK, Position
from .word_lists import ALL, AUTO, ENABLE, MOST_WORDS

TILE_NAMES = [*notation.TILES[:BLANK], "blank"]
LARGEST_VALUE, LARGEST_BONUS = 1000, 100_000
SCORELESS_ROUNDS = 3  # They end the game.


@game
class Scrabble:
    target: int = 150  # With 0 the game is played to its end.
    racks: Literal["open", "hidden"] = "open"
    vocabulary: str = AUTO  # So many of the commonest words, or all.
    words: str = ENABLE  # Or a file.
    tiles = read_rows(Path(__file__).parent / "data" / "tiles.csv")
    bingo: int = 50
    # The paper's agents choose among words, so these two narrow the rulebook's moves.
    placements: Literal["best", "all"] = "best"
    exchanges: Literal["stuck", "always"] = "stuck"
    rollout_words: int = 8  # A rollout draws its word from about so many, or with 0 from all.

    State = Position

    def validate(self: Any) -> str | None:
        if sorted(self.tiles) != sorted(TILE_NAMES):
            return "tiles needs a row for each capital from A to Z, and one called blank"
        ranges = {"players": (2, 4), "target": (0, 10**9), "bingo": (0, LARGEST_BONUS)}
        ranges["rollout_words"] = 0, MOST_WORDS
        values = [(name, getattr(self, name), *ends) for name, ends in ranges.items()]
        for name, tile in self.tiles.items():
            values += [(f"tiles.{name}.value", tile["value"], 0, LARGEST_VALUE)]
            values += [(f"tiles.{name}.count", tile["count"], 0, MOST_TILES)]
        total = sum(self.tiles.column("count"))
        values += [("the number of tiles", total, RACK * self.players, MOST_TILES)]
        for name, value, low, high in values:
            if not low <= value <= high:
                return f"{name} must be from {low} to {high:,}, not {value}"
        size = self.vocabulary
        if size not in (AUTO, ALL) and not (size.isdecimal() and len(size) < 10 and int(size)):
            return f"vocabulary must be a number of words, {ALL} or {AUTO}, not {size!r}"
        if self.words != ENABLE and not isfile(self.words):  # noqa: PTH113 (never raises)
            return f"words must be {ENABLE} or a file, and there is no file {self.words!r}"
        return None

    def prepare(self) -> dict[str, Any]:
        words = lexicon(self.words, self.vocabulary)
        return {
            **words,
            **working_space(len(words["starts"]) - 1),
            "value": [self.tiles[name]["value"] for name in TILE_NAMES],
            "count": [self.tiles[name]["count"] for name in TILE_NAMES],
            "letter_premium": board.premium_table("d", "t"),
            "word_premium": board.premium_table("D", "T"),
            "hides_racks": self.racks == "hidden",
            "keeping": BEST if self.placements == "best" else EVERY,
            "always_exchanges": self.exchanges == "always",
        }

    def rack(self: Any, s: Position, player: int) -> list[int]:
        """It is kept sorted."""
        return s.hidden_rack[player] if self.hides_racks else s.open_rack[player]

    def start(self: Any, s: Position, rng: Chance) -> None:
        board.clear(s)
        for tile in range(BLANK + 1):
            for _ in range(self.count[tile]):
                s.bag.append(tile)
        rng.shuffle(s.bag)
        for player in range(self.players):
            refill(s, self.rack(s, player))

    def legal(self: Any, s: Position) -> Iterator[int]:
        rack = self.rack(s, s.player)
        find_plays(self, s, rack, self.keeping)
        yield from self.found
        if self.always_exchanges or not self.found:
            yield PASS
            whole = (1 << len(rack)) - 1
            for chosen in range(1 if self.always_exchanges else whole, whole + 1):
                if len(s.bag) >= RACK and takes_first_of_equals(rack, chosen):
                    yield exchange_of(rack, chosen)

    def random_move(self: Any, s: Position, rng: Chance) -> int:
        """A word from a few anchors, where it scores most. With no word, new tiles if any."""
        rack = self.rack(s, s.player)
        sample_words(self, s, rack, self.rollout_words or MOST_WORDS, rng)
        if self.found:
            return best_play(self, s, word_of(rng.choice(self.found)))
        return exchange_of(rack, (1 << len(rack)) - 1) if len(s.bag) >= RACK else PASS

    def play(self: Any, s: Position, move: int, rng: Chance) -> None:
        me, rack = s.player, self.rack(s, s.player)
        if move > PASS:
            points = self.lay_word(s, rack, move)
            s.scores[me] += points
            s.scoreless = 0 if points else s.scoreless + 1
            refill(s, rack)
        else:
            exchange(s, rack, move, rng)
            s.scoreless += 1
        if 0 < self.target <= s.scores[me]:
            s.win(me)
        elif not rack or s.scoreless >= SCORELESS_ROUNDS * self.players:
            self.settle(s)
        s.next_player()

    def lay_word(self: Any, s: Position, rack: list[int], play: int) -> int:
        word, blanks = word_of(play), blanks_of(play)
        for place in Bits(new_of(play)):
            rack.remove(BLANK if blanks >> place & 1 else letter_of(self, word, place))
        first, last = self.starts[word], self.starts[word + 1]
        start, way = start_of(play), way_of(play)
        return board.place_word(self, s, start, way, self.letters, first, last, blanks)

    def settle(self: Any, s: Position) -> None:
        """All lose what their racks are worth, and a player who went out gains it."""
        went_out = not self.rack(s, s.player)
        for player in range(self.players):
            for tile in self.rack(s, player):
                s.scores[player] -= self.value[tile]
                s.scores[s.player] += self.value[tile] if went_out else 0
        s.highest_wins(s.scores)

    def score(self, s: Position, player: int) -> int:
        return s.scores[player]

    def invariant(self: Any, s: Position) -> bool:
        laid = [BLANK if b else x for x, b in zip(s.board, s.is_blank, strict=True) if x != EMPTY]
        tiles = sum([*s.open_rack, *s.hidden_rack], s.bag + laid)
        return [*map(tiles.count, range(BLANK + 1))] == [*self.count]

    def name(self, move: int) -> tuple[str, ...]:
        return notation.move_name(self, move)

    def list_moves(self: Any, s: Position) -> Iterator[tuple[str, int, int]]:
        find_plays(self, s, self.rack(s, s.player), EVERY)
        for points, play in sorted(zip(self.points, self.found, strict=True), reverse=True):
            yield self.name(play)[2], points, play

    def parse(self, s: Position, text: str) -> None:
        notation.read_cgp(self, s, text)

    def draw(self, s: Position) -> str:
        return notation.picture(self, s)


def refill(s: Position, rack: list[int]) -> None:
    while len(rack) < RACK and s.bag:
        rack.append(s.bag.pop())
    rack.sort()


def exchange(s: Position, rack: list[int], move: int, rng: Chance) -> None:
    """The new tiles are drawn before the old ones go back."""
    returned = move
    while move != PASS:
        tile, move = last_tile(move)
        rack.remove(tile)
    refill(s, rack)
    while returned != PASS:
        tile, returned = last_tile(returned)
        s.bag.insert(rng.below(len(s.bag) + 1), tile)


def exchange_of(rack: list[int], chosen: int) -> int:
    move = PASS
    for slot in Bits(chosen):
        move = with_tile(move, rack[slot])
    return move


def takes_first_of_equals(rack: list[int], chosen: int) -> bool:
    for slot in Bits(chosen & ~(chosen << 1 | 1)):
        if rack[slot] == rack[slot - 1]:
            return False
    return True
