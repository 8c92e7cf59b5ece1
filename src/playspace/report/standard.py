"""Figures for any game, which are listed in a file among the templates."""

from collections.abc import Sequence

import pandas as pd
import yaml

from ..analysis.metrics.actions.uses import ANY
from ..analysis.statistics.estimates import Query, select, settings
from .grids import Grid, arrange
from .layout import Exhibit
from .pages import TEMPLATES

EACH = "(each)"  # As a subject: every one by itself.


def standard_figures(
    name: str, estimates: pd.DataFrame, more: Sequence[Exhibit] = ()
) -> list[Exhibit]:
    """One with nothing to show is left out, unless it is a scan that could have found something."""
    specs = yaml.safe_load((TEMPLATES / f"{name}.yaml").read_text("utf-8"))
    subjects = {settings(row)["subject"] for row in select(estimates, Query(metric="taken"))}
    for spec in specs:
        if spec.get("where") == {"subject": EACH}:
            spec["where"]["subject"] = sorted(subjects - {ANY, ""})
    scanned = set(estimates.metric) & {"counters"}
    if (estimates.value[estimates.metric == "moves_per_turn"] > 1).any():
        scanned |= set(estimates.metric) & {"combos"}
    return [
        _trimmed(figure, grid)
        for figure in [*(Exhibit(**spec) for spec in specs), *more]
        if (grid := arrange(figure, estimates)).rows or figure.title.lower() in scanned
    ]


def _trimmed(figure: Exhibit, grid: Grid) -> Exhibit:
    """Without columns that are empty, or that tell no two rows apart."""
    if not figure.table or not grid.rows:
        return figure
    series = [s for i, s in enumerate(figure.table) if any(row[i] for row in grid.rows.values())]
    if len(grid.rows) == 1 and len(series) > 1:  # People win half their games against people.
        series = [each for each in series if each.metric != "agent_win_rate"]
    rows = [k for k in figure.rows if k in ("kind", "chain") or len(grid.levels(k)) > 1]
    return figure.model_copy(update={"table": series, "rows": rows or figure.rows[:1]})
