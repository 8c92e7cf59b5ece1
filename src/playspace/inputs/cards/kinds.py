"""What a column of a card table holds: whole numbers, numbers, truth values or text."""

import re
from collections.abc import Sequence

import numpy as np

from ..columns import LARGEST_NUMBER, TRUTHS, Column

KINDS = {int: "whole numbers", float: "numbers", bool: "truth values", str: "text"}
DECIMAL_ADVICE = ', or give read_rows decimal="." or decimal=","'
MEASURE = re.compile(r"[+-]?\d[\d.,]* ?([^\W\d]+)")  # Such as `3 gold`.


def kind_of(columns: Sequence[Column], decimal: str) -> tuple[type, list[str]]:
    """Of a column that may run over several sheets, with a warning if text is a doubtful choice."""
    texts = {text.lower() for column in columns for text in column.texts} - {""}
    if texts - {"-"} and texts - {"-"} <= TRUTHS.keys() and texts != {"n"}:
        return bool, []
    words = [~column.is_number & ~column.is_missing for column in columns]
    numbers = sum(int(column.is_number[column.codes].sum()) for column in columns)
    if numbers and not any(each.any() for each in words):
        found = np.concatenate([column.numbers(decimal, DECIMAL_ADVICE) for column in columns])
        found = found[~np.isnan(found)]
        if np.any(np.abs(found) >= LARGEST_NUMBER) and all(x.isdigit() for x in texts):
            return str, []  # Long codes, whose digits a number would lose.
        return int if np.all(found == found.round()) else float, []
    odd = [(column, each) for column, each in zip(columns, words, strict=True) if each.any()]
    count = sum(int(each[column.codes].sum()) for column, each in odd)
    units = {found and found[1] for found in map(MEASURE.fullmatch, texts)}
    if numbers >= count > 0 or (count and "0" in texts) or (len(units) == 1 and None not in units):
        return str, [_doubt(*odd[0], "number")]
    if {"true", "false"} & texts and len(texts - TRUTHS.keys()) <= len(texts & TRUTHS.keys()):
        slips = [[text.lower() not in TRUTHS and text != "" for text in c.texts] for c in columns]
        found_in = next(pair for pair in zip(columns, slips, strict=True) if any(pair[1]))
        return str, [_doubt(*found_in, "truth value")]
    return str, []


def _doubt(column: Column, is_odd: Sequence[bool] | np.ndarray, noun: str) -> str:
    row, text = column.first(is_odd)
    return (
        f"{column.place(row)}: {text!r} is no {noun}, so all of {column.heading} is read as text; "
        f"write a {noun} there, or give read_rows types={{{column.heading!r}: str}}"
    )
