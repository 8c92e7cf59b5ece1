"""The tables that all games share, and their Parquet files. docs/tables.md explains the columns."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from .errors import DamagedFile, InputError
from .files import replacing

FORMAT = 1
FORMAT_KEY = b"playspace.format"

TEXT, REAL, LONG, INT, SMALL = pa.string(), pa.float64(), pa.int64(), pa.int32(), pa.int8()
_GAME = {"design": TEXT, "match": TEXT, "game": LONG, "deal": LONG, "seat": SMALL, "agent": TEXT}
_MOVE = _GAME | {"turn": INT, "move": INT}
_ACTION = {"kind": TEXT, "subject": TEXT}
_PUZZLE = {"design": TEXT, "number": LONG}
_SUBJECT = {"metric": TEXT, "design": TEXT, "keys": TEXT, "unit": TEXT}
_ESTIMATE = {"value": REAL, "low": REAL, "high": REAL, "n": LONG, "unknown": LONG}

SCHEMAS = {
    "games": pa.schema(
        _GAME
        | {"entrant": SMALL, "reward": REAL, "score": REAL}
        | {"turns": INT, "moves": INT, "ending": TEXT, "out": INT}
    ),
    "events": pa.schema(_GAME | {"event": TEXT, "times": LONG}),
    "moves": pa.schema(
        _MOVE
        | _ACTION
        | {"target": TEXT, "options": INT, "choice": INT, "score": REAL}
        | {"leader": SMALL}
    ),
    "offers": pa.schema(_GAME | _ACTION | {"target": TEXT, "available": INT, "taken": INT}),
    "choices": pa.schema(_MOVE | _ACTION | {"options": INT, "taken": pa.bool_()}),
    "challenges": pa.schema(_PUZZLE | {"text": TEXT, "grades": pa.map_(TEXT, REAL)}),
    "attempts": pa.schema(
        _PUZZLE | {"solver": TEXT, "status": TEXT, "solution": TEXT, "nodes": LONG}
    ),
    "trained_agents": pa.schema({"design": TEXT, "agent": TEXT, "plays_as": TEXT, "text": TEXT}),
    "estimates": pa.schema(_SUBJECT | _ESTIMATE | {"p": REAL, "q": REAL, "samples": LONG}),
    "warnings": pa.schema({"about": TEXT, "text": TEXT}),
    "claims": pa.schema(
        {"source": TEXT, "about": TEXT, "published": TEXT}
        | _SUBJECT
        | _ESTIMATE
        | {"p": REAL, "q": REAL, "verdict": TEXT, "cause": TEXT}
    ),
}
PLAYED = ("games", "events", "moves", "offers", "choices")  # What a match records.


def table(name: str, columns: Mapping[str, Any]) -> pa.Table:
    """Build one of the shared tables. A lone string fills its whole column."""
    rows = next(len(column) for column in columns.values() if not isinstance(column, str))
    filled = {k: pa.repeat(v, rows) if isinstance(v, str) else v for k, v in columns.items()}
    return pa.table(filled).select(SCHEMAS[name].names).cast(SCHEMAS[name])


def from_frame(frame: Any, schema: pa.Schema = None) -> pa.Table:
    return pa.Table.from_pandas(frame, schema, preserve_index=False).replace_schema_metadata()


def write(path: Path, schema: pa.Schema, pieces: Iterable[pa.Table]) -> None:
    """Write a table a piece at a time, so that the whole need not fit in memory."""
    with _writing(path, schema) as writer:
        for piece in pieces:
            writer.write_table(piece)


def write_whole(path: Path, pieces: Sequence[pa.Table]) -> None:
    """A game's own table, whose columns are known only once it is made."""
    whole = pa.concat_tables(pieces, promote_options="permissive") if pieces else pa.table({})
    write(path, whole.schema, [whole] if pieces else [])


def write_frame(path: Path, name: str, frame: Any) -> None:
    write(path, SCHEMAS[name], [from_frame(frame, SCHEMAS[name])])


def write_warnings(path: Path, warnings: Sequence[tuple[str, str]]) -> None:
    """Each is what it is about, and then its text."""
    rows = [{"about": about, "text": text} for about, text in warnings]
    write(path, SCHEMAS["warnings"], [pa.Table.from_pylist(rows, SCHEMAS["warnings"])])


def write_together(paths: Mapping[str, Path], batches: Iterable[Mapping[str, pa.Table]]) -> None:
    """Write several shared tables, from batches that each hold a piece of them all."""
    with ExitStack() as stack:
        writers = {k: stack.enter_context(_writing(path, SCHEMAS[k])) for k, path in paths.items()}
        for batch in batches:
            for name, writer in writers.items():
                writer.write_table(batch[name])


