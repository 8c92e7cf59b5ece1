import pytest
from matches import played
from plain_boxoff import Board

from playspace.agents import line_up
from playspace.engine.design import Design
from playspace.engine.play.match import Match
from playspace.engine.play.modes import check_modes
from playspace.engine.puzzles.puzzle import Puzzle
from playspace.errors import InputError
from playspace.games import find_game

GAME = find_game("boxoff")


def solitaire(**values):
    design = Design(GAME, values)
    return Match(design, line_up(design, ["random"]))


def test_a_box_must_be_empty():
    design = Design(GAME)
    s = design.parse("""
        a . . b
        . . b .
        . a . a
        a . . .""")
    assert list(design.rules.legal(s)) == [(0, 9), (0, 12), (3, 6), (9, 11), (9, 12)]


@pytest.mark.parametrize("size", ["1x12", "4x5", "2x3x4"])
def test_games_follow_the_plain_rules_on_the_challenge_of_their_number(size):
    match = solitaire(size=size)
    assert check_modes(match, 10) == []
    moves, games = played(match, 40, "moves"), played(match, 40)
    for number, text in enumerate(Puzzle(match.design).generate(0, range(40))):
        board = Board(text)
        pieces = board.start
        for move in moves[moves.game == number].itertuples():
            pair = int(move.subject), int(move.target)
            assert pair in board.moves(pieces) and move.options == len(board.moves(pieces))
            pieces -= set(pair)
        assert not board.moves(pieces)
        assert games.ending[number] == ("loss" if pieces else "win")
        assert games.turns[number] == (len(board.start) - len(pieces)) // 2


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"size": "3x3"}, r"odd number of cells \(9\)"),
        ({"size": "6by8"}, "size must be like 6x8"),
        ({"size": "0x8"}, "size must be like 6x8"),
        ({"size": "17x16"}, "the limit is 256"),
        ({"size": "2x2"}, "colours must be from 1 to 2"),
        ({"players": 2}, "one player"),
    ],
)
def test_impossible_designs_are_refused(values, message):
    with pytest.raises(InputError, match=message):
        Design(GAME, values)
