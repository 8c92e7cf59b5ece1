"""PUCT on a graph of positions, which proves wins and losses where it meets no chance.

A *guide* gives the priors of moves and the worth of a leaf. Each simulation starts from a new deal
of all that the player cannot see, and the nth visit to every first move has the same luck. Where
others know or choose something unseen, the guide makes their moves, so they cannot peek either.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ...engine.compiler.blocks import Block
from ...engine.compiler.chance import SharedChance
from ...engine.compiler.kernels import Records, Workspace, hot, kernel, nth
from ...engine.compiler.matches.simulator import Simulator
from ..training.state_keys import key_of, mix
from .final_move import best_edge
from .rave import Rave, blended, credit, note_move, start_rollout
from .tree import NO_NODE, Tree, add_edges, best_proven, has_room, is_proven, node_for, reset

ROOT = 0
DEEPEST = 256
FEWEST_SIMULATIONS = 4
DISCOUNT = 1 - 1e-7  # Towards an even game for each move, so that a sooner win is worth more.
WINNING = 1 - 1e-4
NODE_WORK, EDGE_WORK = 60, 5


@dataclass
class Searcher(Workspace):
    game: Simulator
    guide: Workspace
    tree: Tree
    rave: Rave
    spans: Records
    first_span: np.ndarray  # By viewer.
    s: Block
    after: Block
    dice: SharedChance
    path_nodes: np.ndarray
    path_edges: np.ndarray
    worths: np.ndarray  # By seat, of the simulation that is ending.
    budget: float
    step_work: float
    legal_work: float
    redeal_work: float
    spread: float  # Of the worths that a move leads to.
    exploration: float
    pessimism: float  # An untried move is taken to be so much worse than its node.
    even: float
    winning: float  # No worth is higher.
    hides: bool
    has_secrets: bool  # Players know different things.
    mixes: bool
    me: int = 0
    depth: int = 0
    work: float = 0.0


@kernel
def choose(searcher: Any, rules: int, s: Any, rng: Any) -> int:
    tree, moves = searcher.tree, searcher.game.options()
    if len(moves) == 1:
        return moves[0]
    reset(tree)
    searcher.me, searcher.work, seed = s.player, 0.0, rng.below(2**32)
    searcher.guide.begin(seed)
    searcher.dice.splitmix = seed
    root = nth(tree.nodes, node_for(tree, _key(searcher, s, moves), s.player))
    _expand(searcher, root, s, moves)
    while not root.is_proven and has_room(tree):
        _simulate(searcher, s, seed)
        is_spent = searcher.work + searcher.guide.spent() > searcher.budget
        if is_spent and root.visits >= FEWEST_SIMULATIONS:
            break
    return nth(tree.edges, best_edge(searcher, root, rng)).move


@hot
def _key(searcher: Any, s: Any, moves: Any) -> int:
    key = key_of(nth(searcher.spans, searcher.first_span[s.player]), searcher.game.summarised(s))
    if searcher.hides:  # A peek may allow moves that what is in plain sight does not show.
        for move in moves:
            key = mix(key, move)
    return key


@hot
def _expand(searcher: Any, node: Any, s: Any, moves: Any) -> None:
    if add_edges(searcher.tree, node, moves):
        searcher.guide.set_priors(s, searcher.tree, node, moves, searcher.dice)
        if searcher.winning < np.inf and not s.together:
            _try_wins(searcher, node, s)


@hot
def _try_wins(searcher: Any, node: Any, s: Any) -> None:
    """A move that wins at once is proven, or if it took luck, tried first."""
    game, tree, after, dice = searcher.game, searcher.tree, searcher.after, searcher.dice
    luck = dice.splitmix
    for place in range(node.first, node.last):
        edge = nth(tree.edges, place)
        game.successor(after, s, edge.move, dice)
        if after.over and dice.splitmix == luck and not searcher.hides:
            _prove_ending(searcher, place, after)
        elif after.over and after.reward[s.player] >= searcher.winning:
            edge.prior += 1
        dice.splitmix = luck
    searcher.work += searcher.step_work * (node.last - node.first)
    _prove(searcher, node)


@hot
def _prove_ending(searcher: Any, place: int, s: Any) -> None:
    tree = searcher.tree
    if has_room(tree):
        child = nth(tree.edges, place).child = node_for(tree, mix(-1, place), 0)
        nth(tree.nodes, child).is_proven = True
        searcher.guide.outcome(s, tree.values[child])


@hot
def _prove(searcher: Any, node: Any) -> None:
    tree = searcher.tree
    best = best_proven(tree, node, searcher.winning)
    if best >= 0:
        node.is_proven, values = True, tree.values[nth(tree.edges, best).child]
        for seat in range(len(values)):
            tree.values[node.index][seat] = _discounted(searcher, values[seat])


@hot
def _discounted(searcher: Any, worth: float) -> float:
    return searcher.even + DISCOUNT * (worth - searcher.even)


@hot
def _simulate(searcher: Any, root_position: Any, seed: int) -> None:
    tree, dice = searcher.tree, searcher.dice
    index, searcher.depth = ROOT, 0
    start_rollout(searcher.rave)
    while index != NO_NODE:
        node = nth(tree.nodes, index)
        place = _select(searcher, node)
        if index == ROOT:
            dice.splitmix = mix(seed, nth(tree.edges, place).visits)
            _deal(searcher, root_position)
        node.on_path = True
        searcher.path_nodes[searcher.depth], searcher.path_edges[searcher.depth] = index, place
        searcher.depth += 1
        index = _follow(searcher, place)
    _backpropagate(searcher)


@hot
def _deal(searcher: Any, root_position: Any) -> None:
    """Those who have already chosen in this round choose again, as the guide has them."""
    game, s, dice = searcher.game, searcher.s, searcher.dice
    if searcher.hides or root_position.together:
        game.imagine(s, root_position, searcher.me, dice)
        searcher.work += searcher.redeal_work
    else:
        game.copy(s, root_position)
    if s.together:
        s.turn, s.player = s.turn - s.player, 0
        while s.player != searcher.me:
            game.step(s, searcher.guide.move(s, game.legal(s), dice), dice)


@hot
def _follow(searcher: Any, place: int) -> int:
    """Make an edge's move. Give the node to go on from, or else find the simulation's worths."""
    game, tree, s, dice = searcher.game, searcher.tree, searcher.s, searcher.dice
    edge = nth(tree.edges, place)
    luck, is_certain = dice.splitmix, not searcher.hides and not s.together
    if not is_proven(tree, edge):
        game.step(s, edge.move, dice)
        searcher.work += searcher.step_work
        is_certain = _reach_choice(searcher) and is_certain and dice.splitmix == luck
        if not game.running(s):
            if s.over and is_certain:
                _prove_ending(searcher, place, s)
            searcher.guide.outcome(s, searcher.worths)
            return NO_NODE
    index = edge.child
    if index == NO_NODE:
        index = node_for(tree, _key(searcher, s, game.moves), s.player) if has_room(tree) else ROOT
        edge.child = index if is_certain and index != ROOT else NO_NODE
    node = nth(tree.nodes, index)
    if node.visits and node.first == node.last and not node.is_proven:
        _expand(searcher, node, s, game.moves)
    if node.is_proven:
        for seat in range(game.players):
            searcher.worths[seat] = tree.values[index][seat]
        return NO_NODE
    if node.first < node.last and not node.on_path and searcher.depth < DEEPEST:
        return index
    searcher.guide.estimate(s, searcher.worths, searcher.rave, dice)
    if not node.on_path:
        _count(searcher, node)
    return NO_NODE


@hot
def _reach_choice(searcher: Any) -> bool:
    """Pass the moves that are forced or the guide's, and say whether all were forced."""
    game, s, are_forced = searcher.game, searcher.s, True
    while game.running(s):
        moves = game.legal(s)
        searcher.work += searcher.legal_work
        move = moves[0]
        if len(moves) > 1:
            if s.player == searcher.me or not (searcher.has_secrets or s.together):
                return are_forced and not s.together
            move, are_forced = searcher.guide.move(s, moves, searcher.dice), False
        game.step(s, move, searcher.dice)
        searcher.work += searcher.step_work
    return are_forced


