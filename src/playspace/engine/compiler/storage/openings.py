"""What a puzzle's `parse` puts in State. It runs as Python, so its types come from examples."""

from collections import deque
from collections.abc import Iterator
from typing import Any

from ...design import Design
from ...language.ordering import attributes
from ...puzzles.puzzle import Puzzle, is_puzzle

SAMPLES, SEED = 8, 0
DEEPEST = 40  # Steps and types. Nothing deeper compiles.
Part = tuple[str, ...]  # The way to it from State, and its type. A word is a type of its own.
Example = tuple[str, Any]  # A field, and a value of it.


def parsed_examples(design: Design) -> dict[Part, Example]:
    """For each sort of part that some sample challenges have, the first value that has it."""
    names = [name for name, each in design.game.state.items() if each.is_object]
    if not names or not is_puzzle(design.game):
        return {}
    examples: dict[Part, Example] = {}
    for s in map(design.parse, Puzzle(design).generate(SEED, range(SAMPLES))):
        for name in names:
            for part in _parts(getattr(s, name), (name,), set()):
                examples.setdefault(part, (name, getattr(s, name)))
    return examples


def _parts(value: Any, path: Part, seen: set[int]) -> Iterator[Part]:
    yield (path := (*path, repr(value) if isinstance(value, str) else type(value).__name__))
    if len(path) > DEEPEST or id(value) in seen or isinstance(value, str | int | float | None):
        return
    seen.add(id(value))
    if isinstance(value, dict):
        inner = [*(("key", x) for x in value), *(("value", x) for x in value.values())]
    elif isinstance(value, tuple):
        inner = [(f"{place} of {len(value)}", x) for place, x in enumerate(value)]
    elif isinstance(value, list | deque | set | frozenset):
        inner = [("item", x) for x in value]
    else:
        inner = [*attributes(value).items()]
    for step, item in inner:
        yield from _parts(item, (*path, step), seen)
