"""The gradient of a lane's stretch: actor and critic, with TD(λ) returns and an entropy bonus.

Each player's returns run along their own decisions, so they need nothing that is hidden from them.
The gradient is kept as *groups*: one vector, and the terms whose rows each get a multiple of it.
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...engine.compiler.kernels import Records, Workspace, hot, nth
from ...engine.compiler.values.vectors import add_scaled, filled, load, store, vectors
from . import network
from .network import activated, backpropagated
from .policy import expected_worth, worth
from .self_play import CHOICE, ENDING, EXPLORATION, Lane

GROUP = np.dtype([("first", "i4"), ("last", "i4"), ("vector", "i4")])
NEGLIGIBLE = 1e-3  # A logit's slope that is not worth a step.
LEAST_SPREAD = 0.02  # That scales the error in reward.
MARGIN_WEIGHT, LARGEST_MISS = 0.5, 3.0
TERM_WORK, EVALUATION_WORK, OPTION_WORK = 6.0, 80, 25


@dataclass
class Gradient(Workspace):
    lane: Lane
    groups: Records
    vectors: np.ndarray
    error_sum: np.ndarray  # One vector: the sum of the features' groups'.
    rewards: np.ndarray  # By player and seat: the return so far, as that player has it.
    margins: np.ndarray
    has_return: np.ndarray  # By player.
    trace: float  # λ.
    discount: float  # Towards an even game, so that a sooner win is worth more.
    even: float
    entropy: float = 0.0  # The weight of its bonus.
    group_count: int = 0
    vector_count: int = 0
    advantages: int = 0
    squares: float = 0.0  # Of the advantages.


def gradient_of(lane: Lane, players: int, trace: float, discount: float, even: float) -> Gradient:
    returns = np.zeros((players, players)), np.zeros((players, players)), np.zeros(players, bool)
    groups = Records.zeros(GROUP, 4 * lane.stretch)
    return Gradient(
        lane, groups, vectors(2 * lane.stretch), vectors(1), *returns, trace, discount, even
    )


@hot
def differentiate(gradient: Any) -> None:
    lane, tape = gradient.lane, gradient.lane.brain.tape
    gradient.group_count = gradient.vector_count = gradient.advantages = 0
    gradient.squares = 0.0
    store(gradient.error_sum, 0, filled(0.0))
    for player in range(len(gradient.has_return)):
        gradient.has_return[player] = False
    for place in range(lane.event_count - 1, -1, -1):
        event = nth(lane.events, place)
        if event.kind != ENDING:
            me = nth(tape.evaluations, event.evaluation).viewer
            if gradient.has_return[me] and event.kind == CHOICE:
                _learn(gradient, event, me)
            else:
                _restart(gradient, me, event.evaluation)
        if event.kind == ENDING or (event.kind == EXPLORATION and not lane.has_secrets):
            for player in range(len(gradient.has_return)):
                _restart(gradient, player, event.evaluation)


@hot
def _restart(gradient: Any, player: int, index: int) -> None:
    tape = gradient.lane.brain.tape
    gradient.has_return[player] = True
    for seat in range(len(gradient.has_return)):
        gradient.rewards[player][seat] = tape.rewards[index][seat]
        gradient.margins[player][seat] = tape.margins[index][seat]


@hot
def _learn(gradient: Any, event: Any, me: int) -> None:
    brain = gradient.lane.brain
    returned = worth(brain.net, gradient.rewards[me][me], gradient.margins[me][me])
    advantage = returned - expected_worth(brain, event.evaluation, me)
    gradient.advantages += 1
    gradient.squares += advantage * advantage
    error = _actor(gradient, event, advantage / brain.net.spread)
    _close(gradient, event.evaluation, error + _critic(gradient, event.evaluation, me))
    for seat in range(len(gradient.has_return)):
        lead = gradient.rewards[me][seat] - gradient.even
        gradient.rewards[me][seat] = gradient.even + gradient.discount * lead


@hot
def _critic(gradient: Any, index: int, me: int) -> Any:
    """Move the values towards the return, and mix them into it. Give the hidden layer's error."""
    net, tape = gradient.lane.brain.net, gradient.lane.brain.tape
    players, first, error = len(gradient.has_return), tape.term_count, filled(0.0)
    for turn in range(players):
        seat = (me + turn) % players
        miss = gradient.rewards[me][seat] - tape.rewards[index][seat]
        gradient.rewards[me][seat] = tape.rewards[index][seat] + gradient.trace * miss
        slope = miss / max(net.spread, LEAST_SPREAD)
        error = _slope(net, tape, network.REWARD + turn, slope, error)
        if net.is_scored:
            miss = gradient.margins[me][seat] - tape.margins[index][seat]
            gradient.margins[me][seat] = tape.margins[index][seat] + gradient.trace * miss
            slope = MARGIN_WEIGHT * max(-LARGEST_MISS, min(miss, LARGEST_MISS))
            error = _slope(net, tape, network.MARGIN + turn, slope, error)
    _group(gradient, first, tape.term_count, gradient.vector_count)
    return error


@hot
def _slope(net: Any, tape: Any, output: int, slope: float, error: Any) -> Any:
    tape.rows[tape.term_count], tape.weights[tape.term_count] = net.outputs + output, slope
    tape.term_count += 1
    return add_scaled(error, slope, load(net.weights, net.outputs + output))


@hot
def _actor(gradient: Any, event: Any, advantage: float) -> Any:
    brain, net, tape = gradient.lane.brain, gradient.lane.brain.net, gradient.lane.brain.tape
    entropy = 0.0
    for place in range(event.first, event.last):
        probability = nth(tape.options, place).probability
        entropy -= probability * math.log(probability)
    first = kept = nth(tape.options, event.first).first
    error, towards_gains = filled(0.0), 0.0
    for place in range(event.first, event.last):
        option = nth(tape.options, place)
        slope = advantage * ((place == event.chosen) - option.probability)
        slope -= gradient.entropy * option.probability * (math.log(option.probability) + entropy)
        towards_gains += slope * option.gain
        if abs(slope) > NEGLIGIBLE:
            for term in range(option.first, option.last):
                tape.rows[kept], tape.weights[kept] = tape.rows[term], slope
                error = add_scaled(error, slope, load(net.weights, tape.rows[kept]))
                kept += 1
    _group(gradient, first, kept, gradient.vector_count)
    brain.work += OPTION_WORK * (event.last - event.first) + 2 * TERM_WORK * (kept - first)
    if net.tries_moves:
        error = _slope(net, tape, network.GREED, towards_gains, error)
        _group(gradient, tape.term_count - 1, tape.term_count, gradient.vector_count)
    return error


@hot
def _close(gradient: Any, index: int, error: Any) -> None:
    """Store the hidden layer, for the outputs' groups, and then the features' own group."""
    brain, count = gradient.lane.brain, gradient.vector_count
    inputs, evaluation = load(brain.tape.inputs, index), nth(brain.tape.evaluations, index)
    store(gradient.vectors, count, activated(inputs))
    error = backpropagated(inputs, error)
    store(gradient.vectors, count + 1, error)
    store(gradient.error_sum, 0, load(gradient.error_sum, 0) + error)
    _group(gradient, evaluation.first, evaluation.last, count + 1)
    gradient.vector_count = count + 2
    brain.work += EVALUATION_WORK + TERM_WORK * (evaluation.last - evaluation.first)


@hot
def _group(gradient: Any, first: int, last: int, vector: int) -> None:
    group = nth(gradient.groups, gradient.group_count)
    group.first, group.last, group.vector = first, last, vector
    gradient.group_count += 1
