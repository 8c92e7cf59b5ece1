"""Read the columns that a formula needs from a CSV, Excel or Parquet file."""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ...errors import InputError, located
from ...inputs.columns import LARGEST_NUMBER, Column, text_of
from ...inputs.reading import best_sheet
from ...inputs.sheets import column_called
from .fitting import Counts
from .formulas import NAME, Formula


def read_counts(
    path: Path, text: str, exposure: str | None, cluster: str | None
) -> tuple[Counts, list[str]]:
    """The rows that have every value, and any warnings."""
    wanted = [name.strip("` ") for name in re.findall(NAME, text)]
    sheet = best_sheet(path, wanted, any_size=True)
    with located(str(path)):
        formula = Formula.parse(text, [*sheet.headings])
        exposure, cluster = (
            name and column_called(name, [*sheet.headings]) for name in (exposure, cluster)
        )
    needed = [*formula.predictors, formula.response, *filter(None, (exposure, cluster))]
    columns = {name: sheet.column(name, may_lack=True) for name in needed}
    rows = {name: _predictor(columns[name], name in formula.factors) for name in formula.predictors}
    y = rows[formula.response] = _numbers(columns[formula.response])
    is_count = ~((y < 0) | (y % 1 > 0))
    _require(columns[formula.response], is_count, "must be a count: 0, 1, 2 and so on")
    extras = {"cluster": _factor(columns[cluster])} if cluster else {}
    if exposure:
        extras["exposure"] = _numbers(columns[exposure])
        is_positive = ~(extras["exposure"] <= 0)
        _require(columns[exposure], is_positive, "is an exposure, so it must be above 0")
    whole = np.logical_and.reduce([each.notna() for each in (*rows.values(), *extras.values())])
    if not np.any(whole):
        raise InputError(f"{path} has no row with every value that the model needs")
    left, notes = np.flatnonzero(~whole), [*sheet.warnings]
    if len(left):
        notes += [
            f"rows left out for a missing value: {len(left)}, the first at {sheet.place(left[0])}"
        ]
    for name in (name for name in formula.predictors if rows[name].dtype == "category"):
        notes += _lookalikes(columns[name], rows[name])
    sizes, clusters = (extras[k][whole] if k in extras else None for k in ("exposure", "cluster"))
    return Counts(
        formula,
        pd.DataFrame(rows)[whole].reset_index(drop=True),
        None if sizes is None else sizes.to_numpy(),
        None if clusters is None else clusters.cat.codes.to_numpy(),
    ), notes


def _words(column: Column) -> np.ndarray:
    """Which rows hold neither numbers nor marks of a missing one."""
    return (~column.is_missing & (~column.is_number | column.is_label))[column.codes]


def _numbers(column: Column, advice: str = "") -> pd.Series:
    numbers = column.numbers()
    is_sound = (np.isfinite(numbers) & (not column.is_label)) | column.is_missing
    _require(column, is_sound[column.codes], f"must be a number{advice}")
    return pd.Series(numbers[column.codes])


def _predictor(column: Column, is_factor: bool) -> pd.Series:
    """A slip among numbers is an error: R would make a factor of them all in silence."""
    if is_factor or _words(column).sum() >= column.is_number[column.codes].sum():
        return _factor(column)
    return _numbers(column, f", or else write C({column.heading})")


def _factor(column: Column) -> pd.Series:
    """Levels rise if they are numbers, and are otherwise in alphabetical order."""
    if not _words(column).any():
        numbers = pd.Series(column.numbers()[column.codes])
        is_read = (numbers.notna() | column.is_missing[column.codes]).all()
        if is_read and numbers.abs().max() < LARGEST_NUMBER:  # Long ids lose digits as numbers.
            levels = numbers.astype("category")
            return levels.cat.rename_categories(lambda number: text_of(float(number)))
    found = sorted({*column.texts} - {""}, key=lambda text: (text.lower(), text.swapcase()))
    texts = pd.Series([text or None for text in column.values(str)], dtype=str)
    return texts.astype(pd.CategoricalDtype(column.levels or found))


def _lookalikes(column: Column, factor: pd.Series) -> Iterator[str]:
    """Levels that may have been meant as one, and spellings that may have been meant as two."""
    name, texts = column.heading, pd.Series(column.values(str), dtype=object)
    spellings: dict[str, str] = {}
    plains: dict[str, str] = {}
    for text, level in sorted(set(zip(texts[factor.notna()], factor.dropna(), strict=True))):
        plain = unicodedata.normalize("NFKC", level).casefold().rstrip(". ")
        if spellings.setdefault(level, text) != text:
            yield f"{name} has both {spellings[level]} and {text}, which count as one level"
        elif plains.setdefault(plain, level) != level:
            yield f"{name} has both {plains[plain]!r} and {level!r}, which count as two levels"


def _require(column: Column, is_sound: Any, demand: str) -> None:
    if not is_sound.all():
        row = int(np.flatnonzero(~is_sound)[0])
        cell = column.texts[column.codes[row]]
        raise InputError(f"{column.place(row)}: {column.heading} is {cell!r}, but {demand}")
