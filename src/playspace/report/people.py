"""What the page of recorded games says and shows, whatever the game."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import pandas as pd

from ..analysis.metrics.actions.decisions import LEAST_DEALS
from ..analysis.metrics.actions.uses import ANY
from ..analysis.metrics.custom import CustomMetric
from ..analysis.statistics.estimates import Query, select, settings
from ..analysis.wording import listing, written
from ..inputs.recorded import PEOPLE
from .grids import shown
from .layout import Exhibit, Layout
from .standard import standard_figures

MOST_SHARES = 12  # Values of a reading's column.
FEWEST_FOR_A_RUNG = 5  # Games.
MOST_SAID = 4  # Groups or matches in a sentence.


def people_layout(estimates: pd.DataFrame, has_agents: bool, more: Sequence[Exhibit]) -> Layout:
    alike = ", and do agents play alike" if has_agents else ""
    return Layout(
        title="People beside agents" if has_agents else "Recorded games",
        question=f"How do people play this game{alike}?",
        figures=standard_figures("people", estimates, more),
    )


def reading_figures(
    name: str, about: str, metrics: Mapping[str, CustomMetric]
) -> Iterator[Exhibit]:
    """A table of the means of a reading's columns, and a chart for each column of text."""
    title, means = name.replace("_", " ").capitalize(), list[dict[str, str]]()
    charts: list[dict[str, Any]] = []
    for key, metric in metrics.items():
        column = metric.columns[0]
        if metric.take == "shares":
            dots = {"metric": key, "label": f"share of {title.lower()}"}
            charts.append({"title": f"{title}, by {column}", "dots": dots, "rows": [column]})
        else:
            means.append({"metric": key, "label": column.replace("_", " ")})
    if means:
        caption = about.replace("{", "{ ")  # It is no placeholder.
        yield Exhibit.model_validate(
            {"title": title, "caption": caption, "table": means, "rows": ["agent"]}
        )
    yield from (
        Exhibit.model_validate(chart | {"by": "agent", "top": MOST_SHARES}) for chart in charts
    )


def findings(estimates: pd.DataFrame, games: int, groups: Sequence[str]) -> list[str]:
    def by(key: str, metric: str, **where: Any) -> str:
        rows = select(estimates, Query(metric=metric, where=where))
        rows.sort(key=lambda row: settings(row)[key] not in (*groups, PEOPLE))
        if len(rows) == 1:
            return written(rows[0])
        said = [f"{written(row)} for {shown(key, settings(row)[key])}" for row in rows]
        return listing(said, MOST_SAID)

    said = [f"The records hold {games:,} game{'s' if games > 1 else ''}."]
    for sentence, numbers in (
        ("The mean number of turns is {}.", by("match", "turns")),
        ("The share of games won by the first player is {}.", by("match", "seat_win_rate", seat=0)),
        ("Games won: {}.", by("agent", "agent_win_rate", match=PEOPLE) if len(groups) > 1 else ""),
    ):
        said += [sentence.format(numbers)] if numbers else []
    said += [
        " ".join(_rung(estimates, row)) for row in select(estimates, Query(metric="move_cost"))
    ]
    for group in groups if len(groups) <= MOST_SAID else ():
        said += [" ".join(_habits(estimates, group))]
    if not select(estimates, Query(metric="seat_win_rate", where={"match": [*groups, PEOPLE]})):
        said += ["No record gives a result, so nothing is known of who wins."]
    if games < LEAST_DEALS:
        said += [f"Combos, counters and actions that go with winning need {LEAST_DEALS} games."]
    return [*filter(None, said)]


def _rung(estimates: pd.DataFrame, cost: Any) -> Iterator[str]:
    """The agent whose moves cost most nearly as much, and any others that may be as near."""
    group = settings(cost)["agent"]
    gaps = select(estimates, Query(metric="rung_gap", where={"agent": group}))
    gaps.sort(key=lambda row: abs(row.value))
    nearest, *others = (str(settings(row)["rung"]) for row in gaps)
    yield f"A move by {group} gives away {written(cost)} of a win, as the expert judges it."
    is_alike = [row.low <= 0 <= row.high for row in gaps]
    if cost.n < FEWEST_FOR_A_RUNG or all(is_alike):
        yield f"That is nearest to {nearest}, but it takes more games to place them on the ladder."
        return
    if alike := [name for name, is_near in zip(others, is_alike[1:], strict=True) if is_near]:
        yield f"On the ladder they are nearest to {nearest}."
        yield f"These games do not tell them from {listing(alike, MOST_SAID)}."
    elif is_alike[0]:
        yield f"On the ladder they play like {nearest}."
    else:
        side = "worse" if gaps[0].value > 0 else "better"
        yield f"On the ladder they are nearest to {nearest}, but play {side}."


def _habits(estimates: pd.DataFrame, group: str) -> Iterator[str]:
    def rows(metric: str) -> list[Any]:
        return select(estimates, Query(metric=metric, where={"agent": group}))

    if shares := [r for r in rows("move_share") if settings(r)["subject"] in (ANY, "") and r.n > 1]:
        kind = settings(top := max(shares, key=lambda row: row.value))["kind"]
        yield f"For {group}, the commonest move is “{kind}”, at {written(top)} of moves."
    for noun in ("combo", "counter"):
        for row in rows(f"{noun}_lift")[:1]:
            chain = settings(row)["chain"]
            yield f"The surest {noun} is “{chain}”, {written(row)} times as common as expected."
