import numpy as np
import pytest

from playspace.analysis.statistics.claims import Claim, judge
from playspace.analysis.statistics.estimates import frame, row
from playspace.analysis.statistics.intervals import Estimate, wilson


def estimates(*rows, unit="number"):
    """Each row is a value and its interval, for the designs n=0, n=1 and so on."""
    return frame(row("m", unit, f"n={i}", {}, Estimate(*x, 1000)) for i, x in enumerate(rows))


def verdict(found, where=None, **claim):
    claim = Claim(metric="m", source="Table 1", where={"n": 0} if where is None else where, **claim)
    return judge([claim], found).verdict[0]


@pytest.mark.parametrize(
    ("ours", "claim", "expected"),
    [
        ((1523, 1523, 1523), {"published": "1523", "margin": 0}, "agrees"),
        ((1524, 1524, 1524), {"published": "1523", "margin": 0}, "differs"),
        ((1.3554e21,) * 3, {"published": "1.355e21", "margin": 0}, "agrees"),
        ((1.3556e21,) * 3, {"published": "1.355e21", "margin": 0}, "differs"),
        # The difference's interval reaches 5, and the rounding adds a half or a twentieth.
        ((25.4, 21.4, 29.4), {"published": "20", "margin": 3}, "agrees"),
        ((25.4, 21.4, 29.4), {"published": "20.0", "margin": 3}, "differs"),
        ((21, 14.8, 27.2), {"published": "20.0", "margin": 3}, "too few samples"),
        ((22, 21, 23), {"published": "20.0", "n": 100}, "agrees"),
        ((22, 21, 23), {"published": "20.0", "n": 1000}, "differs"),
        ((22, np.nan, np.nan), {"published": "20.0", "n": 1000}, "too few samples"),
        ((5, 4, 6), {"above": 3}, "agrees"),
        ((5, 4, 6), {"above": 4.5}, "too few samples"),
        ((5, 4, 6), {"above": 7}, "differs"),
        ((5, 4, 6), {"below": 0}, "differs"),
    ],
)
def test_verdicts(ours, claim, expected):
    assert verdict(estimates(ours), **claim) == expected


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        (
            {"where": {"n": 0}, "below": {"metric": "m", "where": {"n": 1}}},
            "below 16200 (ours at n=1)",
        ),
        ({"where": {"n": 0}, "below": {"metric": "m", "where": {"n": 2}}}, "below ours at n=2"),
        ({"best": {"n": 0}}, "the highest (ours is at n=1)"),
        ({"best": {"n": 0}, "seek": "lowest"}, "the lowest"),
    ],
)
def test_a_comparison_shows_its_other_side(claim, expected):
    found = estimates((5, 4, 6), (16_159, 9000, 22_000))
    assert judge([Claim(metric="m", source="", **claim)], found).published[0] == expected


def test_a_published_rate_gets_a_binomial_interval():
    certain = estimates((1.0, *wilson(1.0, 1000)), unit="rate")
    assert verdict(certain, published="0.999", n=1000) == "agrees"
    assert verdict(certain, published="0.980", n=1000) == "differs"


def test_claims_about_other_designs():
    found = estimates((5, 4, 6), (9, 8, 10), (8.5, 7.5, 9.5))
    assert verdict(found, {}, best={"n": 0}) == "differs"
    assert verdict(found, {}, best={"n": 1}) == "too few samples"
    assert verdict(found, {"n": [0, 1]}, best={"n": 1}) == "agrees"
    assert verdict(found, {}, best={"n": 0}, seek="lowest") == "agrees"
    assert verdict(found, below={"metric": "m", "where": {"n": 1}}) == "agrees"
    assert verdict(found, {"n": 7}, above=0) == "not measured"


def test_a_claim_that_only_just_misses_neither_differs_nor_agrees():
    claims = [
        Claim(metric="m", source="", where={"n": i}, published="0.0", margin=1) for i in range(9)
    ]
    found = estimates((1.6, 0.6, 2.6), *[(0, -1, 1)] * 8)
    assert judge(claims, found).verdict.tolist() == ["too few samples", *["agrees"] * 8]
    assert judge(claims[:1], found).verdict.tolist() == ["differs"]


def test_many_true_claims_rarely_raise_a_false_alarm():
    rng, alarms = np.random.default_rng(0), []
    claims = [
        Claim(metric="m", source="", where={"n": i}, published="0.000", margin=0) for i in range(20)
    ]
    for _ in range(100):
        found = estimates(*[(x, x - 1.96, x + 1.96) for x in rng.normal(size=20)])
        alarms.append((judge(claims, found).verdict == "differs").any())
    assert np.mean(alarms) < 0.1  # Judged one at a time, 64% of the studies would have one.


@pytest.mark.parametrize(
    ("other", "expected"),
    [((5.1, 5.0, 5.2), "agrees"), ((5.4, 5.1, 5.7), "too few samples"), ((7, 6, 8), "differs")],
)
def test_equality_needs_the_whole_interval_within_the_margin(other, expected):
    claim = {"equals": {"metric": "m", "where": {"n": 1}}, "margin": 0.5}
    assert verdict(estimates((5, 4.9, 5.1), other), **claim) == expected
