import pandas as pd
import pytest

from playspace.errors import InputError
from playspace.inputs.reading import best_sheet

CLEAN = 'name,x\n"a, b",0.5\nNA,1234.5\n'


def sheet(tmp_path, text, encoding="utf-8"):
    (file := tmp_path / "t.csv").write_bytes(text.encode(encoding))
    return best_sheet(file, ())


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN, "utf-8-sig"),
        (CLEAN + "Total,1235\n", "utf-8"),
        ("name\tx\r\na, b\t0.5\r\nNA\t1,234.5\r\n", "utf-16"),
        ("sep=;\nname;x\na, b;0,5\nNA;1.234,5\n", "cp1252"),
        ('My table,,\n,,\nname , x,\n "a, b",.5,\n\nname,x,\nNA,1\xa0234.5,\n,,\n', "utf-8"),
        (',name,x\n0,"a, b",5e-1\n1,NA,+1234.50', "utf-8"),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, text, encoding):
    found = sheet(tmp_path, text, encoding)
    assert found.unused(found.unnamed) == ["name", "x"] and found.heading("X") == "x"
    assert (found.cells("name"), found.values("x", float)) == (["a, b", "NA"], [0.5, 1234.5])


def test_a_column_may_be_named_in_words(tmp_path):
    found = sheet(tmp_path, "City A,city-b\nOslo,Bergen")
    found.refuse_slips(["city_a", "city_b"])
    assert found.cells("city_a") + found.cells("city_b") == ["Oslo", "Bergen"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n\n", "is empty"),
        ("x,x\n1,2", "line 1: two columns are called x"),
        ("x,y\n1,2\n3,4\n5,6,7", "line 4: 3 cells, but the header has 2"),
        ("x;y\n2;0\n1,234;2", "line 3: the comma in 1,234 may mark decimals or thousands"),
    ],
)
def test_what_cannot_be_read_is_named(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        sheet(tmp_path, text).values("x", float)


def test_a_parquet_files_ordered_levels_are_spelt_as_its_cells(tmp_path):
    levels = ["2.0", "1.0"]
    frame = pd.DataFrame({"version": pd.Categorical(levels, levels, ordered=True)})
    frame.to_parquet(tmp_path / "t.parquet")
    column = best_sheet(tmp_path / "t.parquet", ()).column("version")
    assert column.values(str) == column.levels == levels
