"""Notice a hand or a deck that the author may have meant to hide, or has hidden unsoundly."""

import dataclasses
import re
from collections.abc import Iterator
from typing import Any

from ...errors import InputError
from ..design import Design
from ..language.chance import Chance
from ..language.fields import OBJECT, Field, mark_on
from ..language.ordering import are_alike, attributes
from ..language.secrets.hidden import Place
from ..language.state import BaseState
from ..puzzles.puzzle import is_puzzle
from .guessed_pools import doubts_about_pools, opening, placed

DEALS = 8
HELD = re.compile(r"(^|_|\.)(hands?|racks?|roles?|holes?|hidden|secrets?)($|_)")


class _ShuffleLog(Chance):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.shuffled: list[Any] = []

    def shuffle(self, xs: Any) -> None:
        super().shuffle(xs)
        self.shuffled.append(xs)


def exposed(design: Design) -> list[str]:
    """A sentence for each thing that agents may see by mistake. A puzzle has none."""
    if is_puzzle(design.game):
        return []
    logs = [*map(_ShuffleLog, range(DEALS))]
    states = [opening(design, rng) for rng in logs]
    _require_known_places(design, states[0])
    found = doubts_about_pools(design)
    for place in _open_places(design):
        values, shuffled = [place.values(s) for s in states], logs[0].shuffled
        is_dealt = not all(are_alike(value, values[0]) for value in values)
        is_shuffled = any(x is y for x in shuffled for y in _lists_in(values[0]))
        if advice := _advice(place, is_dealt, is_shuffled):
            sentence = f"{advice}, or public(...) if that is meant"
            found.append(placed(design, place, sentence))
    return found


def _open_places(design: Design) -> Iterator[Place]:
    for name, field in design.game.state.items():
        if field.hidden or field.is_public:
            continue
        if not dataclasses.is_dataclass(field.fill):
            yield Place(name, (), field.seated, field)
            continue
        for each in dataclasses.fields(field.fill):
            if not mark_on(each):
                inner = Field(OBJECT, getattr(field.fill, each.name, None))
                yield Place(name, (each.name,), field.seated, inner)


def _lists_in(value: Any) -> Iterator[Any]:
    if type(value) in (list, dict):
        yield value
        for each in value.values() if type(value) is dict else value:
            yield from _lists_in(each)


def _advice(place: Place, is_dealt: bool, is_shuffled: bool) -> str:
    name = place.label
    if place.is_pile and is_shuffled and is_dealt:
        return f"{name} is shuffled, but every agent sees its order; declare it secret(...)"
    is_list = place.field.grows or isinstance(place.field.fill, list)
    is_held = HELD.search(name) and (place.seated or is_list)
    if is_dealt and (is_held or (place.seated and is_list)):
        return f"{name} is dealt at random, but every agent sees all of it; declare it private(...)"
    return ""


def _require_known_places(design: Design, s: BaseState) -> None:
    """A record's own marks count only where State starts with such a record."""
    known = {place.name for place in design.game.places}
    for name, value in vars(s).items():
        if name not in known and (record := _marked_record(value, set())):
            holder = type(record).__name__
            sentence = f"{name} holds a {holder}, which hides something, so declare it as"
            place = Place(name, (), False, design.game.state[name])
            raise InputError(placed(design, place, f"{sentence} per_player({holder}())"))


def _marked_record(value: Any, seen: set[int]) -> Any:
    if id(value) in seen:
        return None
    seen.add(id(value))
    if dataclasses.is_dataclass(value):
        if any(getattr(mark_on(each), "hidden", "") for each in dataclasses.fields(value)):
            return value
        value = attributes(value)
    inner = value.values() if type(value) is dict else value if type(value) is list else ()
    return next(filter(None, (_marked_record(each, seen) for each in inner)), None)
