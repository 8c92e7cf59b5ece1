"""Measure people's games, beside those of agents if there are any, and write the page."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from importlib.metadata import version
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd
import pyarrow as pa

from ...analysis.findings import Finding
from ...analysis.metrics.bunches import Reader
from ...analysis.metrics.registry import RUNGS, measure, names_of
from ...analysis.statistics.estimates import joined
from ...errors import InputError
from ...files import write_text
from ...inputs.recorded import PEOPLE, RECORDED, tables_of
from ...inputs.records import Record
from ...publishing import PAGE, check_folder, publishing
from ...report.layout import Exhibit, Run
from ...report.pages import Artwork, study_page
from ...report.people import findings, people_layout, reading_figures
from ...tables.reading import Tables
from ...tables.schemas import SCHEMAS
from ...tables.writing import write_frame, write_table, write_together, write_warnings
from .estimates import Measuring
from .files import Gathered
from .regulars import People
from .saved_games import accounts_of, comments_of

WRITTEN = (*RECORDED, "estimates", "warnings")
COSTS = "move_costs"
MOST_GROUPS = 100
MOST_ACCOUNTS = 3  # Of how a log was read.
ACTION = ["kind", "subject"]


def analyse(
    found: Gathered, out: Path, command: str, judge: Callable[[], pd.DataFrame] | None = None
) -> tuple[pd.DataFrame, list[str]]:
    """Write the people's tables and the page in `out`. It gives the estimates and findings.

    `judge` gives the table `move_costs`, for games from the table.
    """
    _check_free(out, found)
    agents = _agents(found)
    named = _named_apart(found.recorded.records, agents)
    recorded = replace(found.recorded, records=named, moves=_aligned(found))
    records = recorded.records
    groups = list(dict.fromkeys(group for each in records for group in each.groups or [PEOPLE]))
    if len(groups) > MOST_GROUPS:
        raise InputError(f"--by gives {len(groups):,} groups, and the most is {MOST_GROUPS}")
    everyone = [*sorted(groups), *agents]
    with TemporaryDirectory() as scratch, publishing(out) as drafts:
        paths = {name: drafts / f"{name}.parquet" for name in WRITTEN}
        own = {name: paths[name] for name in RECORDED}
        write_together(own, [tables_of(recorded, found.label)])
        pa.default_memory_pool().release_unused()
        played, people = _together(own, found, Path(scratch)), People(records)
        measuring = Measuring(recorded, found.label, played, people)
        frames, figures = [measuring.standard(everyone, found.warnings)], list[Exhibit]()
        for name, about, metrics, measured in measuring.readings(found.design, Path(scratch)):
            frames.append(measured)
            figures += reading_figures(name, about, metrics)
        if judge:
            frames.append(_costs(judge, drafts / f"{COSTS}.parquet", found.warnings))
        estimates = joined(frames)
        said = [*findings(estimates, len(records), groups), *people.caveats()]
        said += accounts_of([*found.saved.values()], found.set_aside)
        if agents:
            rules = found.label or "the game's default parameters"
            said.append(
                f"The agents played with {rules}. Other rules would explain differences too."
            )
        said += [f"{account}." for account in found.accounts[:MOST_ACCOUNTS]]
        if more := found.accounts[MOST_ACCOUNTS:]:
            said.append(f"--json says the same of the other sheets, which number {len(more):,}.")
        write_frame(paths["estimates"], "estimates", estimates)
        write_warnings(paths["warnings"], [("", warning) for warning in found.warnings])
        layout = people_layout(estimates, bool(agents), figures)
        run = Run("records", command, version("playspace"))
        opening = [Finding("records", "", text) for text in said]
        artwork = Artwork(comments=_comments(found))
        page = study_page(run.name, layout, Tables.of(paths), artwork, run, opening)
        write_text(drafts / PAGE, page)
    return estimates, said


def _costs(judge: Callable[[], pd.DataFrame], path: Path, warnings: list[str]) -> pd.DataFrame:
    """The other metrics need no rules, and so stand if the rules no longer load or compile."""
    try:
        write_frame(path, COSTS, judge())
    except InputError as error:
        warnings.append(f"people's moves cannot be judged: {error}")
        return joined([])
    return measure(Reader(Tables.of({COSTS: path})), names_of(RUNGS))


def _comments(found: Gathered) -> list[dict[str, Any]]:
    """Those on practice games too."""
    games = sorted([*found.saved.values(), *found.set_aside], key=lambda x: x.opening.started)
    return [{"file": saved.path.name, **each} for saved in games for each in comments_of(saved)]


def _check_free(out: Path, found: Gathered) -> None:
    """Only an earlier analysis is replaced."""
    names = [PAGE, *(f"{name}.parquet" for name in (*WRITTEN, COSTS))]
    given = {path.resolve() for path in {*found.files, *dict(found.skipped)}}
    given |= {found.simulated.files["games"][0].resolve()} if found.simulated else set()
    for path in (out / name for name in names if (out / name).resolve() in given):
        raise InputError(f"{path} would be overwritten; choose another folder with --out")
    check_folder(out, names)


def _agents(found: Gathered) -> list[str]:
    if not found.simulated:
        return []
    games = found.simulated.arrow("games", ["agent"], [("design", "=", found.label)])
    return list(games["agent"].unique().to_pylist())


def _aligned(found: Gathered) -> pd.DataFrame:
    """A log's `Play Boar` becomes the kind and the subject that the agents' tables have."""
    known: dict[str, dict[str, Any]] = {}
    for piece in found.simulated.pieces("choices", ACTION) if found.simulated else ():
        for each in piece.group_by(ACTION).aggregate([]).to_pylist():
            known[_plain(**each)] = each
    moves = found.recorded.moves
    if not known:
        return moves
    by_action = moves.groupby(ACTION, sort=False)
    used = moves[ACTION].drop_duplicates().to_dict("records")
    if not any(_plain(**each) in known for each in used):
        found.warnings.append(
            f"no recorded action has the name of a simulated one, such as {min(known)}"
        )
    renamed = pd.DataFrame([known.get(_plain(**each), each) for each in used], dtype="category")
    return moves.assign(**renamed.iloc[by_action.ngroup()].set_index(moves.index))


def _plain(kind: str, subject: str) -> str:
    return " ".join(f"{kind} {subject}".replace("_", " ").casefold().split())


def _named_apart(records: Sequence[Record], agents: list[str]) -> list[Record]:
    """A group called `weak` is not the agent of that name."""
    names = {agent: f"{agent} (recorded)" for agent in agents}
    return [
        replace(each, groups=[names.get(k, k) for k in each.groups or [PEOPLE] * len(each.players)])
        for each in records
    ]


def _together(own: Mapping[str, Path], found: Gathered, scratch: Path) -> Tables:
    people = Tables.of(own)
    if not found.simulated:
        return people
    for name in RECORDED:
        agents = found.simulated.pieces(name, filters=[("design", "=", found.label)])
        write_table(scratch / name, SCHEMAS[name], chain(people.pieces(name), agents))
    return Tables.of({name: scratch / name for name in RECORDED})
