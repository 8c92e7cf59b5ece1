import os
import shutil
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st
from plain_lightup import grids, puzzle, shared_cases

from playspace.engine.puzzles.puzzle_files import read_puzzles
from playspace.errors import InputError
from playspace.files import decode

BOARD = "1.../..#./.2.."
JANKO = "1 - - - \n- - x -\n- 2 - -\n"
PAGE = (
    f"begin\nsource https://example.org/\nrows 3\ncols 4\n\nproblem\n{JANKO}solution\n- o - -\nend"
)
SPELLINGS = [
    BOARD,
    "1...\n..#.\n.2..",
    "1---\n--X-\n-2--",
    "1.../..B./.2../",
    "4x3:1eBb2b",
    "https://example.org/js/lightup.html#4x3%3A1eBb2b",
    "1\t.\t.\t.\n.\t.\t#\t.\n.\t2\t.\t.",
    "4x3b20s4d1:1eBb2b",
    "https://puzz.link/p?akari/4/3/bi.hc",
    "http://pzv.jp/p?akari/4/3/bi.hc",  # penpa-edit did not recognise pzv.jp without .html.
    "http://pzv.jp/p.html?lightup/v:/4/3/bi.hc/",
    "https://puzz.link/p?akari/4/3/bi.hcz",
    "https://puzz.link/p?akari/4/3/bi.h2",
    f"3 4\n{JANKO}",
    JANKO,
    PAGE,
    PAGE.replace("problem", "[problem]").replace("solution", "[solution]").replace("end", "[end]"),
]
TATHAM = shutil.which("sgt-lightup", path=f"{os.environ['PATH']}{os.pathsep}/usr/games")


def read(text, **values):
    return [entry.text for entry in read_puzzles(puzzle(**values), text, "p.txt")]


@pytest.mark.parametrize("text", SPELLINGS)
def test_every_format_is_detected(text):
    assert read(text) == [BOARD]


@pytest.mark.parametrize(("line_end", "encoding"), [("\r\n", "utf-16"), ("\u00a0\t\n  ", "cp1252")])
def test_one_file_can_mix_formats_however_it_was_saved(line_end, encoding):
    data = "\n\n".join(SPELLINGS).replace("\n", line_end).encode(encoding)
    assert read(decode(data, "p.txt")) == [BOARD] * len(SPELLINGS)


def test_a_body_alone_is_square_or_of_the_size_given():
    assert read("1cBd") == ["1../.#./..."]
    assert read("1eBb2b", size="3x4") == [BOARD]


def test_two_clues_are_a_size_only_if_the_grid_has_it():
    assert read("1 2\n- -\n\n1 1\n- -") == ["../", "11/.."]


def test_the_published_puzzles_read_as_their_grids():
    cases = shared_cases()
    texts = read("\n\n".join(case["text"] for case in cases))
    assert [text.rstrip("/") for text in texts] == [c["grid"].replace("\n", "/") for c in cases]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("../..\n...\n..", "line 2: the grid is ragged: row 2 has 2 cells, but row 1 has 3"),
        ("1 .#/#. .", "the spacing is uneven"),
        ("../.5", "'5' in row 2 is not a cell"),
        ("/", "0 cells"),
        ("4x3:1eBb2c", "has 13 cells, but 4x3 needs 12"),
        ("4x3:1eBb2!", r"'!' \(character 6 of the game ID's body\)"),
        ("7x7b20s4d1#12345", "a random seed"),
        ("4 by 3:1eBb2b", "expected a game ID"),
        ("99999x99999:a", "1 to 20,000"),
        ("1eBb2b", "12 cells, which make no square"),
        ("https://puzz.link/p?nurikabe/4/3/g", "a nurikabe puzzle"),
        ("https://puzz.link/p?akari/4", "expected a URL"),
        ("https://puzz.link/p?akari/2/2/j1", "black cells beyond"),
        (f"4 3\n{JANKO}", "3 rows of 4 cells, but its size is given as 4 rows of 3"),
        (PAGE.replace("rows 3", "rows 5"), "given as 5 rows"),
        (PAGE.replace("problem", ""), "no line 'problem'"),
        (PAGE.replace("end", PAGE), "no line 'end'"),
        ("*.*/...", "a bulb in row 1 lights another"),
    ],
)
def test_faults_are_named(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@given(st.sampled_from(SPELLINGS), st.integers(0, 80), st.integers(0, 3), st.text("09x/:?\n ٣é*"))
def test_mangled_text_is_refused_or_reads_to_a_normal_form(text, place, cut, patch):
    place %= len(text)
    try:
        texts = read(text[:place] + patch + text[place + cut :])
    except InputError as error:
        assert str(error).startswith("p.txt") and "Error" not in str(error)
    else:
        assert read("\n".join(texts)) == texts


@pytest.mark.parametrize(
    ("text", "name", "written"),
    [
        (BOARD, "ascii", "1...\n..#.\n.2..\n"),
        (BOARD, "tatham", "4x3:1eBb2b"),
        (BOARD, "puzzlink", "https://puzz.link/p?akari/4/3/bi.hc"),
        (f"{'.' * 15}/{'.' * 14}#", "tatham", "15x2:zcB"),
        (f"{'.' * 15}/{'.' * 14}#", "puzzlink", "https://puzz.link/p?akari/15/2/zo./"),
        ("1./#2", "puzzlink", "https://puzz.link/p?akari/2/2/6.c"),
    ],
)
def test_writing(text, name, written):
    assert puzzle().written(text, name) == written


@given(grids(8))
def test_what_is_written_reads_back(text):
    names = ["ascii", "puzzlink"] + ["tatham"] * (text[1] != "/" and text[-1] != "/")
    assert read("\n".join(puzzle().written(text, name) for name in names)) == [text] * len(names)


@pytest.mark.parametrize(
    ("text", "name", "message"),
    [("../", "tatham", "at least 2 rows"), ("*./..", "puzzlink", "bulbs"), ("./", "tatam", "mean")],
)
def test_what_cannot_be_written(text, name, message):
    with pytest.raises(InputError, match=message):
        puzzle().written(text, name)


def tatham(*words, stdin=""):
    if not TATHAM:
        pytest.skip("Debian's sgt-puzzles is not installed")
    return subprocess.run([TATHAM, *words], input=stdin, capture_output=True, text=True)


@pytest.mark.parametrize("level", ["easy", "tricky", "hard"])
def test_tathams_program_accepts_our_ids(level):
    texts = puzzle(size="6x11", difficulty=level).generate(0, range(10))
    ids = [puzzle().written(text, "tatham") for text in texts]
    assert tatham("--generate", "1", ids[0]).stdout.split() == ids[:1]
    solving = ["--with-solutions"] * (level != "hard")  # Its solver gives up on some hard ones.
    printed = tatham("--print", "1x1", *solving, stdin="\n".join(ids) + "\n")
    assert (printed.returncode, printed.stderr) == (0, "")
    assert f"%%Pages: {20 if solving else 10}" in printed.stdout
    assert tatham("--generate", "1", ids[0] + "a").returncode != 0


@pytest.mark.parametrize("level", [0, 1, 2])
def test_our_levels_are_tathams(level):
    texts = read(tatham("--generate", "20", f"7x7b20s4d{level}#1").stdout)
    assert [int(grades["difficulty"]) for grades in puzzle().grade(texts)] == [level + 1] * 20
