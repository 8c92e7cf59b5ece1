"""The words as a DAWG: a trie in which equal endings are shared.

A node is one number: a bit for each letter that can follow, a bit if a word ends there, and above
those the place of its first edge. Each edge also counts the words that it passes over, so a walk
from the root adds up to the word's number in alphabetical order.
"""

import hashlib
import inspect
import uuid
import warnings
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from playspace import Advice, Bits
from playspace.data_files import cache_folder, read_cells

from . import word_lists

IS_WORD = 1 << 26
DEAD = 0  # The node of letters that start no word.


def follow(game: Any, node: int, word: int, letter: int) -> tuple[int, int]:
    """The next node and word number, for a letter that the node has."""
    edge = (node >> 32) + Bits(node & (1 << letter) - 1).bit_count()
    return game.nodes[edge], word + game.passed[edge]


def length(game: Any, word: int) -> int:
    return game.starts[word + 1] - game.starts[word]


def letter_of(game: Any, word: int, place: int) -> int:
    return game.letters[game.starts[word] + place]


def lexicon(words: str, vocabulary: str) -> dict[str, Any]:
    """The tables that the functions above read. They are built once, and kept on disk."""
    reader = sorted(Path(inspect.getfile(read_cells)).parent.rglob("*.py"))
    code = [file.read_bytes() for file in (Path(word_lists.__file__), *reader)]
    key = hashlib.sha256(repr(vocabulary).encode())
    for part in (*code, Path(__file__).read_bytes(), word_lists.identity(words)):
        key.update(hashlib.sha256(part).digest())
    path = cache_folder() / f"words-{key.hexdigest()[:32]}.npz"
    tables = _kept(path) or _keep(path, words, vocabulary)
    for warning in tables.pop("warnings"):
        warnings.warn(str(warning), Advice, 1)
    return tables


def _kept(path: Path) -> dict[str, Any]:
    with suppress(OSError, ValueError, EOFError, BadZipFile), np.load(path) as kept:
        return dict(kept)
    return {}


def _keep(path: Path, words: str, vocabulary: str) -> dict[str, Any]:
    """What reading the list warns of is kept too, so that every run says it."""
    with warnings.catch_warnings(record=True, action="always", category=Advice) as caught:
        tables = built(word_lists.vocabulary_of(words, vocabulary))
    tables["warnings"] = np.array([str(x.message) for x in caught if x.category is Advice], str)
    with suppress(OSError):
        _save(path, tables)
    return tables


def _save(path: Path, tables: dict[str, Any]) -> None:
    """By way of a draft, so that no other process reads half a file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid.uuid4().hex}.npz")
    try:
        np.savez(draft, **tables)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def built(words: list[str]) -> dict[str, Any]:
    words, nodes, passed = sorted(words), list[int](), list[int]()
    known: dict[tuple[int, ...], int] = {}

    def node_of(endings: list[str]) -> int:
        bits, children, before = 0, [], []
        count = 0
        for first, group in groupby(endings, lambda ending: ending[:1]):
            rests = [ending[1:] for ending in group]
            bits |= 1 << ord(first) - ord("A") if first else IS_WORD
            if first:
                children.append(node_of(rests))
                before.append(count)
            count += len(rests)
        if (key := (bits, *children)) not in known:
            known[key] = len(nodes) << 32 | bits
            nodes.extend(children)
            passed.extend(before)
        return known[key]

    root = node_of(words)
    return {
        "root": np.array(root),
        "nodes": np.array(nodes, np.int64),
        "passed": np.array(passed, np.int32),
        "letters": np.frombuffer("".join(words).encode(), np.int8) - ord("A"),
        "starts": np.cumsum([0, *map(len, words)], dtype=np.int32),
    }
