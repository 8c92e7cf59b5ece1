"""Exact play, or an equilibrium where things are hidden or simultaneous."""

from ..training.trainee import Arrays, Trainee, Training
from ..training.trainer import Trainer
from ..training.traits import Traits
from .lookup import Lookup
from .solving import Solution, solve

USUAL_WORK = 5e9
SHOWN = 5e-5  # Less exploitability, or chance of never ending, rounds to nothing.


class Perfect(Trainee):
    def usual_work(self) -> float:
        return USUAL_WORK

    def train(self, trainer: Trainer) -> Training:
        solution = solve(trainer)
        figures = {"value": solution.value.rewards, "exploitability": solution.exploitability}
        if trainer.survey.traits.plays_for_score:
            figures["score"] = solution.value.score
        text = _account(solution, trainer.survey.traits)
        return Training("perfect", text, solution.lookup.arrays(), figures)

    def strategy(self, arrays: Arrays) -> Lookup:
        return Lookup.load(arrays)


def _account(solution: Solution, traits: Traits) -> str:
    rewards, score, finished = solution.value
    if traits.is_shared:
        value = f"{rewards[0]:.2%}" + (
            f", with a mean score of {score:.4g}" if traits.is_scored else ""
        )
    else:
        value = ", ".join(f"{reward:.2%} to seat {seat}" for seat, reward in enumerate(rewards))
    sentences = [f"It solved {solution.size}.", f"The game's value is {value}."]
    if 1 - finished > SHOWN:
        sentences.append(f"{1 - finished:.2%} of games go unfinished.")
    if solution.exploitability > SHOWN:
        sentences.append(f"A best response gains {100 * solution.exploitability:.2f} points.")
    if not solution.heeds_limit:
        sentences.append("That is with no move limit, which some games reach.")
    return " ".join(sentences)
