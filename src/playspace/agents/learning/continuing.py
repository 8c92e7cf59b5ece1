"""Let a trained network go on learning: against a rival, or in another design."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from ..training.survey import Survey
from ..training.trainee import Training
from .features import features_of
from .learner import Learner, Opponent
from .model import Model

if TYPE_CHECKING:
    from ..training.trainer import Trainer

WARM_SHARE = 0.125  # Of the work of learning, after a warm start.
MOST_STRETCH = 2.0  # The factor by which the spread of a number may differ in the other design.


def has_network(training: Training) -> bool:
    return "weights" in training.arrays


def continued(
    trainer: "Trainer",
    training: Training,
    work: float,
    opponent: Opponent | None = None,
    **practice: Any,
) -> Training:
    """It plays in the same way, with the new weights. `practice` is for the Learner."""
    model = Model.load({**training.arrays, **trainer.survey.traits.arrays()})
    if trainer.survey.sampled:
        learner = Learner(trainer.survey, model, work, 0, opponent, is_warm=True, **practice)
        what = f"Learning against {opponent.agent.name}" if opponent else "Learning further"
        learner.train(trainer.threads, trainer.percentage(what))
    return replace(training, arrays={**training.arrays, **model.arrays()}, figures={})


def warm_start(trainer: "Trainer") -> Training | None:
    """The agent that is being trained as another design has it, if this one may start from that."""
    if not trainer.parent or not trainer.current:
        return None
    start = trainer.parent.training(trainer.current)
    return start if suits(start, trainer.survey) else None


def suits(training: Training, survey: Survey) -> bool:
    """Is it a network for the same sort of game, which sees all that matters in this design?"""
    if not has_network(training) or not survey.sampled:
        return False
    model, traits = Model.load(training.arrays), survey.traits
    sizes = {name: getattr(traits, name) for name in ("margin_unit", "reward_spread", "costs")}
    if replace(model.traits, **sizes) != traits:
        return False
    known, needed = _scales(model.slots), _scales(features_of(survey).slots)
    return all(
        place in known and (not scale or 1 / MOST_STRETCH < known[place] / scale < MOST_STRETCH)
        for place, scale in needed.items()
    )


def _scales(slots: np.ndarray) -> dict[tuple[int, int], float]:
    """By what the first seat's slots read and where: one over its spread, if it has a size."""
    scales: dict[tuple[int, int], float] = {}
    for reads, at, scale in slots[0][["reads", "at", "scale"]].tolist():
        scales[reads, at] = max(scale, scales.get((reads, at), 0.0))
    return scales
