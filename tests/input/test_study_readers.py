"""Studies and overrides: each reads back or is refused clearly, and none runs code."""

import json
import re

import pytest
import yaml
from hypothesis import example, given, settings
from hypothesis import strategies as st
from mangling import ODD_NAMES, fewer, mangled, read_or_refuse

from playspace.errors import InputError
from playspace.pipeline.executors.launch import plan_run
from playspace.pipeline.jobs import as_data
from playspace.studies.definition.config import compose_config
from playspace.studies.definition.study_files import read_study

SMALL = "question: Fair?\ngame: pig\ndesigns: {goal: [20, 50]}\nmatches: [[bot, random]]\n"
GAME = f"""{SMALL}games: {{smoke: 2, "*": 20}}
metrics: {{longest: {{take: median, of: games.moves, by: [seat]}}}}
counts: {{holds: {{taken: {{kind: hold}}, per: seat}}}}
models: {{holds: {{formula: holds ~ goal, predict: {{goal: [30]}}}}}}
optima: {{easiest: {{metric: agent_win_rate, where: &bot {{agent: bot}}, seek: 0.5}}}}
numbers: {{bot: {{metric: easiest, where: *bot}}}}
answers: ["With a goal of {{bot.goal}} it wins {{bot}}."]
figures: [{{lines: agent_win_rate, x: goal, by: agent}}, {{ratios: holds}}]
claims: [{{source: T, metric: turns, where: {{goal: 20}}, published: 5.0, n: 10}}]
"""
PUZZLE = """question: Solvable?
game: boxoff
parts:
  small:
    designs: [{size: [2x4, 4x4], colours: 2}]
    solvers: [perfect]
    challenges: 5
    budget: 100
    shards: 2
"""
YAML = [
    "2024-13-45",
    "2024-01-01",
    "0x_",
    "1:30",
    ".nan",
    ".inf",
    "null",
    "true",
    "[]",
    "{}",
    "[[1]]",
]
YAML += [
    "{1: 2}",
    "!!set {a}",
    "!!binary YQ==",
    '"\\ud800"',
    '"\\0"',
    "<<",
    "*bot",
    "a.py",
    "1e400",
]
OVERRIDES = ["seed=2", "run=a", "scale=smoke", "scale.samples=3", "agent.weak=random", "~seed"]
OVERRIDES += ["studies.s.designs.goal=[10,20]", "+studies.s.games={smoke:3}", "study=[s.yaml]"]
OVERRIDES += ["~studies.s.title", "++studies.s.matches.0.1=bot", "+scale.name=x", "+agent=auto"]
HYDRA = [
    "???",
    "${seed}",
    "${",
    "range(1,9)",
    "int(x)",
    "null",
    "[]",
    "{}",
    "{a:1}",
    "@x",
    "\udcff",
]
TEXTS = st.sampled_from(ODD_NAMES) | st.text(st.characters(categories=["L", "N", "P", "S"]))
TREES = st.recursive(
    TEXTS | st.integers() | st.floats(allow_nan=False) | st.booleans() | st.none(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXTS, inner, max_size=3),
    max_leaves=8,
)


def planned(folder, text, *overrides):
    (folder / "s.yaml").write_text(text, "utf-8")
    return plan_run(["study=s.yaml", *overrides])


def check_plan(plan):
    """Names reach the shell and Snakemake only as these paths and rules."""
    for job in plan.jobs if plan else ():
        assert json.dumps(as_data(job), ensure_ascii=False).encode()
        for word in [job.rule, job.file, job.log, *job.makes, *job.needs]:
            assert re.fullmatch(r"\w[\w./-]*", word, re.ASCII) and "/../" not in word


@fewer
@given(st.dictionaries(TEXTS, TREES, max_size=3), st.booleans())
def test_a_study_file_reads_back(folder, tree, flow):
    text = yaml.safe_dump(tree, default_flow_style=flow, allow_unicode=True)
    (folder / "s.yaml").write_text(text, "utf-8")
    assert read_study(folder / "s.yaml") == tree


@fewer
@given(mangled(GAME, PUZZLE, scraps=YAML * 3))
@example(GAME.replace("5.0", "1e400"))
@example(SMALL.replace("pig", "x" * 300))
@example(SMALL.replace("pig", "x" * 300 + ".py"))
@example(SMALL.replace("bot", "x" * 300 + ".py"))
def test_a_mangled_study(folder, text):
    check_plan(read_or_refuse(planned, folder, text, place="s.yaml"))


@settings(max_examples=settings().max_examples // 10)  # Hydra takes 0.1 s for each.
@given(TEXTS.filter(lambda text: "\\" not in text and "${" not in text), st.integers(0, 2**32 - 1))
def test_overrides_read_back(folder, text, seed):
    (folder / "s.yaml").write_text(SMALL)
    quoted = text.replace("'", "\\'")
    config = compose_config(["study=s.yaml", f"seed={seed}", f"studies.s.title='{quoted}'"])
    assert (config.seed, config.studies["s"].title) == (seed, text)


@fewer
@given(mangled(*OVERRIDES, scraps=HYDRA * 3))
@example("run='../$(id) <script> {a} ç'")
def test_a_mangled_override(folder, line):
    check_plan(read_or_refuse(planned, folder, SMALL, line))


@pytest.mark.parametrize(
    "line",
    [
        "parts: {a: {matches: [bot], designs: {a.b: 2, a.b.c: 3}}}",
        "numbers: {a: {metric: turns, where: {designs: 3}}}",
    ],
)
def test_a_faulty_study_that_is_also_overridden(folder, line):
    with pytest.raises(InputError, match="s.yaml: .* there is no"):
        planned(folder, SMALL + line, "studies.s.paper=x")


@pytest.mark.parametrize(
    "line",
    [
        "title: !!python/object/apply:os.system ['touch ran']",
        "title: !!python/name:os.system",
        "_target_: os.system",
        "defaults: [{override hydra/launcher: basic}]",
        "hydra: {searchpath: ['pkg://trap']}",
        'models: {m: \'turns ~ open("ran", "w")\'}',
        "models: {m: 'turns ~ C(__import__(\"trap\"))'}",
        'metrics: {m: {take: mean, of: games.turns, by: [\'@open("ran", "w")\']}}',
        "figures: [{figure: trap}]",
        "measures: [game]",  # A function that the game's file only imports.
        "parts: {p: {matches: [[trap]]}}",
        'parts: {p: {matches: [[bot]], designs: {goal: \'open("ran", "w")\'}}}',
        "parts: {p: {matches: [[bot]], designs: {__class__.goal: 1}}}",
        "numbers: {a: {metric: turns}}\nanswers: ['{a.__class__}']",
    ],
)
def test_a_study_cannot_run_code(folder, line):
    (folder / "trap.py").write_text("open('ran', 'w')")
    with pytest.raises(InputError, match="s.yaml"):
        planned(folder, SMALL + line, "studies.s.paper=x")
    assert not (folder / "ran").exists()


@pytest.mark.parametrize("text", ["${oc.env:HOME}", "${oc.decode:'1'}", "2024-13-45", "1:30", "="])
def test_text_is_not_interpreted_on_its_way_through_hydra(folder, text):
    (folder / "s.yaml").write_text(f"{SMALL}title: {text}")
    assert compose_config(["study=s.yaml", "studies.s.paper=x"]).studies["s"].title == text
