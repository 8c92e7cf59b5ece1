"""Playtest logs, as people keep them."""

from pathlib import Path

import pandas as pd
import pytest
from logs import records_in

from playspace.errors import InputError
from playspace.inputs.logs.reading import read_log
from playspace.inputs.logs.roles import Legend
from playspace.inputs.recorded import tables_of

FILES = Path(__file__).parent / "files"
CLEAN = """game,turn,player,action,result,score
1,1,NA,draw,,0.5
1,1,NA,null,win,1.5
1,2,Zoë,pass,loss,0
2,1,Zoë,draw,draw,1
2,2,NA,pass,draw,1
"""
GAMES = [
    (["NA", "Zoë"], [(0, 1, "draw"), (0, 1, "null"), (1, 2, "pass")], [1, 0], [1.5, 0]),
    (["Zoë", "NA"], [(0, 1, "draw"), (1, 2, "pass")], [0.5, 0.5], [1, 1]),
]


@pytest.fixture
def read(tmp_path):
    def read(text, *by, encoding="utf-8", **legend):
        (path := tmp_path / "log.csv").write_bytes(text.encode(encoding))
        return records_in(path, by, **legend)

    return read


def gist(records):
    return [(x.players, [move[:3] for move in x.moves], x.rewards, x.scores) for x in records]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN, "utf-8-sig"),
        (CLEAN.replace(",", ";").replace(".", ",").replace("\n", "\r\n"), "cp1252"),
        (CLEAN.replace(",", "\t"), "utf-16"),
        ("Friday's playtest\n\n" + CLEAN.replace("\n2,1", "\n,,,,,\n2,1") + "Saved today", "utf-8"),
        (CLEAN.replace("game,turn,player", "Game ID,Round,PLAYER").replace("win", "Won"), "utf-8"),
        (CLEAN.replace("\n1,2", "\n,2").replace("\n2,2", "\n,2"), "utf-8"),
        (CLEAN.replace("result", "winner").replace("win,", "NA,").replace("loss", ""), "utf-8"),
        (CLEAN.replace("win,", "1,").replace("loss", "NA").replace("draw,1", "0.5,1"), "utf-8"),
    ],
)
def test_one_log_saved_in_many_ways(read, text, encoding):
    records, warnings = read(text, encoding=encoding)
    assert (gist(records), warnings) == (GAMES, [])


def test_parquet_and_every_sheet_of_a_workbook(tmp_path):
    (tmp_path / "log.csv").write_text(CLEAN)
    rows = pd.read_csv(tmp_path / "log.csv", keep_default_na=False)
    rows.to_parquet(tmp_path / "log.parquet")
    with pd.ExcelWriter(tmp_path / "log.xlsx") as book:
        pd.DataFrame({"notes": ["fun"], "by": ["me"]}).to_excel(book, sheet_name="About")
        for game, part in rows.groupby("game"):
            part.to_excel(book, sheet_name=f"Day {game}", startrow=2, index=False)
        rows.rename(columns={"player": "who"}).to_excel(book, sheet_name="Late")
    for name in ("log.parquet", "log.xlsx"):
        records, warnings = records_in(tmp_path / name)
        assert gist(records) == GAMES
    assert warnings == [
        f"{tmp_path / name}, sheet About has no game, and is left out",
        f"{tmp_path / name}, sheet Late has no player, and is left out",
    ]


def test_turns_put_rows_in_order_and_a_round_is_a_turn_for_each(read):
    records, _ = read("game,round,turn,player,action\n1,1,1,a,x\n1,,2,b,y\n1,2,1,a,z\n")
    assert gist(records)[0][1] == [(0, 1, "x"), (1, 2, "y"), (0, 3, "z")]
    records, (warning,) = read("game,round,player,action\n1,10,a,z\n1,2,a,x\n1,2,b,y\n1,11,a,z\n")
    assert gist(records)[0][1] == [(0, 1, "x"), (1, 2, "y"), (0, 3, "z"), (0, 4, "z")]
    assert "line 3: the turns of game 1 go back" in warning


