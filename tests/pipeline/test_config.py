"""Mistakes in overrides and study files are found before any job starts."""

import pytest

from playspace.errors import InputError
from playspace.pipeline.executors.launch import plan_run
from playspace.studies.config import compose_config

STUDY = """
question: Can it be solved?
game: boxoff
designs: {size: [2x4, 4x4], colours: 2}
solvers: [perfect]
challenges: {smoke: 5, standard: 50}
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.yaml").write_text(STUDY)
    return tmp_path


@pytest.mark.parametrize(
    ("overrides", "name"),
    [
        ([], "standard"),
        (["scale=paper"], "paper"),
        (["study=boxoff", "scale=smoke", "seed=2"], "smoke_seed-2_study-boxoff"),
        (["run=trial", "seed=2"], "trial"),
        (["run='../a b'"], "a-b-"),
    ],
)
def test_the_name_of_a_run(overrides, name):
    found = compose_config(overrides).run
    assert found == name or (name.endswith("-") and found[:-8] == name)


def test_overrides_reach_into_a_study_as_it_is_written():
    keys = ["challenges.smoke=7", "designs.size=[2x2,6x8]", "budget=99"]
    config = compose_config(["study=mine.yaml", *(f"studies.mine.{key}" for key in keys)])
    study = config.studies["mine"]
    assert study.challenges == {"smoke": 7, "standard": 50}
    assert study.designs == [{"size": ["2x2", "6x8"], "colours": 2}]
    assert config.scale.pick(study.budget, 0) == 99


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ("scael=paper", "no key 'scael'; did you mean 'scale'"),
        ("scale=papr", "no scale 'papr'; did you mean 'paper'"),
        ("study=boxof", "no study 'boxof'; did you mean 'boxoff'"),
        ("study=missing.yaml", "missing.yaml: No such file"),
        ("paper", "an override is KEY=VALUE"),
        ("seed=two", "seed: input should be a valid integer, not 'two'"),
        ("seed=-1", "seed: input should be greater than or equal to 0"),
        ("seed=1,2", "one value for each key"),
        ("seed=${oc.env:HOME}", "valid integer"),
        ("hydra.searchpath=[pkg://os]", "no key 'hydra'"),
        ("scale.name=paper", "as in scale=paper"),
        ("scale.sampels=3", "did you mean 'samples'"),
        ("studies.boxof.budget=3", "did you mean 'boxoff'"),
        ("studies.boxoff.parts.tension.sampels=3", "parts.tension: .* did you mean 'samples'"),
        ("studies.boxoff.parts.tension.samples=-3", "parts.tension.samples: .* 0, not -3"),
        ("studies.boxoff.parts.tree.designs.size=3x3", "parts.tree: .* odd number of cells"),
        ("studies.boxoff.budget=3", "parts do not inherit budget"),
    ],
)
def test_a_mistyped_override(folder, override, message):
    with pytest.raises(InputError, match=message):
        plan_run([override])
    assert [path.name for path in folder.iterdir()] == ["mine.yaml"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (STUDY, "", "mine.yaml is empty"),
        ("solvers", "solver", "no key 'solver'; did you mean 'solvers'"),
        ("[perfect]", "[perfect", r"mine.yaml, line \d"),
        ("[perfect]", "!!python/object/apply:os.getcwd []", "mine.yaml, line 5"),
        ("perfect", "prefect", "did you mean 'perfect'"),
        ("colours", "colors", "did you mean 'colours'"),
        ("smoke", "smoek", "did you mean 'smoke'"),
        ("game: boxoff", "game: boxoff\ngame: boxoff", "line 4: game is given twice"),
        ("question: Can it be solved?", "", "question: Field required"),
        ("game:", "answers: ['{rate}']\ngame:", "no number 'rate'"),
        ("game:", "figures: [{lines: solvible, x: size}]\ngame:", "did you mean 'solvable'"),
        ("game:", "figures: [{lines: solvable, x: sise}]\ngame:", "did you mean 'size'"),
        ("game:", "figures: [{table: solvable, x: size}]\ngame:", "x has no effect on .* table"),
        ("game:", "figures: [{figure: gametree}]\ngame:", "did you mean 'game_tree'"),
        ("game:", "claims: [{metric: gap, source: T, published: 1}]\ngame:", "n or its margin"),
        ("game:", "numbers: {a: {metric: solved, where: {solver: prefect}}}\ngame:", "'perfect'"),
        ("game:", "numbers: {a: {metric: solved, where: {size: 4x5}}}\ngame:", "no size .*'4x5'"),
        ("game:", "numbers: {a: {metric: solved}}\nanswers: ['{a.valeu}']\ngame:", "'value'"),
        ("[perfect]", "[random]\nnumbers: {a: {metric: gap}}", "gap needs the solver perfect"),
        ("game:", "metrics: {a: {take: total, of: attempts.nodes}}\ngame:", "is a sample"),
        ("game:", "tests: {a: {metric: solvible}}\ngame:", "tests.a: .*did you mean 'solvable'"),
        ("standard: 50", "standard: 0", "no work"),
    ],
)
def test_a_faulty_study(folder, old, new, message):
    (folder / "mine.yaml").write_text(STUDY.replace(old, new))
    with pytest.raises(InputError, match=message):
        plan_run(["study=mine.yaml"])


def test_a_study_saved_on_windows_keeps_the_digits_of_a_published_figure(folder):
    text = STUDY + "claims: [{metric: solvable, source: T, published: 0.500, n: 10}]\n"
    (folder / "mine.yaml").write_bytes(
        text.replace("\n", "\r\n").replace(": ", ":\xa0").encode("utf-8-sig")
    )
    assert compose_config(["study=mine.yaml"]).studies["mine"].claims[0].published == "0.500"


def test_mlflow_is_told_the_sizes_that_the_run_uses(folder):
    (folder / "mine.yaml").write_text(STUDY + "budget: {paper: 60000}\nmatches: [random]\n")
    (job,) = plan_run(["study=mine.yaml"]).stage("track")
    wanted = {"game": "boxoff", "challenges": 50, "games": 1000, "budget": 1_000_000}
    assert job.settings["studies"]["mine"]["parameters"] == wanted | {
        "scale": "standard",
        "seed": 1,
    }
