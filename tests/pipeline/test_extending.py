"""A study that extends another, a ladder of its own, and a pair of experts."""

import shutil

import pandas as pd
import pytest
from running import PIG, carry_out

from playspace.analysis.statistics.estimates import discoveries, frame, row
from playspace.analysis.statistics.expert_pairs import PAIR, with_both_experts
from playspace.analysis.statistics.intervals import Estimate
from playspace.errors import InputError
from playspace.pipeline.executors.launch import plan_run
from playspace.studies.definition.config import compose_config

BASE = """
question: Does skill pay?
game: pig.py
label: usual
ladder: usual
designs: {goal: 20}
matches: [[weak, strong]]
games: 200
shards: 1
action_metrics: []
claims:
  - {source: A, metric: agent_win_rate, where: {agent: strong}, above: 0.5, fitted: other}
  - {source: B, metric: turns, above: 99, cause: {"*": Too short., other: Still too short.}}
"""
AGAIN = "{extends: base, ladder: other, label: other, note: It was fitted., skip_at: smoke}"
EXPERTS = """
question: Who wins between experts?
game: pig.py
expert_effort: {smoke: 0.01, "*": 0.02}
designs: {goal: [6, 10]}
matches: [expert, [bot, expert]]
games: 100
shards: 1
action_metrics: []
optima:
  fair: {metric: seat_win_rate, where: {match: "expert,expert", seat: 0}, seek: 0.5, samples: 60}
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(PIG, tmp_path)
    files = {"base": BASE, "again": AGAIN, "experts": EXPERTS}
    files["conf/agent/usual"] = "{weak: random, strong: bot}"
    files["conf/agent/other"] = "{weak: bot, strong: random}"
    (tmp_path / "conf" / "agent").mkdir(parents=True)
    for name, text in files.items():
        (tmp_path / f"{name}.yaml").write_text(text)
    return tmp_path


def seated(plan):
    return {x for job in plan.stage("simulate") for piece in job.spec.pieces for x in piece.agents}


def test_claims_are_judged_at_both_ladders_and_counted_once(folder):
    carry_out(folder, "study=[again.yaml,base.yaml]", "run=r", skip=["track"])
    base, again = (pd.read_parquet(f"results/r/{x}/claims.parquet") for x in ("base", "again"))
    assert [*base.verdict, *again.verdict] == ["agrees", "differs", "fitted", "differs"]
    assert [base.cause[1], again.cause[1]] == ["Too short.", "Still too short."]
    pages = {x.stem: x.read_text() for x in (folder / "reports" / "r").glob("*.html")}
    for page in (pages["index"], pages["again"]):
        assert page.count('<table class="side-by-side">') == 1 and 'class="claims"' not in page
        assert ">Too short.</li>" in page and ">Still too short.</li>" in page
        assert "Of the same 2 published claims, 1 differs and 1 was fitted" in page
        assert "It was fitted." in page
    assert "The same claims, less 1 fitted" in pages["index"]
    assert 'href="again.html#claims"' in pages["base"]


def test_a_study_stands_alone_if_its_base_is_not_run_or_has_other_claims():
    assert compose_config(["study=[base.yaml,again.yaml]"]).base_of("again") == "base"
    assert not compose_config(["study=again.yaml"]).base_of("again")
    changed = ["study=[base.yaml,again.yaml]", "studies.again.claims.1.above=5"]
    assert not compose_config(changed).base_of("again")


def test_a_studys_own_ladder_outranks_the_runs():
    overrides = ["agent=cardonomicon", "agent.strong=mcts:230"]
    plan = plan_run(["study=cardonomicon_calibrated", *overrides])
    assert seated(plan) == {"mcts:100", "mcts:230", "mcts:270"}


def test_a_fitted_figure_is_no_evidence_when_the_run_chooses_that_ladder():
    (gather,) = plan_run(["study=cardonomicon", "agent=cardonomicon_calibrated"]).stage("gather")
    fitted = [x.published for x in gather.spec.claims if x.fitted == gather.spec.ladder]
    assert fitted == ["0.41"]


def test_only_all_skips_a_study():
    assert "scrabble_experts" not in compose_config(["scale=smoke"]).studies
    assert "scrabble_experts" in compose_config([]).studies
    assert "again" in compose_config(["scale=smoke", "study=[all,again.yaml]"]).studies


def test_a_study_can_extend_the_built_in_one_that_it_replaces(folder):
    (folder / "conf" / "study").mkdir()
    (folder / "conf" / "study" / "cardonomicon.yaml").write_text(
        "{extends: cardonomicon, games: 6}"
    )
    config = compose_config(["study=cardonomicon"])
    assert config.studies["cardonomicon"].games == {"*": 6} and not config.base_of("cardonomicon")


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"again": "extends: bse"}, "again.yaml: extends: .*did you mean 'base'"),
        ({"base": "extends: again"}, "base and again extend each other"),
        ({"again": "{extends: base, ladder: othr}"}, "did you mean 'other'"),
        ({"again": "{extends: base, skip_at: smok}"}, "did you mean 'smoke'"),
        ({"again": "{extends: base, expert_effort: 1}"}, "no effect without a match"),
        ({"base": BASE.replace("fitted: other", "fitted: othr")}, "claims.0.fitted"),
        ({"base": BASE.replace("other: Still", "othr: Still")}, "claims.1.cause"),
        ({"conf/agent/other": "stong: bot"}, "other.yaml: .*did you mean 'strong'"),
    ],
)
def test_mistakes(folder, files, message):
    for name, text in files.items():
        (folder / f"{name}.yaml").write_text(text)
    with pytest.raises(InputError, match=message):
        plan_run(["study=again.yaml"])


def test_two_experts_play_each_match_and_their_estimates_are_pooled(folder):
    assert "expert:0.02:2" in seated(plan_run(["study=experts.yaml"]))
    carry_out(folder, "study=experts.yaml", "scale=smoke", "run=r", skip=["track"])
    trained = pd.read_parquet("results/r/experts/trained_agents.parquet")
    assert set(trained.agent) == {"expert:0.01", "expert:0.01:2"}
    found = pd.read_parquet("results/r/experts/estimates.parquet")
    wins = found.query("metric == 'agent_win_rate' and design == 'goal=10'").set_index("keys")
    one, two, both = (
        wins.loc[f"match=bot,{x} entrant=1 agent={x}"] for x in ("expert-1", "expert-2", "expert")
    )
    assert both.value == pytest.approx((one.value + two.value) / 2) and both.samples == 200
    assert found.query("metric == 'fair'").samples.tolist() == [120]


def test_a_pair_keeps_its_dead_actions_and_its_doubt_about_a_difference():
    found = {
        "dead": [Estimate(0, 0, 0.01, 99, p=1e-10)] * 2,
        "win_edge": [Estimate(x, x - 0.02, x + 0.02, 99, p=1e-3) for x in (0.03, 0.3)],
    }
    rows = frame(
        row(metric, "share", "", {"agent": agent}, each)
        for metric, pair in found.items()
        for agent, each in zip(PAIR, pair, strict=True)
    )
    both = with_both_experts(rows.assign(q=rows.p)).query("keys == 'agent=expert'")
    assert discoveries(both).metric.tolist() == ["dead"]
    assert both.set_index("metric").low["win_edge"] < 0


def test_a_ladder_with_a_rung_replaced_is_not_the_one_that_was_fitted():
    overrides = ["study=cardonomicon", "agent=cardonomicon_calibrated"]
    assert compose_config(overrides).ladder_name == "cardonomicon_calibrated"
    assert compose_config([*overrides, "agent.strong=random"]).ladder_name == ""


@pytest.mark.parametrize("game", ["cardonomicon", "scrabble", "ticket_to_ride"])
def test_the_papers_expert_studies_are_sound(game):
    assert plan_run([f"study={game}_experts", "scale=paper"]).stage("train")


@pytest.mark.slow
@pytest.mark.parametrize(
    "study",
    [
        "cardonomicon_boar_calibrated",
        "cardonomicon_experts",
        "scrabble_experts",
        "ticket_to_ride_experts",
    ],
)
def test_the_studies_that_smoke_skips_run(folder, study):
    carry_out(folder, f"study={study}", "scale=smoke", "run=r", skip=["track"])
    assert "<svg" in (folder / "reports" / "r" / f"{study}.html").read_text()
