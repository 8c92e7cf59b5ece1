"""A Parquet file as a sheet. Its values keep their types, and a column is read when it is used."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from ...errors import InputError
from ..cells import cell_of
from ..columns import Column, text_of
from ..sheets import Sheet

PARQUET = b"PAR1"  # How such a file starts.


def parquet_sheet(name: str, source: Any) -> Sheet:
    import pyarrow.parquet as pq

    from ...tables.reading import check_format

    with _reading(name):
        file = pq.ParquetFile(source, page_checksum_verification=True)
        schema, rows = file.schema_arrow, file.metadata.num_rows
        fields = schema.names
    check_format(name, schema)

    def column(sheet: Sheet, index: int) -> Column:
        with _reading(name):
            values = file.read([fields[index]]).column(0).combine_chunks()
            if len(values) != rows:
                raise ValueError(f"{fields[index]} has {len(values):,} rows of {rows:,}")
            return _column(sheet, index, values.take(np.asarray(sheet.lines) - 1))

    headings = [str(cell_of(field)) for field in fields]
    return Sheet(name, "row", headings, range(1, rows + 1), column)


def _column(sheet: Sheet, index: int, values: Any) -> Column:
    import pyarrow as pa

    values.validate(full=True)  # Damaged text is no longer UTF-8.
    is_label = pa.types.is_dictionary(values.type)
    levels = values.dictionary.to_pylist() if is_label and values.type.ordered else []
    if is_label:
        values = values.dictionary_decode()
    if pa.types.is_nested(values.type):
        raise ValueError(f"{sheet.headings[index]} holds neither numbers nor text")
    if pa.types.is_boolean(values.type) or pa.types.is_null(values.type):
        values = values.cast(pa.string())
    coded = values.dictionary_encode(null_encoding="encode")
    distinct, codes = [*map(cell_of, coded.dictionary.to_pylist())], coded.indices.to_numpy()
    order = [text_of(cell_of(level)) for level in levels]
    heading = sheet.headings[index]
    return Column(heading, distinct, codes, sheet.place, levels=order, is_label=is_label)


@contextmanager
def _reading(name: str) -> Iterator[None]:
    import pyarrow as pa

    try:
        yield
    except (OSError, ValueError, OverflowError, IndexError, pa.ArrowException) as error:
        raise InputError(f"{name} cannot be read as a table: {error}") from None
