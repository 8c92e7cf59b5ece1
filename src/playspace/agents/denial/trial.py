"""Have an adaptable policy play itself under random bans, and tally what each ban costs."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ...engine.compiler.blocks import Block
from ...engine.compiler.chance import SharedChance
from ...engine.compiler.kernels import Records, Workspace, hot, kernel, nth
from ...engine.compiler.matches.simulator import Simulator
from ..exact.restrictions import SCORE_WORTH
from ..learning.bans import (
    ALLOWED,
    DENIED,
    Bans,
    action_of,
    draw_ban,
    drop_denied,
    is_first_want,
    lift_bans,
)
from ..learning.learned import Player, Policy, choose_among
from ..learning.model import Model
from ..learning.policy import margin_of, read_scores
from ..training.trainee import Arrays
from .actions import Actions

# Of one action. Each counts a player in a game, and a gain is their result less what they expected.
COUNTS = ["offered", "allowed", "denied", "allowed_open", "denied_open", "taken", "moves_before"]
TALLY = np.dtype(
    [*((name, "i8") for name in COUNTS), ("allowed_gain", "f8"), ("denied_gain", "f8")]
)


@dataclass
class Trial(Workspace):
    player: Player
    bans: Bans
    rng: SharedChance
    s: Block
    guess: Block
    tallies: Records
    is_offered: np.ndarray  # By seat and action, in this game.
    expected: np.ndarray  # Likewise: the result, as the player had it when they first wanted that.
    hides: bool
    score_worth: float
    unfinished: float

    @classmethod
    def of(cls, game: Simulator, arrays: Arrays) -> "Trial":
        model, actions = Model.load(arrays), Actions.load(arrays)
        player, traits = Policy(model).player(game), model.traits
        shape = traits.players, actions.features
        return cls(
            player,
            Bans.of(player.brain, actions.at_random(game.design.plain())),
            SharedChance(),
            s=game.positions(1),
            guess=game.positions(1),
            tallies=Records.zeros(TALLY, actions.features),
            is_offered=np.zeros(shape, bool),
            expected=np.zeros(shape),
            hides=traits.hides,
            score_worth=SCORE_WORTH if traits.plays_for_score else 0.0,
            unfinished=0.5 if traits.is_shared else traits.even,
        )

    def tallied(self, seed: int, games: int) -> np.ndarray:
        self.rng.splitmix, self.tallies.records[:] = seed, 0
        with self.player.brain.game.blamed():
            _play(self, games)
        return self.tallies.records.copy()


@kernel
def _play(trial: Any, games: int) -> None:
    game, s = trial.player.brain.game, trial.s
    for _ in range(games):
        game.begin(s, trial.rng)
        lift_bans(trial.bans)
        while game.running(s):
            game.step(s, _move(trial), trial.rng)
        read_scores(trial.player.brain, s)
        for seat in range(game.players):
            _tally(trial, seat)


@hot
def _move(trial: Any) -> int:
    bans, brain, s, seat = trial.bans, trial.player.brain, trial.s, trial.s.player
    moves = brain.game.legal(s)
    drop_denied(bans, seat, moves)
    if len(moves) == 1:
        return moves[0]
    for move in moves:
        trial.is_offered[seat][action_of(bans, move)] = True
    if trial.hides:
        brain.game.imagine(trial.guess, s, seat, trial.rng)
        s = trial.guess
    while True:
        move = choose_among(trial.player, s, moves, trial.rng)
        action = action_of(bans, move)
        tally = nth(trial.tallies, action)
        if is_first_want(bans, seat, move, moves):
            tape = brain.tape
            margin = trial.score_worth * tape.margins[0][seat]
            trial.expected[seat][action] = tape.rewards[0][seat] + margin
            tally.moves_before += s.turn
            if draw_ban(bans, seat, move, trial.rng):
                drop_denied(bans, seat, moves)
                continue
        tally.taken += bans.verdicts[seat][action] == ALLOWED
        return move


@hot
def _tally(trial: Any, seat: int) -> None:
    s = trial.s
    result = s.reward[seat] if s.over else trial.unfinished
    result += trial.score_worth * margin_of(trial.player.brain, seat)
    for action in range(len(trial.bans.chances)):
        if not trial.is_offered[seat][action]:
            continue
        tally, verdict = nth(trial.tallies, action), trial.bans.verdicts[seat][action]
        trial.is_offered[seat][action] = False
        tally.offered += 1
        if verdict == ALLOWED:
            tally.allowed += 1
            tally.allowed_open += not s.over
            tally.allowed_gain += result - trial.expected[seat][action]
        elif verdict == DENIED:
            tally.denied += 1
            tally.denied_open += not s.over
            tally.denied_gain += result - trial.expected[seat][action]
