"""A game's own drawing: less what a seat cannot see, and with any grid in it as a board."""

import re
from collections.abc import Callable, Sequence
from itertools import groupby, pairwise
from typing import Any

WORD = re.compile(r"\w+(?:[.']\w+)*|\s+|.")
RULING = re.compile(r"[-+=_|\s]*[+=]+[-+=_|\s]*|\s*-{3,}\s*")  # A line that only parts rows.
LEAST_SIDE, WIDEST_CELL = 3, 2
EMPTY_SIGNS = ("", ".", "·", "_", "-")  # The first that a board has is its empty cell.
UNKNOWN = "?"


def common_text(texts: Sequence[str]) -> str:
    """What drawings of several redeals agree on, with a question mark wherever they do not."""
    drawings = [text.split("\n") for text in dict.fromkeys(texts)]
    return "\n".join(_common(drawings, _common_line))


def _common_line(lines: Sequence[str]) -> str:
    words = [WORD.findall(line) for line in dict.fromkeys(lines)]
    line = "".join(_common(words, _common_word))
    return line if "(" in line else line.replace(f"{UNKNOWN})", UNKNOWN)


def _common_word(words: Sequence[str]) -> str:
    return words[0] if len({*words}) == 1 else UNKNOWN


def _common(versions: list[list[str]], merge: Callable[[Sequence[str]], str]) -> list[str]:
    """Piece by piece if they have as many pieces, and else only their common start and end."""
    if len({*map(len, versions)}) == 1:
        return [*map(merge, zip(*versions, strict=True))]
    start = _agreed(versions)
    end = _agreed([each[len(start) :][::-1] for each in versions])[::-1]
    return [*start, UNKNOWN, *end]


def _agreed(versions: list[list[str]]) -> list[str]:
    agreed = []
    for pieces in zip(*versions, strict=False):
        if len({*pieces}) > 1:
            break
        agreed.append(pieces[0])
    return agreed


def drawing_parts(text: str) -> list[dict[str, Any]]:
    """The text, or its largest grid of signs as a board between the text above and below it."""
    lines = text.split("\n")
    rows = {i: _signs(line) for i, line in enumerate(lines) if not RULING.fullmatch(line)}
    runs = [[*run] for width, run in groupby(rows, lambda i: len(rows[i])) if width >= LEAST_SIDE]
    run = max(runs, key=lambda run: len(run) * len(rows[run[0]]), default=[])
    indents = {len(lines[i]) - len(lines[i].lstrip()) for i in run}
    is_slanted, heads = len(indents) > 2, {rows[i][0] for i in run}
    is_table = len(heads) == len(run) and all(re.fullmatch("[A-Za-z]{2}", x) for x in heads)
    if len(run) < LEAST_SIDE or is_slanted or (is_table and re.search(r"\d", lines[run[0]])):
        return _text(lines)
    board, first, last = _board([rows[i] for i in run]), run[0], run[-1]
    if _are_labels(heading := rows.get(first - 1, [])) and len(heading) == board["columns"]:
        board, first = board | {"across": heading}, first - 1
    return [*_text(lines[:first]), board, *_text(lines[last + 1 :])]


def _text(lines: list[str]) -> list[dict[str, Any]]:
    has_words = any(line.strip() and not RULING.fullmatch(line) for line in lines)
    return [{"type": "text", "text": "\n".join(lines).strip("\n")}] if has_words else []


def _signs(line: str) -> list[str]:
    """The cells of a line, if it could be a row of a board."""
    if "|" in line:
        inner = line.lstrip().removeprefix("|")[:-1] if line.endswith("|") else line
        signs = [sign.strip() for sign in inner.split("|")]
    else:
        signs = line.split() if re.search("[ :]", line.strip()) else [*line.strip()]
    return signs if all(len(sign) <= WIDEST_CELL for sign in signs) else []


def _board(rows: list[list[str]]) -> dict[str, Any]:
    labels: dict[str, list[str]] = {}
    if _are_labels(rows[0]) and not _are_labels(rows[1]):
        labels["across"], rows = rows[0], rows[1:]
    elif _are_labels(rows[-1]) and not _are_labels(rows[-2]):
        labels["across"], rows = rows[-1], rows[:-1]
    elif _are_labels([row[0] for row in rows]):
        labels["down"], rows = [row[0] for row in rows], [row[1:] for row in rows]
    signs = [sign for row in rows for sign in row]
    empty = next((sign for sign in EMPTY_SIGNS if sign in signs), "")
    cells = ["" if sign == empty else sign for sign in signs]
    return {"type": "board", "label": "", "columns": len(rows[0]), "cells": cells, **labels}


def _are_labels(signs: list[str]) -> bool:
    """Numbers or letters that count up or down, from or to the first."""
    if len(signs) < LEAST_SIDE or not {signs[0].lower(), signs[-1].lower()} & {"0", "1", "a"}:
        return False
    if not all(sign.isdecimal() or len(sign) == 1 for sign in signs):
        return False
    values = [int(sign) if sign.isdecimal() else ord(sign) for sign in signs]
    return {after - before for before, after in pairwise(values)} in ({1}, {-1})
