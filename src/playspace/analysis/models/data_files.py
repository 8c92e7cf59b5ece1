"""Read the columns that a formula needs from a CSV, Excel or Parquet file."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from ...errors import InputError, located
from ...files import read_bytes
from ...inputs.cells import PARQUET
from ...inputs.sheets import MISSING, Sheet, column_called, read_sheet
from ...tables.reading import Tables
from .fitting import Counts
from .formulas import NAME, Formula


class Column(NamedTuple):
    texts: pd.Series
    numbers: pd.Series
    levels: Sequence[str] = ()  # If the file gives their order.


def read_counts(
    path: Path, text: str, exposure: str | None, cluster: str | None
) -> tuple[Counts, list[str]]:
    """The rows that have every value, and any warnings."""
    source = _source(path, text)
    with located(str(path)):
        formula = Formula.parse(text, source.names)
        exposure, cluster = (
            name and column_called(name, source.names) for name in (exposure, cluster)
        )
    rows = {name: _predictor(source, name, name in formula.factors) for name in formula.predictors}
    y = rows[formula.response] = _numbers(source, formula.response)
    _require(
        source, formula.response, ~((y < 0) | (y % 1 > 0)), "must be a count: 0, 1, 2 and so on"
    )
    extras = {"cluster": _factor(source.column(cluster))} if cluster else {}
    if exposure:
        extras["exposure"] = _numbers(source, exposure)
        _require(
            source, exposure, ~(extras["exposure"] <= 0), "is an exposure, so it must be above 0"
        )
    whole = np.logical_and.reduce([each.notna() for each in (*rows.values(), *extras.values())])
    if not np.any(whole):
        raise InputError(f"{path} has no row with every value that the model needs")
    left, notes = np.flatnonzero(~whole), []
    if len(left):
        notes = [
            f"rows left out for a missing value: {len(left)}, the first at {source.place(left[0])}"
        ]
    for name in (name for name in formula.predictors if rows[name].dtype == "category"):
        notes += _lookalikes(name, source.column(name).texts, rows[name])
    sizes, clusters = (extras[k][whole] if k in extras else None for k in ("exposure", "cluster"))
    return Counts(
        formula,
        pd.DataFrame(rows)[whole].reset_index(drop=True),
        None if sizes is None else sizes.to_numpy(),
        None if clusters is None else clusters.cat.codes.to_numpy(),
    ), notes


class _Sheet:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.names, self.place = sheet, list(sheet.columns), sheet.place

    def column(self, name: str) -> Column:
        texts, numbers = self.sheet.columns[name], self.sheet.numbers(name)
        return Column(pd.Series(texts, dtype=str), pd.Series(numbers, dtype=float))


class _Parquet:
    def __init__(self, path: Path) -> None:
        self.path, self.tables = path, Tables({"rows": [path]})
        self.names: list[str] = self.tables.schema("rows").names

    def place(self, row: int) -> str:
        return f"{self.path}, row {row + 1}"

    def column(self, name: str) -> Column:
        values = self.tables.arrow("rows", [name])[name]
        try:
            values.validate(full=True)  # Damaged text is no longer UTF-8.
            texts = values.cast(pa.string()).fill_null("").to_pandas()
        except pa.ArrowException:
            raise InputError(f"{self.path}: {name} holds neither numbers nor text") from None
        if not pa.types.is_dictionary(values.type):
            return Column(texts, pd.to_numeric(texts, errors="coerce").astype(float))
        levels = values.combine_chunks().dictionary.to_pylist() if values.type.ordered else []
        return Column(texts, pd.Series(np.nan, texts.index), [*map(str, levels)])


def _source(path: Path, formula: str) -> _Parquet | _Sheet:
    """Parquet keeps its types, and only the columns that are needed are read."""
    if read_bytes(path, len(PARQUET)) == PARQUET:
        return _Parquet(path)
    return _Sheet(read_sheet(path, [name.strip("` ") for name in re.findall(NAME, formula)]))


def _words(column: Column) -> pd.Series:
    """Which cells are neither numbers nor marks of a missing one."""
    return column.numbers.isna() & ~column.texts.str.lower().isin(MISSING)


def _numbers(source: Any, name: str, advice: str = "") -> pd.Series:
    column = source.column(name)
    _require(source, name, ~_words(column) & ~np.isinf(column.numbers), f"must be a number{advice}")
    return column.numbers


def _predictor(source: Any, name: str, is_factor: bool) -> pd.Series:
    """A slip among numbers is an error: R would make a factor of them all in silence."""
    column = source.column(name)
    if is_factor or _words(column).sum() >= column.numbers.notna().sum():
        return _factor(column)
    return _numbers(source, name, f", or else write C({name})")


def _factor(column: Column) -> pd.Series:
    """Levels rise if they are numbers, and are otherwise in alphabetical order."""
    is_exact = column.numbers.abs().max() < 2**53  # Long ids lose digits as numbers.
    if _words(column).any() or not is_exact:
        texts = column.texts.where(column.texts != "")
        levels = sorted(texts.dropna().unique(), key=lambda text: (text.lower(), text.swapcase()))
        return texts.astype(pd.CategoricalDtype(column.levels or levels))
    numbers = column.numbers.astype("category")
    return numbers.cat.rename_categories(lambda number: repr(float(number)).removesuffix(".0"))


def _lookalikes(name: str, texts: pd.Series, factor: pd.Series) -> Iterator[str]:
    """Levels that may have been meant as one, and spellings that may have been meant as two."""
    spellings: dict[str, str] = {}
    plains: dict[str, str] = {}
    for text, level in sorted(set(zip(texts[factor.notna()], factor.dropna(), strict=True))):
        plain = unicodedata.normalize("NFKC", level).casefold().rstrip(". ")
        if spellings.setdefault(level, text) != text:
            yield f"{name} has both {spellings[level]} and {text}, which count as one level"
        elif plains.setdefault(plain, level) != level:
            yield f"{name} has both {plains[plain]!r} and {level!r}, which count as two levels"


def _require(source: Any, name: str, good: pd.Series, demand: str) -> None:
    if not good.all():
        row = np.flatnonzero(~good)[0]
        cell = source.column(name).texts[row]
        raise InputError(f"{source.place(row)}: {name} is {cell!r}, but {demand}")
