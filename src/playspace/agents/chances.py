"""A seat's chance of winning, by the expert's lights and from no more than that seat sees.

A solved game with nothing hidden is played out by its solution. One with no luck is searched. In
any other the learned policy plays on from many redeals, and its network values what they come to.
"""

from dataclasses import dataclass
from typing import Any

from ..engine.agent import Agent
from ..engine.compiler.blocks import Block
from ..engine.compiler.chance import SharedChance
from ..engine.compiler.kernels import Workspace, hot, kernel
from ..engine.compiler.matches.designs import CompiledDesign
from ..engine.compiler.matches.simulator import Simulator
from ..engine.compiler.matches.strategies import Guest
from ..engine.design import Design
from ..engine.language.chance import Chance
from ..engine.language.moves import Move, is_forced
from ..engine.language.state import BaseState, copy_of
from ..engine.play import turns
from . import trainee_of
from .exact.lookup import Lookup, Reader, look_up
from .learning.learned import Player, Policy, choose_among
from .learning.model import Model
from .learning.policy import evaluate, rewind
from .search.puct import ROOT
from .search.search import Search, Searching
from .training.state_keys import mix
from .training.trainer import Trainer

WORK = 2e7  # Of one estimate, in about nanoseconds.
HORIZON = 24  # Moves before the network is asked. More add luck, and fewer lean on it harder.
FEWEST_DEALS = 8
SOLVED_EFFORT = 0.1  # Of the network for a game that is small enough to be solved.


@dataclass
class ByNetwork(Workspace):
    player: Player

    @hot
    def move(self: Any, s: Any, moves: Any, rng: Any) -> int:
        return choose_among(self.player, s, moves, rng)

    @hot
    def value(self: Any, s: Any, seat: int) -> float:
        brain = self.player.brain
        rewind(brain.tape)
        return brain.tape.rewards[evaluate(brain, s)][seat]


@dataclass
class BySolution(Workspace):
    reader: Reader

    @hot
    def move(self: Any, s: Any, moves: Any, rng: Any) -> int:
        return look_up(self.reader, s, moves, rng)

    @hot
    def value(self: Any, s: Any, seat: int) -> float:
        """Its horizon is the move limit, so it is never asked."""
        return 0.0


@dataclass
class Playouts(Workspace):
    game: Simulator
    policy: Workspace
    s: Block
    guess: Block
    dice: SharedChance
    choices: SharedChance  # Apart from the dice, so that two moves meet the same luck.
    horizon: int
    unfinished: float


class PlayingOut:
    def __init__(
        self, game: Simulator, policy: Workspace, horizon: int, move_work: float, unfinished: float
    ) -> None:
        spare = game.positions(1), game.positions(1), SharedChance(), SharedChance()
        self.playouts = Playouts(game, policy, *spare, horizon, unfinished)
        self.game, self.move_work = game, move_work

    def chance(self, s: BaseState, seat: int, move: Move, seed: int, effort: float) -> float:
        position, code = self.game.positions(1, [s]), self.game.game.code_of(move)
        with self.game.blamed():
            moves = effort * WORK / self.move_work
            return _mean_reward(self.playouts, position, seat, code, seed, moves)


class SearchingOn:
    def __init__(self, design: Design, model: Model) -> None:
        searching = Searching(model.traits, "learned", WORK, model)
        self.guest = Guest(Agent("search", Search, strategy=searching), design)
        self.rules, self.unfinished = design.plain(), model.traits.unfinished

    def chance(self, s: BaseState, seat: int, move: Move, seed: int, effort: float) -> float:
        after, rng, moves = copy_of(s), Chance(seed), [move]
        while is_forced(moves):  # A search has nothing to say of a forced move.
            turns.step(self.rules, after, moves[0], rng)
            if not turns.running(self.rules, after):
                return after.reward[seat] if after.over else self.unfinished
            moves = self.rules._offer(after)
        searcher: Any = self.guest.seat.mind
        searcher.records["budget"] = effort * WORK
        self.guest.choose(self.rules, after, moves, rng)
        return min(max(float(searcher.tree.values[ROOT][seat]), 0.0), 1.0)


class Judge:
    """It has working space of its own, so each thread needs one."""

    def __init__(self, trainer: Trainer, expert: Agent) -> None:
        design, strategy = trainer.design, trainer.ready(expert).strategy
        traits, game = trainer.survey.traits, Simulator(CompiledDesign(design))
        rules_work = traits.costs.step + traits.costs.legal + traits.costs.redeal
        self.method: PlayingOut | SearchingOn
        if isinstance(strategy, Lookup) and not strategy.remembers:
            solution, work = BySolution(strategy.reader(game)), rules_work + strategy.move_work
            self.method = PlayingOut(game, solution, design.move_limit, work, traits.unfinished)
            return
        model = getattr(strategy, "model", None) or _learned(trainer, expert, strategy)
        if traits.has_sure_wins:
            self.method = SearchingOn(design, model)
        else:
            network, work = ByNetwork(Policy(model).player(game)), rules_work + model.move_work
            self.method = PlayingOut(game, network, HORIZON, work, traits.unfinished)

    def chance(self, s: BaseState, seat: int, move: Move, seed: int, effort: float = 1) -> float:
        """The seat's mean reward if it makes the move. Moves of one seed meet the same luck.

        In a simultaneous round, `s` is as it was before anybody chose.
        """
        return self.method.chance(s, seat, move, seed, effort)


def _learned(trainer: Trainer, expert: Agent, strategy: Any) -> Model:
    """For an expert that plays without a network. Unless it solved the game, it has tried one."""
    settings: Any = trainee_of(expert)
    effort = (
        min(settings.effort, SOLVED_EFFORT) if isinstance(strategy, Lookup) else settings.effort
    )
    return Model.load(trainer.training(trainer.general(f"learned:{effort}:{settings.seed}")).arrays)


@kernel
def _mean_reward(playouts: Any, s: Any, seat: int, move: int, seed: int, moves: float) -> float:
    total, deals, made = 0.0, 0, 0
    while deals < FEWEST_DEALS or made < moves:
        playouts.dice.splitmix = mix(seed, 2 * deals)
        playouts.choices.splitmix = mix(seed, 2 * deals + 1)
        playouts.game.imagine(playouts.s, s, seat, playouts.dice)
        total += _play_on(playouts, seat, move)
        deals, made = deals + 1, made + playouts.s.turn - s.turn + 1
    return total / deals


@hot
def _play_on(playouts: Any, seat: int, first_move: int) -> float:
    game, s, guess = playouts.game, playouts.s, playouts.guess
    last_turn, has_moved = s.turn + playouts.horizon, False
    while game.running(s):
        if s.player == seat and not has_moved:
            game.step(s, first_move, playouts.dice)
            has_moved = True
            continue
        game.imagine(guess, s, s.player, playouts.choices)
        if s.turn >= last_turn and len(s._chosen) == 0:
            return playouts.policy.value(guess, seat)
        game.step(
            s, playouts.policy.move(guess, game.legal(guess), playouts.choices), playouts.dice
        )
    return s.reward[seat] if s.over else playouts.unfinished
