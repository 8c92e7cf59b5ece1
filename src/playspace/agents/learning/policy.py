"""Evaluate positions with a network, and weigh the moves in them.

Where the same move seldom comes twice, as in Scrabble, a network can learn little from its code.
There it also tries each move, sees what it scores, and learns how much to care.
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...engine.compiler.blocks import Block
from ...engine.compiler.chance import SharedChance
from ...engine.compiler.kernels import Records, Workspace, hot, nth
from ...engine.compiler.matches.simulator import Simulator
from ...engine.compiler.values.vectors import dot, load, store, vectors
from ...engine.language.zeros import lazy_zeros
from ...limits import MOST_OPTIONS
from . import network
from .encoding import Encoder, encode, most_terms
from .model import Model
from .move_pieces import MovePieces, piece_rows
from .network import MOST_PIECES, Network, activated, move_rows, output, sigmoid, summed

EVALUATION = np.dtype([("first", "i4"), ("last", "i4"), ("viewer", "i4")])  # Of its terms.
OPTION = np.dtype(
    [("move", "i8"), ("first", "i4"), ("last", "i4"), ("probability", "f8"), ("gain", "f8")]
)
FIRST_GREED = 4.0  # In logits, for each standard deviation of score.
FLOOR = -30.0  # Of a logit, below the highest.
MIXED_SHARE = 0.05  # Of the highest probability, that a move needs to be part of a mix.
NO_WIN = -1
MOST_BANS = 24  # Of one player, that the network is told of.
_evaluation_work = hot(network.evaluation_work)


@dataclass
class Tape(Workspace):
    """The evaluations that have been made, with all that their gradients need."""

    rows: np.ndarray  # By term.
    weights: np.ndarray
    evaluations: Records
    inputs: np.ndarray  # By evaluation: the hidden layer before its activation.
    rewards: np.ndarray  # By evaluation and seat: those that it expects,
    margins: np.ndarray  # and the final margins, in the network's unit.
    options: Records
    term_count: int = 0
    evaluation_count: int = 0
    option_count: int = 0

    @classmethod
    def sized(cls, slots: np.ndarray, evaluations: int, options: int) -> "Tape":
        each = most_terms(slots) + MOST_BANS + 4 * MOST_PIECES
        terms = evaluations * each + options * MOST_PIECES
        return cls(
            lazy_zeros((terms,), np.int32),
            lazy_zeros((terms,), np.float32),
            Records.zeros(EVALUATION, evaluations),
            vectors(evaluations),
            np.zeros((evaluations, len(slots))),
            np.zeros((evaluations, len(slots))),
            Records.zeros(OPTION, options),
        )


@dataclass
class Brain(Workspace):
    """A network, and one thread's space for using it."""

    net: Network
    game: Simulator
    encoder: Encoder
    pieces: MovePieces
    tape: Tape
    after: Block
    dice: SharedChance  # For trying moves.
    ban_rows: np.ndarray  # By seat: the features of the actions that it is denied.
    ban_counts: np.ndarray
    step_work: float
    score_work: float
    work: float = 0.0

    @classmethod
    def of(cls, model: Model, game: Simulator, decisions: int = 1, options: int = 0) -> "Brain":
        """Its tape has room for so many options, and then for those of one more decision."""
        tape = Tape.sized(model.slots, decisions, options + MOST_OPTIONS)
        costs, spare = model.traits.costs, (game.positions(1), SharedChance())
        scoring = costs.score * model.traits.players
        game.allow_summaries()
        readers = Encoder.of(model.slots), MovePieces.of(game)
        players = model.traits.players
        bans = np.zeros((players, MOST_BANS), np.int32), np.zeros(players, np.int32)
        return cls(model.net, game, *readers, tape, *spare, *bans, costs.step, scoring)


@hot
def rewind(tape: Any) -> None:
    tape.term_count = tape.evaluation_count = tape.option_count = 0


@hot
def read_scores(brain: Any, s: Any) -> None:
    if brain.net.is_scored:
        brain.work += brain.score_work
        for seat in range(brain.game.players):
            brain.encoder.scores[seat] = brain.game.score(s, seat)


@hot
def margin_of(brain: Any, seat: int) -> float:
    """From the scores that were last read: the lead over the others' mean, or a shared score."""
    scores, total = brain.encoder.scores, 0.0
    for score in scores:
        total += score
    if brain.net.is_shared:
        margin = total / len(scores)
    else:
        margin = scores[seat] - (total - scores[seat]) / (len(scores) - 1)
    return margin / brain.net.margin_unit if math.isfinite(margin) else 0.0


@hot
def worth(net: Any, reward: float, margin: float) -> float:
    return reward + net.margin_worth * margin


@hot
def expected_worth(brain: Any, index: int, seat: int) -> float:
    return worth(brain.net, brain.tape.rewards[index][seat], brain.tape.margins[index][seat])