def test_rows_of_no_player_take_no_seat_and_give_the_result_of_all(read):
    rows = "1,-,set up,\n1,a,x,\n1,b,x,\n1,,,won\n2,a,x,\n2,b,x,\n2,,,lost\n,It was fun,,\n"
    records, warnings = read("Game #,Player,Action,Won?\n" + rows)
    assert [(x.players, x.rewards) for x in records] == [(["a", "b"], [1, 1]), (["a", "b"], [0, 0])]
    assert [x.partition(", ")[2] for x in warnings] == ["line 9: a row with no action is left out"]


def test_the_more_telling_of_two_columns_is_read(read):
    rows = "Catan,1,a,x,1,b\nCatan,1,b,x,0,b\nCatan,2,a,x,1,a\n"
    records, warnings = read("game,game_id,player,action,result,winner\n" + rows)
    assert [x.rewards for x in records] == [[0, 1], [1]] and len(warnings) == 2


@pytest.mark.parametrize(
    ("column", "cells", "rewards"),
    [
        ("winner", ("1", "1", "1"), [1, 0, 0]),
        ("result", ("1", "0", "0"), [1, 0, 0]),
        ("result", ("", "", "3"), [0, 0, 1]),
        ("winner", ("", "1 & 2", ""), [1, 1, 0]),
        ("result", ("L", "L", ""), [0, 0, 1]),
        ("result", ("L", "", ""), None),
        ("winner", ("tie", "", ""), [1 / 3] * 3),
        ("winner", ("", "", "abandoned"), None),
    ],
)
def test_results(read, column, cells, rewards):
    rows = "".join(f"g,{player},x,{cell}\n" for player, cell in zip("123", cells, strict=True))
    assert read(f"game,player,action,{column}\n{rows}")[0][0].rewards == rewards


@pytest.mark.parametrize(
    ("rows", "warning"),
    [
        ("1,Ann,x,\n1,Bob,x,\n1,ann,x,\n", "line 4: ann is read as Ann"),
        ("1,a,x,\n1,,y,\n", "line 3: a blank player is the one above"),
        ("1,a,x,\n2,a,x,\n1,b,x,\n", "line 4: game 1 comes back"),
        ("1,a,x,win\n1,b,x,win\n", "all win or all lose together"),
    ],
)
def test_a_guess_is_reported(read, rows, warning):
    (found,) = read("game,player,action,result\n" + rows)[1]
    assert warning in found


@pytest.mark.parametrize("mark", ["#N/A", ".", "NA"])
def test_a_mark_for_a_missing_score_reads_as_a_blank(read, mark):
    text = "game,player,action,score\n1,a,x,{}\n1,b,x,2\n"
    assert read(text.format(mark)) == read(text.format(""))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "game,playr,action\n1,a,x\n",
            "line 1: no column is called player; .* game, playr, action",
        ),
        ("game,player,action\n", "has no move"),
        ("game,player,action\n,a,x\n", "line 2: the game is blank"),
        ("game,player,action,turn\n1,a,x,first\n", "line 2: turn must be a number"),
        ("game,player,action,result\n1,a,x,wn\n", "line 2: .* did you mean 'win'"),
        (
            "game,player,action,result\n1,a,x,win\n1,a,x,loss\n",
            "line 3: in result, loss is a loss for a",
        ),
        ("game,player,action\n" + "".join(f"1,{i},x\n" for i in range(9)), "9 players"),
    ],
)
def test_refusals(read, text, message):
    with pytest.raises(InputError, match=f"log.csv.*{message}"):
        read(text)


