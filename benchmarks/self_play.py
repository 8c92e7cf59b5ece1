"""The CPU time in which self-play learns to beat Witch-and-money at Dominion in 70% of games."""

import time
from statistics import median

from experts import FOLDER, played

from playspace.agents import find_agent, trainee_of
from playspace.agents.training.trainer import Trainer
from playspace.engine.design import Design
from playspace.games import find_game

EFFORTS, SEEDS, GAMES, GOAL = (0.05, 0.1, 0.2, 0.3, 0.5), range(5), 4000, 0.7
PROTOTYPE, TARGET = 60, 20  # CPU seconds. The first is quoted.


def trained(trainer: Trainer, name: str) -> tuple[float, float]:
    """The CPU seconds of a training on one core, past the cache, and its score."""
    design, start = trainer.design, time.process_time()
    training = trainee_of(trainer.general(name)).train(trainer)
    seconds = time.process_time() - start
    agents = [trainer.revived(name, training), find_agent(design.game, "witchmoney.py", FOLDER)]
    return seconds, played(design, agents, GAMES).query("entrant == 0").reward.mean()


def main() -> None:
    trainer = Trainer(Design(find_game("dominion.py", FOLDER)), cores=1)
    trained(trainer, "learned:0.01")  # Compiles.
    print(f"{'effort':8}{'CPU s':>7}  scores of {len(SEEDS)} trainings")
    for effort in EFFORTS:
        found = [trained(trainer, f"learned:{effort}:{seed}") for seed in SEEDS]
        seconds, scores = median(x for x, _ in found), sorted(score for _, score in found)
        print(f"{effort:<8}{seconds:7.1f} ", *(f"{score:.1%}" for score in scores), flush=True)
        if median(scores) >= GOAL:
            return print(f"The prototype took {PROTOTYPE} s (quoted). The target is {TARGET}.")
    print(f"MISSED: no effort reaches {GOAL:.0%}.")


if __name__ == "__main__":
    main()
