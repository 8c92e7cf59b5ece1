"""The steps of a game. The match loop and agents share them, in Python and compiled."""

from math import inf
from typing import Any

from ..language.chance import Chance
from ..language.moves import Move

NOBODY = -1


class NoLegalMove(ValueError):
    pass


def begin(game: Any, s: Any, rng: Chance) -> None:
    game._pulse += 1
    game.start(s, rng)
    if s.together:
        s.player = 0


def running(game: Any, s: Any) -> bool:
    return not s.over and s.turn < game.move_limit


def is_mid_round(game: Any, s: Any) -> bool:
    return game._in_round_(s) and len(s._chosen) > 0


def step(game: Any, s: Any, move: Move, rng: Chance) -> None:
    """Make a move. While `together`, hold it back until all have chosen."""
    s.turn += 1
    game._pulse += 1  # For the watchdog.
    if not game._in_round_(s):
        game.play(s, game._own_(s, move), rng)
    else:
        s._chosen.append(game._own_(s, move))
        if len(s._chosen) == game.players:
            s.player = 0
            game._resolve_(s, s._chosen, rng)
            s._chosen.clear()
    if game._in_round_(s):
        s.player = len(s._chosen)


def imagine(game: Any, guess: Any, s: Any, rng: Chance) -> None:
    """Fill `guess` with a state that the player to move cannot tell from `s`.

    In a simultaneous round, those who have already chosen are given random moves.
    """
    guess.copy_from(s)
    guess._chosen.clear()
    game.redeal(guess, s.player, rng)
    for player in range(len(s._chosen)):
        guess.player = player
        guess._chosen.append(rng.choice(game._offer(guess)))
    guess.player = s.player


def check_mover(game: Any, s: Any) -> None:
    if not 0 <= s.player < game.players:
        raise ValueError("s.player is not a player")
    if s.together and not game._in_round_(s):
        raise NotImplementedError("s.together needs resolve(self, s, moves, rng)")


def check_options(options: int) -> None:
    if options == 0:
        raise NoLegalMove("no legal move, but the game is not over")


def check_legal(legal: bool) -> None:
    if not legal:
        raise ValueError("an agent chose an illegal move")


def turn_of(game: Any, s: Any, move: Move, turn: int, owner: int) -> tuple[int, int]:
    """The turn that a move will belong to, and whose it is, given those of the move before.

    A turn ends when another player makes a move that is no reaction. Alone it is one move, and
    a round of all is a turn that is nobody's.
    """
    if len(s._chosen) > 0 or (turn > 0 and game._reacts_(s, move)):
        return turn, owner
    if s.together:
        return turn + 1, NOBODY
    if s.player != owner or game.players == 1:
        return turn + 1, s.player
    return turn, owner


def leader(game: Any, s: Any) -> int:
    """The seat with the highest score among those still in, or NOBODY in a tie."""
    best, highest = NOBODY, -inf
    for seat in range(game.players):
        score = -inf if s.out[seat] else float(game.score(s, seat))
        if score >= highest:
            best, highest = seat if score > highest else NOBODY, score
    return best


def note_exits(game: Any, s: Any, since: Any, turn: int) -> None:
    for seat in range(game.players):
        since[seat] = (since[seat] or turn) if s.out[seat] else 0
