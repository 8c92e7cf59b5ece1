"""List every position of a small game, with its moves and their outcomes.

Node 0 comes before the deal. Its one move has the openings as its outcomes.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...engine.compiler.blocks import Block
from ...engine.compiler.kernels import Workspace, hot, kernel
from ...engine.compiler.values.addresses import float_bits
from ...errors import InputError
from ...limits import MOST_OPTIONS, MOST_POSITIONS
from ..training.numbering import Numbering, is_full, number_of
from ..training.state_keys import key_of, mix, most_words, pack, state_spans, unpack
from ..training.survey import Survey
from .outcomes import DEAL, MOVE, Script, advance, play_out, start
from .sights import IN_THE_OPEN, Eye, sight, sight_method

ROOT = 0
# Kinds of node. A round's first choice is ROUND.
TURN, ROUND, IN_ROUND, OVER, UNFINISHED = range(5)
MOST_MOVES, MOST_OUTCOMES, MOST_WORDS = 4_500_000, 10_000_000, 14_000_000
MOST_WORK, RUN_WORK, CHUNK_WORK = 2e10, 100, 2e8
TOO_MANY_POSITIONS, TOO_MANY_MOVES, TOO_MUCH_CHANCE, TOO_FINE_CHANCE = range(1, 5)


class TooLarge(InputError):
    """A game that `perfect` cannot solve."""


@dataclass
class Graph(Workspace):
    script: Script
    eye: Eye
    s: Block
    is_timed: bool  # Positions at different turns are told apart, and the move limit counts.
    nodes: Numbering
    kinds: np.ndarray  # By node.
    movers: np.ndarray
    sights: np.ndarray  # By node and seat. Where nothing is hidden, all seats share a column.
    packed_at: np.ndarray  # Where its state is in `words`, or an ending's row in `endings`.
    first_move: np.ndarray
    last_outcome: np.ndarray  # The latest that leads to it.
    moves: np.ndarray  # By move: its code.
    first_outcome: np.ndarray
    targets: np.ndarray  # By outcome.
    chances: np.ndarray
    endings: np.ndarray  # The reward of each seat, and then the mean score if it is shared.
    words: np.ndarray
    state_words: int
    counts_score: bool
    most_runs: int
    expanded: int = 0
    move_count: int = 0
    outcome_count: int = 0
    ending_count: int = 0
    word_count: int = 0
    refusal: int = 0

    def count(self, name: str) -> int:
        return int(self.records[name][0])

    @property
    def players(self) -> int:
        return self.endings.shape[1] - 1

    @property
    def hides(self) -> bool:
        return self.eye.method != IN_THE_OPEN


def explore(survey: Survey, is_timed: bool, show: Callable[[int], None]) -> Graph:
    """`show` is told the positions so far."""
    if survey.least_positions > MOST_POSITIONS:
        least = float(f"{survey.least_positions:.1g}")
        raise _too_large(f"random play shows that it has some {least:,.0f} positions or more")
    graph = _empty(survey, is_timed)
    runs = int(CHUNK_WORK / (RUN_WORK + survey.traits.costs.step))
    with survey.game.blamed():
        while not _expand(graph, runs):
            show(graph.nodes.size)
    found, refusal = graph.nodes.size, graph.count("refusal")
    if refusal == TOO_MANY_POSITIONS:
        raise _too_large(f"it has more than {found:,} positions, which is all that memory holds")
    if refusal == TOO_MANY_MOVES:
        raise _too_large(f"its first {found:,} positions have more moves than memory holds")
    if refusal == TOO_MUCH_CHANCE:
        ways = int(graph.script.records["runs"][0] + graph.eye.script.records["runs"][0])
        raise _too_large(
            f"chance falls in more than {ways:,} ways in its first {found:,} positions"
        )
    if refusal == TOO_FINE_CHANCE:
        raise _too_large("a result depends on the exact value of a draw such as rng.random()")
    return graph


def _too_large(size: str) -> TooLarge:
    return TooLarge(f"the game is too large to solve: {size}; try expert")


def _empty(survey: Survey, is_timed: bool) -> Graph:
    """Zeros take no memory until they are written to."""
    game, room = survey.game, MOST_POSITIONS + 2
    spans = state_spans(game, is_timed, with_choices=True)
    return Graph(
        Script.of(game, spans),
        Eye.of(game, is_timed, sight_method(survey)),
        game.positions(1),
        is_timed,
        nodes=Numbering.sized(MOST_POSITIONS),
        kinds=np.zeros(room, np.int8),
        movers=np.zeros(room, np.int8),
        sights=np.zeros((room, survey.players if survey.traits.hides else 1), np.int64),
        packed_at=np.zeros(room, np.int32),
        first_move=np.zeros(room, np.int32),
        last_outcome=np.zeros(room, np.int32),
        moves=np.zeros(MOST_MOVES + MOST_OPTIONS, np.int64),
        first_outcome=np.zeros(MOST_MOVES + MOST_OPTIONS + 1, np.int32),
        targets=np.zeros(MOST_OUTCOMES, np.int32),
        chances=np.zeros(MOST_OUTCOMES),
        endings=np.zeros((room, survey.players + 1)),
        words=np.zeros(MOST_WORDS, np.int64),
        state_words=most_words(spans),
        counts_score=survey.traits.plays_for_score,
        most_runs=int(MOST_WORK / (RUN_WORK + survey.traits.costs.step)),
    )


@hot
def restore(graph: Any, node: int) -> Any:
    """The position at a node."""
    graph.s.turn = 0
    unpack(graph.script.spans, graph.s, graph.words, graph.packed_at[node])
    return graph.s


@hot
def _runs(graph: Any) -> int:
    return graph.script.runs + graph.eye.script.runs


@kernel
def _expand(graph: Any, runs: int) -> bool:
    """Go on breadth first for about so many runs of the rules, and say whether that was all."""
    pause = _runs(graph) + runs
    number_of(graph.nodes, ROOT)
    while graph.expanded < graph.nodes.count and not graph.refusal:
        if _runs(graph) > pause:
            return False
        node, first = graph.expanded, graph.move_count
        if node == ROOT:
            graph.move_count += 1
        elif graph.kinds[node] < OVER:
            for move in graph.script.game.legal(restore(graph, node)):
                graph.moves[graph.move_count] = move
                graph.move_count += 1
        for move in range(first, graph.move_count):
            start(graph.script, DEAL if node == ROOT else MOVE, graph.moves[move])
            _add_outcomes(graph)
            graph.first_outcome[move + 1] = graph.outcome_count
        graph.first_move[node + 1], graph.expanded = graph.move_count, node + 1
        if graph.move_count > MOST_MOVES:
            graph.refusal = TOO_MANY_MOVES
    return True


@hot
def _add_outcomes(graph: Any) -> None:
    script, first = graph.script, graph.outcome_count
    has_more = True
    while not _is_refused(graph) and has_more:
        play_out(script, graph.s)
        target = _node_of(graph, script.result)
        outcome = graph.last_outcome[target]
        if outcome < first or graph.targets[outcome] != target:
            outcome = graph.last_outcome[target] = graph.outcome_count
            graph.targets[outcome], graph.outcome_count = target, outcome + 1
        graph.chances[outcome] += script.probability
        has_more = advance(script)


@hot
def _is_refused(graph: Any) -> bool:
    if is_full(graph.nodes) or graph.word_count + graph.state_words > MOST_WORDS:
        graph.refusal = TOO_MANY_POSITIONS
    elif graph.outcome_count == MOST_OUTCOMES:
        graph.refusal = TOO_MANY_MOVES
    elif _runs(graph) > graph.most_runs or graph.eye.is_overwhelmed:
        graph.refusal = TOO_MUCH_CHANCE
    elif graph.script.is_inexact or graph.eye.script.is_inexact:
        graph.refusal = TOO_FINE_CHANCE
    return graph.refusal != 0


@hot
def _node_of(graph: Any, s: Any) -> int:
    if s.over or (graph.is_timed and not graph.script.game.running(s)):
        return _ending_of(graph, s)
    new = graph.nodes.count
    node = number_of(graph.nodes, key_of(graph.script.spans, s))
    if node == new:
        graph.kinds[node] = TURN if not s.together else IN_ROUND if len(s._chosen) else ROUND
        graph.movers[node], graph.packed_at[node] = s.player, graph.word_count
        graph.word_count = pack(graph.script.spans, s, graph.words, graph.word_count)
        for seat in range(len(graph.sights[node])):
            graph.sights[node][seat] = sight(graph.eye, s, seat)
    return node


@hot
def _ending_of(graph: Any, s: Any) -> int:
    """Games that end alike share a node."""
    game, ending, new = graph.script.game, graph.endings[graph.ending_count], graph.nodes.count
    ending[game.players] = 0.0
    for seat in range(game.players):
        ending[seat] = s.reward[seat] if s.over else 0.0
        if graph.counts_score:
            ending[game.players] += game.score(s, seat) / game.players
    key = mix(-1, int(s.over))
    for number in ending:
        key = mix(key, float_bits(number))
    node = number_of(graph.nodes, key)
    if node == new:
        graph.kinds[node] = OVER if s.over else UNFINISHED
        graph.packed_at[node] = graph.ending_count
        graph.ending_count += 1
    return node
