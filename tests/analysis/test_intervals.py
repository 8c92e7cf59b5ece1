import numpy as np
import pytest
from scipy import stats
from statsmodels.regression.linear_model import OLS
from statsmodels.stats.proportion import proportion_confint
from statsmodels.stats.rates import confint_poisson

from playspace.analysis.statistics import intervals
from playspace.analysis.statistics.estimates import adjusted, frame, row
from playspace.analysis.statistics.groups import Groups
from playspace.analysis.statistics.rarefaction import varieties
from playspace.analysis.statistics.totals import Quantiles, Ratios
from playspace.analysis.statistics.trainings import over_trainings

TRIALS = 600


def coverage(draw, truth):
    rng = np.random.default_rng(0)
    found = [draw(rng) for _ in range(TRIALS)]
    return np.mean([each.low <= truth <= each.high for each in found])


@pytest.mark.parametrize(
    ("wins", "n"), [(0, 10), (10, 10), (3, 10), (1, 5000), (850, 10_000), (1, 1)]
)
def test_a_rate_has_wilsons_interval(wins, n):
    found = intervals.rate(np.arange(n) < wins, np.arange(n))
    expected = stats.binomtest(wins, n).proportion_ci(method="wilson")
    assert found[:5] == pytest.approx((wins / n, expected.low, expected.high, n, 0))


def test_unknowns_widen_an_interval_from_all_failing_to_all_succeeding():
    numbers = np.arange(20)
    found = intervals.rate(numbers < 11, numbers, numbers >= 13)
    low, high = intervals.wilson(11 / 20, 20)[0], intervals.wilson(18 / 20, 20)[1]
    assert found[:5] == pytest.approx((0.55, low, high, 20, 7))


def test_a_mean_has_students_interval():
    values = np.random.default_rng(1).normal(size=12)
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    assert intervals.mean(values, range(12))[1:3] == pytest.approx(expected)
    assert np.isnan(intervals.mean([3.0], [0]).low)


def test_a_median_has_the_interval_of_the_sign_test():
    values = np.random.default_rng(2).exponential(size=40)
    assert (
        intervals.median(values, range(40))[1:3]
        == stats.quantile_test(values).confidence_interval()
    )
    assert np.isnan(intervals.median(values[:5], range(5)).low)


def test_intervals_cover_when_games_share_a_deal():
    deals = np.repeat(np.arange(60), 5)

    def rates(rng):
        return intervals.rate(rng.random(300) < rng.beta(0.3, 0.7, 60)[deals], deals)

    def means(rng):
        return intervals.mean(rng.normal(size=60)[deals] + 0.3 * rng.normal(size=300), deals)

    assert coverage(rates, 0.3) == pytest.approx(0.95, abs=0.025)
    assert coverage(means, 0) == pytest.approx(0.95, abs=0.025)


def test_products_and_peaks_cover_the_truth():
    games, turns = np.divmod(np.arange(1000), 10)

    def products(rng):
        values = rng.poisson(4 * rng.uniform(0.5, 1.5, 100)[games])
        return intervals.product_of_means(values, turns, games)

    def peaks(rng):  # Every turn is alike, so the highest mean would be flattered most.
        return intervals.peak(rng.normal(size=1000), turns, games)

    assert coverage(products, 4**10) == pytest.approx(0.95, abs=0.025)
    assert coverage(peaks, 0) > 0.9
    assert intervals.peak(np.where(turns == 6, 2.0, 0), turns, games).value == 2


def variety(items, samples, clusters, size):
    return intervals.sole(varieties(items, samples, Groups.one(clusters), np.array([size])))


def test_differences_lifts_and_variety_cover_the_truth():
    deals, seats = np.divmod(np.arange(240), 2)

    def differences(rng):  # One seat both uses the action more and wins more.
        used = rng.random(240) < 0.3 + 0.4 * seats
        values = 0.5 * used + 2 * seats + rng.normal(size=120)[deals] + rng.normal(size=240)
        return intervals.difference(values, used, seats, deals)

    def lifts(rng):
        expected = rng.uniform(0.5, 3, 120)
        return intervals.lift(rng.poisson(2 * expected * rng.gamma(2, 0.5, 120)), expected)

    def distinct(rng):
        return variety(rng.choice(30, 240, p=shares), np.arange(240), deals, 20)

    shares = np.arange(1, 31) / 465

    assert coverage(differences, 0.5) == pytest.approx(0.95, abs=0.025)
    assert coverage(lifts, 2) == pytest.approx(0.95, abs=0.025)
    assert coverage(distinct, (1 - (1 - shares) ** 20).sum()) == pytest.approx(0.95, abs=0.03)


