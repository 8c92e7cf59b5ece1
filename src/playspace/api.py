"""The designer's jobs as functions that return DataFrames. docs/python.md has examples."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from .analysis.findings import Finding
from .analysis.metrics.summaries import summaries
from .analysis.statistics.estimates import settings
from .engine.checker.faults import Fault
from .engine.design import Design
from .engine.loading.mistakes import slow_lines
from .errors import check_range, unknown
from .limits import CHECKED_GAMES, LARGEST_SEED, MOST_CORES, MOST_SAMPLES, MOST_TRIALS, USUAL_AGENT
from .studies.bench import Bench
from .studies.recipes import compare as comparing
from .studies.recipes import playtest as playtesting
from .studies.subjects import AgentLike, GameLike, agents_of, game_of
from .tables.schemas import PLAYED

Agents = AgentLike | Sequence[AgentLike]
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
    hunt = _bench(seed, None, interpret).hunt(Design(game_of(game), design))
    rows: list[Any] = [*hunt.faults(range(games), (), None if interpret else games)]
    rows += [("doubt", text, "", "", (), 0) for text in hunt.doubts()]
    rows += [("slow", text, "", "", (), 0) for text in slow_lines(hunt.design.game.source)[:1]]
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
    bench, played = _bench(seed, cores, interpret), Design(game_of(game), design)
    match = bench.match(played, agents_of(played, agents), rotate=True)
    bench.check(played)
    found = bench.play(match, games, games * (table in ("moves", "offers", "choices")))
    rows = (
        _summary(found["games"].to_pandas()) if table == "estimates" else found[table].to_pandas()
    )
    rows.attrs["training"] = match.trainings
    return rows


def _summary(games: pd.DataFrame) -> pd.DataFrame:
    estimates = summaries(games)
    keys = pd.DataFrame([settings(row._replace(design="")) for row in estimates.itertuples()])
    numbers = estimates[["value", "low", "high", "n", "unknown"]]
    keys = keys.astype(dict.fromkeys(["seat", "entrant"], "Int64"))
    return pd.concat([estimates.metric, keys, numbers], axis=1)


def playtest(
    game: GameLike,
    design: Settings = None,
    *,
    minutes: float = 2,
    agents: Agents = (),
    games: int | None = None,
    players: Sequence[int] = (),
    seed: int = 1,
    cores: int | None = None,
    interpret: bool = False,
) -> pd.DataFrame:
    """A row for each finding, the most serious first. `attrs["report"]` is the page's path."""
    tested = Design(game_of(game), design)
    request = playtesting.Request(minutes, games, agents_of(tested, agents), players)
    report = playtesting.playtest(_bench(seed, cores, interpret), tested, request)
    found = pd.DataFrame(report.findings, columns=Finding._fields)
    found.attrs["report"] = str(report.page)
    return found


def compare(
    game: GameLike,
    a: Settings,
    b: Settings,
    *,
    agents: Agents = USUAL_AGENT,
    games: int = 1000,
    seed: int = 1,
    cores: int | None = None,
    interpret: bool = False,
) -> pd.DataFrame:
    """By metric: its value in each design, `b` less `a` with its interval, and a verdict."""
    first, second = (Design(rules, values) for rules in [game_of(game)] for values in (a, b))
    bench = _bench(seed, cores, interpret)
    found = comparing.compare(bench, first, second, agents_of(first, agents), games)
    return found.set_index("metric")[["a", "b", "value", "low", "high", "n", "q", "verdict"]]


def tune(
    game: GameLike,
    ranges: Mapping[str, Any],
    goals: Mapping[str, float | tuple[float, float]],
    *,
    trials: int = 40,
    agents: Agents = USUAL_AGENT,
    games: int = 400,
    seed: int = 1,
    cores: int | None = None,
    interpret: bool = False,
) -> pd.DataFrame:
    """By metric: the best design on fresh games. `attrs` has its `design`, `trials` and `report`.

    In `ranges` a tuple is the two ends of a range, a list is choices, and anything else is fixed.
    """
    from .studies.recipes.tune import Tuner

    check_range("trials", trials, 1, MOST_TRIALS)
    tuner = Tuner(_bench(seed, cores, interpret), game_of(game), ranges, goals, games)
    tuned = tuner.run(agents_of(tuner.example, agents), trials)
    found = tuned.confirmed.set_index("metric")[["value", "low", "high", "n", "verdict"]]
    found.attrs |= {"design": tuned.design, "report": str(tuned.page)}
    found.attrs["trials"] = tuned.trials.to_dict("records")
    return found


def _bench(seed: int, cores: int | None, interpret: bool) -> Bench:
    check_range("seed", seed, 0, LARGEST_SEED)
    check_range("cores", 1 if cores is None else cores, 1, MOST_CORES)
    return Bench(seed, cores, interpret)
