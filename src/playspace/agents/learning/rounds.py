"""Run training in *rounds* on any number of threads: all lanes play, then the rows are updated.

Threads take numbered tasks in turn. A task waits until the phases before its own are done, and
gives the same result whichever thread does it.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ...engine.compiler.kernels import Workspace, hot, kernel
from ...engine.compiler.values.addresses import struct_at
from ...engine.compiler.values.atomics import current, give_way, increment
from ...engine.compiler.values.vectors import filled, load, store
from .adam import ROW_WORK, Adam, accumulate, end_batch, update
from .gradients import Gradient, differentiate
from .network import FIRST_MARGIN_WORTH, LAST_MARGIN_WORTH, SHARED_MARGIN_WORTH
from .self_play import play_stretch

TAKEN, DONE, STOP = 0, 16, 32  # Counters, each in a cache line of its own.
FIRST_RATE, LAST_RATE = 0.003, 0.00005
WITH_ELDERS = 0.3  # The last share of training. Earlier, they slow the finding of new strategies.
SPREAD_MEMORY, LEAST_SPREAD = 0.98, 1e-4


@dataclass
class Schedule(Workspace):
    adam: Adam
    like: Gradient
    gradients: np.ndarray  # The address of each lane's.
    counters: np.ndarray
    budget: float
    first_entropy: float
    last_entropy: float
    elder_share: float
    work: float = 0.0
    decisions: int = 0


@kernel
def work_on(schedule: Any) -> None:
    counters, lanes, shares = schedule.counters, len(schedule.gradients), len(schedule.adam.mine)
    while True:
        ticket = increment(counters, TAKEN)
        task = ticket % (lanes + shares + 1)
        phase = 0 if task < lanes else lanes if task < lanes + shares else task
        while current(counters, DONE) < ticket - task + phase and not current(counters, STOP):
            give_way()
        if current(counters, STOP):
            return
        if task < lanes:
            play_stretch(_gradient(schedule, task).lane)
            differentiate(_gradient(schedule, task))
        elif task < lanes + shares:
            _update_share(schedule, task - lanes)
        else:
            _close_round(schedule)
        increment(counters, DONE)


@hot
def _gradient(schedule: Any, lane: int) -> Any:
    return struct_at(schedule.like, schedule.gradients[lane])


@hot
def _update_share(schedule: Any, share: int) -> None:
    error_sum, evaluations = filled(0.0), 0
    for lane in range(len(schedule.gradients)):
        gradient = _gradient(schedule, lane)
        accumulate(schedule.adam, share, gradient)
        error_sum = error_sum + load(gradient.error_sum, 0)
        evaluations += gradient.advantages
    update(schedule.adam, share, error_sum, evaluations)


@hot
def _close_round(schedule: Any) -> None:
    net, squares, count = schedule.adam.net, 0.0, 0
    schedule.work += ROW_WORK * end_batch(schedule.adam)
    for lane in range(len(schedule.gradients)):
        gradient = _gradient(schedule, lane)
        squares, count = squares + gradient.squares, count + gradient.advantages
        schedule.work += gradient.lane.brain.work
        gradient.lane.brain.work = 0.0
    schedule.decisions += count
    if count:
        variance = SPREAD_MEMORY * net.spread**2 + (1 - SPREAD_MEMORY) * squares / count
        net.spread = max(np.sqrt(variance), LEAST_SPREAD)
    left = max(0.0, 1 - schedule.work / schedule.budget)
    schedule.adam.rate = _fading(FIRST_RATE, LAST_RATE, left)
    last_worth = SHARED_MARGIN_WORTH if net.is_shared else LAST_MARGIN_WORTH
    net.margin_worth = _fading(FIRST_MARGIN_WORTH, last_worth, left)
    for lane in range(len(schedule.gradients)):
        gradient = _gradient(schedule, lane)
        gradient.entropy = _fading(schedule.first_entropy, schedule.last_entropy, left * left)
        gradient.lane.elder_share = schedule.elder_share if left < WITH_ELDERS else 0.0
    _keep_elder(schedule, 1 - left)
    if not left:
        increment(schedule.counters, STOP)


@hot
def _keep_elder(schedule: Any, spent: float) -> None:
    """At even steps through training, copy the network for the lanes to play against."""
    lane, net = schedule.like.lane, schedule.adam.net
    if lane.elder_count < min(len(lane.elders), int(spent * (len(lane.elders) + 2))):
        elder = struct_at(lane.brain, lane.elders[lane.elder_count]).net
        for row in range(len(net.weights)):
            store(elder.weights, row, load(net.weights, row))
        for index in range(len(schedule.gradients)):
            _gradient(schedule, index).lane.elder_count += 1


@hot
def _fading(first: float, last: float, left: float) -> float:
    return last + (first - last) * left
