"""What a study models: a count for each game or seat, and a formula over design parameters."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, Self

import pandas as pd
from pydantic import model_validator

from ...inputs.sheets import column_called
from ...tables.labels import spell
from ...tables.reading import Tables
from ..specs import Spec, listed
from ..statistics.estimates import estimate, games_in, pooled
from ..statistics.intervals import Estimate, count
from .formulas import Family, Formula

BUILT_IN = ("turns", "moves")
SUFFIXES = ("observed", "by_length", "ratio", "predicted", "held_out")  # As in `length.ratio`.
CHECKS = ("dispersion", "theta", "lack_of_fit", "held_out_error")  # With the key `model`.
KEYS = ("term", "length", "played", "model", "family")
Moves = dict[Literal["kind", "subject", "target"], Any]  # A list allows any of its values.


class Count(Spec):
    """How often some moves are `taken`, or `available`."""

    taken: Moves | None = None
    available: Moves | None = None
    per: Literal["game", "seat"] = "game"

    @model_validator(mode="after")
    def _check(self) -> Self:
        if (self.taken is None) == (self.available is None):
            raise ValueError("a count needs one of taken and available")
        return self


class Model(Spec):
    formula: str  # A count alone stands for that count on each varied parameter, as a factor.
    family: Family = "auto"
    predict: dict[str, Any] = {}  # Further values of parameters.

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, given: Any) -> Any:
        return {"formula": given} if isinstance(given, str) else given

    def parsed(self, counts: Sequence[str], varied: Sequence[str]) -> Formula:
        columns = [*BUILT_IN, *counts, *varied]
        if "~" in self.formula:
            return Formula.parse(self.formula, columns)
        count = column_called(self.formula.strip("` "), columns)
        return Formula(count, tuple((name,) for name in varied), frozenset(varied))


def counted(tables: Tables, name: str, counts: Mapping[str, Count]) -> pd.DataFrame:
    """A row for each game or seat, with its `count`. A move that was never offered counts 0."""
    spec = counts.get(name)
    keys = ["design", "match", "game"]
    if spec is not None and spec.per == "seat":
        keys.append("seat")
    columns = [*keys, "deal", "ending", *BUILT_IN]
    rows = tables.arrow("games", columns, [] if "seat" in keys else [("seat", "=", 0)]).to_pandas()
    if spec is None:
        rows["count"] = rows[name]
    else:
        column, moves = (
            ("available", spec.available) if spec.taken is None else ("taken", spec.taken)
        )
        filters = [(k, "in", [*map(spell, listed(v))]) for k, v in (moves or {}).items()]
        offers = tables.arrow("offers", [*keys, column], filters)
        totals = offers.group_by(keys).aggregate([(column, "sum")]).to_pandas()
        rows = rows.merge(totals, "left", keys)
        rows["count"] = rows[f"{column}_sum"].fillna(0)
    return pooled(rows.sort_values(keys, ignore_index=True))


def observed(metric: str, rows: pd.DataFrame, by: Sequence[str] = ()) -> pd.DataFrame:
    """Unfinished games count as far as they got."""

    def method(group: pd.DataFrame) -> Estimate:
        unfinished = games_in(group[group.ending == "unfinished"])
        return count(group["count"], group.deal)._replace(unknown=unfinished)

    return estimate(metric, "number", rows, by, method)
