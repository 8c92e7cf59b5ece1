"""A key for all that a player sees in a position, which is whatever `redeal` keeps.

A redeal that sorts before it shuffles gives, from one seed, the same state for all that look
alike. Any other is run through all its outcomes, and the least key stands for them.
"""

from dataclasses import dataclass
from typing import Any

from ...engine.compiler.blocks import Block
from ...engine.compiler.chance import SharedChance
from ...engine.compiler.kernels import Workspace, hot, kernel
from ...engine.compiler.matches.simulator import Simulator
from ..training.state_keys import key_of, state_spans
from ..training.survey import Survey
from .outcomes import REDEAL, Script, advance, play_out, start

IN_THE_OPEN, BY_ONE_SEED, BY_ALL_OUTCOMES = range(3)
MOST_REDEALS = 50_000  # Of one position.


@dataclass
class Eye(Workspace):
    script: Script
    rng: SharedChance
    other: Block
    method: int
    is_overwhelmed: bool = False  # A position had more than MOST_REDEALS.

    @classmethod
    def of(cls, game: Simulator, is_timed: bool, method: int) -> "Eye":
        script = Script.of(game, state_spans(game, is_timed))
        return cls(script, SharedChance(), game.positions(1), method)


def sight_method(survey: Survey) -> int:
    if not survey.traits.hides:
        return IN_THE_OPEN
    with survey.game.blamed():
        eye = Eye.of(survey.game, False, BY_ONE_SEED)
        sorts = _is_blind(eye, survey.samples, survey.sampled, SharedChance(1))
    return BY_ONE_SEED if sorts else BY_ALL_OUTCOMES


@hot
def sight(eye: Any, s: Any, me: int) -> int:
    script = eye.script
    if eye.method == IN_THE_OPEN:
        return key_of(script.spans, s)
    if eye.method == BY_ONE_SEED:
        eye.rng.splitmix = 0
        script.game.imagine(script.result, s, me, eye.rng)
        script.runs += 1
        return key_of(script.spans, script.result)
    least = 2**63 - 1
    start(script, REDEAL, me)
    for _ in range(MOST_REDEALS):
        play_out(script, s)
        least = min(least, key_of(script.spans, script.result))
        if not advance(script):
            return least
    eye.is_overwhelmed = True
    return least


@kernel
def _is_blind(eye: Any, samples: Any, count: int, rng: Any) -> bool:
    """Do positions that differ only in what is hidden always get one key?"""
    game = eye.script.game
    for index in range(count):
        s = game.nth(samples, index)
        for me in range(game.players):
            game.imagine(eye.other, s, me, rng)
            if sight(eye, s, me) != sight(eye, eye.other, me):
                return False
    return True