@contextmanager
def _writing(path: Path, schema: pa.Schema) -> Iterator[pq.ParquetWriter]:
    stamped = schema.with_metadata({FORMAT_KEY: str(FORMAT)})
    options: Any = {"compression": "zstd", "write_page_checksum": True}
    with replacing(path) as draft, pq.ParquetWriter(draft, stamped, **options) as writer:
        yield writer


Group = tuple[Path, int]  # A file, and the number of a row group.
Filter = tuple[str, str, Any]  # As in ("seat", "=", 0).


class Tables:
    """Tables by name, each kept in one or more files. `tables["games"]` is a DataFrame."""

    def __init__(self, files: Mapping[str, Sequence[str | Path]], only: Sequence[Filter] = ()):
        self.only = only  # The rows that a DataFrame holds.
        self.files = {name: [*map(Path, paths)] for name, paths in files.items() if paths}
        self._footers: dict[Path, pq.FileMetaData] = {}

    @classmethod
    def of(cls, paths: Mapping[str, str | Path]) -> "Tables":
        """With one file for each."""
        return cls({name: [path] for name, path in paths.items()})

    def __contains__(self, name: str) -> bool:
        return name in self.files

    def __getitem__(self, name: str) -> Any:
        return self.arrow(name, filters=self.only).to_pandas()

    def schema(self, name: str) -> pa.Schema:
        """A game's own table may have files with no rows, whose columns have no type."""
        schemas = [schema_of(path) for path in self.files[name]]
        return pa.unify_schemas(schemas, promote_options="permissive")

    def groups(self, name: str) -> list[Group]:
        """The pieces that a table was written in."""
        counts = {path: self._footer(path).num_row_groups for path in self.files[name]}
        return [(path, number) for path, count in counts.items() for number in range(count)]

    def read(self, group: Group, schema: pa.Schema) -> pa.Table:
        """A game's own table may lack a column in some files, or give it a narrower type."""
        path, number = group
        options: Any = {"metadata": self._footer(path), "page_checksum_verification": True}
        with _reading(path), pq.ParquetFile(path, **options) as file:
            piece = file.read_row_group(number, schema.names)
        arrays = [
            piece[f.name].cast(f.type)
            if f.name in piece.column_names
            else pa.nulls(len(piece), f.type)
            for f in schema
        ]
        return pa.Table.from_arrays(arrays, schema=schema)

    def pieces(
        self, name: str, columns: Sequence[str] = (), filters: Sequence[Filter] = ()
    ) -> Iterator[pa.Table]:
        """A table a piece at a time, so that the whole need not fit in memory."""
        whole = self.schema(name)
        columns = columns or whole.names
        needed = dict.fromkeys([*columns, *(column for column, _, _ in filters)])
        schema = pa.schema(map(whole.field, needed))
        for group in (each for each in self.groups(name) if self.may_have(each, filters)):
            piece = self.read(group, schema)
            yield (
                piece.filter(pq.filters_to_expression(filters)).select(columns)
                if filters
                else piece
            )

    def arrow(
        self, name: str, columns: Sequence[str] = (), filters: Sequence[Filter] = ()
    ) -> pa.Table:
        empty = self.schema(name).empty_table()
        return pa.concat_tables(
            [empty.select(columns or empty.column_names), *self.pieces(name, columns, filters)]
        )

    def size(self, group: Group) -> int:
        return int(self._footer(group[0]).row_group(group[1]).num_rows)

    def span(self, group: Group, column: str) -> tuple[Any, Any] | None:
        """The least and the greatest value, if the file notes them."""
        footer = self._footer(group[0])
        if column not in (names := footer.schema.names):
            return None
        found = footer.row_group(group[1]).column(names.index(column)).statistics
        return (found.min, found.max) if found and found.has_min_max else None

    def may_have(self, group: Group, filters: Sequence[Filter]) -> bool:
        for column, test, value in filters:
            span = test in ("=", "<") and self.span(group, column)
            if span and not (span[0] < value if test == "<" else span[0] <= value <= span[1]):
                return False
        return True

    def _footer(self, path: Path) -> pq.FileMetaData:
        if path not in self._footers:
            with _reading(path):
                self._footers[path] = pq.read_metadata(path)
        return self._footers[path]


def is_ours(path: Path) -> bool:
    try:
        return FORMAT_KEY in (pq.read_schema(path).metadata or {})
    except (OSError, ValueError, pa.ArrowException):
        return False


def schema_of(path: Path) -> pa.Schema:
    """It refuses a format that this release does not know."""
    with _reading(path):
        schema = pq.read_schema(path)
    version = (schema.metadata or {}).get(FORMAT_KEY, b"1").decode(errors="replace")
    if version not in map(str, range(1, FORMAT + 1)):
        raise InputError(f"{path} has format {version}, newer than {FORMAT}: update playspace")
    return schema.remove_metadata()


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, UnicodeError, pa.ArrowException) as error:
        raise DamagedFile(path, error) from error
