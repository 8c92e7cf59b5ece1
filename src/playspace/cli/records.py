"""The command for games that people played."""

import shlex
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from ..errors import InputError
from .options import AsJson

if TYPE_CHECKING:
    import pandas as pd

    from ..inputs.records import Record
    from ..studies.people.files import Gathered


def analyze(
    files: Annotated[
        list[str],
        Argument(
            metavar="FILE... [K=V]...",
            help="Games from `table`, GCG files, logs (CSV, Excel, Parquet), simulated tables.",
        ),
    ],
    by: Annotated[
        list[str] | None, Option(metavar="COLUMN", help="Compare the groups that it names.")
    ] = None,
    column: Annotated[
        list[str] | None,
        Option(metavar="ROLE=HEADING", help="A log's own heading, as in player=nickname."),
    ] = None,
    result: Annotated[
        list[str] | None,
        Option(metavar="TEXT=MEANING", help="What a log's own result means, as in 2=loss."),
    ] = None,
    game: Annotated[
        str | None, Option("--game", metavar="GAME", help="Yours, if it has a reader.")
    ] = None,
    out: Annotated[Path, Option(metavar="DIR", help="For the page and tables.")] = Path("analysis"),
    as_json: AsJson = False,
) -> None:
    """Measure recorded games. A log has a row for each move, with game, player and action."""
    import re
    from dataclasses import replace

    from ..analysis.metrics.summaries import summaries
    from ..inputs.logs.roles import Legend
    from ..inputs.recorded import games_of
    from ..publishing import PAGE
    from ..studies.people.analysis import analyse
    from ..studies.people.files import gather
    from ..tables.labels import settings_from, settings_of
    from .summary import summary_json
    from .terminal import estimate_json, print_json, warn

    words = [each for each in files if re.match(r"[\w.]+=", each) and not Path(each).exists()]
    paths = [Path(each) for each in files if each not in words]
    headings: dict[str, list[str]] = {}
    for role, heading in _pairs("--column", "player=nickname", column):
        headings.setdefault(role.lower(), []).extend([heading] if heading else [])
    legend = Legend(by or [], headings, dict(_pairs("--result", "2=loss", result)))
    found = gather(paths, settings_from(words), legend, game)
    judge = partial(_judged, found) if found.saved else None
    estimates, findings = analyse(found, out, shlex.join(["playspace", *sys.argv[1:]]), judge)
    for warning in found.warnings:
        warn(warning)
    if not as_json:
        print(*findings, f"The report is {out / PAGE}", sep="\n")
        return
    whole = [replace(record, groups=None) for record in found.recorded.records]
    overall = summaries([games_of(replace(found.recorded, records=whole), "")])
    records = [*map(_record_json, found.files, whole, found.recorded.lengths.tolist())]
    rows: list[Any] = list(estimates.itertuples())
    print_json(
        {"games": len(whole), **summary_json(overall), "findings": findings}
        | {"report": str(out / PAGE), "read": found.accounts}
        | {"records": records, "warnings": found.warnings}
        | {"skipped": [{"file": str(path), "reason": reason} for path, reason in found.skipped]}
        | {
            "estimates": [
                {"metric": row.metric, "keys": dict(settings_of(row.keys)), **estimate_json(row)}
                for row in rows
            ]
        }
    )


def _judged(found: "Gathered") -> "pd.DataFrame":
    from ..table.opponents.rungs import judged_moves
    from .terminal import progress_bar

    with progress_bar() as show:
        return judged_moves(found, show)


def _pairs(option: str, example: str, given: list[str] | None) -> Iterator[tuple[str, str]]:
    for text in given or ():
        name, sign, value = (part.strip() for part in text.partition("="))
        if not (name and sign):
            raise InputError(f"{option} takes a pair such as {example}, not {text!r}")
        yield name, value


def _record_json(path: Path, record: "Record", moves: int) -> dict[str, Any]:
    about = {"file": str(path), "players": record.players, "moves": moves}
    outcome = {"scores": record.scores, "rewards": record.rewards}
    return about | outcome | {**record.facts, "warnings": record.warnings}
