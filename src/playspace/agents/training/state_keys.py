"""Hash, pack and unpack the parts of a state that matter.

Raw bytes are no key: a pile keeps what was popped from it, and `turn`
differs between positions that are the same to play. So a state is read by *spans* of its record.
"""

import ast
from collections.abc import Iterator
from typing import Any

import numpy as np

from ...engine.compiler import Records, hot, nth
from ...engine.compiler.matches.simulator import Simulator
from ...engine.compiler.storage.columns import columns_of
from ...engine.compiler.values.addresses import set_word, word
from ...engine.game import Game
from ...engine.language.bits import Bits

# A span is `size` bytes from `start`. A pile's begins with its length, of `item` bytes.
SPAN = np.dtype([("start", "i8"), ("size", "i8"), ("item", "i8")])
END = (0, 0, 0)


def reads_turn(game: Game) -> bool:
    """Where the source is not at hand, it may."""
    nodes = (node for rule in game.source for node in ast.walk(rule.tree))
    return not game.source or any(getattr(node, "attr", "") == "turn" for node in nodes)


def state_spans(
    game: Simulator, with_turn: bool, with_choices: bool = False, viewer: int | None = None
) -> np.ndarray:
    """The whole state, or what a viewer plainly sees of its summary. Choices are this round's."""
    extras = ["turn"] if with_turn else []
    extras += ["_chosen"] if with_choices else []
    spans: list[tuple[int, int, int]] = []
    for start, size, item in _spans(game, extras, viewer):
        if spans and not item and not spans[-1][2] and sum(spans[-1]) == start:
            spans[-1] = (spans[-1][0], spans[-1][1] + size, 0)
        else:
            spans.append((start, size, item))
    return np.array([*spans, END], SPAN)


def spans_by_viewer(game: Simulator, with_turn: bool) -> tuple[Records, np.ndarray]:
    """The spans of every viewer in a row, and where each one's begin."""
    game.allow_summaries()
    spans = [state_spans(game, with_turn, viewer=seat) for seat in range(game.design.players)]
    return Records.of(np.concatenate(spans)), np.cumsum([0, *map(len, spans)])


def _spans(
    game: Simulator, extras: list[str], viewer: int | None
) -> Iterator[tuple[int, int, int]]:
    for column in columns_of(game.game.state, game.record) if viewer is None else game.columns:
        name, field, kind = column.name, column.field, column.kind
        if ((name.startswith("_") or name == "turn") and name not in extras) or column.pile:
            continue
        for seat in range(game.design.players if field.seated else 1):
            start = column.start + seat * column.stride
            is_own = field.hidden == "private" and seat == viewer
            if viewer is None or is_own or not field.hidden:
                yield start, kind.itemsize, kind.base.itemsize if field.grows else 0
            elif field.grows:
                yield start, kind.base.itemsize, 0


def most_words(spans: np.ndarray) -> int:
    """That `pack` can write."""
    return int((spans["size"] // 8 + 2).sum())


@hot
def mix(key: int, number: int) -> int:
    """A hash of a hash and one more number."""
    z = (Bits(key) ^ number) * 0x2545F4914F6CDD1D
    z = (z ^ z >> 32) * 0x5851F42D4C957F2D + 1
    return int(z ^ z >> 29)


@hot
def _end_of(span: Any, s: Any) -> int:
    if span.item == 0:
        return span.start + span.size
    length = Bits(word(s, span.start >> 3)) >> 8 * (span.start & 7) & (Bits(1) << 8 * span.item) - 1
    return span.start + (1 + int(length)) * span.item


@hot
def _mask(index: int, start: int, end: int) -> int:
    """The bytes of a word that lie from `start` to `end`."""
    below_end = (Bits(1) << 8 * (end - 8 * index)) - 1
    return int(below_end & ~Bits() << 8 * max(0, start - 8 * index))


@hot
def key_of(spans: Any, s: Any) -> int:
    key, span = 0, spans
    while span.size:
        end = _end_of(span, s)
        for index in range(span.start >> 3, end + 7 >> 3):
            key = mix(key, word(s, index) & _mask(index, span.start, end))
        span = nth(span, 1)
    return key


@hot
def pack(spans: Any, s: Any, words: Any, at: int) -> int:
    """Write a state into `words` from `at`, and give the place after it."""
    span = spans
    while span.size:
        for index in range(span.start >> 3, _end_of(span, s) + 7 >> 3):
            words[at] = word(s, index)
            at += 1
        span = nth(span, 1)
    return at


@hot
def unpack(spans: Any, s: Any, words: Any, at: int) -> None:
    """Undo `pack`. The bytes that share a word with a span come with it."""
    span = spans
    while span.size:
        set_word(s, span.start >> 3, words[at])  # It holds a pile's length.
        for index in range(span.start >> 3, _end_of(span, s) + 7 >> 3):
            set_word(s, index, words[at])
            at += 1
        span = nth(span, 1)
