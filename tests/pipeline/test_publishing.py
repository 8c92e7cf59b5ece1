"""Nothing of someone else's is overwritten, and a result changes as a whole or not at all."""

import shutil
from pathlib import Path

import pandas as pd
import pytest
from matches import BENCHMARKED
from running import carry_out
from running import playspace as command

import playspace
from playspace.analysis.metrics import bunches
from playspace.errors import InputError

NIM = (BENCHMARKED / "nim.py").read_text().replace("= 41", "= 9")
STUDY = "{question: Q, game: nim.py, matches: [random], games: 20, shards: 1}"
MINE = "<title>Mine</title>"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("playspace.pipeline.keeping._log", lambda *given: None)
    Path("nim.py").write_text(NIM)
    Path("s.yaml").write_text(STUDY)


def playtest(game="nim.py", games=6):
    return Path(playspace.playtest(game, agents="mcts:4", games=games).attrs["report"])


def study(*overrides):
    carry_out(".", "study=s.yaml", "run=r", *overrides, skip=["track"])


def contents(*folders):
    files = (path for folder in folders for path in Path(folder).glob("[!.]*.*"))
    return {path.name: path.read_bytes() for path in files}


def interrupt(*given, **options):
    raise KeyboardInterrupt


def test_earlier_playtests_are_kept_and_an_interrupted_one_changes_nothing(monkeypatch):
    page = playtest()
    first = contents(page.parent)
    assert page == playtest() == Path("playtests/nim/report.html")
    assert not (page.parent / "earlier").exists()

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("playspace.pipeline.keeping.playtest_page", interrupt)
        playtest(games=8)
    assert contents(page.parent) == first

    (page.parent / "notes.txt").write_text("Too long?")
    assert playtest(games=8) == page and (page.parent / "notes.txt").exists()
    assert contents(*page.parent.glob("earlier/*")) == first != contents(page.parent)

    Path("v2").mkdir()
    assert playtest(shutil.copy("nim.py", "v2")) == Path("playtests/nim-2/report.html")
    page.write_text(MINE)
    assert playtest() == Path("playtests/nim-3/report.html") and page.read_text() == MINE


def test_a_studys_tables_wait_for_its_page(monkeypatch):
    study()
    before = contents("results/r/s", "reports/r")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("playspace.pipeline.stages.publish.study_page", interrupt)
        study("seed=2")
    assert contents("results/r/s", "reports/r") == before
    study("seed=2")
    after = contents("results/r/s", "reports/r")
    assert all(after[name] != before[name] for name in ("games.parquet", "s.html", "index.html"))
    Path("results/r/s/moves.parquet").rename("results/r/s/my_moves.parquet")
    study("seed=2")
    after["my_moves.parquet"] = after["moves.parquet"]
    assert contents("results/r/s", "reports/r") == after


@pytest.mark.parametrize("name", ["reports/r/s.html", "reports/r/index.html", "games.parquet"])
def test_a_run_refuses_to_overwrite_a_users_file(name):
    path = Path("results/r/s", name) if name.endswith("parquet") else Path(name)
    path.parent.mkdir(parents=True)
    pd.DataFrame({"mine": [1]}).to_parquet(path)
    with pytest.raises(InputError, match=f"{name} would be overwritten"):
        study()
    assert len(pd.read_parquet(path)) == 1


def test_the_page_says_when_only_the_first_games_were_read(monkeypatch):
    monkeypatch.setattr(bunches, "MOST_ROWS", 50)
    study()
    assert "so its metrics use the first" in Path("reports/r/s.html").read_text()


def test_play_does_not_write_into_an_analysis():
    Path("log.csv").write_text("game,player,action\n1,Ann,roll\n1,Ann,hold\n1,Bo,roll\n")
    assert command("analyze", "log.csv").returncode == 0
    before, refused = contents("analysis"), command("play", "pig", "--out", "analysis")
    assert refused.returncode == 2 and "analysis holds another result" in refused.stderr
    assert contents("analysis") == before
