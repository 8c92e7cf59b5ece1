"""What each MLflow run holds. No name depends on a seed, a scale or a design, so runs line up."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from math import isfinite
from typing import Any

import pandas as pd

from ...analysis.statistics.claims import AGREES, DIFFERS, TOO_FEW, UNMEASURED
from ...analysis.statistics.estimates import Query, select
from ...tables.labels import settings_of
from .entry import CONFIRMED, Entry
from .mlflow_keys import Parts

MOST_CHILDREN = 200
MOST_REPEATED = 1000  # The estimates of a design that the parent holds too.
STEPS = ("turn", "round")  # Estimates by these are logged as one series.
# These keys say how an estimate was made, and not what of. They are logged as tags.
INCIDENTAL = {"family", "games", "played", "length"}
THIRDS = {"under": "short", "over": "long"}  # By the first word of a band of lengths.


@dataclass(frozen=True)
class Contents:
    name: str
    parameters: dict[Parts, Any] = field(default_factory=dict)
    metrics: dict[tuple[Parts, int], float] = field(default_factory=dict)  # By name and step.
    tags: dict[Parts, str] = field(default_factory=dict)

    def set_parameters(self, parameters: Mapping[str, Any], prefix: str = "") -> None:
        self.parameters.update({(prefix + name,): value for name, value in parameters.items()})

    def add(self, name: Parts, row: Any, step: int = 0) -> None:
        """An estimate, with its interval as `.../low` and `.../high`."""
        values = {name: row.value, (*name, "low"): row.low, (*name, "high"): row.high}
        self.metrics.update({(k, step): value for k, value in values.items() if isfinite(value)})


def runs_of(
    entry: Entry, estimates: pd.DataFrame, claims: pd.DataFrame
) -> tuple[Contents, list[Contents]]:
    """The parent run, and a child for each design."""
    is_optimum = estimates.metric.isin(entry.optima)
    optima = estimates[is_optimum]
    overall, designs = _by_design(estimates[~is_optimum])
    given = {**_overridden(entry.overrides), "study": entry.experiment, "run": entry.run}
    given |= entry.parameters

    parent = Contents(entry.run)
    # The first trial of a tuning is only a guess, and would be taken for its winner.
    if designs and CONFIRMED not in set(optima.metric):
        first = next(iter(designs))
        parent.set_parameters({"design": first or "default"})
        if len(designs) == 1:
            parent.set_parameters(settings_of(first), "design.")
        _add_estimates(parent, designs[first].head(MOST_REPEATED))
    _add_estimates(parent, overall)
    _add_optima(parent, optima)
    _add_numbers(parent, entry.numbers, estimates)
    _add_claims(parent, claims)
    parent.set_parameters(given)

    shared = {name: value for name, value in given.items() if not name.startswith("design.")}
    children = []
    for design, rows in list(designs.items())[:MOST_CHILDREN]:
        child = Contents(design or "default")
        child.set_parameters(shared | {"design": child.name})
        child.set_parameters(settings_of(design), "design.")
        _add_estimates(child, rows)
        children.append(child)
    return parent, children


def _by_design(estimates: pd.DataFrame) -> tuple[pd.DataFrame, dict[str, pd.DataFrame]]:
    """The rows that span the designs, such as a model's ratios, and those of each design.

    Neither the former nor the default design has a label, but only designs share metrics.
    """
    labelled = estimates[estimates.design != ""]
    of_designs = estimates.metric if labelled.empty else labelled.metric
    spans = ~estimates.metric.isin(of_designs)
    groups = estimates[~spans].groupby("design", sort=False, observed=True)
    return estimates[spans], {str(design): rows for design, rows in groups}


def _overridden(overrides: Iterable[str]) -> dict[str, str]:
    """In Hydra's grammar `+` adds a key, and `~` deletes one."""
    found = {}
    for line in overrides:
        key, _, value = line.partition("=")
        found[key.lstrip("+~")] = "deleted" if key.startswith("~") else value
    return found


def _add_estimates(run: Contents, estimates: pd.DataFrame) -> None:
    for row, name, step, incidental in _named(estimates, INCIDENTAL):
        run.add(name, row, step)
        run.tags.update({(*name, key): value for key, value in incidental.items()})


def _add_optima(run: Contents, optima: pd.DataFrame) -> None:
    """The winner's keys, such as its line-up, may change with the winner."""
    keys = {key for text in optima["keys"] for key in settings_of(text)}
    for row, name, step, _ in _named(optima, keys - {"of"}):
        run.add(name, row, step)
        run.set_parameters({f"optimum.{row.metric}": row.design or "default"})
        run.set_parameters(settings_of(row.design), f"optimum.{row.metric}.")


def _add_numbers(run: Contents, numbers: Mapping[str, Query], estimates: pd.DataFrame) -> None:
    for name, query in numbers.items():
        namesakes = {(name,), (name, "low"), (name, "high")}
        for stale in [key for key in run.metrics if key[0] in namesakes]:
            del run.metrics[stale]  # The name means the number, even where that is not measured.
        rows = select(estimates, query)
        if len(rows) == 1:
            run.add((name,), rows[0])
        if query.found or len(rows) > 1:  # A sentence lists them.
            run.metrics[(name, "count"), 0] = len(rows)


def _add_claims(run: Contents, claims: pd.DataFrame) -> None:
    """Claims with the same source and subject are numbered, from the second on."""
    if claims.empty:
        return
    for verdict in (AGREES, DIFFERS, TOO_FEW, UNMEASURED):
        run.metrics[("claims", verdict), 0] = int((claims.verdict == verdict).sum())
    times: Counter[Parts] = Counter()
    for row in claims.itertuples():
        name: Parts = ("claims", row.source, row.about)
        times[name] += 1
        run.add(name if times[name] == 1 else (*name, str(times[name])), row)


def _named(
    estimates: pd.DataFrame, incidental: Collection[str]
) -> Iterator[tuple[Any, Parts, int, dict[str, str]]]:
    """Each row, its name and step, and the keys that its name leaves out.

    A metric keeps its incidental keys if they are all that tells two of its rows apart.
    """
    rows = list(estimates.itertuples())
    times = Counter(_name(row, incidental) for row in rows)
    ambiguous = {name[0] for (name, _), count in times.items() if count > 1}
    for row in rows:
        dropped = () if row.metric in ambiguous else incidental
        left_out = {key: value for key, value in settings_of(row.keys).items() if key in dropped}
        yield row, *_name(row, dropped), left_out


def _name(row: Any, dropped: Collection[str]) -> tuple[Parts, int]:
    """Such as `solved/solver random`, and the step."""
    name, step = [row.metric], 0
    for key, value in settings_of(row.keys).items():
        if key in dropped:
            if key == "length" and row.metric.endswith(".by_length"):  # Its bounds are measured.
                name.append(THIRDS.get(value.partition(" ")[0], "middle"))
        elif key in STEPS and value.isdecimal():
            step = int(value)
        elif key == "match" and len(set(value.split(","))) == 1:  # For any number of players.
            name.append(f"match {value.partition(',')[0]}")
        else:
            name.append(f"{key} {value}")
    return tuple(name), step
