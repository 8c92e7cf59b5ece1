"""Play games for a network to learn from, in *lanes* that each go on from where they stopped."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ...engine.compiler.blocks import Block
from ...engine.compiler.chance import SharedChance
from ...engine.compiler.kernels import Records, Workspace, hot, nth
from ...engine.compiler.values.addresses import struct_at
from ..training.rivals import Rivals, rival_move, show_rivals, start_rivals
from .bans import Bans, draw_ban, drop_denied, is_first_want, lift_bans
from .policy import (
    NO_WIN,
    Brain,
    draw_move,
    evaluate,
    margin_of,
    read_scores,
    rewind,
    sample,
    weigh,
    winning_place,
)

# What happened in a lane: a choice by the policy, one at random, or the end of a game.
CHOICE, EXPLORATION, ENDING = range(3)
EVENT = np.dtype([(name, "i4") for name in ("kind", "evaluation", "first", "last", "chosen")])
EVERYONE = -1
ELDER_CHOICE = 0.3  # An elder makes only moves with this share of the highest probability.
MOVES_FOR_A_DECISION = 16  # A stretch ends after so many times its decisions, even if forced.


@dataclass
class Lane(Workspace):
    brain: Brain
    bans: Bans
    rivals: Rivals
    elders: np.ndarray  # The addresses of brains that hold the network as it once was.
    rng: SharedChance
    s: Block
    guess: Block
    events: Records
    stretch: int  # Events between two updates.
    most_options: int  # A stretch ends early if it has weighed more.
    move_work: float
    redeal_work: float
    hides: bool
    has_secrets: bool  # Players know different things.
    takes_wins: bool  # Games that end by oversight would teach nothing of long plans.
    exploration: float  # The chance of a random move.
    opening: float  # The mean number of random moves that start half of the games.
    dealt: int  # Those that start every game.
    unfinished: float  # The reward for a game that reaches the move limit.
    rival_share: float  # Of games, in which the rivals have all seats but one.
    elder_share: float = 0.0  # Likewise for an elder.
    elder_count: int = 0
    elder: int = 0  # The address of this game's.
    learner: int = EVERYONE
    is_playing: bool = False
    random_moves: int = 0  # Left in this game's opening.
    event_count: int = 0


@hot
def play_stretch(lane: Any) -> None:
    game, tape, s = lane.brain.game, lane.brain.tape, lane.s
    rewind(tape)
    lane.event_count = 0
    for _ in range(lane.stretch * MOVES_FOR_A_DECISION):
        if lane.event_count == lane.stretch or tape.option_count > lane.most_options:
            break
        if not lane.is_playing:
            _begin(lane)
        if game.running(s):
            game.step(s, _move(lane), lane.rng)
        else:
            _end(lane)
        lane.brain.work += lane.move_work


@hot
def _begin(lane: Any) -> None:
    game, rng = lane.brain.game, lane.rng
    game.begin(lane.s, rng)
    lift_bans(lane.bans)
    lane.is_playing = True
    lane.random_moves = int(-np.log(1 - rng.random()) * lane.opening) if rng.below(2) else 0
    lane.learner, lane.elder = EVERYONE, 0
    if lane.rivals.count and rng.random() < lane.rival_share:
        lane.learner = rng.below(game.players)
        start_rivals(lane.rivals)
    elif lane.elder_count and rng.random() < lane.elder_share:
        lane.learner, lane.elder = rng.below(game.players), lane.elders[rng.below(lane.elder_count)]


@hot
def _move(lane: Any) -> int:
    brain, s, rng = lane.brain, lane.s, lane.rng
    if lane.rivals.count and lane.learner != EVERYONE:
        show_rivals(lane.rivals, s, lane.learner)
        if s.player != lane.learner:
            brain.work += lane.rivals.move_work
            return rival_move(lane.rivals, s)
    moves = brain.game.legal(s)
    drop_denied(lane.bans, s.player, moves)
    if len(moves) == 1:
        return moves[0]
    if s.turn < lane.dealt:
        return rng.choice(moves)
    if lane.random_moves:
        lane.random_moves -= 1
        return rng.choice(moves)
    seen = s
    if lane.hides:
        seen = lane.guess
        brain.game.imagine(seen, s, s.player, rng)
        brain.work += lane.redeal_work
    if lane.elder and s.player != lane.learner:
        elder = struct_at(brain, lane.elder)
        move = draw_move(elder, seen, moves, ELDER_CHOICE, rng)
        brain.work, elder.work = brain.work + elder.work, 0.0
        return move
    return _decide_under_bans(lane, seen, moves)


@hot
def _decide_under_bans(lane: Any, s: Any, moves: Any) -> int:
    """A decision that is denied leaves the tape, and is made again."""
    bans, tape = lane.bans, lane.brain.tape
    while len(moves) > 1:
        counts = tape.term_count, tape.evaluation_count, tape.option_count
        move = _decide(lane, s, moves)
        is_new = is_first_want(bans, s.player, move, moves)
        if not (is_new and draw_ban(bans, s.player, move, lane.rng)):
            return move
        tape.term_count, tape.evaluation_count, tape.option_count = counts
        lane.event_count -= 1
        drop_denied(bans, s.player, moves)
    return moves[0]


@hot
def _decide(lane: Any, s: Any, moves: Any) -> int:
    brain, tape, rng = lane.brain, lane.brain.tape, lane.rng
    event = nth(lane.events, lane.event_count)
    lane.event_count += 1
    event.evaluation = evaluate(brain, s)
    event.first = weigh(brain, s, event.evaluation, moves, rng)
    event.last = tape.option_count
    if rng.random() < lane.exploration:
        event.kind, event.chosen = EXPLORATION, rng.randint(event.first, event.last - 1)
    else:
        event.kind, event.chosen = CHOICE, sample(tape, event.first, 0.0, rng)
    win = winning_place(brain, s, moves, rng) if lane.takes_wins else NO_WIN
    if win != NO_WIN:
        event.kind, event.chosen = CHOICE, event.first + win
    return nth(tape.options, event.chosen).move


@hot
def _end(lane: Any) -> None:
    """The result takes the place of an evaluation on the tape."""
    brain, tape, s = lane.brain, lane.brain.tape, lane.s
    event, index = nth(lane.events, lane.event_count), tape.evaluation_count
    event.kind, event.evaluation = ENDING, index
    lane.event_count = lane.event_count + 1
    tape.evaluation_count = index + 1
    lane.is_playing = False
    read_scores(brain, s)
    for seat in range(brain.game.players):
        tape.rewards[index][seat] = s.reward[seat] if s.over else lane.unfinished
        tape.margins[index][seat] = margin_of(brain, seat)
