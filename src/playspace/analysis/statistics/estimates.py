"""Build the `estimates` table, and pick rows from it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from math import nan
from typing import Any, Literal

import numpy as np
import pandas as pd

from ...errors import InputError
from ...tables.labels import label, settings_of, spell, unspelt, values_of
from ...tables.schemas import SCHEMAS
from ..specs import Spec, listed
from .intervals import Estimate

# A rate is a share of trials that succeed. Any other share is also shown as a percentage.
Unit = Literal["rate", "share", "number"]
FALSE_DISCOVERY_RATE = 0.05
# Keys that hold a name, which stays text even if it is a card called 7.
NAMES = {"match", "agent", "against", "over", "solver", "grade", "term", "model"}
NAMES |= {
    "kind",
    "subject",
    "target",
    "chain",
    "event",
    "side",
    "role",
    "rival",
    "resource",
    "action",
}


class Query(Spec):
    """`where` holds design parameters and keys. A list allows any of its values."""

    metric: str
    where: dict[str, Any] = {}
    found: Literal["positive", "negative", "any"] | None = None  # Only a scan's discoveries.


def row(
    metric: str, unit: Unit, design: str, keys: Mapping[str, Any], found: Estimate, samples: int = 0
) -> tuple[Any, ...]:
    """`samples` counts the games behind it, where they are more than its clusters."""
    return metric, design, label(keys), unit, *found, nan, samples or found.n


def frame(rows: Iterable[tuple[Any, ...]]) -> pd.DataFrame:
    return pd.DataFrame(list(rows), columns=SCHEMAS["estimates"].names)


def estimate(
    metric: str,
    unit: Unit,
    rows: pd.DataFrame,
    by: Sequence[str],
    method: Callable[[Any], Estimate],
) -> pd.DataFrame:
    """Apply `method` to the rows of each design and each value of the columns `by`."""
    return frame(
        row(
            metric,
            unit,
            design,
            dict(zip(by, map(_plain, keys), strict=True)),
            method(group),
            games_in(group),
        )
        for (design, *keys), group in rows.groupby(["design", *by], observed=True)
    )


def games_in(rows: pd.DataFrame) -> int:
    if "game" not in rows:
        return 0
    has_designs = "design" in rows and rows["design"].nunique() > 1  # They share game numbers.
    return (
        len(rows[["design", "game"]].drop_duplicates()) if has_designs else rows["game"].nunique()
    )


def pooled(rows: pd.DataFrame) -> pd.DataFrame:
    """Number the games and deals of all matches apart, since each match has its own."""
    first = pd.factorize(rows["match"], sort=True)[0].astype(np.int64) << 32
    return rows.assign(game=first + rows["game"], deal=first + rows["deal"])


def adjusted(p: Any, tests: int = 0) -> np.ndarray:
    """Benjamini and Hochberg's q-values. Any further `tests` are taken to have found nothing."""
    # scipy's `false_discovery_control` is in scipy.stats, which takes a second to import.
    p = np.asarray(p, float)
    order = np.argsort(p, kind="stable")
    scaled = p[order] * max(tests, len(p)) / np.arange(1, len(p) + 1)
    return np.minimum.accumulate(scaled[::-1])[::-1].clip(max=1)[np.argsort(order)]


def discoveries(estimates: pd.DataFrame) -> pd.DataFrame:
    return estimates[estimates.q < FALSE_DISCOVERY_RATE]


def joined(frames: Iterable[pd.DataFrame]) -> pd.DataFrame:
    filled = [frame for frame in frames if len(frame)]
    empty = SCHEMAS["estimates"].empty_table()
    return pd.concat(filled, ignore_index=True) if filled else empty.to_pandas()


def in_order(estimates: pd.DataFrame, designs: Sequence[str]) -> pd.DataFrame:
    """By design as listed, and then the rest. Within a design, rows keep their order."""
    rank = {design: i for i, design in enumerate(designs)}
    return estimates.sort_values("design", key=lambda column: column.map(rank), kind="stable")


@lru_cache(maxsize=1 << 16)
def keys_of(text: str) -> Mapping[str, Any]:
    """An estimate's stored keys, with their types."""
    return {k: v if k in NAMES else unspelt(v) for k, v in settings_of(text).items()}


def settings(found: Any) -> dict[str, Any]:
    """A row's design parameters and keys."""
    design, keys = values_of(found.design), keys_of(found.keys)
    for name in design.keys() & keys.keys():
        raise InputError(f"{name} is a key of {found.metric}, so the parameter needs another name")
    return {**design, **keys}


def matches(found: Mapping[str, Any], where: Mapping[str, Any]) -> bool:
    return all(
        key in found and any(same(found[key], value) for value in listed(allowed))
        for key, allowed in where.items()
    )


def select(
    estimates: pd.DataFrame, query: Query, also: Mapping[str, Any] | None = None
) -> list[Any]:
    """The rows that a query picks, as named tuples."""
    where = {**(also or {}), **query.where}
    rows = estimates[estimates.metric == query.metric]
    if query.found:
        signs = {"positive": rows.value > 0, "negative": rows.value < 0, "any": rows.value.notna()}
        rows = discoveries(rows[signs[query.found]])
    return [each for each in rows.itertuples(index=False) if matches(settings(each), where)]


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


def are_numbers(texts: Iterable[str]) -> bool:
    """`inf` is a name, since it has no place on an axis."""
    return bool(np.isfinite(pd.to_numeric(pd.Series(texts), errors="coerce")).all())


def same(found: Any, wanted: Any) -> bool:
    """A study may write 2 for 2.0, or for a card called "2"."""
    found, wanted = spell(found), spell(wanted)
    try:
        return found == wanted or float(found) == float(wanted)
    except ValueError:
        return False


def shown_settings(found: Any) -> dict[str, str]:
    return {name: spell(value) for name, value in settings(found).items()}


def _plain(key: Any) -> Any:
    return key.item() if hasattr(key, "item") else key
