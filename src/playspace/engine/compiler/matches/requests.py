"""The kernels that a Simulator calls. Each is compiled for one game, and gives an integer."""

from typing import Any

from ...play import turns
from ..jit import kernel, rule
from ..values.addresses import float_bits
from ..values.numbers import packed, unpacked

begin, step = rule(turns.begin), rule(turns.step)
check_mover, check_options = rule(turns.check_mover), rule(turns.check_options)


@kernel
def copy_state(target: Any, source: Any) -> int:
    target.copy_from(source)
    return 0


@kernel
def begin_game(game: Any, s: Any, rng: Any) -> int:
    begin(game, s, rng)
    return 0


@kernel
def list_legal(game: Any, s: Any) -> int:
    check_mover(game, s)
    check_options(len(game._offer(s)))
    return 0


@kernel
def make_move(game: Any, s: Any, code: int, rng: Any) -> int:
    step(game, s, unpacked(game._moves, code), rng)
    return 0


@kernel
def deal_again(game: Any, s: Any, me: int, rng: Any) -> int:
    game.redeal(s, me, rng)
    return 0


@kernel
def score_of(game: Any, s: Any, seat: int) -> int:
    return float_bits(float(game.score(s, seat)))


@kernel
def move_at_random(game: Any, s: Any, rng: Any) -> int:
    move = game.random_move(s, rng)
    step(game, s, move, rng)
    return packed(game._moves, move)


@kernel
def ask_bot(game: Any, s: Any) -> int:
    return packed(game._moves, game.bot(s))
