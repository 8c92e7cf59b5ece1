"""Mistakes in overrides and study files are found before any job starts."""

import pytest

from playspace.errors import InputError
from playspace.pipeline.executors.launch import plan_run
from playspace.studies.definition.config import compose_config, compose_sweep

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


@pytest.mark.parametrize(
    ("overrides", "names"),
    [
        ("seed=1,2 scale=smoke,paper", "smoke_seed-1 paper_seed-1 smoke_seed-2 paper_seed-2"),
        ("seed=range(3,5)", "standard_seed-3 standard_seed-4"),
        ("scale=glob(s*)", "smoke standard"),
        ("seed=1,1", "standard_seed-1"),
    ],
)
def test_a_sweep_has_a_run_for_each_combination(overrides, names):
    configs = compose_sweep([*overrides.split(), "study=mine.yaml"])
    assert [config.run.removesuffix("_study-mine.yaml") for config in configs] == names.split()


def test_each_run_of_a_named_sweep_has_its_own_name_and_command():
    configs = compose_sweep(["study=mine.yaml", "run=a", "seed=1,2"])
    assert [(config.run, config.seed) for config in configs] == [("a_seed-1", 1), ("a_seed-2", 2)]
    assert compose_config(configs[1].overrides) == configs[1]


@pytest.mark.parametrize("name", ["étude", "数独", "my study (2)", "Ann's", "a&b", "[old] a, b"])
def test_a_study_may_have_any_name(folder, name):
    (folder / f"{name}.yaml").write_text(STUDY)
    config = compose_config([f"study={name}.yaml", f"studies.{name}.budget=9"])
    assert [file.stem for file in config.files.values()] == [name]
    assert [study.budget for study in config.studies.values()] == [{"*": 9}]


def test_such_names_may_be_listed_and_swept(folder):
    (folder / "étude.yaml").write_text(STUDY)
    assert len(compose_config(["study=[étude.yaml, mine.yaml]"]).studies) == 2
    alone = [compose_config([f"study={name}.yaml"]) for name in ("étude", "mine")]
    assert compose_sweep(["study=étude.yaml,mine.yaml"]) == alone


def own(folder, file, text):
    (path := folder / "conf" / file).parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def test_a_users_own_conf_adds_to_ours(folder):
    own(folder, "scale/huge.yaml", "name: paper\nsamples: 77")
    own(folder, "agent/keen.yaml", "strong: mcts:7")
    own(folder, "study/theirs.yaml", STUDY.replace("standard: 50", "huge: 33"))
    overrides = ["scale=huge", "agent=keen", "study=theirs", "scale.shards=5"]
    config = compose_config(overrides)
    assert config.scale.model_dump() == {"name": "huge", "samples": 77, "shards": 5}
    assert config.ladder == {"weak": None, "moderate": None, "strong": "mcts:7"}
    (job,) = plan_run(overrides).stage("track")
    assert job.spec.entries["theirs"].parameters["challenges"] == 33


def test_a_users_own_conf_replaces_ours_and_may_build_on_it(folder):
    own(folder, "scale/standard.yaml", "defaults: [paper, _self_]\nshards: 3")
    scale = compose_config(["study=mine.yaml"]).scale
    assert scale.model_dump() == {"name": "standard", "samples": 10000, "shards": 3}


def test_a_fault_in_a_users_own_conf_names_its_file(folder):
    own(folder, "scale/huge.yaml", "sampels: 77")
    with pytest.raises(InputError, match="conf/scale/huge.yaml: .*did you mean 'samples'"):
        compose_config(["study=mine.yaml", "scale=huge"])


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
        ("seed=interval(1,2)", "a sweep lists its values"),
        ("seed=shuffle(range(0,1000000000000))", "at most 1,000 runs"),
        ("seed=range(1,1)", "no values"),
        ("seed=range(1,9,0)", "cannot be 0"),
        ("scale=smoke,papr", "did you mean 'paper'"),
        ("study=étude.yaml", "étude.yaml: No such file"),
        ("studies.boxoff.title=é", "needs quotes"),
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
    assert job.spec.entries["mine"].parameters == wanted | {
        "scale": "standard",
        "seed": 1,
    }
