import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from playspace.analysis.metrics import bunches
from playspace.errors import InputError
from playspace.tables.labels import label, settings_of
from playspace.tables.reading import Tables
from playspace.tables.schemas import FORMAT_KEY
from playspace.tables.writing import write_table

SCHEMA = pa.schema({"number": pa.int64()})


def test_a_failed_write_leaves_the_old_file_and_no_other(tmp_path):
    def pieces():
        yield pa.table({"number": [2]})
        raise KeyboardInterrupt

    write_table(tmp_path / "t", SCHEMA, [pa.table({"number": [1]})])
    with pytest.raises(KeyboardInterrupt):
        write_table(tmp_path / "t", SCHEMA, pieces())
    assert Tables({"t": list(tmp_path.iterdir())})["t"].number.tolist() == [1]


def test_a_newer_or_a_damaged_file_is_named(tmp_path):
    pq.write_table(SCHEMA.with_metadata({FORMAT_KEY: "2"}).empty_table(), tmp_path / "new")
    (tmp_path / "cut").write_bytes((tmp_path / "new").read_bytes()[:-9])
    for name, message in {"new": "update playspace", "cut": "cut cannot be read"}.items():
        with pytest.raises(InputError, match=message):
            Tables({"t": [tmp_path / name]})["t"]


def test_a_shard_with_no_rows_joins_the_others(tmp_path):
    write_table(tmp_path / "none", pa.schema([]), [])
    write_table(tmp_path / "some", SCHEMA, [pa.table({"number": [1]})])
    assert Tables({"t": [tmp_path / "none", tmp_path / "some"]})["t"].number.tolist() == [1]


@given(st.dictionaries(st.from_regex(r"[a-z_.]+", fullmatch=True), st.text()))
def test_a_label_gives_back_its_settings(settings):
    assert settings_of(label(settings)) == settings


def test_a_design_with_too_many_rows_is_cut_at_a_game(tmp_path, monkeypatch):
    def rows(design, games):
        numbers = {"game": [*games] * 2, "deal": [*games] * 2}
        return pa.table(
            {"design": [design] * 2 * len(games), "match": ["m"] * 2 * len(games), **numbers}
        )

    pieces = [rows("large", range(10)), rows("large", range(10, 20)), rows("small", range(4))]
    write_table(tmp_path / "plays", pieces[0].schema, pieces)
    monkeypatch.setattr(bunches, "MOST_ROWS", 10)
    monkeypatch.setattr(bunches, "BUNCH", 8)
    reader = bunches.Reader(Tables({"t": [tmp_path / "plays"]}))
    found = pd.concat(bunch.rows("t", []) for bunch in reader.bunches("t"))
    assert reader.warnings == [
        ("large", "t has 40 rows, so its metrics use the first 5 games of each match")
    ]
    assert found.groupby("design").game.agg(["max", "size"]).to_numpy().tolist() == [
        [4, 10],
        [3, 8],
    ]
