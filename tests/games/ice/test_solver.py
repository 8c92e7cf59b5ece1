import json
import random
from math import comb

import pytest
from matches import sample
from plain_ice import Level
from running import SHARED, playspace

from playspace.engine.design import Design
from playspace.engine.puzzles.puzzle import Puzzle
from playspace.engine.puzzles.puzzle_files import read_puzzles
from playspace.errors import InputError

ICE = Puzzle(Design(sample("ice")))
CASES = SHARED / "puzzles" / "ice.jsonl"


def solve(level, budget=10**6):
    return next(ICE.solve([ICE.normal(level)], [0], None, budget, 0))


@pytest.fixture
def cases():
    if not CASES.exists():
        pytest.skip(f"{CASES} is not here")
    return {case["id"]: case for case in map(json.loads, CASES.read_text().splitlines())}


def test_every_shared_level_matches(cases):
    grids = "\n\n".join(case["grid"] for case in cases.values())
    lines = playspace("solve", "ice", "-", "--json", stdin=grids).stdout.splitlines()
    assert len(lines) == len(cases) == 57
    for case, found in zip(cases.values(), map(json.loads, lines), strict=True):
        for fact in ("moves", "optimal_solutions", "traps"):
            assert found[fact] == case[fact], case["id"]
        assert found["status"] == ("solved" if case["moves"] else "unsolvable")
        if case["moves"]:
            level = Level(case["grid"])
            assert (level.after(found["solution"]), len(found["solution"])) == (
                level.goal,
                case["moves"],
            )


def test_the_level_published_as_19_moves_takes_17(cases):
    case = cases["longest-wide-6rocks"]
    assert (case["published_moves"], solve(case["grid"]).solution) == (19, "RDRULDLDLURULDLUR")


def test_dead_ends_that_players_took_for_bugs_are_counted_as_traps():
    attempt = solve(".#G/S../.#.")
    assert (attempt.solution, attempt.facts) == (
        "RU",
        {"moves": 2, "optimal_solutions": 1, "traps": 2},
    )


def test_random_levels_match_a_plain_search():
    rng, statuses = random.Random(1), set()
    for _ in range(300):
        rows, columns = rng.randint(1, 6), rng.randint(2, 6)
        cells = [*"SG", *rng.choices(".#_", [7, 2, 1], k=rows * columns - 2)]
        rng.shuffle(cells)
        text = "/".join("".join(cells[i : i + columns]) for i in range(0, len(cells), columns))
        attempt, level = solve(text), Level(text)
        assert attempt.facts == level.facts(), text
        assert (level.after(attempt.solution or "") == level.goal) == (attempt.status == "solved")
        statuses.add(attempt.status)
    assert statuses == {"solved", "unsolvable"}


def test_best_routes_are_counted_past_64_bits():
    floor = "/".join(["_" * 50] * 50)
    assert solve(f"S{floor[1:-1]}G").facts["optimal_solutions"] == comb(98, 49)


def test_a_spent_budget_is_unknown():
    level = "S../.../.#./#G#"
    assert solve(level).status == "unsolvable"
    assert solve(level, budget=2)[:3] == ("unknown", None, 2)


def test_each_step_says_what_stops_the_slide():
    steps = ICE.explain("S.#./..../._../.G..")
    assert steps[-1] == ("Slide right to the goal.", "..#./..../._../.!..", [12, 13])
    assert "row 4, column 1, where the edge stops you" in steps[0].reason
    first, second, _ = ICE.explain("S.#/#../#_./#G#")
    assert "a rock stops" in first.reason and "the floor stops" in second.reason
    assert (
        ICE.normal(second.position) == "..#/#../#@./#G#" and solve(second.position).solution == "D"
    )
    assert ICE.explain("S#G/")[0].reason.startswith("No slide")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("S..\n.G", "row 2 has 2 cells, but row 1 has 3"),
        ("S..\n.XG", "'X' in row 2 is not a cell"),
        ("..G/...", "one start .S., and this has none"),
        ("SGG/", "one goal .G., and this has 2"),
        ("/", "one start"),
    ],
)
def test_a_faulty_level_is_named(text, words):
    with pytest.raises(InputError, match=f"levels.txt, line 3: .*{words}"):
        read_puzzles(ICE, f"SG/\n\n{text}", "levels.txt")
