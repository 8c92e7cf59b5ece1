"""MCTS on Connect Four against OpenSpiel's, in C++, with equal rollouts. Each gets one core."""

import sys
import time

import numpy as np
import pyspiel

from playspace.agents import find_agent
from playspace.engine.compiler import kernel
from playspace.engine.compiler.chance import SharedChance
from playspace.engine.compiler.objects import CompiledDesign
from playspace.engine.design import Design
from playspace.engine.turns import begin, step
from playspace.games import find_game

ROLLOUTS, GAMES, EXPLORATION = 1000, 400, 2**0.5


@kernel
def search(mind, game, s, rng):
    """What the match loop does for one move."""
    game._options.clear()
    game._emit_legal(s, game._options)
    return mind.choose(game, s, game._offered, rng)


def main() -> None:
    design, rng = Design(find_game("connect_four")), SharedChance(1)
    compiled = CompiledDesign(design)
    mind = compiled.mind(find_agent(design.game, f"mcts:{ROLLOUTS}:{EXPLORATION}"))
    game = pyspiel.load_game("connect_four")
    # Its rewards span 2 where ours span 1, so the same exploration needs twice the constant.
    evaluator = pyspiel.RandomRolloutEvaluator(1, 1)
    peer = pyspiel.MCTSBot(game, evaluator, 2 * EXPLORATION, ROLLOUTS, 1000, False, 1, False)
    seconds, searches, points = np.zeros(2), np.zeros(2), []
    for number in range(-1, GAMES):  # The first game compiles, and is not counted.
        s, theirs, seat = design.blank(), game.new_initial_state(), number % 2
        begin(design.rules, s, rng)
        while not theirs.is_terminal():
            ours, moves, state = s.player == seat, theirs.legal_actions(), compiled.states(1, [s])
            start = time.process_time()
            if len(moves) == 1:  # Ours would not search, so neither does.
                move = moves[0]
            else:
                move = search(mind, compiled, state, rng) if ours else peer.step(theirs)
                seconds[int(ours)] += (time.process_time() - start) * (number >= 0)
                searches[int(ours)] += number >= 0
            step(design.rules, s, move, rng)
            theirs.apply_action(move)
        if not s.over or s.reward[seat] != (theirs.returns()[seat] + 1) / 2:
            sys.exit(f"the two sets of rules disagree on game {number}")
        points += [s.reward[seat]] * (number >= 0)
    slow, fast = searches * ROLLOUTS / seconds
    margin = 1.96 * np.std(points, ddof=1) / GAMES**0.5
    print(f"{'MCTS on Connect Four':22}{'OpenSpiel':>12}{'playspace':>12}{'ratio':>8}")
    print(f"{'rollouts a second':22}{slow:12,.0f}{fast:12,.0f}{fast / slow:8.1f}")
    print(f"playspace scores {np.mean(points):.1%} ± {margin:.1%} in {GAMES} games")


if __name__ == "__main__":
    main()
