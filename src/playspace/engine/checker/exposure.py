"""Notice a hand or a deck that the author may have meant to hide."""

import re
from typing import Any

from ..design import Design
from ..language.chance import Chance
from ..language.fields import Field
from ..loading.reach import field_place
from ..play.turns import begin
from ..puzzles.puzzle import is_puzzle

DEALS = 8
HELD = re.compile(r"(^|_)(hands?|racks?|roles?|holes?|hidden|secrets?)($|_)")


class _ShuffleLog(Chance):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.shuffled: list[Any] = []

    def shuffle(self, xs: Any) -> None:
        super().shuffle(xs)
        self.shuffled.append(xs)


def exposed(design: Design) -> list[str]:
    """A sentence for each public field that `start` deals or shuffles. A puzzle has none."""
    if is_puzzle(design.game):
        return []
    openings = [(design.blank(), _ShuffleLog(seed)) for seed in range(DEALS)]
    for s, rng in openings:
        begin(design.rules, s, rng)
    found = []
    for name, field in design.game.state.items():
        if field.hidden or field.is_public or not field.shape:
            continue
        values, shuffled = [vars(s)[name] for s, _ in openings], openings[0][1].shuffled
        is_dealt = any(value != values[0] for value in values)
        is_shuffled = any(x is y for x in shuffled for y in (values[0], *values[0]))
        if advice := _advice(name, field, is_dealt, is_shuffled):
            sentence = f"{advice}, or public(...) if that is meant"
            place = field_place(design.game.rules, name)
            found.append(f"{place}: {sentence}" if place else sentence)
    return found


def _advice(name: str, field: Field, is_dealt: bool, is_shuffled: bool) -> str:
    if field.grows and is_shuffled and is_dealt:
        return f"{name} is shuffled, but every agent sees its order; declare it secret(...)"
    if field.seated and is_dealt and (field.grows or HELD.search(name)):
        return f"{name} is dealt at random, but every agent sees all of it; declare it private(...)"
    return ""
