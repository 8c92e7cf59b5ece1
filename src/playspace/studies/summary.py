"""Play one match, and say who wins and how long it takes."""

from collections.abc import Iterator
from pathlib import Path

import pandas as pd
import pyarrow as pa

from ..analysis.metrics.registry import summaries
from ..engine.play.match import Match
from ..tables.regrouping import regrouped
from ..tables.schemas import PLAYED
from ..tables.writing import write_frame, write_together
from .subjects import Subject


def play_and_summarise(
    subject: Subject, match: Match, games: int, out: Path | None = None
) -> pd.DataFrame:
    """Moves are recorded only if the tables are to be written, in `out`."""
    played: list[pa.Table] = []

    def batches() -> Iterator[dict[str, pa.Table]]:
        for batch in subject.play(match, range(games), games if out else 0):
            played.append(batch["games"])
            yield batch

    paths = {name: out / f"{name}.parquet" for name in PLAYED} if out else {}
    write_together(paths, regrouped(batches()) if out else batches())
    estimates = summaries(pa.concat_tables(played))
    if out:
        write_frame(out / "estimates.parquet", "estimates", estimates)
    return estimates
