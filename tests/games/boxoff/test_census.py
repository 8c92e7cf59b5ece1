from itertools import permutations

import pytest

from playspace.errors import InputError
from playspace.games.boxoff.board import read_size, shares
from playspace.games.boxoff.census import take_census
from playspace.games.boxoff.symmetry import count_arrangements, count_classes, symmetries


@pytest.mark.parametrize(
    ("size", "classes", "solvable", "share"),
    [
        ("3x4", 1523, 682, 0.44121),
        ("4x4", 105_733, 59_648, 0.56410),
        pytest.param("4x5", 14_555_464, 10_066_571, 0.69158, marks=pytest.mark.slow),
    ],
)
def test_the_census_matches_an_independent_program(size, classes, solvable, share):
    (counts,) = take_census(size, 3, range(1), 1)
    assert (counts["classes"], counts["solvable_classes"]) == (classes, solvable)
    assert round(counts["solvable"] / counts["arrangements"], 5) == share
    assert count_classes(read_size(size), shares(read_size(size).cells, 3)) == classes


@pytest.mark.parametrize(
    ("size", "colours"),
    [("1x8", 4), ("2x2x2", 2), ("2x2x2", 3), ("2x2x2", 4), ("2x2x3", 6), ("4x4", 2)],
)
def test_burnsides_lemma_agrees_with_enumeration(size, colours):
    counts, (found,) = (
        shares(read_size(size).cells, colours),
        take_census(size, colours, range(1), 1),
    )
    assert count_classes(read_size(size), counts) == found["classes"]
    assert count_arrangements(counts) == found["arrangements"]


def test_classes_agree_with_brute_force():
    images, classes = symmetries(read_size("2x2x2")), set()
    for cells in set(permutations("aaaabbcc")):
        turned = ["".join(cells[i] for i in image) for image in images]
        classes.add(min(*turned, *(t.translate(str.maketrans("bc", "cb")) for t in turned)))
    assert (len(images), count_classes(read_size("2x2x2"), [4, 2, 2])) == (48, len(classes))


def test_slices_add_up_and_a_large_census_is_refused():
    parts = [*take_census("3x4", 3, range(2), 5), *take_census("3x4", 3, range(2, 5), 5)]
    assert sum(part["solvable_classes"] for part in parts) == 682
    with pytest.raises(InputError, match="at most"):
        take_census("6x8", 3, range(1), 1)
