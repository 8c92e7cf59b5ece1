"""Compiled forms of the engine's own methods, where they are not its Python ones."""

from typing import Any

from .primitives import call_at, code_of, copies_heading, decoded, inline, is_hooked, pour, resize


def list_into(game: Any, s: Any, moves: Any) -> None:
    resize(moves, 0)
    pour(moves, game.legal(s))


def offer(game: Any, s: Any) -> Any:
    list_into(game, s, game._moves)
    return game._moves


@inline
def own_move(game: Any, s: Any, move: Any) -> Any:
    return move


@inline
def hash_of_move(game: Any, move: Any) -> int:
    return code_of(move)


def below(rng: Any, n: int) -> int:
    """A solver takes over the draws by setting `_hook` to a kernel of `(_context, n)`."""
    if is_hooked(rng._hook != 0) and 0 < n <= 2**32:
        return call_at(rng._hook, rng._context, n)
    return rng._draw(n)


@inline
def column(rows: Any, name: str) -> Any:
    return [row[name] for row in rows.values()]


@inline
def deck(rows: Any, copies: Any = None) -> Any:
    heading = copies_heading(rows, copies)
    return [row for row in rows.values() for _ in range(row[heading])]


@inline
def moves_in(codes: Any) -> Any:
    return [decoded(code) for code in codes]
