"""What `balance` may change, how it searches, and the tables that it writes."""

from types import SimpleNamespace

import numpy as np
import openpyxl
import pytest

import playspace
from playspace.analysis.findings.gauges import Gauge
from playspace.analysis.statistics.estimates import frame, joined, row
from playspace.analysis.statistics.intervals import Estimate
from playspace.engine.design import Design
from playspace.engine.game import Game
from playspace.errors import InputError
from playspace.studies.mended import mended_tables
from playspace.studies.recipes.balancing.knobs import Knob, given_knobs, split_fixed, usual_knobs
from playspace.studies.recipes.balancing.search import Search
from playspace.studies.recipes.rounds import followed
from playspace.tables.labels import label

CARDS = "name,cost,attack,copies,text\nMr. Boar,3,2,2,+1 card\nRat,0,0,4,=1+1\n"


def game_with(path, **choices):
    @playspace.game
    class Shop:
        goal = 20
        tax = 0.5
        sudden = False
        kingdom = ("a", "b")
        cards = playspace.read_rows(path, **choices)

        class State:
            coins = 0

        def legal(self, s):
            return ["pass"]

        def play(self, s, move, rng):
            s.tie()

    return Game(Shop)


@pytest.fixture
def game(tmp_path):
    (tmp_path / "cards.csv").write_text(CARDS)
    return game_with(tmp_path / "cards.csv")


def levels(game, given):
    varied, fixed = split_fixed(game, given)
    return {knob.name: knob.levels for knob in given_knobs(Design(game, fixed), varied)}


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (
            {"cards.*.cost": "-1..+2"},
            {"cards.Mr. Boar.cost": (2, 3, 4, 5), "cards.Rat.cost": (0, 1, 2)},
        ),
        ({"cards.*.cost": "-2..-1"}, {"cards.Mr. Boar.cost": (1, 2, 3)}),
        ({"cards.*.cost": "-1..1", "cards.rat.Cost": "2"}, {"cards.Mr. Boar.cost": (2, 3, 4)}),
        ({"cards.rat.cost": "1..2", "kingdom": "a,c"}, {"cards.Rat.cost": (0, 1, 2)}),
        ({"goal": "-1..+1"}, {"goal": (19, 20, 21)}),
        (
            {"goal": (np.int64(18), 20), "sudden": "true,false"},
            {"goal": (18, 19, 20), "sudden": (False, True)},
        ),
        ({"goal": range(10, 30, 15)}, {"goal": (20, 10, 25)}),
    ],
)
def test_ranges(game, given, expected):
    assert levels(game, given) == expected


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"cards.*.cots": "-1..+1"}, "did you mean 'cost'"),
        ({"crads.*.cost": "-1..+1"}, "did you mean 'cards'"),
        ({"gaol": "1..5"}, "did you mean 'goal'"),
        ({"cards.*.cost": "3"}, "takes a range"),
        ({"cards.*.text": "-1..+1"}, "is no number"),
        ({"goal": "1.5..9"}, "a whole number"),
        ({"tax": "0..inf"}, "must be a number"),
        ({"goal": "9..1"}, "from the lower"),
        ({"goal": "20..20"}, "allow no change"),
        ({"players": "2..4"}, "one number of players"),
    ],
)
def test_a_bad_range_is_refused(game, given, message):
    with pytest.raises(InputError, match=message):
        levels(game, given)


def test_with_no_range_every_number_may_change_but_keeps_its_sign(game):
    knobs = {knob.name: knob.spelt() for knob in usual_knobs(Design(game))}
    cells = {"cards.Mr. Boar.cost": "0..6", "cards.Mr. Boar.attack": "0..5"}
    assert knobs == {"goal": "10..30", "tax": "0.25..0.75", "sudden": "false,true", **cells}


