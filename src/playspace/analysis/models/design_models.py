"""Fit a count to a study's design parameters, and give all that the model says as estimates."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ...errors import InputError
from ...limits import MOST_COMBINATIONS
from ...tables.labels import label, settings_of, spell
from ..specs import listed
from ..statistics.estimates import are_numbers, frame, games_in, joined, row
from ..statistics.intervals import Estimate, exact
from ..statistics.totals import Z
from .fitting import Counts, Fit, Term, fit
from .formulas import INTERCEPT, Formula
from .predictions import (
    combinations,
    held_out,
    held_out_error,
    lack_of_fit,
    predict,
)
from .responses import Model, observed


def design_model(
    name: str, model: Model, formula: Formula, rows: pd.DataFrame, designs: Sequence[str]
) -> tuple[pd.DataFrame, list[str]]:
    """Estimates and warnings. `rows` are from `counted`, and `designs` in the study's order."""
    means = [
        observed(f"{name}.observed", rows),
        observed(f"{name}.by_length", _banded(rows), ["length"]),
    ]
    if not rows["count"].any():
        return joined(means), [f"{formula.response} is 0 in every game, so it has no model"]
    played = pd.DataFrame([*map(settings_of, designs)], designs)
    played = played[played.index.isin(rows.design)]
    if "~" not in model.formula:  # What the study only fixes is no part of the model.
        varied = tuple(term for term in formula.terms if played[term[0]].nunique() > 1)
        formula = replace(formula, terms=varied)
    typed = _typed(played, formula).loc[rows.design].reset_index(drop=True)
    typed[formula.response] = rows["count"]
    fitted = fit(Counts(formula, typed, clusters=rows.deal.to_numpy()), model.family)
    said = frame(
        [
            *_ratios(name, fitted),
            *_checks(name, fitted, rows),
            *_predicted(name, fitted, played, model.predict),
        ]
    )
    said = said.assign(samples=games_in(rows)).dropna(subset="value")
    return joined([*means, said]), [*_doubts(rows), *fitted.warnings]


def _doubts(rows: pd.DataFrame) -> Iterator[str]:
    if cut := games_in(rows[rows.ending == "unfinished"]):
        yield f"{cut:,} of {games_in(rows):,} games reached the move limit, and count only so far"
    # A line-up of one agent is the same for any number of players.
    agents = rows["match"].map(
        {match: ",".join(sorted({*match.split(",")})) for match in {*rows["match"]}}
    )
    shares = pd.crosstab(rows.design, agents, normalize="index")
    if ((shares.max() - shares.min()) > 1e-9).any():
        yield "designs were played by different mixes of agents, so the ratios compare agents too"


def _banded(rows: pd.DataFrame) -> pd.DataFrame:
    """Add `length`: the third of all the study's games, by their turns, that each falls in."""
    low, high = np.quantile(rows.turns, [1 / 3, 2 / 3], method="lower")
    middle = f"{low + 1}–{high}" if high > low + 1 else high
    bands = [f"under {low + 1} turns", f"{middle} turns", f"over {high} turns"]
    which = (rows.turns > low).astype(int) + (rows.turns > high)
    return rows.assign(length=pd.Categorical.from_codes(which, bands))


def _typed(settings: pd.DataFrame, formula: Formula) -> pd.DataFrame:
    """A factor's baseline is its least number, or the value that the study lists first."""
    columns = {}
    for name in formula.predictors:
        texts, numeric = settings[name], are_numbers(settings[name])
        levels = sorted(texts.unique(), key=float) if numeric else texts.unique()
        is_slope = numeric and name not in formula.factors
        columns[name] = texts.astype(float if is_slope else pd.CategoricalDtype(levels))
    return pd.DataFrame(columns, settings.index)


def _estimate(term: Term, fitted: Fit) -> Estimate:
    return Estimate(term.ratio, term.low, term.high, fitted.clusters or 0, p=term.p)


def _ratios(name: str, fitted: Fit) -> Iterator[tuple[Any, ...]]:
    for term, found in fitted.terms.items():
        if term != INTERCEPT:
            yield row(f"{name}.ratio", "number", "", {"term": term}, _estimate(found, fitted))


def _checks(name: str, fitted: Fit, rows: pd.DataFrame) -> Iterator[tuple[Any, ...]]:
    keys, deals = {"model": name, "family": fitted.family}, rows.deal.nunique()
    value, error, _, p = fitted.dispersion
    yield row(
        "dispersion",
        "number",
        "",
        keys,
        Estimate(value, value - Z * error, value + Z * error, deals, p=p),
    )
    if fitted.regression.theta is not None:
        yield row("theta", "number", "", keys, exact(fitted.regression.theta, deals))
    designs = rows.design.to_numpy()
    misfit, rates = lack_of_fit(fitted, designs), held_out(fitted, designs)
    yield row("lack_of_fit", "number", "", keys, exact(misfit.value, deals)._replace(p=misfit.p))
    yield row("held_out_error", "share", "", keys, held_out_error(rates))
    for design, rate in rates.predicted.items():
        yield row(f"{name}.held_out", "number", design, {}, exact(rate, deals))


def _predicted(
    name: str, fitted: Fit, played: pd.DataFrame, further: Mapping[str, Any]
) -> Iterator[tuple[Any, ...]]:
    """Every combination of the values that were played, and of any `further` ones."""
    values = {
        k: list(dict.fromkeys([*played[k], *map(spell, listed(further.get(k, [])))]))
        for k in played
    }
    is_large = np.prod([len(each) for each in values.values()], dtype=float) > MOST_COMBINATIONS
    grid = played if is_large and not further else combinations(values)
    for factor, levels in fitted.coding.levels.items():
        if unplayed := set(values[factor]) - set(levels):
            raise InputError(
                f"{factor}={min(unplayed)} was not played, so to predict it, make {factor} a slope"
            )
    typed = _typed(grid, fitted.data.formula)
    for settings, term in zip(grid.to_dict("records") or [{}], predict(fitted, typed), strict=True):
        design = label(settings)
        keys = {"played": design in played.index}
        yield row(
            f"{name}.predicted", "number", design, keys, _estimate(term._replace(p=np.nan), fitted)
        )
