"""What `playspace fit` says."""

from collections.abc import Mapping
from math import isfinite, prod
from typing import Any

import numpy as np

from ..analysis.models import predictions
from ..analysis.models.fitting import Fit
from ..analysis.wording import p_value
from ..errors import InputError, unknown
from ..limits import MOST_COMBINATIONS
from ..tables.labels import label
from .terminal import print_columns

FAMILIES = {"poisson": "Poisson", "negbin": "Negative binomial"}
MOST_VALUES = 20  # A column with more is a measurement, and predictions take its mean.
MOST_SHOWN = 12


def describe(fit: Fit, further: Mapping[str, str]) -> dict[str, Any]:
    """Each combination of the formula's columns is a design."""
    rows, columns = fit.data.rows, fit.data.formula.predictors
    designs = (
        rows.groupby(columns, observed=True).ngroup().to_numpy() if columns else np.zeros(len(rows))
    )
    error = predictions.held_out_error(predictions.held_out(fit, designs))
    dispersion = fit.dispersion._asdict()
    return {
        "family": fit.family,
        "rows": len(rows),
        "clusters": fit.clusters,
        "dispersion": {name: dispersion[name] for name in ("z", "p", "dispersion")},
        "theta": fit.regression.theta,
        "baselines": {factor: levels[0] for factor, levels in fit.coding.levels.items()},
        "terms": {name: term._asdict() for name, term in fit.terms.items()},
        "pearson": predictions.pearson(fit)._asdict(),
        "lack_of_fit": predictions.lack_of_fit(fit, designs)._asdict(),
        "held_out_error": {name: getattr(error, name) for name in ("value", "low", "high", "n")},
        "predictions": _predictions(fit, further),
    }


def _predictions(fit: Fit, further: Mapping[str, str]) -> list[dict[str, Any]]:
    rows, columns, levels = fit.data.rows, fit.data.formula.predictors, fit.coding.levels
    slopes = [column for column in columns if column not in levels]
    for column in further.keys() - slopes:
        raise unknown("column of numbers in the formula called", column, slopes)
    measured = [k for k in slopes if rows[k].nunique() > MOST_VALUES and k not in further]
    rows = rows.assign(**rows[measured].mean())
    values: dict[str, list[Any]] = {column: levels.get(column, []) for column in columns}
    for column in slopes:
        seen = set(rows[column]) if rows[column].nunique() <= MOST_VALUES else set()
        values[column] = sorted(
            seen | _numbers(column, further[column]) if column in further else seen
        )
    too_many = prod(map(len, values.values())) > MOST_COMBINATIONS
    if not columns or (too_many and not further):
        return []
    grid, played = predictions.combinations(values), set(rows[columns].itertuples(index=False))
    terms = predictions.predict(fit, grid)
    return [
        {"design": dict(zip(columns, design, strict=True)), "played": design in played}
        | {"value": term.ratio, "low": term.low, "high": term.high}
        for design, term in zip(grid.itertuples(index=False), terms, strict=True)
    ]


def _numbers(column: str, text: str) -> set[float]:
    try:
        numbers = set(map(float, text.split(",")))
    except ValueError:
        numbers = {np.nan}
    if not all(map(isfinite, numbers)):
        raise InputError(f"--predict {column} needs numbers, as in {column}=2,3, not {text!r}")
    return numbers


def print_description(about: dict[str, Any]) -> None:
    test, theta, clusters = about["dispersion"], about["theta"], about["clusters"]
    print(
        f"{FAMILIES[about['family']]} model of {about['rows']:,} rows"
        + (f" in {clusters:,} clusters" if clusters else "")
        + (f", with theta {theta:.4g}" if theta else "")
    )
    print(
        f"Dispersion {_number(test['dispersion'])}: z = {_number(test['z'])}, {p_value(test['p'])}"
    )
    if about["baselines"]:
        print(f"Baseline: {label(about['baselines'])}")
    print()
    terms = [
        (
            name,
            _number(term["coef"]),
            _number(term["se"]),
            _range(term, "ratio"),
            p_value(term["p"]),
        )
        for name, term in about["terms"].items()
    ]
    print_columns([("term", "coef", "se", "ratio (95% interval)", ""), *terms])
    print()
    for key, name in (
        ("pearson", "Pearson's chi-square over its df"),
        ("lack_of_fit", "Lack of fit, F"),
    ):
        if isfinite((check := about[key])["value"]):
            print(f"{name}: {_number(check['value'])} on {check['df']:,} df, {p_value(check['p'])}")
    if isfinite(error := about["held_out_error"]["value"]):
        print(f"A combination that is left out is predicted with a mean error of {error:.1%}")
    _print_predictions([each for each in about["predictions"] if isfinite(each["value"])])


def _print_predictions(found: list[dict[str, Any]]) -> None:
    if not found:
        return
    ranked = sorted(found, key=lambda each: each["value"])
    unplayed = [("not in the data", each) for each in found if not each["played"]]
    ends = [("lowest", ranked[0]), ("highest", ranked[-1])] if ranked[1:] else [("at", ranked[0])]
    shown = [*ends, *unplayed[:MOST_SHOWN]]
    print("\nPredicted means")
    print_columns(
        [(why, _design(each["design"]), _range(each, "value")) for why, each in shown], "  "
    )
    if len(unplayed) > MOST_SHOWN:
        print(f"  and {len(unplayed) - MOST_SHOWN:,} more, with --json")


def _design(values: Mapping[str, Any]) -> str:
    return label({k: v if isinstance(v, str) else _number(v) for k, v in values.items()})


def _number(value: float, digits: int = 4) -> str:
    return f"{value:.{digits}g}" if isfinite(value) else "-"


def _range(found: Mapping[str, Any], key: str) -> str:
    """With digits enough to tell the interval's ends apart."""
    ends = found["low"], found["high"]
    digits = next((n for n in range(3, 12) if _number(ends[0], n) != _number(ends[1], n)), 3) + 1
    value, low, high = (_number(x, digits) for x in (found[key], *ends))
    return f"{value} ({low} to {high})" if isfinite(ends[0]) else value
