"""Play one match, and say who wins and how long it takes."""

from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from ..analysis.metrics.summaries import summaries
from ..engine.play.match import Match
from ..tables.regrouping import ROWS, regrouped
from ..tables.schemas import PLAYED
from ..tables.writing import Batch, write_frame, written
from .subjects import Subject


def play_and_summarise(
    subject: Subject, match: Match, games: int, out: Path | None = None
) -> pd.DataFrame:
    """Moves are recorded only if the tables are to be written, in `out`."""
    batches: Iterable[Batch] = subject.play(match, range(games), games if out else 0)
    if out:
        batches = written({name: out / f"{name}.parquet" for name in PLAYED}, regrouped(batches))
    deal = match.design.players**2  # Its rows, if seats rotate.
    seats = ({"games": batch["games"]} for batch in batches if "games" in batch)
    estimates = summaries(part["games"] for part in regrouped(seats, ROWS // deal * deal) if part)
    if out:
        write_frame(out / "estimates.parquet", "estimates", estimates)
    return estimates
