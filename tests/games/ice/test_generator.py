import pytest
from matches import sample
from plain_ice import Level

from playspace.engine.design import Design
from playspace.engine.play.measure import Task
from playspace.engine.puzzles.puzzle import Puzzle
from playspace.errors import InputError
from playspace.games.ice import measures


def ice(**values):
    return Puzzle(Design(sample("ice"), values))


def levels(count=30, **values):
    return [*map(Level, ice(**values).generate(1, range(count)))]


def rocks(level):
    return [*level.at.values()].count("#")


@pytest.mark.parametrize(
    ("size", "moves"), [("1x2", 1), ("2x2", 2), ("4x4", 7), ("5x9", 12), ("12x12", 25)]
)
def test_pathfinding_gives_exactly_the_length_asked_for(size, moves):
    made = levels(10, size=size, moves=moves)
    assert {level.facts()["moves"] for level in made} == {moves}
    assert {f"{len(level.rows)}x{len(level.rows[0])}" for level in made} == {size}


@pytest.mark.parametrize("generator", ["pathfinding", "walk"])
def test_each_demand_removes_a_fault_that_is_otherwise_there(generator):
    faults = {
        ("unique", True): lambda level: level.facts()["optimal_solutions"] > 1,
        ("trap_free", True): Level.traps,
        ("goal", "inside"): lambda level: level.goal_is_on_edge,
        ("rocks", 7): lambda level: rocks(level) != 7,
    }
    design = {"size": "7x7", "moves": 8, "generator": generator}
    free = levels(**design)
    for (name, value), fault in faults.items():
        assert any(map(fault, free)), name
        assert not any(map(fault, levels(**design, **{name: value}))), name


def test_a_walk_can_always_be_solved_but_often_sooner():
    fewest = [level.facts()["moves"] for level in levels(100, generator="walk", moves=6)]
    assert min(fewest) == 1 and max(fewest) == 6


def test_a_level_depends_only_on_the_seed_and_its_number():
    together = ice().generate(5, range(6))
    assert ice(mode="moon").generate(5, [4]) == together[4:5] and len(set(together)) == 6


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"size": "4x4", "moves": 60}, "never stops twice in one cell, and there are only 16"),
        ({"size": "3x3", "moves": 8}, "moves=8: the longest that it saw takes [45]"),
        ({"size": "4x4", "moves": 2, "rocks": 15}, "room for 14 rocks"),
        ({"size": "2x9", "goal": "inside"}, "all edge"),
        ({"size": "4x4", "generator": "walk", "rocks": 0, "goal": "inside"}, "drop a demand"),
        ({"size": "65x64"}, "2 to 4,096 cells"),
        ({"size": "big"}, "like 12x12"),
        ({"moves": 0}, "at least 1"),
    ],
)
def test_a_request_that_cannot_be_met_says_why(values, words):
    with pytest.raises(InputError, match=words):
        levels(1, **values)


def test_difficulty_is_the_moves_and_the_chance_of_straying():
    corridor, fork = ice().grade(["S./#G", ".#G/S../.#."])
    assert corridor["difficulty"] == pytest.approx(3 - (1 / 2) ** (1 / 2))
    assert fork["difficulty"] == pytest.approx(3 - (1 / 3 * 1 / 3) ** (1 / 2))


def test_turned_and_mirrored_levels_are_the_same():
    same = ["S.#/..G", "#.S/G..", "G../#.S", "S./../#G", "G#/../.S"]
    assert len({*map(ice().canonical, same)}) == 1
    assert ice().canonical("G.#/..S") != ice().canonical(same[0])


def test_the_study_measures_what_a_plain_search_finds():
    design = ice(generator="walk", size="5x5", moves=4).design
    task = Task(design, "levels", 1, range(60), 60, 0)
    rows, made = measures.levels(design.rules, task), levels(60, **design.values)
    assert [*rows.shortcut] == [level.facts()["moves"] < 4 for level in made]
    assert [*rows.goal_on_edge] == [level.goal_is_on_edge for level in made]
    assert 0 < measures.endless_walks(design.rules, task).endless.mean() < rows.goal_on_edge.mean()
