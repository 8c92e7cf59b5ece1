"""Boards, records, puzzles and studies, as other programs and people write them."""

import shutil
from pathlib import Path

import pytest
from matches import sample

from playspace import Advice, InputError
from playspace.engine.design import Design
from playspace.engine.puzzles.puzzle import Puzzle
from playspace.engine.puzzles.puzzle_files import read_puzzles
from playspace.games.scrabble.records import read_gcg
from playspace.games.ticket_to_ride.board import NAMES
from playspace.games.ticket_to_ride.board_files import read_board
from playspace.studies.definition.study_files import read_study

FILES = Path(__file__).parent / "files"
EMPTY = "/".join(["15"] * 15) + " AEINRST/"
PZPRV3 = (FILES / "akari.pzprv3.txt").read_text()


@pytest.mark.filterwarnings("error")
def test_a_board_with_no_cities_and_letters_for_colours():
    board = read_board(FILES / "board")
    assert board.cities == ["Alder", "Birch", "Cedar", "Elm", "Fir", "Holly"]
    tracks = [(track.length, NAMES[track.colour]) for track in board.tracks]
    assert tracks[:5] == [(1, "grey"), (2, "red"), (3, "blue"), (4, "green"), (1, "black")]


@pytest.mark.parametrize(
    ("old", "new", "warning"),
    [
        ("Color", "Color,Toll", "routes.csv, line 1: Toll is not used"),
        ("Birch,Cedar", "Birch,Cedars", "line 7: Cedars has only this route, .* slip for Cedar"),
    ],
)
def test_a_doubtful_board(tmp_path, old, new, warning):
    routes = Path(shutil.copytree(FILES / "board", tmp_path / "board"), "routes.csv")
    routes.write_text(routes.read_text().replace(old, new))
    with pytest.warns(Advice, match=warning):
        read_board(routes.parent)


def test_a_french_record_needs_french_tiles(tmp_path):
    scrabble = sample("scrabble")
    with pytest.raises(InputError, match="french.gcg, line 1: .* not supported .* tiles=FILE"):
        read_gcg(Design(scrabble), FILES / "french.gcg")
    values = dict.fromkeys("KWXYZ", 10) | {"Q": 8, "M": 2}
    tiles = Design(scrabble).parameters["tiles"].items()
    lines = [f"{k},{values.get(k, row['value'])},{row['count']}\n" for k, row in tiles]
    (tmp_path / "fr.csv").write_text("tile,value,count\n" + "".join(lines))
    record = read_gcg(Design(scrabble, {"tiles": str(tmp_path / "fr.csv")}), FILES / "french.gcg")
    assert record.scores == [42, 12]


@pytest.mark.parametrize(
    ("operations", "message"),
    [
        ("0/0 0 lex NWL20; bb 35;", "bb 35 is not this design's bonus of 50; give bingo=35"),
        ("ld french;", "ld french is not supported"),
        ("0/0 0 bdn SuperCrosswordGame;", "only the standard board"),
    ],
)
def test_a_position_with_other_rules(operations, message):
    with pytest.raises(InputError, match=message):
        Design(sample("scrabble")).parse(f"{EMPTY} {operations}")
    agreed = Design(sample("scrabble"), {"bingo": 35}).parse(f"{EMPTY} 7/0 0 bb 35; ld english;")
    assert agreed.scores == [7, 0]


@pytest.mark.parametrize(
    "text",
    [
        PZPRV3,
        PZPRV3.replace("pzprv3", "pzprv3.1") + 'info:{\n "metadata": {"by": "a/b"}\n}\n',
        "https://puzz.link/p?pzprv3/lightup/3/4/1_._._._/._._-_._/._2_._._/",
        "https://puzz.link/p?type=player&akari/4/3/bi.hc",
    ],
)
def test_what_puzzlink_saves(text):
    found = read_puzzles(Puzzle(Design(sample("lightup"))), f"{text}\n{text}", "saved")
    assert [each.text for each in found] == ["1.../..#./.2.."] * 2


def test_numbers_in_a_study(tmp_path):
    assert read_study(FILES / "study_zeros.yaml")["designs"] == {"goal": [10, 20, 50, 100]}
    with pytest.raises(InputError, match="line 5: 1,500 may be one number or two; write 1500 or"):
        read_study(FILES / "study_commas.yaml")
    (file := tmp_path / "study.yaml").write_text("a: [100,200,300]\nb: [080, '010', 0, 1,2]")
    assert read_study(file) == {"a": [100, 200, 300], "b": [80, "010", 0, 1, 2]}
    for text in ("a: [1,000]", "a: {goal: 2,500}"):
        file.write_text(text)
        with pytest.raises(InputError, match="may be one number or two"):
            read_study(file)