def test_q_values_are_those_of_scipy():
    p = np.random.default_rng(0).beta(0.3, 1, 40)
    assert adjusted(p) == pytest.approx(stats.false_discovery_control(p))
    assert adjusted(p, 50) == pytest.approx(stats.false_discovery_control([*p, *[1] * 10])[:40])


def test_wilsons_interval_for_a_fraction_of_trials_is_that_of_statsmodels():
    expected = proportion_confint(0.3 * 41.7, 41.7, method="wilson")
    assert intervals.wilson(0.3, 41.7) == pytest.approx(expected)


def test_variety_is_the_sum_of_hypergeometric_chances():
    items = np.random.default_rng(0).geometric(0.2, 60)
    holders = np.unique(items, return_counts=True)[1]
    expected = stats.hypergeom.sf(0, 60, holders, 15).sum()
    assert variety(items, range(60), range(60), 15).value == pytest.approx(expected)


def test_a_lift_of_even_clusters_has_the_exact_poisson_interval():
    found = intervals.lift([3, 4, 3, 4], [2, 2, 2, 2])
    assert found[1:3] == pytest.approx(confint_poisson(14, 8, method="exact-c"))


def test_a_difference_is_a_regression_with_clustered_errors():
    rng, (deals, seats) = np.random.default_rng(0), np.divmod(np.arange(80), 2)
    used, values = rng.random(80) < 0.5, rng.normal(size=80)
    theirs = OLS(values, np.column_stack([used, seats, np.ones(80)])).fit(
        cov_type="cluster", cov_kwds={"groups": deals, "use_correction": False}
    )
    reach = stats.t.ppf(0.975, 39) * theirs.bse[0] * (40 / 39) ** 0.5
    found = intervals.difference(values, used, seats, deals)
    assert (found.value, found.high - found.value) == pytest.approx((theirs.params[0], reach))


def test_a_ratio_covers_the_truth():
    deals = np.repeat(np.arange(80), 3)

    def ratios(rng):
        offers = rng.poisson(6, 240)
        return intervals.ratio(rng.binomial(offers, rng.beta(2, 6, 80)[deals]), offers, deals)

    assert coverage(ratios, 0.25) == pytest.approx(0.95, abs=0.025)


@pytest.mark.parametrize("tails", ["normal", "laplace", "gumbel"])
def test_a_normalised_mean_covers_its_own_average(tails):
    def draw(rng):
        return intervals.normalised(getattr(rng, tails)(size=1000), np.arange(1000))

    rng = np.random.default_rng(1)
    assert coverage(draw, np.mean([draw(rng).value for _ in range(TRIALS)])) > 0.92
    assert intervals.normalised([0, 9, 10, 13], range(4)).value == 8 / 13


def test_amounts_start_at_0_and_proportions_end_at_1_but_differences_are_not_cut():
    rare, deals = np.array([1, 0, 0, 0]), np.arange(4)
    assert intervals.count(rare, deals).low == intervals.ratio(rare, np.ones(4), deals).low == 0
    assert intervals.proportion(1 - rare, np.ones(4), deals).high == 1
    assert intervals.ratio([3, -1, 0, 0], np.ones(4), deals).low < 0
    assert intervals.difference([9, 1, 0, 0], [1, 1, 0, 0], [0, 1, 0, 1], deals).low < 0


def test_two_trainings_that_differ_do_not_make_a_length_negative():
    parts = [
        frame([row("turns", "number", "", {}, intervals.Estimate(turns, turns - 1, turns + 1, 99))])
        for turns in (10, 30)
    ]
    assert over_trainings(parts, are_amounts=True).low[0] == 0 > over_trainings(parts).low[0]


def test_each_group_gets_the_clustered_interval_of_statsmodels():
    rng = np.random.default_rng(0)
    group, deals = rng.integers(3, size=600), rng.integers(40, size=600)
    values = 1e6 + group + rng.normal(size=40)[deals] + rng.normal(size=600)
    found = Ratios.of(values, 1, Groups(group, 4, deals)).estimates()
    for number in range(3):
        own = group == number
        fit = OLS(values[own], np.ones(own.sum())).fit(
            cov_type="cluster", cov_kwds={"groups": deals[own]}, use_t=True
        )
        ends = np.array([found.low[number], found.high[number]])
        assert ends - 1e6 == pytest.approx(fit.conf_int()[0] - 1e6)
    assert np.isnan(found.value[3]) and found.n[3] == 0


@pytest.mark.parametrize("share", [0.05, 0.5, 0.95])
def test_each_group_gets_the_quantile_of_numpy(share):
    rng = np.random.default_rng(0)
    group, values = rng.integers(30, size=600), rng.integers(12, size=600)
    found = Quantiles.of(values, Groups(group, 30, np.arange(600)), share).estimates()
    method = "midpoint" if share == 0.5 else "nearest"
    assert [*found.value] == [
        np.quantile(values[group == i], share, method=method) for i in range(30)
    ]
