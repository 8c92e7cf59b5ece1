"""What the engine asks of a game's rules. Each is compiled for one game, and gives an integer."""

from typing import Any

from ...play import turns
from ..library.primitives import close, code_of, float_bits, forget, move_of


def copy_state(game: Any, target: Any, source: Any) -> int:
    target.copy_from(source)
    return 0


def begin_game(game: Any, s: Any, rng: Any) -> int:
    turns.begin(game, s, rng)
    return 0


def list_legal(game: Any, s: Any) -> int:
    turns.check_mover(game, s)
    turns.check_options(count_legal(game, s))
    return 0


def count_legal(game: Any, s: Any) -> int:
    return len(game._offer(s))


def make_move(game: Any, s: Any, code: int, rng: Any) -> int:
    turns.step(game, s, move_of(code), rng)
    return 0


def deal_again(game: Any, s: Any, me: int, rng: Any) -> int:
    game.redeal(s, me, rng)
    return 0


def score_of(game: Any, s: Any, seat: int) -> int:
    return float_bits(game.score(s, seat))


def is_reaction(game: Any, s: Any, code: int) -> int:
    return int(game._reacts_(s, move_of(code)))


def move_at_random(game: Any, s: Any, rng: Any) -> int:
    move = game.random_move(s, rng)
    turns.step(game, s, move, rng)
    return code_of(move)


def ask_bot(game: Any, s: Any) -> int:
    return code_of(game.bot(s))


def decide(mind: Any, game: Any, s: Any, rng: Any) -> int:
    code = code_of(mind.choose(game, s, game._offered, rng))
    forget(s)
    close(mind)
    return code
