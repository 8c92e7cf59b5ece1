"""What a player knows of the hidden parts of a state, which is whatever redeals agree on."""

from enum import IntEnum
from typing import Any

import numpy as np

from ...engine.compiler.chance import SharedChance
from ...engine.compiler.kernels import kernel
from ...engine.language.fields import BITS, Field
from ..training.survey import Survey
from .encoding import MOST_ITEMS

SAMPLES, REDEALS = 300, 20
KNOWN_VARIANCE = 0.5  # The share of the variance in a part's contents that a viewer must know.
KNOWN_PLACES = 0.02  # Or the share of positions in which they know one place for certain.


class Knowledge(IntEnum):
    NOTHING = 0
    CONTENTS = 1  # As of one's own deck.
    PLACES = 2  # As after a peek.


def knowledge_of(survey: Survey) -> dict[tuple[str, bool], Knowledge]:
    """By a hidden field's name, and whether the part is another player's."""
    hidden = [each for each in survey.game.columns if each.field.hidden and not each.pile]
    parts = [(column, is_others) for column in hidden for is_others in (False, True)]
    if not survey.design.game.has_own_redeal or not survey.sampled:
        return {(each.name, x): _by_default(each.field, x) for each, x in parts}
    count = min(SAMPLES, survey.sampled)
    deal, views = survey.game.positions(count), {part: list[Any]() for part in parts}
    movers = survey.samples.records["player"][:count]
    for seed in range(REDEALS):
        with survey.game.blamed():
            _deal_again(survey.game, survey.samples, deal, count, SharedChance(seed))
        summaries = survey.summaries(deal, count)
        for column, is_others in parts:
            values, seats = (
                column.values(summaries, survey.players),
                (movers + is_others) % survey.players,
            )
            views[column, is_others].append(_part(values, column.field, seats))
    return {(each.name, x): _knowledge(np.array(views[each, x]), each.field) for each, x in parts}


def _by_default(field: Field, is_others: bool) -> Knowledge:
    """One knows what is in a deck that is shuffled by itself, and in one's own."""
    return Knowledge(not field.pool or (field.own and not is_others))


def _part(column: np.ndarray, field: Field, seats: np.ndarray) -> np.ndarray:
    """A row of numbers for each position: that of the given seat."""
    rows = np.arange(len(column))
    if field.seated:
        column = column[rows, seats]
    if field.kind.startswith(BITS):
        column = np.unpackbits(np.ascontiguousarray(column).view(np.uint8))
    return np.nan_to_num(column.reshape(len(rows), -1).astype(np.float32))


def _knowledge(views: np.ndarray, field: Field) -> Knowledge:
    """`views` is by redeal, position and place."""
    is_held = np.ones(views.shape[1:], bool)
    if field.grows:
        is_held, views = np.arange(field.shape[-1]) < views[0, :, :1], views[:, :, 1:]
    if not is_held.any():
        return Knowledge.NOTHING
    kinds, counts = np.unique(views[0][is_held], return_counts=True)
    is_unusual = views[0] != kinds[counts.argmax()]  # The commonest value can recur by chance.
    is_certain = is_held & is_unusual & (views == views[0]).all(axis=0)
    if is_certain.any(axis=1).mean() > KNOWN_PLACES:
        return Knowledge.PLACES
    one, other = (_bags(view, is_held) if field.grows else view for view in views[:2])
    one, other = one - one.mean(axis=0), other - other.mean(axis=0)
    return Knowledge(bool((one * other).sum() > KNOWN_VARIANCE * (one * one).sum()))


def _bags(piles: np.ndarray, is_held: np.ndarray) -> np.ndarray:
    """The copies of each item."""
    bags = np.zeros((len(piles), MOST_ITEMS))
    np.add.at(bags, (np.nonzero(is_held)[0], piles[is_held].astype(np.int64) % MOST_ITEMS), 1)
    return bags


@kernel
def _deal_again(game: Any, samples: Any, deals: Any, count: int, rng: Any) -> None:
    for index in range(count):
        s = game.nth(samples, index)
        game.imagine(game.nth(deals, index), s, s.player, rng)
