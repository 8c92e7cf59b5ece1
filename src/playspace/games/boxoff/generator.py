"""Challenges: pieces placed at random, or constructed so that there is always a solution."""

import string
from functools import cache
from math import log2

import numpy as np

from playspace import Chance, kernel

from .board import COLOURS, count_pieces, read_board, read_size, shares, write_board
from .pairs import count_legal, everything, load
from .playouts import play_at_random
from .rules import BoxOff
from .search import Search, publish, workspace
from .symmetry import symmetries

PLAYOUTS = 2000
NAMES = (string.ascii_letters + string.digits).encode()


def generate(game: BoxOff, rng: Chance) -> str:
    in_order, places = sorted_challenge(game.size, game.colours)
    text = np.frombuffer(bytearray(in_order, "ascii"), np.uint8)
    if game.generator == "random":
        _scatter(text, places, rng)
    else:
        _construct(workspace(in_order), text, places, rng)
    return text.tobytes().decode()


def grade(game: BoxOff, challenge: str) -> dict[str, float]:
    return {"opening_moves": _count_openings(workspace(challenge), challenge.encode())}


def difficulty(game: BoxOff, challenge: str, rng: Chance) -> float:
    """How seldom random play wins, in bits. How far it gets orders those that it never wins."""
    wins, moves = _try_luck(workspace(challenge), challenge.encode(), rng)
    cleared = 2 * (moves + 1) / (PLAYOUTS * count_pieces(challenge) + 2)
    return -log2((wins + cleared) / (PLAYOUTS + 1))


def canonical(game: BoxOff, challenge: str) -> str:
    """The least of its rotations and reflections, with colours named as they first appear."""
    size, cells = read_board(challenge)
    images = (bytes(image) for image in np.array(cells, np.uint8)[symmetries(size)])
    return write_board(size, min(map(_recoloured, images)))


def _recoloured(cells: bytes) -> bytes:
    colours = bytes(dict.fromkeys(cells.replace(b".", b"")))
    return cells.translate(bytes.maketrans(colours, NAMES[: len(colours)]))


@cache
def sorted_challenge(size: str, colours: int) -> tuple[str, np.ndarray]:
    """A board with its colours in order, and where in that text each cell is."""
    counts = shares(read_size(size).cells, colours)
    cells = "".join(colour * count for colour, count in zip(COLOURS, counts, strict=False))
    text = write_board(read_size(size), cells.encode())
    return text, np.flatnonzero([character in COLOURS for character in text])


@kernel
def _scatter(text: np.ndarray, places: np.ndarray, rng: Chance) -> None:
    for cell in range(len(places) - 1, 0, -1):
        here, there = places[cell], places[rng.below(cell + 1)]
        text[here], text[there] = text[there], text[here]


@kernel
def _construct(s: Search, text: np.ndarray, places: np.ndarray, rng: Chance) -> None:
    """Clear a board of one colour at random, and then give each pair that went its own colour.

    Read backwards, this adds pairs to an empty board, as the paper does. Read forwards it
    cannot get stuck, since the two closest pieces always span an empty box.
    """
    moves, colours = len(places) // 2, s.partners
    for move in range(moves):
        other = rng.below(move + 1)
        colours[move] = colours[other]
        colours[other] = text[places[2 * move]]
    for place in places:
        text[place] = text[0]
    load(s.board, text)  # type: ignore[arg-type]
    publish(s, play_at_random(s, rng))
    for move in range(moves):
        for cell in s.line[move]:
            text[places[cell]] = colours[move]


@kernel
def _count_openings(s: Search, text: bytes) -> int:
    load(s.board, text)
    return count_legal(s.board, everything(s.board))


@kernel
def _try_luck(s: Search, text: bytes, rng: Chance) -> tuple[int, int]:
    load(s.board, text)
    wins = moves = 0
    for _ in range(PLAYOUTS):
        made = play_at_random(s, rng)
        wins, moves = wins + (2 * made == s.board.pieces), moves + made
    return wins, moves
