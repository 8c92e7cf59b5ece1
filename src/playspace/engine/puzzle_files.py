"""Split a file into its puzzles."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from ..errors import InputError, located
from .puzzle import Puzzle

# Rows or layers joined on one line, a game ID, a URL, or a line of `generate --json`.
WHOLE_PUZZLE = re.compile(r"[/:]|\S\s*\|\s*\S")


class Entry(NamedTuple):
    place: str  # The file and the first line, for messages.
    text: str


def read_puzzles(puzzle: Puzzle, text: str, name: str) -> list[Entry]:
    """Every puzzle of a file in normal form, or an error for the first that is faulty."""
    entries = []
    for line, block in _blocks(text):
        place = f"{name}, line {line}"
        with located(place):
            entries.append(Entry(place, puzzle.normal(_unwrapped(block))))
    if not entries:
        raise InputError(f"{name} is empty: it holds no puzzle")
    return entries


def _blocks(text: str) -> Iterator[tuple[int, str]]:
    """A grid is a block of lines, and blank lines separate blocks."""
    block: list[str] = []
    for number, line in enumerate([*text.split("\n"), ""], 1):
        alone = WHOLE_PUZZLE.search(line)
        if block and (alone or not line.strip()):
            yield number - len(block), "\n".join(block)
            block = []
        if alone:
            yield number, line.strip()
        elif line.strip():
            block.append(line)


def _unwrapped(block: str) -> str:
    if not block.startswith("{"):
        return block
    try:
        return str(json.loads(block)["challenge"])
    except (ValueError, KeyError, RecursionError):
        raise InputError('expected JSON such as {"challenge": "..."}') from None
