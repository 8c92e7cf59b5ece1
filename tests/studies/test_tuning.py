"""Compare and tune, on a game whose answers are known."""

import pytest
from running import GAMES

import playspace
from playspace.engine.agent import Agent
from playspace.engine.design import Design
from playspace.engine.game import Game
from playspace.errors import InputError
from playspace.studies.bench import Bench
from playspace.studies.recipes import tune

GAME = GAMES / "planted.py"


def test_pairing_the_deals_shows_a_small_difference_and_no_false_one():
    found = playspace.compare(GAME, {"edge": 0}, {"edge": 1}, agents="random", games=300)
    assert found.verdict["first_seat_win_rate"] == "higher"
    assert found.high["first_seat_win_rate"] - found.low["first_seat_win_rate"] < 0.06
    assert [*found.loc["agent_score", ["value", "low", "high"]]] == pytest.approx([1, 1, 1])
    assert {*found.verdict[["turns", "events.hit", "unfinished_rate"]]} == {"inconclusive"}
    assert found.low["unfinished_rate"] < 0 < found.high["unfinished_rate"]


def test_an_interrupted_search_resumes_and_ends_alike(tmp_path, monkeypatch):
    played, measured = [], tune.measured

    def search(folder, stop=None):
        def counting(bench, design, *rest):
            if len(played) == stop:
                raise KeyboardInterrupt
            played.append((bench.seed, design.label))
            return measured(bench, design, *rest)

        monkeypatch.setattr(tune, "measured", counting)
        monkeypatch.setattr(tune, "keep", lambda *given: folder)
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
def test_a_compensation_for_cardonomicon_holds_on_fresh_games(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ranges = {"extra_mana": (0, 3), "extra_cards": (0, 5)}
    tuned = playspace.tune("cardonomicon", ranges, {"first_seat_win_rate": 0.5})
    again = playspace.compare("cardonomicon", {}, tuned.attrs["design"], games=2000, seed=99)
    assert again.a["first_seat_win_rate"] > 0.7
    assert again.b["first_seat_win_rate"] == pytest.approx(0.5, abs=0.04)


def test_an_edit_to_a_generator_starts_a_new_search(tmp_path):
    (tmp_path / "rules.py").write_text(GAME.read_text())
    identities = set()
    for text in ("WALLS = 1", "WALLS = 2"):
        (tmp_path / "generator.py").write_text(text)
        identities.add(repr(tune._identity(Design(Game.load(tmp_path)), [])))
    assert len(identities) == 2


def test_an_edit_to_an_agent_or_to_a_file_among_the_choices_starts_a_new_search(tmp_path):
    def identity(most, bonus, cards):
        class Mine:
            limit = most

            def _worth(self):
                return bonus

        (tmp_path / "b.csv").write_text(cards)
        files = [str(tmp_path / "a.csv"), str(tmp_path / "b.csv")]
        mine = Agent("mine", Mine, may_be_plain=True)
        return repr(tune._identity(Design(Game.load(GAME)), [mine], files))

    edits = [(1, 1, "x"), (1, 1, "x"), (2, 1, "x"), (1, 2, "x"), (1, 1, "y")]
    assert len({identity(*edit) for edit in edits}) == 4


def test_both_designs_of_a_comparison_are_checked(monkeypatch):
    checked = []
    monkeypatch.setattr(Bench, "check", lambda bench, design: checked.append(design.label))
    playspace.compare(GAME, {"edge": 1}, {"edge": 2}, agents="random", games=4)
    assert checked == ["edge=1", "edge=2"]
