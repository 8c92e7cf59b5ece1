"""Split a file into its puzzles."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from ...errors import InputError, located
from .puzzle import Puzzle

SAVED = re.compile(r"pzprv3[\d.]*")  # The first line of a file from puzz.link.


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
    """A grid is a block of lines, and blank lines separate blocks. So do `begin` and `end`."""
    block: list[str] = []
    lines = enumerate([*text.split("\n"), ""], 1)
    for number, line in lines:
        begins, alone = _word(line) == "begin", _is_whole_puzzle(line)
        is_saved = bool(SAVED.fullmatch(line.strip()))
        if block and SAVED.fullmatch(block[0].strip()):
            alone = False  # Such a file ends with notes and its history, which hold anything.
        if block and (begins or alone or is_saved or not line.strip()):
            yield number - len(block), "\n".join(block)
            block = []
        if begins:
            yield number, "\n".join([line, *_up_to_end(lines)])
        elif alone:
            yield number, line.strip()
        elif line.strip():
            block.append(line)


def _is_whole_puzzle(line: str) -> bool:
    """Rows or layers joined on one line, a game ID, a URL, or a line of `generate --json`."""
    return "/" in line or ":" in line or "|" in line.strip()[1:-1]


def _up_to_end(lines: Iterator[tuple[int, str]]) -> Iterator[str]:
    for _, line in lines:
        yield line
        if _word(line) == "end":
            return


def _word(line: str) -> str:
    return line.strip().strip("[]").lower()


def _unwrapped(block: str) -> str:
    if not block.startswith("{"):
        return block
    try:
        return str(json.loads(block)["challenge"])
    except (ValueError, KeyError, RecursionError):
        raise InputError('expected JSON such as {"challenge": "..."}') from None
