"""Compare and tune, on a game whose answers are known."""

import pytest
from matches import BENCHMARKED
from running import GAMES

import playspace
from playspace.errors import InputError
from playspace.pipeline.stages import simulate
from playspace.studies.subjects import Subject

GAME = GAMES / "planted.py"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("playspace.pipeline.keeping._log", lambda *given: None)


def test_pairing_the_deals_shows_a_small_difference_and_no_false_one():
    found = playspace.compare(GAME, {"edge": 0}, {"edge": 1}, agents="random", games=300)
    assert found.verdict["first_seat_win_rate"] == "higher"
    assert found.high["first_seat_win_rate"] - found.low["first_seat_win_rate"] < 0.06
    assert [*found.loc["agent_score", ["value", "low", "high"]]] == pytest.approx([1, 1, 1])
    assert {*found.verdict[["turns", "events.hit", "unfinished_rate"]]} == {"inconclusive"}
    assert found.low["unfinished_rate"] < 0 < found.high["unfinished_rate"]


def test_an_interrupted_search_resumes_and_ends_alike(tmp_path, monkeypatch):
    played, run = [], simulate.run

    def search(folder, stop=None):
        def counting(job):
            if len(played) == stop:
                raise KeyboardInterrupt
            played.append((job.spec.seed, job.spec.pieces[0].label))
            run(job)

        monkeypatch.setattr(simulate, "run", counting)
        (tmp_path / folder).mkdir(exist_ok=True)
        monkeypatch.chdir(tmp_path / folder)
        ranges, goals = {"edge": (-2, 8), "rounds": (3, 6)}, {"agent_score": 25, "turns": 8}
        return playspace.tune(GAME, ranges, goals, agents="random", games=100, trials=16)

    whole, order = search("whole"), played.copy()
    played.clear()
    with pytest.raises(KeyboardInterrupt):
        search("cut", stop=12)
    assert search("cut").equals(whole) and played == order
    # A round scores 3.5 and half of 3, so four rounds want a start of 5.
    assert whole.attrs["design"] == {"edge": 5, "rounds": 4} and whole.verdict["turns"] == "met"
    assert [seed for seed, _ in order].count(order[-1][0]) == 1


@pytest.mark.parametrize(
    ("ranges", "goals", "message"),
    [
        ({"edge": "0..3"}, {"turn": 5}, "did you mean 'turns'"),
        ({"edge": "0..3"}, {"solvable": 1}, "there is no metric 'solvable'"),
        ({"edge": "0..3"}, {"seat_win_rate": 1}, "as in seat_win_rate.SEAT"),
        ({"egde": "0..3"}, {"turns": 5}, "did you mean 'edge'"),
        ({"edge": "3..0"}, {"turns": 5}, "from the lower value"),
        ({"edge": "0..2.5"}, {"turns": 5}, "must be a whole number"),
        ({"edge": 1}, {"turns": 5}, "give a parameter to vary"),
        ({"edge": "0..3"}, {"draw_rate": 5}, "runs from 0 to 1"),
        ({"players": "9..12"}, {"turns": 5}, "players must be from 1 to 8"),
    ],
)
def test_a_bad_request_is_refused(ranges, goals, message):
    with pytest.raises(InputError, match=message):
        playspace.tune(GAME, ranges, goals)


@pytest.mark.slow
def test_a_compensation_for_cardonomicon_holds_on_fresh_games():
    ranges = {"extra_mana": (0, 3), "extra_cards": (0, 5)}
    tuned = playspace.tune("cardonomicon", ranges, {"first_seat_win_rate": 0.5})
    again = playspace.compare("cardonomicon", {}, tuned.attrs["design"], games=2000, seed=99)
    assert again.a["first_seat_win_rate"] > 0.7
    assert again.b["first_seat_win_rate"] == pytest.approx(0.5, abs=0.04)


def test_a_goal_may_be_a_puzzles_solvability():
    ranges, goals = (
        {"size": "4x4", "colours": (2, 5)},
        {"solvable": (0.3, 0.7), "gap.random": (0, 1)},
    )
    found = playspace.tune("boxoff", ranges, goals, games=100)
    trials = {each["colours"]: each["solvable"] for each in found.attrs["trials"]}
    assert trials[2] > trials[3] > trials[4] >= trials[5]
    assert 0.3 < trials[found.attrs["design"]["colours"]] < 0.7
    assert found.verdict["solvable"] == "met"
    assert found.n["solved.random"] == 400 and "turns" not in found.index


def test_a_goal_may_name_the_keys_of_its_metric():
    def tuned(goal):
        return playspace.tune(GAME, {"edge": [0, 9]}, {goal: 0}, agents="random", games=20)

    assert tuned("seat_win_rate.1").attrs["design"] == {"edge": 9}
    assert tuned("events.hit").index.is_unique
    with pytest.raises(InputError, match="did you mean 'seat_win_rate.[01]'"):
        tuned("seat_win_rate.2")


def test_both_designs_of_a_comparison_are_checked(monkeypatch):
    checked = []
    monkeypatch.setattr(Subject, "check", lambda _, design, seed: checked.append(design.label))
    playspace.compare(GAME, {"edge": 1}, {"edge": 2}, agents="random", games=4)
    assert checked == ["edge=1", "edge=2"]


def test_by_default_experts_play_and_find_a_forced_win():
    found = playspace.compare(BENCHMARKED / "nim.py", {"heap": 40}, {"heap": 41}, games=100)
    assert found.value["first_seat_win_rate"] == 1
    assert found.verdict["first_seat_win_rate"] == "higher"


def test_where_a_game_is_not_solved_two_experts_share_the_games():
    design, expert = {"fog": 100_000, "rounds": 3}, "expert:0.02"
    found = playspace.compare(GAME, design, design | {"edge": 6}, agents=expert, games=400)
    assert found.attrs["agents"] == f"{expert} and {expert}:2" and found.n["turns"] == 400
    assert found.verdict["first_seat_win_rate"] == "higher"
    ranges, goals = design | {"edge": [0, 6]}, {"first_seat_win_rate": 0.5}
    tuned = playspace.tune(GAME, ranges, goals, agents=expert, games=100)
    assert tuned.attrs["design"] == {"edge": 0} and tuned.n["first_seat_win_rate"] == 400