def test_groups_of_games_are_matches_and_groups_of_players_are_agents(read, tmp_path):
    text = "game,player,action,deck,skill\n1,a,x,old,hi\n1,b,x,,lo\n2,b,x,new,lo\n2,a,x,new,hi\n"
    read(text)
    logs = (read_log(tmp_path / "log.csv", Legend([by])) for by in ("Deck", "skill"))
    decks, skills = (tables_of(log.recorded, "")["games"] for log in logs)
    assert decks["match"].to_pylist() == decks["agent"].to_pylist() == ["old", "old", "new", "new"]
    assert skills["agent"].to_pylist() == ["hi", "lo", "lo", "hi"]
    assert {*skills["match"].to_pylist()} == {"people"}
    with pytest.raises(InputError, match="line 6: skill is lo, but hi elsewhere for a in game 2"):
        read(text + "2,a,x,new,lo\n", "skill")


@pytest.mark.parametrize(
    ("file", "rewards"),
    [
        ("draws", [[1, 0], [0.5, 0.5], [0, 1], [0.5, 0.5]]),
        ("chess", [[1, 0], [0.5, 0.5], [0, 1]]),
    ],
)
def test_draws_are_no_losses(file, rewards):
    records, warnings = records_in(FILES / f"log_{file}.csv")
    assert ([x.rewards for x in records], warnings) == (rewards, [])


@pytest.mark.parametrize(
    ("heading", "players", "cells", "rewards"),
    [
        ("result", "a b c", "+1.0 -0.5 -0.5", [1, 0, 0]),
        ("result", "a b c", "0 1 -1", [0, 1, 0]),
        ("result", "a b a b", "0 0 -1 1", [0, 1]),
        ("won", "a b a", "FALSE FALSE TRUE", [1, 0]),
        ("result", "a b c", "0.33 0.33 0.33", [1 / 3] * 3),
        ("result", "a b", "LOSE_GAME WIN_GAME", [0, 1]),
        ("result", "a b c", "2nd 1st 3rd", [0, 1, 0]),
        ("rank", "1 2 3", "2 3 1", [0, 0, 1]),
        ("place", "a b", "1 1", [0.5, 0.5]),
        ("result", "0 1", "_ 0–1", [0, 1]),
        ("result", "black white", "1-0 _", [0, 1]),
        ("result", "a b", "W+3.5 W+3.5", [0, 1]),
        ("result", "a b", "* *", None),
    ],
)
def test_results_as_other_tools_write_them(read, heading, players, cells, rewards):
    pairs = zip(players.split(), cells.split(), strict=True)
    rows = "".join(f"g,{player},x,{cell.strip('_')}\n" for player, cell in pairs)
    (record,), _ = read(f"game,player,action,{heading}\n{rows}", columns={"result": [heading]})
    assert record.rewards == rewards


def test_a_result_that_may_mean_anything_is_asked_for(read):
    text = "game,player,action,result\n1,a,x,2\n1,b,x,1\n2,a,x,\n2,b,x,b wins\n"
    with pytest.raises(InputError, match='line 2: in result, .* --result="2=MEANING"'):
        read(text)
    assert [x.rewards for x in read(text, results={"2": "loss"})[0]] == [[0, 1], [0, 1]]


def test_a_contest_that_nobody_wins_is_a_draw(read):
    rows = "1,a,x,1\n1,b,x,0\n2,a,x,0\n2,b,x,0\n3,a,x,loss\n3,b,x,loss\n"
    records, (warning,) = read("game,player,action,won\n" + rows)
    assert [x.rewards for x in records] == [[1, 0], [0.5, 0.5], [0, 0]] and "line 5" in warning


