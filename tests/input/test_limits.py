"""Past a limit, input is refused by measuring it. Laying any of these out would take all memory."""

import io
from pathlib import Path

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from playspace.analysis.models.formulas import Formula
from playspace.errors import InputError
from playspace.files import read_stream, read_text
from playspace.games.scrabble.gcg import read_events
from playspace.inputs.reading import read_cells
from playspace.limits import LARGEST_FILE, LARGEST_STUDY, MOST_CELLS
from playspace.pipeline.executors.launch import plan_run
from playspace.studies.definition.config import compose_config

STUDY = "question: Fair?\ngame: pig\n"
PLAY = "matches: [[random]]"
THOUSAND = list(range(1, 1001))

pytestmark = pytest.mark.usefixtures("folder")


def doubling(form, levels=60):
    """Each value holds the one before it twice."""
    return "a0: &a0 {x: 1}\n" + "".join(
        f"a{i + 1}: &a{i + 1} {form.replace('?', f'*a{i}')}\n" for i in range(levels)
    )


STUDIES = {
    "aliases": (doubling("[?, ?]"), "line 22: with its aliases written out, .* limit of 2 MB"),
    "merges": (doubling("{<<: [?, ?]}"), "line 18: lists and mappings can be nested at most 30"),
    "long text": (f"title: &a {'x' * 5000}\nanswers: [{'*a,' * 500}]", "line 4: with its aliases"),
    "circle": ("designs: &a {goal: *a}", r"line 3: \*a is used inside itself"),
    "brackets": ("title: " + "[" * 400, "nested at most 30 deep"),
    "size": ("#" * LARGEST_STUDY, "larger than the limit of 2 MB"),
    "grid": (
        f"{PLAY}\ndesigns: {{a: &n {THOUSAND}, b: *n, c: *n, d: *n}}",
        "at most 100,000 designs",
    ),
    "parts": (
        f"parts: {{a: &p {{{PLAY}, designs: {{a: {THOUSAND}, b: {THOUSAND[:60]}}}}}, b: *p}}",
        "at most 100,000 designs",
    ),
    "slices": (
        f"{PLAY}\nshards: 10000\ndesigns: {{goal: {THOUSAND}, players: [2, 3]}}",
        "make 20,000,000, and the limit is 10,000,000",
    ),
    "predictions": (
        f"{PLAY}\ndesigns: {{goal: 9, move_limit: 9}}\nmodels: {{m: {{formula: turns ~ goal + "
        f"move_limit, predict: {{goal: &n {THOUSAND}, move_limit: *n}}}}}}",
        "models.m: at most 10,000 combinations",
    ),
    "games": (f"{PLAY}\ngames: 1000000001", "games: .* 1000000000"),
}


@pytest.mark.parametrize(("text", "message"), STUDIES.values(), ids=STUDIES)
def test_a_study(text, message):
    Path("s.yaml").write_text(STUDY + text)
    with pytest.raises(InputError, match=f"^s.yaml.*{message}"):
        plan_run(["study=s.yaml"])


def test_the_largest_grid_is_allowed():
    Path("s.yaml").write_text(f"{STUDY}{PLAY}\ndesigns: {{a: {THOUSAND}, b: {THOUSAND[:100]}}}")
    assert compose_config(["study=s.yaml"]).studies["s"].design_count == 100_000


OVERRIDES = {
    "run=" + "x" * 20_000: "at most 20,000 characters",
    "run=" + "[" * 500 + "]" * 500: "nested at most 30 deep",
    "+scale" + ".a" * 500 + "=1": "nested at most 30 deep",
    "seed=shuffle(range(0,1000000000000))": "one value for each key",
}


@pytest.mark.parametrize(("line", "message"), OVERRIDES.items(), ids=lambda text: text[:20])
def test_an_override(line, message):
    with pytest.raises(InputError, match=message):
        compose_config([line])


def test_a_file_and_a_stream():
    with Path("huge").open("wb") as file:
        file.truncate(LARGEST_FILE + 1)  # A hole, which takes no space.
    with pytest.raises(InputError, match="huge is larger than the limit of 500 MB"):
        read_text(Path("huge"))
    assert len(read_stream(io.BytesIO(bytes(10**6)), "a pipe", 10**6)) == 10**6
    with pytest.raises(InputError, match="a pipe is larger than the limit of 1 MB"):
        read_stream(io.BytesIO(bytes(10**6 + 1)), "a pipe", 10**6)


def test_small_files_that_stand_for_huge_tables():
    Path("t.csv").write_text("a," * 10_000 + "\n1,2" * 10_000)
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = "x"
    book.save("t.xlsx")
    pq.write_table(pa.table({"a": pa.nulls(MOST_CELLS + 1)}), "t.parquet")
    for name, rows in {"t.csv": 10_001, "t.xlsx": 2**20, "t.parquet": MOST_CELLS + 1}.items():
        with pytest.raises(InputError, match=f"^{name} spans {rows:,} rows .* 50,000,000 cells"):
            read_cells(Path(name))


def test_a_formula_and_a_record():
    with pytest.raises(InputError, match="at most 20,000 characters"):
        Formula.parse("y ~ x" + " + x" * 5000, ["x", "y"])
    Path("long.gcg").write_text(">ann: ABC - +0 0\n" * 1001)
    with pytest.raises(InputError, match="long.gcg has more moves than the limit of 1,000"):
        read_events(Path("long.gcg"), None)
