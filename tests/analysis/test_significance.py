import pytest
from scipy import stats

from playspace.analysis.statistics import significance
from playspace.analysis.statistics.claims import Claim, judge
from playspace.analysis.statistics.estimates import frame, row
from playspace.analysis.statistics.intervals import Estimate, wilson
from playspace.errors import InputError


def result(wins, n, unit="rate", **test):
    rates = [Estimate(each / n, *wilson(each / n, n), n) for each in wins]
    found = frame(row("m", unit, f"board={i}", {}, rate) for i, rate in enumerate(rates))
    return significance.tested({"t": significance.Test(metric="m", **test)}, found)


@pytest.mark.parametrize("wins", [[61], [0], [100], [50], [38, 52, 44]])
def test_the_binomial_test_is_scipys(wins):
    expected = stats.binomtest(sum(wins), 100 * len(wins))
    found = result(wins, 100, against=0.5).iloc[0]
    assert (found.value, found.p) == pytest.approx((expected.statistic, expected.pvalue))


@pytest.mark.parametrize("wins", [[75, 58, 52], [0, 3], [50, 50]])
def test_the_chi_square_test_is_scipys(wins):
    expected = stats.chi2_contingency([wins, [100 - each for each in wins]], correction=False)
    found = result(wins, 100).iloc[0]
    assert (found.value, found.p) == pytest.approx((expected.statistic, expected.pvalue))


def test_one_rate_is_compared_with_nothing_and_a_mean_is_refused():
    assert result([61], 100).empty
    with pytest.raises(InputError, match=r"tests\.t: m is not a rate"):
        result([61, 50], 100, unit="number")


@pytest.mark.parametrize(("wins", "verdict"), [(80, "agrees"), (61, "too few samples")])
def test_a_claim_about_a_p_value(wins, verdict):
    claim = Claim(metric="t", source="Text", p_below=0.0001)
    assert judge([claim], result([wins], 100, against=0.5)).verdict[0] == verdict
