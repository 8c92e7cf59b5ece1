"""Sheets, logs, formulas and labels: each reads back, or is refused clearly."""

import io
import zipfile

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from logs import records_in
from mangling import ODD_NAMES, as_text, damaged, fewer, mangled, read_or_refuse

from playspace import read_rows
from playspace.analysis.models.data_files import read_counts
from playspace.analysis.models.formulas import Formula
from playspace.files import decode
from playspace.inputs.logs.reading import read_log
from playspace.inputs.logs.roles import Legend
from playspace.inputs.reading import read_sheet
from playspace.inputs.recorded import tables_of
from playspace.tables.labels import label, settings_of

LOG = """game,round,turn,player,action,subject,score,options,winner,level
1,1,1,Ann,play,wolf,2,5,,novice
1,1,2,Bo,pass,,0,1,,expert
1,2,1,Ann,play,imp,"3,5",4,Ann,novice
2,1,1,Bo,play,imp,1,3,,expert
,,,,attack,,2,2,,
2,1,2,Ann,pass,,0,1,,novice
2,,,-,,,,,Ann & Bo,
"""
COUNTS = "y;x;deck;hours\n1;0,5;red;1\n4;2;blue;2\n0;NA;red;3\nTotal;2,5;;6\n"
CARDS = """Cards,,,
name,cost,flying,text
boar,1,FALSE,Run
bat,,TRUE,"Up, up"
owl,2.5,,
Total,3.5,,
"""
ROWS = [line.split(",") for line in LOG.split("\n")[:3]]
NAMES = st.sampled_from([*ODD_NAMES, "NA", "a,b", "a;b|c"])


def as_parquet(rows):
    columns = {name: cells for name, *cells in zip(*rows, strict=True)}
    pq.write_table(pa.table(columns), file := io.BytesIO())
    return file.getvalue()


def as_workbook(rows):
    book = openpyxl.Workbook()
    for number, row in enumerate(rows, 1):
        for column, text in enumerate(row, 1):
            book.active.cell(number, column, text).data_type = "s"
    book.save(file := io.BytesIO())
    return file.getvalue()


def parts_of(workbook):
    with zipfile.ZipFile(io.BytesIO(workbook)) as archive:
        names = [name for name in archive.namelist() if name != "docProps/core.xml"]  # The time.
        return {name: archive.read(name).decode() for name in names}


def zipped(parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, text in parts.items():
            archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
    return file.getvalue()


PARTS = parts_of(as_workbook(ROWS))
WRITERS = [
    as_text,
    as_parquet,
    as_workbook,
    lambda rows: as_text(rows, ";", "cp1252"),
    lambda rows: as_text(rows, "\t", "utf-16"),
]


def check_log(folder, data, by=()):
    (path := folder / "log").write_bytes(data)
    if found := read_or_refuse(read_log, path, Legend(by), place=path):
        assert len(tables_of(found.recorded, "")["moves"]) == found.recorded.lengths.sum() > 0


@given(
    st.text(st.characters(codec="utf-8", exclude_characters="\0\r\x1a\ufeff")),
    st.sampled_from(["utf-8", "utf-16", "utf-32"]),
)
def test_text_reads_back(text, encoding):
    assert decode(text.replace("\n", "\r\n").encode(encoding), "t") == text


@given(st.dictionaries(st.text(min_size=1) | NAMES, st.text() | NAMES))
def test_a_label_reads_back_whatever_its_names(settings):
    assert settings_of(label(settings)) == settings


@given(st.lists(st.tuples(NAMES, st.floats(-1e15, 1e15)), min_size=1), st.sampled_from(WRITERS))
def test_a_sheet_reads_back(folder, rows, write):
    (folder / "t").write_bytes(write([("name", "x"), *((name, repr(x)) for name, x in rows)]))
    sheet = read_sheet(folder / "t")
    assert [*zip(sheet.cells("name"), sheet.values("x", float), strict=True)] == rows


@fewer
@given(
    st.lists(st.lists(st.tuples(NAMES, NAMES), min_size=1, max_size=5), min_size=1, max_size=3),
    st.sampled_from(WRITERS),
)
def test_a_log_reads_back(folder, games, write):
    rows = [(str(i), *move, moves[-1][0]) for i, moves in enumerate(games) for move in moves]
    (folder / "log").write_bytes(write([("game", "player", "action", "winner"), *rows]))
    records, warnings = records_in(folder / "log")
    assert [[(r.players[m.player], m.kind) for m in r.moves] for r in records] == games
    assert [r.players[r.rewards.index(1)] for r in records] == [moves[-1][0] for moves in games]
    assert not warnings


@given(
    mangled(LOG, LOG.replace("winner", "result"), scraps=["win", "draw", "total"]), st.booleans()
)
def test_a_mangled_log(folder, text, grouped):
    check_log(folder, text.encode(), ["level"] * grouped)


@given(mangled(CARDS, CARDS.replace(",", ";"), scraps=["total", "TRUE", "#REF!", "1.500"]))
def test_mangled_cards(folder, text):
    (path := folder / "cards").write_text(text)
    if rows := read_or_refuse(read_rows, path, place=path):
        for name, kind in rows.account.types.items():
            assert {*map(type, rows.column(name))} == {kind}


@pytest.mark.parametrize(
    "whole",
    [as_text(ROWS, encoding="utf-16"), as_parquet(ROWS), zipped(PARTS)],
    ids=["text", "parquet", "workbook"],
)
@given(data=st.data())
def test_a_damaged_file(folder, whole, data):
    check_log(folder, data.draw(damaged(whole)))


@given(st.sampled_from(["xl/worksheets/sheet1.xml", "xl/workbook.xml"]), st.data())
def test_a_workbook_with_a_mangled_part(folder, name, data):
    text = data.draw(mangled(PARTS[name], scraps=["XFD1048576", "A0", "s", "d"]))
    check_log(folder, zipped(PARTS | {name: text}))


@given(
    mangled(COUNTS).map(str.encode)
    | damaged(as_parquet([x.split(";") for x in COUNTS.split()[:3]]))
)
@example(as_parquet([["y", "x", "deck", "hours"], [*"~~~~"]]).replace(b"~", b"\xff"))
def test_mangled_counts(folder, data):
    (path := folder / "counts").write_bytes(data)
    if found := read_or_refuse(read_counts, path, "y ~ C(x) + deck", "hours", None, place=path):
        assert (found[0].rows.y >= 0).all()


@given(
    st.lists(
        NAMES | st.sampled_from(["1", "offset(x)", "a~b"]), min_size=3, max_size=3, unique=True
    )
)
def test_a_formula_reads_back(names):
    y, a, b = names
    found = Formula.parse(f"`{y}` ~ `{a}` * C(`{b}`)", names)
    assert found == Formula(y, ((a,), (b,), (a, b)), frozenset([b]))


@given(mangled("y ~ x + C(deck) + x:`a b` + x*deck + 1", scraps=[" " * 5000]))
def test_a_mangled_formula(text):
    columns = ["y", "x", "deck", "a b"]
    if found := read_or_refuse(Formula.parse, text, columns):
        assert {found.response, *found.predictors} <= {*columns}
