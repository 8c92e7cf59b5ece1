import json

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from running import SHARED

from playspace.analysis.models import predictions
from playspace.analysis.models.data_files import read_counts
from playspace.analysis.models.fitting import Counts, fit
from playspace.analysis.models.formulas import Formula
from playspace.errors import InputError

R_RESULTS = ["quine", "warpbreaks", "underdispersed", "pure_poisson", "zero_level", "exposure"]


def digits(expected):
    return pytest.approx(expected, rel=5e-5)  # Half a unit in the fourth digit, at the least.


@pytest.mark.skipif(not (SHARED / "counts").is_dir(), reason="R's data sets are not at hand")
@pytest.mark.parametrize("name", R_RESULTS)
def test_it_matches_r(name):
    r = json.loads((SHARED / "counts" / f"{name}.json").read_text())
    formula = r["formula"].partition("+ offset")[0]
    data, _ = read_counts(SHARED / "counts" / f"{name}.csv", formula, r["exposure"], None)
    poisson, negbin, auto = (
        fit(data, f, r["reference_levels"]) for f in ("poisson", "negbin", "auto")
    )
    assert auto.family == ("negbin" if r["dispersion"]["p"] < 0.05 else "poisson")
    for key, expected in r["dispersion"].items():
        assert getattr(auto.dispersion, key) == digits(expected)
    has_theta = name not in ("underdispersed", "pure_poisson")
    assert negbin.regression.theta == (digits(r["negbin"]["theta"]) if has_theta else None)
    for ours, theirs in (
        (poisson, r["poisson"]),
        (negbin, r["negbin"]["terms"] if has_theta else r["poisson"]),
    ):
        terms = {
            k.replace("=", "").replace("Intercept", "(Intercept)"): v for k, v in ours.terms.items()
        }
        assert terms.keys() == theirs.keys()
        for term in terms.keys() - ({"grouphigh"} if name == "zero_level" else set()):
            assert [terms[term].coef, terms[term].se] == digits(theirs[term])


def counts(formula, rows, **more):
    rows = rows.astype({k: "category" for k in rows if rows[k].dtype == "str"})
    return Counts(Formula.parse(formula, list(rows)), rows, **more)


def crossed(rng, rate, repeats=40):
    rows = pd.DataFrame([(a, b) for a in "pqr" for b in "xyz"] * repeats, columns=["a", "b"])
    return rows.assign(y=rng.poisson([rate(a, b) for a, b in zip(rows.a, rows.b, strict=True)]))


def additive(a, b):
    return {"p": 2, "q": 4, "r": 6}[a] * {"x": 1, "y": 1.5, "z": 0.5}[b]


@pytest.mark.parametrize("zero", ["p", "r"])
def test_a_level_of_zeros_is_reported_and_the_rest_is_fitted_without_it(zero):
    rows = crossed(np.random.default_rng(0), lambda a, b: additive(a, b) * (a != zero))
    whole, rest = (fit(counts("y ~ a + b", each)) for each in (rows, rows[rows.a != zero]))
    assert f"every count of a={zero} is 0" in whole.warnings[0]
    assert ("baseline" in whole.warnings[-1]) == (zero == "p")
    term = whole.terms[f"a={zero}"]
    assert term.ratio == 0 and np.isnan([term.coef, term.se, term.p]).all()
    assert all(whole.terms[k] == pytest.approx(v) for k, v in rest.terms.items())


def test_terms_that_cannot_be_told_apart_are_reported():
    rows = crossed(np.random.default_rng(0), additive)
    found = fit(counts("y ~ a + twin", rows.assign(twin=(rows.a == "q") * 3.0)))
    assert np.isnan(found.terms["twin"].coef) and "twin cannot be told apart" in found.warnings[0]


def test_a_term_that_compares_with_a_cell_of_zeros_is_blank():
    rows = crossed(np.random.default_rng(0), lambda a, b: additive(a, b) * (a + b != "qx"))
    found = fit(counts("y ~ a * b", rows))
    blank = {name for name, term in found.terms.items() if np.isnan(term.ratio)}
    assert blank == {"a=q", "a=q:b=y", "a=q:b=z"} and found.terms["a=r"].ratio == pytest.approx(
        3, rel=0.2
    )


def test_timestamps_fit_as_they_do_when_centred():
    seconds = np.linspace(0, 7200, 200)
    y = np.random.default_rng(0).poisson(3 * np.exp(seconds / 7200))
    near, far = (
        fit(counts("y ~ t", pd.DataFrame({"y": y, "t": seconds + start}))) for start in (0, 1.8e9)
    )
    assert far.terms["t"] == pytest.approx(near.terms["t"], rel=1e-4) and not far.warnings


