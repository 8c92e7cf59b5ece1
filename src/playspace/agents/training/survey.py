"""What random play shows of a design: its positions, its endings, and what its rules cost."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ...engine.compiler.blocks import Block
from ...engine.compiler.chance import SharedChance
from ...engine.compiler.kernels import Records, Workspace, hot, kernel, nth
from ...engine.compiler.matches.designs import CompiledDesign
from ...engine.compiler.matches.simulator import Simulator
from ...engine.compiler.values.addresses import address, copy_bytes
from ...engine.design import Design
from ...engine.language.chance import streams
from ...engine.language.state import BaseState
from ...engine.puzzles.puzzle import Puzzle, is_puzzle
from ...limits import FRESH_SEEDS
from .costs import Costs, costs_of
from .state_keys import key_of, reads_turn, state_spans
from .traits import Traits

TRAINING_SEED = 16 * FRESH_SEEDS  # No match is played on the deals that training has.
MOST_GAMES, MOST_MOVES, LONGEST_GAME = 2000, 200_000, 5000
MOST_WORK = 3e8
MOST_SAMPLES, SAMPLE_BYTES = 3000, 30_000_000
PILOT_MOVES, PILOT_SAMPLES = 300, 30  # They show what the rules cost.
BLUFFING_DECISIONS = 2  # Of one player in a game.
OPENINGS = 1000  # Challenges of a puzzle.
GAME = np.dtype([("over", "?"), ("moves", "i8"), ("decisions", "i8")])


@dataclass
class Sampler(Workspace):
    game: Simulator
    rng: SharedChance
    spans: Records
    s: Block
    samples: Block  # Positions with a choice of moves, each as likely as any other.
    room: int
    games: Records
    rewards: np.ndarray  # By game and seat.
    scores: np.ndarray
    keys: np.ndarray  # Of every position in turn.
    codes: np.ndarray  # Of the first options.
    moves: int = 0
    decisions: int = 0
    options: int = 0  # Of all decisions.
    chance_deals: int = 0
    chance_moves: int = 0
    round_moves: int = 0  # Those made in simultaneous rounds.


class Survey:
    def __init__(self, design: Design) -> None:
        self.design, self.players = design, design.players
        self.openings = _openings(design)
        self.game = self.simulator()
        pilot, _ = self._play(PILOT_MOVES, PILOT_SAMPLES)
        records = pilot.samples.records[: min(PILOT_SAMPLES, pilot.records["decisions"][0])]
        costs = costs_of(design, [*map(self.game.game.decode, records)])

        moves = int(np.clip(MOST_WORK / (costs.legal + costs.step), 1000, MOST_MOVES))
        room = int(np.clip(SAMPLE_BYTES // self.game.game.first_size, 1, MOST_SAMPLES))
        sampler, games = self._play(moves, room)
        self.game.game.require_headroom(sampler.samples)
        totals = sampler.records[0]
        self.samples, self.sampled = sampler.samples, min(room, int(totals["decisions"]))
        self.games = sampler.games.records[:games]
        self.rewards = sampler.rewards[:games]
        self.scores = np.nan_to_num(sampler.scores[:games], posinf=0, neginf=0)
        self.keys = sampler.keys[: totals["moves"]]
        self.options = sampler.codes[: totals["options"]]
        self.branching = float(totals["options"] / max(1, totals["decisions"]))
        self.decisions = max(1.0, float(self.games["decisions"].mean()))  # Of a game.
        self.moves = max(1.0, float(self.games["moves"].mean()))
        self.has_deal = bool(totals["chance_deals"])  # Whether games start differently.
        self.traits = self._traits(costs, bool(totals["chance_moves"]), bool(totals["round_moves"]))

    def simulator(self) -> Simulator:
        """A new one, with scratch space of its own."""
        return Simulator(CompiledDesign(self.design), self.openings)

    def summaries(self, positions: Block, count: int) -> np.ndarray:
        """The records in which `game.columns` lie, for the first positions."""
        game = self.game
        if not game.allow_summaries():
            return positions.records[:count]
        found = np.zeros(count, (np.void, game.summary_size))
        with game.blamed():
            _summarise(game, positions, count, found.ctypes.data, found.itemsize)
        return found

    def _traits(self, costs: Costs, has_chance: bool, has_rounds: bool) -> Traits:
        hidden, scores = {place.field.hidden for place in self.design.game.places}, self.scores
        is_shared = self._is_shared()
        margins = scores.mean(axis=1) if is_shared else scores[:, 0] - scores[:, 1:].mean(axis=1)
        knows_more = "private" in hidden or self.design.game.has_own_redeal or has_rounds
        return Traits(
            self.players,
            is_shared,
            self.design.game.is_scored,
            has_chance,
            has_rounds,
            hides=self.design.game.has_own_redeal or any(hidden),
            has_secrets=knows_more and self.players > 1,
            margin_unit=float(max(margins.std(), np.abs(margins).mean() / 2)) or 1.0,
            reward_spread=float(self.rewards[:, 0].std()),
            costs=costs,
        )

    def _is_shared(self) -> bool:
        """All get the same reward. If no game is won or lost, they must have one score too."""
        rewards = self.rewards[self.games["over"]]
        if self.players == 1 or np.ptp(rewards, axis=1).any():
            return self.players == 1
        has_one_score = not np.ptp(self.scores, axis=1).any() and np.ptp(self.scores) > 0
        return bool(has_one_score or (rewards != 1 / self.players).any())

    @property
    def bluffing(self) -> float:
        """From 0 to 1: how much the game turns on mixing moves. A short one with secrets does."""
        each = self.decisions / self.players
        return min(1.0, BLUFFING_DECISIONS / each) if self.traits.needs_mixing else 0.0

    @cached_property
    def least_positions(self) -> float:
        """Chao's lower bound, from how seldom positions recur in the later halves of games."""
        games = np.split(self.keys, np.cumsum(self.games["moves"])[:-1])
        later = np.concatenate([np.unique(keys[len(keys) // 2 :]) for keys in games])
        counts = np.unique(later, return_counts=True)[1]
        once, twice = int((counts == 1).sum()), int((counts == 2).sum())
        return len(counts) + once * (once - 1) / (2 * (twice + 1))

    def _play(self, moves: int, room: int) -> tuple[Sampler, int]:
        game, by_game = self.game, (MOST_GAMES, self.players)
        sampler = Sampler(
            game,
            SharedChance(int(streams(TRAINING_SEED, "survey", [0])[0])),
            Records.of(state_spans(game, reads_turn(self.design.game))),
            s=game.positions(1),
            samples=game.positions(room),
            room=room,
            games=Records.zeros(GAME, MOST_GAMES),
            rewards=np.zeros(by_game),
            scores=np.zeros(by_game),
            keys=np.zeros(moves + LONGEST_GAME, np.int64),
            codes=np.zeros(MOST_MOVES, np.int64),
        )
        with game.blamed():
            return sampler, _play_at_random(sampler, moves)


def _openings(design: Design) -> list[BaseState]:
    if not is_puzzle(design.game):
        return []
    seed = TRAINING_SEED + 1  # Duels have the challenges of TRAINING_SEED itself.
    return [*map(design.parse, Puzzle(design).generate(seed, range(OPENINGS)))]


@kernel
def _play_at_random(sampler: Any, enough_moves: int) -> int:
    game, s = sampler.game, sampler.s
    for number in range(MOST_GAMES):
        if sampler.moves >= enough_moves:
            return number
        before = sampler.rng.splitmix
        game.begin(s, sampler.rng)
        sampler.chance_deals += sampler.rng.splitmix != before
        result, moves, decisions = nth(sampler.games, number), sampler.moves, sampler.decisions
        while game.running(s) and sampler.moves - moves < LONGEST_GAME:
            _move(sampler)
        result.over, result.moves = s.over, sampler.moves - moves
        result.decisions = sampler.decisions - decisions
        for seat in range(game.players):
            sampler.rewards[number][seat] = s.reward[seat]
            sampler.scores[number][seat] = game.score(s, seat)
    return MOST_GAMES


@kernel
def _summarise(game: Any, positions: Any, count: int, target: int, size: int) -> None:
    for index in range(count):
        copy_bytes(
            target + index * size, address(game.summarised(game.nth(positions, index))), size
        )


@hot
def _move(sampler: Any) -> None:
    game, s, rng = sampler.game, sampler.s, sampler.rng
    moves = game.legal(s)
    if len(moves) > 1:
        place = sampler.decisions
        if place >= sampler.room:
            place = rng.below(place + 1)
        if place < sampler.room:
            game.copy(game.nth(sampler.samples, place), s)
        sampler.decisions += 1
        for move in moves:
            sampler.codes[min(sampler.options, MOST_MOVES - 1)] = move
            sampler.options += 1
    sampler.keys[sampler.moves] = key_of(sampler.spans, s)
    sampler.moves += 1
    sampler.round_moves += s.together
    move = rng.choice(moves)
    before = rng.splitmix
    game.step(s, move, rng)
    sampler.chance_moves += rng.splitmix != before
