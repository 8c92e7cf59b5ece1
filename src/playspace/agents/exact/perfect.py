"""Exact play, or an equilibrium where things are hidden or simultaneous."""

from ..training.trainee import Arrays, Trainee, Training
from ..training.trainer import Trainer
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
        figures["work"] = solution.work
        if solution.sways:
            figures["sways"] = solution.sways
        has_score = solution.is_shared and trainer.survey.traits.plays_for_score
        if has_score:
            figures["score"] = solution.value.score
        text = _account(solution, has_score)
        return Training("perfect", text, solution.lookup.arrays(), figures)

    def strategy(self, arrays: Arrays) -> Lookup:
        return Lookup.load(arrays)


def _account(solution: Solution, has_score: bool) -> str:
    rewards, score, finished = solution.value
    if solution.is_shared:
        value = f"{rewards[0]:.2%}" + (f", with a mean score of {score:.4g}" if has_score else "")
    else:
        value = ", ".join(f"{reward:.2%} to seat {seat}" for seat, reward in enumerate(rewards))
    sentences = [f"It solved {solution.size}.", f"The game's value is {value}."]
    if 1 - finished > SHOWN:
        sentences.append(f"{1 - finished:.2%} of games go unfinished.")
    if solution.exploitability > SHOWN:
        sentences.append(f"A best response gains {100 * solution.exploitability:.2f} points.")
    if (sway := max(solution.sways, default=0)) > SHOWN:
        sentences.append(f"Kingmakers can move that by up to {100 * sway:.2f} points.")
    if not solution.heeds_limit:
        sentences.append("That is with no move limit, which some games reach.")
    return " ".join(sentences)
