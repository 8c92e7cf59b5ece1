"""Read a study's table for analysis, a few whole designs at a time."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..analysis.metrics import sampling_columns
from ..labels import renamed
from ..tables import INT, TEXT, Group, Tables

BUNCH = 200_000  # Rows that are read together, where designs are smaller than that.


def bunches(
    tables: Tables, name: str, columns: Sequence[str], agents: Mapping[str, str]
) -> Iterator[pd.DataFrame]:
    whole = tables.schema(name)
    fields = map(whole.field, dict.fromkeys([*sampling_columns(whole.names), *columns]))
    schema = pa.schema(
        f.with_type(pa.dictionary(INT, TEXT)) if f.type == TEXT else f for f in fields
    )
    for designs, groups in _plan(tables, name):
        wanted = pc.field("design").isin(designs)
        yield tidy(
            pa.concat_tables(tables.read(group, schema).filter(wanted) for group in groups), agents
        )


def tidy(table: pa.Table, agents: Mapping[str, str]) -> pd.DataFrame:
    """Agents get the study's names. Rows get one order, so that no rounding depends on shards."""
    rows = table.to_pandas(strings_to_categorical=True, self_destruct=True)
    for column in rows.select_dtypes("category"):
        values = rows[column].cat.remove_unused_categories()
        if column in ("agent", "match"):
            values = values.cat.rename_categories(lambda specs: renamed(specs, agents))
        rows[column] = values.cat.reorder_categories(sorted(values.cat.categories))
    return rows.sort_values(["match", "game"] if "deal" in rows else "number", kind="stable")


def _plan(tables: Tables, name: str) -> Iterator[tuple[list[str], list[Group]]]:
    """Designs of about BUNCH rows in all, and the row groups that hold them."""
    groups, schema = tables.groups(name), pa.schema({"design": TEXT})
    places: dict[str, list[int]] = defaultdict(list)
    rows: Counter[str] = Counter()
    for place, group in enumerate(groups):
        for found in tables.read(group, schema)["design"].value_counts().to_pylist():
            places[found["values"]].append(place)
            rows[found["values"]] += found["counts"]
    together: dict[int, list[str]] = defaultdict(list)
    for design, end in zip(rows, accumulate(rows.values()), strict=True):
        together[end // BUNCH].append(design)
    for designs in together.values():
        yield (
            designs,
            [groups[i] for i in sorted({i for design in designs for i in places[design]})],
        )
