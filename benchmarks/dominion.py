"""Big Money against Big Money with Smithy, in pyminion and in playspace, on one core.

Both have each bot go first in half of the games, and give a tie to the player with fewer turns.
"""

import argparse
import logging
import random
import sys
import time
from typing import NamedTuple

import numpy as np
from pyminion.bots.examples import BigMoney, BigMoneySmithy
from pyminion.expansions.base import base_set, smithy
from pyminion.game import Game
from scipy.stats import binomtest, chi2_contingency

from playspace.agents import line_up
from playspace.engine.design import Design
from playspace.engine.play.match import Match
from playspace.games import find_game

OUTCOMES = {"Big Money wins": 1.0, "ties": 0.5, "Smithy wins": 0.0}  # Big Money's reward.
SEATINGS = {
    "All games": slice(None),
    "Big Money goes first": slice(0, None, 2),
    "Smithy goes first": slice(1, None, 2),
}
LEAST_P = 0.001  # Below this, the two sets of rules are taken to differ.


class Result(NamedTuple):
    rewards: np.ndarray  # Big Money's. It goes first in the even games.
    seconds: float  # For one game.

    def counts(self, games: slice = slice(None)) -> list[int]:
        return [int(np.sum(self.rewards[games] == reward)) for reward in OUTCOMES.values()]


def theirs(games: int) -> Result:
    logging.disable()  # So that its time goes on play alone.
    random.seed(1)
    money, rival, rewards = BigMoney(), BigMoneySmithy(), []
    start = time.process_time()
    for number in range(games):
        players = [rival, money] if number % 2 else [money, rival]
        game = Game(players, [base_set], [smithy], random_order=False, log_stdout=False)
        winners = game.play().winners
        rewards.append((money in winners) / len(winners))
    return Result(np.array(rewards), (time.process_time() - start) / games)


def ours(games: int, interpret: bool) -> Result:
    design = Design(find_game("dominion"), {"kingdom": "Smithy"})
    match = Match(design, line_up(design, ["bigmoney", "smithy"]), seed=1, interpret=interpret)
    list(match.play(range(2), record=False))  # It compiles.
    # Games 2n and 2n + 1 share their shuffles. With one of each pair, all are independent.
    start = time.process_time()
    batches = list(match.play(range(2 * games), record=False))
    seconds = (time.process_time() - start) / (2 * games)
    tables = [batch["games"].to_pandas() for batch in batches]
    kept = [table.query("entrant == 0 and game % 4 in (0, 3)").reward for table in tables]
    return Result(np.concatenate(kept), seconds)


def rate(count: int, games: int) -> str:
    low, high = binomtest(count, games).proportion_ci(method="wilson")
    return f"{count / games:.1%} ({low:.1%} to {high:.1%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-n", type=int, default=10_000, help="games on each side")
    parser.add_argument("--interpret", action="store_true", help="run playspace's rules as Python")
    options = parser.parse_args()
    peer, own = theirs(options.n), ours(options.n, options.interpret)

    print(f"{'Dominion':22}{'pyminion':>26}{'playspace':>26}{'ratio':>8}")
    for seating, games in SEATINGS.items():
        print(seating)
        counts = peer.counts(games), own.counts(games)
        for place, outcome in enumerate(OUTCOMES):
            rates = [rate(each[place], sum(each)) for each in counts]
            print(f"  {outcome:20}{rates[0]:>26}{rates[1]:>26}")
    slow, fast = 1 / peer.seconds, 1 / own.seconds
    print(f"{'games a second':22}{slow:26,.0f}{fast:26,.0f}{fast / slow:8.1f}")
    p_value = chi2_contingency([peer.counts(), own.counts()]).pvalue
    print(f"A chi-squared test of equal rates gives p = {p_value:.2f}.")
    if p_value < LEAST_P:
        sys.exit("the two sets of rules disagree")


if __name__ == "__main__":
    main()
