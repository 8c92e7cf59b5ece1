"""An agent that is one function."""

from functools import partial

import pytest
from running import GAMES

import playspace
from playspace.errors import Advice, InputError

GAME = GAMES / "planted.py"
QUICK = (
    "def choose(game, s, moves, rng):\n    return s.hint if rng.below(4) else rng.choice(moves)\n"
)


def test_one_that_does_not_compile_plays_the_same_games_as_python(tmp_path):
    def games(text):
        (path := tmp_path / "bot.py").write_text(text)
        return playspace.play(GAME, agents=[str(path), "greedy"], games=20, table="moves")

    compiled = games(QUICK)
    with pytest.warns(Advice, match="line 2: eval does not compile.*runs as Python"):
        assert games(QUICK.replace("s.hint", "eval('s.hint')")).equals(compiled)
        with pytest.raises(InputError, match="bot.py, line 2: KeyError"):
            games(QUICK.replace("s.hint", "eval('{2: 2}')[s.hint]"))
    with pytest.raises(InputError, match=r"line 1: an agent is written `def choose\(game, s"):
        games("def pick(s):\n    return 0\n")


def test_two_functions_of_one_name_are_two_agents():
    def taking(place):
        def nth(game, s, moves, rng):
            return moves[place]

        return nth

    games = playspace.play(
        GAME, agents=[taking(0), taking(-1)], table="games", interpret=True, games=2
    )
    assert [*games.agent] == ["nth", "nth_2", "nth_2", "nth"]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"agents": partial(print)}, "an agent is a name, a file, a function or a class"),
        ({"games": 0}, "games must be a whole number from 1"),
        ({"games": 1e3}, "games must be a whole number"),
        ({"cores": -1}, "cores must be a whole number from 1"),
        ({"seed": -1}, "seed must be a whole number from 0"),
    ],
)
def test_a_bad_argument_is_named(given, message):
    with pytest.raises(InputError, match=message):
        playspace.play(GAME, interpret=True, **given)
