import json
import os
import pty
import signal
import subprocess
import sys
from contextlib import suppress
from functools import partial

import pandas as pd
import pytest
from plain_boxoff import Board
from running import PIG, playspace


def printed(*words, **options):
    done = playspace(*words, "--json", **options)
    assert (done.returncode, done.stderr) == (0, "")
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_list():
    assert playspace("list").stdout.startswith("boxoff ")
    (about,) = printed("list", "boxoff")
    assert about["parameters"]["size"] == "6x8"
    assert about["agents"] == [
        *("adaptable", "always", "astar", "dealt", "denied", "expert", "exploiter", "favour"),
        *("forced", "greedy", "learned", "mcts", "never", "perfect", "random", "search", "shun"),
    ]
    assert "random or constructive" in playspace("list", "boxoff").stdout


def test_replay_shows_the_game_that_play_recorded(tmp_path):
    words = ["cardonomicon", "cards.boar.cost=4", "--agents", "weak,random", "--seed", 5]
    playspace("play", *words, "-n", 4, "--out", tmp_path)
    recorded = pd.read_parquet(tmp_path / "moves.parquet").query("game == 3")
    (shown,) = printed("replay", *words, "--number", 3)
    assert shown["moves"] == recorded[list(shown["moves"][0])].to_dict("records")
    text = playspace("replay", *words, "--number", 3).stdout
    assert text.startswith("The start: seat 0 (random), seat 1 (mcts:100).") and "Won by" in text


def test_generate_feeds_solve_in_order_on_any_number_of_cores():
    made = printed("generate", "boxoff", "size=4x4", "-n", 300, "--seed", 3, "--cores", 2)
    texts = [line["challenge"] for line in made]
    plain = playspace("generate", "boxoff", "size=4x4", "-n", 300, "--seed", 3, "--cores", 1).stdout
    assert plain.split() == texts
    answers = printed("solve", "boxoff", "-", "--cores", 2, stdin=plain)
    for text, answer in zip(texts, answers, strict=True):
        board = Board(text)
        assert answer["status"] == ("solved" if board.solvable(board.start) else "unsolvable")
        assert answer["solution"] is None or board.is_cleared_by(answer["solution"])


def test_solve_in_words():
    assert playspace("solve", "boxoff", "-", stdin="abba/\nab/ba\n").stdout.splitlines() == [
        "solved 1,2 0,3",
        "unsolvable",
    ]
    assert playspace("solve", "boxoff", "-", "--budget", 1, stdin="aa/bb").stdout == "unknown\n"


def test_moves():
    (found,) = printed("moves", "boxoff", "abba/cddc")
    assert [(m["move"], m["score"]) for m in found["moves"]] == [
        ("remove 1 2", 2),
        ("remove 5 6", 2),
    ]
    assert printed("moves", "boxoff", "ab/ba") == [{"moves": []}]


def test_play_overwrites_no_table_of_the_users(tmp_path):
    pd.DataFrame({"mine": [1]}).to_parquet(tmp_path / "moves.parquet")
    assert "moves.parquet would be overwritten" in playspace("play", PIG, "--out", tmp_path).stderr
    assert [*pd.read_parquet(tmp_path / "moves.parquet")] == ["mine"]


def test_play_keeps_its_tables_and_is_the_same_interpreted(tmp_path):
    words = ["play", PIG, "goal=30", "--agents", "bot,random", "-n", 300]
    (found,) = printed(*words, "--out", tmp_path / "kept", "--cores", 2)
    assert printed(*words, "--interpret") == [found]
    games = pd.read_parquet(tmp_path / "kept/games.parquet")
    assert found["games"] == games.game.nunique() == 300
    assert found["turns"]["value"] == pytest.approx(games.turns.mean())
    assert [e["value"] for e in found["seat_win_rate"]] == games.groupby(
        "seat"
    ).reward.mean().tolist()
    assert found["agent_win_rate"][0]["low"] > 0.5
    assert len(pd.read_parquet(tmp_path / "kept/moves.parquet")) == games.moves.sum() / 2
    assert "seat_win_rate" in playspace("play", "boxoff", "-n", 1).stdout


@pytest.mark.parametrize(
    ("words", "stdin", "message"),
    [
        ("run scael=paper", "", "did you mean 'scale'?"),
        ("generate boxoff size=3x5", "", "odd number of cells (15)"),
        ("solve boxoff -", "abb/aab/abb", "standard input, line 1: an odd number of cells"),
        ("solve boxoff -", "aa/bb\n\nabba\nab\n", "line 3: the grid is ragged"),
        ("solve boxoff empty.txt", "", "empty.txt is empty"),
        ("solve boxoff missing.txt", "", "missing.txt: No such file"),
        ("solve boxoff - --solver one_pass", "aa/\nab/ab", "line 2: the one_pass solver needs"),
        ("solve boxoff - --solver prefect", "aa/", "did you mean 'perfect'?"),
        ("generate boxof", "", "did you mean 'boxoff'?"),
        ("generate boxoff colors=4", "", "did you mean 'colours'?"),
        ("generate boxoff 6x8", "", "expected NAME=VALUE"),
        ("generate boxoff -n 0", "", "'-n'"),
        ("play boxoff --agents random,random", "", "players=1, but 2 agents"),
        ("play boxoff --out empty.txt", "", "needs a folder"),
        ("moves boxoff ab/a", "", "ragged"),
        ("ui", "", "no mlflow.db"),
        ("sovle", "", "'solve'"),
    ],
)
def test_bad_input_gets_one_line(tmp_path, words, stdin, message):
    (tmp_path / "empty.txt").touch()
    done = playspace(*words.split(), cwd=tmp_path, stdin=stdin)
    assert done.returncode == 2
    assert message in done.stderr and done.stderr.count("\n") == 1
    assert [path.name for path in tmp_path.iterdir()] == ["empty.txt"]


def test_help_imports_nothing_heavy():
    script = "import sys, playspace.cli.main; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"numpy", "numba", "pandas", "pyarrow", "mlflow", "hydra"} & set(loaded)


def test_a_terminal_gets_a_progress_bar_and_ctrl_c_stops_compiled_code(tmp_path):
    hard = playspace("generate", "boxoff", "size=16x16", "colours=8").stdout
    (tmp_path / "hard.txt").write_text(hard * 2)
    screen, terminal = pty.openpty()
    command = [sys.executable, "-m", "playspace", "solve", "boxoff", tmp_path / "hard.txt"]
    env = os.environ | {"TERM": "xterm", "TTY_COMPATIBLE": "1"}
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # A background job ignores it.
    command += ["--budget", str(10**15)]
    process = subprocess.Popen(command, stderr=terminal, env=env, preexec_fn=heed)
    os.close(terminal)
    shown = b""
    try:
        while b"0:00:02" not in shown:
            shown += os.read(screen, 4096)
        process.send_signal(signal.SIGINT)
        with suppress(OSError):
            while chunk := os.read(screen, 4096):
                shown += chunk
        assert process.wait(60) == 130
    finally:
        process.kill()
    assert b"Solving" in shown and b"0/2" in shown and b"Traceback" not in shown
