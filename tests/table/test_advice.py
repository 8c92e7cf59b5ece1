"""Agents at the table, hints and reviews, held to games whose answers are known."""

import time

import pytest
from running import ROOT

from playspace.agents import general_agent
from playspace.inputs.saved_games import Opening, Player, new_game
from playspace.studies.subjects import Subject
from playspace.table import faults
from playspace.table.course import Course, Moment
from playspace.table.editions import Origin, present_edition
from playspace.table.games import LiveGame
from playspace.table.opponents import bench
from playspace.table.opponents.bench import Bench
from playspace.table.opponents.minds import Adviser, Mind, courses_of
from playspace.table.opponents.reviews import crossroads_of, reviewing

GAMES = ROOT / "benchmarks" / "games"
CHECK, BET = FOLD, CALL = 0, 1  # Places among Kuhn poker's legal moves.


def adviser_of(game, design="", expert="expert"):
    design = Origin(str(game), design).load()
    adviser = Adviser(Subject(design.game).trainer(design), general_agent(design.game, expert))
    course_at = courses_of(design)
    return lambda moment, *asked: adviser.appraise(course_at(moment), moment, *asked)


def test_the_chance_in_a_solved_game_of_luck_is_its_value():
    design = Origin("pig", "goal=20").load()
    subject = Subject(design.game)
    (perfect,) = subject.trained(design, [subject.agent("perfect")])
    found = adviser_of("pig", "goal=20")(Moment(1, (), 0), [], 4)
    assert found.chances[0] == pytest.approx(perfect.training["value"][0], abs=0.02)


def test_a_review_marks_the_move_that_lost_a_drawn_game(tmp_path):
    edition = present_edition(Origin(str(GAMES / "ttt.py"), ""), [])
    players = [Player(name=name, is_agent=False, entrant=i) for i, name in enumerate("XO")]
    about = dict.fromkeys(["game", "design", "table", "started"], "")
    opening = Opening(**about, rules=edition.key, number=0, seed=1, players=players)
    live = LiveGame(edition, new_game(tmp_path, opening))
    for cell in (4, 1, 0, 8, 6, 3, 2):  # An edge is no answer to the centre.
        seat = live.choosing[0]
        live.pick(seat, live.options[seat].index(cell))
    appraise = adviser_of(GAMES / "ttt.py")
    found = []
    for seat in range(2):
        *_, review = reviewing(crossroads_of(edition.design, live.saved, [seat]), "", appraise)
        found.append([(x.number, x.before, x.after) for x in review.points if x.is_marked])
    assert found == [[], [(2, 0.5, 0)]]


def test_a_search_sees_that_three_in_a_column_must_be_blocked():
    found = adviser_of("connect_four", expert="expert:0.02")(Moment(1, (0, 6, 0, 6, 0), 1), [3])
    assert found.best == 0 and found.chances[3] < 0.01 < found.chances[0]


def test_perfect_play_follows_moves_that_it_did_not_choose():
    """In Kuhn poker, whoever has checked calls a bet with the king, and folds the jack."""
    design = Origin(str(GAMES / "kuhn.py"), "").load()
    subject, course_at = Subject(design.game), courses_of(design)
    mind, answers = Mind(design, *subject.trained(design, [subject.agent("perfect")])), set()
    for moment in (Moment(seed, (CHECK, BET), 0) for seed in range(40)):
        at = course_at(moment)
        answers.add((at.s.hand[0][0], mind.choose(at, moment)))
    assert {answer for answer in answers if answer[0] != 1} == {(0, FOLD), (2, CALL)}


COUNTER = """
from playspace import agent

@agent
class Counting:
    class Memory:
        made = 0

    def choose(self, game, s, moves, rng):
        self.made += 1
        return moves[self.made % len(moves)]
"""


@pytest.mark.parametrize("is_compiled", [True, False])
def test_an_agent_remembers_each_game_apart(tmp_path, monkeypatch, is_compiled):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "counting.py").write_text(COUNTER)
    design = Origin("connect_four", "").load()
    mind = Mind(design, Subject(design.game).agent("counting.py"), is_compiled)
    moments = [Moment(1, (1, 0, 2, 0), 0), Moment(2, (), 0), Moment(1, (1, 0), 0)]
    moments += [Moment(2, (1, 0), 0), Moment(1, (1, 0, 2, 0, 3, 0), 0), Moment(2, (1, 0), 0)]
    course_at = courses_of(design)
    assert [mind.choose(course_at(each), each) for each in moments] == [3, 1, 2, 2, 4, 2]


def test_a_rule_of_thumb_stands_in_while_the_expert_is_not_ready(monkeypatch):
    monkeypatch.setattr(Bench, "_prepare", lambda self: None)
    waiting = Bench(Origin("pig", "").load(), ["expert"])
    assert waiting.choose("expert", Moment(1, (), 0)) is None
    monkeypatch.setattr(bench, "LOADING_SECONDS", 0)
    assert waiting.choose("expert", Moment(1, (), 0)).stand_in == "bot"
    assert waiting.appraise(Moment(1, (), 0), [], 1) is None


def test_rules_that_do_not_compile_can_still_be_played(tmp_path):
    rules = (GAMES / "ttt.py").read_text()
    hook = "def play(self, s, move, rng):"
    (tmp_path / "t.py").write_text(rules.replace(hook, f"{hook}\n        import os"))
    agents = Bench(Origin(str(tmp_path / "t.py"), "").load(), ["expert", "mcts:5"])
    while agents.progress().doing:
        time.sleep(0.05)
    assert "t.py, line 19" in agents.progress().faults[0]
    assert [agents.choose(x, Moment(1, (), 0)).stand_in for x in agents.agents] == ["greedy", ""]


def test_a_loop_that_never_ends_is_blamed(tmp_path, monkeypatch):
    rules = (GAMES / "ttt.py").read_text()
    (tmp_path / "t.py").write_text(
        rules.replace(
            "for c in range(9):", "while (c := 0) or 1:\n            pass\n        while 1:"
        )
    )
    monkeypatch.setattr(faults, "PATIENCE", 0.2)
    design = Origin(str(tmp_path / "t.py"), "").load()
    with pytest.raises(ValueError, match="the loop in legal never ends"), faults.guarded(design):
        Course(design, 1).options(0)
