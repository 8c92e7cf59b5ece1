"""The command for games that people played."""

import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from .options import AsJson

if TYPE_CHECKING:
    from ..inputs.records import Record


def analyze(
    files: Annotated[
        list[str],
        Argument(
            metavar="FILE... [K=V]...",
            help="GCG files, logs (CSV, Excel, Parquet), and a folder of simulated tables.",
        ),
    ],
    by: Annotated[
        list[str] | None, Option(metavar="COLUMN", help="Compare the groups that it names.")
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

    from ..analysis.metrics.registry import summaries
    from ..inputs.records import tables_of
    from ..publishing import PAGE
    from ..studies.people import analyse
    from ..studies.people_files import gather
    from ..tables.labels import settings_from, settings_of
    from .summary import summary_json
    from .terminal import estimate_json, print_json, warn

    words = [each for each in files if re.match(r"[\w.]+=", each) and not Path(each).exists()]
    paths = [Path(each) for each in files if each not in words]
    found = gather(paths, settings_from(words), by or [], game)
    estimates, findings = analyse(found, out, shlex.join(["playspace", *sys.argv[1:]]))
    for warning in found.warnings:
        warn(warning)
    if not as_json:
        print(*findings, f"The report is {out / PAGE}", sep="\n")
        return
    whole = [replace(record, groups=None) for _, record in found.records]
    overall = summaries(tables_of(whole, "")["games"])
    rows: list[Any] = list(estimates.itertuples())
    print_json(
        {"games": len(whole), **summary_json(overall), "findings": findings}
        | {"report": str(out / PAGE)}
        | {"records": [_record_json(*each) for each in found.records], "warnings": found.warnings}
        | {"skipped": [{"file": str(path), "reason": reason} for path, reason in found.skipped]}
        | {
            "estimates": [
                {"metric": row.metric, "keys": dict(settings_of(row.keys)), **estimate_json(row)}
                for row in rows
            ]
        }
    )


def _record_json(path: Path, record: "Record") -> dict[str, Any]:
    about = {"file": str(path), "players": record.players, "moves": len(record.moves)}
    outcome = {"scores": record.scores, "rewards": record.rewards}
    return about | outcome | {**record.facts, "warnings": record.warnings}
