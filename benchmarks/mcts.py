"""MCTS on Connect Four against OpenSpiel's, in C++: with equal rollouts, and with equal time."""

import sys
import time
from typing import NamedTuple

import numpy as np
import pyspiel
from release import RELEASE, both_sides

from playspace.agents import find_agent
from playspace.engine.compiler.chance import SharedChance
from playspace.engine.compiler.matches.designs import CompiledDesign
from playspace.engine.compiler.matches.seats import seat_for
from playspace.engine.design import Design
from playspace.engine.play.turns import begin, step
from playspace.games import find_game

ROLLOUTS, GAMES, TRIAL_GAMES, USUAL = 1000, 400, 100, 2**0.5
CONSTANTS = (0.35, 0.5, 0.7, 1.0, 1.41)  # Of exploration, for rewards from 0 to 1.
DESIGN, GAME = Design(find_game("connect_four")), pyspiel.load_game("connect_four")

SELF_PLAY = """
import time, playspace
def speed(games):
    start = time.process_time()
    rows = playspace.play("connect_four", agents="mcts:1000", games=games, table="games", cores=1)
    return 1000 * rows.moves.sum() / 2 / (time.process_time() - start)
speed(1)
print(speed(400))
"""
TURNS = 3


class Result(NamedTuple):
    score: float  # Ours.
    margin: float
    theirs: float  # Seconds a search.
    ours: float


def duel(rollouts: int, ours: float, theirs: float, games: int, seed: int) -> Result:
    """The peer always has ROLLOUTS. Each side gets one core."""
    compiled, rng = CompiledDesign(DESIGN), SharedChance(seed)
    agent = find_agent(DESIGN.game, f"mcts:{rollouts}:{ours}")
    mind, own_game, decide, *_ = seat_for(agent, compiled, compiled.states(1), rng)
    # Its rewards span 2 where ours span 1, so the same exploration needs twice the constant.
    evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
    peer = pyspiel.MCTSBot(GAME, evaluator, 2 * theirs, ROLLOUTS, 1000, False, seed, False)
    seconds, searches, points = np.zeros(2), np.zeros(2), []
    for number in range(games):
        s, mirror, seat = DESIGN.blank(), GAME.new_initial_state(), number % 2
        begin(DESIGN.rules, s, rng)
        while not mirror.is_terminal():
            is_ours, moves = s.player == seat, mirror.legal_actions()
            state, start, move = compiled.states(1, [s]), time.process_time(), moves[0]
            if len(moves) > 1:  # Ours would not search a forced move, so neither does.
                if is_ours:
                    compiled.kept["_options"][: len(moves) + 1] = [len(moves), *moves]
                    move = compiled.call(decide, mind, own_game, state, rng)
                else:
                    move = peer.step(mirror)
                seconds[int(is_ours)] += time.process_time() - start
                searches[int(is_ours)] += 1
            step(DESIGN.rules, s, move, rng)
            mirror.apply_action(move)
        if not s.over or s.reward[seat] != (mirror.returns()[seat] + 1) / 2:
            sys.exit(f"the two sets of rules disagree on game {number}")
        points.append(s.reward[seat])
    margin = 1.96 * float(np.std(points, ddof=1)) / games**0.5
    return Result(float(np.mean(points)), margin, *(seconds / searches))


def beside_the_release() -> None:
    """The two take turns, and the quickest turn of each counts."""
    with both_sides() as sides:
        turns = [[float(x.python("-c", SELF_PLAY).printed) for x in sides] for _ in range(TURNS)]
    ours, theirs = map(max, zip(*turns, strict=True))
    print(f"Against itself it makes {ours:,.0f} rollouts a second, and {RELEASE} {theirs:,.0f}.")
    print(f"That is {ours / theirs:.2f} times as many. The target is 1.2.")


def main() -> None:
    beside_the_release()
    duel(ROLLOUTS, USUAL, USUAL, 2, 0)  # Compiles.
    even = duel(ROLLOUTS, USUAL, USUAL, GAMES, 1)
    slow, fast = ROLLOUTS / even.theirs, ROLLOUTS / even.ours
    print(f"{'MCTS on Connect Four':22}{'OpenSpiel':>12}{'playspace':>12}{'ratio':>8}")
    print(f"{'rollouts a second':22}{slow:12,.0f}{fast:12,.0f}{fast / slow:8.1f}")
    print(f"With equal rollouts playspace scores {even.score:.1%} ± {even.margin:.1%}.")

    theirs = min(CONSTANTS, key=lambda c: duel(ROLLOUTS, USUAL, c, 2 * TRIAL_GAMES, 2).score)
    rollouts = int(ROLLOUTS * fast / slow)
    trials = {c: duel(rollouts, c, theirs, TRIAL_GAMES, 3) for c in CONSTANTS}
    ours = max(trials, key=lambda c: trials[c].score)
    rollouts = int(rollouts * trials[ours].theirs / trials[ours].ours)  # A larger tree is slower.
    timed = duel(rollouts, ours, theirs, GAMES, 4)
    print(f"{'best constant':22}{theirs:12}{ours:12}")
    print(f"{'rollouts in equal time':22}{ROLLOUTS:12,}{rollouts:12,}")
    print(f"{'milliseconds a move':22}{1000 * timed.theirs:12.2f}{1000 * timed.ours:12.2f}")
    print(f"With equal time playspace scores {timed.score:.1%} ± {timed.margin:.1%}.")


if __name__ == "__main__":
    main()
