"""Puzzles, positions, records, boards and word lists: each reads back, or is refused clearly."""

import csv
import re
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st
from mangling import ODD_NAMES, fewer, mangled, read_or_refuse
from matches import sample

from playspace.engine.design import Design
from playspace.engine.puzzles.puzzle import Puzzle
from playspace.engine.puzzles.puzzle_files import read_puzzles
from playspace.games import built_in
from playspace.games.scrabble import notation
from playspace.games.scrabble.records import read_gcg
from playspace.games.scrabble.word_lists import vocabulary_of
from playspace.games.ticket_to_ride.board import NAMES
from playspace.games.ticket_to_ride.board_files import read_board
from playspace.inputs.recorded import Recorded, tables_of
from playspace.tables.labels import settings_from

CAPITALS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
PUZZLES = {
    "boxoff": ["abba\nc..c\n\nab/ba|cc/..\n", '{"challenge": "aabb/"}\n'],
    "ice": ["S..#\n.#..\n_..G\n\n@.#/..G\n"],
    "lightup": [
        "1...\n..#.\n.2..\n\n4x3:1eBb2b\n",
        "https://puzz.link/p?akari/4/3/bi.hc\n\n2 3\n- 1 -\nx - -\n",
        "begin\nrows 2\ncols 3\nproblem\n- 1 -\nx - -\nend\n",
    ],
}
CGP = "15/15/15/15/15/15/7A7/6CAt6/15/15/15/15/15/15/15 AEINRS?/QZ 10/-4 2 lex NWL20;"
GCG = """#character-encoding ISO-8859-1
#player1 ann Ann
#player2 bo Bo
>ann: AEINRST 8D RETAINS +66 66
#note a bingo
>bo: ADGOQX? E7 g.O +3 3
>bo: ADGOQX? -- -3 0
>ann: EEIIOUU -IIU +0 66
>bo: ADGOQX? D8 .AG +4 4
>bo: DOQX? (challenge) +5 9
>ann: (QX) +36 102
"""
BOARD = {
    "cities": "city,x,y\nAlby,0,0\nBrook,1,0\nCove,1,1\n",
    "routes": "city_a,city_b,length,colour,tunnel,ferry\nAlby,Brook,2,red,0,1\nBrook,Cove,3,red,1,",
    "tickets": "city_a,city_b,points,long\nAlby,Cove,5,0\nBrook,Cove,4,yes\n",
}
WORD_LISTS = ["# Mine\ncat\nDOG/S\nemu\n", "Title\nrank,word,n\n1,cat,9\n2,dog,8\n", "1 cat\n2 dog"]


@cache
def design(game):
    return Design(sample(game), {"vocabulary": "50"} if game == "scrabble" else {})


def puzzles(game, text):
    return [entry.text for entry in read_puzzles(Puzzle(design(game)), text, "p.txt")]


def write_csv(path, header, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header.split(), *rows])


@st.composite
def grids(draw, game):
    """The rows of a puzzle."""
    rows, columns = draw(st.integers(1, 5)), 2 * draw(st.integers(1, 4))
    needed, others = {"boxoff": ("", "abZ7"), "ice": ("SG", ".#_"), "lightup": ("", ".#012")}[game]
    size = rows * columns - len(needed)
    cells = draw(st.permutations(needed + draw(st.text(others, min_size=size, max_size=size))))
    return re.findall(f".{{{columns}}}", "".join(cells))


@pytest.mark.parametrize("game", PUZZLES)
@fewer
@given(data=st.data())
def test_a_puzzle_reads_back_as_a_block_or_a_line(game, data):
    rows = data.draw(grids(game))
    block, line = "\n".join(rows), "/".join(rows) + "/" * (len(rows) == 1)
    assert puzzles(game, f'{block}\n\n{line}\n{{"challenge": "{line}"}}') == [line] * 3


@pytest.mark.parametrize("game", PUZZLES)
@given(data=st.data())
def test_mangled_puzzles(game, data):
    text = data.draw(mangled(*PUZZLES[game]))
    if found := read_or_refuse(puzzles, game, text, place="p.txt"):
        assert puzzles(game, "\n".join(found)) == found


@fewer
@given(
    st.dictionaries(st.integers(0, 224), st.sampled_from(CAPITALS + CAPITALS.lower()), max_size=9),
    st.text(CAPITALS + "?", min_size=1, max_size=7),
    st.tuples(st.integers(-99, 999), st.integers(-99, 999)),
)
def test_a_cgp_line_reads_back(tiles, rack, scores):
    rows = re.findall(".{15}", "".join(tiles.get(square, ".") for square in range(225)))
    packed = re.sub(r"\.+", lambda run: str(len(run[0])), "/".join(rows))
    game = design("scrabble")
    s = game.parse(f"{packed} {rack}/ {scores[0]}/{scores[1]}")
    drawn = notation.picture(game.rules, s).split("\n")[1:16]
    assert [re.sub("[^A-Za-z]", ".", line[3::2]) for line in drawn] == rows
    assert sorted(notation.spelt(game.rules.rack(s, 0))) == sorted(rack)
    assert tuple(s.scores) == scores


@given(mangled(CGP))
def test_a_mangled_cgp_line(text):
    game = design("scrabble")
    if s := read_or_refuse(game.parse, text):
        assert "Bag: " in notation.picture(game.rules, s)


