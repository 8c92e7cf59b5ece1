"""Ordinary Python gives Python's own result when compiled, or is refused with its line."""

import re

import pytest
from idioms import FOLDER, exactly, game_of, idioms_in
from matches import finals

from playspace.agents import find_agent
from playspace.engine.design import Design
from playspace.engine.play.match import Match
from playspace.errors import InputError, NotCompiled

TOPICS = ["lists", "mappings", "iterators", "arithmetic", "functions", "records"]
GAMES = 40  # Enough for `n` to take each of its ten values.


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    games = {}

    def of_topic(topic, interpret=False, only=None):
        if topic not in games:
            games[topic] = game_of(topic, tmp_path_factory.mktemp(topic))
        values = {"only": [*idioms_in(topic)].index(only)} if only else {}
        agents = [find_agent(games[topic], "random", FOLDER)] * 2
        return Match(Design(games[topic], values), agents, rotate=False, interpret=interpret)

    return of_topic


def marks_in(topic):
    """The words of the comment that ends a line, by its number."""
    lines = enumerate((FOLDER / f"{topic}.py").read_text().splitlines(), 1)
    return {number: line.partition("  # ")[2] for number, line in lines if "  # " in line}


def line_in(message):
    return int(re.search(r"\.py, line (\d+): ", str(message))[1])


def play_compiled(match):
    """Without the replay in Python that a match makes to explain an error."""
    match.play_compiled(match.batch(range(1)), False, match.patience)


@pytest.mark.parametrize("topic", TOPICS)
def test_idioms_give_what_python_gives(load, topic):
    plain, compiled = finals(load(topic, interpret=True), GAMES), finals(load(topic), GAMES)
    assert {s.n for s in plain} == set(range(10))
    for theirs, ours in zip(plain, compiled, strict=True):
        expected = {name: exactly(value) for name, value in vars(theirs).items()}
        assert {name: exactly(value) for name, value in vars(ours).items()} == expected


@pytest.mark.parametrize("name", idioms_in("errors"))
def test_errors_are_raised_where_python_raises_them(load, name):
    with pytest.raises(InputError) as plain:
        finals(load("errors", interpret=True, only=name), 1)
    with pytest.raises(Exception) as compiled:
        play_compiled(load("errors", only=name))
    assert isinstance(plain.value.__cause__, type(compiled.value))
    assert line_in(compiled.value) == line_in(plain.value)


@pytest.mark.parametrize("name", idioms_in("limits"))
def test_limits_that_only_play_shows_stop_the_game_with_their_line(load, name):
    with pytest.raises(InputError) as raised:
        finals(load("limits", only=name), 1)
    assert marks_in("limits")[line_in(raised.value)] in str(raised.value)


def test_all_that_cannot_compile_is_reported_at_once_with_a_way_out(load):
    with pytest.raises(NotCompiled, match="--interpret") as raised:
        finals(load("refusals"), 1)
    faults, marks = {line_in(each): each for each in raised.value.faults}, marks_in("refusals")
    assert sorted(faults) == sorted(marks)
    assert [faults[line] for line, words in marks.items() if words not in faults[line]] == []