def test_clusters_that_cannot_show_the_error_give_no_p_value():
    rows = crossed(np.random.default_rng(0), lambda a, b: 5)
    by_level = fit(counts("y ~ a", rows, clusters=rows.a.to_numpy()))
    constant = fit(counts("y ~ a", rows.assign(y=60), clusters=np.arange(360) // 9))
    assert np.isnan([by_level.terms["a=q"].p, constant.terms["a=q"].p, constant.dispersion.z]).all()
    assert by_level.warnings == ["there are too few clusters (3) for sound intervals"]


def test_clustered_errors_are_those_of_statsmodels():
    rows, deals = crossed(np.random.default_rng(1), additive), np.arange(360) // 9
    ours = fit(counts("y ~ a + b", rows, clusters=deals), "poisson")
    options = {"groups": deals, "use_correction": False}
    theirs = sm.GLM(rows.y, ours.matrix, sm.families.Poisson()).fit(
        cov_type="cluster", cov_kwds=options
    )
    assert [term.se for term in ours.terms.values()] == pytest.approx(theirs.bse * (40 / 39) ** 0.5)


def test_the_matrix_the_wald_tests_and_pearsons_are_those_of_statsmodels():
    rows = crossed(np.random.default_rng(1), additive)
    ours = fit(counts("y ~ a * b", rows), "poisson")
    theirs = sm.GLM.from_formula("y ~ a * b", rows, family=sm.families.Poisson()).fit()
    assert np.array_equal(ours.matrix, theirs.model.exog)
    expected = np.column_stack([np.exp(theirs.conf_int()), theirs.pvalues])
    assert np.array([term[3:] for term in ours.terms.values()]) == pytest.approx(expected, rel=1e-4)
    assert predictions.pearson(ours).value == pytest.approx(theirs.pearson_chi2 / theirs.df_resid)


@pytest.mark.parametrize("truth", ["poisson", "shared deals", "under-dispersed"])
def test_intervals_cover_95_times_in_100(truth):
    rng, covered = np.random.default_rng(2), []
    design, deals = np.tile([0, 0, 1, 1], 40), np.arange(160) // 4
    rows = pd.DataFrame({"cost": pd.Categorical.from_codes(design, ["1", "4"])})
    for _ in range(500):
        mean = 12 * 0.8**design
        if truth == "shared deals":  # A deal has its own luck, and its own way with each design.
            mean = (
                mean
                * rng.gamma(6, 1 / 6, 40)[deals]
                * rng.gamma(12, 1 / 12, 80)[np.arange(160) // 2]
            )
        y = rng.binomial(15, mean / 15) if truth == "under-dispersed" else rng.poisson(mean)
        found = fit(counts("y ~ cost", rows.assign(y=y), clusters=deals))
        ratio, (predicted,) = found.terms["cost=4"], predictions.predict(found, rows.tail(1))
        covered.append([ratio.low < 0.8 < ratio.high, predicted.low < 9.6 < predicted.high])
    assert np.mean(covered, axis=0) == pytest.approx([0.95, 0.95], abs=0.025)


def test_a_design_that_is_left_out_is_predicted_as_by_a_fit_without_it():
    rows = crossed(np.random.default_rng(3), additive)
    designs, whole = (rows.a + rows.b).to_numpy(), fit(counts("y ~ a + b", rows), "poisson")
    rest = fit(counts("y ~ a + b", rows[designs != "rz"]), "poisson")
    (unplayed,) = predictions.predict(rest, pd.DataFrame({"a": ["r"], "b": ["z"]}))
    rates = predictions.held_out(whole, designs)
    assert (
        rates.predicted["rz"] == pytest.approx(unplayed.ratio) and unplayed.low < 3 < unplayed.high
    )
    assert predictions.held_out_error(rates).value < 0.15


def test_what_the_data_cannot_settle_is_not_predicted():
    rows = crossed(np.random.default_rng(3), additive).query("a + b != 'rz'")
    found = fit(counts("y ~ a * b", rows))
    assert np.isnan(predictions.predict(found, pd.DataFrame({"a": ["r"], "b": ["z"]}))[0].ratio)
    assert predictions.held_out(found, (rows.a + rows.b).to_numpy()).predicted.isna().all()


def test_the_check_of_fit_finds_an_interaction_and_seldom_cries_wolf():
    def p(seed, rate):
        rows = crossed(np.random.default_rng(seed), rate)
        return predictions.lack_of_fit(
            fit(counts("y ~ a + b", rows)), (rows.a + rows.b).to_numpy()
        ).p

    assert p(0, lambda a, b: additive(a, b) * (2 if a + b == "qy" else 1)) < 1e-4
    assert 0.01 < np.mean([p(seed, additive) < 0.05 for seed in range(150)]) < 0.1


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("y~1", []),
        ("y ~ a*b + c", ["a", "b", "c", "a:b"]),
        ("y ~ b:a + a + C( a )", ["a", "b:a"]),
        ("Y ~ `x (m)` + my cost", ["x (m)", "my cost"]),
    ],
)
def test_formulas(text, terms):
    formula = Formula.parse(text, ["y", "a", "b", "c", "x (m)", "my cost"])
    assert [":".join(term) for term in formula.terms] == terms


@pytest.mark.parametrize(
    "text",
    [
        "",
        "y",
        "y ~",
        "~ a",
        "y ~ a +",
        "y ~ a ~ b",
        "y ~ y",
        "y ~ log(a)",
        "y ~ a - 1",
        "y ~ exit()",
    ],
)
def test_anything_else_is_refused(text):
    with pytest.raises(InputError):
        Formula.parse(text, ["y", "a", "b"])