def searched(truth, knobs, aims, noise=0.003):
    """`truth` gives each gauge's value in a change, or None if the rules refuse it."""
    rng, found = np.random.default_rng(1), {}

    def probe(change, gauges):
        yield from ()
        if (values := truth(change)) and label(change) not in found:
            drawn = {k: x + rng.normal(0, noise) for k, x in values.items()}
            estimates = {k: Estimate(x, x - 2 * noise, x + 2 * noise, 9) for k, x in drawn.items()}
            found[label(change)] = frame(row(k, "rate", "", {}, x) for k, x in estimates.items())
        return found.setdefault(label(change), None)

    evidence = SimpleNamespace(worths=joined([]), roles=())
    gauges = [
        Gauge(
            "",
            name,
            name,
            {},
            truth({})[name],
            aim,
            aim,
            about=name,
            is_target=truth({})[name] < aim[0] or truth({})[name] > aim[1],
        )
        for name, aim in aims.items()
    ]
    search = Search(SimpleNamespace(probe=probe, found=found, evidence=evidence), knobs)
    return followed(search.best(gauges, {}, 40), None)


def knob(name, own=10, low=5, high=15):
    return Knob(name, own, tuple(range(low, high + 1)))


def test_the_search_makes_one_change_where_several_would_also_do():
    def truth(change):
        powers = np.array([change.get(name, 10) for name in "abcd"]) + [3, 0, 0, 0]
        return dict(zip("abcd", 1 / (1 + np.exp(0.4 * (powers.mean() - powers))), strict=True))

    assert searched(truth, [*map(knob, "abcd")], dict.fromkeys("abcd", (0.475, 0.525))) == {"a": 7}


def test_the_search_stops_at_a_step_and_keeps_out_of_what_is_refused():
    def truth(change):
        cost = change.get("a", 10)
        return None if cost > 12 else {"a": 0.8 if cost < 8 else 0.0}

    assert searched(truth, [knob("a", low=0, high=20)], {"a": (0.5, 1)}) == {"a": 7}


def test_the_search_makes_no_new_problem_and_leaves_what_it_cannot_mend():
    def truth(change):
        x, y = (change.get(name, 10) - 10 for name in "xy")
        return {"seat": 0.62 - 0.06 * x - 0.03 * y, "draws": 0.1 + 0.2 * x, "luck": 0.2 + x / 1000}

    aims = {"seat": (0.485, 0.515), "draws": (0, 0.15), "luck": (0.6, 1)}
    assert searched(truth, [knob("x"), knob("y")], aims) == {"y": 14}


def workbook(path):
    book = openpyxl.Workbook()
    book.active.title = "Beasts"
    for line in CARDS.replace("=1+1", "@rat").splitlines():
        book.active.append(line.split(","))
    book.save(path)


@pytest.mark.parametrize(
    ("name", "text", "choices"),
    [
        ("plain.csv", CARDS, {}),
        ("commas.csv", "name;cost;p\nMr. Boar;3;1,125\nRat;0;0,5\n", {"decimal": ","}),
        ("thousandths.csv", "name,cost,p\nMr. Boar,3,1.125\nRat,0,0.5\n", {}),
        ("typed.csv", CARDS, {"types": {"name": str}}),
        ("book.xlsx", "", {}),
    ],
)
def test_a_mended_table_reads_back_as_the_mended_design(tmp_path, name, text, choices):
    (tmp_path / name).write_text(text) if text else workbook(tmp_path / name)
    game, change = game_with(tmp_path / name, **choices), {"cards.Mr. Boar.cost": 5}
    mended = Design(game, change)
    ((file, content),) = mended_tables(mended, change).items()
    (tmp_path / file).write_bytes(content)
    cards = (
        each.parameters["cards"] for each in (mended, Design(game, {"cards": str(tmp_path / file)}))
    )
    written, read = ({k: (dict(card), card.sheet) for k, card in each.items()} for each in cards)
    assert read == written and read["Mr. Boar"][0]["cost"] == 5
    assert b'"=' not in content[: len(text) * 2] and b'"+' not in content[: len(text) * 2]
    assert mended_tables(mended, change) == {file: content}
