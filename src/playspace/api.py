"""The designer's jobs as functions that return DataFrames. docs/python.md has examples."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd
import pyarrow as pa

from .analysis.statistics.estimates import keys_of
from .engine.checker.faults import Fault
from .errors import check_range, unknown
from .limits import (
    CHECKED_GAMES,
    LARGEST_SEED,
    MOST_CORES,
    MOST_SAMPLES,
    USUAL_MINUTES,
    USUAL_TRIALS,
)
from .studies.line_ups import Agents, checked_match
from .studies.subjects import GameLike, Subject, game_of
from .studies.summary import play_and_summarise
from .tables.schemas import PLAYED

Settings = Mapping[str, Any] | None


def check(
    game: GameLike,
    design: Settings = None,
    *,
    games: int = CHECKED_GAMES,
    seed: int = 1,
    interpret: bool = False,
) -> pd.DataFrame:
    """A row for each fault in the rules, and each doubt."""
    check_range("games", games, 1, MOST_SAMPLES)
    subject = Subject(game_of(game), **_options(seed, None, interpret))
    hunt = subject.hunt(subject.design(design), seed)
    rows: list[Any] = [*hunt.faults(range(games), (), None if interpret else games)]
    rows += [("doubt", text, "", "", (), 0) for text in hunt.doubts()]
    return pd.DataFrame(rows, columns=Fault._fields).drop(columns="key")


def play(
    game: GameLike,
    design: Settings = None,
    *,
    agents: Agents = "random",
    games: int = 1000,
    table: str = "estimates",
    seed: int = 1,
    cores: int | None = None,
    interpret: bool = False,
) -> pd.DataFrame:
    """The summaries of a match, with a column for each key, or else one of its tables."""
    if table not in (tables := ("estimates", *PLAYED)):
        raise unknown("table", table, tables)
    check_range("games", games, 1, MOST_SAMPLES)
    subject = Subject(game_of(game), **_options(seed, cores, interpret))
    match = checked_match(subject, subject.design(design), agents, seed, rotate=True)
    if table == "estimates":
        rows = _with_keys(play_and_summarise(subject, match, games))
    else:
        batches = subject.play(match, range(games), 0 if table in ("games", "events") else games)
        rows = pa.concat_tables(batch[table] for batch in batches).to_pandas()
    rows.attrs["training"] = match.trainings
    return rows


def _with_keys(estimates: pd.DataFrame) -> pd.DataFrame:
    keys = pd.DataFrame([*map(keys_of, estimates["keys"])])
    numbers = estimates[["value", "low", "high", "n", "unknown"]]
    keys = keys.astype(dict.fromkeys(["seat", "entrant"], "Int64"))
    return pd.concat([estimates.metric, keys, numbers], axis=1)


def playtest(
    game: GameLike,
    design: Settings = None,
    *,
    minutes: float = USUAL_MINUTES,
    agents: Agents = (),
    games: int | None = None,
    players: Sequence[int] = (),
    fresh: bool = False,
    seed: int = 1,
    cores: int | None = None,
    interpret: bool = False,
) -> pd.DataFrame:
    """A row for each finding, the most serious first. `attrs["report"]` is the page's path."""
    from .analysis.findings import Finding
    from .pipeline.compiling_ahead import compiling_ahead
    from .pipeline.keeping import keep
    from .pipeline.runner import running
    from .pipeline.warm_starts import earlier_settings
    from .studies.recipes import playtest as recipe

    request = recipe.Request(minutes, games, agents, players, seed)
    with running(game, **_options(seed, cores, interpret)) as runner:
        subject = runner.subject
        with compiling_ahead(subject, chosen := subject.design(design)):
            earlier = {} if fresh else earlier_settings(subject, chosen, minutes)
            steps = recipe.playtest(subject, chosen, request._replace(earlier=earlier))
            outcome = runner.follow(steps)
        found = pd.DataFrame(outcome.findings, columns=Finding._fields)
        found.attrs["report"] = str(keep(outcome, subject))
    return found


def balance(
    game: GameLike,
    ranges: Settings = None,
    *,
    minutes: float = USUAL_MINUTES,
    games: int | None = None,
    trials: int = USUAL_TRIALS,
    seed: int = 1,
    cores: int | None = None,
) -> pd.DataFrame:
    """The findings, with `when` as "before" or "after". `attrs` has the `design` and the `report`.

    `ranges` is as for `tune`, and text such as "-1..+2" is a range around a setting's own value.
    """
    from .analysis.findings import Finding
    from .pipeline.keeping import keep
    from .pipeline.runner import running
    from .studies.recipes import balance as recipe

    request = recipe.Request(ranges or {}, minutes, games, trials, seed)
    with running(game, **_options(seed, cores, False)) as runner:
        balanced = runner.follow(recipe.balance(runner.subject, request))
        page = keep(balanced.outcome, runner.subject)
    said = {"before": balanced.before, "after": balanced.outcome.findings}
    rows = [(when, *each) for when, findings in said.items() for each in findings]
    found = pd.DataFrame(rows, columns=["when", *Finding._fields])
    found.attrs |= {"design": balanced.design, "report": str(page)}
    found.attrs["tables"] = [str(page.parent / name) for name in balanced.outcome.files]
    return found


def compare(
    game: GameLike,
    a: Settings,
    b: Settings,
    *,
    agents: Agents | None = None,
    games: int = 1000,
    seed: int = 1,
    cores: int | None = None,
    interpret: bool = False,
) -> pd.DataFrame:
    """By metric: its value in each design, `b` less `a` with its interval, and a verdict."""
    from .pipeline.runner import running
    from .studies.recipes import compare as recipe

    with running(game, **_options(seed, cores, interpret)) as runner:
        first, second = runner.subject.design(a), runner.subject.design(b)
        found = runner.follow(recipe.compare(runner.subject, first, second, agents, games, seed))
    return found.set_index("metric")[["a", "b", "value", "low", "high", "n", "q", "verdict"]]


def tune(
    game: GameLike,
    ranges: Mapping[str, Any],
    goals: Mapping[str, float | tuple[float, float]],
    *,
    trials: int = USUAL_TRIALS,
    agents: Agents | None = None,
    games: int = 400,
    seed: int = 1,
    cores: int | None = None,
    interpret: bool = False,
) -> pd.DataFrame:
    """By metric: the best design on fresh games. `attrs` has its `design`, `trials` and `report`.

    In `ranges` a tuple is the two ends of a range, a list is choices, and anything else is fixed.
    """
    from .pipeline.keeping import keep
    from .pipeline.runner import running
    from .studies.recipes import tune as recipe

    request = recipe.Request(ranges, goals, agents, games, trials, seed)
    with running(game, **_options(seed, cores, interpret)) as runner:
        tuned = runner.follow(recipe.tune(runner.subject, request))
        page = keep(tuned.outcome, runner.subject)
    found = tuned.confirmed.set_index("metric")[["value", "low", "high", "n", "verdict"]]
    found.attrs |= {"design": tuned.design, "report": str(page)}
    found.attrs["trials"] = tuned.trials.to_dict("records")
    return found


def _options(seed: int, cores: int | None, interpret: bool) -> dict[str, Any]:
    check_range("seed", seed, 0, LARGEST_SEED)
    check_range("cores", 1 if cores is None else cores, 1, MOST_CORES)
    return {"cores": cores, "interpret": interpret}
