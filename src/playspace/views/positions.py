"""A position as a page draws it, for one seat or with everything face up."""

from collections.abc import Callable, Iterable
from itertools import islice
from math import isfinite
from typing import Any, NamedTuple

from ..engine.design import Design
from ..engine.language.state import BaseState, copy_of
from ..engine.play.drawing import drawing_hook, own_fields
from .drawings import common_text, drawing_parts
from .parts import Part, has_cards, part_of
from .sight import Knowledge, redeals
from .trials import trying

REDEALS = (16, 32, 128, 512)  # It stops at the first count that finds nothing new.
HANDS = {"hand", "hands"}  # The names of piles that are played from, though all may see them.


class Reading(NamedTuple):
    """What a game's own methods say of one state."""

    drawing: str
    text: str  # By `format`, for board.js.
    scores: tuple[float | None, ...]


def position_of(design: Design, s: BaseState, seat: int | None = None) -> dict[str, Any]:
    """With no seat, nothing is hidden."""
    if seat is None or not design.game.hides:
        shown, reading = copy_of(s), _reader(design, s)(copy_of(s))
    else:
        shown, reading = _as_seen(design, s, seat)
    shared, seats = _fields(design, shown)
    return {
        "drawing": drawing_parts(reading.drawing),
        "text": reading.text or None,
        "shared": shared,
        "seats": seats,
        "scores": [*reading.scores],
        "has_cards": any(has_cards(part) for parts in (shared, *seats) for part in parts),
    }


def plain_settings(design: Design) -> dict[str, Any]:
    """The parameters that a board.js is given."""
    return {k: v for k, v in design.parameters.items() if isinstance(v, str | int | float)}


def has_board_text(design: Design) -> bool:
    """Can the game's board.js be given its positions?"""
    return bool(design.game.board_script) and hasattr(design.rules, "format")


def score_of(design: Design, s: BaseState, seat: int) -> float | None:
    """JSON has no infinity."""
    score = float(design.rules.score(s, seat))
    return score if isfinite(score) else None


def _as_seen(design: Design, s: BaseState, seat: int) -> tuple[BaseState, Reading]:
    """What many redeals agree on. The longer they go on finding differences, the more are made."""
    guesses = redeals(design, s, seat)
    guess = next(guesses)
    read, knowledge = _reader(design, guess), Knowledge(design, seat, guess)
    shown, readings, made, agreed = copy_of(guess), {read(guess): None}, 1, None
    for count in REDEALS if knowledge.open or any(*readings) else ():
        for guess in islice(guesses, count - made):
            knowledge.narrow(guess)
            readings[read(guess)] = None
        before, agreed, made = agreed, (_common(readings), [*knowledge.known]), count
        if agreed == before:
            break
    knowledge.unwipe(guess)
    with trying():
        readings[read(guess)] = None
    knowledge.conceal(shown)
    return shown, _common(readings)


def _common(readings: Iterable[Reading]) -> Reading:
    drawings, texts, scores = zip(*readings, strict=True)
    known_scores = tuple(map(_if_known, zip(*scores, strict=True)))
    return Reading(common_text(drawings), _if_known(texts), known_scores)


def _reader(design: Design, s: BaseState) -> Callable[[BaseState], Reading]:
    game, rules, draw = design.game, design.rules, drawing_hook(design, s)
    has_text = has_board_text(design)
    seats = range(design.players if game.is_scored else 0)
    return lambda s: Reading(
        draw(s) if draw else "",
        rules.format(s) if has_text else "",
        tuple(score_of(design, s, seat) for seat in seats),
    )


def _if_known(values: Iterable[Any]) -> Any:
    first, *others = dict.fromkeys(values)
    return None if others else first


def _fields(design: Design, s: BaseState) -> tuple[list[Part], list[list[Part]]]:
    """The parts that lie in the middle, and those of each seat."""
    shared: list[Part] = []
    seats: list[list[Part]] = [[] for _ in range(design.players)]
    for name in own_fields(design):
        value, first = getattr(s, name), getattr(design.blank_state, name)
        if not design.game.state[name].seated or not _is_by_seat(value, design):
            shared.append(part_of(name, value, first))
            continue
        for parts, own, own_first in zip(seats, value, first, strict=True):
            part = part_of(name, own, own_first)
            is_record = part["type"] == "group" and not isinstance(own, list | dict)
            parts += part["parts"] if is_record else [part]
    private = [x.label for x in design.game.places if x.field.hidden == "private"]
    hands = {label.rpartition(".")[2].replace("_", " ") for label in private} | HANDS
    for part in (part for parts in seats for part in parts if part["label"] in hands):
        part["is_hand"] = True
    return shared, seats


def _is_by_seat(value: Any, design: Design) -> bool:
    return isinstance(value, list | tuple) and len(value) == design.players
