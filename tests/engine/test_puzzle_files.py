import pytest
from hypothesis import given
from hypothesis import strategies as st
from matches import sample

from playspace.engine.design import Design
from playspace.engine.puzzles.puzzle import Puzzle
from playspace.engine.puzzles.puzzle_files import read_puzzles
from playspace.errors import InputError
from playspace.files import decode
from playspace.games import find_game

PUZZLE = Puzzle(Design(find_game("boxoff")))
FILE = "ab/ab\nabba\ncddc\n\n\nabba/\n\nab\nab\n|\nba\nba\n"
PUZZLES = ["ab/ab", "abba/cddc", "abba/", "ab/ab|ba/ba"]


def read(text):
    return [entry.text for entry in read_puzzles(PUZZLE, text, "p.txt")]


@pytest.mark.parametrize(
    "data",
    [
        FILE.encode(),
        FILE.rstrip().encode(),
        FILE.replace("\n", "\r\n").encode("utf-8-sig"),
        FILE.replace("\n", "\r").encode(),
        FILE.encode("utf-16"),
        FILE.replace("\n", " \t\n  ").encode(),
        " ".join(FILE).encode(),
        FILE.replace("\n", "\u00a0\n").encode("cp1252"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(data):
    assert read(decode(data, "p.txt")) == PUZZLES


def test_the_output_of_generate_json_can_be_read():
    assert read('{"challenge": "ab/ab", "number": 0}\n') == ["ab/ab"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "p.txt is empty"),
        (" \n\n", "p.txt is empty"),
        ("ab b\na ab\n", "the spacing is uneven"),
        ("ab/ab\n\nabba\nabb\n", "p.txt, line 3: the grid is ragged: row 2 has 3 cells"),
        ("ab//ab", "row 2 has 0 cells"),
        ("ab/ab|ab", "layer 2 has 1 rows"),
        ("aba/bab/aba", r"line 1: an odd number of cells \(9\)"),
        ("a,b\na,b", "',' is not a cell"),
        ("ab" * 129 + "/", "258 cells"),
        ("/", "0 cells"),
        ('{"puzzle": 1}', "expected JSON"),
    ],
)
def test_faults_are_named_with_their_line(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@given(st.text("ab./|\n \t{:}é\x0c", max_size=24))
def test_mangled_text_is_refused_or_reads_to_a_form_that_reads_the_same(text):
    try:
        puzzles = read(text)
    except InputError as error:
        assert str(error).startswith("p.txt") and "Error" not in str(error)
    else:
        assert read("\n".join(puzzles)) == puzzles


@pytest.mark.parametrize(("game", "text"), [("ice", "S  #\n # G"), ("lightup", "1\t\t2\n0\t\t1")])
def test_blank_cells_are_not_squeezed_out_of_a_grid(game, text):
    with pytest.raises(InputError, match="a space is not a cell"):
        Design(sample(game)).parse(text)