@pytest.mark.parametrize(
    ("file", "listed", "columns", "moves"),
    [
        (
            "own_columns",
            "game_id, turn_number, nickname, rack",
            {"player": ["nickname"], "action": ["turn_type"], "subject": ["move"]},
            [(0, 1, "Play", "CAT"), (1, 2, "Play", "IONS"), (0, 3, "Exchange", "-QVV")],
        ),
        (
            "move_cell",
            "GameID, Round, Turn, Actions.Player.",
            {"player": ["Actions(Player)"], "action": ["actions(actionclass)"]},
            [
                (0, 1, "Move", ""),
                (0, 1, "EndTurn", ""),
                (1, 2, "Attack", ""),
                (1, 2, "EndTurn", ""),
            ],
        ),
    ],
)
def test_a_log_with_headings_of_its_own(file, listed, columns, moves):
    with pytest.raises(InputError, match=f"line 1: .* are {listed}.* --column player=HEADING"):
        read_log(path := FILES / f"log_{file}.csv")
    (record,), warnings = records_in(path, columns=columns)
    assert ([move[:4] for move in record.moves], warnings) == (moves, [])
    with pytest.raises(InputError, match=f"no column 'points won'; the columns are {listed}"):
        records_in(path, columns=columns | {"options": ["points won"]})


def test_signs_of_a_misspelt_name_and_of_two_games_in_one(read):
    (warning,) = records_in(FILES / "log_misspelt.csv")[1]
    assert "line 4: Anne may be a slip for Ann" in warning
    (warning,) = records_in(days := FILES / "log_two_days.csv")[1]
    assert "line 4: game 1 may be two games, since date is Tue here and Mon before" in warning
    records, warnings = records_in(days, columns={"game": ["date", "game"]})
    assert [x.facts["game"] for x in records] == ["Mon 1", "Tue 1"] and not warnings
    (warning,) = read(days.read_text().replace("date", "mood"))[1]
    assert "line 4: Cy joins game 1 after its result" in warning
    with pytest.raises(
        InputError, match="line 5: in result, win is a win for Bob.* may be two games"
    ):
        read(days.read_text().replace("Cy", "Ann").replace("Di", "Bob").replace("win", "loss", 1))


def test_nothing_vanishes_behind_a_quote_or_an_error(tmp_path):
    with pytest.raises(InputError, match="log_open_quote.csv, line 3: a quote"):
        read_log(FILES / "log_open_quote.csv")
    rows = {"game": [1, "#DIV/0!"], "player": ["a", "b"], "action": ["x", "y"]}
    pd.DataFrame(rows).to_excel(tmp_path / "log.xlsx", index=False)
    with pytest.raises(InputError, match="log.xlsx, row 3: game holds the error #DIV/0!"):
        read_log(tmp_path / "log.xlsx")


@pytest.mark.parametrize("cells", [(0.8, 0.2, 1, 0), (12, 30, -2, 5), (-3, -5, 2, -2)])
def test_scores_are_not_taken_for_results(read, cells):
    text = "game,player,action,result\n1,a,x,{}\n1,b,x,{}\n2,a,x,{}\n2,b,x,{}\n".format(*cells)
    with pytest.raises(InputError, match="line 2: in result, .* --column result=$"):
        read(text)
    assert [x.rewards for x in read(text, columns={"result": []})[0]] == [None, None]


def test_a_column_of_winners_by_colour_or_seat(read):
    head = "game,player,action,winner\n"
    records, _ = read(head + "1,Black,x,\n1,White,x,W\n2,Black,x,W\n2,White,x,\n")
    assert [x.rewards for x in records] == [[0, 1], [0, 1]]
    seats = head + "1,-1,deal,\n1,0,x,\n1,1,x,0\n2,0,x,\n2,1,x,-1\n"
    with pytest.raises(InputError, match='--result="-1=MEANING"'):
        read(seats)
    assert [x.rewards for x in read(seats, results={"-1": "draw"})[0]] == [[1, 0], [0.5, 0.5]]
    (warning,) = read(head + "1,Ann,x,\n1,Bo,x,0\n")[1]
    assert "--result=0=1-0 --result=1=0-1" in warning


def test_a_file_with_the_usual_heading_is_read_beside_those_with_their_own(read):
    records, (warning,) = read(CLEAN, columns={"player": ["who"]})
    assert gist(records) == GAMES and "no column 'who', so player is read" in warning
