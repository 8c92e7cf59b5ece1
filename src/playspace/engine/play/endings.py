"""How a game ended, as its rewards tell."""

import numpy as np


def endings_of(over: np.ndarray, rewards: np.ndarray) -> np.ndarray:
    """The `ending` of each game, given a row of rewards for each.

    A draw is what `tie` gives. Players who share any other reward above 0 have won that much.
    """
    is_lost = (rewards == 0).all(axis=1)
    is_drawn = (rewards == 1 / max(2, rewards.shape[1])).all(axis=1)
    return np.select([~over, is_lost, is_drawn], ["unfinished", "loss", "draw"], "win")
