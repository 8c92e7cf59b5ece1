"""Tell a row of totals from a card that is only called `Total War`."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from .cells import BLANK, Cells
from .columns import is_number, number_of
from .sheets import Sheet

TOTAL = r"(grand |sub-? ?)?(totals?|summe|gesamt|somme|suma|totale|totaal)"
MEAN = re.compile(r"(average|mean|avg)\b.*", re.I)
IS_TOTAL = re.compile(rf"{TOTAL}:?", re.I)
HAS_TOTAL = re.compile(rf"\b({TOTAL}|sum|deck)\b|^{MEAN.pattern}$", re.I)


def without_totals(sheet: Sheet, body: Cells, keep: Sequence[str]) -> Sheet:
    """A total adds up all the rows above it, those since the last total, or all below."""
    if not (labels := {row: label for row, label in _labels(body).items() if label not in keep}):
        return sheet
    totals = np.zeros(len(body.lines), bool)
    for mark in ".,":
        numbers = np.array([number_of(cell, mark) or 0 for cell in body.distinct], float)
        totals[_totals(body, np.nan_to_num(numbers, posinf=0, neginf=0), labels)] = True
    doubts = [
        f"{body.place(row)}: {label} adds up no column, so it is read as any other row"
        for row, label in labels.items()
        if IS_TOTAL.fullmatch(label) and not totals[row]
    ]
    sheet = replace(sheet, warnings=[*sheet.warnings, *doubts[:1]])
    label = next((label for row, label in labels.items() if totals[row]), "")
    advice = f"if it is a card, give read_rows keep=[{label!r}]"
    is_plain = not label or IS_TOTAL.fullmatch(label)
    return sheet.without(totals, "a row of totals is left out", "" if is_plain else advice)


def _labels(body: Cells) -> dict[int, str]:
    """The rows that are called totals, and a last row of numbers that alone starts with a blank."""
    starts = (body.codes != BLANK).argmax(axis=1)
    firsts = body.codes[np.arange(len(starts)), starts]
    called = [code for code in np.unique(firsts) if HAS_TOTAL.search(str(body.distinct[code]))]
    rows = np.flatnonzero(np.isin(firsts, called)).tolist()
    labels = {row: str(body.distinct[firsts[row]]) for row in rows}
    is_indented = len(starts) > 1 and starts[-1] > starts[:-1].max()
    if is_indented and all(map(is_number, filter(None, body.row(-1)))):
        labels[len(starts) - 1] = ""
    return labels


def _totals(body: Cells, numbers: np.ndarray, labels: dict[int, str]) -> list[int]:
    totals, start, width = list[int](), 0, body.codes.shape[1]
    whole, part, since = np.zeros(width), np.zeros(width), 0  # The last two from the last total.
    for row, label in labels.items():
        added, own = numbers[body.codes[start:row]].sum(axis=0), numbers[body.codes[row]]
        whole, part, start = whole + added, part + added, row
        spans = [(whole, row - len(totals)), (part, row - since)]
        if row == 0:
            spans = [(numbers[body.codes[1:]].sum(axis=0), len(body.lines) - 1)]
        is_last = all(below in labels for below in range(row, len(body.lines)))
        if any(_adds_up(label, own, sums, count, is_last) for sums, count in spans):
            totals.append(row)
            part, since, start = np.zeros(width), row + 1, row + 1
    return totals


def _adds_up(label: str, own: np.ndarray, sums: np.ndarray, rows: int, is_last: bool) -> bool:
    """One column is enough under a plain `Total`. Any other label may be a card's name."""
    scale, tolerance = (max(rows, 1), 0.05) if MEAN.fullmatch(label) else (1, 1e-3)
    agreeing = int(np.count_nonzero((own != 0) & np.isclose(own, sums / scale, rtol=tolerance)))
    if IS_TOTAL.fullmatch(label):
        return agreeing > 0
    is_most = 2 * agreeing > int(np.count_nonzero(own))
    return rows > 2 and is_most and (is_last or (agreeing > 1 and not MEAN.fullmatch(label)))
