"""Each edit to the starter game is a beginner's mistake, and gets a message about its cause."""

import re

import pytest

import playspace
from playspace.cli.starter import start
from playspace.errors import InputError

HAND = "        hand = per_player([])\n        dives = 0"
DEAL = "        s.hand = [[rng.choice(CARDS)] for _ in s.hand]\n        for player in"
HIDDEN = HAND.replace("per_player([])", "private(per_player([]))")
REDEAL = "    def redeal(self, s, me, rng):\n        pass\n\n    def legal"
MISTAKES = [
    ({"def score(": "def scores("}, "def scores", "never calls scores; did you mean score"),
    ({"rng.choice": "random.choice"}, "random.choice", "chance from rng"),
    ({"+= card.air": "+= card.depth"}, "card.depth", "no attribute 'depth'"),
    ({"s.bag.remove(card)": "s.bag.remove(card.name)"}, "remove(card.name)", "not in list"),
    (
        {"        dives = 0": HAND, "        for player in": DEAL},
        "hand = per",
        "declare it private",
    ),
    (
        {"        dives = 0": HIDDEN, "        for player in": DEAL, "    def legal": REDEAL},
        None,
        "redeal never varies hand",
    ),
    ({"s.dives += 1": "self.rounds -= 1"}, "self.rounds -=", "cannot assign to self.rounds"),
    (
        {"s.used -= 1": "s.usde -= 1"},
        "s.usde",
        "no field of State called 'usde'; did you mean 'used'",
    ),
    ({"s.used -= 1": "s.breathed = 1"}, None, "a rule sets s.breathed"),
    ({"s, move, rng)": "s, move)"}, "def play", r"calls play\(self, s, move, rng\)"),
    ({"yield": "move ="}, None, "legal must yield"),
    ({"yield": "return"}, None, "must yield its moves or return a list, not return 'dive'"),
    ({"        s.next_player()\n": ""}, None, r"seat 1 never moves; does play call s.next_player"),
    ({'yield "dive"': 's.used += 1\n        yield "dive"'}, None, "legal changes used"),
    ({"rng.choice": "rng.choose"}, "rng.choose", "no method of rng called 'choose'"),
    ({"s.banked[s.player] +=": "s.banked[s.player + 1] +="}, "s.player + 1]", "IndexError"),
    ({"s.win(s.player)": "pass", "s.highest_wins(s.banked)": "pass"}, None, "is not over after"),
]


@pytest.mark.parametrize(("edits", "line", "message"), MISTAKES, ids=[m[2][:20] for m in MISTAKES])
def test_a_mistake_is_named(tmp_path, edits, line, message):
    path, _ = start(str(tmp_path / "mine"))
    text = path.read_text().replace(
        "from playspace import", "import random\nfrom playspace import private,"
    )
    for old, new in edits.items():
        assert old in text
        text = text.replace(old, new)
    path.write_text(text)
    try:
        said = "\n".join(
            playspace.check(path, {"move_limit": 100}, games=12, interpret=True).message
        )
    except InputError as error:
        said = str(error)
    assert re.search(message, said)
    assert not line or f"mine.py, line {text[: text.index(line)].count(chr(10)) + 1}:" in said


def test_new_overwrites_nothing(tmp_path):
    (tmp_path / "mine.yaml").write_text("mine")
    with pytest.raises(InputError, match="mine.yaml already exists"):
        start(str(tmp_path / "mine.py"))
    assert [path.name for path in tmp_path.iterdir()] == ["mine.yaml"]
