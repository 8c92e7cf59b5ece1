"""Light Up by brute force, and the puzzle under test."""

import json
from functools import cache

import pytest
from hypothesis import strategies as st
from running import SHARED

from playspace.engine.design import Design
from playspace.engine.puzzles.puzzle import Puzzle
from playspace.games import find_game

CASES = SHARED / "puzzles" / "lightup.jsonl"
SIDES = ((-1, 0), (0, -1), (0, 1), (1, 0))


@cache
def puzzle(**values):
    return Puzzle(Design(find_game("lightup"), values))


def solve(text, solver=None, budget=10**6):
    return next(puzzle().solve([puzzle().normal(text)], [0], solver, budget, 0))


@cache
def shared_cases():
    if not CASES.is_file():
        pytest.skip("the published puzzles are not at hand")
    return [*map(json.loads, CASES.read_text().splitlines())]


def grids(longest=5, cells="." * 14 + "##01122"):
    def of_width(width):
        row = st.lists(st.sampled_from(cells), min_size=width, max_size=width).map("".join)
        return st.lists(row, min_size=1, max_size=longest)

    rows = st.integers(1, longest).flatmap(of_width)
    return rows.map(lambda rows: "/".join(rows) + "/" * (len(rows) == 1))


def cells_of(text):
    return {(r, c): x for r, row in enumerate(text.split("/")) for c, x in enumerate(row)}


def sight(cells, bulb):
    seen = {bulb}
    for down, across in SIDES:
        r, c = bulb
        while cells.get((r := r + down, c := c + across), "#") in ".*+":
            seen.add((r, c))
    return seen


def is_solution(text, bulbs):
    cells, bulbs = cells_of(text), {*map(tuple, bulbs)}
    sights = [sight(cells, bulb) for bulb in bulbs]
    return (
        set().union(*sights) == {cell for cell in cells if cells[cell] in ".*+"}
        and all(len(seen & bulbs) == 1 for seen in sights)
        and all(
            int(x) == sum((r + down, c + across) in bulbs for down, across in SIDES)
            for (r, c), x in cells.items()
            if x.isdigit()
        )
    )


def solutions(text):
    """Light the first dark cell in every way, and check the clues at the end."""
    cells = cells_of(text)

    def lightings(dark, allowed):
        if not dark:
            yield []
            return
        for bulb in sorted(sight(cells, min(dark)) & allowed):
            seen, allowed = sight(cells, bulb), allowed - {bulb}
            yield from ([list(bulb), *rest] for rest in lightings(dark - seen, allowed - seen))

    whites = {cell for cell in cells if cells[cell] == "."}
    return [sorted(bulbs) for bulbs in lightings(whites, whites) if is_solution(text, bulbs)]
