"""A playtest of a game that can be solved states every known fact, and nothing that is false."""

from runpy import run_path
from types import SimpleNamespace

import pytest
from running import ROOT

known = SimpleNamespace(**run_path(str(ROOT / "benchmarks" / "known_answers.py")))
CASES = {case.name: case for case in known.CASES}
QUICK = {"nim.py", "rps.py", "kuhn.py", "tiny_hanabi.py", "landlord.py", "monty_hall.py"}
SOLVED = [
    pytest.param(case, id=case.name, marks=() if case.game in QUICK else pytest.mark.slow)
    for case in known.CASES
    if case.is_solved
]
SEAT, DEAD, DOMINANT = "seat_advantage", "dead_action", "dominant_action"
FIRST, SECOND = "The first player has an advantage.", "The second player has an advantage."


@pytest.mark.parametrize("case", SOLVED)
def test_a_playtest_states_every_fact_of_a_solved_game(case, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("playspace.pipeline.keeping._log", lambda *given: None)
    rulings = case.rulings(case.playtest(seed=1))
    assert [ruling for ruling in rulings if ruling.outcome == known.WRONG] == []
    assert [ruling for ruling in rulings if ruling.outcome == known.UNSURE] == []


@pytest.mark.parametrize(
    ("name", "kind", "severity", "text", "outcome"),
    [
        ("hex", SEAT, "problem", FIRST, "stated"),
        ("hex", SEAT, "problem", SECOND, "wrong"),
        ("hex", SEAT, "fine", "No seat has much of an advantage.", "wrong"),
        ("hex", SEAT, "unsure", "These games cannot tell.", "unsure"),
        ("hex", "solved", "note", "The value is 100.00%.", "wrong"),
        ("hex", "crash", "fault", "It crashed.", "wrong"),
        ("landlord", SEAT, "problem", FIRST, "wrong"),
        (
            "tug_of_war",
            SEAT,
            "problem",
            "The side of the second and third has an advantage.",
            "stated",
        ),
        ("tug_of_war", SEAT, "problem", "The first player has a disadvantage.", "stated"),
        ("tug_of_war", SEAT, "problem", "The first player's side has an advantage.", "wrong"),
        ("pig", SEAT, "problem", SECOND, "wrong"),
        ("pig", SEAT, "problem", f"{FIRST} The second has an uphill game.", "unsure"),
        ("pig", "solved", "note", "Of 960,897 positions. It is 53.06% to 46.94%.", "stated"),
        ("nim heap=40", "solved", "note", "It is 100.00% to 0.00%.", "wrong"),
        ("tiny_hanabi", "solved", "note", "It is 100.00%, with a mean score of 10.", "stated"),
        ("tiny_hanabi", "solved", "note", "It is 80.00%, with a mean score of 8.", "wrong"),
        ("tiny_hanabi", DEAD, "problem", "Dead: “say_nothing” and “play_safe”.", "stated"),
        ("tiny_hanabi", DEAD, "problem", "Dead: “play_safe”.", "unsure"),
        ("tiny_hanabi", DEAD, "problem", "Dead: “say_nothing”, “play_safe”, “hint_a”.", "wrong"),
        ("tiny_hanabi", "draws", "fine", "Few games are drawn.", "wrong"),
        ("bazaar", DEAD, "fine", "No action is dead. The rarest is “save”.", "wrong"),
        ("bazaar", "unreachable_action", "problem", "“buy palace” is never legal.", "stated"),
        ("kuhn", "unreachable_action", "problem", "“call” is never legal.", "wrong"),
        ("monty_hall", DOMINANT, "fine", "“switch” is not dominant.", "wrong"),
        ("monty_hall", DOMINANT, "fine", "“pick” is not dominant.", "unsure"),
        ("monty_hall", "success", "note", "It wins 66% (64% to 68%).", "stated"),
        ("monty_hall", "success", "note", "It wins 50% (48% to 52%).", "wrong"),
    ],
)
def test_a_made_up_finding_is_judged(name, kind, severity, text, outcome):
    rulings = CASES[name].rulings([known.Finding(kind, severity, text)])
    outcomes = {ruling.outcome for ruling in rulings}
    assert next(each for each in ("wrong", "stated", "unsure") if each in outcomes) == outcome


def test_silence_is_judged_unsure():
    for case in known.CASES:
        assert [ruling.outcome for ruling in case.rulings([])] == ["unsure"] * len(case.facts)


def test_a_problem_is_uncovered_if_any_of_it_cannot_be_judged():
    true = known.Finding(DEAD, "problem", "Dead: “buy cart”.")
    false = known.Finding(DEAD, "problem", "Dead: “buy shop”.")
    partly_known = known.Finding(DEAD, "problem", "Dead: “buy cart” and “save”.")
    unknown = known.Finding("length", "problem", "Some games drag on.")
    findings = [true, false, partly_known, unknown]
    assert CASES["bazaar"].uncovered(findings) == [partly_known, unknown]
