"""The rules and the move generator."""

import json
import re
from collections import Counter
from functools import cache

import pytest
from matches import sample
from plain_scrabble import placements
from running import SHARED

from playspace.engine.design import Design
from playspace.engine.language.chance import Chance
from playspace.engine.play import turns
from playspace.engine.play.scored_moves import scored_moves
from playspace.errors import InputError
from playspace.games.scrabble import word_lists
from playspace.games.scrabble.lexicon import lexicon
from playspace.games.scrabble.word_lists import vocabulary_of

REFERENCE = SHARED / "scrabble" / "movegen.json"


@cache
def design(**values):
    return Design(sample("scrabble"), values)


def cgp(rows, racks):
    """`rows` has the text of some rows, by their numbers from 1."""
    lines = "/".join(rows.get(row, "").ljust(15, ".") for row in range(1, 16))
    return re.sub(r"\.+", lambda run: str(len(run[0])), lines) + " " + racks


def listed(text, **values):
    game = design(**values)
    return {move: score for move, score, _ in scored_moves(game, game.parse(text), 1)}


def tiles_of(move):
    place, word = move.split()
    row, column = int(re.search(r"\d+", place)[0]) - 1, ord(re.search("[A-O]", place)[0]) - 65
    down = place[0].isalpha()
    squares = ((row + i * down, column + i * (not down)) for i in range(len(word)))
    return frozenset((at, x) for at, x in zip(squares, word, strict=True) if x != ".")


def after(game, text, *names):
    rules, s, rng = game.rules, game.parse(text), Chance(1)
    for name in names:
        move = next(move for move in [*rules.legal(s)] if rules.name(move)[-1] == name)
        turns.step(rules, s, move, rng)
    return s


@pytest.mark.skipif(not REFERENCE.exists(), reason="the reference positions are not here")
def test_the_reference_positions():
    cases = json.loads(REFERENCE.read_text())
    assert len(cases) == 5
    for case in cases:
        found = listed(cgp(dict(enumerate(case["board"], 1)), case["rack"] + "/"), vocabulary="all")
        used, top = Counter(len(tiles_of(move)) for move in found), max(found.values())
        assert (len(found), top) == (case["placements"], case["top_score"])
        assert sum(found.values()) == case["score_sum"]
        assert [used[n] for n in range(1, 8)] == case["placements_by_tiles_used"]
        assert sorted(k for k in found if found[k] == top) == sorted(case["top_moves"])


def test_the_generator_agrees_with_trying_every_word_everywhere():
    game, words = design(vocabulary="120", target=0), set(vocabulary_of("enable", "120"))
    s, rng, board = game.blank(), Chance(3), {}
    turns.begin(game.rules, s, rng)
    for rack in ("AEHRST?", "EINOT??", "ADELOTW", "EEMNOT?"):
        rows = {r + 1: "".join(board.get((r, c), ".") for c in range(15)) for r in range(15)}
        found = listed(cgp(rows, rack + "/"), vocabulary="120", target=0)
        expected = placements(board, rack, words)
        assert len(found) == len(expected) > 5
        assert {tiles_of(move): score for move, score in found.items()} == expected
        for _ in range(5):
            name = game.rules.name(move := game.rules.random_move(s, rng))
            board |= dict(tiles_of(name[2])) if name[0] == "play" else {}
            turns.step(game.rules, s, move, rng)


def test_an_agent_chooses_among_words_each_where_it_scores_most():
    text, game = cgp({8: "......CAt"}, "AEINRST/"), design()
    best = {}
    for _, score, action in scored_moves(game, game.parse(text), 1):
        best[action.subject] = max(score, best.get(action.subject, 0))
    offered = [*map(game.rules.name, game.rules.legal(game.parse(text)))]
    scores = listed(text)
    assert len(offered) == len(best)
    assert {word: scores[target] for _, word, target in offered} == best
    drawn = {game.rules.random_move(game.parse(text), Chance(seed)) for seed in range(40)}
    assert len(drawn) > 10
    assert all(scores[target] == best[word] for _, word, target in map(game.rules.name, drawn))


def test_either_of_two_like_letters_may_be_the_blank(tmp_path):
    """github.com/lkesteloot/scrabble/issues/3"""
    (words := tmp_path / "words.txt").write_text("duce\negrugeai\n")
    found = listed(cgp({8: "....DUCE"}, "RUIAG?E/"), words=str(words))
    assert (found["H8 .gRUGEAI"], found["H8 .GRUgEAI"]) == (80, 74)


