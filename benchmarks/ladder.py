"""Fit Cardonomicon's calibrated ladder to one published figure, and print it.

The paper's strong agent wins 41% of its games as the second player against the weak one. Nothing
else in the paper is consulted. The result is conf/agent/cardonomicon_calibrated.yaml.
"""

import numpy as np
import pandas as pd
from scipy.special import logit

from playspace.agents import find_agent
from playspace.analysis.statistics.intervals import wilson
from playspace.engine.design import Design
from playspace.games import find_game
from playspace.studies.subjects import Subject

PUBLISHED, PUBLISHED_GAMES = 0.41, 100
WEAK, MODERATE, STRONG = 100, 2500, 5000  # The paper's rollouts.
CANDIDATES = (141, 200, 283, 400, 566)  # Half a doubling apart.
GAMES = 2000  # For each candidate.
SEED = 41  # Not the studies' seed, so that they play other deals.


def second_player_wins(design: Design, rollouts: int) -> float:
    subject = Subject(design.game)
    agents = [find_agent(design.game, f"mcts:{count}") for count in (WEAK, rollouts)]
    batches = subject.play(subject.match(design, agents, SEED, rotate=False), range(GAMES), 0)
    games = pd.concat(batch["games"].to_pandas() for batch in batches)
    return float((games.reward[games.seat == 1] == 1).mean())


def rollouts_for(rate: float, rates: list[float]) -> int:
    """From a straight line through the log odds of winning, against the log of the rollouts."""
    slope, intercept = np.polyfit(np.log(CANDIDATES), logit(rates), 1)
    return int(round(np.exp((logit(rate) - intercept) / slope), -1))


def moderate_below(strong: int) -> int:
    """It lies as far from weak to strong, on a log scale, as it does in the paper."""
    position = np.log(MODERATE / WEAK) / np.log(STRONG / WEAK)
    return int(round(WEAK * (strong / WEAK) ** position, -1))


def main() -> None:
    design, rates = Design(find_game("cardonomicon")), []
    for rollouts in CANDIDATES:
        rates.append(rate := second_player_wins(design, rollouts))
        low, high = wilson(rate, GAMES)
        print(f"mcts:{rollouts} wins {rate:.1%} ({low:.1%} to {high:.1%})", flush=True)
    strong = rollouts_for(PUBLISHED, rates)
    fewest, most = (rollouts_for(end, rates) for end in wilson(PUBLISHED, PUBLISHED_GAMES))
    print(f"weak: mcts:{WEAK}\nmoderate: mcts:{moderate_below(strong)}\nstrong: mcts:{strong}")
    print(
        f"The paper's {PUBLISHED_GAMES} games allow a strong agent of {fewest} to {most} rollouts."
    )


if __name__ == "__main__":
    main()