@hot
def _select(searcher: Any, node: Any) -> int:
    tree, best, highest = searcher.tree, node.first, -np.inf
    exploration = searcher.exploration * np.sqrt(node.visits + 1)
    usual = tree.values[node.index][node.mover] if node.visits else searcher.even
    for place in range(node.first, node.last):
        edge = nth(tree.edges, place)
        if is_proven(tree, edge):
            bound = tree.values[edge.child][node.mover]
        else:
            worth = usual - searcher.pessimism
            if edge.child != NO_NODE and nth(tree.nodes, edge.child).visits:
                worth = tree.values[edge.child][node.mover]
            elif edge.visits:
                worth = edge.total / edge.visits
            bound = blended(edge, worth) + exploration * edge.prior / (1 + edge.visits)
        if bound > highest:
            best, highest = place, bound
    searcher.work += NODE_WORK + EDGE_WORK * (node.last - node.first) * (1 + searcher.rave.is_on)
    return best


@hot
def _count(searcher: Any, node: Any) -> None:
    node.visits += 1
    means = searcher.tree.values[node.index]
    for seat in range(len(means)):
        before = means[seat] if node.visits > 1 else 0.0
        means[seat] = before + (searcher.worths[seat] - before) / node.visits


@hot
def _backpropagate(searcher: Any) -> None:
    tree, worths = searcher.tree, searcher.worths
    for depth in range(searcher.depth - 1, -1, -1):
        node = nth(tree.nodes, searcher.path_nodes[depth])
        edge = nth(tree.edges, searcher.path_edges[depth])
        for seat in range(len(worths)):
            worths[seat] = _discounted(searcher, worths[seat])
        node.on_path = False
        edge.visits, edge.total = edge.visits + 1, edge.total + worths[node.mover]
        _count(searcher, node)
        if searcher.rave.is_on:
            note_move(searcher.rave, node.mover, edge.move)
            credit(searcher.rave, tree, node, worths[node.mover])
        if is_proven(tree, edge):
            _prove(searcher, node)
