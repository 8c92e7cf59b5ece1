"""Read tables from their Parquet files."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from ..errors import DamagedFile, InputError
from .schemas import FORMAT, FORMAT_KEY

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
            span = self.span(group, column) if test in ("=", "<") else None
            if span is None:
                continue
            least, greatest = span
            is_possible = least < value if test == "<" else least <= value <= greatest
            if not is_possible:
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
    check_format(str(path), schema)
    return schema.remove_metadata()


def check_format(name: str, schema: pa.Schema) -> None:
    version = (schema.metadata or {}).get(FORMAT_KEY, b"1").decode(errors="replace")
    if version not in map(str, range(1, FORMAT + 1)):
        raise InputError(f"{name} has format {version}, newer than {FORMAT}: update playspace")


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, UnicodeError, pa.ArrowException) as error:
        raise DamagedFile(path, error) from error
