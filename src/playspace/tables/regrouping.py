"""Cut tables into pieces of one size, so that their files do not depend on threads or timing."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

import pyarrow as pa

ROWS = 1 << 16


def regrouped(
    batches: Iterable[Mapping[str, pa.Table]], size: int = ROWS
) -> Iterator[dict[str, pa.Table]]:
    """Each batch holds the next rows of some tables, by name."""
    waiting: dict[str, list[pa.Table]] = defaultdict(list)
    for batch in batches:
        for name, table in batch.items():
            if len(table):
                waiting[name].append(table)
            while sum(map(len, waiting[name])) >= size:
                rows = pa.concat_tables(waiting[name])
                yield {name: rows[:size].combine_chunks()}
                waiting[name] = [rows[size:]]
    left = {name: pa.concat_tables(tables) for name, tables in waiting.items() if tables}
    yield {name: rows.combine_chunks() for name, rows in left.items() if len(rows)}
