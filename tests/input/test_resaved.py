"""Each reader gives the clean file's result, however the file is saved again."""

import csv
import io
import warnings

import openpyxl
import pytest
from logs import records_in
from mangling import as_text

from playspace import Advice, read_rows
from playspace.analysis.models.data_files import read_counts
from playspace.games.scrabble.word_lists import vocabulary_of
from playspace.games.ticket_to_ride.board_files import read_board


def cards(path):
    rows = read_rows(path)
    return {
        name: [row[k] for k in ("cost", "weight", "flying", "text")] for name, row in rows.items()
    }


def counts(path):
    return read_counts(path, "wins ~ rate + deck", None, None)[0].rows.to_numpy().tolist()


def board(path):
    (path.parent / "tickets.csv").write_text("city_a,city_b,points\nÅby,Cove,5\n")
    found = read_board(path.parent)
    return found.cities, found.tracks


# fmt: off
SAMPLES = {
    cards: [["card", "cost", "weight", "flying", "text"],
            ["Zoë", 1, 0.5, "TRUE", "Run, then rest; draw"],
            ["King's Court", 1200, 1.25, "FALSE", 'Say "hi"'],
            ["NA", 3, 2, "FALSE", "Fly\nor swim"]],
    records_in: [["game", "player", "action", "score", "result"],
                 [1, "Zoë", "draw, discard", 0.5, ""],
                 [1, "NA", "pass", 2, "win"],
                 [2, "NA", "pass", 1.25, "draw"]],
    counts: [["wins", "rate", "deck"], [1, 0.5, "rosé"], [4, 2, "blue"], [0, 1.25, "rosé"]],
    board: [["city_a", "city_b", "length", "colour"], ["Åby", "Brook", 2, "red"],
            ["Brook", "Cove", 3, "grey"]],
    lambda path: vocabulary_of(str(path), "all"): [["rank", "word"], [1, "cat"], [2, "null"]],
}
# fmt: on


def workbook(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def with_commas(rows):
    return [[str(x).replace(".", ",") if isinstance(x, float) else x for x in row] for row in rows]


LAYOUTS = {
    "clean": lambda rows: rows,
    "capitals": lambda rows: [[name.upper() + " " for name in rows[0]], *rows[1:]],
    "title": lambda rows: [["My table, v3"], [], *rows],
    "wide title": lambda rows: [["Friday"] + [""] * (len(rows[0]) - 1), *rows],
    "empty rows": lambda rows: [[], rows[0], [], rows[1], [""] * len(rows[0]), *rows[2:], []],
    "margins": lambda rows: [["", *row, ""] for row in rows],
    "reversed": lambda rows: [row[::-1] for row in rows],
}
FORMATS = {
    "utf-8": lambda rows: as_text(rows, lineterminator="\n"),
    "marked": lambda rows: as_text(rows, encoding="utf-8-sig", quoting=csv.QUOTE_ALL),
    "european": lambda rows: b"sep=;\r\n" + as_text(with_commas(rows), ";", "cp1252"),
    "tabs": lambda rows: as_text(rows, "\t", "utf-16"),
    "bars": lambda rows: as_text(rows, "|", "utf-32"),
    "workbook": workbook,
}


@pytest.mark.parametrize("read", SAMPLES, ids=["cards", "log", "counts", "board", "words"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_sample_saved_again(tmp_path, read, layout):
    (path := tmp_path / "routes.csv").write_bytes(as_text(SAMPLES[read]))
    with warnings.catch_warnings(action="error", category=Advice):
        clean = read(path)
        for name, save in FORMATS.items():
            path.write_bytes(save(LAYOUTS[layout](SAMPLES[read])))
            assert read(path) == clean, name
