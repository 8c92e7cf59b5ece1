"""The learned policy, once it has also learnt to do without whichever actions it is denied."""

from dataclasses import replace

from ..learning.continuing import WARM_SHARE, continued, warm_start
from ..learning.learned import Policy
from ..learning.model import Model
from ..training.trainee import LEARNING_WORK, Arrays, Trainee, Training, objection_to
from ..training.trainer import Trainer
from .actions import Actions

ADAPTING = 0.4  # Of the work of learning.


class Adaptable(Trainee):
    effort: float = 1.0
    seed: int = 0

    def validate(self) -> str | None:
        return objection_to(self.effort, self.seed)

    def starts_warm(self) -> bool:
        return True

    def usual_work(self) -> float:
        return ADAPTING * self.effort * LEARNING_WORK

    def train(self, trainer: Trainer) -> Training:
        if start := warm_start(trainer):
            known, share = Actions.load(start.arrays), WARM_SHARE
            piloted = Actions.piloted(trainer.survey, trainer.revived("learned", start))
            actions = known.with_those_of(piloted)  # This design may offer what the other did not.
            new_features = actions.features - known.features
        else:
            start = trainer.training(trainer.general(f"learned:{self.effort}:{self.seed}"))
            actions = Actions.piloted(trainer.survey, trainer.revived("learned", start))
            new_features, share = actions.features, ADAPTING
        model = Model.load(start.arrays).widened(new_features)
        start = replace(start, arrays=model.arrays() | actions.arrays())
        work, bans = share * self.effort * LEARNING_WORK, actions.at_random(trainer.design.plain())
        text = f"It learnt to do without any of {len(actions.names):,} actions."
        return replace(continued(trainer, start, work, bans=bans), text=text)

    def strategy(self, arrays: Arrays) -> Policy:
        return Policy(Model.load(arrays))
