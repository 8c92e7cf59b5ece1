"""A network with all that it needs to play: its features, and its game's traits."""

from dataclasses import dataclass

import numpy as np

from ...engine.compiler.values.vectors import WIDTH, vectors
from ..training.survey import Survey
from ..training.trainee import Arrays
from ..training.traits import Traits
from . import network
from .features import features_of
from .network import Network

FEATURE_SPREAD, OUTPUT_SPREAD = 0.5, 0.05  # Of the first weights.
FIRST_SPREAD = 0.2  # Of advantages.
RARE_MOVES = 0.1  # If a larger share of the survey's options came only once, moves are tried.
SETTINGS = ("outputs", "parts", "tries_moves", "spread")


@dataclass(frozen=True)
class Model:
    net: Network
    slots: np.ndarray
    traits: Traits
    move_work: float  # To weigh the moves of a usual position.

    @classmethod
    def new(cls, survey: Survey, seed: int) -> "Model":
        features, traits = features_of(survey), survey.traits
        spreads = np.append(FEATURE_SPREAD * features.spreads, [OUTPUT_SPREAD] * network.GREED)
        weights = np.zeros((len(features.spreads) + network.OTHER_ROWS, WIDTH), np.float32)
        normal = np.random.default_rng(seed).standard_normal((len(spreads), WIDTH), np.float32)
        weights[: len(spreads)] = normal * spreads[:, None]
        counts = np.unique(survey.options, return_counts=True)[1]
        are_rare = (counts == 1).sum() > RARE_MOVES * counts.sum() or len(
            counts
        ) > network.MOVE_ROWS
        tries_moves = bool(are_rare and traits.is_scored)
        scoring = traits.costs.score * traits.players if traits.is_scored else 0
        option = network.OPTION_WORK + (traits.costs.step + scoring if tries_moves else 0)
        work = network.evaluation_work(features.slots.shape[1], features.terms) + scoring
        parts = survey.game.game.schema.moves.parts
        parts = network.IN_WORDS if parts is None else parts
        settings = len(features.spreads), parts, tries_moves, FIRST_SPREAD
        net = _network(weights, traits, *settings)
        return cls(net, features.slots, traits, work + option * survey.branching)

    @classmethod
    def load(cls, arrays: Arrays) -> "Model":
        traits = Traits.load(arrays)
        net = _network(arrays["weights"], traits, *(arrays[name].item() for name in SETTINGS))
        return cls(net, arrays["slots"], traits, float(arrays["move_work"]))

    def widened(self, features: int) -> "Model":
        """With more features after the last, which make no difference until they are learnt."""
        arrays = self.arrays()
        places = [int(arrays["outputs"])] * features
        arrays["weights"] = np.insert(arrays["weights"], places, 0, axis=0)
        return Model.load(arrays | {"outputs": arrays["outputs"] + features})

    def arrays(self) -> dict[str, np.ndarray]:
        arrays = {name: np.asarray(self.net.records[name][0]) for name in SETTINGS}
        arrays |= {"weights": self.net.weights, "slots": self.slots}
        return arrays | {"move_work": np.asarray(self.move_work)} | self.traits.arrays()


def _network(
    weights: np.ndarray, traits: Traits, outputs: int, parts: int, tries_moves: bool, spread: float
) -> Network:
    aligned = vectors(len(weights))
    aligned[:] = weights
    flags = traits.is_scored, traits.is_shared, tries_moves
    return Network(aligned, outputs, parts, *flags, traits.margin_unit, spread)