@hot
def evaluate(brain: Any, s: Any) -> int:
    """Put on the tape what the mover makes of a position that was dealt again for them."""
    net, tape, players, me = brain.net, brain.tape, brain.game.players, s.player
    read_scores(brain, s)
    index, first = tape.evaluation_count, tape.term_count
    last = encode(brain.encoder, brain.game.summarised(s), me, tape.rows, tape.weights, first)
    for place in range(brain.ban_counts[me]):
        tape.rows[last], tape.weights[last] = brain.ban_rows[me][place], 1.0
        last += 1
    evaluation = nth(tape.evaluations, index)
    evaluation.first, evaluation.last, evaluation.viewer = first, last, me
    tape.evaluation_count, tape.term_count = index + 1, last
    inputs = summed(net, tape.rows, tape.weights, first, last)
    store(tape.inputs, index, inputs)
    hidden = activated(inputs)
    for turn in range(players):
        seat = me + turn if me + turn < players else me + turn - players
        tape.rewards[index][seat] = sigmoid(output(net, network.REWARD + turn, hidden))
        if net.is_scored:
            to_come = output(net, network.MARGIN + turn, hidden)
            tape.margins[index][seat] = margin_of(brain, seat) + to_come
    brain.work += _evaluation_work(brain.encoder.starts[1], last - first)
    return index


@hot
def weigh(brain: Any, s: Any, index: int, moves: Any, rng: Any) -> int:
    """Put the moves of an evaluated position on the tape as options, and give the first."""
    net, tape = brain.net, brain.tape
    first, last = tape.option_count, tape.option_count + len(moves)
    for place in range(len(moves)):
        nth(tape.options, first + place).move = moves[place]
    tape.option_count = last
    hidden, highest, greed = activated(load(tape.inputs, index)), -np.inf, 0.0
    if net.tries_moves and not s.together:
        _try_moves(brain, s, first, rng.below(2**32))
        greed = FIRST_GREED * (1 + output(net, network.GREED, hidden))
    for place in range(first, last):
        option = nth(tape.options, place)
        option.first = tape.term_count
        if net.parts == network.IN_WORDS:
            option.last = piece_rows(brain.pieces, net, option.move, tape.rows, option.first)
        else:
            option.last = move_rows(net, option.move, tape.rows, option.first)
        option.gain = option.gain if greed else 0.0
        tape.term_count, logit = option.last, greed * option.gain
        for term in range(option.first, option.last):
            logit += dot(load(net.weights, tape.rows[term]), hidden)
        option.probability, highest = logit, max(highest, logit)
    _softmax(tape.options, first, last, highest)
    brain.work += network.OPTION_WORK * len(moves)
    return first


@hot
def _try_moves(brain: Any, s: Any, first: int, seed: int) -> None:
    """An option's gain is the margin after it, as a standard score. All meet the same luck."""
    tape, total, squares = brain.tape, 0.0, 0.0
    for place in range(first, tape.option_count):
        option, brain.dice.splitmix = nth(tape.options, place), seed
        brain.game.successor(brain.after, s, option.move, brain.dice)
        read_scores(brain, brain.after)
        option.gain = margin_of(brain, s.player)
        total, squares = total + option.gain, squares + option.gain**2
    count = tape.option_count - first
    spread = math.sqrt(max(squares / count - (total / count) ** 2, 1e-6))
    for place in range(first, tape.option_count):
        option = nth(tape.options, place)
        option.gain = (option.gain - total / count) / spread
    brain.work += brain.step_work * count


@hot
def _softmax(options: Any, first: int, last: int, highest: float) -> None:
    total = 0.0
    for place in range(first, last):
        option = nth(options, place)
        option.probability = math.exp(max(option.probability - highest, FLOOR))
        total += option.probability
    for place in range(first, last):
        nth(options, place).probability /= total


@hot
def sample(tape: Any, first: int, least_share: float, rng: Any) -> int:
    """Draw among the options from `first` that have at least a share of the highest probability."""
    highest = total = 0.0
    for place in range(first, tape.option_count):
        highest = max(highest, nth(tape.options, place).probability)
    for place in range(first, tape.option_count):
        probability = nth(tape.options, place).probability
        total += probability if probability >= least_share * highest else 0.0
    left, chosen = total * rng.random(), first
    for place in range(first, tape.option_count):
        probability = nth(tape.options, place).probability
        if probability >= least_share * highest and left >= 0:
            chosen, left = place, left - probability
    return chosen


@hot
def draw_move(brain: Any, s: Any, moves: Any, least_share: float, rng: Any) -> int:
    rewind(brain.tape)
    weigh(brain, s, evaluate(brain, s), moves, rng)
    return nth(brain.tape.options, sample(brain.tape, 0, least_share, rng)).move


@hot
def winning_place(brain: Any, s: Any, moves: Any, rng: Any) -> int:
    """Where in the list is the last move that wins at once?"""
    found = NO_WIN
    for place in range(len(moves)):
        brain.game.successor(brain.after, s, moves[place], rng)
        brain.work += brain.step_work
        if brain.after.over and brain.after.reward[s.player] == 1:
            found = place
    return found
