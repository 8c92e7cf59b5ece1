"""The paper's solvers: perfect play, random play, and one pass for a board of one line."""

from playspace import Attempt, Chance, InputError, kernel

from .board import count_pieces
from .pairs import everything, load, nothing, read_pieces
from .playouts import play_at_random
from .rules import BoxOff
from .search import SOLVED, UNSOLVABLE, Search, decide, publish, reset, workspace


def perfect(game: BoxOff, challenge: str, budget: int, rng: Chance) -> Attempt:
    """Finds a solution or proves that there is none."""
    if _is_line(challenge):  # Search can take exponential time on a line.
        return one_pass(game, challenge, budget, rng)
    s = workspace(challenge)
    status, nodes = _search(s, challenge.encode(), budget)
    if status == SOLVED:
        return Attempt("solved", s.line[: count_pieces(challenge) // 2].tolist(), nodes)
    return Attempt("unsolvable" if status == UNSOLVABLE else "unknown", None, nodes)


def random(game: BoxOff, challenge: str, budget: int, rng: Chance) -> Attempt:
    """Plays one game of random legal moves."""
    s = workspace(challenge)
    moves = _wander(s, challenge.encode(), rng)
    if 2 * moves == count_pieces(challenge) and moves <= budget:
        return Attempt("solved", s.line[:moves].tolist(), moves)
    return Attempt("unknown", None, min(moves, budget))


def one_pass(game: BoxOff, challenge: str, budget: int, rng: Chance) -> Attempt:
    """Decides a board of one line with a stack, since no move there can spoil a solution."""
    if not _is_line(challenge):
        raise InputError("the one_pass solver needs a board of one line, such as abba/")
    s = workspace(challenge)
    moves, pieces = _stack(s, challenge.encode()), count_pieces(challenge)
    if 2 * moves == pieces:
        return Attempt("solved", s.line[:moves].tolist(), 1)
    return Attempt("unsolvable", None, 1)


SOLVERS = {"perfect": perfect, "random": random, "one_pass": one_pass}


def _is_line(challenge: str) -> bool:
    layer, more_layers, _ = challenge.rstrip("/").partition("|")
    row, more_rows, _ = layer.partition("/")
    return bool(more_layers) + bool(more_rows) + (len(row) > 1) <= 1


@kernel
def _search(s: Search, text: bytes, budget: int) -> tuple[int, int]:
    load(s.board, text)
    reset(s)
    status = decide(s, everything(s.board), nothing(s.board), budget)
    if status == SOLVED:
        publish(s, s.board.pieces // 2)
    return status, s.nodes


@kernel
def _wander(s: Search, text: bytes, rng: Chance) -> int:
    load(s.board, text)
    moves = play_at_random(s, rng)
    publish(s, moves)
    return moves


@kernel
def _stack(s: Search, text: bytes) -> int:
    read_pieces(s.board, text)
    board, stack, height, moves = s.board, s.partners, 0, 0
    for piece in range(board.pieces):
        if height and board.colour[stack[height - 1]] == board.colour[piece]:
            s.taken[moves] = board.bit[stack[height - 1]] | board.bit[piece]
            height, moves = height - 1, moves + 1
        else:
            stack[height] = piece
            height += 1
    publish(s, moves)
    return moves
