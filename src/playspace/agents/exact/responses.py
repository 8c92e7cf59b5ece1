"""The best response to any agent in a small game."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ...engine.agent import Agent
from ...engine.compiler.kernels import Workspace, kernel
from ..training.duels import move_work
from ..training.rivals import Rivals, rival_move, start_rivals
from ..training.state_keys import reads_turn
from ..training.trainer import Trainer
from .graph import Graph, TooLarge, restore
from .lookup import Lookup, move_labels
from .solving import laid_out

MOST_SAMPLES, CHUNK_WORK, ASKING_WORK = 2000, 2e8, 300


class Response(NamedTuple):
    lookup: Lookup
    reward: float  # On average over the seats, against the policy that it took the agent to have.
    is_exact: bool  # That policy is the agent's own, and not a sample of its moves.


@dataclass
class Poll(Workspace):
    graph: Graph
    rivals: Rivals
    nodes: np.ndarray  # One for each thing that a mover can see.
    counts: np.ndarray  # By move.


def best_response(trainer: Trainer, agent: Agent, work: float) -> Response:
    """An agent that is not solved is asked for its move in every position, as `work` allows."""
    known = agent.strategy if isinstance(agent.strategy, Lookup) else None
    game = laid_out(trainer, known.is_timed if known else reads_turn(trainer.design.game))
    if known:
        policy = known.policy_of(game.labels)
    else:
        policy = _polled(trainer, game.graph, agent, work).policy_of(game.memoryless_labels)
    combined, rewards = np.zeros(len(policy)), []
    for seat in range(trainer.design.players):
        response, expected = game.respond(policy, seat)
        combined[game.owners == seat] = response[game.owners == seat]
        rewards.append(game.payoffs.value(expected).rewards[seat])
    return Response(
        Lookup.of(game.graph, game.labels, combined), float(np.mean(rewards)), bool(known)
    )


def _polled(trainer: Trainer, graph: Graph, agent: Agent, work: float) -> Lookup:
    count, game = graph.nodes.size, trainer.survey.game
    options = np.diff(graph.first_move[: count + 1])
    choices = np.flatnonzero(options > 1)
    sights = graph.sights[choices, graph.movers[choices] % graph.sights.shape[1]]
    nodes = choices[np.unique(sights, return_index=True)[1]]
    each = ASKING_WORK + move_work(trainer, agent)
    samples = min(MOST_SAMPLES, int(work / each / max(1, len(nodes))))
    if not samples:
        raise TooLarge(f"{agent.name} is too slow to ask about {len(nodes):,} positions")
    poll = Poll(graph, Rivals.of(game, agent, each, 0), nodes, np.zeros(graph.count("move_count")))
    show = trainer.percentage(f"Asking {agent.name}")
    total = samples * len(nodes)
    chunk = 1 + int(CHUNK_WORK / each)
    with game.blamed():
        for first in range(0, total, chunk):
            show(first / total)
            _ask(poll, first, min(total, first + chunk))
    return Lookup.of(graph, move_labels(graph), poll.counts / samples)


@kernel
def _ask(poll: Any, first: int, last: int) -> None:
    graph = poll.graph
    for question in range(first, last):
        node = poll.nodes[question % len(poll.nodes)]
        start_rivals(poll.rivals)
        chosen = rival_move(poll.rivals, restore(graph, node))
        for move in range(graph.first_move[node], graph.first_move[node + 1]):
            poll.counts[move] += graph.moves[move] == chosen
