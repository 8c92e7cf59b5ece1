"""Monte Carlo tree search with UCB1, whose skill is its number of rollouts.

The tree holds moves, not states, and each rollout starts from a new deal of all that the player
cannot see. Until chance intervenes, the same moves are legal at every visit to a node, so its
children are listed once and lie in a row. After that they are found by hashing, and each is scored
against the visits in which it was legal.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ...engine.agent import agent, spare_state
from ...engine.language.bits import Bits
from ...engine.language.chance import Chance
from ...engine.language.fields import SEATS, array, move_array, pile, unchecked
from ...engine.language.moves import Move
from ...engine.play.turns import check_options, is_mid_round, running, step
from ...limits import MOST_ROLLOUTS
from ..simple.sides import is_shared, mean_score

ROOT = NONE = 0  # The root is nobody's child.
# Both are in reward, and only break its ties.
HASTE = 1e-5  # What a win loses by taking until the move limit.
SCORE_WORTH = 1e-3  # Of a shared score of one unit. No score so far is over two units.


@agent
class Mcts:
    rollouts: int = 1000
    exploration: float = 2**0.5  # For rewards from 0 to 1.
    _lingers = True  # It makes no list, and reads only the fields that every state has.

    class Memory:
        nodes_made = 0
        room_for_rows = 0
        has_rivals = False  # A rollout has shown that players do not win and lose together.
        # While there are no rivals:
        first_reward = 0.0
        rewards_tie = True
        score_unit = 1.0
        lowest_worth = 0.0
        highest_worth = 0.0
        exploration_scale = 1.0  # While rewards tie, it is the range of worths.

    def validate(self) -> str | None:
        if not 1 <= self.rollouts <= MOST_ROLLOUTS:
            return f"rollouts must be from 1 to {MOST_ROLLOUTS:,}"
        return None if self.exploration >= 0 else "exploration cannot be negative"

    def prepare(self, game: Any) -> dict[str, Any]:
        # A rollout hashes one new node, or in a simultaneous round two for each player.
        hashed, in_rows = 2 * game.players * self.rollouts, 8 * self.rollouts + 1024
        nodes, counts = 1 + hashed + in_rows, np.arange(self.rollouts + 1).clip(1)
        whole = ("parent", "mover", "visits", "offers", "first", "children", "tried")
        tree: dict[str, Any] = {name: array(nodes, kind=np.int32) for name in whole}
        tree |= {name: array(nodes, kind=float) for name in ("total", "bonus", "mean", "spread")}
        tree["move"] = move_array(nodes)
        tree["slots"] = array(1 << hashed.bit_length(), kind=np.int32)
        tree["path"] = pile(2 * game.move_limit + 2 * SEATS)
        tree["candidates"] = pile(self.rollouts)  # The player's own moves at the root.
        return {name: unchecked(space) for name, space in tree.items()} | {
            "guess": spare_state(),
            "most_in_rows": in_rows,
            "haste": HASTE / max(1, game.move_limit),  # For each move.
            "exploration_by_visits": self.exploration * np.sqrt(np.log(counts)),
            "inverse_root": 1 / np.sqrt(counts),
        }

    def choose(self: Any, game: Any, s: Any, moves: Sequence[Move], rng: Chance) -> Move:
        if len(moves) == 1:
            return moves[0]
        self.search(game, s, rng)
        return self.move[self.most_visited()]

    def rollout_move(self, game: Any, s: Any, rng: Chance) -> Move:
        return game.random_move(s, rng)

    def search(self: Any, game: Any, s: Any, rng: Chance) -> None:
        self.reset()
        guess = self.guess
        for _ in range(self.rollouts):
            guess.copy_from(s)
            guess._chosen.clear()
            before = rng.splitmix
            game.redeal(guess, s.player, rng)
            if game._in_round_(s):  # Start the round again, so that every seat searches alike.
                guess.turn, guess.player = s.turn - s.player, 0
            self.descend(game, guess, s.player, rng.splitmix == before, rng)
            while running(game, guess):
                step(game, guess, self.rollout_move(game, guess, rng), rng)
            self.backpropagate(game, guess, s.turn)

    def reset(self: Any) -> None:
        self.nodes_made, self.room_for_rows = 1, self.most_in_rows
        self.init_node(ROOT, 0)
        self.candidates.clear()
        self.has_rivals, self.exploration_scale = False, 1.0
        for slot in range(len(self.slots)):
            self.slots[slot] = NONE

    def init_node(self: Any, node: int, mover: int) -> None:
        self.mover[node], self.visits[node], self.total[node] = mover, 0, 0.0
        self.children[node], self.offers[node], self.bonus[node] = 0, 1, 0.0

    def descend(self: Any, game: Any, s: Any, me: int, certain: bool, rng: Chance) -> None:
        """Play down the tree as far as a new node, and to the end of its simultaneous round."""
        self.path.clear()
        at, link, grown = ROOT, ROOT, False
        while running(game, s) and (not grown or is_mid_round(game, s)):
            in_round = game._in_round_(s)
            if (certain or at == ROOT) and not in_round and self.has_row(game, s, at):
                child = link = self.best_in_row(at, s.player, rng)
            else:
                child = self.best_legal(game, s, at, rng)
                # In a round all choose at one node, and a chain of their moves leads to the next.
                link = (
                    self.child(game, link, SEATS + s.player, self.move[child])
                    if in_round
                    else child
                )
            if at == ROOT and s.player == me and self.visits[child] == 0:
                self.candidates.append(child)
            self.path.append(child)
            if link != child:
                self.path.append(link)
            grown = grown or self.visits[link] == 0
            before = rng.splitmix
            step(game, s, self.move[child], rng)
            certain = certain and rng.splitmix == before
            if not is_mid_round(game, s):
                at = link

    def has_row(self: Any, game: Any, s: Any, at: int) -> bool:
        """List a node's children, if that is still to do and there is room."""
        if self.children[at] == 0 and self.room_for_rows > 0:
            moves = game._offer(s)
            self.room_for_rows -= len(moves)
            if self.room_for_rows >= 0:
                self.first[at], self.children[at], self.tried[at] = self.nodes_made, len(moves), 0
                for move in moves:
                    self.move[self.nodes_made] = move
                    self.nodes_made += 1
        return self.children[at] > 0

    def best_in_row(self: Any, at: int, mover: int, rng: Chance) -> int:
        """Moves are first tried in a random order, which then also breaks their ties."""
        first, tried = self.first[at], self.tried[at]
        if tried < self.children[at]:
            child = first + tried
            drawn = child + rng.below(self.children[at] - tried)
            self.move[child], self.move[drawn] = self.move[drawn], self.move[child]
            self.tried[at] += 1
            self.init_node(child, mover)
            return child
        best, highest = first, -np.inf
        exploration = self.exploration_scale * self.exploration_by_visits[self.visits[at]]
        for child in range(first, first + tried):
            bound = self.mean[child] + exploration * self.spread[child]
            if bound > highest:
                best, highest = child, bound
        return best

    def best_legal(self: Any, game: Any, s: Any, at: int, rng: Chance) -> int:
        moves, best, highest, ties, untried = game._offer(s), NONE, -np.inf, 0, 0
        for move in moves:
            child = self.slots[self.slot(game, at, s.player, move)]
            if child == NONE:
                moves[untried] = move
                untried += 1
                continue
            self.offers[child] = min(self.offers[child] + 1, self.rollouts)  # It may repeat.
            exploration = self.exploration_scale * self.exploration_by_visits[self.offers[child]]
            bound = self.mean[child] + exploration * self.spread[child]
            if bound >= highest:
                ties = ties + 1 if bound == highest else 1
                if ties == 1 or rng.below(ties) == 0:
                    best, highest = child, bound
        check_options(len(moves))
        return self.child(game, at, s.player, moves[rng.below(untried)]) if untried else best

    def child(self: Any, game: Any, parent: int, mover: int, move: Move) -> int:
        """Find a hashed node, or make it."""
        slot = self.slot(game, parent, mover, move)
        if self.slots[slot] == NONE:
            node = self.slots[slot] = self.nodes_made
            self.nodes_made += 1
            self.parent[node], self.move[node] = parent, move
            self.init_node(node, mover)
        return self.slots[slot]

    def slot(self: Any, game: Any, parent: int, mover: int, move: Move) -> int:
        """Where a hashed node is, or would be."""
        mixed = Bits(game._hash_(move)) * 0x2545F4914F6CDD1D + Bits(parent) * 0x5851F42D4C957F2D
        slot = int(mixed >> 32)
        while True:
            slot &= len(self.slots) - 1
            node = self.slots[slot]
            if node == NONE or (
                self.parent[node] == parent
                and self.move[node] == move
                and self.mover[node] == mover
            ):
                return slot
            slot += 1

    def backpropagate(self: Any, game: Any, s: Any, first_turn: int) -> None:
        """A rollout that reaches the move limit rewards nobody."""
        discount = 1 - self.haste * (s.turn - first_turn)
        bonus = 0.0 if self.has_rivals else self.shared_bonus(game, s, discount)
        self.visits[ROOT] += 1
        for node in self.path:
            visits = self.visits[node] + 1
            total = self.total[node] + discount * s.reward[self.mover[node] % SEATS] + bonus
            self.visits[node], self.total[node] = visits, total
            self.mean[node], self.spread[node] = (
                total / visits,
                self.inverse_root[visits],
            )

    def shared_bonus(self: Any, game: Any, s: Any, discount: float) -> float:
        """Alone or in co-operation, the score's worth. It steers the search while rewards tie."""
        if not is_shared(game, s):
            self.has_rivals, self.exploration_scale = True, 1.0
            return 0.0
        score, is_first = mean_score(game, s), self.visits[ROOT] == 0
        if is_first:
            self.first_reward, self.score_unit = s.reward[0], max(1.0, abs(score))
        elif abs(score) > 2 * self.score_unit:
            self.widen_score_unit(abs(score))
        bonus = SCORE_WORTH * score / self.score_unit
        for node in self.path:
            self.bonus[node] += bonus
        worth = discount * s.reward[0] + bonus
        self.lowest_worth = worth if is_first else min(self.lowest_worth, worth)
        self.highest_worth = worth if is_first else max(self.highest_worth, worth)
        self.rewards_tie = is_first or (self.rewards_tie and s.reward[0] == self.first_reward)
        span = self.highest_worth - self.lowest_worth
        self.exploration_scale = span if self.rewards_tie and span > 0 else 1.0
        return bonus

    def widen_score_unit(self: Any, unit: float) -> None:
        """Shrink the bonuses so far, so that no score outweighs a reward."""
        kept, self.score_unit = self.score_unit / unit, unit
        for node in range(ROOT + 1, self.nodes_made):
            self.total[node] -= (1 - kept) * self.bonus[node]
            self.bonus[node] *= kept
            self.mean[node] = self.total[node] / max(1, self.visits[node])
        self.lowest_worth = self.first_reward + kept * (self.lowest_worth - self.first_reward)
        self.highest_worth = self.first_reward + kept * (self.highest_worth - self.first_reward)

    def most_visited(self: Any) -> int:
        """Then the best rewarded, and then the first to be tried, which was drawn at random."""
        best = self.candidates[0]
        for node in self.candidates:
            if (self.visits[node], self.total[node]) > (self.visits[best], self.total[best]):
                best = node
        return best
