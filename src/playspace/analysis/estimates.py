"""Build the `estimates` table, and pick rows from it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal

import pandas as pd
from pydantic import BaseModel, ConfigDict, model_validator

from ..errors import InputError, unknown
from ..labels import label, settings_of, spell
from ..tables import SCHEMAS
from .intervals import Estimate

# A rate is a share of trials that succeed. Any other share is also shown as a percentage.
Unit = Literal["rate", "share", "number"]


class Spec(BaseModel):
    """A part of a study file."""

    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, given: Any) -> Any:
        for key in given if isinstance(given, dict) else ():
            if key not in cls.model_fields:
                raise unknown("key", key, cls.model_fields)
        return given


class Query(Spec):
    """`where` holds design parameters and keys. A list allows any of its values."""

    metric: str
    where: dict[str, Any] = {}


def estimate(
    metric: str,
    unit: Unit,
    rows: pd.DataFrame,
    by: Sequence[str],
    method: Callable[[Any], Estimate],
) -> pd.DataFrame:
    """Apply `method` to the rows of each design and each value of the columns `by`."""
    found = [
        (metric, design, label(dict(zip(by, map(_plain, keys), strict=True))), unit, *method(group))
        for (design, *keys), group in rows.groupby(["design", *by], observed=True)
    ]
    return pd.DataFrame(found, columns=SCHEMAS["estimates"].names)


def joined(frames: Iterable[pd.DataFrame]) -> pd.DataFrame:
    filled = [frame for frame in frames if len(frame)]
    empty = SCHEMAS["estimates"].empty_table()
    return pd.concat(filled, ignore_index=True) if filled else empty.to_pandas()


def settings(row: Any) -> dict[str, str]:
    """A row's design parameters and keys."""
    return {**settings_of(row.design), **settings_of(row.keys)}


def matches(found: Mapping[str, str], where: Mapping[str, Any]) -> bool:
    return all(
        key in found and any(same(found[key], spell(value)) for value in listed(allowed))
        for key, allowed in where.items()
    )


def select(
    estimates: pd.DataFrame, query: Query, also: Mapping[str, Any] | None = None
) -> list[Any]:
    """The rows that a query picks, as named tuples."""
    where = {**(also or {}), **query.where}
    rows = estimates[estimates.metric == query.metric].itertuples(index=False)
    return [row for row in rows if matches(settings(row), where)]


def only(estimates: pd.DataFrame, query: Query) -> Any:
    """The one row that a query picks, or None if it was not measured."""
    rows = select(estimates, query)
    if len(rows) > 1:
        first, second = settings(rows[0]), settings(rows[1])
        loose = [key for key in first | second if first.get(key) != second.get(key)]
        raise InputError(
            f"{len(rows)} estimates of {query.metric} match {label(query.where) or 'it'}: "
            f"add {' and '.join(loose)} to `where`"
        )
    return rows[0] if rows else None


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def same(found: str, wanted: str) -> bool:
    try:
        return found == wanted or float(found) == float(wanted)
    except ValueError:
        return False


def _plain(key: Any) -> Any:
    return key.item() if hasattr(key, "item") else key