def test_the_centre_doubles_the_first_word():
    """github.com/fayrose/Scrabble/issues/4"""
    assert listed(cgp({}, "JOG/"))["8G JOG"] == 22


def test_tile_values_and_the_bonus_are_parameters():
    text = cgp({}, "AEINRST/")
    assert listed(text)["8B RETAINS"] == 66
    assert listed(text, bingo=20, **{"tiles.S.value": 5})["8B RETAINS"] == 2 * (8 + 4) + 20


def test_the_first_to_the_target_wins():
    s = after(design(placements="all"), text := cgp({}, "JOG/AT 128/149"), "8H JOG")
    assert (s.over, s.scores, s.reward) == (True, [150, 149], [1, 0])
    assert not after(design(target=0, placements="all"), text, "8H JOG").over


def test_going_out_takes_the_other_rack():
    game = design(target=0, placements="all")
    s = game.parse(cgp({}, "JOG/QA 0/40"))
    s.bag.clear()
    move = next(m for m in [*game.rules.legal(s)] if game.rules.name(m)[2] == "8G JOG")
    turns.step(game.rules, s, move, Chance(1))
    assert (s.scores, s.reward) == ([22 + 11, 40 - 11], [1, 0])


def test_six_passes_end_the_game_and_each_loses_their_rack():
    game, text = design(exchanges="always"), cgp({}, "QVAAAAA/EEEEEEE 5/5")
    assert not after(game, text, *["pass"] * 5).over
    s = after(game, text, *["pass"] * 6)
    assert (s.scores, s.reward) == ([5 - 19, 5 - 7], [0, 1])


def test_exchanges():
    game, text = design(exchanges="always"), cgp({}, "QVVVWWW/")
    s = game.parse(text)
    assert len([*game.rules.legal(s)]) == 2 * 4 * 4
    swapped = after(game, text, "QVV")
    assert sorted(swapped.bag + swapped.open_rack[0]) == sorted(s.bag + s.open_rack[0])
    assert swapped.open_rack[0] != s.open_rack[0]
    del s.bag[6:]
    assert [*map(game.rules.name, game.rules.legal(s))] == [("pass",)]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("null\r\nNa\r\n\r\nnan\r\ndon't\r\n", "utf-8-sig"),
        ("My words\nword;count\nnull;3\nNA;2,5\nnan;1\nTotal;6,5\n", "utf-16"),
        ("# café list\nnull 10\nna 5\nnan 2\n", "cp1252"),
        ("null, na, nan", "ascii"),
        ("rank,term\n1,null\n2,na\n3,nan\n", "ascii"),
        ("3\nnull/S\nna\nnan/SM\n", "ascii"),
        ("null no value\nna\nnan not a number\n", "ascii"),
    ],
)
@pytest.mark.filterwarnings("ignore::playspace.errors.Advice")
def test_a_word_list_as_people_save_it(tmp_path, text, encoding):
    (path := tmp_path / "words.txt").write_bytes(text.encode(encoding))
    assert vocabulary_of(str(path), "auto") == ["NULL", "NA", "NAN"]


def test_a_list_may_have_the_word_word_and_says_what_it_leaves_out(tmp_path):
    (path := tmp_path / "words.csv").write_text("cat,5\nword,3\nice-cream,2\n")
    with pytest.warns(UserWarning, match="ice-cream is left out"):
        assert vocabulary_of(str(path), "auto") == ["CAT", "WORD"]
    for _ in ("built", "cached"):
        with pytest.warns(UserWarning, match="ice-cream is left out"):
            lexicon(str(path), "auto")


def test_the_vocabulary():
    assert len(vocabulary_of("enable", "all")) == 168_551
    assert vocabulary_of("enable", "3") == ["THE", "OF", "AND"]
    with pytest.raises(InputError, match="SHA-256"):
        word_lists.WORDS._replace(digest="0").read()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("15/15 ABC/", "15 rows and a rack"),
        (cgp({}, "ABCDEFGH/"), "up to 7 tiles"),
        (cgp({}, "AB3/"), "'3' in AB3 is no tile"),
        (cgp({3: "A" * 16}, "AB/"), "row 3"),
    ],
)
def test_a_bad_position_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        design().parse(text)
