"""Tell a row of totals from a card that is only called `Total War`."""

import re
from dataclasses import replace

import numpy as np

from .cells import BLANK, Cells
from .columns import number_of
from .sheets import Sheet

SUM = r"(grand |sub-? ?)?(totals?|sum|summe|gesamt|somme|suma|totale|totaal)"
MEAN = re.compile(r"(average|mean|avg):?", re.I)
IS_TOTAL = re.compile(rf"{SUM}:?|{MEAN.pattern}", re.I)
HAS_TOTAL = re.compile(rf"\b{SUM}\b|^{MEAN.pattern}$", re.I)


def without_totals(sheet: Sheet, body: Cells) -> Sheet:
    """A total adds up all the rows above it, or those since the last total."""
    if not (labels := _labels(body)):
        return sheet
    totals = np.zeros(len(body.lines), bool)
    for mark in ".,":
        numbers = np.array([number_of(cell, mark) or 0 for cell in body.distinct], float)
        totals[_totals(body, np.nan_to_num(numbers, posinf=0, neginf=0), labels)] = True
    last = len(totals) - 1
    if IS_TOTAL.fullmatch(labels.get(last, "")) and not totals[last]:
        doubt = f"{labels[last]} adds up no column, so it is read as any other row"
        sheet = replace(sheet, warnings=[*sheet.warnings, f"{body.place(last)}: {doubt}"])
    return sheet.without(totals, "a row of totals is left out")


def _labels(body: Cells) -> dict[int, str]:
    """The rows that are called totals, and a last row that alone starts with a blank."""
    starts = (body.codes != BLANK).argmax(axis=1)
    firsts = body.codes[np.arange(len(starts)), starts]
    called = [code for code in np.unique(firsts) if HAS_TOTAL.search(str(body.distinct[code]))]
    rows = np.flatnonzero(np.isin(firsts, called)).tolist()
    labels = {row: str(body.distinct[firsts[row]]) for row in rows}
    if len(starts) > 3 and starts[-1] > starts[:-1].max():
        labels.setdefault(len(starts) - 1, "")
    return labels


def _totals(body: Cells, numbers: np.ndarray, labels: dict[int, str]) -> list[int]:
    totals, start, width = list[int](), 0, body.codes.shape[1]
    whole, part, since = np.zeros(width), np.zeros(width), 0  # The last two from the last total.
    for row, label in labels.items():
        added, own = numbers[body.codes[start:row]].sum(axis=0), numbers[body.codes[row]]
        whole, part, start = whole + added, part + added, row
        is_last = row == len(body.lines) - 1
        spans = (whole, row - len(totals)), (part, row - since)
        if any(_adds_up(label, own, sums, count, is_last) for sums, count in spans):
            totals.append(row)
            part, since, start = np.zeros(width), row + 1, row + 1
    return totals


def _adds_up(label: str, own: np.ndarray, sums: np.ndarray, rows: int, is_last: bool) -> bool:
    """One column is enough under a plain `Total`. Under any other name, most must agree."""
    if MEAN.fullmatch(label):
        return bool(np.any((own != 0) & np.isclose(own, sums / max(rows, 1), rtol=0.05)))
    agreeing = np.count_nonzero((own != 0) & np.isclose(own, sums, rtol=1e-3))
    if IS_TOTAL.fullmatch(label):
        return bool(agreeing)
    return bool(rows > 1 and 2 * agreeing > np.count_nonzero(own) and (agreeing > 1 or is_last))