@fewer
@given(
    st.lists(
        st.sampled_from([name for name in ODD_NAMES if " " not in name]),
        unique=True,
        min_size=2,
        max_size=2,
    ),
    st.lists(st.text("AEIOU", min_size=2, max_size=7), min_size=1, max_size=6),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_a_gcg_file_reads_back(folder, players, words, encoding):
    lines = [f"#player{i} {name}" for i, name in enumerate(players, 1)]
    lines += [f">{players[i % 2]}: {8 + i}H {word} +1 {i // 2 + 1}" for i, word in enumerate(words)]
    (path := folder / "game.gcg").write_text("\r\n".join(lines), encoding)
    record = read_gcg(design("scrabble"), path)
    assert record.players == players and sum(record.facts["recorded_scores"]) == len(words)
    assert [(m.player, m.subject) for m in record.moves] == [
        (i % 2, x) for i, x in enumerate(words)
    ]


@given(mangled(GCG, scraps=["--", "-7", "(time)", "15O", "H8", "(?)", "utf-16", "idna", "rot13"]))
def test_a_mangled_gcg_file(folder, text):
    (path := folder / "game.gcg").write_text(text, "utf-8")
    if record := read_or_refuse(read_gcg, design("scrabble"), path, place=path):
        assert len(tables_of(Recorded.of(record), "")["moves"]) == len(record.moves)


@fewer
@given(st.lists(st.sampled_from(ODD_NAMES), min_size=2, unique=True), st.data())
def test_a_board_reads_back(folder, cities, data):
    track = st.tuples(st.integers(1, 6), st.sampled_from(["red", "grey"]), st.booleans())
    tracks = [(a, a + 1, *data.draw(track)) for a in range(len(cities) - 1)]
    named = [(cities[a], cities[b], *rest) for a, b, *rest in tracks]
    write_csv(folder / "cities.csv", "city x y", [(x, i, -i) for i, x in enumerate(cities)])
    write_csv(folder / "routes.csv", "city_a city_b length colour tunnel", named)
    write_csv(folder / "tickets.csv", "city_a city_b points", [(cities[-1], cities[0], 9)])
    board = read_board(folder)
    assert board.cities == cities and board.tickets == [(0, len(cities) - 1, 9, False)]
    assert [(*t[:3], NAMES[t.colour], t.tunnel) for t in board.tracks] == tracks


@given(st.sampled_from(list(BOARD)), st.data())
def test_a_mangled_board(folder, name, data):
    for each, text in (BOARD | {name: data.draw(mangled(BOARD[name]))}).items():
        (folder / f"{each}.csv").write_text(text, "utf-8")
    if board := read_or_refuse(read_board, folder, place=folder):
        assert all(board.distances[ticket.a, ticket.b] < 100 for ticket in board.tickets)


@fewer
@given(
    st.lists(st.text(CAPITALS, min_size=2, max_size=15), min_size=1, unique=True),
    st.sampled_from([("a.txt", "", "{}\n"), ("a.csv", "n,word\n", "1,{}\r\n")]),
)
def test_a_word_list_reads_back(folder, words, form):
    name, header, line = form
    (folder / name).write_text(header + "".join(map(line.format, words)).lower())
    assert vocabulary_of(name, "all") == words


@given(mangled(*WORD_LISTS), st.sampled_from(["a.txt", "a.csv"]))
def test_a_mangled_word_list(folder, text, name):
    (folder / name).write_text(text, "utf-8")
    words = read_or_refuse(vocabulary_of, name, "all", place=name)
    assert words is None or all(re.fullmatch("[A-Z]{2,15}", word) for word in words)


@pytest.mark.parametrize(
    ("game", "name", "value"),
    [("scrabble", "words", "x"), ("ticket_to_ride", "board", "x"), ("pig", "goal", "[")],
)
def test_a_value_too_long_for_a_file_name_or_too_deep_for_json(game, name, value):
    assert not read_or_refuse(lambda: Design(sample(game), {name: value * 5000}).rules)


@pytest.mark.parametrize("name", built_in())
def test_every_parameter_at_its_extremes(folder, name):
    game = sample(name)
    for key in Design(game).parameters:
        for value in ("", "0", "-1", "0.5", str(2**62), "null"):
            if found := read_or_refuse(Design, game, {key: value}):
                assert found.values == {key: value}


@given(mangled("name,cost,attack,health\nimp,1,1,1\nwolf,2,3,2\nogre,4,4,5\n"))
def test_mangled_cards(folder, text):
    (folder / "cards.csv").write_text(text, "utf-8")
    if found := read_or_refuse(Design, sample("cardonomicon"), {"cards": "cards.csv"}):
        assert all(cost >= 0 for cost in found.parameters["cards"].column("cost"))


@pytest.mark.parametrize(
    ("game", "line"),
    [
        ("boxoff", "size=4x4x3 colours=4 generator=random"),
        ("cardonomicon", "cards.boar.cost=4 cards=default extra_mana=2"),
        ("scrabble", "target=90 vocabulary=500 words=enable tiles.Q.count=2"),
        ("ticket_to_ride", "variant=europe players=3 move_limit=900"),
    ],
)
@fewer
@given(data=st.data())
def test_mangled_parameters(folder, game, line, data):
    words = data.draw(mangled(line, scraps=["[" * 5000])).replace("\0", "").split(" ")
    if found := read_or_refuse(lambda: Design(sample(game), settings_from(words))):
        assert found.values == settings_from(words)
