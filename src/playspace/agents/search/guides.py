"""What a search asks for priors, for the worth of a leaf, and for the moves of players unseen."""

from dataclasses import dataclass
from typing import Any

from ...engine.compiler.blocks import Block
from ...engine.compiler.chance import SharedChance
from ...engine.compiler.kernels import Workspace, hot, nth
from ...engine.compiler.matches.simulator import Simulator
from ..learning.policy import Brain, draw_move, evaluate, margin_of, read_scores, rewind, weigh
from .rave import note_move

SOFTNESS = 0.1  # The power of a policy that gives the priors, since a policy is far too sure.
EVEN_SHARE = 0.05  # Of the priors, that is spread evenly.
BOT_PRIOR = 0.7
STRAY = 32  # One move in so many is random, so that a rule of thumb cannot loop for ever.


@dataclass
class NetworkGuide(Workspace):
    brain: Brain
    guess: Block
    noise: SharedChance
    hides: bool
    redeal_work: float
    margin_worth: float
    unfinished: float
    blur: float  # The most by which a value is changed at random, so that games differ.

    @hot
    def begin(self: Any, seed: int) -> None:
        self.brain.work, self.noise.splitmix = 0.0, ~seed

    @hot
    def spent(self: Any) -> float:
        return self.brain.work

    @hot
    def set_priors(self: Any, s: Any, tree: Any, node: Any, moves: Any, rng: Any) -> None:
        brain, total = self.brain, 0.0
        rewind(brain.tape)
        weigh(brain, s, evaluate(brain, s), moves, self.noise)
        for place in range(len(moves)):
            edge = nth(tree.edges, node.first + place)
            edge.policy = nth(brain.tape.options, place).probability
            edge.prior = edge.policy**SOFTNESS
            total += edge.prior
        for place in range(node.first, node.last):
            edge = nth(tree.edges, place)
            edge.prior = (1 - EVEN_SHARE) * edge.prior / total + EVEN_SHARE / len(moves)

    @hot
    def estimate(self: Any, s: Any, worths: Any, rave: Any, rng: Any) -> None:
        tape = self.brain.tape
        rewind(tape)
        index = evaluate(self.brain, s)
        for seat in range(len(worths)):
            worths[seat] = tape.rewards[index][seat] + self.margin_worth * tape.margins[index][seat]
            worths[seat] += self.blur * (2 * self.noise.random() - 1)

    @hot
    def outcome(self: Any, s: Any, worths: Any) -> None:
        read_scores(self.brain, s)
        for seat in range(len(worths)):
            reward = s.reward[seat] if s.over else self.unfinished
            worths[seat] = reward + self.margin_worth * margin_of(self.brain, seat)

    @hot
    def move(self: Any, s: Any, moves: Any, rng: Any) -> int:
        brain, seen = self.brain, s
        if self.hides:
            seen = self.guess
            brain.game.imagine(seen, s, s.player, rng)
            brain.work += self.redeal_work
        return draw_move(brain, seen, moves, 0.0, rng)


@dataclass
class RolloutGuide(Workspace):
    """It plays to the end of the game, at random or by the game's `bot`."""

    game: Simulator
    by_bot: bool
    move_work: float
    score_worth: float  # Of a point, where the score is shared.
    unfinished: float
    work: float = 0.0

    @hot
    def begin(self: Any, seed: int) -> None:
        self.work = 0.0

    @hot
    def spent(self: Any) -> float:
        return self.work

    @hot
    def set_priors(self: Any, s: Any, tree: Any, node: Any, moves: Any, rng: Any) -> None:
        for place in range(node.first + 1, node.last):  # The order breaks ties.
            edge, other = nth(tree.edges, place), nth(tree.edges, rng.randint(node.first, place))
            edge.move, other.move = other.move, edge.move
        if self.by_bot:
            liked = self.game.bot(s)
            for place in range(node.first, node.last):
                edge = nth(tree.edges, place)
                edge.prior = (1 - BOT_PRIOR) * edge.prior + (BOT_PRIOR if edge.move == liked else 0)

    @hot
    def estimate(self: Any, s: Any, worths: Any, rave: Any, rng: Any) -> None:
        game, turn = self.game, s.turn
        game.begin_rollout(s, rng)
        while game.running(s):
            player = s.player
            if self.by_bot and rng.below(STRAY):
                game.step(s, game.bot(s), rng)
            else:
                note_move(rave, player, game.rollout_step(s, rng))
        self.work += self.move_work * (s.turn - turn)
        self.outcome(s, worths)

    @hot
    def outcome(self: Any, s: Any, worths: Any) -> None:
        for seat in range(len(worths)):
            worths[seat] = s.reward[seat] if s.over else self.unfinished
            if self.score_worth:
                worths[seat] += self.score_worth * self.game.score(s, seat)

    @hot
    def move(self: Any, s: Any, moves: Any, rng: Any) -> int:
        return self.game.bot(s) if self.by_bot else rng.choice(moves)
