"""The quick check before a game is played: for faults that would otherwise be silent."""

import warnings
from contextlib import suppress
from pathlib import Path

from ...errors import Advice, InputError
from ...files import cache_folder, write_text
from ..agent import Agent
from ..design import Design
from ..loading.blame import blaming
from ..loading.mistakes import misspelt_hooks
from ..play.match import Match
from ..play.modes import check_modes
from .exposure import exposed
from .inspection import Inspector

QUICK_GAMES, LEAK_MOVES, MOST_LEAK_GAMES = 5, 300, 60


def quick_check(design: Design, agent: Agent, seed: int, interpret: bool = False) -> None:
    """With a cheap agent in every seat. A design that has passed is not checked again."""
    match = Match(design, [agent] * design.players, seed)
    mark = None if interpret else _mark(design)
    if mark and mark.exists():
        return
    if mark:
        _require_modes_to_agree(match)
    with blaming():
        doubts = [*_leaks(match), *exposed(design)]
    doubts += misspelt_hooks(design.game.rules, design.game.source)
    for doubt in doubts:
        warnings.warn(doubt, Advice, 1)
    if mark and not doubts:
        with suppress(OSError):
            write_text(mark, "")


def was_checked(design: Design) -> bool:
    """One that is refused before it is compiled was not."""
    with suppress(InputError):
        return _mark(design).exists()
    return False


def _mark(design: Design) -> Path:
    from ..compiler.matches.designs import design_key

    return cache_folder() / f"checked-{design_key(design)}"


def _require_modes_to_agree(match: Match) -> None:
    if faults := check_modes(match, QUICK_GAMES):
        advice = "`playspace check` shows the game, and --interpret runs the rules as Python"
        raise InputError(f"compiled and run as Python, {faults[0]}; {advice}")


def _leaks(match: Match) -> list[str]:
    """The default redeal is sound, so only an author's own is tried."""
    if not match.design.game.has_own_redeal:
        return []
    inspector, moves = Inspector(match.design), 0
    for number in range(MOST_LEAK_GAMES):
        s, _ = inspector.inspect(match, number, match.patience)
        moves += s.turn
        if moves > LEAK_MOVES:
            break
    return [f"agents may see what is hidden: {leak.message}" for leak in inspector.redeals.leaks()]
