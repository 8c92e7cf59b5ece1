"""No edit goes unnoticed, and nothing is played twice."""

import runpy
import shutil
from functools import cache
from pathlib import Path

import pandas as pd
import pytest
from running import carry_out, snakemake

import playspace
from playspace.errors import InputError
from playspace.pipeline.executors.launch import plan_run
from playspace.pipeline.executors.worker import work
from playspace.pipeline.stages import simulate

RACE = """
import os
from pathlib import Path
import pandas as pd
from playspace import game, per_player, read_rows

HERE = Path(__file__)

@game
class Race:
    goal = 40
    cards = read_rows(HERE.with_name("car" + "ds.csv"))

    class State:
        at = per_player(0)

    def prepare(self):
        return {"step": STEP}

    def legal(self, s):
        yield 0

    def play(self, s, move, rng):
        s.at[s.player] += self.step
        if s.at[s.player] >= self.goal:
            s.win(s.player)
        s.next_player()
"""
READER = """
from pathlib import Path
from tempfile import TemporaryDirectory

def choose(game, s, moves, rng):
    with TemporaryDirectory() as folder:
        Path(folder, "x").write_text("".join(x.read_text() for x in Path("sets").glob("*/notes")))
        return moves[Path(folder, "x").read_text().count("?")]
"""
STUDY = "{question: Q, game: race.py, matches: [random], games: 4, shards: 2, action_metrics: []}"
FROM_CARDS = 'self.cards["run"]["step"]'
SLOW, QUICK = 79, 7  # Turns, with steps of 1 and 10.


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("race.yaml").write_text(STUDY)
    Path("race.py").write_text(RACE.replace("STEP", FROM_CARDS))
    cards(1)


@pytest.fixture
def played(monkeypatch):
    """The games of each job that has run."""
    numbers, run = [], simulate.run
    monkeypatch.setattr(
        simulate, "run", lambda job: (numbers.append(job.spec.pieces[0].numbers), run(job))[1]
    )
    return numbers


def cards(step, file="cards.csv"):
    Path(file).write_text(f"card,step\nrun,{step}\n")
    pd.DataFrame({"step": [step]}).to_parquet("race.parquet")


def studied(study="race.yaml"):
    """The jobs that ran, and the turns of a game."""
    jobs = carry_out(".", f"study={study}", "run=r", skip=["track"])
    return jobs, pd.read_parquet("results/r/race/games.parquet").turns.mean()


def compared(game="race.py", agents="random", games=4):
    found = playspace.compare(game, {}, {"goal": 50}, agents=agents, games=games, interpret=True)
    return found.a["turns"]


@pytest.mark.parametrize(
    ("step", "edit"),
    [
        (FROM_CARDS, lambda: cards(10)),
        (
            '10 if [*HERE.parent.glob("*.fast")] else 1',
            lambda: Path("very.fast").touch(),
        ),
        ('int(pd.read_parquet(HERE.with_suffix(".parquet")).step[0])', lambda: cards(10)),
    ],
)
def test_an_edit_to_a_file_that_no_text_names_is_noticed(step, edit):
    rules = RACE if step == FROM_CARDS else RACE.replace("    cards = read_rows", "    # ")
    Path("race.py").write_text(rules.replace("STEP", step))
    assert [studied(), studied()] == [(6, SLOW), (0, SLOW)] and compared() == SLOW
    edit()
    assert [studied(), studied()] == [(6, QUICK), (0, QUICK)] and compared() == QUICK


def test_what_an_agent_reads_as_it_plays_is_noticed_and_what_it_writes_is_not():
    Path("race.yaml").write_text(STUDY.replace("[random]", "[reader.py]"))
    Path("reader.py").write_text(READER)
    Path("sets/base").mkdir(parents=True)
    Path("sets/base/notes").write_text("a")
    assert [studied()[0], studied()[0]] == [6, 0]
    Path("sets/base/notes").write_text("b")
    assert [studied()[0], studied()[0]] == [6, 0]
    shutil.copytree("sets/base", "sets/more")
    assert studied()[0] == 6


def test_old_contents_find_their_shards_and_an_edit_is_noticed_with_no_shard_left():
    studied(), cards(10), studied(), cards(1)
    assert studied() == (3, SLOW)
    for name in ("_shards", "_jobs"):
        shutil.rmtree(Path("results", name), ignore_errors=True)
    assert studied() == (0, SLOW)
    cards(10)
    assert studied() == (6, QUICK)


def test_shards_from_before_and_after_an_edit_are_not_mixed():
    first, second, joining, *_ = plan_run(["study=race.yaml"]).jobs
    work(first), cards(10), work(second)
    with pytest.raises(InputError, match="cards.csv was edited after this run began"):
        work(joining)
    assert studied()[1] == QUICK


def test_a_forced_shard_is_followed_by_all_that_depends_on_it():
    studied()
    shard = plan_run(["study=race.yaml", "run=r"]).jobs[0].output("games")
    said = snakemake(".", "study=race.yaml run=r", "--dry-run", "--forcerun", shard).stdout
    assert all(f"\n{rule} " in said for rule in ("aggregate", "gather_race", "publish_race"))


def test_a_file_in_a_design_is_looked_for_beside_the_study_first():
    Path("sub").mkdir()
    study = STUDY.replace("race.py", "../race.py, designs: {cards: mine.csv}")
    Path("sub/race.yaml").write_text(study)
    cards(1, "mine.csv")
    assert studied("sub/race.yaml")[1] == SLOW
    cards(10, "sub/mine.csv")
    assert studied("sub/race.yaml")[1] == QUICK
    assert {*pd.read_parquet("results/r/race/games.parquet").design} == {"cards=mine.csv"}


def test_a_comparison_reuses_its_games_and_plays_only_those_that_are_new(played):
    cards(20)
    compared(games=600), compared(games=600)
    assert played == [range(500), range(500, 600)] * 2
    played.clear(), compared(games=1000)
    assert played == [range(500, 1000)] * 2


def test_a_value_that_comes_from_no_file_is_noticed(monkeypatch):
    Path("race.py").write_text(RACE.replace("STEP", 'int(os.environ["PACE"])'))
    for pace, turns in (("1", SLOW), ("10", QUICK)):
        monkeypatch.setenv("PACE", pace)
        assert compared() == turns


class Weights:
    def __init__(self, pick):
        self.frame = pd.DataFrame({"pick": [0] * 500 + [pick] + [0] * 500})


def test_a_class_and_an_agent_in_memory_are_known_by_what_they_hold(played):
    def race(step):
        Path("cell.py").write_text(RACE.replace("STEP", str(step)))
        return runpy.run_path("cell.py")["Race"]

    def agent(game, s, moves, rng):
        return moves[weights.frame.pick[0]]

    weights = Weights(0)
    assert [compared(race(step), [agent]) for step in (1, 1, 10)] == [SLOW, SLOW, QUICK]
    assert len(played) == 4
    weights = Weights(1)
    compared(race(10), [agent])
    assert len(played) == 6
    agent.mood = "bold"
    compared(race(10), [agent])
    assert len(played) == 8


def test_an_agent_whose_cache_hides_what_it_read_plays_again(played):
    pick = cache(lambda: 0)

    def agent(game, s, moves, rng):
        return moves[pick()]

    pick(), compared(agents=[agent]), compared(agents=[agent])
    assert len(played) == 4
