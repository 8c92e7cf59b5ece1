"""Write tables as Parquet files."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from ..files import replacing
from .schemas import FORMAT, FORMAT_KEY, SCHEMAS, from_frame

Batch = Mapping[str, pa.Table]


def write_table(path: Path, schema: pa.Schema, pieces: Iterable[pa.Table]) -> None:
    """Write a table a piece at a time, so that the whole need not fit in memory."""
    with _writing(path, schema) as writer:
        for piece in pieces:
            writer.write_table(piece)


def write_whole(path: Path, pieces: Sequence[pa.Table]) -> None:
    """A game's own table, whose columns are known only once it is made."""
    whole = pa.concat_tables(pieces, promote_options="permissive") if pieces else pa.table({})
    write_table(path, whole.schema, [whole] if pieces else [])


def write_frame(path: Path, name: str, frame: Any) -> None:
    write_table(path, SCHEMAS[name], [from_frame(frame, SCHEMAS[name])])


def write_warnings(path: Path, warnings: Sequence[tuple[str, str]]) -> None:
    """Each is what it is about, and then its text."""
    rows = [{"about": about, "text": text} for about, text in warnings]
    write_table(path, SCHEMAS["warnings"], [pa.Table.from_pylist(rows, SCHEMAS["warnings"])])


def write_together(paths: Mapping[str, Path], batches: Iterable[Batch]) -> None:
    """Write several shared tables, from batches that each hold the next rows of some."""
    for _ in written(paths, batches):
        pass


def written(paths: Mapping[str, Path], batches: Iterable[Batch]) -> Iterator[Batch]:
    """Pass the batches on as they are written. The files are complete after the last."""
    with ExitStack() as stack:
        writers = {k: stack.enter_context(_writing(path, SCHEMAS[k])) for k, path in paths.items()}
        for batch in batches:
            for name in writers.keys() & batch.keys():
                writers[name].write_table(batch[name])
            yield batch


@contextmanager
def _writing(path: Path, schema: pa.Schema) -> Iterator[pq.ParquetWriter]:
    stamped = schema.with_metadata({FORMAT_KEY: str(FORMAT)})
    options: Any = {"compression": "zstd", "write_page_checksum": True}
    with replacing(path) as draft, pq.ParquetWriter(draft, stamped, **options) as writer:
        yield writer
