"""What is planned, and what an edit causes to be done again."""

import os
import shutil
import subprocess
import sys
from collections import defaultdict

import pytest
from running import PIG, ROOT

from playspace import sources
from playspace.pipeline.executors.launch import plan_run
from playspace.pipeline.planning.study import make_plan
from playspace.studies.definition.config import compose_config

EVERY_STAGE = ["scale=smoke", "study=[boxoff,cardonomicon_boar]"]
KEYS = """
from playspace.pipeline.executors.launch import plan_run
print(*(job.key for job in plan_run(["scale=smoke"]).jobs))
"""
PAGES = {"publish", "report", "track"}
ESTIMATES = {"aggregate", "confirm", "conclude", "gather"} | PAGES


@pytest.fixture(scope="module")
def config():
    return compose_config(EVERY_STAGE)


@pytest.fixture(scope="module")
def before(config):
    return {job.key for job in make_plan(config).jobs}


@pytest.mark.parametrize(
    ("file", "stages"),
    [
        ("games/boxoff/rules.py", {"generate", "solve", "simulate", "measure"} | ESTIMATES),
        ("games/boxoff/solver.py", {"solve", "measure"} | ESTIMATES),
        ("games/boxoff/tension.py", {"measure"} | ESTIMATES),
        ("agents/simple/random.py", {"simulate"} | ESTIMATES),
        ("agents/search/mcts.py", {"simulate", "fit"} | ESTIMATES),
        ("games/cardonomicon/data/cards.csv", {"simulate", "fit"} | ESTIMATES),
        ("analysis/models/fitting.py", {"fit", "confirm", "conclude", "gather"} | PAGES),
        ("analysis/metrics/matches/outcomes.py", {"fit"} | ESTIMATES),
        ("games/boxoff/figures.py", PAGES),
        ("games/boxoff/board.js", PAGES),
        ("report/templates/study.html", PAGES),
        ("report/charts.py", PAGES),
        ("cli/main.py", set()),
    ],
)
def test_an_edit_changes_only_the_keys_that_depend_on_it(config, before, monkeypatch, file, stages):
    digest, edited = sources.digest, sources.PACKAGE / file
    assert edited.exists()
    monkeypatch.setattr(sources, "digest", lambda path: "new" if path == edited else digest(path))
    assert {job.stage for job in make_plan(config).jobs if job.key not in before} == stages


def test_keys_do_not_depend_on_where_the_project_lies(tmp_path):
    for name in ("src", "conf"):
        shutil.copytree(ROOT / name, tmp_path / name)
    env = os.environ | {"PYTHONPATH": str(tmp_path / "src")}
    moved = subprocess.check_output([sys.executable, "-c", KEYS], cwd=tmp_path, env=env, text=True)
    assert moved.split() == [job.key for job in plan_run(["scale=smoke"]).jobs]


@pytest.mark.parametrize(
    ("override", "stages"),
    [
        ("title=Other", ["publish", "report", "track"]),
        ("claims.0.published=1", ["gather", "publish", "report", "track"]),
        ("parts.tension.samples=11", ["measure", "aggregate", "confirm", "conclude", "confirm"]),
    ],
)
def test_editing_a_study_keeps_the_other_shards(tmp_path, monkeypatch, override, stages):
    monkeypatch.chdir(tmp_path)
    before = {job.key for job in plan_run(["scale=smoke", "run=x", "study=boxoff"]).jobs}
    after = plan_run(["scale=smoke", "run=x", "study=boxoff", f"studies.boxoff.{override}"]).jobs
    assert [job.stage for job in after if job.key not in before][: len(stages)] == stages


def test_the_boar_study_has_the_papers_games_and_its_designs_can_be_overridden(
    tmp_path, monkeypatch
):
    def games(*overrides):
        jobs = plan_run(["scale=paper", "study=cardonomicon_boar", *overrides]).stage("simulate")
        return sum(len(piece.numbers) for job in jobs for piece in job.spec.pieces)

    monkeypatch.chdir(tmp_path)
    assert games() == 16_200
    assert games("studies.cardonomicon_boar.designs.cards.boar.cost=[1,2,4,7]") == 21_600


@pytest.mark.parametrize("scale", ["smoke", "standard", "paper"])
def test_shards_cover_each_number_exactly_once(tmp_path, monkeypatch, scale):
    monkeypatch.chdir(tmp_path)
    spans = defaultdict(list)
    for job in plan_run([f"scale={scale}", "study=boxoff"]).jobs:
        for piece in getattr(job.spec, "pieces", []):
            spans[job.stage, piece.label, piece.doer].append((piece.start, piece.stop))
    for found in spans.values():
        starts, stops = zip(*sorted(found), strict=True)
        assert starts == (0, *stops[:-1])
    standard = max(spans["solve", "size=6x8 colours=3", "perfect"])[1]
    assert (standard == 50_000) == (scale != "smoke")
    assert (("measure", "size=4x5 colours=3", "census") in spans) == (scale == "paper")


@pytest.mark.parametrize(
    "edited",
    ["consts.py", "lib/dice.py", "goal.txt", "data/a/words.txt", "../deck.csv", "../map/towns.csv"],
)
def test_a_users_helpers_and_data_are_part_of_the_key(tmp_path, monkeypatch, edited):
    rules = PIG.read_text().replace("    goal:", '    deck = board = ""\n    goal:')
    files = {
        "rules.py": rules + '\nfrom .lib import dice\nFILE = "goal.txt"\n',
        "lib/dice.py": "from consts import SIDES\n",
        "consts.py": "SIDES = 6\n",
        "../s.yaml": "question: Q\ngame: g\nmatches: [bot]\ndesigns: {deck: deck.csv, board: map}",
    }
    for name, text in ({edited: "1"} | files).items():
        (tmp_path / "g" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "g" / name).write_text(text)
    monkeypatch.chdir(tmp_path)
    before = plan_run(["study=s.yaml"]).stage("simulate")[0].key
    with (tmp_path / "g" / edited).open("a") as file:
        file.write("\n")
    assert plan_run(["study=s.yaml"]).stage("simulate")[0].key != before
