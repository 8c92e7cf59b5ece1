"""Plays and positions as text: `8G WoRD`, a CGP line, and a picture."""

import re
from collections.abc import Iterable
from string import ascii_uppercase
from typing import Any

from playspace import Bits

from . import board
from .editions import check_rule
from .moves import PASS, blanks_of, last_tile, new_of, start_of, way_of, word_of
from .state import ACROSS, BLANK, CENTRE, DOWN, EMPTY, RACK, ROW, SIZE, Position, square_at

TILES = ascii_uppercase + "?"
SPELLING = bytes.maketrans(bytes(range(len(TILES))), TILES.encode())
COORDINATE = re.compile(r"(0?[1-9]|1[0-5])([A-O])|([A-O])(0?[1-9]|1[0-5])", re.I | re.ASCII)
OPERATION = re.compile(r"([A-Za-z]+)\s+([^;]+)")  # Such as `bb 35;`.
PREMIUM_SIGNS = {".": ".", "d": "'", "t": '"', "D": "-", "T": "="}
CGP = "a position is a CGP line, such as `15/15/15/15/15/15/15/6CAt6/15/15/15/15/15/15/15 AEINRS?/`"


def coordinate(start: int, way: int) -> str:
    row, column = start // ROW, ascii_uppercase[start % ROW]
    return f"{row}{column}" if way == ACROSS else f"{column}{row}"


def read_coordinate(text: str) -> tuple[int, int]:
    """The square and the way."""
    if not (found := COORDINATE.fullmatch(text)):
        raise ValueError(f"{text} is no square: write 8D for a word across, or D8 for one down")
    row, column = int(found[1] or found[4]), (found[2] or found[3]).upper()
    return square_at(row - 1, TILES.index(column)), ACROSS if found[1] else DOWN


def spelt(tiles: Iterable[int]) -> str:
    return bytes(tiles).translate(SPELLING).decode()


def tiles_in(text: str) -> list[int]:
    if strange := [each for each in text if not each.isascii() or each.upper() not in TILES]:
        raise ValueError(f"{strange[0]!r} in {text} is no tile: write A to Z, and ? for a blank")
    return [*map(TILES.index, text.upper())]


def play_name(word: str, start: int, way: int, new: int, blanks: int) -> tuple[str, str, str]:
    """In the target an old tile is a dot, and a blank a small letter."""
    shown = [letter if new >> place & 1 else "." for place, letter in enumerate(word)]
    for place in Bits(blanks) if blanks else ():
        shown[place] = shown[place].lower()
    return "play", word, f"{coordinate(start, way)} {''.join(shown)}"


def exchange_name(count: int, tiles: str) -> tuple[str, ...]:
    if not count:
        return ("pass",)
    return "exchange", f"{count} {'tiles' if count > 1 else 'tile'}", "".join(sorted(tiles))


def move_name(game: Any, move: int) -> tuple[str, ...]:
    if move > PASS:
        word = spelt(game.letters[game.starts[word_of(move)] : game.starts[word_of(move) + 1]])
        return play_name(word, start_of(move), way_of(move), new_of(move), blanks_of(move))
    tiles = []
    while move != PASS:
        tile, move = last_tile(move)
        tiles.append(tile)
    return exchange_name(len(tiles), spelt(tiles))


def set_out(game: Any, s: Position, tiles: dict[int, str]) -> None:
    """Lay letters by their squares on a blank state. A small one is a blank."""
    board.clear(s)
    if tiles:
        s.anchors.remove(CENTRE)
    for square, letter in tiles.items():
        board.lay(s, square, TILES.index(letter.upper()), int(letter.islower()))
    for square in tiles:
        for way in (ACROSS, DOWN):
            board.review(game, s, square, way)


def read_cgp(game: Any, s: Position, text: str) -> None:
    """The first rack is that of the player to move. All other tiles are in the bag."""
    rows, racks, scores, scoreless = [*text.split(), "", "", "", ""][:4]
    if rows.count("/") != SIZE - 1 or not racks:
        raise ValueError(f"{CGP}, with {SIZE} rows and a rack")
    operations = text.split(None, 2)[2:]
    for name, value in OPERATION.findall("".join(operations)):
        check_rule(game, name, value.strip())
    tiles: dict[int, str] = {}
    for row, cells in enumerate(rows.split("/")):
        letters = re.sub(r"[0-9]{1,2}", lambda run: "." * int(run[0]), cells)
        if not re.fullmatch(rf"[A-Za-z.]{{{SIZE}}}", letters):
            raise ValueError(f"row {row + 1}, {cells}, must have {SIZE} letters or empty squares")
        tiles |= {square_at(row, i): x for i, x in enumerate(letters) if x != "."}
    set_out(game, s, tiles)
    held = [*map(tiles_in, racks.split("/"))]
    if len(held) > game.players or max(map(len, held)) > RACK:
        raise ValueError(f"{racks} must be at most {game.players} racks of up to {RACK} tiles")
    for player, rack in enumerate(held):
        game.rack(s, player).extend(sorted(rack))
    if scores and not scores[0].isalpha():
        if not re.fullmatch(rf"-?[0-9]{{1,9}}(/-?[0-9]{{1,9}}){{{game.players - 1}}}", scores):
            raise ValueError(f"expected {game.players} scores such as 0/0, not {scores}")
        s.scores = [*map(int, scores.split("/"))]
        s.scoreless = int(scoreless) if re.fullmatch("[0-9]{1,9}", scoreless) else 0
    seen = [BLANK if x.islower() else TILES.index(x) for x in tiles.values()] + sum(held, [])
    s.bag = [tile for tile, n in enumerate(game.count) for _ in range(n - seen.count(tile))]


def picture(game: Any, s: Position) -> str:
    lines = ["   " + " ".join(ascii_uppercase[:SIZE])]
    for row in range(SIZE):
        cells = (_sign(s, row, column) for column in range(SIZE))
        lines.append(f"{row + 1:2} {' '.join(cells)}")
    lines += [
        f"Seat {player}: {score:3} points, rack {spelt(game.rack(s, player))}"
        for player, score in enumerate(s.scores)
    ]
    return "\n".join([*lines, f"Bag: {len(s.bag)}.  Letter ' ×2 \" ×3, word - ×2 = ×3"])


def _sign(s: Position, row: int, column: int) -> str:
    square = square_at(row, column)
    if s.board[square] == EMPTY:
        return PREMIUM_SIGNS[board.premium_at(row, column)]
    return TILES[s.board[square]].lower() if s.is_blank[square] else TILES[s.board[square]]
