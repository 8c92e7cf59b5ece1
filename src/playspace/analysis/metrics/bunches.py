"""Read a study's table for analysis, a few whole designs at a time."""

import warnings
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from operator import itemgetter

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ...errors import Advice
from ...tables.labels import renamed
from ...tables.reading import Group, Tables
from ...tables.schemas import INT, TEXT
from .custom import sampling_columns

BUNCH = 200_000  # Rows that are read together, where designs are smaller than that.
MOST_ROWS = 3_000_000  # Of one design,
WHOLE = ("games", "choices")  # but for these tables: the latter is already cut short.


def bunches(
    tables: Tables, name: str, columns: Sequence[str], agents: Mapping[str, str]
) -> Iterator[pd.DataFrame]:
    whole = tables.schema(name)
    fields = map(whole.field, dict.fromkeys([*sampling_columns(whole.names), *columns]))
    schema = pa.schema(
        f.with_type(pa.dictionary(INT, TEXT)) if f.type == TEXT else f for f in fields
    )
    for cuts, groups in _plan(tables, name):
        wanted = pc.field("design").isin(pa.array([k for k, cut in cuts.items() if not cut], TEXT))
        for design, cut in filter(itemgetter(1), cuts.items()):
            wanted |= (pc.field("design") == design) & (pc.field("game") < cut)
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


def first_games(tables: Tables, name: str, groups: Sequence[Group], rows: int) -> int:
    """How many games of each match keep a design within MOST_ROWS, or 0 if all of them do."""
    if rows <= MOST_ROWS or name in WHOLE or "game" not in tables.schema(name).names:
        return 0
    games = 1 + max((tables.span(group, "game") or (0, 0))[1] for group in groups)
    cut = max(1, games * MOST_ROWS // rows)
    cause = f"{name} has {rows:,} rows of one design"
    warnings.warn(f"{cause}, so its metrics use the first {cut:,} games of each match", Advice, 1)
    return cut


def designs_in(tables: Tables, name: str) -> tuple[dict[str, list[Group]], Counter[str]]:
    """The row groups of each design, and its rows."""
    places: dict[str, list[Group]] = defaultdict(list)
    rows: Counter[str] = Counter()
    for group in tables.groups(name):
        if (span := tables.span(group, "design")) and span[0] == span[1]:
            counts = {span[0]: tables.size(group)}
        else:
            found = tables.read(group, pa.schema({"design": TEXT}))["design"].value_counts()
            counts = {each["values"]: each["counts"] for each in found.to_pylist()}
        rows.update(counts)
        for design in counts:
            places[design].append(group)
    return places, rows


def _plan(tables: Tables, name: str) -> Iterator[tuple[dict[str, int], list[Group]]]:
    """Designs of about BUNCH rows in all, each with its `first_games`, and their groups."""
    places, rows = designs_in(tables, name)
    order = {group: place for place, group in enumerate(tables.groups(name))}
    together: dict[int, dict[str, int]] = defaultdict(dict)
    for design, end in zip(rows, accumulate(rows.values()), strict=True):
        together[end // BUNCH][design] = first_games(tables, name, places[design], rows[design])
    for cuts in together.values():
        groups = {
            group
            for design, cut in cuts.items()
            for group in places[design]
            if tables.may_have(group, [("game", "<", cut)] * bool(cut))
        }
        yield cuts, sorted(groups, key=order.__getitem__)
