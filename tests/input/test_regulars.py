"""Where the same people play many games, intervals are about people and not only about games."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from playspace import Record
from playspace.analysis.statistics.estimates import Query, frame, only, row, select
from playspace.analysis.statistics.intervals import mean
from playspace.inputs.logs.roles import Legend
from playspace.studies.people.analysis import analyse
from playspace.studies.people.files import gather
from playspace.studies.people.regulars import People


def lengths_among(people, games, spread, seed):
    """The mean length, which is truly 40, as if games were independent and allowing for people."""
    rng = np.random.default_rng(seed)
    paces = rng.normal(0, spread, people)
    pairs = np.array([rng.choice(people, 2, replace=False) for _ in range(games)])
    turns = 40 + paces[pairs].sum(axis=1) + rng.normal(0, 3, games)

    def measure(chosen):
        found = mean(turns[chosen], np.flatnonzero(chosen))
        return frame([row("turns", "number", "", {"match": "people"}, found)])

    naive = measure(np.ones(games, bool))
    records = [Record([f"Guest {x}" for x in pair], ()) for pair in pairs]
    return naive.iloc[0], People(records).allow_for(naive, measure).iloc[0]


def test_intervals_hold_the_truth_about_people_who_differ():
    trials = [lengths_among(8, 100, 3, seed) for seed in range(60)]
    naive, allowing = np.mean([[x.low <= 40 <= x.high for x in pair] for pair in trials], axis=0)
    assert naive < 0.6 and allowing >= 0.85


def test_they_are_little_wider_if_people_are_alike():
    trials = [lengths_among(8, 100, 0, seed) for seed in range(20)]
    assert 1 <= np.median([(b.high - b.low) / (a.high - a.low) for a, b in trials]) < 1.4


@pytest.fixture
def analysed(tmp_path, monkeypatch):
    def analysed(rows, *by):
        monkeypatch.chdir(tmp_path)
        columns = ["game", "player", "action", "result", "level"]
        pd.DataFrame(rows, columns=columns).to_csv("log.csv", index=False)
        return analyse(gather([Path("log.csv")], {}, Legend(by), None), tmp_path / "out", "")

    return analysed


def club(name_of):
    """Of six people only the first bluffs, straight after a draw, and always wins."""
    rng = np.random.default_rng(0)
    for game in range(90):
        pair = rng.choice(6, 2, replace=False)
        winner = 0 if 0 in pair else pair[0]
        for person in [*pair] * 3:
            moves = ["draw", "bluff"] if person == 0 else [rng.choice(["play", "pass", "swap"])]
            result = "win" if person == winner else "loss"
            yield from ((game, name_of(game, person), x, result, person % 2) for x in moves)


def test_one_persons_habit_is_no_finding_about_everyone(analysed):
    strangers, _ = analysed([*club(lambda game, person: f"Guest {game}.{person}")])
    regulars, said = analysed([*club(lambda game, person: f"Guest {person}")])
    for metric in ("combo_lift", "win_edge"):
        assert select(strangers, Query(metric=metric, found="any"))
        assert not select(regulars, Query(metric=metric, found="any"))
    assert (
        only(regulars, Query(metric="combos")).value
        == 0
        < only(strangers, Query(metric="combos")).value
    )
    bluffs = Query(metric="move_share", where={"kind": "bluff"})
    assert only(regulars, bluffs).value == only(strangers, bluffs).value
    assert only(regulars, bluffs).low == 0 and only(strangers, bluffs).low > 0.05
    assert "6 people played, and the intervals allow for regulars among them." in said


def test_the_page_says_when_a_level_is_one_person(analysed, tmp_path):
    rivals = ["Bo", "Cy", "Di"] * 4
    rows = [(game, "Ann", "x", "win", "expert") for game in range(12)]
    rows += [(game, rival, "y", "loss", "novice") for game, rival in enumerate(rivals)]
    analysed(sorted(rows), "level")
    page = (tmp_path / "out" / "report.html").read_text()
    assert "expert is only Ann" in page and "novice is only" not in page
