"""People's records get the metrics that agents' games get."""

import json

import pandas as pd
import pytest
from running import ROOT, playspace

from playspace.analysis.statistics.estimates import Query, only
from playspace.errors import InputError
from playspace.inputs.logs.roles import Legend
from playspace.studies.people.analysis import analyse
from playspace.studies.people.files import gather

EXAMPLE = ROOT / "examples" / "playtest_log.csv"


def value(estimates, metric, **where):
    return only(estimates, Query(metric=metric, where=where)).value


def test_the_example(tmp_path):
    done = playspace("analyze", EXAMPLE, "missing.csv", "--by", "level", "--json", cwd=tmp_path)
    found, log = json.loads(done.stdout), pd.read_csv(EXAMPLE)
    assert done.returncode == 0 and "missing.csv" in done.stderr
    assert found["turns"]["value"] == pytest.approx(log.groupby("game").turn.max().mean())
    estimates = pd.read_parquet(tmp_path / "analysis" / "estimates.parquet")
    expert = log[log.level == "expert"]
    wins, ends = (expert.result == "win").sum(), (expert.action == "end").sum()
    assert value(estimates, "agent_win_rate", agent="expert") == wins / found["games"]
    assert value(estimates, "taken", agent="expert", kind="end") == ends / found["games"]
    assert found["findings"][1] in (tmp_path / found["report"]).read_text()


def test_a_log_of_the_agents_own_games_shows_the_same_beside_them(smoke, tmp_path):
    folder = smoke / "results" / "smoke" / "scrabble"
    moves = pd.read_parquet(folder / "moves.parquet")
    log = moves.assign(action=(moves.kind + " " + moves.subject).str.lower(), player=moves.seat)
    log[["game", "player", "action", "options"]].to_csv(tmp_path / "log.csv")
    found = gather([tmp_path / "log.csv", folder], {}, Legend(), None)
    estimates, _ = analyse(found, tmp_path / "out", "")
    for metric, where in (
        ("taken", {"kind": "play", "subject": "(any)"}),
        ("options", {"turn": 5}),
        ("actions_used", {"turn": 1}),
    ):
        ours, theirs = (value(estimates, metric, agent=k, **where) for k in ("people", "mcts:50"))
        assert ours == pytest.approx(theirs, rel=0.05 * (metric == "actions_used"))
    assert "People beside agents" in (tmp_path / "out" / "report.html").read_text()
    with pytest.raises(InputError, match="games.parquet would be overwritten"):
        analyse(found, folder, "")


def test_one_of_several_designs_is_chosen_by_its_parameters(smoke):
    files = [EXAMPLE, smoke / "results" / "smoke" / "scrabble_rollouts" / "moves.parquet"]
    with pytest.raises(InputError, match="2 designs were played; choose one"):
        gather(files, {}, Legend(), None)
    assert gather(files, {"rollout_words": "0"}, Legend(), None).label == "rollout_words=0"


def test_a_planted_counter_is_found_and_names_stay_text(tmp_path):
    hostile, rows = "<script>{x}$a$", []
    for game in range(30):
        for turn in range(6):
            card = (game * 7 + turn * turn) % 5
            rows += [(game, "a", hostile if card == 0 else f"card {card}")]
            rows += [(game, "b", "block" if card == 0 else f"wait {(game + turn) % 2}")]
    pd.DataFrame(rows, columns=["game", "player", "action"]).to_csv(tmp_path / "log.csv")
    for _ in range(2):  # The second replaces the first.
        estimates, _ = analyse(gather([tmp_path / "log.csv"], {}, Legend(), None), tmp_path, "")
    assert value(estimates, "counter_lift", chain=f"{hostile} → block") > 3
    page = (tmp_path / "report.html").read_text()
    assert "&lt;script&gt;{x}$a$" in page and "<script>" not in page


def test_every_game_of_a_long_log_counts(tmp_path):
    rows = [(game, "a", "old" if game < 1500 else "new", "x" * (game % 2)) for game in range(3000)]
    pd.DataFrame(rows, columns=["game", "player", "action", "subject"]).to_csv(tmp_path / "log.csv")
    estimates, _ = analyse(gather([tmp_path / "log.csv"], {}, Legend(), None), tmp_path, "")
    assert value(estimates, "move_share", kind="old", subject="(any)") == 0.5
