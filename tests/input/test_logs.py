"""Playtest logs, as people keep them."""

import pandas as pd
import pytest
from logs import records_in

from playspace.errors import InputError
from playspace.inputs.logs.reading import read_log
from playspace.inputs.logs.roles import Legend
from playspace.inputs.recorded import tables_of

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
    assert not warnings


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
        ("game,player,action,result\n1,a,x,win\n1,a,x,loss\n", "line 3: loss is a loss for a"),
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
