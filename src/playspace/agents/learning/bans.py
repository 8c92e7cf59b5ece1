"""Deny a player an action for the rest of a game, from the moment when they first want it.

Whether that happens is drawn then, so those who are denied it differ in nothing else from those
who are not. The network has a feature for each ban, with which it learns to do without.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...engine.compiler.callbacks import asking
from ...engine.compiler.kernels import Workspace, hot
from ...engine.compiler.matches import move_sets
from ...engine.compiler.values.addresses import call_python
from ...engine.language.moves import Move
from .policy import MOST_BANS, Brain

UNDRAWN, ALLOWED, DENIED = range(3)
UNASKED, UNNAMED = 0, -1
_slot_of = hot(move_sets.slot_of)


@dataclass(frozen=True)
class BanRule:
    """Actions go by number. The network's last features are theirs, in order."""

    chances: np.ndarray  # That each is denied.
    number_of: Callable[[Move], int]


NO_BANS = BanRule(np.zeros(1), lambda move: 0)


@dataclass
class Bans(Workspace):
    brain: Brain
    chances: np.ndarray
    verdicts: np.ndarray  # By seat and action.
    codes: np.ndarray  # By slot: the move that it has,
    numbers: np.ndarray  # and one more than its action.
    ask: int
    is_on: bool

    @classmethod
    def of(cls, brain: Brain, rule: BanRule) -> "Bans":
        move_of, players = brain.game.game.move_of, brain.game.design.players

        def answer(code: int) -> int:
            try:
                return 1 + rule.number_of(move_of(code))
            except Exception:  # It cannot pass through compiled code.
                return UNNAMED

        is_on, callback = bool(rule.chances.any()), asking(answer)
        slots = 1 << move_sets.SLOT_BITS if is_on else 1
        verdicts = np.zeros((players, len(rule.chances)), np.int8)
        table = np.zeros(slots, np.int64), np.zeros(slots, np.int32)
        made = cls(brain, rule.chances, verdicts, *table, int(callback["ask"]), is_on)
        made.kept[""] = callback
        return made


@hot
def lift_bans(bans: Any) -> None:
    """For a new game."""
    for seat in range(len(bans.verdicts)):
        bans.brain.ban_counts[seat] = 0
        for action in range(len(bans.chances)):
            bans.verdicts[seat][action] = UNDRAWN


@hot
def action_of(bans: Any, move: int) -> int:
    slot = _slot_of(move)
    if bans.numbers[slot] == UNASKED or bans.codes[slot] != move:
        number = call_python(bans.ask, move)
        if number == UNNAMED:
            raise ValueError("a move cannot be named")
        bans.codes[slot], bans.numbers[slot] = move, number
    return bans.numbers[slot] - 1


@hot
def drop_denied(bans: Any, seat: int, moves: Any) -> None:
    """They stay in the list where there is no other move."""
    if not bans.brain.ban_counts[seat]:
        return
    kept = 0
    for move in moves:
        if bans.verdicts[seat][action_of(bans, move)] != DENIED:
            moves[kept] = move
            kept += 1
    while 0 < kept < len(moves):
        moves.pop()


@hot
def is_first_want(bans: Any, seat: int, move: int, moves: Any) -> bool:
    """Is the action new to this player, and could they do something else?"""
    if not bans.is_on:
        return False
    action = action_of(bans, move)
    if bans.verdicts[seat][action] != UNDRAWN:
        return False
    for other in moves:
        if action_of(bans, other) != action:
            return True
    return False


@hot
def draw_ban(bans: Any, seat: int, move: int, rng: Any) -> bool:
    action, brain = action_of(bans, move), bans.brain
    is_denied = rng.random() < bans.chances[action]
    bans.verdicts[seat][action] = DENIED if is_denied else ALLOWED
    if is_denied and brain.ban_counts[seat] < MOST_BANS:
        row = brain.net.outputs - len(bans.chances) + action
        brain.ban_rows[seat][brain.ban_counts[seat]] = row
        brain.ban_counts[seat] += 1
    return is_denied
