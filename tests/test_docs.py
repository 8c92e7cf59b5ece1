"""The examples in the manual run."""

import json
import re
import runpy

import pytest
from running import ROOT, playspace

from playspace.pipeline.executors.launch import plan_run


def example(page, language):
    return re.search(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)[1]


def test_the_game_and_the_agent(tmp_path):
    (tmp_path / "pig.py").write_text(example("README.md", "python"))
    (tmp_path / "finisher.py").write_text(example("docs/agents.md", "python"))
    words = ["play", "pig.py", "goal=50", "--agents", "finisher.py,random", "-n", 100, "--json"]
    compiled, plain = (playspace(*words, *more, cwd=tmp_path) for more in ([], ["--interpret"]))
    assert compiled.stdout == plain.stdout
    assert json.loads(compiled.stdout)["unfinished_rate"]["value"] == 0


def test_the_puzzle(tmp_path):
    (tmp_path / "pancakes.py").write_text(example("docs/puzzles.md", "python"))
    made = playspace("generate", "pancakes.py", "-n", 2, cwd=tmp_path).stdout
    assert made in (ROOT / "docs/puzzles.md").read_text()


def test_the_card_game(tmp_path):
    (tmp_path / "tussle.py").write_text(example("docs/games.md", "python"))
    found = json.loads(playspace("check", "tussle.py", "-n", 50, "--json", cwd=tmp_path).stdout)
    assert found["faults"] == found["warnings"] == []


@pytest.mark.parametrize("page", ["docs/studies.md", "docs/models.md"])
def test_the_study(tmp_path, monkeypatch, page):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.yaml").write_text(example(page, "yaml"))
    assert plan_run(["study=mine.yaml"]).stage("confirm")


def test_links_lead_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for target, anchor in re.findall(r"\]\(([\w./]*)#?([\w-]*)\)", page.read_text()):
            text = (page.parent / target if target else page).read_text(errors="ignore").lower()
            titles = re.findall(r"^#+ (.*)", text, re.MULTILINE)
            anchors = {re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles}
            assert not anchor or anchor in anchors, (page, anchor)


@pytest.mark.slow
def test_the_python_example(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "example.py").write_text(example("docs/python.md", "python"))
    found = runpy.run_path("example.py")
    assert found["changes"].verdict["turns"] == "higher"
    assert found["tuned"].value["turns"] == pytest.approx(12, abs=1)
